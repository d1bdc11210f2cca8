//! The kings' signal: after the game, both kings are put on the four centre squares.

use board_core::evidence::Cell;
use board_core::observation::Cells;
use board_core::{Bitboard, Color, Piece, Placement, Role};
use game_record::Score;

use super::assumed;
use super::idle::IdleBoard;
use super::table::Mailbox;
use crate::Orientation;
use crate::class::{EMPTY, class_of};

const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signal {
    pub(crate) score: Score,
    /// How many kings stand elsewhere than at the end of the game.
    pub(super) moved_kings: u32,
    pub(super) are_kings_named: bool,
}

impl IdleBoard {
    /// The signal on the board, after a game that ended before a frame with the pieces `last`.
    pub(crate) fn signal(
        &self,
        seen: &Cells,
        last: &Placement,
        end: u64,
        view: Orientation,
    ) -> Option<Signal> {
        if !(seen.occupied() & CENTRE).several() {
            return None;
        }
        let named = self.named_kings(seen, view);
        let kings = named.or_else(|| self.inferred_kings(seen, last, end, view))?;
        let score = match (kings.occupied() & Bitboard::LIGHT).len() {
            2 => Score::WhiteWins,
            0 => Score::BlackWins,
            _ => Score::Draw,
        };
        let moved_kings = moved(&kings, last);
        (moved_kings > 0).then_some(Signal { score, moved_kings, are_kings_named: named.is_some() })
    }

    /// The two kings, if each is seen in the centre and nowhere else, and the frames before do not
    /// speak against that.
    fn named_kings(&self, seen: &Cells, view: Orientation) -> Option<Placement> {
        let mut kings = Placement::default();
        for color in Color::ALL {
            let king = Piece::new(color, Role::King);
            let written = seen.pieces.pieces(color, Role::King).single()?;
            let mut excess = self.excess.0[written.index()][class_of(Some(king))];
            let elsewhere = self.occupied().filter(|square| self.cell(square) == Cell::Piece(king));
            for square in elsewhere & !CENTRE {
                excess += self.excess.0[square.index()][EMPTY];
            }
            if !CENTRE.contains(written) || excess > assumed::SIGNAL_MISFIT {
                return None;
            }
            kings.set(view.meant(written), view.written_piece(king));
        }
        Some(kings)
    }

    /// The two kings on a board that does not name them: just two squares of the centre may hold
    /// them, and with the kings there nothing else has changed.
    fn inferred_kings(
        &self,
        seen: &Cells,
        last: &Placement,
        end: u64,
        view: Orientation,
    ) -> Option<Placement> {
        let others = last.occupied() & !last.role(Role::King);
        // A king may have taken the place of a piece that was lifted.
        let untouched = others & !view.all_meant(self.flickered_from(end));
        let squares = view.all_meant(seen.occupied()) & CENTRE & !untouched;
        if squares.len() != 2 {
            return None;
        }
        let (first, second) = (squares.first()?, squares.last()?);
        let ways = [[first, second], [second, first]].into_iter().map(|squares| {
            let kings = Color::ALL.map(|color| Piece::new(color, Role::King));
            squares.into_iter().zip(kings).collect::<Placement>()
        });
        let fitting = ways.filter(|kings| {
            let mut signalled = *last;
            signalled.clear(last.role(Role::King) | squares);
            kings.iter().for_each(|(square, king)| signalled.set(square, king));
            self.excess.sum(&Mailbox::new(&signalled, view)) < assumed::SIGNAL_MISFIT
        });
        fitting.min_by_key(|kings| moved(kings, last))
    }
}

/// How many of the two `kings` stand elsewhere than among the pieces `last`.
fn moved(kings: &Placement, last: &Placement) -> u32 {
    (kings.difference(last) & kings.occupied()).len()
}
