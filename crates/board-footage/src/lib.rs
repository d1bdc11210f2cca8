#![doc = include_str!("../README.md")]

mod camera;
pub mod drawing;
mod error;
mod ffmpeg;
mod files;
mod footage;
mod photograph;
mod shot;
mod video;

pub use camera::{Camera, Stream, webcams};
pub use error::FootageError;
pub use files::{Kind, Listed, Sitting, Take, is_companion};
pub use footage::Footage;
pub use image::RgbImage;
pub use photograph::{read as read_photograph, taken as time_of_photograph};
pub use shot::Shot;
pub use video::Video;
