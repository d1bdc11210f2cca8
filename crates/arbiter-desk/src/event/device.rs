//! One physical board, camera or phone, and the games that it has recorded.

use std::cmp::Reverse;

use board_inputs::{Health, Repeats};
use move_recorder::{Observation, Options};

use super::backlog::Backlog;
use super::change::Handover;
use super::decoding::{ALL_SETTLED, Decoding};
use super::entry::Filmed;
use super::recording::{Outline, Recording};

#[derive(Debug, Default)]
pub(crate) struct Device {
    /// What it calls itself.
    pub(crate) name: String,
    pub(crate) health: Health,
    pub(crate) repeats: Repeats,
    pub(super) decoding: Decoding,
    pub(crate) backlog: Backlog,
    /// Where the board was in its last picture.
    pub(crate) corners: Option<board_inputs::Outline>,
    /// What the journal keeps of its games, in the order in which that was written.
    kept: Vec<Recording>,
    /// Each of its games once, oldest first, with no decision in it if that can be had.
    games: Vec<Recording>,
    is_listed: bool,
    /// The stamp of the last change to anything about it.
    pub(crate) changed: u64,
}

impl Device {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn see(&mut self, seen: Observation) {
        if !seen.has_board() || !seen.shows_nothing() {
            self.health.see(&seen);
        }
        self.repeats.note(&seen);
        self.decoding.push(seen);
    }

    /// Takes the picture behind a snapshot that it has just seen.
    pub(super) fn film(&mut self, snapshot: u64, picture: Filmed) {
        self.corners = picture.corners;
        self.health.is_filmed = true;
        self.decoding.film(snapshot, picture.sighting);
    }

    /// What it has sent since its last game that the journal has whole.
    pub(crate) fn log(&self) -> &[Observation] {
        self.decoding.log()
    }

    pub(crate) fn games(&self) -> &[Recording] {
        &self.games
    }

    /// The number that the first move of one of its games would have had if it had come at once.
    pub(crate) fn began(&self, game: &Recording) -> u64 {
        self.backlog.taken_at(game.outline.began)
    }

    pub(crate) fn game_at(&self, snapshot: u64) -> Option<&Recording> {
        self.games.iter().rfind(|game| game.outline.has(snapshot))
    }

    pub(super) fn keep(&mut self, recording: Recording) {
        self.kept.push(recording);
        self.is_listed = false;
    }

    /// The states in which a game has been kept, the latest first.
    pub(super) fn states_of<'a>(
        &'a self,
        game: &'a Outline,
    ) -> impl Iterator<Item = &'a Recording> {
        self.kept.iter().rev().filter(|state| game.has(state.outline.anchor))
    }

    /// Gives its past to the device that a game has moved to, and takes that one's.
    pub(super) fn hand_over(&mut self, other: &mut Self, handover: &Handover) {
        let own = self.decoding.take_before(handover.until.saturating_add(1));
        let others = other.decoding.take_before(handover.since);
        self.decoding.adopt(others);
        other.decoding.adopt(own);
        let own: Vec<_> =
            self.kept.extract_if(.., |kept| kept.outline.began <= handover.until).collect();
        self.kept.extend(other.kept.extract_if(.., |kept| kept.outline.began < handover.since));
        other.kept.extend(own);
    }

    /// Settles all that is probable, since no more boards are coming.
    pub(super) fn close(&mut self, now: f64, version: u64) {
        self.is_listed &= !self.decoding.look(now + ALL_SETTLED, version);
    }

    /// Brings it up to date, and says whether its games have changed.
    pub(super) fn update(&mut self, options: &Options, now: f64, version: u64) -> bool {
        let has_played = self.decoding.update(options, now, version) || !self.is_listed;
        if has_played {
            self.list();
        }
        if self.health.update(now) || has_played {
            self.changed = version;
        }
        has_played
    }

    /// A game that was kept stays one, even if the decoder no longer finds it.
    fn list(&mut self) {
        self.games.clone_from(&self.decoding.games);
        let is_raw = |state: &&Recording| state.kept().is_some_and(|kept| kept.is_raw);
        let (raw, mut others): (Vec<_>, Vec<_>) = self.kept.iter().partition(is_raw);
        others.sort_by_key(|state| Reverse(state.outline.last));
        for state in raw.into_iter().chain(others) {
            if self.game_at(state.outline.anchor).is_none() {
                self.games.push(state.clone());
            }
        }
        self.games.sort_by_key(|game| game.outline.began);
        self.is_listed = true;
    }
}
