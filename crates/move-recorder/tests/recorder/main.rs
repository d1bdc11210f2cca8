//! The recorder as a library and as a command.

mod cameras;
mod corrections;
mod endings;
mod files;
mod follow;
mod footage;
mod gaps;
mod pictures;
mod players;
mod review;
mod session;
mod skimming;
mod threads;
mod times;
