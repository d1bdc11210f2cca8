//! What a device reports: boards, which way up they are, a recogniser's scores, and the clock.

mod observation;
mod orientation;

pub use observation::{Cell, Observation};
pub(crate) use observation::{Hints, Sight};
pub use orientation::Orientation;
