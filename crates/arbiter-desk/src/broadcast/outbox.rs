//! The rounds that lichess lacks, between the desk and the thread that sends them.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// One seat's game as it is published.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Published {
    pub(super) board: u32,
    pub(crate) pgn: String,
    pub(super) has_players: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Push {
    pub(super) id: String,
    pub(crate) games: Vec<Published>,
    /// No game of it is running, so it is worth a line of the journal that lichess has it.
    pub(crate) is_final: bool,
}

impl Push {
    /// A later build may make another digest of the same push, which costs one more request.
    pub(crate) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.id, &self.games).hash(&mut hasher);
        hasher.finish()
    }
}

/// For each round, its latest state and when that may be sent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox(Arc<Mutex<BTreeMap<u32, (Push, Instant)>>>);

impl Outbox {
    fn rounds(&self) -> MutexGuard<'_, BTreeMap<u32, (Push, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves a round to be sent in place of any earlier state, or none.
    pub(super) fn put(&self, round: u32, push: Option<Push>) {
        let mut rounds = self.rounds();
        let due = rounds.remove(&round).map_or_else(Instant::now, |(_, due)| due);
        rounds.extend(push.map(|push| (round, (push, due))));
    }

    /// Of the rounds that are due, the one that has waited longest.
    pub(crate) fn next(&self) -> Option<(u32, Push)> {
        let rounds = self.rounds();
        let (&round, (push, due)) = rounds.iter().min_by_key(|(_, (_, due))| *due)?;
        (*due <= Instant::now()).then(|| (round, push.clone()))
    }

    /// Takes a round out, unless it has changed while it was being sent.
    pub(crate) fn sent(&self, round: u32, push: &Push) {
        let mut rounds = self.rounds();
        if let Some((latest, _)) = rounds.remove(&round)
            && latest != *push
        {
            rounds.insert(round, (latest, Instant::now()));
        }
    }

    pub(super) fn put_off(&self, round: u32, pause: Duration) {
        self.rounds().entry(round).and_modify(|(_, due)| *due = Instant::now() + pause);
    }

    /// The rounds that are waiting, each with when it may be sent.
    pub(crate) fn waiting(&self) -> Vec<(u32, Instant)> {
        self.rounds().iter().map(|(&round, (_, due))| (round, *due)).collect()
    }
}
