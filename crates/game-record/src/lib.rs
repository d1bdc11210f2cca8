#![doc = include_str!("../README.md")]

mod concern;
mod decision;
mod doubt;
mod fault;
mod game;
mod laws;
mod material;
mod note;
mod published;
mod recorded_move;
mod rival;
mod score;
mod snapshots;
#[cfg(feature = "serde")]
mod stored;
mod unknown_name;
mod variant;
mod write;

pub use concern::{Concern, ConcernKind, Scene, concerns};
pub use decision::{
    Action, Correction, Decision, InvalidCorrection, Play, Refusal, Typed, Verdict, half_moves,
};
pub use doubt::{CERTAIN, Doubt, PROBABLE};
pub use fault::{Fault, FaultKind, MAX_PLIES};
pub use game::{Game, Lineage, Ply, Status};
pub use note::{Note, NoteKind};
pub use recorded_move::{Detail, RecordedMove};
pub use score::Score;
pub use unknown_name::UnknownName;
pub use variant::Variant;
#[doc(hidden)]
pub use variant::rules;
pub use write::{Format, Writer};
