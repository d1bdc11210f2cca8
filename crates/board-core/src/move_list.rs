//! The legal moves of a position.

use std::borrow::Borrow;
use std::iter::FusedIterator;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use crate::moves::Kind;
use crate::{Bitboard, Color, Move, Piece, Role, Square};

/// One set for each of at most 63 pieces, nine for pawns and two for castling.
const MOST_SETS: usize = 74;

/// Moves that differ only in their target.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    /// One piece, which is no pawn.
    Piece(Role, Square),
    /// Pawns that all add this step to their square's index.
    Pawns(i8),
    /// The same onto the last rank: each target stands for four moves.
    Promotions(i8),
    EnPassant(Square),
    /// The king on this square; the targets are its rooks.
    Castle(Square),
}

impl Origin {
    #[inline(always)]
    pub(crate) fn moves_per_target(self) -> u32 {
        if matches!(self, Self::Promotions(_)) { 4 } else { 1 }
    }
}

/// Takes the moves as sets, so that counting them needs no loop.
pub(crate) trait Sink {
    fn add(&mut self, origin: Origin, targets: Bitboard);
}

/// Counts the moves.
impl Sink for u32 {
    #[inline(always)]
    fn add(&mut self, origin: Origin, targets: Bitboard) {
        *self += targets.len() * origin.moves_per_target();
    }
}

/// Moves as the generator gives them, with no allocation.
#[derive(Clone, Debug)]
pub(crate) struct MoveSets {
    sets: ArrayVec<(Origin, Bitboard), MOST_SETS>,
    turn: Color,
    enemies: Bitboard,
}

impl MoveSets {
    #[inline(always)]
    pub(crate) fn new(turn: Color, enemies: Bitboard) -> Self {
        Self { sets: ArrayVec::new(), turn, enemies }
    }

    pub(crate) fn keep_captures(&mut self) {
        self.sets.retain(|(origin, targets)| {
            if !matches!(origin, Origin::EnPassant(_)) {
                *targets &= self.enemies;
            }
            targets.any()
        });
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

/// The legal moves of a position.
///
/// Counting them and iterating over them allocates nothing. They are also a slice, to index and sort.
///
/// ```
/// use board_core::{Position, Standard};
///
/// let mut moves = Position::<Standard>::initial().legal_moves();
/// moves.sort_by_key(|mv| mv.to_string());
/// assert_eq!(moves[0].to_string(), "a2a3");
/// assert_eq!(moves.iter().last().unwrap().to_string(), "h2h4");
/// ```
#[derive(Clone, Debug)]
pub struct MoveList {
    pub(crate) sets: MoveSets,
    /// The same one by one, once they have been wanted as a slice. Then this is their order.
    listed: OnceLock<Vec<Move>>,
}

impl MoveList {
    #[inline(always)]
    pub(crate) fn new(turn: Color, enemies: Bitboard) -> Self {
        Self { sets: MoveSets::new(turn, enemies), listed: OnceLock::new() }
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        let mut count = 0_u32;
        self.sets.sets.iter().for_each(|&(origin, targets)| count.add(origin, targets));
        count as usize
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.sets.sets.is_empty()
    }

    /// The moves. Of the four promotions on a square, the queen comes first.
    #[inline(always)]
    pub fn iter(&self) -> Moves<&Self> {
        Moves::new(self)
    }

    fn list(&self) -> &[Move] {
        self.listed.get_or_init(|| {
            let mut moves = Vec::with_capacity(self.len());
            self.sets.visit(self.sets.turn, |mv| moves.push(mv));
            moves
        })
    }
}

impl Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        self.list()
    }
}

impl DerefMut for MoveList {
    fn deref_mut(&mut self) -> &mut [Move] {
        self.list();
        self.listed.get_mut().map_or(&mut [], Vec::as_mut_slice)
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

impl Sink for MoveSets {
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
        Moves::new(self)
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
    fn next(&mut self, list: &MoveSets) -> Option<Move> {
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
    /// The index of the next move, if they have been listed.
    index: Option<usize>,
}

impl<L: Borrow<MoveList>> Moves<L> {
    #[inline(always)]
    fn new(list: L) -> Self {
        let index = list.borrow().listed.get().map(|_| 0);
        Self { list, cursor: Cursor::default(), index }
    }
}

impl<L: Borrow<MoveList>> Iterator for Moves<L> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let list = self.list.borrow();
        let Some(index) = &mut self.index else { return self.cursor.next(&list.sets) };
        let mv = *list.get(*index)?;
        *index += 1;
        Some(mv)
    }
}

impl<L: Borrow<MoveList>> FusedIterator for Moves<L> {}
