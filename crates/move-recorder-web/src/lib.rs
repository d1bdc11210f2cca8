//! The recorder as the web page's worker calls it. `wasm-bindgen` writes the JavaScript and the types of
//! all that is public here. See the README for how the parts fit.

mod board;
mod choice;
mod diagram;
mod eye;
mod lichess;
mod recorder;
mod touch;
mod view;

use move_recorder::review::sentence;
use wasm_bindgen::JsError;

pub use board::{Board, Place};
pub use choice::{Arrangement, Chosen, Content, arrange, content_of, time_of_photograph};
pub use diagram::{Diagram, Mending, mend};
pub use eye::{
    Blindness, Eye, Grid, Look, Outline, Pace, Plan, Wanted, Whereabouts, check_outline, plan,
};
pub use recorder::{Decision, Recorder};
pub use touch::{Touch, Turn, play};
pub use view::{Concern, Shown, Step, Summary, View, Wishes};

/// An error in words for the player.
fn refusal(reason: impl ToString) -> JsError {
    JsError::new(&sentence(&reason.to_string()))
}
