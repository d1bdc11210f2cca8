//! The pieces: where they would be seen, what they look like, and which of them a picture shows.

mod fitting;
mod lean;
mod look;
mod scene;
mod silhouette;

pub(crate) use fitting::{Clues, Fitting, Reading};
pub(crate) use lean::Lean;
pub(crate) use look::{Features, Look};
pub(crate) use scene::{Figure, Scene};
pub(crate) use silhouette::{Shape, Silhouettes};
