//! Simulated pictures of chess boards, for training the network, for tests and for the sample video.
//!
//! A [`Studio`] is a set, a board, a room, lamps and a camera, all drawn from a seed. A [`Film`] plays a
//! game in one. A unit of length is one square: the corner of a1 is the origin, and z is up.
//!
//! The ranges of the random numbers are there to cover what real sets and rooms look like, and are not
//! measurements. It shares no geometry with `board-vision`. Where it and real footage disagree, real
//! footage is right.

mod arm;
mod camera;
mod chance;
mod colour;
mod film;
mod grid;
mod light;
mod mesh;
mod noise;
mod raster;
mod scenery;
mod set;
mod shot;
mod studio;

pub use camera::{Camera, Framing};
pub use film::{Film, RATE};
pub use shot::{Shot, Thing};
pub use studio::Studio;
