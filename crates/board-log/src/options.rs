//! What a reader may be told.

use std::fmt;
use std::str::FromStr;

use boardwalk_text::Encoding;

use crate::{Classes, Pattern};

/// How an input is laid out. It parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Layout {
    /// JSON, or what Python and NumPy print.
    Json,
    /// A table under a header.
    Csv,
    /// Eight lines for each board.
    Diagram,
    /// A placement, or 64 squares, within a line of any text.
    Lines,
    /// Occupancy as one number, or as eight bytes.
    Masks,
    /// Pieces lifted and placed, from the initial position.
    Events,
}

/// A word that names no [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: json csv diagram lines masks events")]
#[non_exhaustive]
pub struct UnknownLayout;

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Layout {
    type Err = UnknownLayout;

    fn from_str(word: &str) -> Result<Self, UnknownLayout> {
        let all = [Self::Json, Self::Csv, Self::Diagram, Self::Lines, Self::Masks, Self::Events];
        all.into_iter()
            .find(|layout| word.eq_ignore_ascii_case(&layout.to_string()))
            .ok_or(UnknownLayout)
    }
}

/// What a [`Reader`](crate::Reader) is told instead of guessing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding.
    pub encoding: Encoding,
    /// The layout. Lines in any other are passed over.
    pub layout: Option<Layout>,
    /// The form of a line, for a log that is not recognised.
    pub pattern: Option<Pattern>,
    /// The field that names the physical board. No other then does.
    pub source_field: Option<String>,
    /// The column or key that holds the boards.
    pub field: Option<String>,
    /// The only source to keep.
    pub source: Option<String>,
    /// A recogniser's classes, for boards that are its scores or its class numbers.
    pub classes: Option<Classes>,
}
