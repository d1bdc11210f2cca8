//! Diagrams as SVG.

use std::fmt::{self, Write};

use super::sprites::{CELL, MARGIN, corner};
use super::{Arrow, Diagram, sprites};

const SIDE: usize = 8 * CELL + 2 * MARGIN;
const GREEN: &str = "#15781b";

/// A whole SVG document with the diagrams side by side.
pub fn svg(diagrams: &[Diagram]) -> String {
    let width = ((SIDE + MARGIN) * diagrams.len()).saturating_sub(MARGIN);
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{SIDE}\" \
         viewBox=\"0 0 {width} {SIDE}\" role=\"img\">\n{}",
        sprites()
    );
    for (index, diagram) in diagrams.iter().enumerate() {
        let _ = writeln!(
            out,
            "<g transform=\"translate({})\">{}</g>",
            index * (SIDE + MARGIN),
            Shapes(diagram)
        );
    }
    out + "</svg>\n"
}

impl Diagram {
    /// An `<svg>` element for a web page that also holds the [`sprites`].
    pub fn svg_fragment(&self) -> String {
        format!("<svg viewBox=\"0 0 {SIDE} {SIDE}\" role=\"img\">{}</svg>", Shapes(self))
    }
}

struct Shapes<'a>(&'a Diagram);

impl fmt::Display for Shapes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagram { placement, arrows, circles, highlights, discs: [white, black], unknown } =
            self.0;
        let centre = |square| (corner(square).0 + CELL / 2, corner(square).1 + CELL / 2);
        write!(f, "<title>{placement}</title><use href=\"#board\"/>")?;
        for (x, y) in highlights.into_iter().map(corner) {
            let (x, y, side) = (x + 2, y + 2, CELL - 4);
            write!(
                f,
                "\n<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"#f4a79d\" stroke=\"#c2251a\" stroke-width=\"3\"/>"
            )?;
        }
        let pieces = placement.iter().map(|(square, piece)| (square, piece.code()));
        for (square, id) in pieces.chain(unknown.into_iter().map(|square| (square, "unknown"))) {
            let (x, y) = corner(square);
            write!(f, "<use href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>")?;
        }
        for (squares, fill) in [
            (*white & !*black, "#fff"),
            (*black & !*white, "#2b2926"),
            (*white & *black, "#8d8880"),
        ] {
            for (x, y) in squares.into_iter().map(centre) {
                write!(
                    f,
                    "<circle cx=\"{x}\" cy=\"{y}\" r=\"11\" fill=\"{fill}\" stroke=\"#1c1a18\"/>"
                )?;
            }
        }
        for (x, y) in circles.into_iter().map(centre) {
            write!(
                f,
                "\n<circle cx=\"{x}\" cy=\"{y}\" r=\"18\" fill=\"none\" stroke=\"{GREEN}\" stroke-width=\"3.5\"/>"
            )?;
        }
        for &Arrow { from, to, is_rival } in arrows.iter().filter(|arrow| arrow.from != arrow.to) {
            let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
            let (across, down) = (to_x as f64 - x as f64, to_y as f64 - y as f64);
            let (angle, neck) = (down.atan2(across).to_degrees(), across.hypot(down) - 20.0);
            let (color, dashes) =
                if is_rival { ("#1b55c4", " stroke-dasharray=\"7 4\"") } else { (GREEN, "") };
            write!(
                f,
                "\n<g transform=\"translate({x} {y}) rotate({angle:.1})\" opacity=\".8\">\
                 <path d=\"M6 0H{neck:.1}\" stroke=\"{color}\" stroke-width=\"7\"{dashes}/>\
                 <path d=\"M{neck:.1} -10l16 10-16 10z\" fill=\"{color}\"/></g>"
            )?;
        }
        Ok(())
    }
}
