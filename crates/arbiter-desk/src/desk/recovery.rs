//! A file is never overwritten with a worse one: what it has and the journal lacks is taken back in.

use std::collections::BTreeSet;
use std::fs;

use cli_support::OutputFile;
use move_recorder::{Game, Observation, Score};

use super::files::{File, Files, board};
use super::{Desk, Place, Taking};
use crate::event::Table;
use crate::inputs::arrival;
use crate::journal::{Entry, Kept, Kind, Round};
use crate::pairings::{Pairings, Seat};
use crate::whole::WholeGame;

/// The seconds that a move is taken to have lasted, if a file does not say.
const USUAL_MOVE: f64 = 10.0;

/// The lines of the journal that cannot be read, each with the last snapshot before it.
#[derive(Debug, Default)]
pub(super) struct Damage(pub(super) Vec<(u64, u64)>);

impl Damage {
    pub(super) fn report(&self) -> Option<String> {
        let (first, _) = self.0.first()?;
        Some(format!(
            "line {first} of journal.jsonl is damaged, and was passed over ({} in all)",
            self.0.len()
        ))
    }
}

fn is_played(game: &Game) -> bool {
    !game.moves.is_empty() || game.result.is_some()
}

/// How many moves two games begin with alike.
fn shared_plies(a: &Game, b: &Game) -> usize {
    let pairs = a.moves.iter().zip(&b.moves);
    if a.start == b.start { pairs.take_while(|(a, b)| a.mv() == b.mv()).count() } else { 0 }
}

impl Desk {
    /// Removes the files of rounds whose start was undone just before the desk was killed.
    pub(super) fn set_aside_undone_rounds(&self, files: &Files) -> anyhow::Result<()> {
        for file in files.0.iter().filter(|file| !self.event.has_started(file.part.round)) {
            OutputFile::keep_a_copy(&file.path)?;
            fs::remove_file(&file.path)?;
        }
        Ok(())
    }

    /// Starts the rounds that have games but no line in the journal, and seats those games.
    pub(super) fn recover_rounds(&mut self, files: &Files, damage: &Damage) {
        let numbers: BTreeSet<_> = files
            .0
            .iter()
            .map(|file| file.part.round)
            .chain(self.event.rulings.kept_rounds())
            .collect();
        for number in numbers {
            if !self.event.has_started(number) {
                let before = self
                    .event
                    .rounds
                    .iter()
                    .filter(|round| round.number < number)
                    .map(|round| round.after)
                    .max();
                let lost_line = damage.0.iter().find(|(_, after)| Some(*after) > before);
                let after = lost_line.map_or(self.event.snapshots, |(_, after)| *after);
                let first = files.of_round(number).find_map(|file| file.games.first());
                let date =
                    first.and_then(|game| game.tag("Date")).unwrap_or("????.??.??").to_owned();
                self.enter(Entry::Round(Round { id: self.next_id(), number, date, after }));
                self.problems.set(
                    &format!("lost {number}"),
                    Some(format!("the journal lacked the start of round {number}")),
                );
            }
        }
        self.event.update(self.now());
        // The table comes first where the journal has lost a round's pairings. Elsewhere it may have been
        // changed since the files were written.
        for (round, pairings) in self.changes_of_pairings().0 {
            let is_lost = |game: &Game| game.tag("White").is_some_and(|name| name != "?");
            if !self.event.pairings.contains_key(&round)
                && files.of_round(round).any(|file| file.games.iter().any(is_lost))
            {
                self.enter(Entry::Pairings { round, pairings });
            }
        }
        for file in &files.0 {
            self.event.update(self.now());
            self.seat_strays(file);
        }
        self.event.update(self.now());
    }

