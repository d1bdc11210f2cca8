//! The recorder as a library and as a command.

mod corrections;
mod endings;
mod follow;
mod footage;
mod gaps;
mod pictures;
mod review;
mod session;
mod threads;
mod times;
