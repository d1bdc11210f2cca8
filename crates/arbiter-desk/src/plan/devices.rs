//! Which device stands at which board.

use pairing_files::Slot;

use super::Plan;
use crate::event::{Choice, Edit, Event, Origin, SeatEdit, SeatId, Table};

/// Gives a seat a device. Its game stays with it, and so does that of the seat which loses the device.
pub(super) fn give(plan: &mut Plan, event: &Event, seat: &SeatId, device: Option<String>) {
    let loser = device.as_ref().and_then(|device| event.layout().user(seat.round, device));
    for id in loser.map(|loser| &loser.id).into_iter().chain([seat]) {
        if let Some(game) = event.seating.table(id).and_then(Table::game_ref) {
            plan.edit_other(id, SeatEdit::Choose(Choice::Recorded(game)));
        }
    }
    plan.edit_other(seat, SeatEdit::Device(device));
}

/// The arbiter's choice for a seat. Unless its round has passed, it holds for its board in later rounds too.
pub(super) fn choose(plan: &mut Plan, event: &Event, table: &Table, device: Option<String>) {
    let seat = table.seat();
    if seat.device != device {
        give(plan, event, &seat.id, device.clone());
    }
    plan.own_seats.insert(seat.id.clone());
    if event.layout().has_passed(seat.id.round) {
        return;
    }
    let slot = (seat.pairing.section.clone(), seat.pairing.number);
    for (other, _) in
        event.layout().stations.iter().filter(|(_, own)| Some(*own) == device.as_ref())
    {
        plan.edits.push(Edit::Station(other.clone(), None));
    }
    station(plan, event, slot, device, |round| {
        round > seat.id.round && !event.layout().has_started(round)
    });
}

/// Stands a device at a board, also in some of the rounds that are paired. A row's own source outranks it there.
pub(super) fn station(
    plan: &mut Plan,
    event: &Event,
    slot: Slot,
    device: Option<String>,
    holds_in: impl Fn(u32) -> bool,
) {
    let (section, number) = &slot;
    let layout = event.layout();
    let is_there = |table: &&Table| {
        let pairing = &table.seat().pairing;
        let has_own_station = layout.stations.contains_key(&(pairing.section.clone(), *number));
        pairing.section == *section || (section.is_empty() && !has_own_station)
    };
    for round in event.seating.paired_rounds().filter(|&round| holds_in(round)) {
        let tables = event.seating.of_round(round).iter();
        let found = tables.filter(|table| table.seat().pairing.number == *number).find(is_there);
        let Some(table) = found.filter(|table| table.result.is_none()) else { continue };
        let seat = table.seat();
        let user = device.as_ref().and_then(|device| layout.user(round, device));
        let is_outranked = seat.pairing.source.is_some()
            || seat.pairing.origin == Origin::Desk
            || user.is_some_and(|user| user.pairing.source == device);
        if !is_outranked && seat.device != device {
            plan.own_seats.insert(seat.id.clone());
            give(plan, event, &seat.id, device.clone());
        }
    }
    plan.edits.push(Edit::Station(slot, device));
}
