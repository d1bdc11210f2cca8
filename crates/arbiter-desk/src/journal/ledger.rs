//! What the journal knows of the files and of lichess.

use std::collections::HashMap;

use crate::event::{Entry, Rest, SectionRound};

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    /// The digests of all that a round's file has been given, the latest last.
    written: HashMap<SectionRound, Vec<u32>>,
    rests: HashMap<SectionRound, Rest>,
    pushed: HashMap<SectionRound, u32>,
    /// How many damaged lines the files have been searched for.
    pub(crate) damaged_lines: usize,
}

impl Ledger {
    pub(crate) fn note(&mut self, entry: &Entry) {
        match entry {
            Entry::Written { part, digest, rest } => {
                self.written.entry(part.clone()).or_default().push(*digest);
                self.rests.remove(part);
                self.rests.extend(rest.map(|rest| (part.clone(), rest)));
            }
            Entry::Pushed { part, digest } => {
                self.pushed.remove(part);
                self.pushed.extend(digest.map(|digest| (part.clone(), digest)));
            }
            Entry::Damage { lines } => self.damaged_lines = *lines,
            _ => {}
        }
    }

    /// Whether a round's file with this digest follows from the journal.
    pub(crate) fn has_written(&self, part: &SectionRound, digest: u32) -> bool {
        self.written.get(part).is_some_and(|digests| digests.contains(&digest))
    }

    /// The digest of what a round's file was last given, and whether the round was at rest then.
    pub(crate) fn last_written(&self, part: &SectionRound) -> Option<(u32, Option<Rest>)> {
        Some((*self.written.get(part)?.last()?, self.rests.get(part).copied()))
    }

    /// The digest of a round as lichess has it.
    pub(crate) fn pushed(&self, part: &SectionRound) -> Option<u32> {
        self.pushed.get(part).copied()
    }
}
