//! A title such as `Round 3, board 12` seems to name the source of the one board below it, and would part that
//! from the rest of its game. So a field names a board only if it names the board before or after it too.

use super::sources::Sources;
use crate::Item;
use crate::labels::Labels;

/// No board waits for the next behind more errors and readings of the clock than this.
const MOST_HELD: usize = 100;

/// What an item is to the titles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A board whose labels were written above it.
    Diagram,
    /// A board whose labels are in its own record.
    Board,
    Other,
}

/// The stage before the [`Sources`].
#[derive(Debug, Default)]
pub(crate) struct Titles {
    pub(crate) sources: Sources,
    /// The labels of the last board that was handed on.
    last: Labels,
    /// A board that a new field names, and whatever has come since.
    held: Vec<(Item, Labels)>,
}

impl Titles {
    /// Whether a board with no labels may be handed on past this stage.
    pub(super) fn is_idle(&self) -> bool {
        self.held.is_empty() && self.last.source.is_none() && self.sources.is_idle()
    }

    pub(super) fn take(
        &mut self,
        item: Item,
        kind: Kind,
        labels: Labels,
        out: &mut impl FnMut(Item),
    ) {
        if kind == Kind::Other {
            self.held.push((item, labels));
            if self.held.len() == 1 || self.held.len() > MOST_HELD {
                self.hand_on(out);
            }
            return;
        }
        if let Some((_, held)) = self.held.first_mut() {
            held.keep_sources(|rank| self.last.has_source(rank) || labels.has_source(rank));
            self.last = held.clone();
            self.hand_on(out);
        }
        // A record with a serial number is no title, and a live board must not wait.
        let may_be_title = labels.source.as_ref().is_some_and(|source| {
            !self.last.has_source(source.rank) && (kind == Kind::Diagram || !source.is_sure())
        });
        if may_be_title {
            self.held.push((item, labels));
        } else {
            self.sources.take(item, labels.source.as_ref(), out);
            self.last = labels;
        }
    }

    /// Hands on all that is held, after so many `boards` in all. The only board of an input keeps its name.
    pub(super) fn flush(&mut self, boards: u64, out: &mut impl FnMut(Item)) {
        if let Some((_, held)) = self.held.first_mut()
            && boards > 1
        {
            held.keep_sources(|rank| self.last.has_source(rank));
        }
        self.hand_on(out);
        self.sources.flush(out);
    }

    /// Takes an error, or the start of a game.
    pub(super) fn take_unlabelled(&mut self, item: Item, out: &mut impl FnMut(Item)) {
        self.take(item, Kind::Other, Labels::default(), out);
    }

    fn hand_on(&mut self, out: &mut impl FnMut(Item)) {
        for (item, labels) in self.held.drain(..) {
            self.sources.take(item, labels.source.as_ref(), out);
        }
    }
}
