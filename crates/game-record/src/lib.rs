#![doc = include_str!("../README.md")]

mod certainty;
mod concern;
mod decision;
mod doubt;
mod fault;
mod game;
mod gap;
mod laws;
mod material;
mod moment;
mod note;
mod parts;
mod published;
mod recorded_move;
mod rival;
mod score;
mod snapshots;
#[cfg(feature = "serde")]
mod stored;
mod time_control;
mod unknown_name;
mod variant;
mod write;

pub use concern::{Concern, ConcernKind, Scene, concerns};
pub use decision::{
    Action, Address, Correction, Decision, InvalidCorrection, Play, Refusal, Typed, Verdict,
    half_moves,
};
pub use doubt::{CERTAIN, Doubt, PROBABLE};
pub use fault::{Fault, FaultKind, MAX_PLIES};
pub use game::{Game, Ply, Status};
pub use gap::{Gap, GapKind, Resumption};
pub use moment::Moment;
pub use note::{Note, NoteKind, sentence};
pub use recorded_move::RecordedMove;
pub use score::Score;
pub use snapshots::Stop;
pub use time_control::{InvalidTimeControl, TimeControl};
pub use unknown_name::UnknownName;
pub use variant::Variant;
#[doc(hidden)]
pub use variant::rules;
pub use write::{Format, Writer};
