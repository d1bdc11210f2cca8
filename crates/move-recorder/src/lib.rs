#![doc = include_str!("../README.md")]

mod class;
mod decision;
mod exact;
#[cfg(feature = "footage")]
pub mod footage;
#[cfg(feature = "vision")]
mod observer;
mod options;
mod orientation;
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
pub use board_core::evidence::{Cell, Classes, Evidence, InvalidClasses, InvalidScores};
pub use board_log::{
    Clock, ClockState, Event, InvalidPattern, Layout, MAX_DEPTH, MAX_SOURCES, Observation, Parser,
    Pattern, ReadError, ReadErrorKind, ReadOptions, Reader, cell_named, read_board,
};
#[cfg(feature = "vision")]
pub use board_vision;
pub use boardwalk_text::{Encoding, Excerpt, Place, SheetError, TextError};
pub use decision::{Correction, Decision, InvalidCorrection, Play, Refusal, Verdict};
#[cfg(feature = "vision")]
pub use observer::Observer;
pub use options::{Options, UnknownName};
pub use orientation::Orientation;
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
