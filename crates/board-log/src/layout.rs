//! The layouts of a log, by name.

use strum::{Display, EnumString, VariantNames};

/// How an input is laid out. It parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownLayout, parse_err_fn = unknown)]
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
#[error("expected one of: {}", Layout::VARIANTS.join(" "))]
#[non_exhaustive]
pub struct UnknownLayout;

fn unknown(_word: &str) -> UnknownLayout {
    UnknownLayout
}
