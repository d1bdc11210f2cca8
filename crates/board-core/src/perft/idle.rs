//! Moves that are too far from the opponent's pieces to change the number of replies.
//!
//! Each of them has as many replies as passing has, so perft counts those once. It only does so
//! under rules that are [`Rules::LOCAL`].

use crate::castle::Castle;
use crate::move_list::{MoveSets, Origin, Sink};
use crate::{Bitboard, CastlingSide, Color, Position, Rank, Role, Rules, Square, attacks};

/// Counts the idle moves that it is given, and passes on the others.
pub(super) struct IdleCounter<'a> {
    pub(super) idle: u32,
    others: &'a mut MoveSets,
    /// For each role, the squares that it cannot leave or enter without perhaps changing the replies.
    felt: [Bitboard; 6],
    /// Where a pawn that advances two squares might be taken en passant.
    beside_pawns: Bitboard,
}

impl<'a> IdleCounter<'a> {
    #[inline(always)]
    pub(super) fn new<R: Rules>(
        position: &Position<R>,
        us: Color,
        their_king: Square,
        others: &'a mut MoveSets,
    ) -> Self {
        let placement = position.placement();
        let zone = king_zone(position, !us, their_king);
        let mut by_all = zone | ground(position, !us);

        // Any slider on a line through the king may pin. Elsewhere it needs a clear view.
        let [rank, file, diagonal, antidiagonal] = attacks::lines(their_king);
        let blockers = placement.occupied() ^ their_king;
        let by_rooks = rank | file | attacks::sliders(zone, Bitboard::EMPTY, blockers);
        let by_bishops =
            diagonal | antidiagonal | attacks::sliders(Bitboard::EMPTY, zone, blockers);
        for square in zone {
            for sniper in placement.snipers(square) & placement.color(us) {
                by_all |= attacks::between(square, sniper);
            }
        }
        let felt = [
            by_all | attacks::pawns(!us, zone),
            by_all | attacks::knights(zone),
            by_all | by_bishops,
            by_all | by_rooks,
            by_all | by_bishops | by_rooks,
            Bitboard::FULL,
        ];
        let their_pawns = placement.pieces(!us, Role::Pawn);
        let beside_pawns = attacks::pawns(!us, their_pawns).shift(us.forward());
        Self { idle: 0, others, felt, beside_pawns }
    }
}

impl Sink for IdleCounter<'_> {
    #[inline(always)]
    fn add(&mut self, origin: Origin, targets: Bitboard) {
        let felt = match origin {
            Origin::Piece(role, from) if !self.felt[role as usize].contains(from) => {
                self.felt[role as usize]
            }
            Origin::Pawns(step) => {
                let felt = self.felt[Role::Pawn as usize];
                let exposed = if step.abs() == 16 { self.beside_pawns } else { Bitboard::EMPTY };
                felt | felt.shift(step) | exposed
            }
            _ => Bitboard::FULL,
        };
        self.idle += (targets & !felt).len();
        self.others.add(origin, targets & felt);
    }
}

/// The squares whose safety matters to a king: its own, and those that it may step on or cross.
#[inline(always)]
fn king_zone<R: Rules>(position: &Position<R>, color: Color, king: Square) -> Bitboard {
    let placement = position.placement();
    let mut zone = attacks::king(king) & !placement.color(color) | king;
    for rook in position.castling_rights() & placement.color(color) {
        let castle = Castle { color, king, rook };
        if castle.blockers(placement.occupied()).is_empty() {
            zone |= castle.crossing() | CastlingSide::of(king, rook).king_goal(color);
        }
    }
    zone
}

/// A side's pieces, and the squares on which an enemy would help or hinder them.
#[inline(always)]
fn ground<R: Rules>(position: &Position<R>, color: Color) -> Bitboard {
    let placement = position.placement();
    let (pieces, occupied) = (placement.color(color), placement.occupied());
    let pawns = placement.pieces(color, Role::Pawn);
    let pushes = pawns.shift(color.forward());
    let leaps = (pushes & Bitboard::rank(color.relative(Rank::Third))).shift(color.forward());
    let mut ground = pieces | pushes | leaps | attacks::pawns(color, pawns);
    ground |= placement.slider_attacks(color, occupied);
    if !R::ORTHODOX_CAPTURES {
        ground |= attacks::knights(placement.pieces(color, Role::Knight));
    }
    if (position.castling_rights() & pieces).any() {
        ground |= Bitboard::rank(color.back_rank());
    }
    ground
}
