#![doc = include_str!("../README.md")]

mod exact;
#[cfg(feature = "footage")]
pub mod footage;
#[cfg(feature = "vision")]
mod observer;
mod options;
mod recorder;
mod session;
#[cfg(feature = "vision")]
mod skimmer;
mod tags;

pub use board_core;
pub use board_core::evidence::{Cell, Classes, Evidence, InvalidClasses, InvalidScores};
pub use board_core::observation::{Clock, ClockState, InvalidObservation, Observation};
pub use board_log::{
    Event, InvalidPattern, Layout, MAX_DEPTH, MAX_SOURCES, Parser, Pattern, ReadError,
    ReadErrorKind, ReadOptions, Reader, cell_named, read_board,
};
#[cfg(feature = "vision")]
pub use board_vision;
pub use boardwalk_text::{Encoding, Excerpt, Place, SheetError, TextError};
pub use game_decoder::{Costs, Orientation};
pub use game_record::{
    CERTAIN, Concern, ConcernKind, Correction, Decision, Doubt, Fault, FaultKind, Format, Game,
    Gap, GapKind, InvalidCorrection, InvalidTimeControl, MAX_PLIES, Moment, Note, NoteKind, Play,
    Ply, RecordedMove, Refusal, Resumption, Scene, Score, Status, TimeControl, UnknownName,
    Variant, Verdict, Writer, concerns,
};
#[cfg(feature = "review")]
pub use game_review as review;
#[cfg(feature = "vision")]
pub use observer::{Observer, Seen};
pub use options::Options;
pub use recorder::Recorder;
pub use session::{Change, NamedMove, Session, Update};
#[cfg(feature = "vision")]
pub use skimmer::{Pace, Skimmer};
pub use tags::{InvalidTag, Tag, Tags, source_key};
