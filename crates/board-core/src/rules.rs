//! What a variant may change.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{
    Bitboard, Castling, Color, IllegalMove, InvalidPosition, KingSafety, Move, Placement, Position,
    Role, Square, invalid,
};

/// A variant of chess. Every hook defaults to standard chess and is dispatched statically.
///
/// Pieces move and castle as usual in every variant. A variant says what a capture does, where a
/// king is safe, which positions are valid and which are dead. The `atomic-sim` crate is an
/// example.
pub trait Rules: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// The name in a PGN `Variant` tag.
    const NAME: &'static str;

    /// The squares from which king and rook may castle.
    const CASTLING: Castling = Castling::Classical;

    /// Whether a capture only replaces its victim. If not, [`Rules::blast`] says what it does and
    /// [`Rules::legal_captures`] when it may be made.
    const ORTHODOX_CAPTURES: bool = true;

    /// Whether a piece other than a king bears on the enemy's moves only by standing in their way
    /// or their reach, or by checking or pinning. Then [`Position::perft`] takes a shortcut.
    const LOCAL: bool = false;

    /// The squares that are emptied once a capturer has landed on `centre`.
    #[inline(always)]
    fn blast(_placement: &Placement, _centre: Square) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Those of `targets` on which a capture is legal. `vacated` gives, for a target, the squares
    /// that the capturer and its victim leave. Kings' captures are asked about too.
    #[inline(always)]
    fn legal_captures(
        safety: &KingSafety<'_>,
        targets: Bitboard,
        vacated: impl Fn(Square) -> Bitboard,
    ) -> Bitboard {
        targets.filter(|to| !safety.is_exposed(vacated(to), to.into()))
    }

    /// The squares on which the king of `color` cannot be in check.
    #[inline(always)]
    fn sanctuary(_placement: &Placement, _color: Color) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Judges one move by the placement that it leaves. It must agree with the hooks above, which
    /// judge moves by the set.
    #[inline(always)]
    fn judge(mv: Move, after: &Placement) -> Result<(), IllegalMove> {
        match after.checkers::<Self>(mv.piece().color).first() {
            Some(by) => Err(IllegalMove::KingInCheck { by }),
            None => Ok(()),
        }
    }

    /// Checks the number of kings and other pieces.
    fn validate_material(placement: &Placement, _turn: Color) -> Result<(), InvalidPosition> {
        Color::ALL.into_iter().try_for_each(|color| invalid::orthodox_material(placement, color))
    }

    /// Whether neither side has the material to win.
    fn is_insufficient_material(position: &Position<Self>) -> bool {
        let placement = position.placement();
        let (bishops, knights) = (placement.role(Role::Bishop), placement.role(Role::Knight));
        let men = placement.occupied() & !placement.role(Role::King);
        let one_shade = (men & Bitboard::LIGHT).is_empty() || (men & !Bitboard::LIGHT).is_empty();
        (men == bishops && one_shade) || (men == knights && !men.several())
    }
}

/// Standard chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standard;

impl Rules for Standard {
    const NAME: &'static str = "Standard";
    const LOCAL: bool = true;
}

/// Chess960: standard chess in which king and rook castle from wherever they start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chess960;

impl Rules for Chess960 {
    const NAME: &'static str = "Chess960";
    const CASTLING: Castling = Castling::Chess960;
    const LOCAL: bool = true;
}
