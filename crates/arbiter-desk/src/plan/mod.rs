//! From what the arbiter asks for, or a file says, to the edits that would do it. Nothing here changes the event.

mod action;
pub(crate) mod correction;
mod devices;
mod effects;
pub(crate) mod files;
pub(crate) mod import;
mod pairing;
pub(crate) mod phones;
mod typed;

use std::collections::{BTreeMap, HashSet};

pub(crate) use action::{Action, Place};
pub(crate) use effects::Effects;

use crate::event::{Author, Change, Edit, Entry, FilmingEdit, SeatEdit, SeatId, SectionRound};

/// A message names this many things, and counts the rest.
const MOST_NAMED: usize = 5;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) by: Author,
    pub(crate) made: Option<f64>,
    /// What the list of changes calls it. With none, its effects name it.
    pub(crate) words: String,
    pub(crate) edits: Vec<Edit>,
    /// The change that it takes back, if it does that and no more.
    undone: Option<u64>,
    read: BTreeMap<String, Option<String>>,
    /// The seats and the broadcasts that it is meant for. Whatever it takes from any other needs a question.
    own_seats: HashSet<SeatId>,
    own_broadcasts: HashSet<SectionRound>,
    /// What else the arbiter must agree to.
    pub(crate) doubts: Vec<String>,
}

impl Plan {
    pub(crate) fn new(by: Author, words: impl Into<String>) -> Self {
        Self { by, words: words.into(), ..Self::default() }
    }

    /// Adds an edit of a seat that it is meant for.
    pub(crate) fn edit(&mut self, seat: &SeatId, edit: SeatEdit) {
        self.own_seats.insert(seat.clone());
        self.edit_other(seat, edit);
    }

    fn edit_other(&mut self, seat: &SeatId, edit: SeatEdit) {
        self.edits.push(Edit::Seat(seat.clone(), edit));
    }

    pub(crate) fn film(&mut self, edit: FilmingEdit) {
        self.edits.push(Edit::Filming(edit));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.read.is_empty() && self.undone.is_none()
    }

    /// Its line in the journal, which has an id unless it is an undo.
    pub(crate) fn entry(&self, id: u64) -> Entry {
        match self.undone {
            Some(id) => Entry::Undo { id },
            None => Entry::Change(Change {
                id,
                by: self.by,
                made: self.made,
                words: self.words.clone(),
                edits: self.edits.clone(),
                read: self.read.clone(),
            }),
        }
    }
}

/// The first few of some things, and how many more there are.
pub(crate) fn listed(things: &[impl ToString], separator: &str) -> String {
    let mut named: Vec<_> = things.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    if things.len() > MOST_NAMED {
        named.push(format!("and {} more", things.len() - MOST_NAMED));
    }
    named.join(separator)
}

/// `1 game`, or `2 games`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
