//! Logs whose form the caller states, as a regular expression.

pub(crate) mod suggestion;

use std::str::FromStr;

use regex_lite::Regex;

use crate::Layout;

/// The groups that hold a board or change one, and those that label it.
pub(crate) const CONTENTS: [&str; 4] = ["board", "rank", "lift", "place"];
pub(crate) const LABELS: [&str; 2] = ["time", "source"];

/// The form of the lines of a log: a regular expression with named groups. Other lines are passed over.
///
/// | group | what it holds |
/// |---|---|
/// | `board` | a whole board: a FEN, 64 squares, a list or a mask |
/// | `rank` | one rank, of which eight in a row make a board |
/// | `lift`, `place` | a square that a piece leaves or comes to: a name, an index, or a row and a column |
/// | `time` | seconds, or a time of day with any date |
/// | `source` | the name of the physical board |
#[derive(Clone, Debug)]
pub struct Pattern(pub(crate) Regex);

/// Text that is no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPattern {
    /// It is no regular expression, for this reason.
    #[error("{0}")]
    Syntax(String),
    /// A group has this name, which means nothing.
    #[error("`{0}` is no group; the names are board, rank, lift, place, time and source")]
    UnknownGroup(String),
    /// No group holds a board or a square.
    #[error("it needs a group named board, rank, lift or place, as in (?<board>\\S+)")]
    NoContents,
    /// Pieces would only ever be lifted, or only placed, since the group of this name is missing.
    #[error("it needs a group named {0} too, as in (?<lift>\\w\\d) up|(?<place>\\w\\d) down")]
    OneSided(&'static str),
}

/// The group without which some groups of contents can make no move.
pub(crate) fn lacking(contents: &[&str]) -> Option<&'static str> {
    match contents {
        ["lift"] => Some("place"),
        ["place"] => Some("lift"),
        _ => None,
    }
}

impl FromStr for Pattern {
    type Err = InvalidPattern;

    fn from_str(text: &str) -> Result<Self, InvalidPattern> {
        let regex = Regex::new(text).map_err(|error| InvalidPattern::Syntax(error.to_string()))?;
        let names = || regex.capture_names().flatten();
        if let Some(name) = names().find(|name| !CONTENTS.contains(name) && !LABELS.contains(name))
        {
            return Err(InvalidPattern::UnknownGroup(name.to_owned()));
        }
        let contents: Vec<_> = names().filter(|name| CONTENTS.contains(name)).collect();
        if contents.is_empty() {
            return Err(InvalidPattern::NoContents);
        }
        match lacking(&contents) {
            Some(group) => Err(InvalidPattern::OneSided(group)),
            None => Ok(Self(regex)),
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl Eq for Pattern {}

impl Pattern {
    /// The layout that its groups leave no doubt about.
    pub(crate) fn layout(&self) -> Option<Layout> {
        let has = |wanted| self.0.capture_names().any(|name| name == Some(wanted));
        (has("rank") && !has("board")).then_some(Layout::Diagram)
    }
}
