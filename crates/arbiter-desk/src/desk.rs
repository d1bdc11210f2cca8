//! The event with its journal: whatever changes the one is first appended to the other.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, ensure};
use cli_support::Encoding;
use move_recorder::Variant;
use tokio::sync::watch;

use crate::event::Event;
use crate::inputs::Message;
use crate::journal::{Decision, Entry, Journal};
use crate::pairings::Watch;
use crate::problems::Problems;

/// How many entries of the journal are held before they are decoded.
const REPLAY_BATCH: u64 = 50_000;

/// The seconds between looks at `pairings.csv`.
const PAIRINGS_PAUSE: f64 = 0.5;

#[derive(Debug)]
pub(crate) struct Desk {
    pub(crate) event: Event,
    pub(crate) journal: Journal,
    pub(crate) problems: Problems,
    pairings: Watch,
    next_pairings: f64,
    opened: Instant,
}

impl Desk {
    /// Opens a folder, and replays its journal.
    pub(crate) fn open(
        folder: &Path,
        variant: Option<Variant>,
        encoding: Encoding,
    ) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut journal = Journal::open(folder, variant)?;
        // A page that was open before a restart must find every version newer than its own.
        let version = jiff::Timestamp::now().as_microsecond().unsigned_abs();
        let mut event = Event::new(journal.variant, version);
        let mut entries: u64 = 0;
        let damaged = journal.replay(|entry| {
            entries += 1;
            if entries.is_multiple_of(REPLAY_BATCH) {
                event.catch_up();
            }
            event.apply(entry)
        });
        let damaged = damaged.context("cannot read the journal")?;
        event.resume(0.0);

        let mut problems = Problems::default();
        let damage = damaged.first().map(|first| {
            let count = damaged.len();
            format!(
                "line {first} of journal.jsonl is damaged, and was passed over ({count} in all)"
            )
        });
        problems.set("damage", damage);
        let pairings = Watch::new(folder, encoding);
        let mut desk =
            Self { event, journal, problems, pairings, next_pairings: 0.0, opened: Instant::now() };
        desk.receive([]);
        Ok(desk)
    }

    /// The seconds since the desk was opened.
    pub(crate) fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64()
    }

    /// Takes what has arrived, and brings the games up to date.
    pub(crate) fn receive(&mut self, messages: impl IntoIterator<Item = Message>) {
        let mut entries = Vec::new();
        for message in messages {
            match message {
                Message::Entry(entry) => entries.push(entry),
                Message::Problem { topic, problem } => self.problems.set(&topic, problem),
                Message::Presence { source, trouble } => match self.event.device(&source) {
                    Ok(device) => device.pulse.set_trouble(trouble),
                    Err(error) => self.refuse(&error),
                },
            }
        }
        if self.now() >= self.next_pairings {
            self.next_pairings = self.now() + PAIRINGS_PAUSE;
            let (changes, mistake) = self.pairings.look(&self.event);
            entries.extend(changes);
            self.problems.set("pairings", mistake);
        }
        self.enter(entries, Journal::flush);
    }

    fn enter(&mut self, entries: Vec<Entry>, write: fn(&mut Journal) -> std::io::Result<()>) {
        entries.iter().for_each(|entry| self.journal.append(entry));
        let problem = write(&mut self.journal).err().map(|error| {
            format!(
                "the journal cannot be written: {error}. Recording goes on, and nothing is lost if \
                 this is mended before the desk stops"
            )
        });
        self.problems.set("journal", problem);
        for entry in entries {
            if let Err(error) = self.event.apply(entry) {
                self.refuse(&error);
            }
        }
        self.event.update(self.now());
    }

    fn refuse(&mut self, error: &anyhow::Error) {
        self.problems.set("refused", Some(format!("some input was passed over: {error}")));
    }

    pub(crate) fn start_round(&mut self, round: u32) {
        let date = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        self.enter(vec![Entry::Round { round, date }], Journal::sync);
    }

    /// Takes a decision about the device with a key, or says why it cannot hold.
    pub(crate) fn decide(
        &mut self,
        key: String,
        words: String,
        decision: Decision,
    ) -> anyhow::Result<()> {
        if let Decision::Scoresheet { round, .. } | Decision::Swap { round, .. } = decision {
            ensure!(self.event.has_started(round), "start the round first");
        }
        let device = self.event.devices.get_mut(&key).context("there is no such board")?;
        device.check(&decision)?;
        let id = device.next_id;
        self.enter(vec![Entry::Decision { serialnr: key, id, words, decision }], Journal::sync);
        Ok(())
    }

    pub(crate) fn undo(&mut self, key: String, id: u32) -> anyhow::Result<()> {
        let device = self.event.devices.get(&key).context("there is no such board")?;
        ensure!(device.decisions.iter().any(|standing| standing.id == id), "it is undone already");
        self.enter(vec![Entry::Undo { serialnr: key, id }], Journal::sync);
        Ok(())
    }
}

/// The desk as the threads share it.
#[derive(Debug)]
pub(crate) struct Shared {
    desk: Mutex<Desk>,
    /// The event's version, for pages to wait on.
    pub(crate) version: watch::Sender<u64>,
}

impl Shared {
    pub(crate) fn new(desk: Desk) -> Self {
        Self { version: watch::Sender::new(desk.event.version), desk: Mutex::new(desk) }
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
