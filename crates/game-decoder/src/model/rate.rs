//! How often something happens.

use wide::f32x16;

use super::assumed::{self, Guess};

/// -ln of a probability.
#[inline(always)]
pub(super) fn cost_of(probability: f32) -> f32 {
    -probability.ln()
}

/// How often something happened, and how often it could have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rate {
    pub(super) events: f32,
    pub(super) chances: f32,
}

impl Rate {
    #[inline(always)]
    pub(super) fn add(&mut self, events: f32, chances: f32) {
        self.events += events;
        self.chances += chances;
    }

    pub(super) fn count(&mut self, has_happened: bool) {
        self.add(f32::from(has_happened), 1.0);
        self.fade(assumed::SQUARE_MEMORY);
    }

    /// Halves the counts once there are more than `memory` chances.
    #[inline(always)]
    pub(super) fn fade(&mut self, memory: f32) {
        if self.chances > memory {
            self.events /= 2.0;
            self.chances /= 2.0;
        }
    }

    /// The probability, starting from a guess.
    pub(super) fn estimate(self, guess: Guess) -> f32 {
        (self.events + guess.rate * guess.weight) / (self.chances + guess.weight)
    }

    /// The probability of what either happens by `chance` or is about as common as `guess`. It lies
    /// between the two by how well the counts bear each out.
    pub(super) fn either(self, chance: f32, guess: Guess) -> f32 {
        let common = self.estimate(guess).max(chance);
        let support = self.events * (common / chance).ln()
            + (self.chances - self.events) * ((1.0 - common) / (1.0 - chance)).ln();
        // An estimate fits its own counts too well, and more so the more of them there are.
        let belief = 1.0 / (1.0 + (1.0 + self.chances) * (-support).exp());
        chance + belief * (common - chance)
    }

    /// The probability on one square: the `usual` one, unless these counts are clearly above it.
    #[inline(always)]
    pub(super) fn habit(self, usual: f32) -> f32 {
        if self.events <= assumed::HABIT_ERRORS {
            return usual;
        }
        let expected = usual * self.chances;
        let by_chance =
            expected + assumed::HABIT_DEVIATIONS * expected.sqrt() + assumed::HABIT_ERRORS;
        usual + (self.events - by_chance).max(0.0) / (self.chances + assumed::HABIT_WEIGHT)
    }
}

/// By how much [`Rate::habit`] lies above the `usual` one, for sixteen kinds of event at once.
#[inline(always)]
pub(super) fn excesses(events: f32x16, chances: f32, usual: f32x16) -> f32x16 {
    let expected = usual * chances;
    let by_chance = expected + expected.sqrt() * assumed::HABIT_DEVIATIONS + assumed::HABIT_ERRORS;
    (events - by_chance).fast_max(f32x16::ZERO) / (chances + assumed::HABIT_WEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chance_is_no_habit_but_a_dead_square_is() {
        assert_eq!(Rate { events: 7.0, chances: 100.0 }.habit(0.05), 0.05);
        assert!(Rate { events: 30.0, chances: 30.0 }.habit(0.01) > 0.8);
    }
}
