#![doc = include_str!("../README.md")]

mod evidence;
mod exact;
mod options;
mod read;
mod record;
mod recorder;
mod repair;
mod start;
mod variant;
mod write;

pub use board_core;
pub use cli_support::{Encoding, Excerpt, Place, TextError};
pub use evidence::{Cell, Classes, Clock, ClockState, InvalidScores, Observation, Orientation};
pub use options::{Fix, Options, UnknownName};
pub use read::{Event, MAX_DEPTH, MAX_SOURCES, Parser, ReadError, ReadErrorKind, ReadOptions, Reader};
pub use record::{Fault, FaultKind, Game, Note, NoteKind, Ply, RecordedMove, Score, Status};
pub use recorder::{MAX_PLIES, Recorder};
pub use variant::Variant;
pub use write::{Format, Writer};
