//! The event with its journal: whatever changes the one is first appended to the other.

mod changing;
mod delaying;
mod files;
mod opening;
mod phones;
mod pictures;
mod recovery;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::{anyhow, ensure};
use board_inputs::{Lens, Message};
use move_recorder::Observation;
use pairing_files::Folder;
use tokio::sync::watch;

pub(crate) use changing::Answer;
pub(crate) use phones::{Door, Waiting};
pub(crate) use recovery::give;

use crate::broadcast::Standing;
use crate::event::{Entry, Event, SectionRound};
use crate::journal::{Journal, Ledger};
use crate::problems::Problems;

/// The seconds between looks at the files in the folder.
const LOOK_PAUSE: f64 = 0.5;

/// Keeping a game or handing one over changes the tables, which may call for more entries. It ends
/// long before so many turns.
const MOST_TURNS: usize = 100;

#[derive(Debug)]
pub(crate) struct Desk {
    pub(crate) event: Event,
    pub(crate) journal: Journal,
    pub(crate) ledger: Ledger,
    pub(crate) problems: Problems,
    /// What is doubtful in the files in the folder, though they have no mistake.
    pub(crate) remarks: Vec<String>,
    pub(crate) standings: BTreeMap<SectionRound, Standing>,
    /// What reads the pictures of each camera and phone, by its key.
    pub(crate) lenses: BTreeMap<String, Arc<Lens>>,
    /// The addresses for phones, if those are served; and the phones that wait for the arbiter.
    pub(crate) invitations: Option<Vec<String>>,
    pub(crate) waiting: Vec<Waiting>,
    folder: Folder,
    next_look: f64,
    next_moment: f64,
    pub(crate) opened: Instant,
    is_closed: bool,
}

impl Desk {
    /// The seconds since the desk was opened.
    pub(crate) fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64()
    }

    /// Takes what has arrived, and brings the games up to date.
    pub(crate) fn receive(&mut self, messages: impl IntoIterator<Item = Message>) {
        let messages: Vec<_> = messages.into_iter().collect();
        self.count_seconds();
        for message in messages {
            if let Err(error) = self.take(message) {
                self.refuse(&error);
            }
        }
        if self.now() >= self.next_look && !self.is_closed {
            self.next_look = self.now() + LOOK_PAUSE;
            self.read_folder();
        }
        self.update();
    }

    fn take(&mut self, message: Message) -> anyhow::Result<()> {
        match message {
            Message::Seen { .. } | Message::Filmed { .. } | Message::Unread { .. }
                if self.is_closed => {}
            Message::Seen { source, seen } => self.see(&source, &seen)?,
            Message::Filmed { source, picture } => self.take_picture(&source, *picture)?,
            Message::Unread { source, error } => {
                let device = self.event.device(&source)?;
                device.health.misread(error.clone());
                if device.repeats.passes_error() {
                    self.enter(Entry::Unread { serialnr: source, error });
                }
            }
            Message::Problem { topic, problem } => self.problems.set(&topic, problem),
            Message::Presence { source, trouble } => {
                let device = self.event.device(&source)?;
                if trouble.is_some() {
                    device.repeats.lose();
                }
                device.health.set_trouble(trouble);
            }
        }
        Ok(())
    }

    fn see(&mut self, source: &str, seen: &Observation) -> anyhow::Result<()> {
        let device = self.event.device(source)?;
        let news = device.repeats.pass(seen);
        if news.is_empty() {
            device.health.see(seen);
        }
        for seen in news {
            self.enter(Entry::seen(source, self.event.next_id(), &seen));
        }
        Ok(())
    }

    /// Takes an entry that need not wait for the disk.
    pub(crate) fn enter(&mut self, entry: Entry) {
        self.journal.append(&entry);
        self.ledger.note(&entry);
        if let Err(error) = self.event.apply(entry) {
            self.refuse(&error);
        }
    }

    /// Takes an entry once it is on the disk, or else says why not and changes nothing.
    fn commit(&mut self, entry: Entry) -> anyhow::Result<()> {
        ensure!(!self.is_closed, "the desk is stopping");
        self.count_seconds();
        self.journal.commit(&entry).map_err(|error| anyhow!("it cannot be stored: {error}"))?;
        self.event.apply(entry)?;
        self.update();
        Ok(())
    }

    fn update(&mut self) {
        for _ in 0..MOST_TURNS {
            self.event.update(self.now());
            let entries = self.event.upkeep(self.now());
            if entries.is_empty() {
                break;
            }
            entries.into_iter().for_each(|entry| self.enter(entry));
        }
        self.forget_waiting();
        self.flush();
    }

    /// Hands the system all that has been entered.
    pub(crate) fn flush(&mut self) {
        let problem = self.journal.flush().err().map(|error| {
            format!(
                "the journal cannot be written: {error}. Recording goes on, but nothing can be decided \
                 until this is mended"
            )
        });
        self.problems.set("journal", problem);
    }

    fn refuse(&mut self, error: &anyhow::Error) {
        self.problems.set("refused", Some(format!("some input was passed over: {error}")));
    }

    /// Settles the last moves, and takes no more boards or changes.
    pub(crate) fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.event.close(self.now());
            self.update();
        }
    }
}

/// The desk as the threads share it.
#[derive(Debug)]
pub(crate) struct Shared {
    desk: Mutex<Desk>,
    /// The event's version, for pages to wait on.
    pub(crate) version: watch::Sender<u64>,
    /// What the spectators see, as JSON. However many ask, they never keep the desk waiting.
    pub(crate) spectacle: watch::Sender<String>,
}

impl Shared {
    pub(crate) fn new(desk: Desk) -> Self {
        let spectacle = watch::Sender::new("[]".to_owned());
        Self { version: watch::Sender::new(desk.event.version), spectacle, desk: Mutex::new(desk) }
    }

    /// Works on the desk, and tells the pages of any change.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Desk) -> T) -> T {
        let mut desk = self.desk.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = work(&mut desk);
        desk.event.version += std::mem::take(&mut desk.problems.changes);
        let version = desk.event.version;
        self.version.send_if_modified(|known| std::mem::replace(known, version) != version);
        outcome
    }
}
