//! What is waiting to go to lichess, and what lichess has taken.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Lichess may accept a push and then fail to apply it, so each is repeated after this long: for as long as a
/// game is running or refused, and otherwise so many times.
const REPEAT_AFTER: Duration = Duration::from_secs(60);
const LAST_REPEATS: u32 = 2;

/// One game of a push.
#[derive(Clone, Debug, PartialEq)]
pub struct Pushed {
    /// The number by which a message names it.
    pub board: u32,
    /// The game.
    pub pgn: String,
    /// Whether both sides have a name or a FIDE id. Lichess drops any other game without a word.
    pub has_players: bool,
}

/// A state of one round.
#[derive(Clone, Debug, PartialEq)]
pub struct Push {
    /// The id of the round on lichess.
    pub id: String,
    /// All its games, in their order.
    pub games: Vec<Pushed>,
    /// No game of it is running, so it is repeated only a few times.
    pub is_final: bool,
}

impl Push {
    /// A checksum of its id and its games.
    pub fn digest(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.id.as_bytes());
        self.games.iter().for_each(|game| hasher.update(game.pgn.as_bytes()));
        hasher.finalize()
    }
}

/// How much of a round lichess has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It is not broadcast.
    Off,
    /// So many games have changed since it last answered.
    Waiting(usize),
    /// It has answered the latest push.
    Has {
        /// How many games that had.
        games: usize,
        /// How many of them it did not take.
        refused: usize,
    },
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
    /// The digest of a final push that lichess has taken whole, until that is asked for.
    delivered: Option<u32>,
}

impl Slot {
    fn is_new(&self) -> bool {
        self.taken.as_ref() != Some(&self.latest)
    }
}

/// The latest state of each round, under a key of the caller's. A clone is the same outbox.
#[derive(Clone, Debug)]
pub struct Outbox<K>(Arc<Mutex<BTreeMap<K, Slot>>>);

impl<K> Default for Outbox<K> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K: Clone + Ord> Outbox<K> {
    fn slots(&self) -> MutexGuard<'_, BTreeMap<K, Slot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves a round to be sent in place of any earlier state, unless lichess is `known` to have it.
    pub fn put(&self, part: &K, push: Push, is_known: bool) {
        let mut slots = self.slots();
        let Some(slot) = slots.get_mut(part) else {
            let taken = is_known.then(|| push.clone());
            let due = (!is_known).then(Instant::now);
            slots.insert(
                part.clone(),
                Slot { latest: push, taken, refused: 0, due, times: 0, delivered: None },
            );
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

    /// Stops sending a round.
    pub fn withdraw(&self, part: &K) {
        self.slots().remove(part);
    }

    /// Of the rounds that are due at a time, the one that has waited longest. News comes before repeats.
    pub fn next(&self, now: Instant) -> Option<(K, Push)> {
        let slots = self.slots();
        let due = slots.iter().filter(|(_, slot)| slot.due.is_some_and(|due| due <= now));
        let (part, slot) = due.min_by_key(|(_, slot)| (!slot.is_new(), slot.due))?;
        Some((part.clone(), slot.latest.clone()))
    }

    /// Notes that lichess has answered a push, and has refused so many of its games.
    pub fn sent(&self, part: &K, push: Push, refused: usize) {
        let mut slots = self.slots();
        let Some(slot) = slots.get_mut(part) else { return };
        slot.delivered = (refused == 0 && push.is_final).then(|| push.digest());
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

    /// The rounds whose final state lichess has taken whole since the last call, each with its digest. A caller
    /// who stores these need not send them again after a restart.
    pub fn take_delivered(&self) -> Vec<(K, u32)> {
        let delivered =
            |(part, slot): (&K, &mut Slot)| Some((part.clone(), slot.delivered.take()?));
        self.slots().iter_mut().filter_map(delivered).collect()
    }

    pub(crate) fn put_off(&self, part: &K, pause: Duration) {
        if let Some(slot) = self.slots().get_mut(part) {
            slot.due = Some(Instant::now() + pause);
        }
    }

    /// The rounds whose latest state lichess has not been sent, each with when it may be.
    pub fn waiting(&self) -> Vec<(K, Instant)> {
        let slots = self.slots();
        let new = slots.iter().filter(|(_, slot)| slot.is_new());
        new.filter_map(|(part, slot)| Some((part.clone(), slot.due?))).collect()
    }

    /// How much of a round lichess has.
    pub fn status(&self, part: &K) -> Status {
        let slots = self.slots();
        let Some(Slot { latest, taken, refused, .. }) = slots.get(part) else {
            return Status::Off;
        };
        let taken = taken
            .as_ref()
            .filter(|taken| taken.id == latest.id)
            .map_or(&[][..], |taken| &taken.games);
        match latest.games.iter().filter(|game| !taken.contains(game)).count() {
            0 => Status::Has { games: latest.games.len(), refused: *refused },
            changes => Status::Waiting(changes),
        }
    }
}
