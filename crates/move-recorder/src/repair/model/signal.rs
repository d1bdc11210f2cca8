//! The kings' signal: after the game, both kings are put on the four centre squares.

use board_core::{Bitboard, Color, Piece, Placement, Role};

use super::costs;
use super::idle::IdleBoard;
use super::table::Mailbox;
use crate::evidence::Sight;
use crate::evidence::class::{EMPTY, class_of};
use crate::{Cell, Orientation, Score};

const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::repair) struct Signal {
    pub(in crate::repair) score: Score,
    /// How many kings stand elsewhere than at the end of the game.
    pub(super) moved_kings: u32,
    pub(super) are_kings_named: bool,
}

impl IdleBoard {
    /// The signal on the board, after a game that ended with the pieces `last`.
    pub(in crate::repair) fn signal(
        &self,
        seen: &Sight,
        last: &Placement,
        view: Orientation,
    ) -> Option<Signal> {
        if !(seen.occupied() & CENTRE).several() {
            return None;
        }
        let named = self.named_kings(seen, view);
        let kings = named.or_else(|| self.inferred_kings(last, view))?;
        let score = match (kings.occupied() & Bitboard::LIGHT).len() {
            2 => Score::WhiteWins,
            0 => Score::BlackWins,
            _ => Score::Draw,
        };
        let moved_kings = (kings.difference(last) & kings.occupied()).len();
        (moved_kings > 0).then_some(Signal { score, moved_kings, are_kings_named: named.is_some() })
    }

    /// The two kings, if each is seen in the centre and nowhere else, and the frames before do not
    /// speak against that.
    fn named_kings(&self, seen: &Sight, view: Orientation) -> Option<Placement> {
        let mut kings = Placement::default();
        for color in Color::ALL {
            let king = Piece::new(color, Role::King);
            let written = seen.pieces.pieces(color, Role::King).single()?;
            let mut excess = self.excess.0[written.index()][class_of(Some(king))];
            let elsewhere = self.occupied().filter(|square| self.cell(square) == Cell::Piece(king));
            for square in elsewhere & !CENTRE {
                excess += self.excess.0[square.index()][EMPTY];
            }
            if !CENTRE.contains(written) || excess > costs::SIGNAL_MISFIT {
                return None;
            }
            kings.set(view.meant(written), view.written_piece(king));
        }
        Some(kings)
    }

    /// The two kings on a board that does not name them: both have left their squares, two empty
    /// squares of the centre have filled, and nothing else has changed.
    fn inferred_kings(&self, last: &Placement, view: Orientation) -> Option<Placement> {
        let filled = view.all_meant(self.occupied()) & !last.occupied();
        if filled.len() != 2 || (filled & !CENTRE).any() {
            return None;
        }
        let (first, second) = (filled.first()?, filled.last()?);
        [[first, second], [second, first]].into_iter().find_map(|squares| {
            let kings = Color::ALL.map(|color| Piece::new(color, Role::King));
            let kings: Placement = squares.into_iter().zip(kings).collect();
            let mut signalled = *last;
            signalled.clear(last.role(Role::King));
            kings.iter().for_each(|(square, king)| signalled.set(square, king));
            (self.excess.sum(&Mailbox::new(&signalled, view)) < costs::SIGNAL_MISFIT)
                .then_some(kings)
        })
    }
}
