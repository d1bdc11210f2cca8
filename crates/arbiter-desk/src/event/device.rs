//! One physical board: its session, and what the arbiter has decided about it.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, ensure};
use board_core::{Bitboard, Placement, Square};
use move_recorder::{Cell, Clock, Correction, Observation, Options, Session};

use super::pulse::Pulse;
use crate::journal::Decision;

/// A board that has not changed is looked at again after this share of the time for which it has stood,
/// but no sooner than after so many seconds. Each look costs a reading of its game.
const LOOK_SHARE: f64 = 0.5;
const SOONEST_LOOK: f64 = 0.1;

/// After so many seconds all that is probable has settled.
const SETTLED: f64 = 100.0;

#[derive(Debug)]
enum Input {
    Board(Observation),
    Clock(Clock),
    /// Whatever was being played is over.
    End,
}

/// A decision that has not been undone.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) id: u32,
    pub(crate) words: String,
    pub(super) decision: Decision,
}

#[derive(Debug)]
pub(crate) struct Device {
    /// What it calls itself, once it has been connected.
    pub(crate) name: Option<String>,
    pub(crate) pulse: Pulse,
    pub(super) session: Session,
    /// What the session has not been given yet.
    inputs: Vec<Input>,
    pub(super) snapshots: u64,
    /// Its last board, if the pieces are set up on it; and whether the next such board ends a game.
    set_up: Option<Observation>,
    awaits_set_up: bool,
    options: Options,
    /// For a round, a game with no boards that is entered by hand; and the same before anything is.
    pub(super) scoresheets: BTreeMap<u32, Session>,
    pub(super) blank: Session,
    pub(crate) decisions: Vec<Standing>,
    pub(crate) next_id: u32,
    is_decided: bool,
    next_look: f64,
    /// The stamps of anything about it, of its decisions, and of each of its games.
    pub(crate) changed: u64,
    pub(super) decided: u64,
    pub(super) stamps: HashMap<u64, u64>,
}

fn blank(options: &Options) -> anyhow::Result<Session> {
    let mut session = Session::new(options.clone())?;
    session.push(Placement::INITIAL);
    session.close();
    session.updates();
    Ok(session)
}

/// Whether just the two rows at each end are full, whichever way up the board is.
fn is_set_up(board: &Observation) -> bool {
    let is_full = |square: &Square| board.cell(*square) != Cell::Empty;
    let full: Bitboard = Square::ALL.into_iter().filter(is_full).collect();
    full == Placement::INITIAL.occupied() || full == Placement::INITIAL.occupied().flip_diagonal()
}

impl Device {
    pub(super) fn new(options: &Options) -> anyhow::Result<Self> {
        let mut exact = options.clone();
        exact.repair = false;
        Ok(Self {
            name: None,
            pulse: Pulse::default(),
            session: Session::new(options.clone())?,
            inputs: Vec::new(),
            snapshots: 0,
            set_up: None,
            awaits_set_up: false,
            options: options.clone(),
            scoresheets: BTreeMap::new(),
            blank: blank(&exact)?,
            decisions: Vec::new(),
            next_id: 1,
            is_decided: false,
            next_look: 0.0,
            changed: 0,
            decided: 0,
            stamps: HashMap::new(),
        })
    }

    pub(super) fn see(&mut self, board: Observation) {
        self.snapshots += 1;
        self.pulse.see(&board);
        self.set_up = is_set_up(&board).then(|| board.clone());
        if self.set_up.is_some() && std::mem::take(&mut self.awaits_set_up) {
            self.inputs.push(Input::End);
        }
        self.inputs.push(Input::Board(board));
    }

    /// Ends the open game as soon as the pieces are set up. Left to the boards alone, a very short game
    /// could pass for moves that were taken back.
    pub(super) fn expect_new_game(&mut self) {
        self.awaits_set_up = self.set_up.is_none();
        if let Some(board) = &self.set_up {
            self.snapshots += 1;
            self.inputs.extend([Input::End, Input::Board(board.clone())]);
        }
    }

    pub(super) fn hear(&mut self, clock: Clock) {
        self.pulse.hear(clock);
        self.inputs.push(Input::Clock(clock));
    }

    pub(super) fn catch_up(&mut self) {
        for input in std::mem::take(&mut self.inputs) {
            match input {
                Input::Board(board) => self.session.push(board),
                Input::Clock(clock) => self.session.clock(None, clock),
                Input::End => self.session.close(),
            }
        }
    }

    /// The correction in a decision, if it has one, and the session that it is for.
    fn correction(
        &mut self,
        decision: &Decision,
    ) -> anyhow::Result<Option<(&mut Session, Correction)>> {
        let (session, fix) = match decision {
            Decision::Fix(fix) => (&mut self.session, fix),
            Decision::Scoresheet { round, fix } => {
                (self.scoresheets.entry(*round).or_insert(blank(&self.options)?), fix)
            }
            Decision::Swap { .. } => return Ok(None),
        };
        let correction = fix.parse().ok().context("write the moves as in e4 Nf6 exd5 O-O e8=Q")?;
        Ok(Some((session, correction)))
    }

    /// Says why a decision cannot hold.
    pub(crate) fn check(&mut self, decision: &Decision) -> anyhow::Result<()> {
        if let Decision::Swap { number, .. } = *decision {
            ensure!(self.session.game(number).is_some(), "there is no such game");
        }
        match self.correction(decision)? {
            Some((session, fix)) => {
                session.check(&fix).map_err(|refusal| anyhow::anyhow!(refusal.reason))
            }
            None => Ok(()),
        }
    }

    pub(super) fn decide(
        &mut self,
        id: u32,
        words: String,
        decision: Decision,
    ) -> anyhow::Result<()> {
        if let Some((session, correction)) = self.correction(&decision)? {
            session.impose(correction);
        }
        if matches!(&decision, Decision::Fix(fix) if fix.contains("result=") || fix.ends_with("=end"))
        {
            self.awaits_set_up |= self.set_up.is_none();
        }
        self.decisions.push(Standing { id, words, decision });
        self.next_id = self.next_id.max(id.saturating_add(1));
        self.is_decided = true;
        Ok(())
    }

    pub(super) fn undo(&mut self, id: u32) -> anyhow::Result<()> {
        let index = self.decisions.iter().position(|standing| standing.id == id);
        let undone = self.decisions.remove(index.context("there is no such decision")?);
        if let Some((session, correction)) = self.correction(&undone.decision)? {
            session.withdraw(&correction);
        }
        self.is_decided = true;
        Ok(())
    }

    pub(super) fn resume(&mut self, now: f64, version: u64) {
        self.update(now - SETTLED, version);
        self.update(now, version);
        self.pulse.resume(now);
    }

    /// Brings its games up to date, and says whether anything is different.
    pub(super) fn update(&mut self, now: f64, version: u64) -> bool {
        let mut is_changed = self.pulse.update(now);
        let is_decided = std::mem::take(&mut self.is_decided);
        if is_decided {
            self.scoresheets.values_mut().for_each(|session| drop(session.updates()));
            self.decided = version;
            is_changed = true;
        }
        if is_decided || !self.inputs.is_empty() || now >= self.next_look {
            self.catch_up();
            self.session.tick(now);
            for update in self.session.updates() {
                self.stamps.insert(update.game, version);
                is_changed = true;
            }
            self.next_look = now + (LOOK_SHARE * self.pulse.quiet(now)).max(SOONEST_LOOK);
        }
        if is_changed {
            self.changed = version;
        }
        is_changed
    }
}
