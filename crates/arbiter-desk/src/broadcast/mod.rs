//! Publishing. Each section's round has an `outlet`, whose `edition` goes to its `files`, to the spectators, and
//! through the outbox to lichess.

mod edition;
mod files;
mod outlet;
mod push;
mod standing;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::desk::{Desk, Shared};
use crate::event::{Entry, SectionRound};
use outlet::Outlet;
pub(crate) use standing::Standing;

/// The seconds between one round of writes and the next. A power cut loses at most this much.
const PAUSE: f64 = 0.5;

pub(crate) type Outbox = lichess_broadcast::Outbox<SectionRound>;

/// The topic of the problems in pushing a round.
pub(crate) fn lichess_topic(part: &SectionRound) -> String {
    format!("lichess {part}")
}

/// The event's file is replaced at no more than so many bytes a second, since it holds all rounds.
const JOINING_RATE: f64 = 250_000.0;

/// What is to go to the disk and to the spectators.
#[derive(Debug)]
pub(crate) struct Due {
    /// The time by the desk's clock.
    now: f64,
    journal: Option<io::Result<File>>,
    unwritten: Vec<SectionRound>,
    /// The rounds whose start has been undone, or whose section is no more.
    gone: Vec<SectionRound>,
    spectacle: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Broadcast {
    folder: PathBuf,
    /// There is none without a token.
    outbox: Option<Outbox>,
    outlets: BTreeMap<SectionRound, Outlet>,
    /// The rounds that the spectators see.
    shown: Vec<SectionRound>,
    next: f64,
    /// Whether the event's file has all that the rounds' have, and when it may next be replaced.
    is_joined: bool,
    next_join: f64,
}

impl Broadcast {
    pub(crate) fn new(folder: &Path, outbox: Option<Outbox>) -> Self {
        Self {
            folder: folder.to_owned(),
            outbox,
            outlets: BTreeMap::new(),
            shown: Vec::new(),
            next: 0.0,
            is_joined: false,
            next_join: 0.0,
        }
    }

    /// Takes the games from the desk, if it is time to, and hands lichess those that have changed.
    pub(crate) fn collect(&mut self, desk: &mut Desk, is_urgent: bool) -> Option<Due> {
        if desk.now() < self.next && !is_urgent {
            return None;
        }
        self.next = desk.now() + PAUSE;
        if is_urgent {
            self.next_join = 0.0;
        }
        let parts = desk.event.seating.parts();
        let outbox = self.outbox.as_ref();
        for (part, digest) in outbox.map(Outbox::take_delivered).unwrap_or_default() {
            desk.enter(Entry::Pushed { part, digest: Some(digest) });
        }
        let gone: Vec<_> =
            self.outlets.keys().filter(|part| !parts.contains(part)).cloned().collect();
        for part in &gone {
            outbox.inspect(|outbox| outbox.withdraw(part));
            desk.problems.set(&lichess_topic(part), None);
        }
        let mut has_news = false;
        let mut unwritten = Vec::new();
        let mut standings = BTreeMap::new();
        for part in parts.iter().rev() {
            let new = || Outlet::new(&self.folder, part, desk, outbox.is_some());
            let outlet = self.outlets.entry(part.clone()).or_insert_with(new);
            has_news |= outlet.refresh(&self.folder, desk, outbox);
            unwritten.extend((!outlet.is_written).then(|| part.clone()));
            standings.insert(part.clone(), outlet.standing(&desk.event, outbox));
        }
        if desk.standings != standings {
            desk.standings = standings;
            desk.event.version += 1;
        }
        // The latest round, and any earlier one whose end the public has yet to see.
        let latest = desk.event.layout().latest_round();
        let is_shown = |part: &SectionRound| {
            Some(part.round) == latest || self.outlets[part].edition.held().next().is_some()
        };
        let shown: Vec<_> = parts.into_iter().filter(is_shown).collect();
        has_news |= std::mem::replace(&mut self.shown, shown) != self.shown;
        desk.flush();
        Some(Due {
            now: desk.now(),
            journal: desk.journal.take_unsynced(),
            unwritten,
            gone,
            spectacle: has_news.then(|| self.spectacle()),
        })
    }

    fn spectacle(&self) -> String {
        let round = |part: &SectionRound| {
            let games: Vec<_> =
                self.outlets[part].edition.games().map(|game| &game.summary).collect();
            json!({"round": part.round, "section": part.section, "games": games})
        };
        self.shown.iter().map(round).collect::<serde_json::Value>().to_string()
    }

    /// Syncs the journal and then replaces the files. What fails is due again next time.
    pub(crate) fn write(&mut self, due: Option<Due>, shared: &Shared) {
        let Some(due) = due else { return };
        if let Some(journal) = due.journal {
            let failure = journal.and_then(|file| file.sync_data()).err();
            let problem =
                failure.map(|error| format!("the journal may not be on the disk: {error}"));
            shared.with(|desk| desk.problems.set("sync", problem));
        }
        if let Some(spectacle) = due.spectacle {
            shared.spectacle.send_replace(spectacle);
        }
        for part in due.gone.iter().filter(|part| files::remove(&self.folder, part)) {
            self.outlets.remove(part);
        }
        for (part, outlet) in
            self.outlets.iter_mut().filter(|(part, _)| due.unwritten.contains(part))
        {
            let problem = outlet.write(&self.folder);
            shared.with(|desk| desk.problems.set(&format!("files {part}"), problem));
        }
        self.is_joined &= due.gone.is_empty() && due.unwritten.is_empty();
        if !self.is_joined && due.now >= self.next_join {
            let joined = files::join(&self.folder, self.outlets.keys());
            self.is_joined = joined.is_ok();
            self.next_join = due.now + *joined.as_ref().unwrap_or(&0) as f64 / JOINING_RATE;
            shared.with(|desk| desk.problems.set("files", joined.err()));
        }
    }

    /// What has not reached its file or lichess, in words.
    pub(crate) fn unsent(&self) -> Vec<String> {
        let mut unsent = Vec::new();
        for (part, outlet) in &self.outlets {
            if !outlet.is_written {
                unsent.push(format!("the files of {part} are out of date"));
            }
            if outlet.edition.held().next().is_some() {
                unsent.push(format!("the delay still holds back some of {part}"));
            }
        }
        if !self.is_joined {
            unsent.push("the event's games.pgn is out of date".to_owned());
        }
        let waiting = self.outbox.iter().flat_map(Outbox::waiting);
        unsent.extend(waiting.map(|(part, _)| format!("lichess lacks the latest of {part}")));
        unsent
    }
}
