//! The recorder as a library and as a command.

mod corrections;
mod endings;
mod follow;
mod footage;
mod pictures;
mod remarks;
mod review;
mod session;
mod spellings;
mod threads;
mod times;
mod touches;
