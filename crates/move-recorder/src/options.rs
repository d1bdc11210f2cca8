//! What a caller may choose.

use std::fmt;
use std::str::FromStr;

use board_core::{San, Setup};

use crate::{Orientation, Variant};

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

/// How a [`Recorder`](crate::Recorder) works. The default records standard chess exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// Moves to pin. Any of them turns on `repair`.
    pub fixes: Vec<Fix>,
    /// How many games came before this recorder's first.
    pub earlier_games: u64,
}

impl Options {
    /// The default, with `repair` on.
    pub fn repairing() -> Self {
        Self { repair: true, ..Self::default() }
    }
}

/// A correction. It parses from and displays as `[GAME:]PLY=MOVE`, where the move is SAN, UCI or
/// `end`: `23=Nxe5` pins ply 23 of game 1, and `2:61=end` ends game 2 before ply 61.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub(crate) game: u64,
    pub(crate) ply: u32,
    /// `None` ends the game.
    pub(crate) san: Option<San>,
}

impl Fix {
    /// The number of the game, from 1.
    pub fn game(&self) -> u64 {
        self.game
    }
}

impl FromStr for Fix {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let parse = || {
            let (place, what) = text.split_once('=')?;
            let (game, ply) = place.split_once(':').unwrap_or(("1", place));
            let san = if what == "end" { None } else { Some(what.parse().ok()?) };
            Some(Self { game: game.parse().ok()?, ply: ply.parse().ok()?, san })
        };
        parse()
            .filter(|fix| fix.game > 0 && fix.ply > 0)
            .ok_or(UnknownName("[GAME:]PLY=MOVE, counting from 1, such as 23=Nxe5 or 2:61=end"))
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}=", self.game, self.ply)?;
        match self.san {
            Some(san) => san.fmt(f),
            None => f.write_str("end"),
        }
    }
}
