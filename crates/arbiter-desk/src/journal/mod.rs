//! The one thing that is stored: a line of JSON for all that was received, decided and finished.

mod ledger;
mod lines;
mod replay;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use cli_support::OutputFile;
use move_recorder::Variant;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use ledger::Ledger;
use lines::Line;
pub(crate) use replay::Damage;
use replay::GameLine;

use crate::event::Entry;

const FORMAT: &str = "arbiter-desk journal";
const VERSION: u32 = 3;

/// With a damaged first line, so many are searched for a sign that the file is a journal.
const MOST_SEARCHED: u64 = 10_000;

/// The first line.
#[derive(Debug, Deserialize, Serialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    variant: Variant,
}

#[derive(Debug)]
pub(crate) struct Journal {
    /// It is not opened for appending, since Windows cannot shorten such a file.
    file: File,
    path: PathBuf,
    /// The lock is on a file of its own, since Windows lets nobody else read a locked one.
    _lock: File,
    pub(crate) variant: Variant,
    /// That of the file. If it is an earlier one, all that is appended waits to take its place.
    pub(crate) version: u32,
    /// What the disk has not taken yet.
    unwritten: Vec<u8>,
    is_unsynced: bool,
    /// The file may not grow past this many bytes, as on a full disk.
    #[cfg(test)]
    pub(crate) room: u64,
}

fn open_file(path: &Path) -> anyhow::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.with_context(|| format!("cannot open {}", path.display()))
}

fn lock(file: &File, folder: &Path) -> anyhow::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            bail!("another desk is already running on {}", folder.display())
        }
        other => other.with_context(|| format!("cannot lock {}", folder.display())),
    }
}

impl Journal {
    /// Opens or begins a folder's journal, unless another desk has it.
    pub(crate) fn open(folder: &Path, variant: Option<Variant>) -> anyhow::Result<Self> {
        let lock_file = open_file(&folder.join("journal.lock"))?;
        lock(&lock_file, folder)?;
        let path = folder.join("journal.jsonl");
        let mut journal = Self {
            file: open_file(&path)?,
            path,
            _lock: lock_file,
            variant: variant.unwrap_or_default(),
            version: VERSION,
            unwritten: Vec::new(),
            is_unsynced: false,
            #[cfg(test)]
            room: u64::MAX,
        };
        journal.read_header(variant).with_context(|| journal.path.display().to_string())?;
        if journal.version == 1 {
            // A desk of version 1 locks the journal itself.
            lock(&journal.file, folder)?;
        }
        Ok(journal)
    }

    fn read_header(&mut self, wanted: Option<Variant>) -> anyhow::Result<()> {
        let mut reader = BufReader::new(&self.file);
        let mut line = Line::default();
        line.read_next(&mut reader)?;
        let version = match line.parse::<Header>() {
            Ok(Header { format, version, variant }) if format == FORMAT => {
                ensure!(
                    version <= VERSION,
                    "its version is {version}, which needs a later arbiter-desk"
                );
                ensure!(
                    wanted.is_none_or(|wanted| wanted == variant),
                    "this event's variant is {variant}"
                );
                self.variant = variant;
                Some(version)
            }
            Err(error)
                if error.is_eof()
                    && (line.is_unended || line.is_blank())
                    && !has_more(&mut reader)? =>
            {
                None
            }
            _ => Some(
                version_by_entries(line, &mut reader)?
                    .context("this is not the journal of a desk")?,
            ),
        };
        if version.is_none() {
            self.file.set_len(0)?;
        }
        self.version = version.unwrap_or(VERSION);
        if version != Some(VERSION) {
            self.append_line(&Header {
                format: FORMAT.to_owned(),
                version: VERSION,
                variant: self.variant,
            });
        }
        Ok(())
    }

    pub(crate) fn is_migrating(&self) -> bool {
        self.version < VERSION
    }

