//! The boards that touches make, once the first few have shown how the log means them.

pub(crate) mod touch;

use std::collections::HashMap;
use std::sync::Arc;

use board_core::{Bitboard, Placement, Square};

use crate::bookmark;
use crate::labels::Labels;
use crate::{MAX_SOURCES, Observation};
use touch::{Clarity, Spot, Touch};

/// This many touches in a row that could begin a game are no remarks on other boards. Castling takes four.
const FIRST_TOUCHES: usize = 5;
/// Nor are this many clear ones. Setting up the pieces takes fewer.
const MOST_HELD: usize = 100;
/// A piece is lifted and placed.
const ONE_MOVE: usize = 2;

/// How a log means its touches. The default is just as they are written.
#[derive(Clone, Copy, Debug, Default)]
struct Convention {
    /// A touch that is less clear than this is a remark.
    clarity: Clarity,
    /// Its squares are numbers. Among names, `2 pieces lifted` is a remark.
    is_numbered: bool,
    /// Each means the opposite of what it says.
    is_inverted: bool,
    /// Numbers give the file before the rank.
    is_transposed: bool,
    /// The number of the first row and column.
    first: usize,
}

impl Convention {
    /// All of them, the likeliest first.
    fn all() -> impl Iterator<Item = Self> {
        let named = Self::default();
        let numbered =
            |first, is_transposed| Self { is_numbered: true, first, is_transposed, ..named };
        let squares =
            [named, numbered(0, false), numbered(0, true), numbered(1, false), numbered(1, true)];
        [Clarity::Verb, Clarity::State, Clarity::Hinted].into_iter().flat_map(move |clarity| {
            squares.into_iter().flat_map(move |way| {
                [false, true].map(|is_inverted| Self { clarity, is_inverted, ..way })
            })
        })
    }

    fn counts(self, touch: &Touch) -> bool {
        touch.clarity >= self.clarity && touch.is_numbered() == self.is_numbered
    }

    fn square(self, spot: Spot) -> Option<Square> {
        let (row, column) = match spot {
            Spot::Name(square) => return Some(square),
            Spot::Index(index) => (index / 8, index % 8),
            Spot::Pair(row, column) => {
                (row.checked_sub(self.first)?, column.checked_sub(self.first)?)
            }
        };
        let index = if self.is_transposed { 8 * column + row } else { 8 * row + column };
        if row.max(column) < 8 { Square::from_index(index) } else { None }
    }

    /// The occupied squares after a touch.
    fn apply(self, touch: &Touch, mut occupied: Bitboard) -> Option<Bitboard> {
        let square = self.square(touch.spot)?;
        let is_full = touch.is_placed != self.is_inverted;
        if is_full != occupied.contains(square) {
            occupied ^= square;
        }
        Some(occupied)
    }

    /// Whether the latest touches, of which there must be so many at `least`, could begin a game.
    fn opens_game(self, held: &[(Touch, Labels)], least: usize) -> bool {
        let counted = held.iter().rev().map(|(touch, _)| touch).filter(|t| self.counts(t));
        let mut opening: Vec<_> = counted.take(FIRST_TOUCHES).collect();
        opening.reverse();
        let play = |before: Bitboard, touch: &&Touch| {
            let after = self.apply(touch, before)?;
            (after != before && (30..=32).contains(&after.len())).then_some(after)
        };
        let is_play = opening.iter().any(|touch| touch.is_placed != self.is_inverted)
            && opening.iter().try_fold(Placement::INITIAL.occupied(), play).is_some();
        match self.clarity {
            Clarity::Verb | Clarity::State => is_play && opening.len() >= least,
            Clarity::Hinted => is_play && self.are_no_remarks(&opening),
        }
    }

