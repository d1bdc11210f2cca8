#![doc = include_str!("../README.md")]

mod bare;
mod material;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod pgn_file;
pub mod request;
mod rules;

pub use bare::play_bare;
pub use board_core;
#[cfg(feature = "pgn")]
pub use board_core::pgn;
pub use rules::Atomic;

/// A valid position of atomic chess.
pub type AtomicPosition = board_core::Position<Atomic>;
