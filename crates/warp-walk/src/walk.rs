//! The walker, and the two readings of "back".

use strum::{Display, EnumString};

use crate::{Entry, NoHistory, Table};

/// What "back" means. The readings part when two backs follow each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownBack, parse_err_fn = unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Back {
    /// `pop`: forget the current square, like a browser's Back.
    #[default]
    Pop,
    /// `bounce`: move to the square just left, as a new visit, like `cd -`.
    Bounce,
}

/// A word that is neither `pop` nor `bounce`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `pop` or `bounce`")]
#[non_exhaustive]
pub struct UnknownBack;

fn unknown(_word: &str) -> UnknownBack {
    UnknownBack
}

/// One move of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// The number of the move, from 1.
    pub number: usize,
    /// The square that the walker leaves.
    pub from: u32,
    /// What the table says there.
    pub entry: Entry,
    /// The square that the walker reaches.
    pub to: u32,
}

/// The moves of a walk. It ends after the last move, or after an error.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    table: &'a Table,
    back: Back,
    made: usize,
    history: Vec<u32>,
}

impl Table {
    /// The walk from square 1.
    pub fn walk(&self, back: Back) -> Walk<'_> {
        Walk { table: self, back, made: 0, history: vec![1] }
    }
}

impl Walk<'_> {
    /// The visits that the walker remembers, oldest first. The last is where it stands.
    pub fn history(&self) -> &[u32] {
        &self.history
    }
}

impl Iterator for Walk<'_> {
    type Item = Result<Step, NoHistory>;

    fn next(&mut self) -> Option<Self::Item> {
        let (number, from) = (self.made + 1, *self.history.last()?);
        let entry = self.table.entry(from, number)?;
        self.made = number;
        let to = match (entry, &self.history[..]) {
            (Entry::Warp(to), _) | (Entry::Back, &[.., to, _]) => to,
            (Entry::Back, _) => {
                self.made = self.table.moves();
                return Some(Err(NoHistory { number, square: from }));
            }
        };
        if (entry, self.back) == (Entry::Back, Back::Pop) {
            self.history.pop();
        } else {
            self.history.push(to);
        }
        Some(Ok(Step { number, from, entry, to }))
    }
}
