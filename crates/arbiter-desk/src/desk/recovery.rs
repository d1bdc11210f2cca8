//! A file is never overwritten with a worse one: what it has and the journal lacks is taken back in.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use cli_support::OutputFile;
use move_recorder::{Decision, Game, Score, Verdict};

use super::Desk;
use super::files::{File, board};
use crate::event::{
    Author, Choice, Edit, GameRef, Origin, Pairing, Round, SeatEdit, SeatId, Table, shared_plies,
};
use crate::journal::Damage;
use crate::plan::{Plan, correction};

const RESTORED: &str = "The game was restored from its games.pgn";

/// Whether a file gives a result that a table does not have.
fn lacks_result(table: &Table, theirs: &Game) -> bool {
    let winner = |result: Option<Score>| result.and_then(Score::winner);
    // The kings' signal of a forfeit is written as a forfeit.
    let is_same_forfeit = theirs.is_forfeit()
        && table.game.is_forfeit()
        && winner(theirs.result) == winner(table.result);
    theirs.result.is_some() && theirs.result != table.result && !is_same_forfeit
}

fn lacks_moves(table: &Table, theirs: &Game) -> bool {
    shared_plies(theirs, &table.game.parts()[0]) < theirs.moves.len()
}

impl Desk {
    /// Takes in the pairings in the folder, and whatever some files have more of than the event.
    pub(crate) fn recover(&mut self, files: &[File], damage: &Damage) -> anyhow::Result<()> {
        self.problems.set("damage", damage.report());
        self.recover_rounds(files, damage);
        self.read_folder();
        for file in files {
            self.seat_strays(file);
        }
        files.iter().try_for_each(|file| self.recover_games(file))
    }

    /// Starts the rounds that have games but no line in the journal.
    fn recover_rounds(&mut self, files: &[File], damage: &Damage) {
        let decided =
            self.event.layout().seats().filter(|seat| seat.award.is_some() && !damage.0.is_empty());
        let numbers: BTreeSet<_> = files
            .iter()
            .map(|file| file.part.round)
            .chain(decided.map(|seat| seat.id.round))
            .collect();
        for number in numbers {
            let rounds = &self.event.layout().rounds;
            if self.event.layout().has_started(number) {
                continue;
            }
            let before =
                rounds.iter().filter(|round| round.number < number).map(|round| round.after).max();
            let next =
                rounds.iter().filter(|round| round.number > number).map(|round| round.after).min();
            // Of the lost lines since the round before, the last that comes before the next.
            let mut lost = damage.0.iter().map(|&(_, last)| last);
            let lost =
                lost.find(|&last| Some(last) > before && next.is_none_or(|next| last <= next));
            let after = lost.or(next).unwrap_or(self.event.last);
            let first = files
                .iter()
                .filter(|file| file.part.round == number)
                .find_map(|file| file.games.first());
            let date = first.and_then(|game| game.tag("Date")).unwrap_or("????.??.??").to_owned();
            let mut plan = Plan::new(Author::Desk, "");
            plan.edits.push(Edit::Start(Round { number, date, after }));
            self.take_in(plan);
            let problem = format!("the journal lacked the start of round {number}");
            self.problems.set(&format!("lost {number}"), Some(problem));
        }
    }

    /// Gives a seat to each game of a file that has none.
    fn seat_strays(&mut self, file: &File) {
        let round = file.part.round;
        let seated: HashSet<_> =
            self.event.seating.of_round(round).iter().map(|table| table.seat().game_id()).collect();
        let mut plan = Plan::new(Author::Desk, "");
        for game in &file.games {
            let (Some(name), Some(number)) = (game.tag("GameId"), board(game)) else { continue };
            let is_own = |(name, value): &&(String, String)| {
                value != "?"
                    && !["Board", "Round", "Date", "GameId", "Section"].contains(&name.as_str())
            };
            let tags = game.tags.iter().filter(is_own).cloned().collect();
            let mut pairing =
                Pairing { section: file.part.section.clone(), number, tags, ..Pairing::default() };
            let is_named = pairing.players().are_named();
            if !seated.contains(name) && (is_named || !game.is_empty()) {
                pairing.origin = if is_named { Origin::Dropped } else { Origin::Desk };
                let id = SeatId { round, name: name.to_owned() };
                let station = self.event.layout().station(&pairing.section, number);
                let free =
                    station.filter(|device| self.event.layout().user(round, device).is_none());
                plan.edit(&id, SeatEdit::Pair(pairing));
                if let Some(device) = free {
                    plan.edit(&id, SeatEdit::Device(Some(device.clone())));
                }
            }
        }
        self.take_in(plan);
    }

