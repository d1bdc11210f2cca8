#![doc = include_str!("../README.md")]

mod outbox;
mod pusher;

pub use outbox::{Outbox, Push, Pushed, Status};
pub use pusher::{MOST_GAMES, start};
