//! The readers, on many spellings of a few games.

mod patterns;
mod remarks;
mod spellings;
mod touches;
