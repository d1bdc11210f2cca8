//! Squares that a hand or an arm hides. They come in patches, and say nothing about the pieces.

use board_core::evidence::Cell;

use super::assumed::{self, Guess};
use super::rate::Rate;

const LEVELS: usize = assumed::COVERED.len();

/// For each square, how strongly the squares around it point to a hand, as a level.
pub(super) type CoverLevels = [u8; 64];

/// A hand hides at least a patch of two by three squares, either way round.
const PATCHES: usize = 2 * 6 * 7;

fn patches() -> impl Iterator<Item = [usize; 6]> {
    [(2, 3), (3, 2)].into_iter().flat_map(|(files, ranks)| {
        let corners =
            (0..64).filter(move |corner| corner % 8 + files <= 8 && corner / 8 + ranks <= 8);
        corners
            .map(move |corner| std::array::from_fn(|cell| corner + cell / files * 8 + cell % files))
    })
}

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

    /// Takes each square's `evidence` of being covered, as ln of odds. A square's level goes by
    /// its worst patch, and leaves out its own evidence.
    pub(super) fn see(&mut self, evidence: &[f32; 64]) -> CoverLevels {
        let mut strongest = [0.0_f32; 64];
        for (patch, covered) in patches().zip(&mut self.0) {
            let still_there = *covered / (1.0 - *covered) / assumed::HAND_COMES;
            let sum = still_there.ln_1p() + patch.iter().map(|&at| evidence[at]).sum::<f32>();
            for square in patch {
                strongest[square] = strongest[square].max(sum - evidence[square]);
            }
            *covered = assumed::SUREST_HAND / (1.0 + (-sum).exp() / assumed::HAND_COMES);
        }
        strongest.map(|odds| ((odds / assumed::COVER_LEVEL_STEP) as usize).min(LEVELS - 1) as u8)
    }
}

/// The probability that a covered square reads as `cell`.
pub(super) fn likelihood(cell: Cell) -> f32 {
    let occupied = 1.0 - assumed::COVER_READS_EMPTY;
    match cell {
        Cell::Empty => assumed::COVER_READS_EMPTY,
        Cell::Piece(_) => occupied / 12.0,
        Cell::Color(_) => occupied / 2.0,
        Cell::Occupied => occupied,
        Cell::Unknown => 1.0,
    }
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
            self.by_level[level].estimate(Guess { rate, weight: assumed::COVERED_WEIGHT })
        })
    }

    /// Counts a square that was `covered` with this probability.
    pub(super) fn count(&mut self, cover_levels: u8, covered: f32, weight: f32) {
        for rate in [&mut self.by_level[usize::from(cover_levels)], &mut self.overall] {
            rate.add(covered, weight);
            rate.fade(assumed::DEVICE_MEMORY);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nonsense on a1 and b2, and nothing to tell by elsewhere.
    fn nonsense() -> [f32; 64] {
        std::array::from_fn(|square| if [0, 9].contains(&square) { 3.0 } else { 0.0 })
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
            patches.see(&[0.0; 64])[1]
        };
        assert!(next(0.9) > 0);
        assert_eq!(next(0.0), 0);
    }
}
