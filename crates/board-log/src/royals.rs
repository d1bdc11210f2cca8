//! Which signed number is the king, and which the queen.
//!
//! The initial position cannot say, since with those two swapped it is its own mirror image. The play can: only a
//! king castles, and only a queen goes far. So the first boards wait until one of them has.

use std::collections::HashMap;
use std::sync::Arc;

use board_core::{Bitboard, Color, File, Piece, Placement, Role, Square, attacks};

use crate::{Event, Found, Item, Observation, ReadError, ReadErrorKind, bookmark};

/// This many more signs for one answer than for the other settle it. A misread square may give one.
const CLEAR_LEAD: i32 = 2;
/// Five minutes of a camera's frames.
const MOST_HELD: usize = 10_000;

const CENTRE: Bitboard = Bitboard(0x18_1800_0000);
const ROYALS: [Piece; 4] = [
    Piece::new(Color::White, Role::King),
    Piece::new(Color::White, Role::Queen),
    Piece::new(Color::Black, Role::King),
    Piece::new(Color::Black, Role::Queen),
];

/// The last stage of reading. It passes on all but signed numbers as they are.
#[derive(Debug, Default)]
pub(crate) struct Royals {
    state: State,
    held: Vec<Item>,
    /// For each source, where each of the `ROYALS` was last seen.
    squares: HashMap<Option<Arc<str>>, [Option<Square>; 4]>,
    /// The signs that the scanner's guess is right, less those that it is wrong.
    lead: i32,
    is_swapped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    NotSigned,
    Holding,
    /// The boards could not wait, and go on under a guess.
    Guessing,
    Settled,
}

impl Royals {
    /// Takes note of what the scanner finds, before that becomes an item.
    pub(crate) fn see(&mut self, found: &Found) {
        if let Found::Board(_, labels) | Found::Diagram(_, labels) = found
            && labels.is_signed
            && self.state == State::NotSigned
        {
            self.state = State::Holding;
        }
    }

    pub(crate) fn take(&mut self, item: Item, out: &mut impl FnMut(Item)) {
        if self.state == State::NotSigned {
            return out(item);
        }
        if let Ok(Event::Board(board)) = &item
            && self.state != State::Settled
        {
            self.watch(board);
            if self.lead.abs() >= CLEAR_LEAD {
                self.settle(board, out);
            }
        }
        let is_fatal = item.as_ref().is_err_and(ReadError::is_fatal);
        self.held.push(item);
        if self.state != State::Holding || is_fatal || self.held.len() == MOST_HELD {
            self.release(out);
        }
    }

    /// Hands on the boards that wait, as the signs so far have it.
    pub(crate) fn release(&mut self, out: &mut impl FnMut(Item)) {
        if self.state == State::Holding {
            self.state = State::Guessing;
            self.is_swapped = self.lead < 0;
        }
        for mut item in self.held.drain(..) {
            if let Ok(Event::Board(board)) = &mut item
                && self.is_swapped
            {
                board.cells.pieces = board.cells.pieces.iter().map(swapped).collect();
            }
            out(item);
        }
    }

    fn settle(&mut self, board: &Observation, out: &mut impl FnMut(Item)) {
        let is_swapped = self.lead < 0;
        if self.state == State::Guessing && is_swapped != self.is_swapped {
            let place = bookmark::place(board.bookmark);
            out(Err(ReadError::new(ReadErrorKind::KingAndQueenSwapped, place)));
        }
        self.is_swapped = is_swapped;
        self.state = State::Settled;
    }

    /// Counts the signs that a board gives.
    fn watch(&mut self, board: &Observation) {
        let pieces = &board.cells.pieces;
        let squares = self.squares.entry(board.source.clone()).or_default();
        // Setting up the pieces is no move.
        if pieces.occupied() == Placement::INITIAL.occupied() {
            *squares = Default::default();
        }
        for (piece, last) in ROYALS.into_iter().zip(squares) {
            let seen = pieces.pieces(piece.color, piece.role);
            let (Some(to), false) = (seen.first(), seen.several()) else { continue };
            let from = last.replace(to).unwrap_or(to);
            let rooks = pieces.pieces(piece.color, Role::Rook);
            let kingly = if !is_like_castling(from, to) {
                -i32::from(is_queenly(from, to, pieces.occupied()))
            } else if (attacks::between(from, to) & rooks).any() {
                CLEAR_LEAD
            } else {
                // The rook may be still to come.
                *last = Some(from);
                0
            };
            self.lead += if piece.role == Role::King { kingly } else { -kingly };
        }
    }
}

/// Whether a queen could make a move, and a king could not. Kings are put in the centre to show a result.
fn is_queenly(from: Square, to: Square, occupied: Bitboard) -> bool {
    let reach = attacks::rook(from, occupied) | attacks::bishop(from, occupied);
    (reach & !attacks::king(from) & !CENTRE).contains(to)
}

/// Whether a piece goes two squares along a back rank from its middle.
fn is_like_castling(from: Square, to: Square) -> bool {
    Color::ALL.into_iter().any(|color| [from.rank(), to.rank()] == [color.back_rank(); 2])
        && matches!(from.file(), File::D | File::E)
        && from.file().index().abs_diff(to.file().index()) == 2
}

fn swapped((square, piece): (Square, Piece)) -> (Square, Piece) {
    let role = match piece.role {
        Role::King => Role::Queen,
        Role::Queen => Role::King,
        role => role,
    };
    (square, Piece::new(piece.color, role))
}
