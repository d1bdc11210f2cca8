//! From a view's colours to the planes that the network reads.
//!
//! Two of them show shapes whatever their contrast, so that a black piece on a dark square looks much
//! like a white one on a light square. The network learns far more quickly with them.

use super::{HEIGHT, WIDTH};

const PIXELS: usize = WIDTH * HEIGHT;
/// Lightness, two of colour, relief, edges, and whether the pixel lies on the square itself.
pub const CHANNELS: usize = 6;
/// Contrast of less than about so many steps of a byte is not raised further, since it is mostly grain.
const GRAIN: f32 = 2.5;

pub(super) type Plane = Vec<f32>;

/// The planes of a view, each row by row.
pub type View = [[u8; PIXELS]; CHANNELS];

fn plane(value: impl Fn(usize) -> f32) -> Plane {
    (0..PIXELS).map(value).collect()
}

/// Combines each pixel with those that are one and two steps before and after it. Rows run on into each
/// other, which only the outermost columns show.
fn filtered(values: &[f32], step: usize, combine: impl Fn([f32; 5]) -> f32) -> Plane {
    let padded = [&values[..2 * step], values, &values[PIXELS - 2 * step..]].concat();
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|tap| &padded[tap * step..][..PIXELS]);
    plane(|at| combine([a[at], b[at], c[at], d[at], e[at]]))
}

fn blurred(values: &[f32]) -> Plane {
    let mean = |[a, b, c, d, e]: [f32; 5]| 0.2 * (a + b + c + d + e);
    filtered(&filtered(values, 1, mean), WIDTH, mean)
}

/// How steeply any of some planes changes at each pixel.
fn steepness(planes: [&Plane; 3]) -> Plane {
    let mut squares = vec![0.0; PIXELS];
    for values in planes {
        for step in [1, WIDTH] {
            let slopes = filtered(values, step, |[_, before, _, after, _]| 0.5 * (after - before));
            squares.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope * slope);
        }
    }
    squares.into_iter().map(f32::sqrt).collect()
}

pub(super) fn planes(pixels: &[[u8; 4]]) -> View {
    let mix = |[r, g, b]: [f32; 3]| -> Plane {
        let value = |&[red, green, blue, _]: &[u8; 4]| {
            r * f32::from(red) + g * f32::from(green) + b * f32::from(blue)
        };
        pixels.iter().map(value).collect()
    };
    let [lightness, warmth, greenness] =
        [[0.25, 0.5, 0.25], [0.5, 0.0, -0.5], [-0.25, 0.5, -0.25]].map(mix);
    let local = blurred(&lightness);
    let relief = plane(|at| lightness[at] - local[at]);
    let contrast = blurred(&plane(|at| relief[at].abs()));
    let edges = steepness([&lightness, &warmth, &greenness]);
    let local_edges = blurred(&edges);
    let planes = [
        lightness,
        plane(|at| 128.0 + 1.5 * warmth[at]),
        plane(|at| 128.0 + 1.5 * greenness[at]),
        plane(|at| 128.0 + 80.0 * relief[at] / (contrast[at] + GRAIN)),
        plane(|at| 32.0 + 140.0 * edges[at] / (local_edges[at] + GRAIN)),
        pixels.iter().map(|&[.., outline]| outline.into()).collect(),
    ];
    planes.map(|values| std::array::from_fn(|at| values[at] as u8))
}
