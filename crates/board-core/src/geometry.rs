//! Whether a piece moves that way, whoever is to move and whatever attacks its king.

use crate::castle::Castle;
use crate::moves::Kind;
use crate::{
    Bitboard, Castling, CastlingSide, File, IllegalMove, Move, Piece, Placement, Role, Square, Uci,
    attacks,
};

impl Placement {
    /// Finds a move by its geometry alone: a piece stands there, moves that way, has a clear path
    /// and takes no friend. Any pawn may be taken en passant, and any king and rook on squares
    /// that `castling` allows may castle.
    pub fn find_move(&self, uci: Uci, castling: Castling) -> Result<Move, IllegalMove> {
        let piece = self.get(uci.from).ok_or(IllegalMove::NoPiece(uci.from))?;
        let rooks =
            self.pieces(piece.color, Role::Rook).filter(|rook| castling.allows(uci.from, rook));
        let passed = self.pieces(!piece.color, Role::Pawn).shift(piece.color.forward());
        self.trace(piece, uci, rooks, passed)
    }

    /// The move of `piece`, given the `rooks` that may castle and the squares `passed` by pawns
    /// that may be taken en passant.
    #[inline(always)]
    pub(crate) fn trace(
        &self,
        piece: Piece,
        uci: Uci,
        rooks: Bitboard,
        passed: Bitboard,
    ) -> Result<Move, IllegalMove> {
        let Uci { from, to, promotion } = uci;
        let (Piece { color, role }, occupied) = (piece, self.occupied());
        if role == Role::King && promotion.is_none() {
            let home = Bitboard::rank(color.back_rank());
            if home.contains(from)
                && home.contains(to)
                && let Some(rook) = castling_rook(piece, uci, rooks)?
            {
                return self.trace_castle(Castle { color, king: from, rook });
            }
        }

        let push = role == Role::Pawn && from.file() == to.file();
        let pattern = attacks::pattern(piece, from, !push);
        if !pattern.contains(to) {
            return Err(IllegalMove::WrongPattern { role, from, to });
        }
        let path = attacks::between(from, to) | if push { to.into() } else { Bitboard::EMPTY };
        self.clear_of(role, path & occupied, to > from)?;
        if self.color(color).contains(to)
            && let Some(friend) = self.get(to)
        {
            return Err(IllegalMove::OwnPiece(friend, to));
        }

        let en_passant = role == Role::Pawn && !push && !occupied.contains(to);
        let promotes = role == Role::Pawn && to.rank() == (!color).back_rank();
        if en_passant && (promotes || !passed.contains(to)) {
            return Err(IllegalMove::NothingToCapture(to));
        }
        let kind = match promotion {
            None if promotes => return Err(IllegalMove::PromotionMissing { from, to }),
            None if en_passant => Kind::EnPassant,
            None => Kind::Plain,
            Some(role) if promotes && Role::PROMOTIONS.contains(&role) => Kind::Promotion(role),
            Some(_) => return Err(IllegalMove::WrongPromotion),
        };
        Ok(Move { piece, from, target: to, kind, capture: en_passant || occupied.contains(to) })
    }

    pub(crate) fn trace_castle(&self, castle: Castle) -> Result<Move, IllegalMove> {
        self.clear_of(Role::King, castle.blockers(self.occupied()), castle.rook > castle.king)?;
        Ok(castle.to_move())
    }

    /// Names the first of the `blockers` that a piece meets on its way up or down the indices.
    #[inline(always)]
    fn clear_of(&self, role: Role, blockers: Bitboard, upwards: bool) -> Result<(), IllegalMove> {
        if blockers.any()
            && let Some(on) = if upwards { blockers.first() } else { blockers.last() }
            && let Some(by) = self.get(on)
        {
            return Err(IllegalMove::Blocked { role, by, on });
        }
        Ok(())
    }
}

/// The rook that a king's move along its back rank means to castle with, in either spelling.
fn castling_rook(king: Piece, uci: Uci, rooks: Bitboard) -> Result<Option<Square>, IllegalMove> {
    if rooks.contains(uci.to) {
        return Ok(Some(uci.to));
    }
    if uci.from.file() != File::E || !matches!(uci.to.file(), File::A | File::C | File::G | File::H)
    {
        return Ok(None);
    }
    let corner = CastlingSide::of(uci.from, uci.to).corner(king.color);
    if rooks.contains(corner) { Ok(Some(corner)) } else { Err(IllegalMove::NoCastlingRight) }
}
