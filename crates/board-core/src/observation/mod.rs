//! What a device saw at one moment.

mod cells;
mod clock;
mod scores;
#[cfg(feature = "serde")]
mod stored;
mod text;

use std::sync::Arc;

use crate::{Bitboard, Color, Placement, Square};

pub use cells::Cells;
pub use clock::{Clock, ClockState, seconds_between};
pub use text::InvalidObservation;

use crate::evidence::{Cell, Evidence};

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

/// Where its reader found an observation, in a form that only that reader knows. It comes back with any
/// fault in the game. The default marks no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bookmark(pub [u64; 3]);

/// One snapshot of a board: a [`Cell`] for each square, and when it was seen.
///
/// Build one from a [`Placement`], from [`Observation::from_occupancy`], from cells or from
/// [`Evidence`]. It displays as, and parses from, a placement or FEN, a bit mask or a diagram.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    /// Its likeliest cells.
    pub cells: Cells,
    /// There is none if the cells say it all.
    pub evidence: Option<Arc<Evidence>>,
    /// Its number in the input, from 1; or 0, which leaves the counting to the recorder.
    pub number: u64,
    /// Where it was found.
    pub bookmark: Bookmark,
    /// When it was seen, in seconds.
    pub time: Option<f64>,
    /// The name of its physical board.
    pub source: Option<Arc<str>>,
    /// What else its FEN said.
    pub hints: Option<Hints>,
    /// Its squares are the bits of a mask, which have no customary order.
    pub is_mask: bool,
    /// The reading of the clock that came with it.
    pub clock: Option<Arc<Clock>>,
    /// Its message had a reading of the clock and no board.
    pub is_clock_alone: bool,
}

impl Observation {
    /// A board that only tells which squares are occupied.
    pub fn from_occupancy(occupied: Bitboard) -> Self {
        Self { cells: Cells { vague: [occupied; 2], ..Cells::default() }, ..Self::default() }
    }

    /// A board with the cell that `cell` gives for each square.
    pub fn from_cells(mut cell: impl FnMut(Square) -> Cell) -> Self {
        let mut observation = Self::default();
        Square::ALL.into_iter().for_each(|square| observation.cells.fill(square, cell(square)));
        observation
    }

    /// One that says that nothing could be seen, from its time until the next board: every cell is unknown.
    pub fn nothing() -> Self {
        Cells { unknown: Bitboard::FULL, ..Cells::default() }.into()
    }

    /// Whether every cell is unknown.
    #[inline]
    pub fn shows_nothing(&self) -> bool {
        self.cells.unknown == Bitboard::FULL
    }

    /// A reading of the clock that came with no board.
    pub fn from_clock(clock: Clock) -> Self {
        Self { time: clock.time, is_clock_alone: true, ..Self::nothing() }.with_clock(clock)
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

    /// Forgets its number and its bookmark, so that it is counted where it is pushed.
    #[must_use]
    pub fn detached(self) -> Self {
        Self { number: 0, bookmark: Bookmark::default(), ..self }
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
        self.cells.get(square)
    }

    /// Its cells from a8 to h1: the letters of FEN, `1` for empty, `?` for unknown, and `o`, `x` or `*`
    /// for some white, black or any piece.
    pub fn squares(&self) -> String {
        Square::ALL.into_iter().map(|square| self.cell(square.flip_vertical()).symbol()).collect()
    }

    /// The pieces, if every square was read in full.
    #[inline]
    pub fn placement(&self) -> Option<Placement> {
        self.cells.placement().copied()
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
}

impl From<Cells> for Observation {
    #[inline]
    fn from(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }
}

impl From<Placement> for Observation {
    #[inline]
    fn from(placement: Placement) -> Self {
        Self { cells: placement.into(), ..Self::default() }
    }
}
