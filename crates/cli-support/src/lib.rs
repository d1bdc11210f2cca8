#![doc = include_str!("../README.md")]

mod console;
mod diagnostic;
mod input;
#[cfg(feature = "output")]
mod output_file;
#[cfg(feature = "parallel")]
mod parallel;

pub use boardwalk_text::{Encoding, Excerpt, Lines, Place, TextError, printable};
pub use console::{CommonOptions, Console, run, usage_error};
pub use diagnostic::Diagnostic;
pub use input::Input;
#[cfg(feature = "output")]
pub use output_file::OutputFile;
#[cfg(feature = "parallel")]
pub use parallel::{Pool, Progress};
