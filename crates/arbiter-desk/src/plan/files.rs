//! The files in the event's folder. Only what they say anew is taken in, so that a later change on the page stands.

use std::collections::{BTreeMap, BTreeSet};

use pairing_files::{List, Listed, Row, Schedule, Slot};

use super::pairing::{Rows, pairing_of, place_games};
use super::{Plan, devices};
use crate::event::{Author, Edit, Event, Origin, Pairing, SectionRound, Table};

/// The slots whose values are not those that were last read under a name, with their new ones.
fn news(
    plan: &mut Plan,
    event: &Event,
    name: &str,
    listed: &Listed,
) -> Vec<(Slot, Option<String>)> {
    let prefix = format!("{name}/");
    let slot_of = |key: &String| {
        let (section, number) = key.strip_prefix(&prefix)?.split_once('/')?;
        Some((section.to_owned(), number.parse().ok()?))
    };
    let mut slots: BTreeSet<Slot> = listed.values.keys().cloned().collect();
    // A row that is missing from a file with a mistake may be the one with the mistake.
    if listed.mistakes.is_empty() {
        slots.extend(event.read.keys().filter_map(slot_of));
    }
    let mut news = Vec::new();
    for slot in slots {
        let key = format!("{prefix}{}/{}", slot.0, slot.1);
        let value = listed.values.get(&slot).cloned();
        if event.read.get(&key) != value.as_ref() {
            plan.read.insert(key, value.clone());
            news.push((slot, value));
        }
    }
    news
}

pub(crate) fn stations(event: &Event, listed: &Listed) -> Plan {
    let mut plan = Plan::new(Author::File, List::Boards.file());
    for (slot, device) in news(&mut plan, event, List::Boards.file(), listed) {
        if event.layout().stations.get(&slot) != device.as_ref() {
            devices::station(&mut plan, event, slot, device, |round| {
                !event.layout().has_passed(round)
            });
        }
    }
    plan
}

/// The ids in `lichess.csv` outrank those that rows give. Neither takes one that another round is left with.
pub(crate) fn broadcasts(
    event: &Event,
    listed: &Listed,
    schedule: &Schedule,
    warnings: &mut Vec<String>,
) -> Plan {
    let mut plan = Plan::new(Author::File, "the lichess ids in the folder");
    let of_rows =
        Listed { values: schedule.broadcasts.clone(), mistakes: schedule.warnings.clone() };
    let mut changed: BTreeMap<_, _> =
        news(&mut plan, event, "lichess", &of_rows).into_iter().collect();
    let has_whole_rows = |(section, round): &Slot| {
        let mut own = schedule
            .rows
            .iter()
            .filter(|row| row.round == *round && row.section == *section)
            .peekable();
        own.peek().is_some() && own.all(|row| !row.may_be_cut_off)
    };
    changed.retain(|slot, id| {
        !listed.values.contains_key(slot) && (id.is_some() || has_whole_rows(slot))
    });
    changed.extend(news(&mut plan, event, List::Broadcasts.file(), listed));

    let known = &event.layout().broadcasts;
    for ((section, round), id) in &changed {
        let part = SectionRound::new(*round, section);
        let keeps_it = |(other, own): &(&SectionRound, &String)| {
            Some(*own) == id.as_ref()
                && !changed.contains_key(&(other.section.clone(), other.round))
        };
        match known.iter().find(keeps_it) {
            Some((other, id)) => warnings
                .push(format!("{part} does not get the lichess id {id}, which is {other}'s")),
            None if known.get(&part) != id.as_ref() => {
                plan.edits.push(Edit::Broadcast(part, id.clone()))
            }
            None => {}
        }
    }
    plan
}

fn key(round: u32, name: &str) -> String {
    format!("row/{round}/{name}")
}

fn digest(row: &Row) -> String {
    let said = serde_json::to_vec(&(&row.source, &row.tags, &row.game)).unwrap_or_default();
    format!("{:08x}", crc32fast::hash(&said))
}

/// Whether a row has only the beginning of what a seat has.
fn is_beginning(new: &Pairing, old: &Pairing) -> bool {
    let begins = |new: &str, old: Option<&str>| old.is_some_and(|old| old.starts_with(new));
    (new.source != old.source || new.tags != old.tags)
        && new.source.as_ref().is_none_or(|source| begins(source, old.source.as_deref()))
        && new.tags.iter().all(|(name, value)| begins(value, old.tag(name)))
}

pub(crate) fn pairings(event: &Event, schedule: &Schedule, warnings: &mut Vec<String>) -> Plan {
    let mut rows = schedule.rows.clone();
    warnings.extend(place_games(event, &mut rows));
    let is_cut_off = |row: &mut Row| {
        let mut pairings =
            event.seating.of_round(row.round).iter().map(|table| &table.seat().pairing);
        row.may_be_cut_off
            && pairings.any(|old| {
                old.name() == row.name() && is_beginning(&pairing_of(row, Origin::Folder), old)
            })
    };
    let is_sound = rows.extract_if(.., is_cut_off).count() == 0 && !schedule.has_mistake;
    let mut rounds = BTreeMap::<_, Vec<_>>::new();
    let mut plan = Plan::new(Author::File, "");
    let mut files = BTreeSet::new();
    for row in &rows {
        let is_new = event.read.get(&key(row.round, &row.name())) != Some(&digest(row));
        rounds.entry(row.round).or_default().push((row, is_new));
        files.extend(is_new.then_some(row.file.as_str()));
    }
    for (round, rows) in rounds {
        let rows = Rows { round, origin: Origin::Folder, rows };
        if let Err(refusal) = add_round(&mut plan, event, &rows, is_sound, warnings) {
            warnings.push(refusal.to_string());
        }
    }
    plan.words =
        if files.is_empty() { "the pairings".to_owned() } else { Vec::from_iter(files).join(", ") };
    plan
}

fn add_round(
    plan: &mut Plan,
    event: &Event,
    rows: &Rows<'_>,
    is_sound: bool,
    warnings: &mut Vec<String>,
) -> anyhow::Result<()> {
    let round = rows.round;
    let sections: BTreeSet<_> = rows.rows.iter().map(|(row, _)| &row.section).collect();
    let was_read =
        |table: &Table| event.read.contains_key(&key(round, &table.seat().pairing.name()));
    let has_rows = |table: &Table| sections.contains(&table.seat().pairing.section);
    // A section's file may have moved on to a later round.
    let may_go = |table: &Table| {
        let is_folders = table.seat().pairing.origin == Origin::Folder && was_read(table);
        is_sound && is_folders && (has_rows(table) || !event.layout().has_started(round))
    };
    let staying = rows.seat(plan, event, may_go)?;
    let mut keys = BTreeSet::new();
    for table in staying.into_iter().filter(|table| was_read(table)) {
        let name = table.seat().pairing.name();
        if has_rows(table) {
            warnings.push(format!("{name} of round {round} has no good row, and stays as it was"));
        }
        keys.insert(key(round, &name));
    }
    for &(row, is_new) in &rows.rows {
        let key = key(round, &row.name());
        if is_new {
            plan.read.insert(key.clone(), Some(digest(row)));
        }
        keys.insert(key);
    }
    let prefix = key(round, "");
    let gone = event.read.keys().filter(|key| key.starts_with(&prefix) && !keys.contains(*key));
    plan.read.extend(gone.map(|key| (key.clone(), None)));
    Ok(())
}
