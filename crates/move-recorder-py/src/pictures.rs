//! Python's objects as pictures, and the position in one.

use std::path::{Path, PathBuf};

use move_recorder::board_vision::{Adaptation, Picture, Trouble};
use move_recorder::{Observer, Seen, footage};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::{boards, detections, refusal};

/// A smaller array is a board's scores, which may have three or four classes too.
const LEAST_SIDE: usize = 65;

pub(crate) struct Pixels {
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Pixels {
    /// The picture that an object holds or names, if it is one.
    pub(crate) fn of(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let py = object.py();
        if object.hasattr(intern!(py, "__fspath__"))? {
            return Self::read(&object.extract::<PathBuf>()?).map(Some);
        }
        let Some(mut array) = boards::as_array(object)? else { return Ok(None) };
        let shape: Vec<usize> = array.getattr(intern!(py, "shape"))?.extract()?;
        let ([height, width] | [height, width, 1 | 3 | 4]) = shape[..] else { return Ok(None) };
        if height.min(width) < LEAST_SIDE {
            return Ok(None);
        }
        let kind = array.getattr(intern!(py, "dtype"))?;
        if !kind.eq("uint8")? {
            return Err(refusal(format_args!(
                "the shape is that of a picture, which is an array of uint8 and not of {kind}"
            )));
        }
        let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        Picture::check_size(width, height).map_err(refusal)?;
        if shape.get(2).is_none_or(|&channels| channels == 1) {
            array = array.call_method1("repeat", (3,))?;
        }
        let bytes = array.call_method0(intern!(py, "tobytes"))?;
        Ok(Some(Self { width, height, bytes: bytes.cast::<PyBytes>()?.as_bytes().to_vec() }))
    }

    fn read(path: &Path) -> PyResult<Self> {
        let image = footage::read_photograph(path).map_err(refusal)?.image;
        let image = std::sync::Arc::unwrap_or_clone(image);
        let (width, height) = image.dimensions();
        Ok(Self { width, height, bytes: image.into_raw() })
    }

    /// What is new in it. A picture that has a time is a frame of a video.
    pub(crate) fn show_to(&self, observer: &mut Observer, time: Option<f64>) -> Vec<Seen> {
        let picture = Picture::new(self.width, self.height, &self.bytes);
        picture.map_or_else(|_| Vec::new(), |picture| observer.look(&picture, time))
    }
}

/// The position in one picture, and the squares that it is unsure of.
///
/// The picture is an array of bytes or the path of a photograph. A picture does not show whose move it
/// is, so the FEN has White to move unless only Black can be. `corners` are as for Recorder.
#[pyfunction]
#[pyo3(signature = (picture, corners=None))]
pub(crate) fn position(
    picture: &Bound<'_, PyAny>,
    corners: Option<&Bound<'_, PyAny>>,
) -> PyResult<(String, Vec<String>)> {
    let pixels = match picture.extract::<String>() {
        Ok(path) => Some(Pixels::read(Path::new(&path))?),
        Err(_) => Pixels::of(picture)?,
    };
    let pixels =
        pixels.ok_or_else(|| refusal("expected a picture: an array of uint8, or a path"))?;
    let mut observer = Observer::new(corners.map(detections::corners).transpose()?);
    let guess = picture.py().detach(|| {
        let sighting = pixels.show_to(&mut observer, None).pop()?.sighting?;
        Some(sighting.guess(&Adaptation::default()))
    });
    let guess = guess.ok_or_else(|| not_found("the picture", Trouble::NoBoard))?;
    let unsure = guess.unsure.into_iter().map(|square| square.to_string());
    Ok((guess.setup().to_string(), unsure.collect()))
}

fn not_found(name: &str, trouble: Trouble) -> PyErr {
    refusal(format_args!(
        "{name}: {trouble}; corners= takes the x and y of a1, h1, h8 and a8 in the first picture"
    ))
}

/// Raises the trouble that kept some pictures from giving a game. One that only cut it short is a warning.
pub(crate) fn report(py: Python<'_>, name: &str, trouble: Trouble) -> PyResult<()> {
    match trouble {
        Trouble::Lost => crate::warn(py, format!("{name}: {trouble}")),
        _ => Err(not_found(name, trouble)),
    }
}
