//! What a device saw at one moment.

mod clock;
mod scores;
mod sight;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;
use std::sync::Arc;

use board_core::{Bitboard, Color, Placement, Square};
use boardwalk_text::Place;

pub use clock::{Clock, ClockState, seconds_between};
pub use sight::Sight;

use crate::{Cell, Evidence};

/// The fields of a FEN after the placement. Devices invent them, so the play overrules them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hints {
    /// The side to move.
    pub turn: Color,
    /// The plies since a capture or a pawn move.
    pub halfmove_clock: u16,
    /// The number of the move.
    pub fullmove_number: u16,
}

/// One snapshot of a board: a [`Cell`] for each square, and where and when it was seen.
///
/// Build one from a [`Placement`], from [`Observation::from_occupancy`], from cells or from
/// [`Evidence`], or parse one from text in any shape that a [`Reader`](crate::Reader) knows.
/// It displays as text that parses to the same cells: a placement, a bit mask or a diagram.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    /// Its likeliest cells.
    pub sight: Sight,
    /// There is none if the cells say it all.
    pub evidence: Option<Arc<Evidence>>,
    /// Its number in the input, from 1; or 0, which leaves the counting to the recorder.
    pub number: u64,
    /// Where it begins in the input.
    pub place: Option<Place>,
    /// For each rank of a diagram, how many lines below `place` it stands.
    pub rank_lines: [u8; 8],
    /// When it was seen, in seconds.
    pub time: Option<f64>,
    /// The name of its physical board.
    pub source: Option<Arc<str>>,
    /// What else its FEN said.
    pub hints: Option<Hints>,
    /// It was a bit mask, which has no customary order of files.
    pub is_mask: bool,
    /// The reading of the clock that came with it.
    pub clock: Option<Arc<Clock>>,
    /// Its message had a reading of the clock and no board.
    pub is_clock_alone: bool,
}

impl Observation {
    #[inline]
    pub(crate) fn at(sight: Sight, place: Place) -> Self {
        Self { sight, place: Some(place), ..Self::default() }
    }

    /// A board that only tells which squares are occupied.
    pub fn from_occupancy(occupied: Bitboard) -> Self {
        Self { sight: Sight { vague: [occupied; 2], ..Sight::default() }, ..Self::default() }
    }

    /// A board with the cell that `cell` gives for each square.
    pub fn from_cells(mut cell: impl FnMut(Square) -> Cell) -> Self {
        let mut observation = Self::default();
        Square::ALL.into_iter().for_each(|square| observation.sight.fill(square, cell(square)));
        observation
    }

    /// A reading of the clock that came with no board. Every cell is unknown.
    pub fn from_clock(clock: Clock) -> Self {
        let sight = Sight { unknown: Bitboard::FULL, ..Sight::default() };
        Self { sight, time: clock.time, is_clock_alone: true, ..Self::default() }.with_clock(clock)
    }

    /// Adds the reading of the clock that came with it.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock.into()), ..self }
    }

    /// Gives it a number, by which moves, notes and decisions name it. A source's numbers must rise.
    #[must_use]
    pub fn with_number(self, number: u64) -> Self {
        Self { number, ..self }
    }

    /// Adds the time, in seconds from any fixed moment.
    #[must_use]
    pub fn with_time(self, seconds: f64) -> Self {
        Self { time: seconds.is_finite().then_some(seconds), ..self }
    }

    /// Names the physical board. Each source has its own games.
    #[must_use]
    pub fn with_source(self, source: &str) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// Forgets its number and place in the input that it was read from, so that it is counted where it
    /// is pushed.
    #[must_use]
    pub fn detached(self) -> Self {
        Self { number: 0, place: None, ..self }
    }

    /// Its number, from 1; or 0 if it has none yet.
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether it shows a board, and is not a reading of the clock alone.
    #[inline]
    pub fn has_board(&self) -> bool {
        !self.is_clock_alone
    }

    /// The reading of the clock that came with it. Unless that has its own time, it has this one's.
    #[inline]
    pub fn clock(&self) -> Option<Clock> {
        self.clock.as_deref().map(|clock| Clock { time: clock.time.or(self.time), ..*clock })
    }

    /// What was seen on a square.
    pub fn cell(&self, square: Square) -> Cell {
        self.sight.get(square)
    }

    /// Its cells from a8 to h1: the letters of FEN, `1` for empty, `?` for unknown, and `o`, `x` or `*`
    /// for some white, black or any piece.
    pub fn squares(&self) -> String {
        Square::ALL.into_iter().map(|square| self.cell(square.flip_vertical()).symbol()).collect()
    }

    /// The pieces, if every square was read in full.
    #[inline]
    pub fn placement(&self) -> Option<Placement> {
        self.sight.placement().copied()
    }

    /// Where it begins in the input.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The time, in seconds.
    #[inline]
    pub fn time(&self) -> Option<f64> {
        self.time
    }

    /// The name of the physical board.
    #[inline]
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// The line that holds a square, as the input has it.
    pub fn place_of(&self, square: Square) -> Option<Place> {
        let below = self.rank_lines[square.rank().index()];
        self.place.map(|place| Place { line: place.line + u64::from(below), ..place })
    }
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_mask {
            return write!(f, "{:#018x}", self.sight.occupied().0);
        }
        match (self.sight.placement(), self.hints) {
            (Some(placement), Some(Hints { turn, halfmove_clock, fullmove_number })) => {
                let turn = if turn == Color::White { 'w' } else { 'b' };
                write!(f, "{placement} {turn} - - {halfmove_clock} {fullmove_number}")
            }
            (Some(placement), None) => placement.fmt(f),
            (None, _) => (0..64).try_for_each(|index| {
                match self.cell(Square::ALL[index].flip_vertical()) {
                    Cell::Empty => f.write_str("."),
                    Cell::Piece(piece) => write!(f, "{}", piece.char()),
                    Cell::Color(Color::White) => f.write_str("w?"),
                    Cell::Color(Color::Black) => f.write_str("b?"),
                    Cell::Occupied => f.write_str("x"),
                    Cell::Unknown => f.write_str("?"),
                }?;
                f.write_str(if index % 8 == 7 { "\n" } else { " " })
            }),
        }
    }
}

impl From<Placement> for Observation {
    #[inline]
    fn from(placement: Placement) -> Self {
        Self { sight: placement.into(), ..Self::default() }
    }
}
