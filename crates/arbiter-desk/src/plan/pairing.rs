//! Laying the rows of a file over the seats that a round has.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::ensure;
use move_recorder::Game;
use pairing_files::Row;

use super::{Plan, correction, devices};
use crate::event::{Choice, Event, MOST_BOARDS, Origin, Pairing, Seat, SeatEdit, SeatId, Table};

/// What a row and a seat must share, from a pairing and its device.
type Likeness = fn(&Pairing, Option<&String>) -> Option<String>;

/// The ways in which a row may be about a seat, the surest first.
const LIKENESSES: [Likeness; 6] = [
    |pairing, _| pairing.players().pair(),
    |pairing, device| Some(format!("{} {}", pairing.name(), device?)),
    |_, device| device.cloned(),
    // The desk numbers unpaired devices in no order of the hall's.
    |pairing, _| (pairing.origin != Origin::Desk).then(|| pairing.name()),
    |pairing, _| pairing.tag("White").map(str::to_owned),
    |pairing, _| pairing.tag("Black").map(str::to_owned),
];

/// The rows that some files have for one round.
pub(super) struct Rows<'a> {
    pub(super) round: u32,
    pub(super) origin: Origin,
    /// Each with whether it is new. One that is not only keeps its seat from the others.
    pub(super) rows: Vec<(&'a Row, bool)>,
}

pub(super) fn pairing_of(row: &Row, origin: Origin) -> Pairing {
    Pairing {
        section: row.section.clone(),
        number: row.board,
        tags: row.tags.clone(),
        source: row.source.clone(),
        origin,
    }
}

fn device_of<'a>(event: &'a Event, pairing: &'a Pairing) -> Option<&'a String> {
    pairing.source.as_ref().or(event.layout().station(&pairing.section, pairing.number))
}

/// For each pairing, the table that it is about.
fn matched<'a>(event: &'a Event, round: u32, pairings: &[Pairing]) -> Vec<Option<&'a Table>> {
    let mut found: Vec<Option<&Table>> = vec![None; pairings.len()];
    for (rank, likeness) in LIKENESSES.into_iter().enumerate() {
        let taken: HashSet<_> = found.iter().flatten().map(|table| &table.seat().id).collect();
        let free =
            event.seating.of_round(round).iter().filter(|table| !taken.contains(&table.seat().id));
        let keyed = |table: &'a Table| {
            Some((likeness(&table.seat().pairing, table.seat().device.as_ref())?, table))
        };
        let mut free: HashMap<_, _> = free.filter_map(keyed).collect();
        for (pairing, table) in pairings.iter().zip(&mut found).filter(|(_, table)| table.is_none())
        {
            let Some(key) = likeness(pairing, device_of(event, pairing)) else { continue };
            // Only its players take a seat to another section.
            let may_be = |old: &Pairing| {
                rank == 0 || old.section == pairing.section || old.origin == Origin::Desk
            };
            if free.get(&key).is_some_and(|old| may_be(&old.seat().pairing)) {
                *table = free.remove(&key);
            }
        }
    }
    found
}

