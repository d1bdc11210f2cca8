//! One physical board: what it has sent, and the games in that as the boards alone have them.

use std::collections::{BTreeSet, HashMap};

use move_recorder::{Correction, Decision, Observation, Options, Refusal, Session};

use super::health::Health;
use crate::journal::Repeats;
use crate::whole::WholeGame;

/// A board that has not changed is looked at again after this share of the time for which it has stood,
/// but no sooner than after so many seconds. Each look costs a reading of its game.
const LOOK_SHARE: f64 = 0.5;
const SOONEST_LOOK: f64 = 0.1;

/// After so many seconds all that is probable has settled.
const SETTLED: f64 = 100.0;

#[derive(Debug)]
pub(crate) struct Device {
    /// What it calls itself, once it has been connected.
    pub(crate) name: Option<String>,
    pub(crate) health: Health,
    pub(crate) repeats: Repeats,
    /// In the order of their numbers. A reading of the clock has that of the snapshot before it.
    log: Vec<Observation>,
    /// The snapshots after which the next set-up ends its game, in order.
    endings: Vec<u64>,
    /// How many of each the session has had.
    fed: usize,
    endings_fed: usize,
    session: Session,
    /// The session is to be made anew, as something that it has had no longer stands.
    is_outdated: bool,
    games: Vec<WholeGame>,
    /// The game that stands ready, but has no legal move yet.
    pub(crate) unbegun: Option<WholeGame>,
    next_look: f64,
    /// The stamps of anything about it, and of its games.
    pub(crate) changed: u64,
    pub(super) played: u64,
}

impl Device {
    pub(super) fn new(options: &Options) -> anyhow::Result<Self> {
        Ok(Self {
            name: None,
            health: Health::default(),
            repeats: Repeats::default(),
            log: Vec::new(),
            endings: Vec::new(),
            fed: 0,
            endings_fed: 0,
            session: Session::new(options.clone())?,
            is_outdated: false,
            games: Vec::new(),
            unbegun: None,
            next_look: 0.0,
            changed: 0,
            played: 0,
        })
    }

    pub(super) fn see(&mut self, seen: Observation) {
        self.health.see(&seen);
        self.log.push(seen);
    }

    pub(crate) fn log(&self) -> &[Observation] {
        &self.log
    }

    /// Its log from a snapshot on.
    pub(crate) fn log_from(&self, snapshot: u64) -> &[Observation] {
        &self.log[self.log.partition_point(|seen| seen.number() < snapshot)..]
    }

    pub(super) fn has_sent(&self, snapshot: u64) -> bool {
        self.log_from(snapshot)
            .first()
            .is_some_and(|seen| seen.number() == snapshot && seen.has_board())
    }

    /// Gives up a stretch of its log.
    pub(super) fn give(&mut self, snapshots: std::ops::Range<u64>) -> Vec<Observation> {
        self.is_outdated = true;
        self.log.extract_if(.., |seen| snapshots.contains(&seen.number())).collect()
    }

    /// Takes over a stretch of another's.
    pub(super) fn take(&mut self, stretch: Vec<Observation>) {
        self.is_outdated = true;
        self.log.extend(stretch);
        self.log.sort_by_key(Observation::number);
    }

    pub(super) fn set_endings(&mut self, endings: Vec<u64>) {
        let last_fed =
            self.log[..self.fed.min(self.log.len())].iter().rfind(|seen| seen.has_board());
        let is_late = endings
            .get(self.endings_fed)
            .is_some_and(|&next| last_fed.is_some_and(|seen| next < seen.number()));
        self.is_outdated |= is_late || !endings.starts_with(&self.endings[..self.endings_fed]);
        if self.is_outdated {
            self.endings_fed = 0;
        }
        self.endings = endings;
    }

    /// The games that it has recorded, oldest first.
    pub(crate) fn games(&self) -> &[WholeGame] {
        &self.games
    }

