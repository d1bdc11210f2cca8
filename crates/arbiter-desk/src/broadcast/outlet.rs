//! One round of one section on its way to its files and to lichess.

use std::path::Path;

use lichess_broadcast::{Push, Status};

use super::edition::Edition;
use super::standing::Standing;
use super::{Outbox, files, lichess_topic};
use crate::desk::Desk;
use crate::event::{Entry, Event, Rest, SectionRound};
use crate::results;

#[derive(Debug)]
pub(super) struct Outlet {
    part: SectionRound,
    /// A round that is over and all public has no edition until something about it changes.
    rest: Option<Rest>,
    pub(super) edition: Edition,
    results: Vec<u8>,
    /// The stamp of the layout and of its tables when it was last brought up to date.
    stamp: u64,
    /// The id of its broadcast, and the digest of what was last left for that.
    id: Option<String>,
    offered: Option<u32>,
    pub(super) is_written: bool,
}

/// The digest of all that a round's games and its push follow from, once it has passed and needs no decoder.
fn makings(event: &Event, part: &SectionRound) -> Option<u32> {
    let layout = event.layout();
    if !layout.has_passed(part.round) {
        return None;
    }
    let mut hasher = crc32fast::Hasher::new();
    let shared = (
        env!("CARGO_PKG_VERSION"),
        &event.public_tags.0,
        layout.round(part.round),
        layout.broadcasts.get(part),
    );
    hasher.update(&serde_json::to_vec(&shared).ok()?);
    for table in event.seating.of_part(part) {
        hasher.update(table.fingerprint()?.as_bytes());
    }
    Some(hasher.finalize())
}

impl Outlet {
    pub(super) fn new(folder: &Path, part: &SectionRound, desk: &Desk, has_token: bool) -> Self {
        let bytes = files::games(folder, part);
        let is_owed = |rest: &Rest| {
            has_token
                && desk.event.layout().broadcasts.contains_key(part)
                && desk.ledger.pushed(part) != Some(rest.push)
        };
        let written =
            desk.ledger.last_written(part).filter(|(digest, _)| *digest == crc32fast::hash(&bytes));
        let rest = written.and_then(|(_, rest)| rest).filter(|rest| !is_owed(rest));
        Self {
            part: part.clone(),
            rest,
            edition: if rest.is_some() {
                Edition::default()
            } else {
                files::edition(&bytes, &desk.event)
            },
            results: Vec::new(),
            stamp: 0,
            id: None,
            offered: None,
            is_written: false,
        }
    }

    /// Brings it up to date, leaves any news for lichess, and says whether the public has any.
    pub(super) fn refresh(
        &mut self,
        folder: &Path,
        desk: &mut Desk,
        outbox: Option<&Outbox>,
    ) -> bool {
        let (event, part) = (&desk.event, &self.part);
        let stamp = event.stamp_of(part);
        let is_touched = std::mem::replace(&mut self.stamp, stamp) != stamp;
        let id = event.layout().broadcasts.get(part).cloned();
        let is_moved = std::mem::replace(&mut self.id, id) != self.id;
        if is_touched {
            let results = results::csv(event.seating.of_part(part));
            self.is_written &= std::mem::replace(&mut self.results, results) == self.results;
            if self.rest.take_if(|rest| makings(event, part) != Some(rest.makings)).is_some() {
                self.edition = files::edition(&files::games(folder, part), event);
            }
        }
        let is_changed = self.rest.is_none() && self.edition.refresh(event, part);
        self.is_written &= !is_changed;
        if is_moved && (outbox.is_none() || self.id.is_none()) {
            outbox.inspect(|outbox| outbox.withdraw(part));
            let problem = format!("{part} is not pushed: LICHESS_TOKEN is not set");
            desk.problems.set(&lichess_topic(part), self.id.as_ref().map(|_| problem));
        }
        if self.rest.is_none() {
            if let Some((outbox, push)) = outbox.filter(|_| is_changed || is_moved).zip(self.push())
            {
                self.offered = Some(push.digest());
                outbox.put(part, push, desk.ledger.pushed(part) == self.offered);
            }
            self.tell_journal(desk, is_changed || is_touched);
        }
        is_changed
    }

    fn push(&self) -> Option<Push> {
        let id = self.id.clone()?;
        let games = self.edition.games().map(|game| game.pushed.clone()).collect();
        Some(Push { id, games, is_final: self.edition.is_final })
    }

    fn text(&self) -> String {
        self.edition.games().map(|game| game.pgn.as_str()).collect()
    }

    /// Notes what its file is about to get, and that lichess may get another state than the one that it had.
    fn tell_journal(&self, desk: &mut Desk, may_differ: bool) {
        let part = self.part.clone();
        if self
            .offered
            .zip(desk.ledger.pushed(&part))
            .is_some_and(|(offered, pushed)| offered != pushed)
        {
            desk.enter(Entry::Pushed { part: part.clone(), digest: None });
        }
        if !may_differ {
            return;
        }
        let digest = crc32fast::hash(self.text().as_bytes());
        let makings = if self.edition.is_final { makings(&desk.event, &part) } else { None };
        let rest = makings.map(|makings| Rest {
            makings,
            push: self.push().map_or(0, |push| push.digest()),
            games: self.edition.games().count(),
            broken: self.edition.broken(),
            late: self.edition.late(),
        });
        if desk.ledger.last_written(&part) != Some((digest, rest)) {
            desk.enter(Entry::Written { part, digest, rest });
        }
    }

    /// Replaces its files, or says what cannot be.
    pub(super) fn write(&mut self, folder: &Path) -> Option<String> {
        let text = self.rest.is_none().then(|| self.text());
        let problem = files::write(folder, &self.part, text.as_deref(), &self.results).err();
        self.is_written = problem.is_none();
        problem
    }

    pub(super) fn standing(&self, event: &Event, outbox: Option<&Outbox>) -> Standing {
        let lichess = match (outbox.filter(|_| self.id.is_some()), self.rest) {
            (Some(_), Some(rest)) => Status::Has { games: rest.games, refused: 0 },
            (Some(outbox), None) => outbox.status(&self.part),
            (None, _) => Status::Off,
        };
        let wait = self.edition.held().max().map(|latest| event.delay.wait(latest).max(0.0));
        Standing {
            stamp: self.stamp,
            lichess,
            held: self.edition.held().count(),
            until: wait.map(Standing::time_in),
            broken: self.rest.map_or(self.edition.broken(), |rest| rest.broken),
            late: self.rest.map_or(self.edition.late(), |rest| rest.late),
        }
    }
}
