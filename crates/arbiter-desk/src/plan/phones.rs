//! Which table a phone may have, and which it may see.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use board_phones::{Phone, Wish};
use move_recorder::source_key;

use super::{Plan, devices};
use crate::event::{Event, FilmingEdit, Table};

const PREFIX: &str = "phone-";

/// For each board, the table that a phone would film: that of the latest round until it has a result, and then
/// that of the coming one.
pub(crate) fn tables(event: &Event) -> impl Iterator<Item = &Table> {
    let mut tables = BTreeMap::<_, &Table>::new();
    let rounds = [event.layout().latest_round(), event.seating.coming_round()];
    for table in rounds.into_iter().flatten().flat_map(|round| event.seating.of_round(round)) {
        let pairing = &table.seat().pairing;
        let board = (&pairing.section, pairing.number);
        if tables.get(&board).is_none_or(|earlier| earlier.result.is_some()) {
            tables.insert(board, table);
        }
    }
    tables.into_values()
}

pub(crate) fn wished<'a>(event: &'a Event, wish: &Wish) -> anyhow::Result<&'a Table> {
    let is_it = |table: &&Table| {
        let pairing = &table.seat().pairing;
        pairing.section == wish.section && pairing.number == wish.board
    };
    tables(event).find(is_it).context("that table is no longer there")
}

/// The one table that the phone of a source sees.
pub(crate) fn filmed<'a>(event: &'a Event, source: &str) -> Option<&'a Table> {
    let has_it = |table: &&Table| table.seat().device.as_deref() == Some(source);
    let running = event.seating.all().filter(has_it).find(|table| table.is_running());
    running.filter(|table| table.has_moves).or_else(|| tables(event).find(has_it))
}

/// Whether a source is for phones. The pairings may name one before any phone has come.
fn is_for_phones(event: &Event, source: &str) -> bool {
    event.layout().filming.phones.contains_key(source)
        || (source.starts_with(PREFIX) && !event.devices.contains_key(source))
}

/// Whether a phone would take a table from another device, or see a game there that it has not filmed.
pub(crate) fn is_occupied(event: &Event, table: &Table) -> bool {
    let is_in_use = |source: &String| {
        !is_for_phones(event, source)
            || event.layout().filming.phone(source).is_some()
            || filmed(event, source).is_some_and(Table::is_played)
    };
    table.is_played() || table.seat().device.as_ref().is_some_and(is_in_use)
}

fn source_for(event: &Event, table: &Table) -> String {
    let seat = table.seat();
    if let Some(source) = seat.device.as_ref().filter(|source| is_for_phones(event, source)) {
        return source.clone();
    }
    let mut source = match seat.pairing.section.as_str() {
        "" => format!("{PREFIX}{}", seat.pairing.number),
        section => source_key(&format!("{PREFIX}{section}-{}", seat.pairing.number)),
    };
    // The arbiter may have moved that source to another table.
    while filmed(event, &source).is_some() || !is_for_phones(event, &source) {
        source.push('x');
    }
    source
}

/// Gives a phone a table, whoever has it.
pub(crate) fn admit(
    plan: &mut Plan,
    event: &Event,
    phone: &Phone,
    wish: &Wish,
) -> anyhow::Result<()> {
    let table = wished(event, wish)?;
    ensure!(event.layout().filming.source_of(phone).is_none(), "that phone has a table already");
    let source = source_for(event, table);
    let is_unheard = event.devices.get(&source).is_some_and(|old| old.health.trouble.is_some());
    if is_unheard && event.layout().filming.phone(&source).is_some() {
        let doubt = "the phone there is silent, and any pictures that it has not sent will be lost";
        plan.doubts.push(doubt.to_owned());
    }
    if table.seat().device.as_ref() != Some(&source) {
        devices::choose(plan, event, table, Some(source.clone()));
    }
    plan.film(FilmingEdit::Phone(source, Some(phone.clone())));
    Ok(())
}
