//! Passing over the frames of a video that come faster than hands move.

use board_core::observation::{Observation, seconds_between};

use crate::model::{Device, assumed};

#[derive(Debug, Default)]
pub(crate) struct Thinning {
    /// The time of the last board that was taken.
    taken: Option<f64>,
    /// The latest board, if it was passed over.
    passed: Option<Observation>,
}

/// Whether one board follows another so soon that it only repeats it. Boards that were held up on their way
/// come sooner still.
fn is_soon(earlier: Option<f64>, later: Option<f64>) -> bool {
    let seconds = earlier.zip(later).map(|(earlier, later)| seconds_between(earlier, later));
    let soon = assumed::BURST_OF_BOARDS..f64::from(assumed::THIN_SECONDS);
    seconds.is_some_and(|seconds| soon.contains(&seconds))
}

impl Thinning {
    /// The board that was passed over, if it has stood until a later time.
    pub(crate) fn overdue(&mut self, time: Option<f64>) -> Option<Observation> {
        self.passed.take().filter(|passed| !is_soon(passed.time, time))
    }

    /// Whether a board is worth a look. Every one is, unless its device gives very many for each move.
    pub(crate) fn takes(&mut self, board: &Observation, device: &Device) -> bool {
        if is_soon(self.taken, board.time) && device.is_lavish() && !board.shows_nothing() {
            self.passed = Some(board.clone());
            return false;
        }
        self.taken = board.time;
        true
    }
}
