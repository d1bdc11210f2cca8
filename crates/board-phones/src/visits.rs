//! What is known of the phones that have tables, beyond what the club stores.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::Phone;
use crate::allowance::{Allowance, Rate};

/// The page sends about one still for a move, and more only to catch up.
const STILLS: Rate = Rate { at_once: 20.0, a_second: 4.0 };
/// A full hall may pick its tables in a minute. Each pick is stored, so there must be an end to them.
const PICKS: Rate = Rate { at_once: 200.0, a_second: 1.0 };

/// The page asks for its game each second.
const SILENCE: Duration = Duration::from_secs(10);
const FORGOTTEN: Duration = Duration::from_hours(1);

#[derive(Debug)]
struct Visit {
    heard: Instant,
    is_filming: bool,
    stills: Allowance,
    /// The number of its last still that was recorded. The lock is held while one is on its way.
    last_still: Arc<tokio::sync::Mutex<u64>>,
}

#[derive(Debug)]
pub(crate) struct Visits {
    began: Instant,
    all: Mutex<HashMap<Phone, Visit>>,
    picks: Mutex<Allowance>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Visits {
    pub(crate) fn new() -> Self {
        let began = Instant::now();
        Self { began, all: Mutex::default(), picks: Mutex::new(Allowance::new(PICKS, began)) }
    }

    fn hear<T>(&self, phone: &Phone, work: impl FnOnce(&mut Visit) -> T) -> T {
        let now = Instant::now();
        let mut all = locked(&self.all);
        if !all.contains_key(phone) {
            all.retain(|_, visit| now - visit.heard < FORGOTTEN);
        }
        let visit = all.entry(phone.clone()).or_insert_with(|| Visit {
            heard: now,
            is_filming: true,
            stills: Allowance::new(STILLS, now),
            last_still: Arc::default(),
        });
        visit.heard = now;
        work(visit)
    }

    pub(crate) fn note(&self, phone: &Phone, is_filming: bool) {
        self.hear(phone, |visit| visit.is_filming = is_filming);
    }

    pub(crate) fn allows_pick(&self) -> bool {
        locked(&self.picks).take(Instant::now())
    }

    /// A phone's turn to send a still, unless it sends too many or another is on its way.
    pub(crate) fn turn(&self, phone: &Phone) -> Option<tokio::sync::OwnedMutexGuard<u64>> {
        self.hear(phone, |visit| {
            let turn = Arc::clone(&visit.last_still).try_lock_owned().ok()?;
            visit.stills.take(visit.heard).then_some(turn)
        })
    }

    pub(crate) fn trouble(&self, phone: &Phone) -> Option<&'static str> {
        let all = locked(&self.all);
        let visit = all.get(phone);
        if visit.map_or(self.began, |visit| visit.heard).elapsed() > SILENCE {
            Some("Its phone cannot be heard")
        } else if visit.is_some_and(|visit| !visit.is_filming) {
            Some("Its phone's camera is off")
        } else {
            None
        }
    }
}
