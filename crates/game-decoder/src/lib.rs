#![doc = include_str!("../README.md")]

mod class;
mod crossing;
mod decision;
mod decoder;
pub mod first_board;
mod graft;
mod hash;
mod model;
mod naming;
mod orientation;
mod redecode;
mod routes;
mod search;
mod start;
mod tape;
mod thinning;
mod track;
mod transcript;
mod warm_up;

pub use crossing::{Crossing, crossings};
pub use decision::{Boards, decided, decision};
pub use decoder::Decoder;
pub use model::Costs;
pub use orientation::Orientation;
pub use routes::{Goal, Route, routes};
pub use start::{Starts, stands_ready};
pub use track::{Demands, Played, Track};
pub use transcript::Locate;
