//! Text in and out. The grammars are written with nom, which stays out of every signature.

mod ascii;
mod error;
mod fen;
mod grammar;
mod grid;
mod ranks;
mod san;
mod tidy_san;
mod uci;

pub use error::{FenError, MoveError, ParseError, ParseErrorKind};
pub use grammar::parse_ranks;
pub use grid::Grid;
pub use san::San;
pub use uci::Uci;
