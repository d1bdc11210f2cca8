//! Python's objects as pictures, and the camera that they come from.

use std::path::PathBuf;

use move_recorder::board_vision::{Corners, Picture, Trouble};
use move_recorder::{Observation, Observer, Options, footage};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::{boards, refusal};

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
            let image = footage::read_photograph(&object.extract::<PathBuf>()?).map_err(refusal)?;
            let (width, height) = image.dimensions();
            return Ok(Some(Self { width, height, bytes: image.into_raw() }));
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

    fn lend(&self) -> Option<Picture<'_>> {
        Picture::new(self.width, self.height, &self.bytes).ok()
    }
}

/// The pictures of one source.
pub(crate) struct Camera {
    observer: Observer,
    /// The latest frame, if the pictures are a video.
    latest: Option<Pixels>,
}

impl Camera {
    pub(crate) fn new(options: &Options, corners: Option<Corners>) -> Self {
        Self { observer: Observer::new(options, corners), latest: None }
    }

    /// A picture that has a time is a frame of a video.
    pub(crate) fn see(&mut self, pixels: Pixels, time: Option<f64>) -> Option<Observation> {
        match time {
            Some(seconds) => self.observer.frame(&self.latest.insert(pixels).lend()?, seconds),
            None => self.observer.photograph(&pixels.lend()?),
        }
    }

    pub(crate) fn finish(&mut self) -> Option<Observation> {
        self.observer.last_frame(&self.latest.take()?.lend()?)
    }

    pub(crate) fn trouble(&self) -> Option<Trouble> {
        self.observer.trouble()
    }
}

/// Raises the trouble that kept some pictures from giving a game. One that only cut it short is a warning.
pub(crate) fn report(py: Python<'_>, name: &str, trouble: Trouble) -> PyResult<()> {
    match trouble {
        Trouble::Lost => crate::warn(py, format!("{name}: {trouble}")),
        _ => Err(refusal(format_args!(
            "{name}: {trouble}; corners= takes the x and y of a1, h1, h8 and a8 in the first picture"
        ))),
    }
}
