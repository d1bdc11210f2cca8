//! What a caller may choose.

use board_core::Setup;

use crate::{Correction, Costs, Orientation, Variant};

/// A word that is not one of those expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct UnknownName(pub(crate) &'static str);

/// Declares an enum whose values parse from and display as the given words.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $(
                $(#[$variant_meta])*
                #[doc = concat!("Written `", $word, "`.")]
                #[cfg_attr(feature = "serde", serde(rename = $word))]
                $variant,
            )*
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $(if word.eq_ignore_ascii_case($word) { return Ok(Self::$variant); })*
                Err($crate::UnknownName(concat!("one of:", $(" ", $word),*)))
            }
        }
    };
}
pub(crate) use named;

/// How a [`Recorder`](crate::Recorder) or a [`Session`](crate::Session) works. The default records standard chess exactly.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The rules.
    pub variant: Variant,
    /// The position from which games start, instead of what their first board suggests.
    pub start: Option<Setup>,
    /// Which way up the boards are, instead of a guess.
    pub orientation: Option<Orientation>,
    /// Whether to find the game that best explains an imperfect log, instead of refusing it.
    pub repair: bool,
    /// What repair charges for each thing that may happen.
    pub costs: Costs,
    /// Corrections of the games to come. Any of them turns on `repair`.
    pub corrections: Vec<Correction>,
    /// How many games came before this recorder's first.
    pub earlier_games: u64,
}

impl Options {
    /// The default, with `repair` on.
    pub fn repairing() -> Self {
        Self { repair: true, ..Self::default() }
    }
}
