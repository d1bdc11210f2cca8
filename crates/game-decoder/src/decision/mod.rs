//! Applying what a person knows better than the boards.
//!
//! The game as it is with no decision is always the starting point (`applying`), so a decision
//! changes only its own game and leaves no trace once it is undone. A `draft` takes the decisions
//! of one part. It decodes the boards again around them, or else `splice`s their moves in.

mod applying;
mod bridge;
mod draft;
mod joint;
mod splice;

pub use applying::{anchor, anchor_one, apply};
pub(crate) use bridge::ways;
pub use draft::Boards;
