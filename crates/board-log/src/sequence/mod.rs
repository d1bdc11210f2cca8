//! Numbers what the scanner finds, and passes it through the counts, the titles and the sources.

mod count;
pub(crate) mod remarks;
mod sources;
mod strays;
mod titles;

use crate::bookmark;
use crate::events::Touches;
use crate::events::touch;
use crate::labels::Labels;
use crate::{
    Board, Cells, Clock, Event, Found, Item, Layout, Observation, ReadError, ReadErrorKind,
    ReadOptions, masks,
};
use count::Counts;
use strays::Strays;
use titles::{Kind, Titles};

/// Words before boards that take turns in a log of one game.
const TURNS: &str =
    "white black w b before after from to old new prev next info debug warn warning trace";
/// The most labelled boards in a frame.
const MOST_FIELDS: usize = 3;

/// What the boards so far have been.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seen {
    pub(crate) has_boards: bool,
    /// Whether one is neither empty nor a mask, so that numbers are no boards.
    pub(crate) has_squares: bool,
    /// Whether one gives more than occupancy, so that touches are no boards.
    pub(crate) has_colors: bool,
    pub(crate) has_pieces: bool,
    /// Whether some were made by touches.
    pub(crate) has_events: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Sequence {
    pub(crate) boards: u64,
    pub(crate) titles: Titles,
    field: Option<String>,
    seen: Seen,
    counts: Counts,
    pub(crate) strays: Strays,
    touches: Touches,
    /// The words before the first boards.
    fields: Vec<Option<String>>,
    /// Whether a 0 means a piece, as with pull-up resistors.
    is_inverted: bool,
    /// The last board, if it was a diagram: engines print the same board again as a FEN.
    pub(crate) diagram: Option<Cells>,
}

impl Sequence {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        let mut sequence = Self { field: options.field.clone(), ..Self::default() };
        sequence.titles.sources.wanted.clone_from(&options.source);
        sequence.touches.are_stated =
            options.layout == Some(Layout::Events) || options.pattern.is_some();
        sequence
    }

    pub(crate) fn take(&mut self, found: Found, out: &mut impl FnMut(Item)) {
        match found {
            Found::Board(Ok(board), _) if self.diagram == Some(board.cells) => self.diagram = None,
            Found::Board(board, labels) => self.board(board, Kind::Board, labels, out),
            Found::Diagram(_, Labels { field: Some(name), .. })
                if self.field.as_ref().is_some_and(|field| !field.eq_ignore_ascii_case(&name)) => {}
            Found::Diagram(board, labels) => {
                let cells = board.as_ref().ok().map(|board| board.cells);
                self.board(board, Kind::Diagram, labels, out);
                self.diagram = cells;
            }
            Found::Touch(..) if self.seen.has_colors => {}
            Found::Touch(touch, labels) => {
                let boards = self.touches.take(touch, labels);
                self.number_all(boards, out);
            }
            Found::Integer(said, place) => {
                self.counts.integer(said, place, self.boards, &mut |item| {
                    self.titles.take_unlabelled(item, out)
                });
            }
            Found::Clock(clock, labels) => {
                let reading = Observation::from_clock(Clock { time: labels.time, ..clock });
                self.titles.take(Ok(Event::Board(reading)), Kind::Other, labels, out);
            }
            Found::Stray(cells, place, layout) => {
                if let Some(error) = self.strays.take(&cells, place, layout, self.boards) {
                    self.titles.take_unlabelled(Err(error), out);
                }
            }
            Found::CaughtUp | Found::Pause => {}
            Found::Stop => self.flush(out),
            Found::End => {
                self.flush(out);
                self.strays.end(self.boards).into_iter().for_each(|error| out(Err(error)));
                // What a sensor board prints between its masks is no count.
                if self.seen.has_pieces || !self.seen.has_boards {
                    self.counts.end(self.boards, out);
                }
            }
            Found::Error(error) => {
                if error.is_fatal() {
                    self.titles.flush(self.boards, out);
                }
                self.titles.take_unlabelled(Err(error), out);
            }
        }
    }

    pub(crate) fn seen(&self) -> Seen {
        Seen { has_events: self.touches.have_begun(), ..self.seen }
    }

    /// Whether a board with no labels needs only a number, which the caller may then give it.
    #[inline(always)]
    pub(crate) fn is_idle(&self) -> bool {
        self.seen.has_pieces && self.titles.is_idle() && self.stays_idle()
    }

    /// The same, after nothing but such boards.
    #[inline(always)]
    pub(crate) fn stays_idle(&self) -> bool {
        self.counts.is_idle(self.boards)
    }

    fn board(&mut self, mut board: Board, kind: Kind, labels: Labels, out: &mut impl FnMut(Item)) {
        if let Some(names) = self.rival_fields(&labels) {
            let place =
                board.map_or_else(|error| error.place, |board| bookmark::place(board.bookmark));
            return self.take(
                Found::Error(ReadError::new(ReadErrorKind::AmbiguousField(names), place)),
                out,
            );
        }
        if let Ok(Observation { cells, .. }) = &mut board
            && !has_colors(cells)
        {
            let full = cells.occupied();
            self.is_inverted =
                masks::is_initial(!full.0) || (self.is_inverted && !masks::is_initial(full.0));
            if self.is_inverted {
                cells.vague = [!full & !cells.unknown; 2];
            }
            self.touches.see(&labels, cells.occupied());
        }
        self.number(board, kind, labels, out);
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
        self.titles.flush(self.boards, out);
    }

    fn number_all(&mut self, boards: Vec<(Observation, Labels)>, out: &mut impl FnMut(Item)) {
        boards
            .into_iter()
            .for_each(|(board, labels)| self.number(Ok(board), Kind::Board, labels, out));
    }

    fn number(&mut self, board: Board, kind: Kind, labels: Labels, out: &mut impl FnMut(Item)) {
        let whole = board.as_ref().ok();
        self.seen.has_boards |= whole.is_some();
        self.seen.has_squares |=
            whole.is_some_and(|board| !board.is_mask && board.cells.occupied().any());
        self.seen.has_colors |= whole.is_some_and(|board| has_colors(&board.cells));
        self.seen.has_pieces |= whole.is_some_and(|board| board.cells.pieces.occupied().any());
        self.strays.latest = whole.map_or(self.strays.latest, |board| board.cells);
        let pieces = whole.map(|board| &board.cells.pieces);
        self.counts.board(pieces, self.boards, &mut |item| self.titles.take_unlabelled(item, out));
        self.boards += 1;
        self.diagram = None;
        let item = match board {
            Ok(board) => {
                Ok(Event::Board(Observation { number: self.boards, time: labels.time, ..board }))
            }
            Err(error) => Err(ReadError { board: Some(self.boards), ..error }),
        };
        self.titles.take(item, kind, labels, out);
    }
}

fn has_colors(cells: &Cells) -> bool {
    cells.pieces.occupied().any() || cells.vague[0] != cells.vague[1]
}
