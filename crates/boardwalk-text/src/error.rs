//! Input that gives no more text.

use std::io;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 16 << 20;

/// Why no more text can be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The input failed.
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
    /// The input is this kind of file.
    #[error("this is {0}, not text")]
    Binary(&'static str),
    /// The line with this number is longer than [`MAX_LINE`].
    #[error("line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE >> 20)]
    LineTooLong(u64),
}
