//! Text in and out. The grammars are written with nom, which stays out of every signature.

mod ascii;
mod error;
mod fen;
mod grid;
mod ranks;
mod san;
mod uci;

pub use error::{FenError, MoveError, ParseError, ParseErrorKind};
pub use grid::Grid;
pub use san::San;
pub use uci::Uci;
