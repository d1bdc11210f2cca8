//! What exact recording and repair have in common: the events of one board in, games out.

use std::collections::BTreeMap;

use board_core::observation::{Clock, Observation};
use board_core::{San, Setup};
use game_record::Game;

use crate::Orientation;

/// A game as its boards alone have it.
#[derive(Clone, Debug)]
pub struct Played {
    /// What its track knows it by.
    pub id: u64,
    /// The game. It has no number yet.
    pub game: Game,
}

/// What a stretch of a game must have when it is decoded again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Demands {
    /// Its first position.
    pub start: Setup,
    /// The number of the board that shows that.
    pub board: u64,
    /// Moves by their plies, from 1.
    pub moves: BTreeMap<u32, San>,
}

/// The events of one board in, its games out.
pub trait Track: Send {
    /// Takes a board, and says whether a game is finished. A board on which every square is unknown says
    /// that nothing could be seen from then until the next.
    fn push(&mut self, board: &Observation) -> bool;
    /// Takes a reading of the clock.
    fn clock(&mut self, _clock: &Clock) {}
    /// Notes that a board could not be read.
    fn lose_board(&mut self) {}
    /// Notes that the open game is said to be over, so that play from another position is rather a new one.
    fn expect_new_game(&mut self) {}
    /// Ends the open game.
    fn close(&mut self);
    /// Removes and returns the games that no later board can change.
    fn take_finished(&mut self) -> Vec<Played>;
    /// How many games are open, going by the events alone.
    fn open_games(&self) -> usize {
        1
    }
    /// The best reading of the games that are not finished, if the last board has stood for so many
    /// seconds. With `only_news` there is none unless it differs from the last that was given.
    fn current(&mut self, stood: Option<f64>, only_news: bool) -> Option<Vec<Played>>;
    /// Which way up one of a game's boards is written. An open game must have come from [`Track::current`].
    fn view(&self, _id: u64, _board: u64) -> Option<Orientation> {
        None
    }
    /// Replaces each board that it has kept with what `read` gives for its number, if anything. The games
    /// that are not finished are then found afresh, and the others are decoded again from the new boards.
    fn read_again(&mut self, _read: &dyn Fn(u64) -> Option<Observation>) {}
    /// Hands out the open game's moves so far, if they can no longer change.
    fn instalment(&mut self) -> Option<Game> {
        None
    }
    /// The best reading of the rest of a game that meets some demands and goes on until `last_board`, unless
    /// the boards speak against it. Its times count from `start_time`.
    fn redecode(
        &mut self,
        _id: u64,
        _demands: &Demands,
        _last_board: u64,
        _start_time: Option<f64>,
    ) -> Option<Game> {
        None
    }
    /// Lets go of what a finished game would be decoded again from.
    fn forget(&mut self, _id: u64) {}
}
