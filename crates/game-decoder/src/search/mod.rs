//! The beam search: the best few readings of a sitting, carried from frame to frame.

mod beam;
mod boundaries;
mod commit;
mod expansion;
mod hypothesis;
mod lessons;
mod limits;
mod line;
mod mishaps;
mod offences;
mod openings;
mod pins;
mod plies;
mod renaming;
mod rivals;
mod signals;
#[cfg(test)]
pub(super) mod tests;
mod thread;

use std::sync::Arc;

use board_core::{Bitboard, Position, Rules};

use beam::{Activity, Beam};
use expansion::Expansion;
use hypothesis::{Hypothesis, Phase};
use lessons::Lessons;
pub(super) use line::{Aside, Incident, Line, Step};
use openings::Openings;
pub(super) use pins::Pins;
use plies::Effort;
pub(crate) use renaming::Guess;
pub(super) use rivals::{Instead, Rival};

use super::model::{Device, Frame, Mailbox, Model, Prior, assumed, phases};
use crate::Orientation;
use crate::start::Starts;
use board_core::observation::{Clock, Observation};

/// One explanation of some games, with their rivals.
#[derive(Clone, Debug)]
pub(super) struct Story<R: Rules> {
    pub(super) line: Arc<Line<R>>,
    pub(super) asides: Option<Arc<Aside<R>>>,
    /// Whether no more boards belong to its last game.
    pub(super) is_over: bool,
    /// The latest board, if that game is being played and the board has come to rest.
    pub(super) at_rest: Option<Arc<Frame>>,
}

#[derive(Debug)]
pub(super) struct Search<R: Rules> {
    model: Model,
    openings: Openings<R>,
    pins: Pins,
    /// Best first.
    hypotheses: Vec<Hypothesis<R>>,
    lessons: Lessons,
    prior: Prior,
    beam: Beam<R>,
    /// The start of the one game that is decoded again, until its first frame comes.
    known_start: Option<(Position<R>, Orientation)>,
}

impl<R: Rules> Search<R> {
    /// A search of a whole sitting at a device, with the board last seen this way up.
    pub(super) fn new(starts: Starts<R>, device: Device, last_view: Option<Orientation>) -> Self {
        let openings = Openings::new(starts);
        let view = starts.orientation.or(last_view).unwrap_or_default();
        let waiting = Hypothesis::new(Phase::Waiting(last_view), view);
        Self {
            model: Model::new(device, openings.placements(), view),
            openings,
            pins: Pins::default(),
            hypotheses: vec![waiting],
            lessons: Lessons::default(),
            prior: Prior::default(),
            beam: Beam::default(),
            known_start: None,
        }
    }

    /// The same search, of one game whose start is known.
    pub(super) fn of_one_game(self, start: Position<R>, view: Orientation) -> Self {
        Self { hypotheses: Vec::new(), known_start: Some((start, view)), ..self }
    }

    pub(super) fn set_pins(&mut self, pins: Pins) {
        self.pins = pins;
    }

    /// Notes that any game that has begun is said to be over.
    pub(crate) fn expect_new_game(&mut self) {
        self.model.said_over = self.model.latest().map(|latest| latest.index);
    }

    /// How many games the best hypothesis has.
    pub(super) fn open_games(&self) -> usize {
        let best = self.hypotheses.first().and_then(Hypothesis::record);
        best.map_or(0, |line| line.progress.games as usize)
    }

    /// The index of the first event that a game which is not finished may need.
    pub(super) fn first_open_event(&self) -> u64 {
        let starts =
            self.hypotheses.iter().filter_map(|hypothesis| hypothesis.record()?.game().last());
        starts
            .map(|start| start.frame.event)
            .chain(self.model.latest().map(|latest| latest.event))
            .min()
            .unwrap_or(0)
    }

    pub(super) fn device(&self) -> &Device {
        &self.model.device
    }

    /// Takes a board, and returns the games that it puts beyond change.
    pub(super) fn see(&mut self, board: &Observation) -> Option<Story<R>> {
        let frame = self.model.see(board)?;
        self.step(&frame)
    }

    /// The same for a reading of the clock.
    pub(super) fn hear(&mut self, clock: &Clock) -> Option<Story<R>> {
        let frame = self.model.hear(clock)?;
        self.step(&frame)
    }

