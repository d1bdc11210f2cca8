//! What the changes that stand come to: rounds, seats, devices and broadcasts. It knows nothing of the boards.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use move_recorder::Decision;
use pairing_files::{List, Slot};

use super::change::{Change, Edit, Handover, Round, SeatEdit};
use super::filming::Filming;
use super::seat::{Choice, Origin, Pairing, Seat, SeatId, SectionRound};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// In the order in which they started.
    pub(crate) rounds: Vec<Round>,
    /// One whose pairing has been undone has the number 0, and is no seat until it is paired again.
    seats: BTreeMap<SeatId, Arc<Seat>>,
    /// The seat that has a device in a round.
    users: HashMap<(u32, String), SeatId>,
    /// By device, the decisions about its games, each with the id of its change.
    decisions: HashMap<String, Vec<(u64, Decision)>>,
    pub(crate) stations: BTreeMap<Slot, String>,
    pub(crate) broadcasts: BTreeMap<SectionRound, String>,
    pub(crate) filming: Filming,
    pub(super) handovers: Vec<Handover>,
}

impl Layout {
    pub(super) fn of<'a>(changes: impl Iterator<Item = &'a Change>) -> Self {
        let mut layout = Self::default();
        for change in changes {
            change.edits.iter().for_each(|edit| layout.apply(change.id, edit.clone()));
        }
        layout
    }

    fn apply(&mut self, id: u64, edit: Edit) {
        match edit {
            Edit::Start(round) if self.has_started(round.number) => {}
            Edit::Start(round) => {
                // One whose line was lost is found again after those that followed it.
                let index = self.rounds.partition_point(|other| {
                    (other.after, other.number) <= (round.after, round.number)
                });
                self.rounds.insert(index, round);
            }
            Edit::Seat(seat, edit) => self.edit_seat(id, seat, edit),
            Edit::Decide(decision) => self.decide(id, decision),
            Edit::Station(slot, device) => {
                self.stations.remove(&slot);
                self.stations.extend(device.map(|device| (slot, device)));
            }
            Edit::Broadcast(part, broadcast) => {
                self.broadcasts
                    .retain(|of, other| *of != part && broadcast.as_ref() != Some(other));
                self.broadcasts.extend(broadcast.map(|broadcast| (part, broadcast)));
            }
            Edit::Handover(handover) => self.hand_over(handover),
            Edit::Filming(edit) => self.filming.apply(edit),
        }
    }

    fn decide(&mut self, id: u64, decision: Decision) {
        let source = decision.source.clone().unwrap_or_default();
        self.decisions.entry(source).or_default().push((id, decision));
    }

    fn seat_mut(&mut self, seat: &SeatId) -> &mut Seat {
        let new = || Arc::new(Seat { id: seat.clone(), ..Seat::default() });
        Arc::make_mut(self.seats.entry(seat.clone()).or_insert_with(new))
    }

    fn edit_seat(&mut self, id: u64, key: SeatId, edit: SeatEdit) {
        let seat = self.seat_mut(&key);
        match edit {
            SeatEdit::Pair(pairing) => pair(seat, id, pairing),
            SeatEdit::Remove => {
                self.set_device(id, &key, None);
                self.seats.remove(&key);
            }
            SeatEdit::Device(device) => self.set_device(id, &key, device),
            SeatEdit::Choose(choice) => {
                seat.choice = choice;
                seat.chosen_by = id;
            }
            SeatEdit::Renew => {
                seat.entries.clear();
                seat.renewed_by = id;
                seat.forgoes_opening = false;
            }
            SeatEdit::Enter(decision) => seat.entries.push((id, decision)),
            SeatEdit::Award(award) => {
                seat.award = award;
                seat.awarded_by = id;
            }
            SeatEdit::Confirm => seat.confirmed_by = id,
            SeatEdit::ForgoOpening => seat.forgoes_opening = true,
        }
    }

    fn set_device(&mut self, id: u64, key: &SeatId, device: Option<String>) {
        let seat = self.seat_mut(key);
        seat.device_by = id;
        if let Some(old) = std::mem::replace(&mut seat.device, device.clone()) {
            self.users.remove(&(key.round, old));
        }
        if let Some(other) =
            device.and_then(|device| self.users.insert((key.round, device), key.clone()))
        {
            self.seat_mut(&other).device = None;
        }
    }

    fn hand_over(&mut self, handover: Handover) {
        for seat in self.seats.values_mut() {
            if let Choice::Recorded(game) = &mut Arc::make_mut(seat).choice {
                handover.redirect(&mut game.source, game.snapshot);
            }
        }
        let moved = [&handover.from, &handover.to].map(|source| self.decisions.remove(source));
        for (id, mut decision) in moved.into_iter().flatten().flatten() {
            handover.redirect(decision.source.get_or_insert_default(), decision.snapshot);
            self.decide(id, decision);
        }
        self.handovers.push(handover);
    }

    pub(crate) fn round(&self, number: u32) -> Option<&Round> {
        self.rounds.iter().find(|started| started.number == number)
    }

    pub(crate) fn has_started(&self, round: u32) -> bool {
        self.round(round).is_some()
    }

    pub(crate) fn latest_round(&self) -> Option<u32> {
        self.rounds.last().map(|round| round.number)
    }

    /// Whether another round has started since this one did.
    pub(crate) fn has_passed(&self, round: u32) -> bool {
        self.has_started(round) && self.latest_round() != Some(round)
    }

    /// The last snapshot before the round after this one started.
    pub(crate) fn end_of(&self, round: u32) -> Option<u64> {
        let mut from_it = self.rounds.iter().skip_while(|started| started.number != round);
        from_it.nth(1).map(|next| next.after)
    }

    pub(crate) fn next_round(&self) -> u32 {
        self.rounds.iter().map(|round| round.number.saturating_add(1)).max().unwrap_or(1)
    }

    /// The round during which a snapshot came.
    pub(crate) fn round_at(&self, snapshot: u64) -> Option<u32> {
        self.rounds.iter().rfind(|round| round.after < snapshot).map(|round| round.number)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = &Arc<Seat>> {
        self.seats.values().filter(|seat| seat.pairing.number > 0)
    }

    pub(crate) fn seat(&self, id: &SeatId) -> Option<&Arc<Seat>> {
        self.seats.get(id).filter(|seat| seat.pairing.number > 0)
    }

    /// The seat that has a device in a round.
    pub(crate) fn user(&self, round: u32, device: &str) -> Option<&Arc<Seat>> {
        self.seat(self.users.get(&(round, device.to_owned()))?)
    }

    pub(crate) fn decisions(&self, device: &str) -> &[(u64, Decision)] {
        self.decisions.get(device).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn decision_count(&self) -> usize {
        self.decisions.values().map(Vec::len).sum()
    }

    /// Those that any seat or station has.
    pub(crate) fn sections(&self) -> BTreeSet<&str> {
        let paired = self.seats().filter(|seat| seat.pairing.origin != Origin::Desk);
        let named = self
            .stations
            .keys()
            .map(|(section, _)| section.as_str())
            .filter(|name| !name.is_empty());
        paired.map(|seat| seat.pairing.section.as_str()).chain(named).collect()
    }

    /// What a list in the folder should say.
    pub(crate) fn list(&self, list: List) -> BTreeMap<Slot, String> {
        match list {
            List::Boards => self.stations.clone(),
            List::Broadcasts => self
                .broadcasts
                .iter()
                .map(|(part, id)| ((part.section.clone(), part.round), id.clone()))
                .collect(),
        }
    }

    /// The device that stands at a board: within its section, or else in any.
    pub(crate) fn station(&self, section: &str, board: u32) -> Option<&String> {
        [section, ""]
            .into_iter()
            .find_map(|section| self.stations.get(&(section.to_owned(), board)))
    }
}

fn pair(seat: &mut Seat, id: u64, pairing: Pairing) {
    if pairing.listed_result() != seat.pairing.listed_result() {
        seat.listed_by = id;
    }
    let old = std::mem::replace(&mut seat.pairing, pairing);
    if old.players().are_replaced_by(&seat.pairing.players()) {
        seat.renamed = (seat.pairing.origin == Origin::Folder).then(|| (id, old.players()));
    }
    seat.former_tags.extend(old.tags.into_iter().map(|(name, _)| name));
    seat.former_tags.retain(|name| seat.pairing.tag(name).is_none());
}
