//! The legal moves of a position, held without allocation.

use std::borrow::Borrow;
use std::iter::FusedIterator;

use arrayvec::ArrayVec;

use crate::movegen::{Origin, Sink};
use crate::moves::Kind;
use crate::{Bitboard, Color, Move, Piece, Role, Square};

/// One set for each of at most 63 pieces, nine for pawns and two for castling.
const MOST_SETS: usize = 74;

/// The legal moves of a position.
#[derive(Clone, Debug)]
pub struct MoveList {
    sets: ArrayVec<(Origin, Bitboard), MOST_SETS>,
    turn: Color,
    enemies: Bitboard,
}

impl MoveList {
    #[inline(always)]
    pub(crate) fn new(turn: Color, enemies: Bitboard) -> Self {
        Self { sets: ArrayVec::new(), turn, enemies }
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        let mut count = 0_u32;
        self.sets.iter().for_each(|&(origin, targets)| count.add(origin, targets));
        count as usize
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// The moves. Of the four promotions on a square, the queen comes first.
    #[inline(always)]
    pub fn iter(&self) -> Moves<&Self> {
        Moves { list: self, cursor: Cursor::default() }
    }

    /// Like a loop over [`MoveList::iter`], but it keeps no state between moves.
    #[inline(always)]
    pub(crate) fn visit(&self, turn: Color, mut visit: impl FnMut(Move)) {
        for &(origin, targets) in &self.sets {
            for target in targets {
                for variation in 0..origin.moves_per_target() {
                    visit(origin.to_move(turn, self.enemies, target, variation));
                }
            }
        }
    }
}

impl Origin {
    #[inline(always)]
    fn to_move(self, turn: Color, enemies: Bitboard, target: Square, variation: u32) -> Move {
        let (role, from, kind) = match self {
            Self::Piece(role, from) => (role, from, Kind::Plain),
            Self::Pawns(step) => (Role::Pawn, target.offset(-step), Kind::Plain),
            Self::Promotions(step) => {
                let role = Role::PROMOTIONS[variation as usize % 4];
                (Role::Pawn, target.offset(-step), Kind::Promotion(role))
            }
            Self::EnPassant(from) => (Role::Pawn, from, Kind::EnPassant),
            Self::Castle(king) => (Role::King, king, Kind::Castle),
        };
        let capture = enemies.contains(target) || kind == Kind::EnPassant;
        Move { piece: Piece::new(turn, role), from, target, kind, capture }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn add(&mut self, origin: Origin, targets: Bitboard) {
        if targets.any() {
            self.sets.push((origin, targets));
        }
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves { list: self, cursor: Cursor::default() }
    }
}

impl IntoIterator for &MoveList {
    type Item = Move;
    type IntoIter = Moves<Self>;

    #[inline(always)]
    fn into_iter(self) -> Moves<Self> {
        self.iter()
    }
}

/// A place in a list.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    next_set: usize,
    /// What is left of the set before that.
    targets: Bitboard,
    variation: u32,
}

impl Cursor {
    #[inline(always)]
    fn next(&mut self, list: &MoveList) -> Option<Move> {
        if self.targets.is_empty() {
            self.targets = list.sets.get(self.next_set)?.1;
            self.next_set += 1;
        }
        let (origin, target) = (list.sets[self.next_set - 1].0, self.targets.first()?);
        let mv = origin.to_move(list.turn, list.enemies, target, self.variation);
        self.variation += 1;
        if self.variation == origin.moves_per_target() {
            self.variation = 0;
            self.targets ^= target;
        }
        Some(mv)
    }
}

/// The moves of a [`MoveList`], or of a reference to one.
#[derive(Clone, Debug)]
pub struct Moves<L = MoveList> {
    list: L,
    cursor: Cursor,
}

impl<L: Borrow<MoveList>> Iterator for Moves<L> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.cursor.next(self.list.borrow())
    }
}

impl<L: Borrow<MoveList>> FusedIterator for Moves<L> {}