    fn step(&mut self, frame: &Arc<Frame>) -> Option<Story<R>> {
        if let Some((position, view)) = self.known_start.take() {
            let line = Arc::new(Line::start(None, position, frame, view));
            self.hypotheses.push(Hypothesis::new(Phase::Playing(line), view));
        }
        let mut expansion = Expansion {
            frame,
            model: &self.model,
            openings: &self.openings,
            pins: &self.pins,
            prior: &mut self.prior,
            beam: &mut self.beam,
            origins: Vec::with_capacity(2 * self.hypotheses.len() + 8),
            pending: Vec::new(),
            fits: Vec::new(),
            upright: Vec::new(),
            usual_misfit: 0.0,
        };
        expansion.expand(std::mem::take(&mut self.hypotheses));
        self.hypotheses = expansion.finish();

        let leader = self.hypotheses.iter().find(|hypothesis| hypothesis.is_playing());
        if let Some(line) =
            leader.filter(|leader| leader.cost < limits::MARGIN).and_then(Hypothesis::record)
        {
            self.model.learn_press(line.position.turn());
            let device = &mut self.model.device;
            device.tempo = line.progress.pace.tempo().or(device.tempo);
        }
        self.lessons.teach(frame, &self.hypotheses, &self.openings, &mut self.model);
        commit::take_finished(&mut self.hypotheses)
    }

    /// Each hypothesis with what it costs if the `last` board stands for so many seconds, best first.
    fn ranked(
        &self,
        last: &Frame,
        seconds: Option<f32>,
        is_last: bool,
    ) -> Vec<(f32, &Hypothesis<R>)> {
        let standing = self.model.standing_for(seconds);
        let idle_standing = self.model.idle.clone().stand(&standing);
        let cost = |hypothesis: &Hypothesis<R>| {
            let Hypothesis { cost, hand, view, .. } = *hypothesis;
            let board = hypothesis
                .pieces()
                .map_or(idle_standing, |pieces| standing.sum(&Mailbox::new(pieces, view)));
            let outlook = match (hypothesis.on_board(), &hypothesis.phase) {
                // A piece in the hand is still to make its move.
                _ if !is_last => {
                    if hand.held.any() {
                        limits::LIKELY_PRIOR
                    } else {
                        0.0
                    }
                }
                (Some(line), _) => {
                    let follows_illegal = matches!(line.step, Step::Illegal);
                    phases::last_play_cost(
                        line.position.placement(),
                        follows_illegal,
                        &last.board.cells,
                        hypothesis.misfit,
                    )
                }
                (None, Phase::Signalling(_, ending, _)) if ending.signal.is_some() => 0.0,
                (None, _) => self.model.device.costs.log_ends_idle,
            };
            cost + board + outlook + if is_last { self.model.letting_go(hand, view) } else { 0.0 }
        };
        let mut ranked: Vec<_> =
            self.hypotheses.iter().map(|hypothesis| (cost(hypothesis), hypothesis)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
    }

    /// The best reading that meets the pins, with the others as its rivals, and how much more it
    /// costs than the best of all. The latest board has stood for so many seconds, or `is_last`.
    pub(super) fn reading(&self, seconds: Option<f32>, is_last: bool) -> Option<(Story<R>, f32)> {
        let frame = self.model.latest()?;
        let ranked = self.ranked(frame, seconds, is_last);
        let least = ranked.first()?.0;
        let may_go_on = ranked
            .iter()
            .any(|(cost, other)| other.is_playing() && *cost < least + assumed::SURELY_OVER);
        let mut readings = ranked.into_iter().filter_map(|(cost, hypothesis)| {
            let record = match hypothesis.record() {
                Some(line) => Some(self.pins.complete(line, frame)?),
                None => None,
            };
            Some((cost, hypothesis, record))
        });
        let (best_cost, best, record) = readings.next()?;
        let mut line = record?;
        // With an end to every line, a rival that has one more move differs from it in that step.
        let ended = |line: Arc<Line<R>>| match line.step {
            Step::End => line,
            _ => Arc::new(line.then(Step::End, line.position, frame, line.view)),
        };
        if is_last {
            line = ended(line);
        }
        for (cost, _, record) in
            readings.take_while(|(cost, ..)| cost - best_cost < limits::RIVAL_MARGIN)
        {
            let record = if is_last { record.map(ended) } else { record };
            rivals::absorb(&mut line, record.as_ref(), cost - best_cost);
        }
        let is_over = is_last || (!best.is_playing() && !may_go_on);
        let has_rested = seconds.is_none_or(|seconds| seconds > assumed::HAND_SECONDS);
        let at_rest = (!is_last && best.is_playing() && has_rested).then(|| Arc::clone(frame));
        let mut best = best.clone();
        if let Phase::Analysing(.., analysed) = &best.phase
            && is_last
        {
            best.note(Incident::Analysis(Arc::clone(analysed)), frame);
        }
        Some((Story { line, asides: best.asides, is_over, at_rest }, best_cost - least))
    }
}

/// A hypothesis with no game on the board.
struct Idle<R: Rules> {
    hypothesis: Hypothesis<R>,
    /// What it adds that the pieces jump to the start of a game.
    jump: f32,
}

impl<R: Rules> Expansion<'_, R> {
    /// Offers every way in which the hypotheses of the last frame may reach this one.
    fn expand(&mut self, hypotheses: Vec<Hypothesis<R>>) {
        let is_start = |line: &&Arc<Line<R>>| matches!(line.step, Step::Start);
        let ready: Vec<_> =
            hypotheses.iter().filter_map(Hypothesis::record).filter(is_start).cloned().collect();
        self.usual_misfit =
            hypotheses.iter().find(|hypothesis| hypothesis.is_playing()).map_or(0.0, |leader| {
                (leader.misfit - self.model.hands.put_back(leader.hand.held, leader.view)).max(0.0)
            });
        let mut idle = Vec::new();
        let mut leaders = Vec::new();
        let mut ranks = Vec::new();
        for mut hypothesis in hypotheses {
            let Some(&pieces) = hypothesis.pieces() else {
                hypothesis.cost += self.model.idle_standing;
                let mut jump = self.costs().jump;
                if let Phase::Over(_, ending) = &hypothesis.phase
                    && !self.frame.before.is_bare()
                {
                    jump += ending.suddenness(self.costs());
                }
                idle.push(Idle { hypothesis, jump });
                continue;
            };
            let kind = self.kind(&hypothesis);
            let group = (kind.activity, kind.owed);
            let rank = ranks.iter().filter(|&&earlier| earlier == group).count();
            ranks.push(group);
            let fit = self.carry(&mut hypothesis, &pieces);
            if rank < limits::LEADERS
                && let Some(mut ended) = self.end(&hypothesis)
            {
                // A jump or a sweep does not go by way of the idle board, as far as the last
                // board bore the game out.
                let last_board = hypothesis.view.correct(&self.frame.before).colors();
                let misplaced = last_board.misfits(&pieces).len() as f32;
                let direct =
                    fit.from_idle.min(hypothesis.misfit).min(misplaced * self.costs().put_down);
                let way = if self.frame.board.cells.is_bare() { direct } else { fit.from_idle };
                ended.cost += way;
                idle.push(Idle { hypothesis: ended, jump: self.costs().jump + direct - way });
            }
            let Some(line) = hypothesis.on_board().cloned() else {
                self.go_on_signalling(&hypothesis);
                continue;
            };
            if rank < limits::LEADERS {
                self.begin_signal(&hypothesis);
                leaders.push((self.origins.len(), rank));
            }
            let origin = self.add_origin(hypothesis, Bitboard::EMPTY, 0, &fit);
            self.offer_unchanged(origin, &line);
            self.pending.push(origin);
        }
        idle.sort_by(|a, b| a.hypothesis.cost.total_cmp(&b.hypothesis.cost));
        idle.iter().for_each(|idle| self.stay_idle(&idle.hypothesis));
        self.pending.reverse();
        self.play(Effort::Usual);
        leaders.iter().for_each(|&(origin, rank)| self.mishaps(origin, rank));
        self.leave(&idle, &ready);
        self.play(Effort::Usual);

        let leader = self.origins.iter().position(|origin| origin.hypothesis.is_playing());
        if let Some(leader) = leader
            && let Some(best) = self.beam.best_of(self.kind(&self.origins[leader].hypothesis))
            && (limits::UNEXPLAINED..limits::HOPELESS)
                .contains(&(best.misfit - 2.0 * self.usual_misfit))
            && self.model.emission.blind.len() < 3
        {
            self.pending.push(leader);
            self.play(Effort::Wide);
        }
    }

