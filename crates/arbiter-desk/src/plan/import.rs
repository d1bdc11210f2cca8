//! A file that is dropped onto the page, or a game that is handed in there for one board.

use std::collections::BTreeSet;

use anyhow::{Context, ensure};
use board_core::pgn;
use move_recorder::Game;
use pairing_files::{Players, Reader, Row, Schedule, safe_name};

use super::pairing::{Rows, hand_in, place_games};
use super::{Place, Plan, listed, typed};
use crate::event::{Author, Edit, Event, Origin, SeatEdit, SectionRound, Table};

/// The results with which the moves of PGN may end.
const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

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

/// The plan for one game in PGN, whatever names it has.
pub(crate) fn game(event: &Event, place: &Place, text: &str) -> anyhow::Result<Plan> {
    let mut seat = place.table(event)?.seat().clone();
    ensure!(event.layout().has_started(seat.id.round), "start the round first");
    let games: Result<Vec<_>, _> = pgn::Reader::new(text.as_bytes()).collect();
    let games = games.context("it cannot be read")?;
    ensure!(games.len() <= 1, "it holds {} games, and a board has one", games.len());
    let parsed = games.first().context("it holds no game")?;
    let mut game = Game::from_parsed(parsed, event.options.variant).context("it cannot be read")?;
    ensure!(!game.moves.is_empty(), "it holds no moves");
    // Moves that are pasted without their tags have the result only at their end.
    let last_word = text.split_whitespace().next_back().filter(|word| RESULTS.contains(word));
    game.result = game.result.or(last_word.and_then(|word| word.parse().ok()));

    let mut plan = Plan::new(Author::Arbiter, "The game was handed in");
    let name = |side| parsed.tag(side).filter(|&name| name != "?").unwrap_or_default().to_owned();
    let (theirs, ours) =
        (Players { white: name("White"), black: name("Black") }, seat.pairing.players());
    if theirs.are_named() && !ours.are_named() {
        seat.pairing = typed::renamed(&seat.pairing, &theirs);
        plan.edit_other(&seat.id, SeatEdit::Pair(seat.pairing.clone()));
    } else if theirs.are_named() && theirs.keys() != ours.keys() {
        plan.doubts.push(format!("the game is {theirs}, but the board has {ours}"));
    }
    hand_in(&mut plan, event, &seat, &game);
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
