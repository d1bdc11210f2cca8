//! The readers, on many spellings of a few games.

mod diagrams;
mod layouts;
mod masks;
mod patterns;
mod records;
mod remarks;
mod signed;
mod spellings;
mod titles;
mod touches;
