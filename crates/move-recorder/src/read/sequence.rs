//! Numbers what the scanner finds, and passes it through the counts and the sources.

use super::count::Counts;
use super::labels::Labels;
use super::sources::Sources;
use super::touches::Touches;
use super::{
    Board, Event, Found, Item, Layout, ReadError, ReadErrorKind, ReadOptions, mask, touch,
};
use crate::evidence::Sight;
use crate::{Clock, Observation};

/// Words before boards that take turns in a log of one game.
const TURNS: &str =
    "white black w b before after from to old new prev next info debug warn warning trace";
/// The most labelled boards in a frame.
const MOST_FIELDS: usize = 3;

/// What the boards so far have been.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub(super) has_boards: bool,
    /// Whether one is neither empty nor a mask, so that numbers are no boards.
    pub(super) has_squares: bool,
    /// Whether one gives more than occupancy, so that touches are no boards.
    pub(super) has_colors: bool,
    pub(super) has_pieces: bool,
    pub(super) ends_in_diagram: bool,
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    pub(super) boards: u64,
    pub(super) sources: Sources,
    field: Option<String>,
    seen: Seen,
    counts: Counts,
    touches: Touches,
    /// The words before the first boards.
    fields: Vec<Option<String>>,
    /// Whether a 0 means a piece, as with pull-up resistors.
    is_inverted: bool,
    /// The last board, if it was a diagram: engines print the same board again as a FEN.
    pub(super) diagram: Option<Sight>,
}

impl Sequence {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let mut sequence = Self { field: options.field.clone(), ..Self::default() };
        sequence.sources.wanted.clone_from(&options.source);
        sequence.touches.are_stated = options.layout == Some(Layout::Events);
        sequence
    }

    pub(super) fn take(&mut self, found: Found, out: &mut impl FnMut(Item)) {
        match found {
            Found::Board(Ok(board), _) if self.diagram == Some(board.sight) => self.diagram = None,
            Found::Board(board, labels) => self.board(board, labels, out),
            Found::Diagram(_, Labels { field: Some(name), .. })
                if self.field.as_ref().is_some_and(|field| !field.eq_ignore_ascii_case(&name)) => {}
            Found::Diagram(board, labels) => {
                let sight = board.as_ref().ok().map(|board| board.sight);
                self.board(board, labels, out);
                self.diagram = sight;
            }
            Found::Touch(..) if self.seen.has_colors => {}
            Found::Touch(touch, labels) => {
                let boards = self.touches.take(touch, labels);
                self.number_all(boards, out);
            }
            Found::Integer(said, place) => {
                self.counts.integer(said, place, self.boards, &mut |item| {
                    self.sources.take(item, None, out)
                });
            }
            Found::Clock(clock, labels) => {
                let reading = Observation::from_clock(Clock { time: labels.time, ..clock });
                self.sources.take(Ok(Event::Board(reading)), labels.into_source(), out);
            }
            Found::Pause => {}
            Found::Stop => self.flush(out),
            Found::End => {
                self.flush(out);
                // What a sensor board prints between its masks is no count.
                if self.seen.has_pieces || !self.seen.has_boards {
                    self.counts.end(self.boards, out);
                }
            }
            Found::Error(error) => {
                if error.is_fatal() {
                    self.sources.flush(out);
                }
                self.sources.take(Err(error), None, out);
            }
        }
    }

    pub(super) fn seen(&self) -> Seen {
        Seen { ends_in_diagram: self.diagram.is_some(), ..self.seen }
    }

    /// Whether a board with no labels needs only a number, which the caller may then give it.
    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.seen.has_pieces && self.counts.is_idle(self.boards) && self.sources.is_idle()
    }

    fn board(&mut self, mut board: Board, labels: Labels, out: &mut impl FnMut(Item)) {
        if let Some(names) = self.rival_fields(&labels) {
            let place = board.map_or_else(|error| error.place, |board| board.place);
            return self.take(
                Found::Error(ReadError::new(ReadErrorKind::AmbiguousField(names), place)),
                out,
            );
        }
        if let Ok(Observation { sight, .. }) = &mut board
            && !has_colors(sight)
        {
            let full = sight.occupied();
            self.is_inverted =
                mask::is_initial(!full.0) || (self.is_inverted && !mask::is_initial(full.0));
            if self.is_inverted {
                sight.vague = [!full & !sight.unknown; 2];
            }
            self.touches.see(&labels, sight.occupied());
        }
        self.number(board, labels, out);
    }

    /// The words before the first boards, once they have come round twice as those of one frame do.
    fn rival_fields(&mut self, labels: &Labels) -> Option<Vec<String>> {
        if self.boards >= 2 * MOST_FIELDS as u64 || self.field.is_some() {
            return None;
        }
        let is_turn = |name: &str| {
            touch::verb(name).is_some()
                || TURNS.split(' ').any(|turn| turn.eq_ignore_ascii_case(name))
        };
        self.fields
            .push(labels.field.clone().filter(|name| !is_turn(name) && labels.source.is_none()));
        let (first, second) = self.fields.split_at(self.fields.len() / 2);
        let names: Vec<_> = first.iter().cloned().collect::<Option<_>>()?;
        let are_distinct =
            names.iter().enumerate().all(|(index, name)| !names[..index].contains(name));
        (first == second && names.len() > 1 && are_distinct).then_some(names)
    }

    fn flush(&mut self, out: &mut impl FnMut(Item)) {
        if !self.seen.has_colors {
            let boards = self.touches.finish();
            self.number_all(boards, out);
        }
        self.sources.flush(out);
    }

    fn number_all(&mut self, boards: Vec<(Observation, Labels)>, out: &mut impl FnMut(Item)) {
        boards.into_iter().for_each(|(board, labels)| self.number(Ok(board), labels, out));
    }

    fn number(&mut self, board: Board, labels: Labels, out: &mut impl FnMut(Item)) {
        let whole = board.as_ref().ok();
        self.seen.has_boards |= whole.is_some();
        self.seen.has_squares |=
            whole.is_some_and(|board| !board.is_mask && board.sight.occupied().any());
        self.seen.has_colors |= whole.is_some_and(|board| has_colors(&board.sight));
        self.seen.has_pieces |= whole.is_some_and(|board| board.sight.pieces.occupied().any());
        let pieces = whole.map(|board| &board.sight.pieces);
        self.counts.board(pieces, self.boards, &mut |item| self.sources.take(item, None, out));
        self.boards += 1;
        self.diagram = None;
        let item = match board {
            Ok(board) => {
                Ok(Event::Board(Observation { number: self.boards, time: labels.time, ..board }))
            }
            Err(error) => Err(ReadError { board: Some(self.boards), ..error }),
        };
        self.sources.take(item, labels.into_source(), out);
    }
}

fn has_colors(sight: &Sight) -> bool {
    sight.pieces.occupied().any() || sight.vague[0] != sight.vague[1]
}