    /// Gives a seat to each game of a file that has none.
    fn seat_strays(&mut self, file: &File) {
        let round = file.part.round;
        let seats = self.event.seats(Some(round));
        let is_seated =
            |game: &Game| seats.iter().any(|seat| game.tag("GameId") == Some(&seat.game_id(round)));
        let stray = |game: &Game| {
            let number = board(game)?;
            let is_own = |(name, value): &&(String, String)| {
                value != "?"
                    && !["Board", "Round", "Date", "GameId", "Section"].contains(&name.as_str())
            };
            let id = game.tag("GameId").map_or(format!("r{round}b{number}"), str::to_owned);
            let tags = game.tags.iter().filter(is_own).cloned().collect();
            let section = file.part.section.clone();
            let game_id = Some(id.clone());
            Some(Seat {
                source: Seat::no_device(&id),
                id,
                game_id,
                section,
                number,
                tags,
                ..Seat::default()
            })
        };
        let strays: Vec<_> = file
            .games
            .iter()
            .filter(|game| is_played(game) && !is_seated(game))
            .filter_map(stray)
            .collect();
        if !strays.is_empty() {
            let unpaired =
                || Pairings { seats: seats.to_vec(), is_restored: true, ..Pairings::default() };
            let mut pairings = self.event.pairings.get(&round).cloned().unwrap_or_else(unpaired);
            pairings.seats.extend(strays);
            pairings.sort();
            self.enter(Entry::Pairings { round, pairings });
        }
    }

    /// A file's game with the snapshots that show it, and whether there are such.
    pub(super) fn trace(&self, round: u32, seat: &Seat, game: &Game) -> (WholeGame, bool) {
        let mut whole = WholeGame::from(game.clone());
        let Some(device) = self.event.devices.get(&seat.source) else { return (whole, false) };
        let after = self.event.round(round).map_or(0, |round| round.after);
        let boards: Vec<_> = device.log().iter().filter(|seen| seen.has_board()).cloned().collect();
        let last_before = boards.partition_point(|seen| seen.number() <= after).saturating_sub(1);
        let is_found = whole.find_in(&boards[last_before..]) || whole.find_in(&boards);
        if is_found && let Some(decoded) = device.game_at(whole.anchor()) {
            whole.adopt_rest(decoded);
        }
        (whole, is_found)
    }

    /// Takes in each game that a file has more of than the journal, unless the files are `behind` it.
    pub(super) fn recover_games(
        &mut self,
        files: &Files,
        are_behind: bool,
        is_damaged: bool,
    ) -> anyhow::Result<()> {
        for file in &files.0 {
            let round = file.part.round;
            let mut is_copied = !file.is_whole;
            let mut boards = Vec::new();
            for table in self.event.tables_of(&file.part).cloned().collect::<Vec<_>>() {
                let Some(theirs) = file.game(&table.seat) else { continue };
                let ours = &table.game.parts()[0];
                // The kings' signal of a forfeit is written as a forfeit.
                let is_same_forfeit = theirs.is_forfeit()
                    && ours.is_forfeit()
                    && theirs.result.and_then(Score::winner) == ours.result.and_then(Score::winner);
                let lacks_result =
                    theirs.result.is_some() && theirs.result != ours.result && !is_same_forfeit;
                if !lacks_result && shared_plies(theirs, ours) == theirs.moves.len() {
                    continue;
                }
                is_copied = true;
                if !are_behind && self.recover_game(round, &table, theirs, is_damaged) {
                    boards.push(table.seat.number.to_string());
                }
            }
            let mut report = Vec::new();
            if !boards.is_empty() {
                let boards = boards.join(", ");
                report.push(format!(
                    "{} had more than the journal, and is kept to for board {boards}",
                    file.name()
                ));
            }
            if !file.is_whole {
                report.push(format!("some of {} cannot be read", file.name()));
            }
            if is_copied
                && self.event.has_started(round)
                && let Some(copy) = OutputFile::keep_a_copy(&file.path)?
                && !report.is_empty()
            {
                let name = copy.file_name().unwrap_or_default().display();
                self.problems.set(
                    &format!("recovery {}", file.part),
                    Some(format!("{}. Check it; a copy is {name}", report.join("; "))),
                );
            }
        }
        Ok(())
    }

