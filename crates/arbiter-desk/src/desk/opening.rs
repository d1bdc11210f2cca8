//! Opening an event's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use cli_support::Encoding;
use move_recorder::{Options, Variant};

use super::Desk;
use super::files::Files;
use super::recovery::Damage;
use crate::event::Event;
use crate::journal::version_1::{Line, Translation};
use crate::journal::{Entry, Journal};
use crate::pairings::Folder;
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
            event: Event::new(options, version),
            journal,
            problems: Problems::default(),
            broadcasts: BTreeMap::new(),
            folder: Folder::new(folder, encoding),
            next_pairings: 0.0,
            opened: Instant::now(),
            next_moment: 1.0,
            is_closed: false,
        };
        let mut translation = Translation::default();
        let damage = desk.replay(&mut translation).context("cannot read the journal")?;
        desk.problems.set("damage", damage.report());
        desk.event.resume(desk.now());

        let is_behind =
            desk.event.unwritten > 0 && damage.0.is_empty() && !desk.journal.is_migrating;
        let files = Files::read(folder, desk.journal.variant);
        if is_behind {
            // The files are older than the last ruling, so what they have more was ruled out.
            desk.set_aside_undone_rounds(&files)?;
        } else {
            desk.recover_rounds(&files, &damage);
            if desk.journal.is_migrating {
                desk.migrate(&files, translation.decisions);
            }
        }
        desk.recover_games(&files, is_behind, !damage.0.is_empty())?;
        if desk.journal.is_migrating {
            desk.journal.finish_migration()?;
        }
        desk.read_pairings();
        desk.update();
        Ok(desk)
    }

    fn replay(&mut self, translation: &mut Translation) -> std::io::Result<Damage> {
        let event = &mut self.event;
        let mut damage = Damage::default();
        if !self.journal.is_migrating {
            self.journal.replay(|_, number, entry: Option<Entry>| {
                if entry.is_none_or(|entry| event.apply(entry).is_err()) {
                    damage.0.push((number, event.snapshots));
                }
            })?;
            return Ok(damage);
        }
        self.journal.replay(|journal, number, line: Option<Line>| {
            let entries = line.and_then(|line| translation.take(line).ok());
            if entries.is_none() {
                damage.0.push((number, event.snapshots));
            }
            for entry in entries.into_iter().flatten() {
                match event.apply(entry.clone()) {
                    Ok(()) => journal.append(&entry),
                    Err(_) => damage.0.push((number, event.snapshots)),
                }
            }
        })?;
        Ok(damage)
    }
}
