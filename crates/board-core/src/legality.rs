//! Whether one move is legal, by its geometry and by what it leaves.

use crate::castle::Castle;
use crate::{
    Bitboard, Castling, IllegalMove, Move, Placement, Position, Role, Rules, Square, Uci,
    accelerated, attacks,
};

impl<R: Rules> Position<R> {
    /// The legal move between two squares, or the reason that there is none. Castling may be
    /// given as the king taking its rook or, from the classical squares, as `e1g1`.
    pub fn find_move(&self, uci: Uci) -> Result<Move, IllegalMove> {
        accelerated(
            #[inline(always)]
            || self.try_move(uci).map(|(mv, ..)| mv),
        )
    }

    /// Plays the move between two squares, if it is legal and leaves exactly these pieces. This is
    /// what recording from boards needs, in one step.
    #[inline]
    pub fn play_to(&mut self, uci: Uci, pieces: &Placement) -> Option<Move> {
        accelerated(
            #[inline(always)]
            || {
                let piece = self.placement().get(uci.from)?;
                let may_be_plain = (piece.color == self.turn()) & uci.promotion.is_none();
                let plain =
                    if may_be_plain { self.try_plain(piece, uci.from, uci.to) } else { None };
                let (mv, after, destroyed) = match plain {
                    Some(plain) => plain,
                    None => self.try_rare_move(uci)?,
                };
                after.difference(pieces).is_empty().then(|| self.accept(mv, *pieces, destroyed))
            },
        )
    }

    #[cold]
    fn try_rare_move(&self, uci: Uci) -> Option<(Move, Placement, Bitboard)> {
        self.try_move(uci).ok()
    }

    /// A legal move, the pieces after it, and the squares on which it destroys some.
    #[inline(always)]
    fn try_move(&self, uci: Uci) -> Result<(Move, Placement, Bitboard), IllegalMove> {
        let (placement, turn) = (self.placement(), self.turn());
        if placement.pieces(turn, Role::King).is_empty() {
            return Err(IllegalMove::GameOver);
        }
        let piece = placement.get(uci.from).ok_or(IllegalMove::NoPiece(uci.from))?;
        if piece.color != turn {
            return Err(IllegalMove::OutOfTurn(turn));
        }
        let passed = self.passed_square().map_or(Bitboard::EMPTY, Bitboard::from);
        let (mv, mut after) =
            (placement.trace(piece, uci, self.castling_rights(), passed)?, *placement);
        let destroyed = after.apply::<R>(mv);
        match mv.castling_rook() {
            Some(rook) => self.judge_castle(Castle { color: turn, king: uci.from, rook })?,
            None => R::judge(mv, &after)?,
        }
        Ok((mv, after, destroyed))
    }

    fn judge_castle(&self, castle: Castle) -> Result<(), IllegalMove> {
        let placement = self.placement();
        let dangers = placement.dangers::<R>(castle.color, placement.occupied() ^ castle.king);

        match (castle.crossing() & dangers).first() {
            Some(square) => Err(IllegalMove::CastlingAttacked(square)),
            None if castle.lands_safely::<R>(placement, dangers) => Ok(()),
            None => Err(IllegalMove::CastlingAttacked(castle.to_move().to())),
        }
    }

    /// Plays a move and returns the pieces that it took off the board, each where it stood: the
    /// captured piece, or in atomic chess all that exploded. An illegal move changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<Placement, IllegalMove> {
        if self.find_move(mv.uci(Castling::Chess960))? != mv {
            return Err(IllegalMove::OtherPosition);
        }
        let casualties = self.placement().casualties::<R>(mv);
        self.play_unchecked(mv);
        Ok(casualties)
    }

    /// The square on which a legal en passant capture lands, if there is one.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        let to = self.passed_square()?;
        let pawns = self.placement().pieces(self.turn(), Role::Pawn);
        let mut capturers = (attacks::pawns(!self.turn(), to.into()) & pawns).into_iter();
        capturers.any(|from| self.find_move(Uci::new(from, to)).is_ok()).then_some(to)
    }
}