    /// Makes a file's game a seat's, and says whether it did.
    fn recover_game(&mut self, round: u32, table: &Table, theirs: &Game, is_damaged: bool) -> bool {
        let (whole, is_found) = self.trace(round, &table.seat, theirs);
        let words = format!("Round {round}: the game was restored from its games.pgn");
        let source = &table.seat.source;
        if theirs.result.is_none() && self.event.latest_round() == Some(round) {
            // A running game whose boards are all there is the decoder's to read.
            let is_all_there = is_found
                && whole
                    .moves
                    .windows(2)
                    .last()
                    .is_none_or(|pair| pair[0].board() < pair[1].board());
            if is_all_there && !is_damaged {
                return false;
            }
            if self.resume_game(round, table, &whole, is_found, &words).is_ok() {
                return true;
            }
        }
        let snapshot = if is_found { whole.anchor() } else { 0 };
        let ruling = self.ruling(Some(table), source, words, Kind::Restore { snapshot });
        let chosen_by = Some(ruling.id);
        self.enter(Entry::Ruling(ruling));
        self.keep_as_published(round, table, whole, is_found, chosen_by, Vec::new());
        true
    }

    /// Keeps a file's game as a seat's, with some rulings in it.
    pub(super) fn keep_as_published(
        &mut self,
        round: u32,
        table: &Table,
        game: WholeGame,
        is_found: bool,
        chosen_by: Option<u32>,
        mut under: Vec<u32>,
    ) {
        under.extend(self.event.round(round).map(|round| round.id));
        self.enter(Entry::Game(Box::new(Kept {
            round,
            seat: table.seat.id.clone(),
            serialnr: if is_found { table.seat.source.clone() } else { String::new() },
            after: self.event.snapshots,
            chosen_by,
            under,
            game,
        })));
    }

    /// Brings a running game up to a file's last move, so that its board can go on from there.
    fn resume_game(
        &mut self,
        round: u32,
        table: &Table,
        theirs: &WholeGame,
        is_found: bool,
        words: &str,
    ) -> anyhow::Result<()> {
        let source = &table.seat.source;
        let place = |game| Place { round: Some(round), source: source.clone(), game };
        if is_found && !table.game.has(theirs.anchor()) {
            self.take_game(&place(theirs.anchor()), Taking::default(), words.to_owned())?;
        }
        let ours = self.event.table(Some(round), source).map_or(&table.game, |table| &table.game);
        let game: &Game = theirs;
        if ours.began().is_none() {
            anyhow::ensure!(table.seat.has_device(), "no device can go on with it");
            self.show_boards(source, game);
            return Ok(());
        }
        let shared = shared_plies(game, &ours.parts()[0]);
        let rest: Vec<_> = game.plies().skip(shared).map(|ply| ply.san.to_string()).collect();
        if rest.is_empty() {
            return Ok(());
        }
        let fix = format!("{}:{}={}", ours.number, shared + 1, rest.join(" "));
        self.correct(&place(ours.anchor()), &fix, words.to_owned())
    }

    /// Enters a game's positions as a device's boards, the last of them now.
    fn show_boards(&mut self, source: &str, game: &Game) {
        let mut seconds = 0.0;
        let mut boards = vec![(seconds, game.start.placement)];
        for ply in game.plies() {
            seconds = ply.recorded.time().unwrap_or(0.0).max(seconds + USUAL_MOVE);
            boards.push((seconds, ply.after.placement));
        }
        let began = arrival() - seconds;
        for (seconds, placement) in boards {
            let seen = Observation::from(placement).with_time(began + seconds);
            self.enter(Entry::seen(source, self.event.snapshots + 1, &seen));
        }
        self.event.resume(self.now());
    }
}
