#![doc = include_str!("../README.md")]

mod adaptation;
mod board;
mod detections;
mod eye;
mod geometry;
mod network;
mod picture;
mod position;
mod search;
mod sighting;
mod statistics;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;
pub mod view;
mod watcher;

pub use adaptation::Adaptation;
pub use detections::{Detection, evidence_of};
pub use geometry::{Corners, InvalidCorners, Point};
pub use picture::{InvalidPicture, MAX_PIXELS, Picture};
pub use position::Guess;
pub use sighting::Sighting;
pub use watcher::{FRAMES_PER_SECOND, LEAST_FRAME_SIDE, Trouble, Watcher};
