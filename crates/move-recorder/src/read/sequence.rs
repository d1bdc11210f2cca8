//! Numbers what the scanner finds, and passes it through the counts and the sources.

use super::count::Counts;
use super::labels::Labels;
use super::sources::Sources;
use super::{Board, Event, Found, Item};
use crate::evidence::Sight;
use crate::{Clock, Observation};

#[derive(Debug, Default)]
pub(super) struct Sequence {
    pub(super) boards: u64,
    pub(super) sources: Sources,
    /// Some board names its pieces, so that numbers in this input are not masks.
    pub(super) has_pieces: bool,
    counts: Counts,
    /// The last board, if it was a diagram: engines print the same board again as a FEN.
    diagram: Option<Sight>,
}

impl Sequence {
    pub(super) fn take(&mut self, found: Found, out: &mut impl FnMut(Item)) {
        match found {
            Found::Board(Ok(board), _) if self.diagram == Some(board.sight) => self.diagram = None,
            Found::Board(board, labels) => self.board(board, labels, out),
            Found::Diagram(board, labels) => {
                let sight = board.as_ref().ok().map(|board| board.sight);
                self.board(board, labels, out);
                self.diagram = sight;
            }
            Found::Integer(said, place) => {
                self.counts.integer(said, place, self.boards, &mut |item| {
                    self.sources.take(item, None, out)
                })
            }
            Found::Clock(Clock { white, black, state, .. }, labels) => self.sources.take(
                Ok(Event::Clock { source: None, white, black, state, time: labels.time }),
                labels.into_source(),
                out,
            ),
            Found::Stop => self.sources.flush(out),
            Found::End => self.end(out),
            Found::Error(error) => {
                if error.is_fatal() {
                    self.sources.flush(out);
                }
                self.sources.take(Err(error), None, out);
            }
        }
    }

    /// Whether a board with no labels needs only a number, which the caller may then give it.
    pub(super) fn is_idle(&self) -> bool {
        self.diagram.is_none() && self.has_pieces && self.counts.is_idle() && self.sources.is_idle()
    }

    #[inline]
    fn count(&mut self, board: Option<&Observation>, out: &mut impl FnMut(Item)) -> u64 {
        self.has_pieces |= board.is_some_and(|board| !board.is_mask);
        self.counts.board(board.map(|board| &board.sight.pieces), self.boards, &mut |item| {
            self.sources.take(item, None, out)
        });
        self.boards += 1;
        self.boards
    }

    fn board(&mut self, board: Board, labels: Labels, out: &mut impl FnMut(Item)) {
        let number = self.count(board.as_ref().ok(), out);
        self.diagram = None;
        let item = match board {
            Ok(board) => Ok(Event::Board(Observation { number, time: labels.time, ..board })),
            Err(error) => Err(super::ReadError { board: Some(number), ..error }),
        };
        self.sources.take(item, labels.into_source(), out);
    }

    fn end(&mut self, out: &mut impl FnMut(Item)) {
        self.sources.flush(out);
        self.counts.end(self.boards, out);
    }
}
