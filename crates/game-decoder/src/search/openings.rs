//! The positions from which a game may start, and which of them a board is near.

use board_core::observation::Cells;
use board_core::{Placement, Position, Rules};
use game_record::Variant;

use super::limits;
use crate::Orientation;
use crate::start::{Starts, chess960_starts};

#[derive(Clone, Debug)]
pub(crate) struct Openings<R: Rules> {
    pub(crate) starts: Starts<R>,
    placements: Vec<Placement>,
}

/// A start, and the guess at the orientation under which it fits, with that guess's rank.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening<R: Rules> {
    pub(super) position: Position<R>,
    pub(super) view: Orientation,
    pub(super) rank: usize,
}

impl<R: Rules> Openings<R> {
    pub(crate) fn new(starts: Starts<R>) -> Self {
        let placements = match starts.given {
            Some(given) => vec![*given.placement()],
            None if starts.variant == Variant::Chess960 => chess960_starts().collect(),
            None => vec![Placement::INITIAL],
        };
        Self { starts, placements }
    }

    pub(crate) fn placements(&self) -> impl Iterator<Item = Placement> {
        self.placements.iter().copied()
    }

    /// The starts that a board is nearest to, if it is near any.
    pub(super) fn near(&self, written: &Cells) -> Vec<Opening<R>> {
        // All the starts occupy the same squares.
        let Some(occupied) = self.placements.first().map(Placement::occupied) else {
            return Vec::new();
        };
        let has_colors =
            written.vague[0] != written.occupied() || written.vague[1] != written.occupied();
        let mut found = Vec::new();
        for (rank, &view) in self.starts.orientations().iter().enumerate() {
            let misplaced = view.all_meant(written.occupied()) ^ occupied;
            let is_twin = view.is_inverted() && !has_colors && rank > 0;
            if is_twin
                || (misplaced & !view.all_meant(written.unknown)).len() > limits::FARTHEST_START
            {
                continue;
            }
            let cells = view.correct(written);
            found.extend(
                self.placements.iter().map(|start| (cells.misfits(start).len(), rank, view, start)),
            );
        }
        let fewest = found.iter().map(|(wrong, ..)| *wrong).min().unwrap_or(0);
        found.retain(|(wrong, ..)| *wrong <= fewest + limits::FARTHEST_RETURN);
        found.sort_by_key(|(wrong, ..)| *wrong);
        let opening = |(_, rank, view, start)| {
            Some(Opening { position: self.starts.opening(start)?, view, rank })
        };
        found.into_iter().take(limits::MOST_STARTS).filter_map(opening).collect()
    }
}
