#![doc = include_str!("../README.md")]

mod camera;
pub mod drawing;
mod error;
mod ffmpeg;
mod footage;
mod photographs;
mod pictures;

pub use camera::Camera;
pub use error::FootageError;
pub use footage::Footage;
pub use image::RgbImage;
pub use photographs::read as read_photograph;
pub use pictures::{Pictures, Shot};
