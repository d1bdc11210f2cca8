//! How many boards a device shows for each move.

use super::assumed::{self, Guess};
use super::rate::Rate;

/// The ages of a position, in boards, that are told apart. Any older one counts as the last.
pub(super) const AGES: usize = 9;

/// The index of an age among those.
pub(super) fn age_index(boards: u64) -> usize {
    boards.clamp(1, AGES as u64) as usize - 1
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rhythm {
    /// Whether a frame shows a move: at all, and by the age of the position before it.
    moves: Rate,
    moves_by_age: [Rate; AGES],
    gaps: Rate,
    longer_gaps: Rate,
}

impl Rhythm {
    /// The chance that a frame shows a move, for each age. An age that is seldom reached is like the one before it, but a position
    /// that has outlived them all is only being thought about. Where this share of the moves is
    /// seen `lifted` first, the lift tells when a move is due, and the age must not tell it again.
    pub(super) fn move_chances(&self, lifted: f32) -> [f32; AGES] {
        let overall = self.moves.estimate(assumed::MOVES);
        let mut chances = [overall; AGES];
        let mut rate = overall;
        for (chance, counts) in chances.iter_mut().zip(&self.moves_by_age[..AGES - 1]) {
            let at_age = counts.estimate(Guess { rate, weight: assumed::GUESS_WEIGHT });
            *chance += (1.0 - lifted) * (at_age - overall);
            rate = rate.max(at_age);
        }
        chances
    }

    pub(super) fn frames_a_move(&self) -> f32 {
        self.moves.estimate(assumed::MOVES).recip()
    }

    /// The chances that a frame with a move shows a second, and then each further one.
    pub(super) fn gap_chances(&self) -> [f32; 2] {
        [self.gaps.estimate(assumed::GAP), self.longer_gaps.estimate(assumed::LONGER_GAP)]
    }

    /// Counts a frame that showed so many plies after a position of some `age`.
    pub(super) fn count(&mut self, plies: usize, age: u64) {
        self.moves.count(plies > 0);
        self.moves_by_age[age_index(age)].count(plies > 0);
        if plies > 0 {
            self.gaps.count(plies > 1);
        }
        for ply in 2..=plies {
            self.longer_gaps.count(plies > ply);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_boards_a_move_make_a_move_due_on_the_third_unless_lifts_tell() {
        let mut rhythm = Rhythm::default();
        for age in [1, 2, 3].repeat(50) {
            rhythm.count(usize::from(age == 3), age);
        }
        let chances = rhythm.move_chances(0.0);
        assert!(chances[age_index(1)] < 0.1 && chances[age_index(3)] > 0.8);
        assert!((chances[age_index(100)] - 1.0 / 3.0).abs() < 0.01);
        assert_eq!(rhythm.move_chances(1.0), [chances[AGES - 1]; AGES]);
    }
}
