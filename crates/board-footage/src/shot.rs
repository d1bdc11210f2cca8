//! One picture.

use std::sync::Arc;

use board_vision::Picture;
use image::RgbImage;

/// A photograph, or a frame of a video or a camera. A clone shares its pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Its pixels, turned upright.
    pub image: Arc<RgbImage>,
    /// When a frame was taken, from the start of its video. A photograph has no time.
    pub seconds: Option<f64>,
    /// How many times as wide it was, before it was shrunk to what a board needs.
    pub shrunk: f32,
}

impl Shot {
    /// Its pixels as `board-vision` takes them, unless it has none.
    pub fn picture(&self) -> Option<Picture<'_>> {
        Picture::new(self.image.width(), self.image.height(), &self.image).ok()
    }
}
