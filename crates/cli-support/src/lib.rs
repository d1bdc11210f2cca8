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
mod lines;
#[cfg(feature = "parallel")]
mod parallel;
mod source;

#[cfg(feature = "terminal")]
pub use console::{CommonOptions, Console, run, usage_error};
#[cfg(feature = "terminal")]
pub use diagnostic::Diagnostic;
pub use encoding::{Encoding, UnknownEncoding};
pub use excerpt::{Excerpt, Place, printable};
pub use fold::fold;
#[cfg(feature = "terminal")]
pub use input::Input;
pub use lines::{Line, Lines, MAX_LINE, TextError, Utf8Lines};
#[cfg(feature = "parallel")]
pub use parallel::{Pool, Progress};
