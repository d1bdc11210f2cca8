//! Squares that a hand or an arm hides. They come in patches, and say nothing about the pieces.

use std::sync::LazyLock;

use wide::f32x16;

use super::assumed::{self, Guess};
use super::rate::Rate;
use super::reading::Reading;

const LEVELS: usize = assumed::COVERED.len();

/// For each square, how strongly the squares around it point to a hand, as a level.
pub(super) type CoverLevels = [u8; 64];

/// A hand hides at least a patch of two by three squares, either way round.
const PATCHES: usize = 2 * 6 * 7;

static SQUARES: LazyLock<Vec<[usize; 6]>> = LazyLock::new(|| {
    let of_shape = |(files, ranks)| {
        let corners =
            (0..64).filter(move |corner| corner % 8 + files <= 8 && corner / 8 + ranks <= 8);
        corners
            .map(move |corner| std::array::from_fn(|cell| corner + cell / files * 8 + cell % files))
    };
    [(2, 3), (3, 2)].into_iter().flat_map(of_shape).collect()
});

/// How likely a hand is over each patch, going by the frames so far.
#[derive(Clone, Debug)]
pub(super) struct Patches([f32; PATCHES]);

impl Default for Patches {
    fn default() -> Self {
        Self([0.0; PATCHES])
    }
}

impl Patches {
    /// Lets time pass, in which a hand stays where it is with this `chance`.
    pub(super) fn wait(&mut self, chance: f32) {
        self.0.iter_mut().for_each(|covered| *covered *= chance);
    }

    /// Takes each square's `odds` of being covered. A square's level goes by its worst patch, and
    /// leaves out its own odds.
    pub(super) fn see(&mut self, odds: &[f32; 64]) -> CoverLevels {
        let mut strongest = [0.0_f32; 64];
        for (patch, covered) in SQUARES.iter().zip(&mut self.0) {
            let before = assumed::HAND_COMES + *covered / (1.0 - *covered);
            let now = patch.iter().fold(before, |product, &square| product * odds[square]);
            for &square in patch {
                strongest[square] = if now > strongest[square] { now } else { strongest[square] };
            }
            *covered = assumed::NEARLY_ALWAYS * now / (1.0 + now);
        }
        let mut levels = [0; 64];
        for ((level, strongest), own) in levels.iter_mut().zip(strongest).zip(odds) {
            let support = strongest / own / assumed::HAND_COMES;
            if support > 1.0 {
                *level = ((support.ln() / assumed::COVER_LEVEL_STEP) as u8).min(LEVELS as u8 - 1);
            }
        }
        levels
    }
}

/// The probability that a covered square has a reading.
#[inline(always)]
pub(super) fn likelihood(reading: &Reading) -> f32 {
    // Each named piece is one of twelve, each colour one of two.
    let mut shares = [1.0 / 12.0; 16];
    shares[13..].copy_from_slice(&[0.5, 0.5, 1.0]);
    let full = (reading.seen * f32x16::from_array(shares)).reduce_add();
    assumed::COVER_READS_EMPTY * reading.empty
        + (1.0 - assumed::COVER_READS_EMPTY) * full
        + reading.unknown
}

/// How often squares have turned out to be covered, by their levels.
#[derive(Clone, Debug, Default)]
pub(super) struct Cover {
    by_level: [Rate; LEVELS],
    overall: Rate,
}

impl Cover {
    /// The chance of cover at each level.
    pub(super) fn chances(&self) -> [f32; LEVELS] {
        let scale = (self.overall.estimate(assumed::ANY_COVER) / assumed::ANY_COVER.rate).min(1.0);
        std::array::from_fn(|level| {
            let rate = assumed::COVERED[level] * scale;
            self.by_level[level].estimate(Guess { rate, weight: assumed::GUESS_WEIGHT })
        })
    }

    /// Counts a square that was `covered` with this probability.
    pub(super) fn count(&mut self, cover_levels: u8, covered: f32, weight: f32) {
        for rate in [&mut self.by_level[usize::from(cover_levels)], &mut self.overall] {
            rate.add(covered * weight, weight);
            rate.fade(assumed::DEVICE_MEMORY);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nonsense on a1 and b2, and nothing to tell by elsewhere.
    fn nonsense() -> [f32; 64] {
        std::array::from_fn(|square| if [0, 9].contains(&square) { 20.0 } else { 1.0 })
    }

    #[test]
    fn a_hand_is_remembered_over_its_patch_until_it_has_had_time_to_leave() {
        let mut patches = Patches::default();
        let cover_levels = patches.see(&nonsense());
        assert!(cover_levels[1] > cover_levels[0], "a square is no evidence for itself");
        assert_eq!(cover_levels[63], 0);

        let next = |chance| {
            let mut patches = patches.clone();
            patches.wait(chance);
            patches.see(&[1.0; 64])[1]
        };
        assert!(next(0.9) > 0);
        assert_eq!(next(0.0), 0);
    }
}
