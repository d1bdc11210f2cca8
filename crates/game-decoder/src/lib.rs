#![doc = include_str!("../README.md")]

mod class;
mod decoder;
pub mod first_board;
pub mod graft;
mod hash;
mod model;
mod naming;
mod orientation;
mod redecode;
pub mod routes;
mod search;
mod start;
mod tape;
mod thinning;
mod track;
mod transcript;
mod warm_up;

pub use decoder::Decoder;
pub use model::Costs;
pub use orientation::Orientation;
pub use start::{Starts, stands_ready};
pub use track::{Demands, Played, Track};
pub use transcript::Locate;
