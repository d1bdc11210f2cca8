//! The kings' signal: after the game, both kings are put on the four centre squares.

use board_core::evidence::Cell;
use board_core::observation::Cells;
use board_core::{Bitboard, Color, Piece, Placement, Role};
use game_record::Score;

use super::idle::IdleBoard;
use crate::Orientation;

const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

/// The result that the kings among some pieces signal, if they do.
pub(crate) fn score(pieces: &Placement) -> Option<Score> {
    let kings = pieces.role(Role::King) & CENTRE;
    kings.several().then(|| match (kings & Bitboard::LIGHT).len() {
        2 => Score::WhiteWins,
        0 => Score::BlackWins,
        _ => Score::Draw,
    })
}

/// What a board that is `seen` may hold, if it had the pieces `now` and only a signal is being made after a game
/// that ended with the pieces `last`. Each king is at its place or in the centre, where it may displace another piece.
/// If kings look like any other, that piece must have been `lifted`.
pub(crate) fn arrangements(
    last: &Placement,
    now: &Placement,
    lifted: Bitboard,
    seen: &Cells,
) -> Vec<Placement> {
    let kings = last.role(Role::King);
    let mut others = *last;
    others.clear(kings | (CENTRE & !seen.occupied()));
    let [white, black] = Color::ALL.map(|color| Piece::new(color, Role::King));
    let places = |king: Piece| {
        let was_there = now.pieces(king.color, Role::King);
        let free = !now.occupied() | now.role(Role::King) | lifted | seen.pieces.occupied();
        let shown = (CENTRE & free).filter(|square| seen.get(square).fits(Some(king)));
        shown | was_there | last.pieces(king.color, Role::King)
    };
    let mut all = Vec::new();
    for first in places(white) {
        for second in places(black) & !Bitboard::from(first) {
            let mut pieces = others;
            pieces.clear(Bitboard::from(first) | second);
            pieces.set(first, white);
            pieces.set(second, black);
            all.push(pieces);
        }
    }
    all.retain(|pieces| {
        (pieces.difference(now) & (pieces.role(Role::King) | now.role(Role::King))).any()
            || pieces == last
    });
    all.retain(|pieces| pieces != now);
    all
}

/// How many pieces have been carried from one arrangement to another.
pub(crate) fn steps(from: &Placement, to: &Placement) -> u32 {
    let kings = to.role(Role::King) & to.difference(from);
    let others = |pieces: &Placement| pieces.occupied() & !pieces.role(Role::King);
    kings.len() + (others(from) ^ others(to)).len()
}

impl IdleBoard {
    /// The signal of two kings that are named in the centre, whatever else has been tidied away.
    pub(crate) fn signal(&self, view: Orientation) -> Option<Score> {
        let mut kings = Placement::default();
        for square in CENTRE {
            if let Cell::Piece(piece) = self.cell(square) {
                kings.set(view.meant(square), piece);
            }
        }
        let is_alone = |color| {
            let king = Piece::new(color, Role::King);
            kings.pieces(color, Role::King).len() == 1 && self.holding(king).len() == 1
        };
        score(&kings).filter(|_| Color::ALL.into_iter().all(is_alone))
    }
}
