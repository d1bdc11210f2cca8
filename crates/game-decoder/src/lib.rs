#![doc = include_str!("../README.md")]

mod class;
pub mod decision;
mod decoder;
pub mod first_board;
mod hash;
mod model;
mod orientation;
mod redecode;
mod search;
mod start;
mod tape;
mod track;
mod transcript;
mod warm_up;
mod whole;

pub use decoder::Decoder;
pub use model::Costs;
pub use orientation::Orientation;
pub use start::{Starts, stands_ready};
pub use track::{Demands, Played, Redecoded, Track};
pub use transcript::Locate;
pub use whole::{Sequel, WholeGame, has_snapshot};