    /// Hands over each line that should be an entry. A torn last line is cut off. The journal is lent to `take`, so
    /// that a migration can append as it reads.
    pub(crate) fn each_line(&mut self, mut take: impl FnMut(&mut Self, &Line)) -> io::Result<()> {
        self.file.rewind()?;
        let mut reader = BufReader::with_capacity(boardwalk_text::CHUNK, self.file.try_clone()?);
        let mut line = Line::default();
        while line.read_next(&mut reader)? {
            let is_header = line.number == 1 && line.parse::<Header>().is_ok();
            let is_torn = line.is_unended && line.parse::<IgnoredAny>().is_err();
            if !is_header && !is_torn && (line.has_zeros || !line.is_blank()) {
                take(self, &line);
            }
            if is_torn && !self.is_migrating() {
                self.file.set_len(line.offset)?;
            } else if line.is_unended && self.unwritten.is_empty() {
                self.unwritten.push(b'\n');
            }
        }
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    /// Puts all that has been appended in the place of a journal of an earlier version, which is kept beside it.
    pub(crate) fn finish_migration(&mut self) -> anyhow::Result<()> {
        let former = self.path.with_file_name(format!("journal-{}.jsonl", self.version));
        if self.version == 1 {
            self.file.unlock()?;
        }
        // Windows cannot replace a file that is open.
        self.file = open_file(&self.path.with_extension("lock"))?;
        let copied = fs::copy(&self.path, &former)
            .and_then(|_| File::options().write(true).open(&former)?.sync_data());
        copied.with_context(|| format!("cannot write {}", former.display()))?;
        OutputFile::replace(&self.path, &std::mem::take(&mut self.unwritten))?;
        self.file = open_file(&self.path)?;
        self.file.seek(SeekFrom::End(0))?;
        self.version = VERSION;
        Ok(())
    }

    /// Adds a line, which [`Journal::flush`] writes.
    pub(crate) fn append(&mut self, entry: &Entry) {
        let Entry::Game { serialnr, kept, game } = entry else { return self.append_line(entry) };
        if let Ok(game) = serde_json::value::to_raw_value(&**game) {
            let sum = crc32fast::hash(game.get().as_bytes());
            self.append_line(&GameLine {
                entry: "game",
                serialnr: serialnr.clone(),
                kept: kept.clone(),
                sum,
                game: &game,
            });
        }
    }

    fn append_line(&mut self, line: &impl Serialize) {
        // Writing to memory cannot fail, and neither can the types of the journal.
        let _ = serde_json::to_writer(&mut self.unwritten, line);
        self.unwritten.push(b'\n');
    }

    /// Adds a line and waits until it would survive a power cut, or else leaves no trace of it.
    pub(crate) fn commit(&mut self, entry: &Entry) -> io::Result<()> {
        self.flush()?;
        let length = self.file.stream_position()?;
        self.append(entry);
        let outcome = self.sync();
        if outcome.is_err() {
            self.unwritten.clear();
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length))?;
        }
        outcome
    }

    /// Writes all that it can. The rest is kept for the next call, so a full disk leaves no hole.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        while !self.unwritten.is_empty() && !self.is_migrating() {
            let length = self.unwritten.len();
            #[cfg(test)]
            let length =
                length.min(self.room.saturating_sub(self.file.stream_position()?) as usize);
            match self.file.write(&self.unwritten[..length])? {
                0 => return Err(io::ErrorKind::StorageFull.into()),
                written => self.unwritten.drain(..written),
            };
            self.is_unsynced = true;
        }
        Ok(())
    }

    /// The file, if something has been written to it since the last call.
    pub(crate) fn take_unsynced(&mut self) -> Option<io::Result<File>> {
        std::mem::take(&mut self.is_unsynced).then(|| self.file.try_clone())
    }

    /// Writes everything, and waits until it would survive a power cut.
    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        self.file.sync_data()
    }

    pub(crate) fn close(&mut self) -> anyhow::Result<()> {
        self.sync().with_context(|| format!("the end of {} is lost", self.path.display()))
    }
}

fn has_more(reader: &mut impl io::BufRead) -> io::Result<bool> {
    Ok(!reader.fill_buf()?.is_empty())
}

/// The version of a journal whose first line is lost, from the first entry that only one version has.
fn version_by_entries(mut line: Line, reader: &mut impl io::BufRead) -> io::Result<Option<u32>> {
    let mut version = None;
    loop {
        let entry = line.parse::<Value>().unwrap_or_default();
        match entry["entry"].as_str() {
            Some("board") if entry["snapshot"].is_null() => return Ok(Some(1)),
            Some("round") if entry["id"].is_null() => return Ok(Some(1)),
            Some("round" | "ruling") => return Ok(Some(2)),
            Some("change") => return Ok(Some(VERSION)),
            Some(_) => version = Some(VERSION),
            None => {}
        }
        if (version.is_none() && line.number > MOST_SEARCHED) || !line.read_next(reader)? {
            return Ok(version);
        }
    }
}
