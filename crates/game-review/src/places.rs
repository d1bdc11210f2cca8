//! The positions of a game as the page steps through them, and how a fix names each.

use board_core::Move;
use game_record::{Address, Game, Stop};

use crate::card::Choice;

pub(crate) struct Places<'a> {
    pub(crate) game: &'a Game,
    pub(crate) stops: Vec<Stop>,
}

impl<'a> Places<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self { game, stops: game.stops() }
    }

    /// The index of the stop that so many moves lead to, before any gap there.
    pub(crate) fn after(&self, plies: usize) -> usize {
        let first = self.stops.partition_point(|stop| stop.ply < plies).min(self.stops.len() - 1);
        first.max(usize::from(self.game.starts_late()))
    }

    /// The index of the stop before the gap with this index.
    pub(crate) fn before_gap(&self, gap: usize) -> usize {
        self.stops.partition_point(|stop| stop.gaps <= gap) - 1
    }

    /// The ply after a stop. After a gap it is counted from there, so that filling the gap does not shift it.
    pub(crate) fn address(&self, index: usize) -> Address {
        let stop = &self.stops[index];
        let resumed =
            self.stops.iter().find(|other| other.gaps == stop.gaps).filter(|_| stop.gaps > 0);
        let base = resumed
            .and_then(|resumed| self.stops.iter().rfind(|other| other.board <= resumed.board));
        match base {
            Some(base) if base.ply <= stop.ply => {
                Address { board: Some(base.board), ply: (stop.ply - base.ply) as u32 + 1 }
            }
            _ => Address { board: None, ply: stop.ply as u32 + 1 },
        }
    }

    /// The choice of a fix for what follows a stop.
    pub(crate) fn choice(&self, index: usize, what: &str, words: String) -> Choice {
        Choice { fix: format!("{}:{}={what}", self.game.number, self.address(index)), words }
    }

    /// The choice that this move follows it. It is given in UCI, which means the same in any rival game.
    pub(crate) fn played(&self, index: usize, mv: Move, words: String) -> Choice {
        self.choice(index, &mv.uci(self.game.variant.castling()).to_string(), words)
    }
}
