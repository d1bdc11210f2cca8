//! What a plan would change, read from the seating as it is and as it would be.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use board_phones::Phone;

use super::{Plan, counted};
use crate::event::{Choice, Filming, Seat, Seating, Table};

#[derive(Debug, Default)]
pub(crate) struct Effects {
    /// All of them, in words that hold while play goes on.
    pub(crate) all: Vec<String>,
    /// Those that take something from a board or a round that the plan is not meant for, or overrule a result.
    pub(crate) takings: Vec<String>,
}

/// One thing that happens to a seat.
struct Clause {
    words: String,
    is_loss: bool,
}

impl Effects {
    pub(crate) fn of(plan: &Plan, old: &Seating, new: &Seating) -> Self {
        let mut effects = Self::default();
        effects.add_rounds(old, new);
        effects.add_tables(plan, old, new);
        effects.add_broadcasts(plan, old, new);
        effects.all.extend(of_filming(&old.layout.filming, &new.layout.filming));
        effects.takings.extend(doubles(new).difference(&doubles(old)).cloned());
        if effects.all.is_empty() {
            if old.layout.stations != new.layout.stations {
                effects.all.push("the devices are set for the rounds to come".to_owned());
            }
            if old.layout.decision_count() != new.layout.decision_count() {
                effects.all.push("a game that is kept aside changes".to_owned());
            }
        }
        effects
    }

    fn add(&mut self, words: String, is_taking: bool) {
        if is_taking {
            self.takings.push(words.clone());
        }
        self.all.push(words);
    }

    fn add_rounds(&mut self, old: &Seating, new: &Seating) {
        for round in new.layout.rounds.iter().filter(|round| !old.layout.has_started(round.number))
        {
            self.add(format!("round {} starts", round.number), false);
        }
        for round in old.layout.rounds.iter().filter(|round| !new.layout.has_started(round.number))
        {
            self.add(format!("round {} is no longer started", round.number), false);
        }
    }

    fn add_tables(&mut self, plan: &Plan, old: &Seating, new: &Seating) {
        let mut added: HashMap<_, _> = new.all().map(|table| (&table.seat().id, table)).collect();
        let mut changed = Vec::new();
        for before in old.all() {
            let seat = before.seat();
            let after = added.remove(&seat.id);
            let clauses = match after {
                Some(after) if after.stamp == before.stamp => continue,
                Some(after) => clauses(before, after),
                None => vec![Clause { words: "is removed".to_owned(), is_loss: true }],
            };
            if !clauses.is_empty() {
                let is_loss = clauses.iter().any(|clause| clause.is_loss);
                let is_taking = (is_loss && !plan.own_seats.contains(&seat.id))
                    || after.is_some_and(|after| is_overruled(before, after));
                let words: Vec<_> = clauses.into_iter().map(|clause| clause.words).collect();
                changed.push((format!("{} {}", name(seat), words.join(" and ")), is_taking));
            }
            if after.is_some_and(|after| is_restarted(before, after)) {
                self.takings.push(format!(
                    "lichess cannot change the start of {}, so first reset the round there. The desk then sends all its games again",
                    name(seat)
                ));
            }
        }
        let mut counts = BTreeMap::<_, usize>::new();
        added.values().for_each(|table| *counts.entry(table.seat().part()).or_default() += 1);
        for (part, count) in counts {
            self.add(format!("{part} gets {}", counted(count, "board")), false);
        }
        changed.into_iter().for_each(|(words, is_taking)| self.add(words, is_taking));
    }

    fn add_broadcasts(&mut self, plan: &Plan, old: &Seating, new: &Seating) {
        let (old, new) = (&old.layout.broadcasts, &new.layout.broadcasts);
        for part in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            if let Some(clause) = exchange("lichess round", old.get(part), new.get(part)) {
                let is_taking = clause.is_loss && !plan.own_broadcasts.contains(part);
                self.add(format!("{part} {}", clause.words), is_taking);
            }
        }
    }
}

fn of_filming(old: &Filming, new: &Filming) -> Vec<String> {
    let mut all = Vec::new();
    if old.invites_phones != new.invites_phones {
        let may = if new.invites_phones { "may" } else { "may no longer" };
        all.push(format!("phones {may} film"));
    }
    for source in old.phones.keys().chain(new.phones.keys()).collect::<BTreeSet<_>>() {
        let [old, new] = [old, new].map(|filming| filming.phone(source).map(Phone::code));
        all.extend(exchange("phone", old, new).map(|clause| format!("{source} {}", clause.words)));
    }
    for phone in new.turned_away.iter().filter(|phone| !old.turned_away.contains(phone)) {
        all.push(format!("the phone {} is turned away", phone.code()));
    }
    for name in old.cameras.symmetric_difference(&new.cameras) {
        let done = if new.cameras.contains(name) { "added" } else { "removed" };
        all.push(format!("the camera {name} is {done}"));
    }
    for source in old.corners.keys().chain(new.corners.keys()).collect::<BTreeSet<_>>() {
        match new.corners.get(source) {
            corners if corners == old.corners.get(source) => {}
            Some(_) => all.push(format!("the corners of {source} are marked")),
            None => all.push(format!("the corners of {source} are found by the desk")),
        }
    }
    all
}

