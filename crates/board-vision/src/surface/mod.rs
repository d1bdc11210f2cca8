//! The board seen from above, pixel by pixel, with no thought of pieces.

mod change;
mod cover;
mod flat;
mod ground;
mod pose;

pub(crate) use change::Change;
pub(crate) use cover::Cover;
pub(crate) use flat::{Flat, Sampler, Tone};
pub(crate) use ground::{Checker, Ground};
pub(crate) use pose::Pose;
