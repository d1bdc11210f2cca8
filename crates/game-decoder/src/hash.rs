//! Hashes that tell positions and lines apart.

use std::hash::{BuildHasherDefault, Hasher};

use board_core::{Bitboard, Move, Position, Role, Rules};

/// For maps whose keys are hashes already.
pub(crate) type Prehashed = BuildHasherDefault<Identity>;

#[derive(Debug, Default)]
pub(crate) struct Identity(u64);

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = mix(self.0, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

#[inline(always)]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A hash of all that decides a position's legal moves. The search takes one for every move that it
/// tries, so this mixes eight words where `Position::zobrist` would visit every piece.
#[inline(always)]
pub(crate) fn fingerprint<R: Rules>(position: &Position<R>) -> u64 {
    let placement = position.placement();
    let passed = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::from);
    let mut hash = mix(position.turn() as u64, (position.castling_rights() | passed).0);
    for role in Role::ALL {
        hash = mix(hash, placement.role(role).0);
    }
    mix(hash, placement.color(position.turn()).0)
}

/// A move as its squares and its promotion, whichever piece makes it.
pub(crate) fn move_word(mv: Move) -> u64 {
    let squares = mv.from().index() << 6 | mv.castling_rook().unwrap_or(mv.to()).index();
    squares as u64 | mv.promotion().map_or(0, |role| role as u64) << 12
}
