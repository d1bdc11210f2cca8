//! What a reader may be told.

use boardwalk_text::Encoding;

use crate::{Classes, Layout, Pattern};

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
