//! Illegal moves, and play that goes on from them.

use std::sync::Arc;

use board_core::{Bitboard, Color, Piece, Placement, Position, Role, Rules, Square, Uci, attacks};

use super::expansion::Expansion;
use super::hypothesis::Hypothesis;
use super::limits;
use super::line::{Line, Step};
use crate::model::phases::Offence;

/// Whether a piece moves from one square to another by its own geometry.
fn reaches(pieces: &Placement, from: Square, to: Square) -> bool {
    pieces.get(from).is_some_and(|piece| {
        let is_push = piece.role == Role::Pawn && from.file() == to.file();
        is_push || attacks::of(piece, from, pieces.occupied()).contains(to)
    })
}

/// The way of the rook, if a king that goes from one square to another looks as if it castles.
fn castling_rook(pieces: &Placement, from: Square, to: Square) -> Option<(Square, Square)> {
    let king = pieces.get(from).filter(|piece| piece.role == Role::King)?;
    let (corner, beside) = match (from, to) {
        (Square::E1, Square::G1) => (Square::H1, Square::F1),
        (Square::E1, Square::C1) => (Square::A1, Square::D1),
        (Square::E8, Square::G8) => (Square::H8, Square::F8),
        (Square::E8, Square::C8) => (Square::A8, Square::D8),
        _ => return None,
    };
    let has_rook = pieces.pieces(king.color, Role::Rook).contains(corner);
    (has_rook && pieces.get(beside).is_none()).then_some((corner, beside))
}

impl<R: Rules> Expansion<'_, R> {
    /// One piece carried to where it may not go, and play going on from there.
    pub(super) fn illegal_moves(
        &mut self,
        hypothesis: &Hypothesis<R>,
        line: &Arc<Line<R>>,
        wrong: Bitboard,
    ) {
        let (position, view) = (&line.position, hypothesis.view);
        let cells = self.cells(view);
        let pieces = position.placement();
        let follows_illegal = matches!(line.step, Step::Illegal);
        let is_left_in_check = line.is_left_in_check();
        let has_just_landed = |square| line.mv().is_some_and(|mv| mv.to() == square);
        let left = wrong & pieces.occupied() & !cells.occupied();
        let carries = left.into_iter().flat_map(|from| {
            let reached =
                (wrong & cells.occupied()).filter(|to| cells.get(to).fits(pieces.get(from)));
            reached.into_iter().map(move |to| (from, to))
        });
        for (from, to) in carries.take(limits::MOST_TRIES) {
            let rook =
                castling_rook(pieces, from, to).filter(|&(_, to)| cells.occupied().contains(to));
            let Some(after) = self.carried(position, (from, to), rook) else { continue };
            let offence = if rook.is_some() {
                Offence::IntoCheck
            } else if pieces.color(position.turn()).contains(from) {
                if after.turn() == position.turn() && reaches(pieces, from, to) {
                    Offence::IntoCheck
                } else {
                    Offence::Plain
                }
            } else if is_left_in_check && reaches(pieces, from, to) {
                Offence::Reply
            } else if reaches(pieces, from, to) && !has_just_landed(from) {
                Offence::Plain
            } else {
                Offence::Wild
            };
            let touched = pieces.difference(after.placement());
            let mut next = hypothesis.clone();
            next.put_on_board(Arc::new(line.then(Step::Illegal, after, self.frame, view)));
            next.cost += offence.cost(self.costs());
            if follows_illegal {
                next.cost += self.costs().illegal_move_stands;
            }
            next.cost += self.model.timing.move_cost(line.progress.first_frame);
            self.arrive(next, touched);
        }
    }

    /// The rook follows a king that has gone where it may not castle. The two are one illegal move.
    pub(super) fn complete_castling(
        &mut self,
        hypothesis: &Hypothesis<R>,
        line: &Arc<Line<R>>,
    ) -> Option<()> {
        let parent = line.parent.as_ref().filter(|_| matches!(line.step, Step::Illegal))?;
        let (before, now) = (parent.position.placement(), line.position.placement());
        let changed = before.difference(now);
        let [from, to] = [before, now].map(|pieces| (pieces.role(Role::King) & changed).first());
        let rook =
            castling_rook(before, from?, to?).filter(|&(corner, _)| now.get(corner).is_some())?;
        let after = self.carried(&parent.position, (from?, to?), Some(rook))?;
        if self.cells(hypothesis.view).occupied().contains(rook.1) {
            let mut next = hypothesis.clone();
            next.put_on_board(Arc::new(parent.then(
                Step::Illegal,
                after,
                self.frame,
                hypothesis.view,
            )));
            self.arrive(next, now.difference(after.placement()));
        }
        Some(())
    }

    /// The position after a piece has gone from one square to another, and perhaps a `rook` too, if that is illegal.
    fn carried(
        &self,
        position: &Position<R>,
        (from, to): (Square, Square),
        rook: Option<(Square, Square)>,
    ) -> Option<Position<R>> {
        let mut placement = *position.placement();
        let piece = placement.get(from)?;
        if position.find_move(Uci::new(from, to)).is_ok() {
            return None;
        }
        placement.clear(from.into());
        placement.set(to, piece);
        if let Some((from, to)) = rook {
            placement.clear(from.into());
            placement.set(to, Piece::new(piece.color, Role::Rook));
        }
        // No position has a king in check off its turn, so there the mover keeps the turn. The reply
        // is then a second illegal step, after which the position is valid again.
        let is_in_check = placement.checkers::<R>(piece.color).any();
        let turn = if is_in_check { piece.color } else { !piece.color };
        let mut setup = self.openings.starts.setup(&placement, turn, None, None);
        setup.castling_rights &= position.castling_rights();
        setup.fullmove_number =
            position.fullmove_number().saturating_add(u32::from(piece.color == Color::Black));
        Position::new(setup).ok()
    }
}
