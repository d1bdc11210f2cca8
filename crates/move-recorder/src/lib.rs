#![doc = include_str!("../README.md")]

mod exact;
mod fault;
mod game;
mod observation;
mod options;
mod orientation;
mod read;
mod recorder;
mod repair;
mod start;
mod variant;
mod write;

pub use board_core;
pub use cli_support::{Encoding, Excerpt, Place, TextError};
pub use fault::{Fault, FaultKind};
pub use game::{Game, Note, NoteKind, Ply, RecordedMove, Score, Status};
pub use observation::{Cell, Observation};
pub use options::{Fix, Options, UnknownName};
pub use orientation::Orientation;
pub use read::{Event, MAX_DEPTH, MAX_SOURCES, ReadError, ReadErrorKind, ReadOptions, Reader};
pub use recorder::{MAX_PLIES, Recorder};
pub use variant::Variant;
pub use write::{Format, Writer};
