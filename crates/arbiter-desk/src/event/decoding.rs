//! A device's recent boards, and the games that a session finds in them.

use std::collections::{BTreeMap, BTreeSet};

use move_recorder::board_vision::Sighting;
use move_recorder::{Correction, Decision, Game, Observation, Options, Refusal, Seen, Session};

use super::recording::{Decoded, Recording, State};

/// A board that has not changed is looked at again after this share of the time for which it has stood,
/// but no sooner than after so many seconds. Each look costs a reading of its game.
const LOOK_SHARE: f64 = 0.5;
const SOONEST_LOOK: f64 = 0.1;

/// After so many seconds the last move has settled, and after so many all that is probable.
const MOVE_SETTLED: f64 = 2.0;
pub(super) const ALL_SETTLED: f64 = 100.0;

#[derive(Debug, Default)]
pub(super) struct Decoding {
    /// In the order of their numbers. A reading of the clock has the last number before it.
    log: Vec<Observation>,
    /// The pictures behind those of a camera or a phone. The session learns their set, and reads them again.
    sightings: BTreeMap<u64, Sighting>,
    /// The snapshots after which the next set-up ends its game, in order.
    endings: Vec<u64>,
    /// There is none once something that it has had no longer stands.
    run: Option<Run>,
    /// Oldest first. Pieces that were only set up are no game.
    pub(super) games: Vec<Recording>,
    /// When the session was last given something, unless that was before the desk started.
    fed_at: Option<f64>,
    next_look: f64,
}

/// A session, and how much of the log and of the endings it has had.
#[derive(Debug)]
struct Run {
    session: Session,
    boards: usize,
    endings: usize,
}

/// The boards that one decoding gives up, with their pictures.
#[derive(Debug)]
pub(super) struct Past(Vec<Observation>, BTreeMap<u64, Sighting>);

impl Decoding {
    pub(super) fn log(&self) -> &[Observation] {
        &self.log
    }

    pub(super) fn push(&mut self, seen: Observation) {
        self.log.push(seen);
    }

    pub(super) fn film(&mut self, snapshot: u64, sighting: Sighting) {
        self.sightings.insert(snapshot, sighting);
    }

    /// Gives up what it has from before a snapshot.
    pub(super) fn take_before(&mut self, snapshot: u64) -> Past {
        self.run = None;
        let count = self.log.partition_point(|seen| seen.number() < snapshot);
        let rest = self.log.split_off(count);
        let later = self.sightings.split_off(&snapshot);
        Past(std::mem::replace(&mut self.log, rest), std::mem::replace(&mut self.sightings, later))
    }

    /// Takes over what another has given up.
    pub(super) fn adopt(&mut self, Past(past, sightings): Past) {
        self.run = None;
        self.sightings.extend(sightings);
        self.log.splice(..0, past);
        self.log.sort_by_key(Observation::number);
    }

    pub(super) fn set_endings(&mut self, mut endings: Vec<u64>) {
        endings.sort_unstable();
        self.run.take_if(|run| {
            let last_fed = self.log[..run.boards].iter().rfind(|seen| seen.has_board());
            let next = endings.get(run.endings);
            next.zip(last_fed).is_some_and(|(&next, seen)| next < seen.number())
                || !endings.starts_with(&self.endings[..run.endings])
        });
        self.endings = endings;
    }

    /// Whether bringing it up to date may take long.
    pub(super) fn is_far_behind(&self) -> bool {
        self.run.is_none()
    }

    /// Gives the session what it has not had, and says whether there was any.
    fn feed(&mut self) -> bool {
        let Some(run) = &mut self.run else { return false };
        let before = (run.boards, run.endings);
        loop {
            let next = self.log.get(run.boards);
            let ending = self.endings.get(run.endings);
            if ending.is_some_and(|&ending| next.is_none_or(|seen| ending < seen.number())) {
                run.session.expect_new_game(None);
                run.endings += 1;
            } else if let Some(seen) = next {
                match self.sightings.get(&seen.number()).filter(|_| seen.has_board()) {
                    Some(sighting) => run.session.see(Seen::new(
                        seen.number(),
                        seen.time(),
                        Some(sighting.clone()),
                    )),
                    None => run.session.push(seen.clone()),
                }
                run.boards += 1;
            } else {
                return before != (run.boards, run.endings);
            }
        }
    }

    /// Brings its games up to date, at so many seconds by the desk's clock, and says whether any has changed.
    pub(super) fn update(&mut self, options: &Options, now: f64, version: u64) -> bool {
        let stood = self.fed_at.map_or(ALL_SETTLED, |then| now - then);
        let is_fresh = self.run.is_none();
        if is_fresh {
            let session = Session::new(options.clone()).ok();
            self.run = session.map(|session| Run { session, boards: 0, endings: 0 });
            self.games.clear();
            self.feed();
            // What had settled stays so.
            self.look(now - stood.max(MOVE_SETTLED), version);
        } else if self.feed() {
            self.fed_at = Some(now);
        } else if now < self.next_look {
            return false;
        }
        let stood = self.fed_at.map_or(ALL_SETTLED, |then| now - then);
        self.next_look = now + (LOOK_SHARE * stood).max(SOONEST_LOOK);
        self.look(now, version) || is_fresh
    }

    /// Tells the session the time, and says whether a game has changed.
    pub(super) fn look(&mut self, now: f64, version: u64) -> bool {
        let Some(Run { session, .. }) = &mut self.run else { return false };
        session.tick(now);
        let touched: BTreeSet<_> = session.updates().iter().map(|update| update.game).collect();
        if touched.is_empty() {
            return false;
        }
        let old = std::mem::take(&mut self.games);
        let all: Vec<_> = session.games().collect();
        for (index, game) in all.iter().enumerate() {
            let number = game.number;
            let next = all.get(index + 1).filter(|_| session.is_finished(number));
            let settled = session.settled_plies(number).unwrap_or_default();
            let decoded = Decoded {
                number,
                stamp: version,
                unsettled: game.moves.get(settled).map(|next| next.board),
                finished_at: next.map(|next| next.first_board),
            };
            let is_same = |known: Decoded| decoded == Decoded { stamp: version, ..known };
            // With no move, a late start or an illegal move counts only for as long as it stands.
            let is_game = game.began().is_some() || (game.is_open() && !game.gaps.is_empty());
            match old.iter().find(|known| known.decoded().is_some_and(is_same)) {
                Some(known) if !touched.contains(&number) => self.games.push(known.clone()),
                _ if is_game => {
                    self.games.push(Recording::new(Game::clone(game), State::Decoded(decoded)))
                }
                _ => {}
            }
        }
        true
    }

    /// The session, if it still has a game's boards, and the game's number there.
    fn session_of(&mut self, recording: &Recording) -> Option<(&mut Session, u64)> {
        Some((&mut self.run.as_mut()?.session, recording.decoded()?.number))
    }

    /// A game under some decisions, or none if they drop it.
    pub(super) fn decided(
        &mut self,
        recording: &Recording,
        decisions: &[Decision],
    ) -> Option<Game> {
        match self.session_of(recording) {
            Some((session, number)) => session.game_under(number, decisions),
            None => game_corrections::decided(&recording.game, decisions, None),
        }
    }

    /// The decision that a correction of a game comes to, beside the others about it.
    pub(super) fn decision(
        &mut self,
        recording: &Recording,
        others: &[Decision],
        correction: Correction,
    ) -> Result<Decision, Refusal> {
        match self.session_of(recording) {
            Some((session, number)) => session.decision_beside(&correction.of_game(number), others),
            None => game_corrections::decision(&recording.game, others, &correction, None, None),
        }
    }
}
