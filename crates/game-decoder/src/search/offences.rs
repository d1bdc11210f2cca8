//! Illegal moves, and play that goes on from them.

use std::sync::Arc;

use board_core::{
    Bitboard, CastlingSide, Color, Piece, Placement, Position, Role, Rules, Square, Uci, attacks,
};

use super::expansion::Expansion;
use super::hypothesis::Hypothesis;
use super::limits;
use super::line::{Line, Step};
use crate::Orientation;
use crate::model::phases::Offence;

/// Whether a piece moves from one square to another by its own geometry.
fn reaches(pieces: &Placement, from: Square, to: Square) -> bool {
    pieces.get(from).is_some_and(|piece| {
        let is_push = piece.role == Role::Pawn && from.file() == to.file();
        is_push || attacks::of(piece, from, pieces.occupied()).contains(to)
    })
}

impl<R: Rules> Expansion<'_, R> {
    /// The way of the rook, if a king that goes from one square to another looks as if it castles, and the board
    /// shows that the rook has followed.
    fn castling_rook(
        &mut self,
        pieces: &Placement,
        (from, to): (Square, Square),
        view: Orientation,
    ) -> Option<(Square, Square)> {
        let color = pieces.get(from).filter(|piece| piece.role == Role::King)?.color;
        let rooks =
            self.openings.starts.variant.castling().home_rights(pieces) & pieces.color(color);
        let way = |rook| {
            let side = CastlingSide::of(from, rook);
            (side.king_goal(color) == to).then(|| (rook, side.rook_goal(color)))
        };
        let (rook, goal) = rooks.into_iter().find_map(way)?;
        let is_free = pieces.get(goal).is_none() || goal == from;
        (is_free && self.cells(view).occupied().contains(goal)).then_some((rook, goal))
    }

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
            let rook = self.castling_rook(pieces, (from, to), view);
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
            let mut cost = offence.cost(self.costs());
            if follows_illegal {
                cost += self.costs().illegal_move_stands;
            }
            cost += self.model.timing.move_cost(line.progress.first_frame);
            self.offend(hypothesis, line, after, cost);
        }
    }

    /// Offers a hypothesis with an illegal step from some line on its board, at a further `cost`.
    fn offend(
        &mut self,
        hypothesis: &Hypothesis<R>,
        from: &Arc<Line<R>>,
        after: Position<R>,
        cost: f32,
    ) {
        let Some(pieces) = hypothesis.pieces() else { return };
        let mut next = hypothesis.clone();
        next.put_on_board(Arc::new(from.then(Step::Illegal, after, self.frame, hypothesis.view)));
        next.cost += cost;
        self.arrive(next, pieces.difference(after.placement()));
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
        let king = (from?, to?);
        let rook = self.castling_rook(before, king, hypothesis.view)?;
        now.get(rook.0)?;
        let after = self.carried(&parent.position, king, Some(rook))?;
        self.offend(hypothesis, parent, after, 0.0);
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
        if let Some((from, to)) = rook {
            placement.clear(from.into());
            placement.set(to, Piece::new(piece.color, Role::Rook));
        }
        placement.set(to, piece);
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
