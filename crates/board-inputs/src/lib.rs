#![doc = include_str!("../README.md")]

pub mod camera;
mod clock;
mod follower;
mod health;
mod lens;
pub mod livechess;
mod outline;
mod post;
mod repeats;
pub mod serial;
pub mod stream;

pub use clock::LiveClock;
pub use health::Health;
pub use lens::{Aim, Lens, Picture, Taken, View};
pub use outline::Outline;
pub use post::{Message, Post, QUEUE, arrival};
pub use repeats::Repeats;

/// The pause before a lost input is tried again.
const RETRY: std::time::Duration = std::time::Duration::from_secs(1);
