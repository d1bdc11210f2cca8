//! Which of a device's messages say something new. Only those are stored and decoded.

use move_recorder::{ClockState, Observation};

/// The last board before a device was lost is taken to have stood for so many seconds, if there was time.
const STOOD: f64 = 10.0;

/// Picks out what is worth storing of one device's messages.
#[derive(Debug, Default)]
pub struct Repeats {
    /// The last board that passed, and whether it has passed twice. With occupancy alone, a board's
    /// first repeat may be a capture.
    board: Option<Observation>,
    has_repeated: bool,
    /// The state of the last reading that passed since that board.
    clock: Option<ClockState>,
    /// The latest reading of a clock that does not say whose time runs. Its last before a move counts.
    held: Option<Observation>,
    has_error: bool,
    /// The last board that was stored, also before a restart; and whether the device has been out of sight since.
    stored: Option<Observation>,
    is_lost: bool,
}

impl Repeats {
    /// What is to be stored now that this has come.
    pub fn pass(&mut self, seen: &Observation) -> Vec<Observation> {
        if seen.has_board() && self.is_new_board(seen) {
            self.clock = seen.clock().map(|clock| clock.state);
            self.has_error = false;
            let unseen = self.unseen_before(seen);
            return self.held.take().into_iter().chain(unseen).chain([seen.clone()]).collect();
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

    /// Notes what has been stored, now or before a restart.
    pub fn note(&mut self, stored: &Observation) {
        if stored.has_board() {
            self.stored = Some(stored.clone());
        }
    }

    /// Notes that the device cannot be heard, or that nobody has been listening.
    pub fn lose(&mut self) {
        self.is_lost = true;
        self.has_repeated = false;
    }

    /// The sign that nothing could be seen for a while, if the board has changed in that time. It waits for this
    /// board, since only a device's own boards tell the time by its clock.
    fn unseen_before(&mut self, seen: &Observation) -> Option<Observation> {
        let was_lost = std::mem::take(&mut self.is_lost);
        if !was_lost || self.stored.as_ref().is_some_and(|last| seen.repeats(last)) {
            return None;
        }
        self.unseen_until(seen.time()?)
    }

    /// The sign that nothing could be seen between the last board and a time, unless that has been given.
    pub fn unseen_until(&self, now: f64) -> Option<Observation> {
        let then = self.stored.as_ref().filter(|last| !last.shows_nothing())?.time()?;
        Some(Observation::nothing().with_time(then + ((now - then) / 2.0).clamp(0.0, STOOD)))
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
    pub fn passes_error(&mut self) -> bool {
        !std::mem::replace(&mut self.has_error, true)
    }
}
