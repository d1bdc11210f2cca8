//! A valid position, in which only legal moves are played.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::{
    Bitboard, Color, IllegalMove, Move, Piece, Placement, Role, Rules, Setup, Square, Standard,
    attacks,
};

/// A valid position of the variant `R`. It parses from and displays as FEN.
///
/// Positions are equal, and hash alike, when they count as a repetition: the same pieces, turn,
/// castling rights and possible en passant capture. The two counters are left out.
#[derive(Clone, Copy)]
pub struct Position<R: Rules = Standard> {
    // `en_passant` is only known to be plausible here; `Self::en_passant` settles it.
    setup: Setup,
    rules: PhantomData<R>,
}

impl<R: Rules> Position<R> {
    /// The initial position of standard chess.
    pub fn initial() -> Self {
        Self::assumed(Setup::default())
    }

    /// The position of a setup that is known to be valid.
    #[inline(always)]
    pub(crate) fn assumed(setup: Setup) -> Self {
        Self { setup, rules: PhantomData }
    }

    /// The fields of the FEN.
    #[inline]
    pub fn setup(&self) -> Setup {
        Setup { en_passant: self.en_passant(), ..self.setup }
    }

    /// The pieces.
    #[inline(always)]
    pub fn placement(&self) -> &Placement {
        &self.setup.placement
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.setup.turn
    }

    /// The squares of the rooks that may still castle.
    #[inline(always)]
    pub fn castling_rights(&self) -> Bitboard {
        self.setup.castling_rights
    }

    #[inline(always)]
    pub(crate) fn passed_square(&self) -> Option<Square> {
        self.setup.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.setup.halfmove_clock
    }

    /// The number of the move in progress, from 1.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.setup.fullmove_number
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.placement().checkers::<R>(self.turn()).any()
    }

    /// The piece that a move of this position takes. For all that a blast destroys, see
    /// [`Placement::casualties`].
    #[inline]
    pub fn captured(&self, mv: Move) -> Option<Piece> {
        self.placement().get(mv.captured_square()?)
    }

    /// Plays a move that has been tried.
    #[inline(always)]
    pub(crate) fn accept(&mut self, mv: Move, after: Placement, destroyed: Bitboard) -> Move {
        self.setup.placement = after;
        self.complete(mv, destroyed);
        mv
    }

    /// Plays a move that was found in this position, without checking it again. Any other move
    /// leaves an unspecified position.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let destroyed = self.setup.placement.apply::<R>(mv);
        self.complete(mv, destroyed);
    }

    /// Brings all but the pieces up to date after a move.
    #[inline(always)]
    fn complete(&mut self, mv: Move, destroyed: Bitboard) {
        let (setup, us) = (&mut self.setup, mv.piece.color);
        setup.castling_rights &= !(destroyed | mv.from);
        if mv.piece.role == Role::King {
            setup.castling_rights &= !Bitboard::rank(us.back_rank());
        }
        if !R::ORTHODOX_CAPTURES && mv.capture {
            setup.castling_rights &= !kingless_ranks(&setup.placement);
        }

        let is_pawn = mv.piece.role == Role::Pawn;
        let passed = mv.from.offset(us.forward());
        let capturers = attacks::pawns(us, passed.into()) & setup.placement.pieces(!us, Role::Pawn);
        let leapt = is_pawn & (mv.target == passed.offset(us.forward()));
        self.hand_over(us, is_pawn | mv.capture);
        self.setup.en_passant = (leapt & capturers.any()).then_some(passed);
    }

    /// Passes the turn, as the null move of PGN does. A side in check cannot pass.
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        if self.placement().pieces(self.turn(), Role::King).is_empty() {
            return Err(IllegalMove::GameOver);
        }
        if let Some(by) = self.placement().checkers::<R>(self.turn()).first() {
            return Err(IllegalMove::KingInCheck { by });
        }
        self.pass_unchecked();
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn pass_unchecked(&mut self) {
        self.hand_over(self.turn(), false);
        self.setup.en_passant = None;
    }

    #[inline(always)]
    fn hand_over(&mut self, mover: Color, resets_clock: bool) {
        let setup = &mut self.setup;
        setup.halfmove_clock =
            if resets_clock { 0 } else { setup.halfmove_clock.saturating_add(1) };
        setup.fullmove_number =
            setup.fullmove_number.saturating_add(u32::from(mover == Color::Black));
        setup.turn = !mover;
    }

    fn identity(&self) -> (&Placement, Color, Bitboard, Option<Square>) {
        (self.placement(), self.turn(), self.castling_rights(), self.en_passant())
    }
}

/// The back ranks of the sides that have lost their king, and with it the right to castle.
#[inline(always)]
pub(crate) fn kingless_ranks(placement: &Placement) -> Bitboard {
    let mut ranks = Bitboard::EMPTY;
    for color in Color::ALL {
        if placement.pieces(color, Role::King).is_empty() {
            ranks |= Bitboard::rank(color.back_rank());
        }
    }
    ranks
}

impl<R: Rules> Default for Position<R> {
    fn default() -> Self {
        Self::initial()
    }
}

impl<R: Rules> PartialEq for Position<R> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<R: Rules> Eq for Position<R> {}

impl<R: Rules> Hash for Position<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl<R: Rules> fmt::Debug for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position<{}>({self})", R::NAME)
    }
}
