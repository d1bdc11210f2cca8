//! What is waiting to go to lichess, and what lichess has taken.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::push::Pushed;
use super::standing::Lichess;
use crate::event::SectionRound;

/// Lichess may accept a push and then fail to apply it, so each is repeated after this long: for as long as a
/// game is running or refused, and otherwise so many times.
const REPEAT_AFTER: Duration = Duration::from_secs(60);
const LAST_REPEATS: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Push {
    pub(crate) id: String,
    pub(crate) games: Vec<Pushed>,
    /// No game of it is running, so it is worth a line of the journal that lichess has it.
    pub(crate) is_final: bool,
}

impl Push {
    pub(crate) fn digest(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.id.as_bytes());
        self.games.iter().for_each(|game| hasher.update(game.pgn.as_bytes()));
        hasher.finalize()
    }
}

#[derive(Debug)]
struct Slot {
    latest: Push,
    /// The last that lichess answered with a 200, and how many of its games it did not take.
    taken: Option<Push>,
    refused: usize,
    /// When the latest is to be sent, perhaps again, and how often it has been.
    due: Option<Instant>,
    times: u32,
}

impl Slot {
    fn is_new(&self) -> bool {
        self.taken.as_ref() != Some(&self.latest)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox(Arc<Mutex<BTreeMap<SectionRound, Slot>>>);

impl Outbox {
    fn slots(&self) -> MutexGuard<'_, BTreeMap<SectionRound, Slot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves a round to be sent in place of any earlier state, unless lichess is `known` to have it.
    pub(super) fn put(&self, part: &SectionRound, push: Push, is_known: bool) {
        let mut slots = self.slots();
        let Some(slot) = slots.get_mut(part) else {
            let taken = is_known.then(|| push.clone());
            let due = (!is_known).then(Instant::now);
            slots.insert(part.clone(), Slot { latest: push, taken, refused: 0, due, times: 0 });
            return;
        };
        if slot.latest != push {
            // One that is waiting already keeps its turn, and any pause that it was given.
            if slot.due.is_none() || !slot.is_new() {
                slot.due = Some(Instant::now());
            }
            slot.latest = push;
            slot.times = 0;
        }
    }

    pub(super) fn withdraw(&self, part: &SectionRound) {
        self.slots().remove(part);
    }

    /// Of the rounds that are due at a time, the one that has waited longest. News comes before repeats.
    pub(crate) fn next(&self, now: Instant) -> Option<(SectionRound, Push)> {
        let slots = self.slots();
        let due = slots.iter().filter(|(_, slot)| slot.due.is_some_and(|due| due <= now));
        let (part, slot) = due.min_by_key(|(_, slot)| (!slot.is_new(), slot.due))?;
        Some((part.clone(), slot.latest.clone()))
    }

    /// Notes that lichess has answered a push, and has refused so many of its games.
    pub(crate) fn sent(&self, part: &SectionRound, push: Push, refused: usize) {
        let mut slots = self.slots();
        let Some(slot) = slots.get_mut(part) else { return };
        slot.taken = Some(push);
        slot.refused = refused;
        if slot.is_new() {
            slot.due = Some(Instant::now());
            return;
        }
        slot.times += 1;
        let is_done = slot.latest.is_final && refused == 0 && slot.times > LAST_REPEATS;
        slot.due = (!is_done).then(|| Instant::now() + REPEAT_AFTER);
    }

    pub(super) fn put_off(&self, part: &SectionRound, pause: Duration) {
        if let Some(slot) = self.slots().get_mut(part) {
            slot.due = Some(Instant::now() + pause);
        }
    }

    /// The rounds whose latest state lichess has not been sent, each with when it may be.
    pub(crate) fn waiting(&self) -> Vec<(SectionRound, Instant)> {
        let slots = self.slots();
        let new = slots.iter().filter(|(_, slot)| slot.is_new());
        new.filter_map(|(part, slot)| Some((part.clone(), slot.due?))).collect()
    }

    pub(super) fn status(&self, part: &SectionRound) -> Lichess {
        let slots = self.slots();
        let Some(Slot { latest, taken, refused, .. }) = slots.get(part) else {
            return Lichess::Off;
        };
        let taken = taken
            .as_ref()
            .filter(|taken| taken.id == latest.id)
            .map_or(&[][..], |taken| &taken.games);
        match latest.games.iter().filter(|game| !taken.contains(game)).count() {
            0 => Lichess::Has { games: latest.games.len(), refused: *refused },
            changes => Lichess::Waiting(changes),
        }
    }
}
