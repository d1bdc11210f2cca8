//! Which physical board each snapshot comes from.

use std::collections::HashSet;
use std::sync::Arc;

use crate::bookmark;
use crate::labels::Source;
use crate::{Cells, Event, Item, MAX_SOURCES, ReadError, ReadErrorKind};
use boardwalk_text::folded;

/// With this many different values and no repeat, a field numbers the snapshots.
const MOST_HELD: usize = 512;

/// A field such as `board` may name the boards of a feed, or number the snapshots of one board.
/// Items are held until the values show which.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub(crate) wanted: Option<String>,
    is_naming: Option<bool>,
    held: Vec<(Item, Option<Arc<str>>)>,
    /// The values and boards of those held.
    trial: Vec<(Arc<str>, Cells)>,
    known: HashSet<Arc<str>>,
    pub(crate) has_wanted: bool,
}

impl Sources {
    pub(crate) fn is_idle(&self) -> bool {
        self.held.is_empty() && self.wanted.is_none()
    }

    /// Takes an item, with what its record says of its source.
    pub(crate) fn take(&mut self, item: Item, source: Option<&Source>, out: &mut impl FnMut(Item)) {
        let source = source.map(|source| (Arc::clone(&source.name), source.is_sure()));
        let is_open = self.is_naming.is_none() && self.wanted.is_none();
        match source {
            Some((name, false)) if is_open => {
                if let Ok(Event::Board(board)) = &item
                    && board.has_board()
                {
                    self.judge(&name, board.cells);
                }
                self.held.push((item, Some(name)));
            }
            Some((_, false)) if self.is_naming == Some(false) => self.pass(item, None, out),
            source if !self.held.is_empty() => self.held.push((item, source.map(|(name, _)| name))),
            source => self.pass(item, source.map(|(name, _)| name), out),
        }
        if self.is_naming.is_some() || self.held.len() > MOST_HELD {
            self.flush(out);
        }
    }

    /// A name comes round again, or stays while its board changes. Numbered snapshots instead drift away from
    /// the first by steps, though each may be sent more than once.
    fn judge(&mut self, name: &Arc<str>, cells: Cells) {
        if self.trial.last() == Some(&(name.clone(), cells)) {
            return;
        }
        if self.trial.iter().any(|(known, _)| known == name) {
            self.is_naming = Some(true);
            return;
        }
        self.trial.push((name.clone(), cells));
        let longest_step =
            self.trial.windows(2).map(|pair| pair[0].1.difference(&pair[1].1).len()).max();
        if longest_step.is_some_and(|step| self.trial[0].1.difference(&cells).len() >= step + 2) {
            self.is_naming = Some(false);
        }
    }

    pub(crate) fn flush(&mut self, out: &mut impl FnMut(Item)) {
        if !self.held.is_empty() {
            // A value that has been the same on several boards has counted nothing.
            let is_naming =
                *self.is_naming.get_or_insert(self.trial.len() == 1 && self.held.len() > 1);
            for (item, name) in std::mem::take(&mut self.held) {
                self.pass(item, if is_naming { name } else { None }, out);
            }
        }
    }

    fn pass(&mut self, mut item: Item, name: Option<Arc<str>>, out: &mut impl FnMut(Item)) {
        let is_wanted = self.wanted.is_none()
            || self.wanted.as_deref().map(folded) == name.as_deref().map(folded);
        match &mut item {
            Ok(Event::Board(_)) | Err(ReadError { board: Some(_), .. }) if !is_wanted => {
                return;
            }
            Ok(Event::Board(reading)) if !reading.has_board() => reading.source = name,
            Ok(Event::Board(board)) => {
                self.has_wanted = true;
                self.known.extend(name.clone());
                if self.known.len() > MAX_SOURCES {
                    return out(Err(ReadError::new(
                        ReadErrorKind::TooManySources,
                        bookmark::place(board.bookmark),
                    )));
                }
                board.source = name;
            }
            Err(error) => error.source = name.or(error.source.take()),
            Ok(Event::NewGame) => {}
        }
        out(item);
    }
}
