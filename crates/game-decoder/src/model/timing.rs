//! What the rhythm of the frames and the clock say. The clock is evidence, never law.

use board_core::Color;
use board_core::observation::ClockState;

use super::device::Device;
use super::rate::cost_of;
use super::rhythm::{AGES, age_index};
use super::{Costs, assumed};

/// The clock as of the latest frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing {
    costs: Costs,
    pub(super) state: ClockState,
    /// The side whose time a press has started on this frame.
    pub(crate) press: Option<Color>,
    /// The last frame with a press, and the last on which the clock ran.
    last_press: Option<u64>,
    last_ran: Option<u64>,
    /// What a press for the wrong side costs. It falls to nothing for a clock that is the wrong
    /// way round.
    wrong_press: f32,
    /// What a frame with no move costs, and its first ply, by the age of the position.
    stay: [f32; AGES],
    first_ply: [f32; AGES],
    /// What the second and each further ply costs.
    gaps: [f32; 2],
}

impl Timing {
    pub(super) fn new(costs: Costs) -> Self {
        Self { costs, ..Self::default() }
    }

    /// Goes on to the frame with this index, which brings a state of the clock or else a board.
    pub(super) fn advance(&mut self, frame: u64, clock: Option<ClockState>, device: &Device) {
        if let ClockState::Running(_) = self.state {
            self.last_ran = Some(frame);
        }
        self.press = None;
        if let (ClockState::Running(_), Some(ClockState::Running(side))) = (self.state, clock) {
            self.press = Some(side);
            self.last_press = Some(frame);
        }
        self.state = clock.unwrap_or(self.state);

        let wrong = device.wrong_presses.estimate(assumed::WRONG_PRESS);
        self.wrong_press = cost_of(wrong.max(assumed::WRONG_PRESS.rate) / (1.0 - wrong)).max(0.0);
        let [_, lifted, _] = device.lift_chances();
        let chances = device.rhythm.move_chances(lifted);
        self.stay = chances.map(|chance| cost_of((1.0 - chance).max(assumed::RAREST_STAY)));
        self.first_ply = chances.map(|chance| cost_of(chance.max(assumed::RAREST_MOVE)));
        self.gaps = device.rhythm.gap_chances().map(cost_of);
        if clock.is_some() {
            self.first_ply = [0.0; AGES];
            self.stay = [0.0; AGES];
        }
    }

    /// Says that any number of moves may have been made since the last frame.
    pub(super) fn expect_gap(&mut self) {
        let ply = cost_of(assumed::PLY_WHEN_BLIND);
        self.first_ply = [ply; AGES];
        self.gaps = self.gaps.map(|cost| cost.min(ply));
    }

    /// What it costs that this frame brings no move, to a position that is `age` boards old.
    pub(crate) fn stay(&self, age: u64) -> f32 {
        self.stay[age_index(age)]
    }

    /// What this frame costs a board with no game on it, beyond its squares.
    pub(crate) fn idle(&self, has_changed: bool) -> f32 {
        self.press_cost(None)
            + if has_changed { 0.0 } else { self.stay[AGES - 1].min(assumed::IDLE_FRAME) }
    }

    /// What it costs that this frame brings another ply after `earlier` ones.
    #[inline(always)]
    pub(crate) fn ply(&self, earlier: u8, age: u64) -> f32 {
        match earlier {
            0 => self.first_ply[age_index(age)],
            1 => self.gaps[0],
            _ => self.gaps[1],
        }
    }

    /// Whether the clock is stopped, having run since a game's first frame.
    pub(crate) fn is_stopped_since(&self, start: u64) -> bool {
        self.state == ClockState::Stopped && self.last_ran.is_some_and(|frame| frame > start)
    }

    /// What the clock has against a move in a game that began at the frame `start`.
    pub(crate) fn move_cost(&self, start: u64) -> f32 {
        if self.is_stopped_since(start) { self.costs.against_clock } else { 0.0 }
    }

    /// What this frame's press costs a game with `turn` to move, or a board with no game.
    #[inline(always)]
    pub(crate) fn press_cost(&self, turn: Option<Color>) -> f32 {
        match (self.press, turn) {
            (Some(side), Some(turn)) if side != turn => self.wrong_press,
            (Some(_), None) => self.costs.against_clock,
            _ => 0.0,
        }
    }

    /// What the clock has against taking back a move of the frame `made`.
    pub(crate) fn takeback_cost(&self, made: u64, start: u64) -> f32 {
        let is_pressed = self.last_press.is_some_and(|frame| frame >= made);
        if is_pressed || self.is_stopped_since(start) { self.costs.against_clock } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(states: &[ClockState], device: &Device) -> Timing {
        let mut timing = Timing::default();
        for (frame, &state) in (1..).zip(states) {
            timing.advance(frame, Some(state), device);
        }
        timing
    }

    #[test]
    fn a_clock_that_never_ran_says_nothing() {
        let device = Device::default();
        assert_eq!(after(&[ClockState::Stopped], &device).move_cost(0), 0.0);
        let stopped = after(&[ClockState::Running(Color::White), ClockState::Stopped], &device);
        assert!(stopped.move_cost(0) > 0.0);
        assert_eq!(stopped.move_cost(2), 0.0, "it ran in an earlier game");
    }

    #[test]
    fn a_clock_that_is_the_wrong_way_round_comes_to_count_for_nothing() {
        let states = [Color::White, Color::Black].map(ClockState::Running);
        let mut device = Device::default();
        assert!(after(&states, &device).press_cost(Some(Color::White)) > 3.0);
        (0..4).for_each(|_| device.wrong_presses.count(true));
        assert_eq!(after(&states, &device).press_cost(Some(Color::White)), 0.0);
    }
}
