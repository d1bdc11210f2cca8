//! A streaming reader for the tags and main lines of PGN, and a [`Writer`].
//!
//! ```
//! use board_core::{Standard, pgn::Reader};
//!
//! let text = "[White \"Anna\"]\n\n1. e4 {best by test} e5 (1... c5) 2. Nf3 $1 *";
//! for game in Reader::new(text.as_bytes()) {
//!     let game = game?;
//!     assert_eq!(game.tag("White"), Some("Anna"));
//!     assert_eq!(game.positions::<Standard>().count(), 4);
//! }
//! # Ok::<(), board_core::pgn::Error>(())
//! ```

mod error;
mod game;
mod pasted;
mod reader;
mod token;
mod writer;

pub use error::{Error, ErrorKind};
pub use game::Game;
pub use reader::{MAX_LINE, MAX_PLIES, MAX_TAGS, Reader};
pub use writer::Writer;
