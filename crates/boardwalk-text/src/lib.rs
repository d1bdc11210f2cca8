#![doc = include_str!("../README.md")]

mod encoding;
mod error;
mod excerpt;
mod fold;
mod intake;
mod line_buffer;
mod lines;
#[cfg(feature = "sheet")]
mod sheet;
#[cfg(feature = "sheet")]
mod splitter;

pub use encoding::{Encoding, UnknownEncoding, decode};
pub use error::{MAX_LINE, TextError};
pub use excerpt::{Excerpt, Place, printable, span};
pub use fold::{fold, folded};
pub use line_buffer::{Line, LineBuffer};
pub use lines::{CHUNK, Lines, Utf8Lines, read_chunk};
#[cfg(feature = "sheet")]
pub use sheet::{GridRow, MAX_SHEET, SheetError, SheetRow, read_grid, read_sheet};
#[cfg(feature = "sheet")]
pub use splitter::{MAX_ROW_LINES, Splitter};
