//! What exact recording and repair have in common: the events of one board in, games out.

use std::collections::BTreeMap;

use board_core::San;
use board_core::observation::{Clock, Observation};
use boardwalk_text::Place;
use game_record::Game;

/// One game as it was played: a part, and another after each break.
#[derive(Clone, Debug)]
pub struct Played {
    /// What its track knows it by.
    pub id: u64,
    /// Its parts.
    pub parts: Vec<Game>,
}

impl Played {
    /// Whether the pieces were only set up.
    pub fn is_empty(&self) -> bool {
        self.parts.iter().all(|part| {
            part.moves.is_empty()
                && part.earlier_plies == 0
                && part.fault.is_none()
                && part.result.is_none()
        })
    }
}

impl From<Game> for Played {
    fn from(game: Game) -> Self {
        Self { id: 0, parts: vec![game] }
    }
}

/// What one part of a game must have when it is decoded again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Demands {
    /// Moves by their plies, from 1.
    pub moves: BTreeMap<u32, San>,
    /// It has at least this many plies, and whatever follows them may be no play.
    pub plies: Option<u32>,
}

/// A part as it is decoded again, with the parts that then follow it.
#[derive(Clone, Debug)]
pub struct Redecoded {
    /// Its parts.
    pub parts: Vec<Game>,
    /// Whether the boards speak strongly against it.
    pub is_strained: bool,
}

/// The events of one board in, its games out.
pub trait Track: Send {
    /// Takes a board, and says whether a game is finished.
    fn push(&mut self, board: &Observation) -> bool;
    /// Takes a reading of the clock.
    fn clock(&mut self, _clock: &Clock) {}
    /// Notes that a board could not be read.
    fn lose_board(&mut self) {}
    /// Ends the open game.
    fn close(&mut self);
    /// Removes and returns the games that no later board can change.
    fn take_finished(&mut self) -> Vec<Played>;
    /// How many parts of games are open, going by the events alone.
    fn open_parts(&self) -> usize {
        1
    }
    /// The best reading of the games that are not finished, if the last board has stood for so many
    /// seconds. With `only_news` there is none unless it differs from the last that was given.
    fn current(&mut self, stood: Option<f64>, only_news: bool) -> Option<Vec<Played>>;
    /// What stands on the board as its input would write it, if a game is being played.
    fn placement(&self) -> Option<board_core::Placement> {
        None
    }
    /// Hands out the open game's moves so far, if they can no longer change.
    fn instalment(&mut self) -> Option<Game> {
        None
    }
    /// The best reading of a part of a game that meets some demands, if there is one.
    fn redecode(&mut self, _game: &Played, _part: usize, _demands: &Demands) -> Option<Redecoded> {
        None
    }
    /// Where a board of a game is in the input.
    fn place(&self, _game: &Played, _board: u64) -> Option<Place> {
        None
    }
    /// Lets go of what a finished game would be decoded again from.
    fn forget(&mut self, _id: u64) {}
}
