//! Why a move is illegal.

use crate::{Color, Piece, Role, Square};

/// The reason that a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The side to move has lost its king.
    #[error("the game is over")]
    GameOver,
    /// The from-square is empty.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece belongs to the side that is not to move.
    #[error("it is {0}'s turn")]
    OutOfTurn(Color),
    /// The piece never moves like that.
    #[error("a {role} does not move from {from} to {to}")]
    WrongPattern {
        /// The piece.
        role: Role,
        /// Where it stands.
        from: Square,
        /// Where it was sent.
        to: Square,
    },
    /// Another piece is in the way.
    #[error("the {role} is blocked by the {} on {on}", by.role)]
    Blocked {
        /// The piece that moves.
        role: Role,
        /// The piece in its way.
        by: Piece,
        /// Where that one stands.
        on: Square,
    },
    /// The destination holds a piece of the mover's own.
    #[error("the {0} on {1} cannot be taken by its own side")]
    OwnPiece(Piece, Square),
    /// A pawn moves diagonally to this empty square, and en passant is not possible.
    #[error("the pawn has nothing to capture on {0}")]
    NothingToCapture(Square),
    /// A pawn reaches the last rank and no new piece is named.
    #[error("the pawn must promote on {to}")]
    PromotionMissing {
        /// Where the pawn stands.
        from: Square,
        /// Where it lands.
        to: Square,
    },
    /// A new piece is named for a move that is no promotion, or is a king or a pawn.
    #[error("only a pawn on the last rank promotes, and only to a queen, rook, bishop or knight")]
    WrongPromotion,
    /// The mover's king would be left in check.
    #[error("the king would be in check from {by}")]
    KingInCheck {
        /// The square of a checking piece.
        by: Square,
    },
    /// King and rook have no right to castle.
    #[error("there is no right to castle on that side")]
    NoCastlingRight,
    /// The king would castle out of, through or into check on this square.
    #[error("the king cannot castle while {0} is attacked")]
    CastlingAttacked(Square),
    /// No piece answers to a move in SAN.
    #[error("no {0} can move to {1}")]
    NoSuchPiece(Piece, Square),
    /// Several pieces answer to a move in SAN.
    #[error("the pieces on {0} and {1} can both make that move")]
    Ambiguous(Square, Square),
    /// The [`Move`](crate::Move) was found in a position with other pieces on its squares.
    #[error("the move belongs to another position")]
    OtherPosition,
    /// A rule of the variant forbids it.
    #[error("{0}")]
    Variant(&'static str),
}
