//! Opening an event's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use cli_support::{Encoding, OutputFile};
use move_recorder::{Options, Variant};
use pairing_files::{Folder, Reader};

use super::Desk;
use super::files::{self, File};
use crate::event::{Entry, Event};
use crate::journal::{Damage, Journal, Ledger};
use crate::problems::Problems;

impl Desk {
    /// Opens a folder: replays its journal, and takes from its files what that lacks.
    pub(crate) fn open(
        folder: &Path,
        variant: Option<Variant>,
        encoding: Encoding,
    ) -> anyhow::Result<Self> {
        Self::open_with(folder, variant, encoding, Options::repairing())
    }

    /// The same with some decoder.
    pub(crate) fn open_with(
        folder: &Path,
        variant: Option<Variant>,
        encoding: Encoding,
        mut options: Options,
    ) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let journal = Journal::open(folder, variant)?;
        options.variant = journal.variant;
        // A page that was open before a restart must find every version newer than its own.
        let version = jiff::Timestamp::now().as_microsecond().unsigned_abs();
        let mut desk = Self {
            folder: Folder::new(folder, Reader { encoding, variant: journal.variant }),
            event: Event::new(options, version),
            journal,
            ledger: Ledger::default(),
            problems: Problems::default(),
            remarks: Vec::new(),
            standings: BTreeMap::new(),
            lenses: BTreeMap::new(),
            invitations: None,
            waiting: Vec::new(),
            next_look: 0.0,
            opened: Instant::now(),
            next_moment: 1.0,
            is_closed: false,
        };
        if desk.journal.is_migrating() {
            desk.migrate()?;
        } else {
            desk.resume()?;
        }
        for device in desk.event.devices.values_mut() {
            device.health.resume();
            device.repeats.lose();
        }
        desk.update();
        Ok(desk)
    }

    fn resume(&mut self) -> anyhow::Result<()> {
        let mut damage = self
            .journal
            .replay(&mut self.event, &mut self.ledger, true)
            .context("cannot read the journal")?;
        let lines = damage.0.len();
        let is_newly_damaged = lines > self.ledger.damaged_lines;
        if is_newly_damaged {
            // A game that took the place of its boards may be among what is lost.
            self.event = Event::new(self.event.options.clone(), self.event.version);
            self.ledger = Ledger::default();
            self.journal
                .replay(&mut self.event, &mut self.ledger, false)
                .context("cannot read the journal")?;
        } else {
            damage = Damage::default();
        }
        self.event.update(self.now());
        let files = self.strange_files(is_newly_damaged)?;
        self.recover(&files, &damage)?;
        if is_newly_damaged {
            self.enter(Entry::Damage { lines });
        }
        Ok(())
    }

    /// The rounds' files that do not follow from the journal, or all if that `is_in_doubt`.
    pub(crate) fn strange_files(&self, is_in_doubt: bool) -> anyhow::Result<Vec<File>> {
        let started = self.event.seating.parts();
        let mut strange = Vec::new();
        for part in files::parts(&self.folder.path) {
            let path = self.folder.path.join(part.games());
            let Ok(bytes) = fs::read(&path) else { continue };
            if is_in_doubt || !self.ledger.has_written(&part, crc32fast::hash(&bytes)) {
                strange.extend(File::new(path, part, &bytes, self.journal.variant));
            } else if !started.contains(&part) {
                // Its start was undone just before the desk was killed.
                OutputFile::keep_a_copy(&path)?;
                fs::remove_file(&path)?;
            }
        }
        Ok(strange)
    }
}
