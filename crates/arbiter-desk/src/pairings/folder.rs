//! The files in which the arbiter gives the pairings. Each is read again when it changes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};
use boardwalk_text::{Encoding, MAX_SHEET};
use cli_support::OutputFile;

use super::lists::{BOARDS, BROADCASTS, List, Listed};
use super::row::Rows;
use super::schedule::{self, Builder, Schedule};
use super::section::safe_name;
use super::{export, grid, workbook};

const PREFIX: &str = "pairings";
const ENDINGS: [&str; 3] = ["csv", "pgn", "xlsx"];

/// A file as it was last read. What it last said stays while it cannot be read.
#[derive(Debug, Default)]
struct Watched<T> {
    /// Its bytes, or why there were none.
    bytes: Option<Result<Vec<u8>, io::ErrorKind>>,
    content: T,
    failure: Option<String>,
}

impl<T: Default> Watched<T> {
    /// Reads it again, and says whether it has changed.
    fn refresh(&mut self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, String>) -> bool {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_SHEET as u64 + 1).read_to_end(&mut bytes));
        let bytes = read.map(|_| bytes).map_err(|error| error.kind());
        if self.bytes.as_ref() == Some(&bytes) {
            return false;
        }
        let content = match &bytes {
            Ok(bytes) => parse(bytes),
            Err(io::ErrorKind::NotFound) => Ok(T::default()),
            Err(kind) => Err(format!("it cannot be read: {kind}")),
        };
        self.failure = content.map(|content| self.content = content).err();
        self.bytes = Some(bytes);
        true
    }
}

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    encoding: Encoding,
    /// By their names within the folder, with a `/` after a section's.
    files: BTreeMap<String, Watched<Rows>>,
    devices: Watched<Listed>,
    broadcasts: Watched<Listed>,
    table: Schedule,
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

fn parse(name: &str, bytes: &[u8], encoding: Encoding) -> Result<Rows, String> {
    if bytes.len() > MAX_SHEET {
        return Err(format!("it is larger than the limit of {} MiB", MAX_SHEET >> 20));
    }
    match ending(name).as_str() {
        "pgn" => export::read(bytes, encoding).map_err(|error| error.to_string()),
        "xlsx" => workbook::read(bytes)
            .map_err(|error| format!("it cannot be read as a workbook: {error}")),
        _ => grid::read_csv(bytes, encoding),
    }
}

/// The files of pairings in a folder and, so many levels down, in those of its sections; each with its time.
fn list(folder: &Path, levels: u8) -> Vec<(SystemTime, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        if name.to_lowercase().starts_with(PREFIX) && ENDINGS.contains(&ending(&name).as_str()) {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            found.push((modified.unwrap_or(SystemTime::UNIX_EPOCH), name));
        } else if levels > 0 && safe_name(&name) == name && !name.starts_with("round-") {
            let within = list(&entry.path(), levels - 1).into_iter();
            found.extend(within.map(|(time, file)| (time, format!("{name}/{file}"))));
        }
    }
    found
}

impl Folder {
    pub(crate) fn new(path: &Path, encoding: Encoding) -> Self {
        Self {
            path: path.to_owned(),
            encoding,
            files: BTreeMap::new(),
            devices: Watched::default(),
            broadcasts: Watched::default(),
            table: Schedule::default(),
        }
    }

    /// What the files say now.
    pub(crate) fn look(&mut self) -> &Schedule {
        let encoding = self.encoding;
        let mut names = list(&self.path, 1);
        names.sort_by(|a, b| b.cmp(a));
        let before = self.files.len();
        self.files.retain(|known, _| names.iter().any(|(_, name)| name == known));
        let mut has_changed = self.files.len() < before;
        for (_, name) in &names {
            let file = self.files.entry(name.clone()).or_default();
            has_changed |=
                file.refresh(&self.path.join(name), |bytes| parse(name, bytes, encoding));
        }
        for (list, watched) in [(BOARDS, &mut self.devices), (BROADCASTS, &mut self.broadcasts)] {
            has_changed |=
                watched.refresh(&self.path.join(list.file), |bytes| list.read(bytes, encoding));
        }
        if has_changed {
            self.table = self.join(names.iter().map(|(_, name)| name.as_str()));
        }
        &self.table
    }

    /// Joins the files, of which the newest comes first.
    fn join<'a>(&self, names: impl Iterator<Item = &'a str>) -> Schedule {
        let mut builder = Builder::new(&self.devices.content);
        for (list, watched) in [(BOARDS, &self.devices), (BROADCASTS, &self.broadcasts)] {
            builder.report(list.file, watched.failure.as_slice());
            builder.report(list.file, &watched.content.mistakes);
        }
        for name in names {
            let Watched { content: rows, failure, .. } = &self.files[name];
            builder.report(name, failure.as_slice());
            let section = name.split_once('/').map(|(section, _)| section);
            builder.add_file(&schedule::File { name, section, rows });
        }
        builder.finish(&self.broadcasts.content)
    }

    /// Keeps a file that was dropped onto the page, unless it has no pairings. It returns how many it has.
    pub(crate) fn store(&self, section: &str, name: &str, bytes: &[u8]) -> anyhow::Result<usize> {
        let ending = ending(name);
        ensure!(ENDINGS.contains(&ending.as_str()), "{name} is no PGN, CSV or XLSX file");
        let Rows { rows, mistakes, .. } = parse(name, bytes, self.encoding)
            .map_err(anyhow::Error::msg)
            .with_context(|| name.to_owned())?;
        if rows.is_empty() {
            bail!("{name} holds no pairings. {}", mistakes.first().map_or("", String::as_str));
        }
        let stem = safe_name(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let prefix = if stem.to_lowercase().starts_with(PREFIX) { "" } else { "pairings-" };
        let folder = self.path.join(safe_name(section));
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let path = folder.join(format!("{prefix}{stem}.{ending}"));
        OutputFile::keep_a_copy(&path)?;
        OutputFile::replace(&path, bytes)?;
        Ok(rows.len())
    }

    pub(crate) fn set_device(
        &self,
        section: &str,
        board: u32,
        source: Option<&str>,
    ) -> anyhow::Result<()> {
        self.set(BOARDS, (section, board), source)
    }

    pub(crate) fn set_broadcast(
        &self,
        section: &str,
        round: u32,
        id: Option<&str>,
    ) -> anyhow::Result<()> {
        self.set(BROADCASTS, (section, round), id)
    }

    fn set(&self, list: List, key: (&str, u32), value: Option<&str>) -> anyhow::Result<()> {
        list.set(&self.path, self.encoding, key, value)
    }
}
