//! Pairings that are typed on the page.

use anyhow::ensure;
use pairing_files::{Players, safe_name};
use serde::Deserialize;

use super::{Plan, devices};
use crate::event::{Event, MOST_BOARDS, Origin, Pairing, SeatEdit, SeatId, Table};

/// One board of one round.
#[derive(Debug, Deserialize)]
pub(crate) struct Typed {
    round: u32,
    #[serde(default)]
    section: String,
    board: u32,
    white: String,
    black: String,
}

/// A name on one line, with single spaces.
fn tidy(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A pairing with other names. A rating or a title stays only with its own player.
pub(super) fn renamed(old: &Pairing, players: &Players) -> Pairing {
    let is_replaced = old.players().are_replaced_by(players);
    let mut tags = old.tags.clone();
    for (side, name) in [("White", &players.white), ("Black", &players.black)] {
        if old.tag(side).unwrap_or_default() != name {
            tags.retain(|(tag, _)| !(tag == side || (is_replaced && tag.starts_with(side))));
            tags.extend((!name.is_empty()).then(|| (side.to_owned(), name.clone())));
        }
    }
    Pairing { tags, origin: Origin::Dropped, ..old.clone() }
}

/// Names the players of a board, which is added to its round if need be.
pub(super) fn pair(plan: &mut Plan, event: &Event, typed: &Typed) -> anyhow::Result<()> {
    let Typed { round, board, .. } = *typed;
    ensure!(round > 0 && board > 0, "rounds and boards are numbered from 1");
    let players = Players { white: tidy(&typed.white), black: tidy(&typed.black) };
    ensure!(players.are_named(), "type a name for White or for Black");
    let section =
        if typed.section.trim().is_empty() { String::new() } else { safe_name(&typed.section) };
    let blank = Pairing { section, number: board, ..Pairing::default() };
    let tables = event.seating.of_round(round);
    let is_own = |table: &&Table| table.seat().pairing.name() == blank.name();
    for other in tables.iter().filter(|table| !is_own(table)).map(|table| &table.seat().pairing) {
        let keys = other.players().keys();
        for (name, key) in [&players.white, &players.black].into_iter().zip(players.keys()) {
            if !name.is_empty() && keys.contains(&key) {
                plan.doubts.push(format!("{name} also plays on {} in round {round}", other.name()));
            }
        }
    }

    if let Some(table) = tables.iter().find(is_own) {
        let seat = table.seat();
        if !table.has_happened() {
            plan.own_seats.insert(seat.id.clone());
        }
        plan.edit_other(&seat.id, SeatEdit::Pair(renamed(&seat.pairing, &players)));
        return Ok(());
    }
    ensure!(tables.len() < MOST_BOARDS, "a round may have {MOST_BOARDS} boards");
    let layout = event.layout();
    let id = SeatId::new(round, &blank, |id| layout.seat(id).is_some());
    plan.edit(&id, SeatEdit::Pair(renamed(&blank, &players)));
    let station = layout.station(&blank.section, board);
    if let Some(device) = station.filter(|device| layout.user(round, device).is_none()) {
        devices::give(plan, event, &id, Some(device.clone()));
    }
    Ok(())
}

pub(super) fn remove(plan: &mut Plan, table: &Table) -> anyhow::Result<()> {
    let seat = table.seat();
    ensure!(!table.has_happened(), "{} has a game or a result", seat.pairing.name());
    plan.edit(&seat.id, SeatEdit::Remove);
    Ok(())
}
