//! Which of a device's games is its game in a round.

use move_recorder::{Game, NoteKind, Session, Status};

use super::Device;
use crate::journal::Decision;

/// A round, and the snapshots that a device sent during it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(super) round: Option<u32>,
    pub(super) after: u64,
    pub(super) until: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The device recorded it, and this is the number of its first part.
    Board(u64),
    /// It has only what the arbiter has entered, if anything.
    Scoresheet,
}

/// A game as it was played.
#[derive(Clone, Debug)]
pub(crate) struct Played<'a> {
    pub(crate) origin: Origin,
    pub(crate) first: &'a Game,
    /// A part for each break.
    pub(crate) rest: Vec<&'a Game>,
    /// It grows whenever the game changes.
    pub(crate) stamp: u64,
    session: &'a Session,
}

impl<'a> Played<'a> {
    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = &'a Game> {
        [self.first].into_iter().chain(self.rest.iter().copied())
    }

    pub(crate) fn last(&self) -> &'a Game {
        self.rest.last().unwrap_or(&self.first)
    }

    /// Whether more moves may come.
    pub(crate) fn is_open(&self) -> bool {
        self.last().status != Status::Complete && !self.session.is_finished(self.first.number)
    }

    /// What may be published: the settled moves before any break.
    pub(crate) fn settled(&self) -> Game {
        self.session.settled_game(self.first.number).unwrap_or_else(|| self.first.clone())
    }

    /// The snapshot of its first move, or of the kings' signal of a forfeit.
    fn began(&self) -> Option<u64> {
        let first_move = self.parts().find_map(|part| part.moves.first());
        let signal = self.first.notes.iter().find(|note| note.kind == NoteKind::Result);
        first_move.map(|first| first.board()).or(signal.map(|note| note.board))
    }

    pub(crate) fn is_in(&self, window: Window) -> bool {
        self.began().is_some_and(|began| began > window.after && began <= window.until)
    }
}

impl Device {
    /// The games that it has recorded.
    pub(crate) fn played(&self) -> Vec<Played<'_>> {
        let mut games: Vec<Played<'_>> = Vec::new();
        for game in self.session.games() {
            let stamp = self.stamps.get(&game.number).map_or(0, |&stamp| stamp).max(self.decided);
            match games.last_mut() {
                Some(played) if game.continues == Some(played.last().number) => {
                    played.rest.push(game);
                    played.stamp = played.stamp.max(stamp);
                }
                _ => games.push(Played {
                    origin: Origin::Board(game.number),
                    first: game,
                    rest: Vec::new(),
                    stamp,
                    session: &self.session,
                }),
            }
        }
        games.retain(|played| played.began().is_some());
        games
    }

    /// What the arbiter has last chosen for a round.
    fn chosen(&self, wanted: Option<u32>) -> Option<Origin> {
        self.decisions.iter().rev().find_map(|standing| match standing.decision {
            Decision::Swap { round, number } if Some(round) == wanted => {
                Some(Origin::Board(number))
            }
            Decision::Scoresheet { round, .. } if Some(round) == wanted => Some(Origin::Scoresheet),
            _ => None,
        })
    }

    /// Its game in a round: the one that the arbiter chose, or else the first that began during it.
    /// Before the first round it is the latest.
    pub(crate) fn game_in(&self, window: Window) -> Option<Played<'_>> {
        let games = self.played();
        let chosen = self.chosen(window.round);
        let is_free = |played: &&Played<'_>| {
            let is_taken = |standing: &super::device::Standing| match standing.decision {
                Decision::Swap { round, .. } => self.chosen(Some(round)) == Some(played.origin),
                _ => false,
            };
            played.is_in(window) && !self.decisions.iter().any(is_taken)
        };
        let swapped = games.iter().find(|played| Some(played.origin) == chosen);
        let natural = match window.round {
            Some(_) if chosen == Some(Origin::Scoresheet) => None,
            Some(_) => games.iter().find(is_free),
            None => games.last(),
        };
        swapped.or(natural).cloned().or_else(|| self.scoresheet(window.round))
    }

    fn scoresheet(&self, round: Option<u32>) -> Option<Played<'_>> {
        let entered = round.and_then(|round| self.scoresheets.get(&round));
        let session = entered.filter(|session| session.game(1).is_some()).unwrap_or(&self.blank);
        let first = session.game(1)?;
        let stamp = self.decided;
        Some(Played { origin: Origin::Scoresheet, first, rest: Vec::new(), stamp, session })
    }
}
