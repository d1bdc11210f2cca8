#![doc = include_str!("../README.md")]

mod cpu;
mod error;
mod read;
mod row;
mod table;
mod tidy_row;
mod walk;

pub use boardwalk_text::{Encoding, Excerpt, Place, TextError};
pub use error::{NoHistory, ReadError, TableError};
pub use read::PartialTable;
pub use table::{Entry, Table};
pub use walk::{Back, Step, UnknownBack, Walk};

/// The most entries in a table.
pub const MAX_CELLS: u64 = 1_000_000_000;