/// The numbers that two boards share, in words.
fn doubles(seating: &Seating) -> BTreeSet<String> {
    let pairs = seating.all().zip(seating.all().skip(1)).map(|(a, b)| (a.seat(), b.seat()));
    let same = pairs.filter(|(a, b)| a.pairing.number == b.pairing.number && a.part() == b.part());
    same.map(|(seat, _)| format!("round {} has {} twice", seat.id.round, seat.pairing.name()))
        .collect()
}

fn name(seat: &Seat) -> String {
    format!("{} of round {}", seat.pairing.name(), seat.id.round)
}

fn exchange<T: PartialEq + std::fmt::Display>(
    noun: &str,
    old: Option<T>,
    new: Option<T>,
) -> Option<Clause> {
    let words = match (&old, &new) {
        (Some(old), Some(new)) if old != new => format!("gets the {noun} {new} in place of {old}"),
        (None, Some(new)) => format!("gets the {noun} {new}"),
        (Some(old), None) => format!("loses the {noun} {old}"),
        _ => return None,
    };
    Some(Clause { words, is_loss: old.is_some() })
}

/// Whether a result that an arbiter gave is replaced by a newer one.
fn is_overruled(old: &Table, new: &Table) -> bool {
    let is_given = |table: &Table| table.seat().award.is_some() && table.result.is_some();
    let is_for_same_players = old
        .seat()
        .award
        .as_ref()
        .is_some_and(|award| !award.players.are_replaced_by(&old.seat().pairing.players()));
    is_given(old)
        && is_given(new)
        && is_for_same_players
        && old.result != new.result
        && old.result_by < new.result_by
}

fn clauses(old: &Table, new: &Table) -> Vec<Clause> {
    let (before, after) = (old.seat(), new.seat());
    let mut clauses = Vec::new();
    let mut add = |words: String, is_loss| clauses.push(Clause { words, is_loss });
    if before.pairing.name() != after.pairing.name() {
        add(format!("becomes {}", after.pairing.name()), before.part() != after.part());
    }
    let (players, new_players) = (before.pairing.players(), after.pairing.players());
    if players.are_replaced_by(&new_players) {
        add(format!("gets the players {new_players} in place of {players}"), true);
    } else if players != new_players {
        add(format!("gets the players {new_players}"), false);
    } else if before.pairing.tags != after.pairing.tags {
        add("gets other tags".to_owned(), false);
    }
    clauses.extend(exchange("device", before.device.as_ref(), after.device.as_ref()));
    clauses.extend(of_game(old, new));
    let said = |seat: &Seat| seat.award.clone().map(|award| (award.score, award.players));
    match exchange("result", old.result, new.result) {
        Some(clause) => clauses.push(clause),
        None if said(before) != said(after) => {
            let words = new
                .result
                .map_or("has no result".to_owned(), |result| format!("has the result {result}"));
            clauses.push(Clause { words, is_loss: false });
        }
        None => {}
    }
    if before.confirmed_by < after.confirmed_by {
        clauses.push(Clause { words: "keeps its game".to_owned(), is_loss: false });
    }
    if !before.forgoes_opening && after.forgoes_opening {
        clauses
            .push(Clause { words: "goes to lichess with no opening".to_owned(), is_loss: false });
    }
    clauses
}

/// Whether a game that lichess has from a late start gets another start.
fn is_restarted(old: &Table, new: &Table) -> bool {
    old.seat().forgoes_opening && old.game.starts_late() && old.game.start != new.game.start
}

fn of_game(old: &Table, new: &Table) -> Option<Clause> {
    let given = |table: &Table| match &table.seat().choice {
        Choice::Given(game) => Some(game.clone()),
        _ => None,
    };
    let is_same = match old.game_ref() {
        Some(game) => new.holds(&game),
        None => new.game_ref().is_none() && given(old) == given(new),
    };
    let is_loss = old.has_moves || old.game_ref().is_some();
    let words = match new.game_ref() {
        _ if is_same && old.makings.has_same_moves(&new.makings) => return None,
        _ if is_same => "has its moves changed".to_owned(),
        Some(game) if is_loss => {
            format!("gets a game that {} recorded in place of its own", game.source)
        }
        Some(game) => format!("gets a game that {} recorded", game.source),
        None if new.has_moves && is_loss => "gets a written game in place of its own".to_owned(),
        None if new.has_moves => "gets a written game".to_owned(),
        None => "loses its game".to_owned(),
    };
    Some(Clause { words, is_loss })
}
