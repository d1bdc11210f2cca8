//! What the recorder writes down: games, their moves, notes and faults.

mod correction;
mod doubt;
mod fault;
mod game;
mod note;
mod presses;
mod recorded_move;

pub(crate) use correction::Action;
pub use correction::{Correction, Refusal};
pub(crate) use doubt::PROBABLE;
pub use doubt::{CERTAIN, Doubt};
pub use fault::{Fault, FaultKind};
pub use game::{Game, Ply, Score, Status};
pub use note::{Note, NoteKind};
pub(crate) use presses::Presses;
pub use recorded_move::RecordedMove;
