//! What a device reports: boards, which way up they are, a recogniser's scores, and the clock.

pub(crate) mod class;
mod clock;
mod observation;
mod orientation;
mod scores;
#[cfg(feature = "serde")]
mod stored;

pub use board_core::evidence::{Cell, Classes, Evidence, InvalidClasses, InvalidScores};
pub(crate) use clock::seconds_between;
pub use clock::{Clock, ClockState};
pub use observation::Observation;
pub(crate) use observation::{Hints, Sight};
pub use orientation::Orientation;
