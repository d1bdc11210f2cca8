//! A file that is dropped onto the page.

use std::collections::BTreeSet;

use anyhow::{Context, ensure};
use pairing_files::{Reader, Row, Schedule, safe_name};

use super::pairing::{Rows, place_games};
use super::{Plan, listed};
use crate::event::{Author, Edit, Event, Origin, SectionRound, Table};

/// The plan for a file, whose rows are of a section unless they name their own.
pub(crate) fn plan(
    event: &Event,
    reader: Reader,
    name: &str,
    section: &str,
    bytes: &[u8],
) -> anyhow::Result<Plan> {
    let read = reader.read(name, bytes).with_context(|| name.to_owned())?;
    let mut schedule = Schedule::default();
    for known in event.layout().sections() {
        schedule.section(known);
    }
    let section = if section.trim().is_empty() {
        schedule.section_named_by(name)
    } else {
        safe_name(section)
    };
    schedule.add(name, &section, &read);
    let Schedule { mut rows, broadcasts, mut warnings, has_mistake, .. } = schedule;
    warnings.extend(place_games(event, &mut rows));
    ensure!(!rows.is_empty(), "{name} holds no pairings. {}", listed(&warnings, "; "));

    let mut plan = Plan::new(Author::File, name);
    plan.doubts.extend(strange_sections(event, name, &rows));
    plan.doubts.extend(warnings.iter().map(|warning| format!("in {warning}")));
    for round in rows.iter().map(|row| row.round).collect::<BTreeSet<_>>() {
        let own: Vec<_> = rows.iter().filter(|row| row.round == round).collect();
        // A file with most of a section's boards is a corrected copy. One with a few adds to them.
        let is_replaced = |table: &Table| {
            let part = table.seat().part();
            let count =
                own.iter().filter(|row| row.section == part.section && row.game.is_none()).count();
            !has_mistake && 2 * count > event.seating.of_part(&part).len()
        };
        let rows = own.iter().map(|&row| (row, true)).collect();
        Rows { round, origin: Origin::Dropped, rows }.seat(&mut plan, event, is_replaced)?;
    }
    for ((section, round), id) in broadcasts {
        plan.edits.push(Edit::Broadcast(SectionRound { round, section }, Some(id)));
    }
    Ok(plan)
}

/// Why a file's sections may be a slip.
fn strange_sections(event: &Event, name: &str, rows: &[Row]) -> Vec<String> {
    let known = event.layout().sections();
    let named: Vec<_> = known.iter().filter(|section| !section.is_empty()).collect();
    let first_round = event
        .layout()
        .seats()
        .find(|seat| seat.pairing.origin != Origin::Desk)
        .map(|seat| seat.id.round);
    let new: BTreeSet<_> = rows
        .iter()
        .filter(|row| !known.contains(row.section.as_str()))
        .map(|row| (&row.section, row.round))
        .collect();
    let doubt = |(section, round): (&String, u32)| {
        if section.is_empty() && !named.is_empty() {
            Some(format!(
                "the file {name} names no section, though the event has {}",
                listed(&named, ", ")
            ))
        } else {
            let is_late = first_round.is_some_and(|first| first < round) && !section.is_empty();
            is_late.then(|| format!("the file {name} makes a new section, {section}"))
        }
    };
    let mut doubts: Vec<_> = new.into_iter().filter_map(doubt).collect();
    doubts.dedup();
    doubts
}
