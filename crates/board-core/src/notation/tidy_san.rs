//! A fast path for the SAN that programs write. What it declines is left to the `san` module.

use std::hint::select_unpredictable;

use super::san::{Body, Step};
use crate::{Bitboard, Move, Piece, Position, Role, Rules, San, attacks};
#[cfg(any(test, feature = "pgn"))]
use crate::{File, Rank, Square};

/// The role that each letter gives a move.
#[cfg(any(test, feature = "pgn"))]
static ROLES: [Option<Role>; 256] = {
    let mut roles = [None; 256];
    let mut index = Role::Knight as usize;
    while index < Role::ALL.len() {
        roles[Role::ALL[index].char() as usize] = Some(Role::ALL[index]);
        index += 1;
    }
    roles
};

#[cfg(any(test, feature = "pgn"))]
impl San {
    /// Reads a move such as `e4`, `Nbxd7+` or `exd5` from the start of some bytes, if a space follows it,
    /// and gives its length. It has next to no branch, since the shape of a move cannot be foreseen.
    #[inline(always)]
    pub(crate) fn from_tidy(bytes: [u8; 8]) -> Option<(Self, usize)> {
        let word = u64::from_le_bytes(bytes);
        let spaces = word.wrapping_sub(0x2121_2121_2121_2121) & !word & 0x8080_8080_8080_8080;
        let length = spaces.trailing_zeros() as usize / 8;
        if length == 8 {
            return None;
        }
        // The move is moved to the top of the word, and read from its end.
        let word = word.checked_shl(64 - 8 * length as u32)?;
        let last = (word >> 56) as u8;
        let is_check = (last == b'+') | (last == b'#');
        let word = word << (8 * u32::from(is_check));
        let file = File::from_char(char::from((word >> 48) as u8))?;
        let to = Square::new(file, Rank::from_char(char::from((word >> 56) as u8))?);
        let capture = (word >> 40) as u8 == b'x';
        let word = word << (16 + 8 * u32::from(capture));
        let file = File::from_char(char::from((word >> 56) as u8));
        let role = ROLES[usize::from(bytes[0])];
        let letters = [role.is_some(), file.is_some(), capture, is_check].map(usize::from);
        let step = Step { role, file, rank: None, capture, to, promotion: None };
        let san = Self { body: Body::Step(step), suffix: is_check.then_some(char::from(last)) };
        (length == 2 + letters.iter().sum::<usize>()).then_some((san, length))
    }
}

impl<R: Rules> Position<R> {
    /// Plays a move that only one piece can make, found by looking back from its target.
    #[inline(always)]
    pub(super) fn play_tidy(&mut self, san: San) -> Option<Move> {
        let Body::Step(Step { role, file, rank: None, capture, to, promotion: None }) = san.body
        else {
            return None;
        };
        let (placement, us) = (self.placement(), self.turn());
        let piece = Piece::new(us, role.unwrap_or(Role::Pawn));
        let occupied = placement.occupied();
        let in_view =
            attacks::rook(to, occupied) | attacks::bishop(to, occupied) | attacks::knight(to);
        let behind = Bitboard::from(to).shift(-us.forward());
        let pushers = behind | behind.shift(-us.forward());
        let attackers = attacks::pattern(Piece::new(!us, piece.role), to, true);
        let origins = select_unpredictable(role.is_none() & !capture, pushers, attackers);
        let named = file.map_or(Bitboard::FULL, Bitboard::file) & placement.pieces(us, piece.role);
        let (mv, after, destroyed) =
            self.try_plain(piece, (origins & in_view & named).single()?, to)?;
        (mv.capture == capture).then(|| self.accept(mv, after, destroyed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_and_plays_what_the_plain_path_does() {
        let positions = [
            "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPP1/R3K2R w KQkq c6 0 1",
            "r3k2r/p1ppqpb1/bn2Qnp1/3PN3/1p2P3/2N4p/PpPBBPPP/R3K2R b KQkq - 0 1",
        ];
        let mut played = 0;
        for start in
            ["", "N", "B", "R", "Q", "K", "P", "b", "d", "Nb", "Nc", "R1", "xx", "eN", "O-"]
        {
            for (link, end) in [("", ""), ("x", ""), ("", "+"), ("x", "#"), ("-", ""), ("", "=Q")] {
                for square in Square::ALL {
                    let text = format!("{start}{link}{square}{end}");
                    let bytes = *format!("{text:8}").as_bytes().first_chunk().unwrap();
                    let Some((san, length)) = San::from_tidy(bytes) else { continue };
                    assert_eq!((text.parse(), text.len()), (Ok(san), length), "{text}");
                    for before in positions.map(|fen| fen.parse::<Position>().unwrap()) {
                        let (mut fast, mut plain) = (before, before);
                        if let Some(mv) = fast.play_tidy(san) {
                            assert_eq!(before.find_san(san), Ok(mv), "{text}");
                            plain.play_unchecked(mv);
                            played += 1;
                        }
                        assert_eq!(fast.setup(), plain.setup(), "{text}");
                    }
                }
            }
        }
        assert!(played > 100);
    }
}
