//! Publishing. Each section's round has an `outlet`, whose `edition` goes to its `files`, to the spectators, and
//! through the `outbox` to `lichess`.

mod edition;
mod files;
pub(crate) mod lichess;
mod outbox;
mod outlet;
mod push;
mod standing;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::desk::{Desk, Shared};
use crate::event::SectionRound;
pub(crate) use outbox::Outbox;
use outlet::Outlet;
pub(crate) use standing::Standing;

/// The seconds between one round of writes and the next. A power cut loses at most this much.
const PAUSE: f64 = 0.5;

/// What is to go to the disk and to the spectators.
#[derive(Debug, Default)]
pub(crate) struct Due {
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
}

impl Broadcast {
    pub(crate) fn new(folder: &Path, outbox: Option<Outbox>) -> Self {
        Self {
            folder: folder.to_owned(),
            outbox,
            outlets: BTreeMap::new(),
            shown: Vec::new(),
            next: 0.0,
        }
    }

    /// Takes the games from the desk, if it is time to, and hands lichess those that have changed.
    pub(crate) fn collect(&mut self, desk: &mut Desk, is_urgent: bool) -> Due {
        if desk.now() < self.next && !is_urgent {
            return Due::default();
        }
        self.next = desk.now() + PAUSE;
        let parts = desk.event.seating.parts();
        let outbox = self.outbox.as_ref();
        let gone: Vec<_> =
            self.outlets.keys().filter(|part| !parts.contains(part)).cloned().collect();
        for part in &gone {
            outbox.inspect(|outbox| outbox.withdraw(part));
            desk.problems.set(&lichess::topic(part), None);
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
        Due {
            journal: desk.journal.take_unsynced(),
            unwritten,
            gone,
            spectacle: has_news.then(|| self.spectacle()),
        }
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
    pub(crate) fn write(&mut self, due: Due, shared: &Shared) {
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
        let waiting = self.outbox.iter().flat_map(Outbox::waiting);
        unsent.extend(waiting.map(|(part, _)| format!("lichess lacks the latest of {part}")));
        unsent
    }
}
