#![doc = include_str!("../README.md")]

mod aftermath;
pub mod attacks;
mod bitboard;
mod castle;
mod castling;
mod check;
mod cpu;
#[cfg(feature = "diagram")]
pub mod diagram;
pub mod evidence;
mod geometry;
mod history;
mod illegal;
mod invalid;
mod king_safety;
mod legality;
mod move_list;
mod movegen;
mod moves;
mod notation;
pub mod observation;
mod outcome;
mod perft;
#[cfg(feature = "pgn")]
pub mod pgn;
mod piece;
mod placement;
mod plain_move;
mod position;
mod rules;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod square;
mod validation;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::{Castling, CastlingSide};
pub use cpu::accelerated;
pub use history::{History, HistoryError};
pub use illegal::IllegalMove;
pub use invalid::InvalidPosition;
pub use king_safety::KingSafety;
pub use move_list::{MoveList, Moves};
pub use moves::Move;
pub use notation::{FenError, Grid, MoveError, ParseError, ParseErrorKind, San, Uci, parse_ranks};
pub use outcome::{Draw, Outcome, State};
pub use piece::{Color, Piece, Role};
pub use placement::Placement;
pub use position::Position;
pub use rules::{Chess960, Rules, Standard};
pub use setup::Setup;
pub use square::{File, Rank, Square};
