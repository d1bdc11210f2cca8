//! What the recorder writes down: games, their moves, notes and faults.

mod fault;
mod game;
mod note;
mod recorded_move;

pub use fault::{Fault, FaultKind};
pub use game::{Game, Ply, Score, Status};
pub use note::{Note, NoteKind};
pub use recorded_move::RecordedMove;
