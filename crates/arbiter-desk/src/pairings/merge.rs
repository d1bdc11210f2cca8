//! A round's pairings as the table has them now, laid over those that it had.

use super::{Pairings, Seat};

/// The ways in which a row may be an earlier one, the surest first.
const LIKENESSES: [fn(&Seat, &Seat) -> bool; 4] = [
    |new, old| new.players().len() == 2 && new.players() == old.players(),
    |new, old| new.source == old.source && new.number == old.number,
    |new, old| new.source == old.source,
    |new, old| new.number == old.number,
];

/// What the event knows of a round.
pub(super) struct Known<'a> {
    pub(super) round: u32,
    pub(super) seats: &'a [Seat],
    pub(super) lichess: Option<&'a str>,
    pub(super) has_started: bool,
    /// The number of a board whose row may have been cut off.
    pub(super) unended: Option<u32>,
}

/// The pairings, and the numbers of the boards that stay as they were although their rows are gone or
/// cut off. Those that `must_stay` do, unless another row has taken their place.
pub(super) fn merge(
    given: &Pairings,
    known: &Known<'_>,
    must_stay: impl Fn(&Seat) -> bool,
) -> (Pairings, Vec<u32>) {
    let mut seats = given.seats.clone();
    let is_cut_off = |seat: &Seat| {
        let old = known.seats.iter().find(|old| old.number == seat.number);
        known.unended == Some(seat.number) && old.is_some_and(|old| is_beginning(seat, old))
    };
    let cut_off = seats.extract_if(.., |seat| is_cut_off(seat)).next().map(|seat| seat.number);

    let mut unmatched: Vec<_> = known.seats.iter().collect();
    for is_like in LIKENESSES {
        for seat in seats.iter_mut().filter(|seat| seat.id.is_empty()) {
            let Some(index) = unmatched.iter().position(|old| is_like(seat, old)) else { continue };
            let old = unmatched.remove(index);
            seat.id.clone_from(&old.id);
            if known.has_started {
                seat.former = old.former.iter().chain([&old.source]).cloned().collect();
                seat.former.retain(|source| *source != seat.source);
            }
        }
    }
    let mut stayed = Vec::new();
    for old in unmatched.into_iter().filter(|old| must_stay(old) || cut_off == Some(old.number)) {
        let mut seat = old.clone();
        if seats.iter().any(|other| other.source == seat.source) {
            seat.source = format!("none for {}", seat.id);
        }
        stayed.push(seat.number);
        seats.push(seat);
    }
    for index in 0..seats.len() {
        if seats[index].id.is_empty() {
            let mut id = format!("r{}b{}", known.round, seats[index].number);
            while seats.iter().chain(known.seats).any(|other| other.id == id) {
                id.push('x');
            }
            seats[index].id = id;
        }
    }
    seats.sort_by_key(|seat| seat.number);
    let is_whole = stayed.is_empty();
    let lichess = given.lichess.clone().or(known.lichess.filter(|_| !is_whole).map(str::to_owned));
    (Pairings { lichess, seats, is_restored: false }, stayed)
}

/// Whether a row has only the beginning of what another has.
fn is_beginning(new: &Seat, old: &Seat) -> bool {
    let begins_old =
        |(name, value): &(String, String)| old.tag(name).is_some_and(|old| old.starts_with(value));
    (new.source != old.source || new.tags != old.tags)
        && old.source.starts_with(&new.source)
        && new.tags.iter().all(begins_old)
}
