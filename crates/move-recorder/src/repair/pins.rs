//! Moves that the user has fixed.

use board_core::{Move, Rules};

use super::history::Line;
use crate::Fix;

/// The pinned moves of the games that one search decodes. After a break the next game begins.
#[derive(Clone, Debug, Default)]
pub(super) struct Pins {
    fixes: Vec<Fix>,
    first_game: u64,
}

impl Pins {
    pub(super) fn new(fixes: &[Fix], first_game: u64) -> Self {
        Self {
            fixes: fixes
                .iter()
                .copied()
                .filter(|fix| fix.game >= first_game && fix.san.is_some())
                .collect(),
            first_game,
        }
    }

    fn ahead<'a, R: Rules>(&'a self, line: &'a Line<R>) -> impl Iterator<Item = &'a Fix> {
        self.fixes.iter().filter(|fix| {
            fix.game == self.first_game + u64::from(line.breaks) && fix.ply > line.ply
        })
    }

    /// How many pins of its game a line has yet to reach, after `more` further plies.
    pub(super) fn unmet<R: Rules>(&self, line: &Line<R>, more: u32) -> usize {
        self.ahead(line).filter(|fix| fix.ply > line.ply + more).count()
    }

    /// If the next ply is pinned: its move, if that is legal here.
    pub(super) fn next<R: Rules>(&self, line: &Line<R>) -> Option<Option<Move>> {
        let fix = self.ahead(line).find(|fix| fix.ply == line.ply + 1)?;
        Some(line.position.find_san(fix.san?).ok())
    }

    /// Whether the last ply of a line is pinned.
    pub(super) fn holds<R: Rules>(&self, line: &Line<R>) -> bool {
        line.mv().is_some()
            && line.parent.as_ref().is_some_and(|parent| self.next(parent).is_some())
    }
}