    fn recover_games(&mut self, file: &File) -> anyhow::Result<()> {
        let mut boards = Vec::new();
        for table in self.event.seating.of_part(&file.part).to_vec() {
            let theirs = file.game(table.seat());
            if let Some(theirs) =
                theirs.filter(|theirs| lacks_moves(&table, theirs) || lacks_result(&table, theirs))
            {
                self.restore(&table.seat().id, theirs);
                boards.push(table.seat().pairing.number.to_string());
            }
        }
        let mut report = Vec::new();
        if !boards.is_empty() {
            report.push(format!(
                "{} had more than the journal, and is kept to for board {}",
                file.name(),
                boards.join(", ")
            ));
        }
        if !file.is_whole {
            report.push(format!("some of {} cannot be read", file.name()));
        }
        if !report.is_empty()
            && let Some(copy) = OutputFile::keep_a_copy(&file.path)?
        {
            let name = copy.file_name().unwrap_or_default().display();
            let problem = format!("{}. Check it; a copy is {name}", report.join("; "));
            self.problems.set(&format!("recovery {}", file.part), Some(problem));
        }
        Ok(())
    }

    /// Makes a file's game a seat's: one that its device recorded if there is such, and else the file's own.
    fn restore(&mut self, id: &SeatId, theirs: &Game) {
        let table = |desk: &Self| desk.event.seating.table(id).cloned();
        if let Some(game) = table(self).and_then(|table| self.recording_of(&table, theirs)) {
            let mut plan = Plan::new(Author::Desk, "");
            plan.edit(id, SeatEdit::Choose(Choice::Recorded(game)));
            self.take_in(plan);
        }
        let Some(table) = table(self) else { return };
        let mut plan = Plan::new(Author::Arbiter, RESTORED);
        let is_running = theirs.result.is_none() && !self.event.layout().has_passed(id.round);
        if lacks_moves(&table, theirs)
            && !(is_running && self.type_in(&mut plan, &table, theirs).is_ok())
        {
            replace(&mut plan, &table, theirs);
        }
        if lacks_result(&table, theirs) {
            plan.edit(id, correction::award(table.seat(), theirs.result, self.event.last));
        }
        self.take_in(plan);
    }

    /// A game that no seat has, and that a table's device recorded as a file has it, at least for the most part.
    fn recording_of(&self, table: &Table, theirs: &Game) -> Option<GameRef> {
        let source = table.seat().device.as_ref().filter(|_| lacks_moves(table, theirs))?;
        let fitting = self.event.devices.get(source)?.games().iter().filter(|recording| {
            let shared = shared_plies(&recording.game, theirs);
            shared == recording.outline.plies.min(theirs.moves.len())
                && 2 * shared > theirs.moves.len()
        });
        let mut named = fitting.map(|recording| recording.named(source));
        named.rfind(|game| self.event.seating.holder(game).is_none())
    }

    /// Enters the moves that a running game lacks, so that its board can go on from there.
    fn type_in(&mut self, plan: &mut Plan, table: &Table, theirs: &Game) -> anyhow::Result<()> {
        let shared = shared_plies(theirs, &table.game.parts()[0]);
        let rest: Vec<_> = theirs.plies().skip(shared).map(|ply| ply.to_string()).collect();
        let last = self.event.last;
        correction::add(plan, &mut self.event, table, rest.join(" ").parse()?, last)
    }

    /// Gives each seat the very game that a file has, if that is over.
    pub(crate) fn keep_to(&mut self, file: &File) {
        for table in self.event.seating.of_part(&file.part).to_vec() {
            let (seat, ours) = (table.seat(), table.game.parts().remove(0));
            let is_over = |theirs: &&Game| {
                theirs.result.is_some() || self.event.layout().has_passed(seat.id.round)
            };
            let Some(theirs) = file.game(seat).filter(is_over) else { continue };
            let mut plan = Plan::new(Author::Arbiter, RESTORED);
            if !theirs.moves.is_empty()
                && (lacks_moves(&table, theirs) || ours.moves.len() > theirs.moves.len())
            {
                replace(&mut plan, &table, theirs);
            }
            self.take_in(plan);
        }
    }
}

/// Gives a table a file's game. A poorer record of the same game is dropped, or another seat could get it.
fn replace(plan: &mut Plan, table: &Table, theirs: &Game) {
    give(plan, &table.seat().id, theirs);
    if let Some(GameRef { source, snapshot }) = table.game_ref()
        && 2 * shared_plies(theirs, &table.game) > table.game.parts()[0].moves.len()
    {
        let verdict = Verdict::Discard;
        plan.edits.push(Edit::Decide(Decision {
            file: None,
            source: Some(source),
            snapshot,
            verdict,
        }));
    }
}

/// Gives a seat a game whose result, unless its last position shows it, is left to an award.
pub(crate) fn give(plan: &mut Plan, seat: &SeatId, game: &Game) {
    let moves = Game {
        result: game.result_on_board(),
        is_result_decided: false,
        tags: Vec::new(),
        ..game.clone()
    };
    plan.edit(seat, SeatEdit::Choose(Choice::Given(Arc::new(moves))));
    plan.edit(seat, SeatEdit::Renew);
}