    pub(crate) fn game_at(&self, snapshot: u64) -> Option<&WholeGame> {
        self.games.iter().rfind(|game| game.has(snapshot))
    }

    /// The game that has a snapshot, decoded again under some decisions.
    pub(super) fn decided(&mut self, snapshot: u64, decisions: &[Decision]) -> Option<WholeGame> {
        let game = self.game_at(snapshot)?;
        if decisions.is_empty() {
            return Some(game.clone());
        }
        self.game_under(game.number, decisions)
    }

    fn game_under(&mut self, number: u64, decisions: &[Decision]) -> Option<WholeGame> {
        let shown = self.session.game(number)?;
        let unsettled = shown.moves.get(self.session.settled_plies(number)?).map(|next| next.board);
        Some(WholeGame::new(self.session.game_under(number, decisions)?, unsettled))
    }

    /// The decision that a correction of one of its games comes to, beside the others about that game.
    pub(crate) fn decision(
        &mut self,
        correction: &Correction,
        others: &[Decision],
    ) -> Result<Decision, Refusal> {
        self.session.decision_beside(correction, others)
    }

    /// Whether bringing it up to date may take long.
    pub(super) fn is_far_behind(&self) -> bool {
        self.is_outdated
    }

    /// Gives the session what it has not had, and says whether there was any.
    fn feed(&mut self, options: &Options) -> bool {
        if std::mem::take(&mut self.is_outdated)
            && let Ok(session) = Session::new(options.clone())
        {
            self.session = session;
            self.games.clear();
            self.fed = 0;
            self.endings_fed = 0;
        }
        let before = (self.fed, self.endings_fed);
        loop {
            let next = self.log.get(self.fed);
            let ending = self.endings.get(self.endings_fed);
            if ending.is_some_and(|&ending| next.is_none_or(|seen| ending < seen.number())) {
                self.session.expect_new_game(None);
                self.endings_fed += 1;
            } else if let Some(seen) = next {
                self.session.push(seen.clone());
                self.fed += 1;
            } else {
                return before != (self.fed, self.endings_fed);
            }
        }
    }

    /// Takes the time, and says whether a game has changed.
    fn look(&mut self, now: f64) -> bool {
        self.session.tick(now);
        let touched: BTreeSet<_> =
            self.session.updates().iter().map(|update| update.game).collect();
        if touched.is_empty() {
            return false;
        }
        let old = std::mem::take(&mut self.games).into_iter();
        let is_untouched = |game: &WholeGame| !touched.contains(&game.number);
        let mut old: HashMap<_, _> =
            old.filter(is_untouched).map(|game| (game.number, game)).collect();
        self.unbegun = None;
        for number in self.session.games().map(|game| game.number).collect::<Vec<_>>() {
            let game = match old.remove(&number) {
                Some(known) if self.session.is_finished(number) => Some(known),
                _ => self.game_under(number, &[]),
            };
            match game {
                Some(game) if game.began().is_some() => self.games.push(game),
                game => self.unbegun = game.filter(|game| game.is_open()),
            }
        }
        true
    }

    /// Brings its games up to date with all that is probable settled, as if long had passed.
    pub(super) fn settle(&mut self, options: &Options, now: f64, version: u64) {
        let is_fresh = self.is_outdated || self.fed == 0;
        self.feed(options);
        let times = if is_fresh { [now - SETTLED, now] } else { [now, now + SETTLED] };
        for time in times {
            self.look(time);
        }
        self.changed = version;
        self.played = version;
    }

    /// Brings its games up to date, and says whether anything is different.
    pub(super) fn update(&mut self, options: &Options, now: f64, version: u64) -> bool {
        if self.health.update(now) {
            self.changed = version;
        }
        if self.feed(options) || now >= self.next_look {
            if self.look(now) {
                self.changed = version;
                self.played = version;
            }
            self.next_look = now + (LOOK_SHARE * self.health.quiet(now)).max(SOONEST_LOOK);
        }
        self.changed == version
    }
}
