#![doc = include_str!("../README.md")]

mod detections;
mod geometry;
mod motion;
mod picture;
mod pieces;
mod plane;
mod search;
mod statistics;
mod surface;
mod table;
mod watcher;

pub use detections::{Detection, evidence_of};
pub use geometry::{Corners, InvalidCorners, Point};
pub use picture::{InvalidPicture, MAX_PIXELS, Picture};
pub use watcher::{FRAMES_PER_SECOND, LEAST_FRAME_SIDE, Trouble, Watcher};
