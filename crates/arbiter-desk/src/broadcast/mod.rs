//! Publishing each round's games: to its file, and to lichess if it has an id there.

mod lichess;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use axum::http::Uri;
use cli_support::OutputFile;
use move_recorder::{Format, Game, Writer};

use crate::desk::{Desk, Shared};
use crate::event::{Event, Origin, Played};
use crate::inputs::Post;
use crate::pairings::Seat;
use lichess::{Lichess, Push};

/// The seconds between one round of writes and the next. A power cut loses at most this much.
const PAUSE: f64 = 0.5;

/// One seat's game as it is published.
#[derive(Clone, Debug, PartialEq)]
struct Published {
    board: u32,
    pgn: String,
    has_players: bool,
}

#[derive(Debug, Default)]
struct Round {
    /// By board: what each game was written from, and its text.
    games: BTreeMap<u32, ((Origin, u64), Published)>,
    /// The event's stamp of its pairings.
    arranged: u64,
    is_written: bool,
}

/// What is to go to the disk.
#[derive(Debug, Default)]
pub(crate) struct Due {
    journal: Option<io::Result<File>>,
    rounds: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Broadcast {
    folder: PathBuf,
    lichess: Option<Lichess>,
    rounds: HashMap<u32, Round>,
    next: f64,
}

pub(crate) fn pgn(game: &Game) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = Writer::new(Format::Pgn).write(game, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// A seat's game in a round as it is published.
pub(crate) fn published(event: &Event, round: u32, seat: &Seat, played: &Played<'_>) -> Game {
    let mut game = played.settled();
    event.label(&mut game, Some(round), seat);
    game
}

impl Round {
    /// Writes the games that have changed, and says whether the round has.
    fn refresh(&mut self, event: &Event, number: u32) -> bool {
        let is_rearranged = std::mem::replace(&mut self.arranged, event.arranged) != event.arranged;
        let mut old = std::mem::take(&mut self.games);
        let mut is_changed = is_rearranged;
        for seat in event.seats(Some(number)) {
            let window = event.window(Some(number), &seat.source);
            let Some(played) = event.devices[&seat.source].game_in(window) else { continue };
            let mark = (played.origin, played.stamp);
            let game = match old.remove(&seat.number) {
                Some((known, game)) if known == mark && !is_rearranged => game,
                before => {
                    let game = published(event, number, &seat, &played);
                    let has_players = game.names_both_players();
                    let game = Published { board: seat.number, pgn: pgn(&game), has_players };
                    is_changed |= before.is_none_or(|(_, before)| before != game);
                    game
                }
            };
            self.games.insert(seat.number, (mark, game));
        }
        is_changed
    }

    fn games(&self) -> impl Iterator<Item = &Published> {
        self.games.values().map(|(_, game)| game)
    }
}

impl Broadcast {
    pub(crate) fn new(folder: &Path, lichess: &Uri, post: &Post) -> Self {
        let token = std::env::var("LICHESS_TOKEN").unwrap_or_default().trim().to_owned();
        let lichess = (!token.is_empty()).then(|| Lichess::start(lichess, token, post.clone()));
        Self { folder: folder.to_owned(), lichess, rounds: HashMap::new(), next: 0.0 }
    }

    /// Takes the games from the desk, if it is time to, and hands lichess those that have changed.
    pub(crate) fn collect(&mut self, desk: &mut Desk, is_last: bool) -> Due {
        if desk.now() < self.next && !is_last {
            return Due::default();
        }
        self.next = desk.now() + PAUSE;
        let mut due = Due { journal: desk.journal.take_unsynced(), rounds: Vec::new() };
        for number in desk.event.rounds.iter().rev().map(|round| round.number) {
            let round = self.rounds.entry(number).or_default();
            if round.refresh(&desk.event, number) {
                round.is_written = false;
                let id =
                    desk.event.pairings.get(&number).and_then(|pairings| pairings.lichess.clone());
                match (&self.lichess, id) {
                    (Some(lichess), id) => {
                        lichess.push(
                            number,
                            id.map(|id| Push { id, games: round.games().cloned().collect() }),
                        );
                    }
                    (None, id) => {
                        let problem =
                            format!("round {number} is not pushed: LICHESS_TOKEN is not set");
                        desk.problems.set(&lichess::topic(number), id.map(|_| problem));
                    }
                }
            }
            due.rounds.extend((!round.is_written).then_some(number));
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
        for (number, round) in
            self.rounds.iter_mut().filter(|(number, _)| due.rounds.contains(number))
        {
            let name = format!("round-{number}");
            let text: String = round.games().map(|game| game.pgn.as_str()).collect();
            let failure = replace(&self.folder.join(&name), &text).err();
            round.is_written = failure.is_none();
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
