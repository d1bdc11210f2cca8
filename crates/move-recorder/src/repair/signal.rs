//! The kings' signal: after the game, both kings are put on the four centre squares.

use board_core::{Bitboard, Color, Piece, Role, Rules, Square};

use super::history::{Frame, Trail};
use super::mismatch::Mismatch;
use crate::evidence::{Cell, Sight};
use crate::{Orientation, Score};

pub(super) const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

/// Clearing the centre and carrying the kings there takes no more frames than this.
pub(super) const MOST_FRAMES: usize = 10;

/// The squares of the two kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signal(pub(super) Bitboard);

impl Signal {
    /// The signal on a board that names its pieces.
    pub(super) fn on(sight: &Sight) -> Option<Self> {
        let king = |color| {
            sight.pieces.pieces(color, Role::King).single().filter(|&king| CENTRE.contains(king))
        };
        Some(Self(Bitboard::from(king(Color::White)?) | king(Color::Black)?))
    }

    /// The signal on a board that does not: since a recent position, both kings have left their
    /// squares, two centre squares have filled, and nothing else has changed.
    pub(super) fn inferred<R: Rules>(sight: &Sight, trail: &Trail<R>) -> Option<Self> {
        trail.iter().take(6).filter(|node| node.errors.all().is_empty()).find_map(|node| {
            let pieces = node.line.position.placement();
            let errors = Mismatch::new(sight, pieces);
            let are_far = pieces
                .role(Role::King)
                .into_iter()
                .any(|king| (board_core::attacks::king(king) & errors.ghosts).is_empty());
            let is_signal = errors.missed == pieces.role(Role::King)
                && errors.ghosts.len() == 2
                && errors.strays() == errors.ghosts & CENTRE;
            (is_signal && are_far && sight.pieces.occupied().is_empty())
                .then_some(Self(errors.ghosts))
        })
    }

    pub(super) fn score(self) -> Score {
        match (self.0 & Bitboard::LIGHT).len() {
            2 => Score::WhiteWins,
            0 => Score::BlackWins,
            _ => Score::Draw,
        }
    }

    /// The last frame of the game itself, where the last of `frames` shows this signal. The frames
    /// after it only lift kings, set them on their squares, and clear those squares.
    pub(super) fn last_frame_of_play(self, frames: &[Frame], view: Orientation) -> usize {
        let is_king = |cell: Cell| {
            matches!(
                cell,
                Cell::Piece(Piece { role: Role::King, .. }) | Cell::Color(_) | Cell::Occupied
            )
        };
        let is_part = |before: &Sight, after: &Sight| {
            let is_signalling = |square: Square| match after.get(square) {
                Cell::Empty => is_king(before.get(square)) || self.0.contains(square),
                cell => is_king(cell) && self.0.contains(square),
            };
            before.difference(after).into_iter().all(is_signalling)
        };
        let sight = |frame: usize| view.correct(&frames[frame].sight);
        let last = frames.len().saturating_sub(2);
        let mut frame = last;
        // On a board that only senses pieces any lift looks like a king's, so two are the most.
        let most = if sight(last).pieces.occupied().is_empty() { 3 } else { MOST_FRAMES };
        while frame > 0 && last - frame < most && is_part(&sight(frame - 1), &sight(frame)) {
            frame -= 1;
        }
        frame
    }
}
