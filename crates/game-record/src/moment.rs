//! Where in some footage a move is.

use std::sync::Arc;

/// A photograph, or a moment of a video.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The name of the file.
    pub file: Arc<str>,
    /// The seconds into it, if it is a video.
    pub seconds: Option<f64>,
}

impl Moment {
    /// A moment, to the nearest millisecond.
    pub fn new(file: Arc<str>, seconds: Option<f64>) -> Self {
        Self { file, seconds: seconds.map(|seconds| (seconds * 1000.0).round() / 1000.0) }
    }
}
