//! The rules that the recorder knows, chosen at run time.

use board_core::{Castling, Rules};
use strum::{Display, EnumString, VariantNames};

use crate::UnknownName;

/// The rules of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Variant {
    /// Standard chess.
    #[default]
    Standard,
    /// Chess960.
    Chess960,
    /// Atomic chess.
    Atomic,
}

/// Evaluates `$body` with the type `$rules` standing for a variant's [`Rules`]. This is the one
/// place where a variant's name meets its type.
#[macro_export]
macro_rules! with_rules {
    ($variant:expr, $rules:ident => $body:expr) => {
        match $variant {
            $crate::Variant::Standard => {
                type $rules = $crate::rules::Standard;
                $body
            }
            $crate::Variant::Chess960 => {
                type $rules = $crate::rules::Chess960;
                $body
            }
            $crate::Variant::Atomic => {
                type $rules = $crate::rules::Atomic;
                $body
            }
        }
    };
}

/// What [`with_rules`] names, so that its callers need not depend on it.
pub mod rules {
    pub use atomic_sim::Atomic;
    pub use board_core::{Chess960, Standard};
}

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
