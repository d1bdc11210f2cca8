//! Publishing. The event makes an `edition` of each section's round, which goes to its `files`, to the
//! spectators, and through the `outbox` to `lichess`.

mod edition;
mod files;
pub(crate) mod lichess;
mod outbox;
mod push;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::desk::{Desk, Shared};
use crate::journal::Entry;
use crate::pairings::SectionRound;
use edition::Edition;
pub(crate) use outbox::Outbox;
use outbox::Push;

/// The seconds between one round of writes and the next. A power cut loses at most this much.
const PAUSE: f64 = 0.5;

/// An edition, and how far it has got.
#[derive(Debug, Default)]
struct Outlet {
    edition: Edition,
    /// The id of its broadcast, and the digest of what was last left for that.
    id: Option<String>,
    offered: Option<u64>,
    is_written: bool,
}

/// What is to go to the disk and to the spectators.
#[derive(Debug, Default)]
pub(crate) struct Due {
    journal: Option<io::Result<File>>,
    unwritten: Vec<SectionRound>,
    /// The rounds whose start has been undone, or whose section is no more.
    gone: Vec<SectionRound>,
    /// The stamp of the rulings that the files will then hold, if the journal is to be told.
    arranged: Option<u64>,
    spectacle: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Broadcast {
    folder: PathBuf,
    /// There is none without a token.
    outbox: Option<Outbox>,
    outlets: BTreeMap<SectionRound, Outlet>,
    next: f64,
}

impl Broadcast {
    pub(crate) fn new(folder: &Path, outbox: Option<Outbox>) -> Self {
        Self { folder: folder.to_owned(), outbox, outlets: BTreeMap::new(), next: 0.0 }
    }

    /// Takes the games from the desk, if it is time to, and hands lichess those that have changed.
    pub(crate) fn collect(&mut self, desk: &mut Desk, is_urgent: bool) -> Due {
        if desk.now() < self.next && !is_urgent {
            return Due::default();
        }
        self.next = desk.now() + PAUSE;
        let parts = desk.event.section_rounds();
        let mut due = Due {
            journal: desk.journal.take_unsynced(),
            gone: self.outlets.keys().filter(|part| !parts.contains(part)).cloned().collect(),
            arranged: (desk.event.unwritten > 0).then_some(desk.event.arranged),
            ..Due::default()
        };
        for part in &due.gone {
            self.outbox.iter().for_each(|outbox| outbox.withdraw(part));
            desk.problems.set(&lichess::topic(part), None);
        }
        let mut has_news = !due.gone.is_empty();
        for part in parts.iter().rev() {
            let outlet = self.outlets.entry(part.clone()).or_insert_with(|| Outlet {
                edition: Edition::after(files::seen(&self.folder, part, &desk.event)),
                ..Outlet::default()
            });
            let is_changed = outlet.edition.refresh(&desk.event, part);
            has_news |= is_changed;
            outlet.is_written &= !is_changed;
            due.unwritten.extend((!outlet.is_written).then(|| part.clone()));
            let pairings = desk.event.pairings.get(&part.round);
            let id = pairings.and_then(|pairings| pairings.lichess.get(&part.section)).cloned();
            if is_changed || outlet.id != id {
                outlet.id = id;
                outlet.offer(part, self.outbox.as_ref(), desk);
            }
            // Once another state may have reached lichess, what the journal says that it has is no longer known.
            if outlet
                .offered
                .zip(desk.event.pushed.get(part))
                .is_some_and(|(digest, &stored)| digest != stored)
            {
                desk.enter(Entry::Pushed { part: part.clone(), digest: None });
            }
        }
        due.spectacle = has_news.then(|| self.spectacle(&parts, desk.event.latest_round()));
        let status = |part: SectionRound| {
            let words = self.outbox.as_ref().and_then(|outbox| outbox.status(&part));
            (part, words.unwrap_or("not broadcast".to_owned()))
        };
        let statuses = parts.into_iter().map(status).collect();
        if desk.broadcasts != statuses {
            desk.broadcasts = statuses;
            desk.event.version += 1;
        }
        due
    }

    /// The latest round, and any earlier one whose end the public has yet to see.
    fn spectacle(&self, parts: &[SectionRound], latest: Option<u32>) -> String {
        let editions = parts.iter().map(|part| (part, &self.outlets[part].edition));
        let shown =
            editions.filter(|(part, edition)| Some(part.round) == latest || edition.is_held());
        let round = |(part, edition): (&SectionRound, &Edition)| {
            let games: Vec<_> = edition.games().map(|game| &game.summary).collect();
            json!({"round": part.round, "section": part.section, "games": games})
        };
        shown.map(round).collect::<serde_json::Value>().to_string()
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
        let mut is_all_written = true;
        for part in &due.gone {
            if files::remove(&self.folder, part) {
                self.outlets.remove(part);
            } else {
                is_all_written = false;
            }
        }
        for (part, outlet) in
            self.outlets.iter_mut().filter(|(part, _)| due.unwritten.contains(part))
        {
            let problem = files::write(&self.folder, part, &outlet.edition).err();
            outlet.is_written = problem.is_none();
            is_all_written &= outlet.is_written;
            shared.with(|desk| desk.problems.set(&format!("files {part}"), problem));
        }
        if is_all_written && let Some(arranged) = due.arranged {
            shared.with(|desk| {
                if desk.event.arranged == arranged {
                    desk.enter(Entry::Written);
                }
            });
        }
    }

    /// What has not reached its file or lichess, in words.
    pub(crate) fn unsent(&self) -> Vec<String> {
        let mut unsent = Vec::new();
        for (part, outlet) in &self.outlets {
            if !outlet.is_written {
                unsent.push(format!("the files of {part} are out of date"));
            }
            if outlet.edition.is_held() {
                unsent.push(format!("the delay still holds back some of {part}"));
            }
        }
        let waiting = self.outbox.iter().flat_map(Outbox::waiting);
        unsent.extend(waiting.map(|(part, _)| format!("lichess lacks the latest of {part}")));
        unsent
    }
}

impl Outlet {
    /// Leaves it for lichess, if it has an id there.
    fn offer(&mut self, part: &SectionRound, outbox: Option<&Outbox>, desk: &mut Desk) {
        let (Some(outbox), Some(id)) = (outbox, self.id.clone()) else {
            outbox.inspect(|outbox| outbox.withdraw(part));
            let problem = format!("{part} is not pushed: LICHESS_TOKEN is not set");
            return desk.problems.set(&lichess::topic(part), self.id.as_ref().map(|_| problem));
        };
        let games = self.edition.games().map(|game| game.pushed.clone()).collect();
        let push = Push { id, games, is_final: self.edition.is_final };
        self.offered = Some(push.digest());
        outbox.put(part, push, desk.event.pushed.get(part) == self.offered.as_ref());
    }
}
