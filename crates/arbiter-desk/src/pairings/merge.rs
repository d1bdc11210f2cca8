//! A round's pairings as the table has them now, laid over those that it had.

use std::collections::BTreeMap;

use super::{Pairings, Seat};

/// The ways in which a row may be an earlier one, the surest first.
const LIKENESSES: [fn(&Seat, &Seat) -> bool; 4] = [
    |new, old| new.players().len() == 2 && new.players() == old.players(),
    |new, old| new.source == old.source && new.number == old.number,
    |new, old| new.source == old.source,
    |new, old| new.section == old.section && new.number == old.number,
];

/// What the event knows of a round.
pub(crate) struct Known<'a> {
    pub(crate) round: u32,
    pub(crate) seats: &'a [Seat],
    pub(crate) lichess: BTreeMap<String, String>,
    pub(crate) has_started: bool,
    /// The names of the boards whose rows may have been cut off.
    pub(crate) unended: Vec<&'a str>,
}

/// The pairings, and the seats that stay as they were although their rows are gone or cut off. Those that
/// `must_stay` do, unless another row has taken their place.
pub(crate) fn merge(
    given: &Pairings,
    known: &Known<'_>,
    must_stay: impl Fn(&Seat) -> bool,
) -> (Pairings, Vec<Seat>) {
    let mut seats = given.seats.clone();
    let is_cut_off = |seat: &mut Seat| {
        known.unended.contains(&seat.name().as_str())
            && known.seats.iter().any(|old| old.name() == seat.name() && is_beginning(seat, old))
    };
    let cut_off: Vec<_> = seats.extract_if(.., is_cut_off).map(|seat| seat.name()).collect();

    let mut unmatched: Vec<_> = known.seats.iter().collect();
    for is_like in LIKENESSES {
        for seat in seats.iter_mut().filter(|seat| seat.id.is_empty()) {
            if let Some(index) = unmatched.iter().position(|old| is_like(seat, old)) {
                inherit(seat, unmatched.remove(index), known.has_started);
            }
        }
    }
    let mut lichess = given.lichess.clone();
    let mut stayed = Vec::new();
    for old in unmatched.into_iter().filter(|old| must_stay(old) || cut_off.contains(&old.name())) {
        let mut seat = old.clone();
        if seats.iter().any(|other| other.source == seat.source) {
            seat.source = Seat::no_device(&seat.id);
        }
        if let Some(id) = known.lichess.get(&seat.section) {
            lichess.entry(seat.section.clone()).or_insert(id.clone());
        }
        stayed.push(seat.clone());
        seats.push(seat);
    }
    name_new_seats(&mut seats, known);
    let mut pairings = Pairings { lichess, seats, is_restored: false };
    pairings.sort();
    (pairings, stayed)
}

fn inherit(seat: &mut Seat, old: &Seat, has_started: bool) {
    seat.id.clone_from(&old.id);
    seat.game_id.clone_from(&old.game_id);
    if has_started {
        seat.former = old.former.iter().chain([&old.source]).cloned().collect();
        seat.former.retain(|source| *source != seat.source);
        let had = old.former_tags.iter().chain(old.tags.iter().map(|(name, _)| name));
        seat.former_tags = had.filter(|name| seat.tag(name).is_none()).cloned().collect();
    }
}

/// Gives those that are paired for the first time a name that no other seat of the round has had.
fn name_new_seats(seats: &mut [Seat], known: &Known<'_>) {
    for index in 0..seats.len() {
        let seat = &seats[index];
        if seat.game_id.is_some() {
            continue;
        }
        let section = seat.section.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let mut name = format!("{section}r{}b{}", known.round, seat.number);
        let is_taken = |name: &String| {
            let mut all = seats.iter().chain(known.seats);
            all.any(|other| other.id == *name || other.game_id.as_ref() == Some(name))
        };
        while is_taken(&name) {
            name.push('x');
        }
        let seat = &mut seats[index];
        if seat.id.is_empty() {
            seat.id.clone_from(&name);
        }
        seat.game_id = Some(name);
    }
}

/// Whether a row has only the beginning of what another has.
fn is_beginning(new: &Seat, old: &Seat) -> bool {
    let begins_old =
        |(name, value): &(String, String)| old.tag(name).is_some_and(|old| old.starts_with(value));
    (new.source != old.source || new.tags != old.tags)
        && (old.source.starts_with(&new.source) || !new.has_device())
        && new.tags.iter().all(begins_old)
}
