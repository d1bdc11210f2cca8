#![doc = include_str!("../README.md")]

#[cfg(feature = "terminal")]
mod console;
#[cfg(feature = "terminal")]
mod diagnostic;
mod encoding;
mod excerpt;
mod fold;
#[cfg(feature = "terminal")]
mod input;
mod intake;
mod line_buffer;
mod lines;
#[cfg(feature = "output")]
mod output_file;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(feature = "sheet")]
mod sheet;
#[cfg(feature = "sheet")]
mod splitter;

#[cfg(feature = "terminal")]
pub use console::{CommonOptions, Console, run, usage_error};
#[cfg(feature = "terminal")]
pub use diagnostic::Diagnostic;
pub use encoding::{Encoding, UnknownEncoding, decode};
pub use excerpt::{Excerpt, Place, printable, span};
pub use fold::{fold, folded};
#[cfg(feature = "terminal")]
pub use input::Input;
pub use line_buffer::{Line, LineBuffer, MAX_LINE, TextError};
pub use lines::{CHUNK, Lines, Utf8Lines, read_chunk};
#[cfg(feature = "output")]
pub use output_file::OutputFile;
#[cfg(feature = "parallel")]
pub use parallel::{Pool, Progress};
#[cfg(feature = "sheet")]
pub use sheet::{GridRow, MAX_SHEET, SheetError, SheetRow, read_grid, read_sheet};
#[cfg(feature = "sheet")]
pub use splitter::{MAX_ROW_LINES, Splitter};
