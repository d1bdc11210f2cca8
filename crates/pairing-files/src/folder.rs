//! The files in which the arbiter gives pairings, devices and broadcasts. Each is read again when it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use boardwalk_text::MAX_SHEET;

use crate::{List, Listed, Reader, Rows, Schedule, Unreadable, safe_name};

const PREFIX: &str = "pairings";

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
    fn refresh(&mut self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>) -> bool {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_SHEET as u64 + 1).read_to_end(&mut bytes));
        let bytes = read.map(|_| bytes).map_err(|error| error.kind());
        if self.bytes.as_ref() == Some(&bytes) {
            return false;
        }
        let content = match &bytes {
            Ok(bytes) => parse(bytes).map_err(|error| error.to_string()),
            Err(io::ErrorKind::NotFound) => Ok(T::default()),
            Err(kind) => Err(format!("it cannot be read: {kind}")),
        };
        self.failure = content.map(|content| self.content = content).err();
        self.bytes = Some(bytes);
        true
    }
}

impl Watched<Listed> {
    /// What it says, with its sections spelled as a schedule has them. The schedule is told of its mistakes.
    fn said(&self, list: List, schedule: &mut Schedule) -> Listed {
        let mistakes: Vec<_> = self.failure.iter().chain(&self.content.mistakes).cloned().collect();
        schedule.report(list.file(), &mistakes);
        let values = self.content.values.iter();
        let values = values.map(|((section, number), value)| {
            ((schedule.section(section), *number), value.clone())
        });
        Listed { values: values.collect(), mistakes }
    }
}

/// What all the files of a [`Folder`] say.
#[derive(Debug)]
pub struct Said {
    /// The pairings, and what is wrong with any file.
    pub schedule: Schedule,
    /// `boards.csv`.
    pub stations: Listed,
    /// `lichess.csv`.
    pub broadcasts: Listed,
}

/// An event's folder, with its lists and the files whose names begin with `pairings`.
#[derive(Debug)]
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// How its files are read.
    pub reader: Reader,
    /// By their names within the folder, with a `/` after a section's.
    files: BTreeMap<String, Watched<Rows>>,
    stations: Watched<Listed>,
    broadcasts: Watched<Listed>,
}

/// The files of pairings in a folder and, so many levels down, in those of its sections; each with its time.
fn list(folder: &Path, levels: u8) -> Vec<(SystemTime, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        if name.to_lowercase().starts_with(PREFIX) && Reader::takes(&name) {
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
    /// One that has not been read yet.
    pub fn new(path: &Path, reader: Reader) -> Self {
        Self {
            path: path.to_owned(),
            reader,
            files: BTreeMap::new(),
            stations: Watched::default(),
            broadcasts: Watched::default(),
        }
    }

    /// What the files say, if any has changed. The `sections` that are known keep their spelling.
    pub fn look(&mut self, sections: &BTreeSet<&str>) -> Option<Said> {
        let reader = self.reader;
        let mut names = list(&self.path, 1);
        names.sort_by(|a, b| b.cmp(a));
        let before = self.files.len();
        self.files.retain(|known, _| names.iter().any(|(_, name)| name == known));
        let mut has_changed = self.files.len() < before;
        for (_, name) in &names {
            let file = self.files.entry(name.clone()).or_default();
            has_changed |= file.refresh(&self.path.join(name), |bytes| reader.read(name, bytes));
        }
        for (list, watched) in
            [(List::Boards, &mut self.stations), (List::Broadcasts, &mut self.broadcasts)]
        {
            has_changed |= watched
                .refresh(&self.path.join(list.file()), |bytes| list.read(bytes, reader.encoding));
        }
        has_changed.then(|| self.join(sections, names.iter().map(|(_, name)| name.as_str())))
    }

    /// Joins the files, of which the newest comes first.
    fn join<'a>(&self, sections: &BTreeSet<&str>, names: impl Iterator<Item = &'a str>) -> Said {
        let mut schedule = Schedule::default();
        for section in sections {
            schedule.section(section);
        }
        let stations = self.stations.said(List::Boards, &mut schedule);
        for name in names {
            let Watched { content: rows, failure, .. } = &self.files[name];
            let section = match name.split_once('/') {
                Some((section, _)) => section.to_owned(),
                None => schedule.section_named_by(name),
            };
            schedule.report(name, failure.as_slice());
            schedule.add(name, &section, rows);
        }
        let broadcasts = self.broadcasts.said(List::Broadcasts, &mut schedule);
        Said { schedule, stations, broadcasts }
    }
}
