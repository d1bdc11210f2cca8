//! What the recorder writes down: games, their moves, notes and faults.

mod concern;
mod doubt;
mod fault;
mod game;
mod laws;
mod material;
mod note;
mod presses;
mod published;
mod recorded_move;
mod rival;
mod score;
mod snapshots;
#[cfg(feature = "serde")]
mod stored;

pub use concern::{Concern, ConcernKind, Scene, concerns};
pub(crate) use doubt::PROBABLE;
pub use doubt::{CERTAIN, Doubt};
pub use fault::{Fault, FaultKind};
pub use game::{Game, Ply, Status};
pub use note::{Note, NoteKind};
pub(crate) use presses::Presses;
pub(crate) use published::CUT_SHORT;
pub use recorded_move::RecordedMove;
pub(crate) use score::FORFEIT;
pub use score::Score;
