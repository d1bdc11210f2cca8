#![doc = include_str!("../README.md")]

mod decision;
mod evidence;
mod exact;
#[cfg(feature = "footage")]
pub mod footage;
#[cfg(feature = "vision")]
mod observer;
mod options;
mod read;
mod record;
mod recorder;
mod repair;
mod session;
mod start;
mod tags;
mod track;
mod variant;
mod whole;
mod write;

pub use board_core;
#[cfg(feature = "vision")]
pub use board_vision;
pub use cli_support::{Encoding, Excerpt, Place, SheetError, TextError};
pub use decision::{Correction, Decision, InvalidCorrection, Play, Refusal, Verdict};
pub use evidence::{
    Cell, Classes, Clock, ClockState, Evidence, InvalidClasses, InvalidScores, Observation,
    Orientation,
};
#[cfg(feature = "vision")]
pub use observer::Observer;
pub use options::{Options, UnknownName};
pub use read::{
    Event, Layout, MAX_DEPTH, MAX_SOURCES, Parser, ReadError, ReadErrorKind, ReadOptions, Reader,
};
pub use record::{
    CERTAIN, Concern, ConcernKind, Doubt, Fault, FaultKind, Game, Note, NoteKind, Ply,
    RecordedMove, Scene, Score, Status, concerns,
};
pub use recorder::{MAX_PLIES, Recorder};
pub use repair::Costs;
pub use session::{Change, NamedMove, Session, Update};
pub use tags::{InvalidTag, Tag, Tags, source_key};
pub use variant::Variant;
pub use whole::{Sequel, WholeGame};
#[cfg(feature = "review")]
pub use write::review;
pub use write::{Format, Writer};
