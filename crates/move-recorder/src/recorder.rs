//! Boards in, games out: the short way to use a [`Session`].

use board_core::InvalidPosition;

use crate::{Event, Game, Observation, Options, ReadError, Session};

/// Takes boards one at a time, and gives the games that they show.
///
/// A [`Session`] does the same, and also takes clock readings and corrections on the way and says
/// what has changed.
#[derive(Debug)]
pub struct Recorder(Session);

impl Recorder {
    /// A recorder that has seen no board. It fails if the options' start is no valid position.
    pub fn new(options: Options) -> Result<Self, InvalidPosition> {
        Session::uncorrected(options).map(Self)
    }

    /// Takes the next board.
    #[inline]
    pub fn push(&mut self, board: impl Into<Observation>) {
        self.0.push(board);
    }

    /// Takes what an [`Observer`](crate::Observer) has seen, as [`Session::see`] does.
    #[cfg(feature = "vision")]
    pub fn see(&mut self, seen: crate::Seen) {
        self.0.see(seen);
    }

    /// Takes what a [`Reader`](crate::Reader) found.
    #[inline(always)]
    pub fn handle(&mut self, event: &Event) {
        self.0.handle(event);
    }

    /// Takes note of what a [`Reader`](crate::Reader) refused. Without repair that breaks the open
    /// game; with repair it is a gap.
    pub fn reject(&mut self, error: &ReadError) {
        self.0.reject(error);
    }

    /// Removes and returns the games that have ended.
    #[inline]
    pub fn take_finished(&mut self) -> Vec<Game> {
        self.0.take_finished()
    }

    /// The best reading so far of the games that have not ended. Later boards may change it.
    pub fn current(&mut self) -> Vec<Game> {
        self.0.open_games()
    }

    /// Removes and returns the moves so far of the open game, so that an endless game can be
    /// written in bounded memory. The rest comes as a game that starts where this part ends.
    ///
    /// There is none under repair or with named sources. A [`Writer`](crate::Writer) joins the parts
    /// in the formats that [stream](crate::Format::streams).
    pub fn instalment(&mut self) -> Option<Game> {
        self.0.instalment()
    }

    /// Ends every game, and returns those that have not been taken.
    pub fn finish(mut self) -> Vec<Game> {
        self.0.close();
        self.take_finished()
    }
}
