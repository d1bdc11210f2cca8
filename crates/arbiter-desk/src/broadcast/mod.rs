//! Publishing each round's games: to its file, and to lichess if it has an id there.

pub(crate) mod lichess;
mod outbox;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use cli_support::OutputFile;
use move_recorder::{Format, Game, Writer};

use crate::desk::{Desk, Shared};
use crate::event::Event;
use crate::journal::Entry;
pub(crate) use outbox::Outbox;
use outbox::{Published, Push};

/// The seconds between one round of writes and the next. A power cut loses at most this much.
const PAUSE: f64 = 0.5;

#[derive(Debug, Default)]
struct Round {
    /// In the order of their boards, each with the stamp of its table.
    games: Vec<(u64, Published)>,
    /// The digest of the last push that was left for lichess, and whether that was final.
    offered: Option<(u64, bool)>,
    arranged: u64,
    /// None of its games is running.
    is_final: bool,
    is_written: bool,
}

/// What is to go to the disk.
#[derive(Debug, Default)]
pub(crate) struct Due {
    journal: Option<io::Result<File>>,
    rounds: Vec<u32>,
    /// The rounds whose start has been undone.
    undone: Vec<u32>,
    /// The stamp of the rulings that the files will then hold, if the journal is to be told.
    arranged: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct Broadcast {
    folder: PathBuf,
    /// There is none without a token.
    outbox: Option<Outbox>,
    rounds: BTreeMap<u32, Round>,
    next: f64,
}

pub(crate) fn pgn(game: &Game) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = Writer::new(Format::Pgn).write(game, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

impl Round {
    /// Writes the games that have changed, and says whether the round has.
    fn refresh(&mut self, event: &Event, number: u32) -> bool {
        let tables = event.tables(Some(number));
        let is_rearranged = std::mem::replace(&mut self.arranged, event.arranged) != event.arranged;
        let old = std::mem::take(&mut self.games);
        let mut is_changed = old.len() != tables.len();
        let mut old: HashMap<_, _> = old.into_iter().enumerate().collect();
        for (index, table) in tables.iter().enumerate() {
            let game = match old.remove(&index) {
                Some((stamp, game)) if stamp == table.stamp => game,
                before => {
                    let game = event.published(number, table);
                    let has_players = game.names_both_players();
                    let game = Published { board: table.seat.number, pgn: pgn(&game), has_players };
                    is_changed |= before.is_none_or(|(_, before)| before != game);
                    game
                }
            };
            self.games.push((table.stamp, game));
        }
        self.is_written &= !is_changed;
        let is_final = tables.iter().all(|table| !table.game.is_open());
        let was_final = std::mem::replace(&mut self.is_final, is_final);
        is_changed || is_rearranged || is_final != was_final
    }

    fn games(&self) -> impl Iterator<Item = &Published> {
        self.games.iter().map(|(_, game)| game)
    }

    /// Leaves the round for lichess, unless that has it or is about to.
    fn offer(&mut self, event: &Event, number: u32, id: String, outbox: &Outbox) {
        let is_final = self.is_final;
        let push = Push { id, games: self.games().cloned().collect(), is_final };
        let stored = event.pushed.get(&number).map(|&digest| (digest, true));
        let before = self.offered.replace((push.digest(), is_final)).or(stored);
        if before
            .is_none_or(|(digest, was_final)| digest != push.digest() || (is_final && !was_final))
        {
            outbox.put(number, Some(push));
        }
    }
}

impl Broadcast {
    pub(crate) fn new(folder: &Path, outbox: Option<Outbox>) -> Self {
        Self { folder: folder.to_owned(), outbox, rounds: BTreeMap::new(), next: 0.0 }
    }

    /// Takes the games from the desk, if it is time to, and hands lichess those that have changed.
    pub(crate) fn collect(&mut self, desk: &mut Desk, is_urgent: bool) -> Due {
        if desk.now() < self.next && !is_urgent {
            return Due::default();
        }
        self.next = desk.now() + PAUSE;
        let event = &desk.event;
        let mut due = Due {
            journal: desk.journal.take_unsynced(),
            rounds: Vec::new(),
            undone: self
                .rounds
                .keys()
                .copied()
                .filter(|&round| !event.has_started(round))
                .collect(),
            arranged: (event.unwritten > 0).then_some(event.arranged),
        };
        for &number in &due.undone {
            self.outbox.iter().for_each(|outbox| outbox.put(number, None));
            desk.problems.set(&lichess::topic(number), None);
        }
        for number in event.rounds.iter().rev().map(|round| round.number) {
            let round = self.rounds.entry(number).or_default();
            if round.refresh(event, number) {
                let id = event.pairings.get(&number).and_then(|pairings| pairings.lichess.clone());
                match (&self.outbox, id) {
                    (Some(outbox), Some(id)) => round.offer(event, number, id, outbox),
                    (outbox, id) => {
                        outbox.iter().for_each(|outbox| outbox.put(number, None));
                        round.offered = None;
                        let problem =
                            format!("round {number} is not pushed: LICHESS_TOKEN is not set");
                        desk.problems.set(&lichess::topic(number), id.map(|_| problem));
                    }
                }
            }
            due.rounds.extend((!round.is_written).then_some(number));
        }
        // Once another state may have reached lichess, what the journal says that it has is no longer known.
        for (&round, Round { offered, .. }) in &self.rounds {
            let stored = desk.event.pushed.get(&round);
            if offered.zip(stored).is_some_and(|((digest, _), &stored)| digest != stored) {
                desk.enter(Entry::Pushed { round, digest: None });
            }
        }
        due
    }

    /// Syncs the journal and then replaces the files. What fails is due again next time.
    pub(crate) fn write(&mut self, due: Due, shared: &Shared) {
        if let Some(journal) = due.journal {
            let failure = journal.and_then(|file| file.sync_data()).err();
            let problem =
                failure.map(|error| format!("the journal may not be on the disk: {error}"));
            shared.with(|desk| desk.problems.set("sync", problem));
        }
        let mut is_all_written = true;
        for number in due.undone {
            let folder = self.folder.join(format!("round-{number}"));
            match fs::remove_file(folder.join("games.pgn")) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => is_all_written = false,
                // The folder stays if it holds anything else.
                _ => drop((self.rounds.remove(&number), fs::remove_dir(folder))),
            }
        }
        for (number, round) in
            self.rounds.iter_mut().filter(|(number, _)| due.rounds.contains(number))
        {
            let name = format!("round-{number}");
            let text: String = round.games().map(|game| game.pgn.as_str()).collect();
            let failure = replace(&self.folder.join(&name), &text).err();
            round.is_written = failure.is_none();
            is_all_written &= round.is_written;
            // The first cause names the file that is written, which is a new one each time.
            let problem = failure.map(|error| {
                let cause = error.root_cause().downcast_ref::<io::Error>().map(io::Error::kind);
                format!(
                    "{name}/games.pgn cannot be written: {}",
                    cause.unwrap_or(io::ErrorKind::Other)
                )
            });
            shared.with(|desk| desk.problems.set(&name, problem));
        }
        if let Some(arranged) = due.arranged.filter(|_| is_all_written) {
            shared.with(|desk| {
                if desk.event.arranged == arranged {
                    desk.enter(Entry::Written);
                }
            });
        }
    }

    /// What has not reached its file or lichess, in words.
    pub(crate) fn unsent(&self) -> Vec<String> {
        let unwritten = self.rounds.iter().filter(|(_, round)| !round.is_written);
        let files = unwritten.map(|(number, _)| format!("round-{number}/games.pgn is out of date"));
        let waiting = self.outbox.iter().flat_map(Outbox::waiting);
        files
            .chain(waiting.map(|(number, _)| format!("lichess lacks the latest of round {number}")))
            .collect()
    }
}

fn replace(folder: &Path, text: &str) -> anyhow::Result<()> {
    let path = folder.join("games.pgn");
    if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(folder).context("cannot make its folder")?;
    OutputFile::replace(&path, text.as_bytes())
}
