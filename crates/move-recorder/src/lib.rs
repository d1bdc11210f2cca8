#![doc = include_str!("../README.md")]

mod exact;
mod fault;
mod game;
mod note;
mod observation;
mod options;
mod orientation;
mod read;
mod recorded_move;
mod recorder;
mod repair;
mod start;
mod variant;
mod write;

pub use board_core;
pub use cli_support::{Encoding, Excerpt, Place, TextError};
pub use fault::{Fault, FaultKind};
pub use game::{Game, Ply, Score, Status};
pub use note::{Note, NoteKind};
pub use observation::{Cell, Observation};
pub use options::{Fix, Options, UnknownName};
pub use orientation::Orientation;
pub use read::{Event, MAX_DEPTH, MAX_SOURCES, ReadError, ReadErrorKind, ReadOptions, Reader};
pub use recorded_move::RecordedMove;
pub use recorder::{MAX_PLIES, Recorder};
pub use variant::Variant;
pub use write::{Format, Writer};
