//! Reading the journal back. Boards whose games it has whole are passed over, and those games stay on the disk.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::ensure;
use game_record::{Gap, GapKind};
use move_recorder::{Game, Variant, source_key};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::lines::Line;
use super::{Journal, Ledger};
use crate::event::{Edit, Entry, Event, Kept, LazyGame, blank};

/// The lines that cannot be read, each with the last snapshot or change before it.
#[derive(Debug, Default)]
pub(crate) struct Damage(pub(crate) Vec<(u64, u64)>);

impl Damage {
    pub(crate) fn note(&mut self, line: &Line, is_read: bool, last: u64) {
        if line.has_zeros || !is_read {
            self.0.push((line.number, last));
        }
    }

    pub(crate) fn report(&self) -> Option<String> {
        let (first, _) = self.0.first()?;
        Some(format!(
            "line {first} of journal.jsonl is damaged, and was passed over ({} in all)",
            self.0.len()
        ))
    }
}

/// The line of a game. Its sum shows damage without the game being loaded.
#[derive(Deserialize, Serialize)]
pub(super) struct GameLine<'a> {
    pub(super) entry: &'a str,
    pub(super) serialnr: String,
    pub(super) kept: Kept,
    pub(super) sum: u32,
    #[serde(borrow)]
    pub(super) game: &'a RawValue,
}

/// As much of a line as tells whether it is needed.
#[derive(Deserialize)]
struct Head<'a> {
    entry: &'a str,
    #[serde(default, borrow)]
    serialnr: Cow<'a, str>,
    snapshot: Option<u64>,
}

struct Replay<'a> {
    event: &'a mut Event,
    ledger: &'a mut Ledger,
    /// By device, the snapshot before which its boards are not needed. With none, all are decoded again.
    floors: Option<HashMap<String, u64>>,
    file: Arc<Mutex<File>>,
}

impl Journal {
    /// Gives an event all entries. Unless it `is_trusted`, no game takes the place of its boards.
    pub(crate) fn replay(
        &mut self,
        event: &mut Event,
        ledger: &mut Ledger,
        is_trusted: bool,
    ) -> io::Result<Damage> {
        let floors = is_trusted.then(|| self.floors()).transpose()?;
        let file = Arc::new(Mutex::new(File::open(&self.path)?));
        let mut replay = Replay { event, ledger, floors, file };
        let mut damage = Damage::default();
        self.each_line(|_, line| {
            let last = replay.event.last;
            damage.note(line, replay.take(line).is_ok(), last);
        })?;
        Ok(damage)
    }

    fn floors(&mut self) -> io::Result<HashMap<String, u64>> {
        let mut floors = HashMap::new();
        let mut exchanged = HashSet::new();
        self.each_line(|_, line| {
            if line.is_entry("decoded") || line.is_entry("change") {
                match line.parse() {
                    Ok(Entry::Decoded { serialnr, before }) => {
                        floors.insert(serialnr, before);
                    }
                    Ok(Entry::Change(change)) => {
                        for edit in change.edits {
                            if let Edit::Handover(handover) = edit {
                                exchanged.extend([handover.from, handover.to]);
                            }
                        }
                    }
                    _ => {}
                }
            }
        })?;
        // The boards of such a device may be another's by now.
        floors.retain(|serialnr, _| !exchanged.contains(&source_key(serialnr)));
        Ok(floors)
    }
}

impl Replay<'_> {
    fn take(&mut self, line: &Line) -> anyhow::Result<()> {
        let Head { entry, serialnr, snapshot } = line.parse()?;
        let number = snapshot.unwrap_or(self.event.last);
        let floor = self.floors.as_ref().and_then(|floors| floors.get(&*serialnr));
        let entry = match entry {
            "board" | "clock" if floor.is_some_and(|&floor| number < floor) => {
                self.event.last = self.event.last.max(number);
                return Ok(());
            }
            "decoded" if self.floors.is_none() => return Ok(()),
            "game" => self.game(line)?,
            _ => line.parse()?,
        };
        self.ledger.note(&entry);
        self.event.apply(entry)
    }

    fn game(&self, line: &Line) -> anyhow::Result<Entry> {
        let GameLine { serialnr, kept, sum, game, .. } = line.parse()?;
        ensure!(crc32fast::hash(game.get().as_bytes()) == sum, "its sum is wrong");
        let (file, span, variant) =
            (Arc::clone(&self.file), line.span(), self.event.options.variant);
        let game = LazyGame::new(move || {
            fetch(&file, span).unwrap_or_else(|error| unreadable(variant, &error))
        });
        Ok(Entry::Game { serialnr, kept, game })
    }
}

fn fetch(file: &Mutex<File>, span: Range<u64>) -> anyhow::Result<Game> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    let mut text = vec![0; usize::try_from(span.end - span.start)?];
    file.seek(SeekFrom::Start(span.start))?;
    file.read_exact(&mut text)?;
    Ok(serde_json::from_str(serde_json::from_slice::<GameLine<'_>>(&text)?.game.get())?)
}

/// What stands for a game that the disk no longer gives. Its gap is an alert.
fn unreadable(variant: Variant, error: &anyhow::Error) -> Game {
    let mut game = blank(variant);
    game.gaps.push(Gap::new(
        GapKind::Unexplained,
        0,
        0,
        format!("the journal cannot be read: {error}"),
    ));
    game
}
