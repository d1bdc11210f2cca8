//! The rules that the recorder knows, chosen at run time.

use board_core::{Castling, Rules};

use crate::options::named;

named! {
    /// The rules of a game.
    #[derive(Default)]
    Variant {
        /// Standard chess.
        #[default]
        Standard = "standard",
        /// Chess960.
        Chess960 = "chess960",
        /// Atomic chess.
        Atomic = "atomic",
    }
}

/// Evaluates `$body` with the type `$rules` standing for a variant's [`Rules`]. This is the one
/// place where a variant's name meets its type.
macro_rules! with_rules {
    ($variant:expr, $rules:ident => $body:expr) => {
        match $variant {
            $crate::Variant::Standard => {
                type $rules = board_core::Standard;
                $body
            }
            $crate::Variant::Chess960 => {
                type $rules = board_core::Chess960;
                $body
            }
            $crate::Variant::Atomic => {
                type $rules = atomic_sim::Atomic;
                $body
            }
        }
    };
}
pub(crate) use with_rules;

impl Variant {
    /// The name in a PGN `Variant` tag.
    pub fn tag(self) -> &'static str {
        with_rules!(self, R => R::NAME)
    }

    /// How castling is written in UCI, and which rights a set-up is given.
    pub fn castling(self) -> Castling {
        if self == Self::Chess960 { Castling::Chess960 } else { Castling::Classical }
    }
}