    /// Offers the ways out of the idle hypotheses, which come best first.
    fn leave(&mut self, idle: &[Idle<R>], ready: &[Arc<Line<R>>]) {
        let openings = if self.pins.is_one_game() {
            Vec::new()
        } else {
            self.openings.near(&self.frame.board.cells)
        };
        let is_jump =
            self.frame.index == 0 || self.frame.changed().len() >= limits::LEAST_LATE_SQUARES;
        let mut tried = 0;
        for &Idle { ref hypothesis, jump } in idle {
            let kind = self.kind(hypothesis);
            debug_assert_eq!(kind.activity, Activity::Idle);
            // A jump to a position costs less than the idle board pays for it.
            if hypothesis.cost + jump.min(0.0) > self.beam.best_outlook(kind) + limits::NEAR {
                continue;
            }
            self.start(hypothesis, &openings, ready, jump);
            tried += 1;
            if tried <= limits::DEEP_LEADERS {
                self.go_back(hypothesis);
                if is_jump
                    && tried == 1
                    && !self.pins.is_one_game()
                    && (self.frame.index == 0 || !self.model.device.is_lavish())
                {
                    self.jump_to_late_game(hypothesis, jump);
                }
                let step = self.model.idle_step;
                let behind = hypothesis.cost + step.cost - self.beam.best_outlook(kind);
                if step.has_changed && behind <= limits::NAMING_MARGIN {
                    self.play_from_idle(hypothesis);
                }
            }
        }
    }
}
