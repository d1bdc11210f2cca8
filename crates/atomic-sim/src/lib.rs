#![doc = include_str!("../README.md")]

mod bare;
mod material;
mod rules;

pub use bare::play_bare;
pub use board_core;
pub use rules::Atomic;

/// A valid position of atomic chess.
pub type AtomicPosition = board_core::Position<Atomic>;
