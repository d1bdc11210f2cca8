//! A hash of a position that never changes.

use crate::{Color, Position, Role, Rules};

/// The keys are SplitMix64's outputs from the seed 0: one for each piece and square, then for each
/// castling rook's square, each en passant square, and Black to move.
static KEYS: [u64; 14 * 64 + 1] = {
    let mut keys = [0; 14 * 64 + 1];
    let mut index = 0;
    while index < keys.len() {
        let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index] = key ^ key >> 31;
        index += 1;
    }
    keys
};
const CASTLING: usize = 12 * 64;
const EN_PASSANT: usize = 13 * 64;
const BLACK_TO_MOVE: usize = 14 * 64;

impl<R: Rules> Position<R> {
    /// A Zobrist hash of what makes positions equal. It is the same in every run, on every machine and
    /// in every release, so it can be stored. It is not Polyglot's.
    #[inline]
    pub fn zobrist(&self) -> u64 {
        let mut hash = if self.turn() == Color::Black { KEYS[BLACK_TO_MOVE] } else { 0 };
        let black = self.placement().color(Color::Black);
        for role in Role::ALL {
            for square in self.placement().role(role) {
                let piece = 6 * usize::from(black.contains(square)) + role as usize;
                hash ^= KEYS[64 * piece + square.index()];
            }
        }
        for rook in self.castling_rights() {
            hash ^= KEYS[CASTLING + rook.index()];
        }
        self.en_passant().map_or(hash, |square| hash ^ KEYS[EN_PASSANT + square.index()])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn hash(fen: &str) -> u64 {
        fen.parse::<Position>().unwrap().zobrist()
    }

    #[test]
    fn the_keys_are_the_published_outputs_of_splitmix64() {
        assert_eq!(KEYS[..2], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
        assert_eq!(hash("k7/8/8/8/8/8/8/K7 b"), KEYS[5 * 64] ^ KEYS[11 * 64 + 56] ^ KEYS[896]);
    }

    #[test]
    fn it_tells_apart_what_equality_does() {
        let board = "r3k3/8/8/3pP3/8/8/8/4K2R";
        let hashes = ["w Kq d6", "w Kq -", "w K -", "w q -", "b q -"]
            .map(|rest| hash(&format!("{board} {rest}")));
        assert_eq!(HashSet::from(hashes).len(), 5);
        assert_eq!(hash(&format!("{board} w Kq - 12 40")), hashes[1]);
    }
}