    /// Whether touches that are not all clear are needed, and go somewhere. Other text names squares
    /// too: `F7` may be a byte.
    fn are_no_remarks(self, opening: &[&Touch]) -> bool {
        let has_clearer = |is_placed| {
            let mut clearer = opening.iter().filter(|touch| touch.clarity > self.clarity);
            clearer.any(|touch| touch.is_placed == is_placed)
        };
        let squares: Bitboard =
            opening.iter().filter_map(|touch| self.square(touch.spot)).collect();
        opening.len() == FIRST_TOUCHES
            && !(has_clearer(false) && has_clearer(true))
            && squares.len() > 2
            && (squares & !Placement::INITIAL.occupied()).any()
    }
}

/// The occupied squares of each source, as its touches have left them.
#[derive(Debug, Default)]
pub(crate) struct Touches {
    occupied: HashMap<Option<Arc<str>>, Bitboard>,
    /// The touches that have given no boards yet.
    held: Vec<(Touch, Labels)>,
    /// Once this is known, each touch gives its board at once.
    convention: Option<Convention>,
    /// The input is known to be touches, so one move that names its squares shows their convention.
    pub(crate) are_stated: bool,
}

impl Touches {
    /// Whether touches have given boards.
    pub(crate) fn have_begun(&self) -> bool {
        self.convention.is_some()
    }

    /// Takes a board that came by other means. Earlier touches were remarks, and later ones change it.
    pub(crate) fn see(&mut self, labels: &Labels, occupied: Bitboard) {
        self.held.clear();
        if self.occupied.len() < MAX_SOURCES {
            self.occupied.insert(labels.source_name(), occupied);
        }
    }

    /// The boards that a touch gives. The first of a source is the initial position.
    pub(crate) fn take(&mut self, touch: Touch, labels: Labels) -> Vec<(Observation, Labels)> {
        self.held.push((touch, labels));
        if self.held.len() > MOST_HELD
            && let Some(oldest) = self.held.iter().position(|(touch, _)| !touch.is_clear())
        {
            self.held.remove(oldest);
        }
        if self.are_stated && !touch.is_numbered() {
            return self.release(ONE_MOVE, FIRST_TOUCHES);
        }
        self.release(FIRST_TOUCHES, MOST_HELD)
    }

    /// The boards of the touches that are held at the end of the input, if they are many or make a move.
    pub(crate) fn finish(&mut self) -> Vec<(Observation, Labels)> {
        self.release(ONE_MOVE, if self.are_stated { 1 } else { FIRST_TOUCHES })
    }

    /// The boards of the touches that are held, if the `least` of them open a game or the `most` are clear.
    fn release(&mut self, least: usize, most: usize) -> Vec<(Observation, Labels)> {
        if self.convention.is_none() {
            let clear = || self.held.iter().map(|(touch, _)| touch).filter(|t| t.is_clear());
            let is_numbered = 2 * clear().filter(|t| t.is_numbered()).count() > clear().count();
            let as_written =
                Convention { is_numbered, clarity: Clarity::State, ..Convention::default() };
            let shown = Convention::all().find(|way| way.opens_game(&self.held, least));
            self.convention = shown.or((clear().count() >= most).then_some(as_written));
        }
        let Some(convention) = self.convention else { return Vec::new() };
        let mut boards = Vec::new();
        for (touch, labels) in std::mem::take(&mut self.held) {
            let known = self.occupied.get(&labels.source_name()).copied();
            let before = known.unwrap_or(Placement::INITIAL.occupied());
            if convention.counts(&touch)
                && let Some(after) = convention.apply(&touch, before)
            {
                if known.is_none() {
                    boards.push((observation(before, &touch), labels.clone()));
                }
                self.see(&labels, after);
                boards.push((observation(after, &touch), labels));
            }
        }
        boards
    }
}

fn observation(occupied: Bitboard, touch: &Touch) -> Observation {
    let is_mask = touch.is_numbered();
    Observation {
        bookmark: bookmark::at(touch.place),
        is_mask,
        ..Observation::from_occupancy(occupied)
    }
}