impl Rows<'_> {
    /// Adds the edits that seat them, and returns the tables that have no row and stay. One at which nothing has
    /// happened goes if a row has taken its number, or if it `may_go`.
    pub(super) fn seat<'a>(
        &self,
        plan: &mut Plan,
        event: &'a Event,
        may_go: impl Fn(&Table) -> bool,
    ) -> anyhow::Result<Vec<&'a Table>> {
        let round = self.round;
        let pairings: Vec<_> =
            self.rows.iter().map(|(row, _)| pairing_of(row, self.origin)).collect();
        let found = matched(event, round, &pairings);
        let mut ids: HashSet<_> =
            found.iter().flatten().map(|table| table.seat().id.clone()).collect();
        let names: HashSet<_> =
            self.rows.iter().filter(|(_, is_new)| *is_new).map(|(row, _)| row.name()).collect();
        let goes = |table: &&Table| match table.seat() {
            seat if seat.is_decided() => false,
            seat if seat.pairing.origin == Origin::Desk => !names.is_empty(),
            seat => {
                !table.has_happened() && (names.contains(&seat.pairing.name()) || may_go(table))
            }
        };
        let rowless =
            event.seating.of_round(round).iter().filter(|table| !ids.contains(&table.seat().id));
        let (gone, staying): (Vec<_>, Vec<_>) = rowless.partition(goes);
        let count = pairings.len() + staying.len();
        ensure!(
            count <= MOST_BOARDS,
            "round {round} would have {count} boards, and the limit is {MOST_BOARDS}"
        );
        for table in gone {
            plan.edit_other(&table.seat().id, SeatEdit::Remove);
            if table.seat().pairing.origin == Origin::Desk && !table.is_played() {
                plan.own_seats.insert(table.seat().id.clone());
            }
        }
        ids.extend(staying.iter().map(|table| table.seat().id.clone()));

        let mut claimed: HashSet<_> =
            pairings.iter().filter_map(|pairing| pairing.source.clone()).collect();
        claimed.extend(staying.iter().filter_map(|table| table.seat().device.clone()));
        for ((&(row, is_new), pairing), table) in self.rows.iter().zip(pairings).zip(found) {
            if !is_new {
                continue;
            }
            let seat = table.map_or_else(
                || Seat {
                    id: SeatId::new(round, &pairing, |id| ids.contains(id)),
                    ..Seat::default()
                },
                |table| table.seat().clone(),
            );
            ids.insert(seat.id.clone());
            // A new seat may have the id of one that goes.
            if event.seating.table(&seat.id).is_none_or(|table| !table.has_happened()) {
                plan.own_seats.insert(seat.id.clone());
            }
            if let Some(device) = new_device(event, &seat, &pairing, &mut claimed) {
                devices::give(plan, event, &seat.id, device);
            }
            if pairing != (Pairing { origin: self.origin, ..seat.pairing.clone() })
                || seat.pairing.origin == Origin::Desk
            {
                plan.edit_other(&seat.id, SeatEdit::Pair(pairing.clone()));
            }
            // A file in the folder cannot be asked about, so it replaces no game.
            let may_replace =
                self.origin == Origin::Dropped || table.is_none_or(|table| !table.has_happened());
            if let Some(game) = row.game.as_ref().filter(|_| may_replace) {
                hand_in(plan, event, &Seat { pairing, ..seat }, game);
            }
        }
        Ok(staying)
    }
}

/// The device, or none, that a seat gets with a pairing, unless it keeps its own. No device is `claimed` twice.
fn new_device(
    event: &Event,
    seat: &Seat,
    pairing: &Pairing,
    claimed: &mut HashSet<String>,
) -> Option<Option<String>> {
    let old = &seat.pairing;
    let has_moved =
        old.source != pairing.source || (pairing.source.is_none() && old.name() != pairing.name());
    if !has_moved {
        return None;
    }
    let station =
        || device_of(event, pairing).filter(|&device| claimed.insert(device.clone())).cloned();
    let device = pairing.source.clone().or_else(station);
    let is_running = event.layout().has_started(seat.id.round);
    (device != seat.device && (device.is_some() || !is_running)).then_some(device)
}

pub(super) fn hand_in(plan: &mut Plan, event: &Event, seat: &Seat, game: &Game) {
    let moves = Game { result: game.result_on_board(), ..game.clone() };
    plan.edit_other(&seat.id, SeatEdit::Choose(Choice::Given(Arc::new(moves))));
    plan.edit_other(&seat.id, SeatEdit::Renew);
    if game.result.is_some() {
        plan.edit_other(&seat.id, correction::award(seat, game.result, event.last));
    }
}

/// Gives each game that is handed in the board of its players. It leaves out those that have none, and says why.
pub(super) fn place_games(event: &Event, rows: &mut Vec<Row>) -> Vec<String> {
    if rows.iter().all(|row| row.game.is_none()) {
        return Vec::new();
    }
    let mut by_players = HashMap::<_, Vec<&Seat>>::new();
    for seat in event.layout().seats() {
        by_players.entry(seat.pairing.players().pair()).or_default().push(seat);
    }
    let mut placed = HashSet::new();
    let mut mistakes = Vec::new();
    rows.retain_mut(|row| {
        let players = pairing_of(row, Origin::Dropped).players();
        let has_colours = |seat: &Seat| seat.pairing.players().keys() == players.keys();
        let seats =
            players.pair().and_then(|pair| by_players.get(&Some(pair))).into_iter().flatten();
        let in_round =
            seats.filter(|seat| row.game.is_some() && [0, seat.id.round].contains(&row.round));
        let likeliest = in_round
            .max_by_key(|seat| (event.layout().has_started(seat.id.round), has_colours(seat)));
        if let Some(seat) = likeliest {
            row.round = seat.id.round;
            row.board = seat.pairing.number;
            row.section.clone_from(&seat.pairing.section);
            row.source.clone_from(&seat.pairing.source);
            if has_colours(seat) {
                row.tags.clone_from(&seat.pairing.tags);
            }
        }
        let mistake = if row.round == 0 || row.board == 0 {
            format!("no board has {players}, and the game does not name its round and board")
        } else if !placed.insert((row.round, row.name())) {
            format!("{} of round {} has an earlier game", row.name(), row.round)
        } else {
            return true;
        };
        mistakes.push(format!("{}, {}: {mistake}. It is left out", row.file, row.place));
        false
    });
    mistakes
}
