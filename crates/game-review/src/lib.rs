#![doc = include_str!("../README.md")]

mod album;
mod card;
mod page;
mod picture;
mod places;
mod section;
mod words;

pub use album::Album;
pub use page::{Page, SCRIPT, STYLE};
pub use section::Section;
pub use words::sentence;
