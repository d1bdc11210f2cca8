//! The error of every enum that parses from a word.

use strum::VariantNames;

/// A word that is not one of those expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", .0.join(" "))]
pub struct UnknownName(pub &'static [&'static str]);

impl UnknownName {
    pub(crate) fn of<T: VariantNames>(_word: &str) -> Self {
        Self(T::VARIANTS)
    }
}
