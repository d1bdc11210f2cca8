//! Moves that the user has fixed, in the one game that a search decodes again.

use std::collections::BTreeMap;
use std::sync::Arc;

use board_core::{Move, Rules, San};

use super::line::{Line, Progress, Step};
use crate::model::Frame;

/// The default pins nothing, in a search of a whole sitting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pins {
    /// The moves by their plies, from 1.
    moves: BTreeMap<u32, San>,
    /// The first ply of each run of them.
    runs: Vec<u32>,
    /// The game goes on until the board with this number.
    last_board: u64,
}

impl Pins {
    /// What a line owes that has another move than a pinned one. It stays in the search, since that
    /// move may yet be taken back.
    pub(super) const DEFIED: u32 = u32::MAX;

    pub(crate) fn new(moves: BTreeMap<u32, San>, last_board: u64) -> Self {
        let runs = moves.keys().copied().filter(|ply| !moves.contains_key(&(ply - 1))).collect();
        Self { moves, runs, last_board }
    }

    /// Whether the search is of one game, and so starts no other.
    pub(super) fn is_one_game(&self) -> bool {
        !self.moves.is_empty()
    }

    /// How many runs a line has yet to begin.
    #[inline]
    pub(super) fn owed(&self, progress: &Progress) -> u32 {
        if progress.defies_pins {
            return Self::DEFIED;
        }
        let plies = progress.first_part_plies();
        (self.runs.len() - self.runs.partition_point(|&first| first <= plies)) as u32
    }

    pub(super) fn owed_after_pin(&self, progress: &Progress) -> u32 {
        self.owed(&Progress { ply: progress.ply + 1, ..*progress })
    }

    #[inline]
    pub(super) fn is_next_pinned(&self, progress: &Progress) -> bool {
        progress.breaks == 0 && self.moves.contains_key(&(progress.ply + 1))
    }

    /// The move that is pinned next, if it is legal and so is the rest of its run.
    #[inline]
    pub(super) fn next<R: Rules>(&self, line: &Line<R>) -> Option<Move> {
        if !self.is_next_pinned(&line.progress) || line.progress.defies_pins {
            return None;
        }
        let first = line.progress.ply + 1;
        let mv = line.position.find_san(self.moves[&first]).ok()?;
        if self.runs.contains(&first) {
            let mut position = line.position;
            for san in (first..).map_while(|ply| self.moves.get(&ply)) {
                position.play_unchecked(position.find_san(*san).ok()?);
            }
        }
        Some(mv)
    }

    pub(super) fn allow_end(&self, frame: &Frame) -> bool {
        frame.board.number >= self.last_board
    }

    /// The line with every pin met, if it has them or needs only the moves that are pinned next.
    /// Those go on past the last board.
    pub(super) fn complete<R: Rules>(
        &self,
        record: &Arc<Line<R>>,
        frame: &Arc<Frame>,
    ) -> Option<Arc<Line<R>>> {
        let mut line = Arc::clone(record.unended());
        let frame = if matches!(record.step, Step::End) { &record.frame } else { frame };
        while let Some(mv) = self.next(&line) {
            let mut position = line.position;
            position.play_unchecked(mv);
            line = Arc::new(line.then(Step::Move(mv), position, frame, line.view));
        }
        let progress = &line.progress;
        let last = self.moves.keys().next_back().copied();
        if progress.defies_pins || last > Some(progress.first_part_plies()) {
            return None;
        }
        Some(match record.step {
            _ if Arc::ptr_eq(&line, record.unended()) => Arc::clone(record),
            Step::End => Arc::new(line.then(Step::End, line.position, frame, line.view)),
            _ => line,
        })
    }
}
