//! Which of a device's messages say something new. Only those are stored and decoded.

use move_recorder::{ClockState, Observation};

#[derive(Debug, Default)]
pub(crate) struct Repeats {
    /// The last board that passed, and whether it has passed twice. With occupancy alone, a board's
    /// first repeat may be a capture.
    board: Option<Observation>,
    has_repeated: bool,
    /// The state of the last reading that passed since that board.
    clock: Option<ClockState>,
    /// The latest reading of a clock that does not say whose time runs. Its last before a move counts.
    held: Option<Observation>,
    has_error: bool,
}

impl Repeats {
    /// What is to be stored now that this has come.
    pub(crate) fn pass(&mut self, seen: &Observation) -> Vec<Observation> {
        if seen.has_board() && self.is_new_board(seen) {
            self.clock = seen.clock().map(|clock| clock.state);
            self.has_error = false;
            return self.held.take().into_iter().chain([seen.clone()]).collect();
        }
        let Some(clock) = seen.clock() else { return Vec::new() };
        let reading = Observation::from_clock(clock);
        if self.clock.replace(clock.state) != Some(clock.state) {
            return vec![reading];
        }
        if clock.state == ClockState::Unknown {
            self.held = Some(reading);
        }
        Vec::new()
    }

    fn is_new_board(&mut self, seen: &Observation) -> bool {
        if self.board.as_ref().is_some_and(|last| seen.repeats(last)) {
            return !std::mem::replace(&mut self.has_repeated, true);
        }
        self.board = Some(seen.clone());
        self.has_repeated = false;
        true
    }

    /// Whether something that is no board is the first such since the last new board.
    pub(crate) fn passes_error(&mut self) -> bool {
        !std::mem::replace(&mut self.has_error, true)
    }
}
