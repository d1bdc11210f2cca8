//! The legal move generator. Pin and check masks decide legality, so no move is tried and undone.

use crate::castle::Castle;
use crate::move_list::{Origin, Sink};
use crate::{
    Bitboard, Color, File, KingSafety, MoveList, Piece, Position, Rank, Role, Rules, Square,
    attacks,
};

impl<R: Rules> Position<R> {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new(self.turn(), self.placement().color(!self.turn()));
        generate(self, self.turn(), &mut moves.sets);
        moves
    }

    /// The legal moves that take a piece.
    pub fn captures(&self) -> MoveList {
        let mut moves = self.legal_moves();
        moves.sets.keep_captures();
        moves
    }
}

/// Hands every legal move to `sink`. `us` is the side to move: a caller that passes a constant
/// gets code specialised for that side.
#[inline(always)]
pub(crate) fn generate<R: Rules>(position: &Position<R>, us: Color, sink: &mut impl Sink) {
    let placement = position.placement();
    let Some(king) = placement.pieces(us, Role::King).first() else { return };
    let generator = Generator {
        position,
        us,
        safety: KingSafety::new(placement, us, king, R::sanctuary(placement, us)),
        occupied: placement.occupied(),
        enemies: placement.color(!us),
    };
    generator.pawns(sink);
    generator.pieces(Role::Knight, sink);
    generator.pieces(Role::Bishop, sink);
    generator.pieces(Role::Rook, sink);
    generator.pieces(Role::Queen, sink);
    generator.king(sink);
}

struct Generator<'a, R: Rules> {
    position: &'a Position<R>,
    us: Color,
    safety: KingSafety<'a>,
    occupied: Bitboard,
    enemies: Bitboard,
}

impl<R: Rules> Generator<'_, R> {
    /// The squares on which the masks alone say whether a piece may land.
    #[inline(always)]
    fn masked_squares(&self) -> Bitboard {
        if R::ORTHODOX_CAPTURES { !self.occupied | self.enemies } else { !self.occupied }
    }

    /// The legal captures within `reach`, where the variant judges them itself.
    #[inline(always)]
    fn variant_captures(&self, reach: Bitboard, from: impl Fn(Square) -> Square) -> Bitboard {
        if R::ORTHODOX_CAPTURES {
            return Bitboard::EMPTY;
        }
        R::legal_captures(&self.safety, reach & self.enemies, |to| Bitboard::from(from(to)) | to)
    }

    #[inline(always)]
    fn pieces(&self, role: Role, sink: &mut impl Sink) {
        let allowed = self.masked_squares() & self.safety.evasions;
        for from in self.position.placement().pieces(self.us, role) {
            let reach = attacks::of(Piece::new(self.us, role), from, self.occupied);
            let mut targets = reach & allowed;
            if self.safety.pinned.contains(from) {
                targets &= self.safety.pin_line(from);
            }
            sink.add(Origin::Piece(role, from), targets | self.variant_captures(reach, |_| from));
        }
    }

    #[inline(always)]
    fn pawns(&self, sink: &mut impl Sink) {
        let pawns = self.position.placement().pieces(self.us, Role::Pawn);
        let forward = self.us.forward();
        let [_, file, diagonal, antidiagonal] = attacks::lines(self.safety.king());
        let (west_line, east_line) = match self.us {
            Color::White => (antidiagonal, diagonal),
            Color::Black => (diagonal, antidiagonal),
        };

        let pushes = (pawns & (!self.safety.pinned | file)).shift(forward) & !self.occupied;
        let leaps = (pushes & self.rank(Rank::Third)).shift(forward) & !self.occupied;
        let pushes = pushes & self.safety.evasions;
        let west = self.pawn_captures(pawns & !Bitboard::file(File::A), forward - 1, west_line);
        let east = self.pawn_captures(pawns & !Bitboard::file(File::H), forward + 1, east_line);

        let last = self.rank(Rank::Eighth);
        sink.add(Origin::Pawns(forward), pushes & !last);
        sink.add(Origin::Pawns(2 * forward), leaps & self.safety.evasions);
        sink.add(Origin::Pawns(forward - 1), west & !last);
        sink.add(Origin::Pawns(forward + 1), east & !last);
        if ((pushes | west | east) & last).any() {
            sink.add(Origin::Promotions(forward), pushes & last);
            sink.add(Origin::Promotions(forward - 1), west & last);
            sink.add(Origin::Promotions(forward + 1), east & last);
        }

        if let Some(to) = self.position.passed_square() {
            for from in attacks::pawns(!self.us, to.into()) & pawns {
                let vacated = Bitboard::from(from) | to.offset(-forward);
                sink.add(
                    Origin::EnPassant(from),
                    R::legal_captures(&self.safety, to.into(), |_| vacated),
                );
            }
        }
    }

    #[inline(always)]
    fn pawn_captures(&self, pawns: Bitboard, step: i8, pin_line: Bitboard) -> Bitboard {
        if R::ORTHODOX_CAPTURES {
            (pawns & (!self.safety.pinned | pin_line)).shift(step)
                & self.enemies
                & self.safety.evasions
        } else {
            self.variant_captures(pawns.shift(step), |to| to.offset(-step))
        }
    }

    #[inline(always)]
    fn king(&self, sink: &mut impl Sink) {
        let (placement, color, king) = (self.position.placement(), self.us, self.safety.king());
        let reach = attacks::king(king);
        let steps = reach & self.masked_squares();
        let captures = self.variant_captures(reach, |_| king);
        let dangers = placement.dangers::<R>(color, self.occupied ^ king);
        sink.add(Origin::Piece(Role::King, king), steps & !dangers | captures);
        for rook in self.position.castling_rights() & self.rank(Rank::First) {
            let castle = Castle { color, king, rook };
            if castle.blockers(self.occupied).is_empty()
                && (castle.crossing() & dangers).is_empty()
                && castle.lands_safely::<R>(placement, dangers)
            {
                sink.add(Origin::Castle(king), rook.into());
            }
        }
    }

    #[inline(always)]
    fn rank(&self, rank: Rank) -> Bitboard {
        Bitboard::rank(self.us.relative(rank))
    }
}
