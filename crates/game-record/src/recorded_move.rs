//! A move with its evidence.

use board_core::observation::{Observation, seconds_between};
use board_core::{Move, San};

use crate::{CERTAIN, Doubt, Moment};

/// One move of a game, and how well the boards support it.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedMove {
    /// The move.
    pub mv: Move,
    /// The number of the first board that shows it.
    pub board: u64,
    /// Milliseconds since the game's first board.
    pub(crate) millis: Option<u32>,
    /// No board shows the position after it.
    pub inferred: bool,
    /// A person has vouched for it.
    pub decided: bool,
    /// It follows from the probability, and is kept since writers ask for it at every move.
    certain: bool,
    pub(crate) probability: f32,
    /// What few moves have, kept apart so that a long game stays small.
    pub(crate) detail: Option<Box<Detail>>,
}

/// What few moves have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Detail {
    alternatives: Vec<Move>,
    sans: Vec<San>,
    doubts: Vec<Doubt>,
    /// The odds of each of those against the move.
    odds: Vec<f32>,
    clock: Option<u32>,
    at: Option<Moment>,
    observed: Option<Box<Observation>>,
}

/// Probabilities are kept to four places.
const PLACES: f64 = 1e4;

/// A rival that is less likely than this is not worth naming.
const LEAST_RIVAL: f64 = 0.001;

#[inline]
pub(crate) fn millis_between(began: Option<f64>, time: Option<f64>) -> Option<u32> {
    Some((seconds_between(began?, time?) * 1000.0).round() as u32)
}

impl RecordedMove {
    /// A certain move, seen at `time` in a game that `began` then.
    #[inline]
    pub fn new(mv: Move, board: u64, time: Option<f64>, began: Option<f64>) -> Self {
        let millis = millis_between(began, time);
        Self {
            mv,
            board,
            millis,
            inferred: false,
            decided: false,
            certain: true,
            probability: 1.0,
            detail: None,
        }
    }

    /// A certain move that no board shows, before the board with this number.
    pub fn unseen(mv: Move, board: u64) -> Self {
        Self { inferred: true, ..Self::new(mv, board, None, None) }
    }

    /// Counts its time from another start.
    pub(crate) fn retime(&mut self, start: Option<f64>, other_start: Option<f64>) {
        if start != other_start {
            let time = start.zip(self.time()).map(|(start, seconds)| start + seconds);
            self.millis = millis_between(other_start, time);
        }
    }

    fn detail(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }

    /// Sets the seconds that were left on the mover's clock.
    pub fn set_clock(&mut self, seconds: u32) {
        self.detail().clock = Some(seconds);
    }

    /// Sets where it is in its footage.
    pub fn set_at(&mut self, moment: Moment) {
        self.detail().at = Some(moment);
    }

    /// Sets its board, if that differs from the position after it.
    pub fn set_observed(&mut self, board: Observation) {
        self.detail().observed = Some(Box::new(board));
    }

    /// Sets its probability from its rivals, each with its odds against this move, whose SAN is
    /// `san`. A rival that reads like this move, or like a likelier rival, adds nothing.
    pub fn weigh(&mut self, san: San, mut rivals: Vec<(Doubt, f64)>) {
        rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
        let reading = |doubt: &Doubt| doubt.to_string().replace(['+', '#'], "");
        let mut known = vec![reading(&Doubt::OtherMove(self.mv, san))];
        rivals.retain(|(doubt, _)| {
            let is_new = !known.contains(&reading(doubt));
            known.push(reading(doubt));
            is_new
        });
        let all = 1.0 + rivals.iter().map(|(_, odds)| odds).sum::<f64>();
        self.set_probability(1.0 / all);
        rivals.retain(|(_, odds)| !self.certain && odds / all >= LEAST_RIVAL);
        self.set_rivals(rivals);
    }

    /// Its doubts, each with its odds against it.
    pub fn rivals(&self) -> Vec<(Doubt, f64)> {
        let odds = self.detail.iter().flat_map(|detail| &detail.odds);
        self.doubts().iter().zip(odds).map(|(&doubt, &odds)| (doubt, odds.into())).collect()
    }

    /// Multiplies the odds of each of its doubts by a factor. At 0 the doubt is settled.
    pub fn reweigh(&mut self, factor: impl Fn(&Doubt) -> f64) {
        if self.doubts().iter().all(|doubt| factor(doubt) == 1.0) {
            return;
        }
        let mut rivals = self.rivals();
        rivals.iter_mut().for_each(|(doubt, odds)| *odds *= factor(doubt));
        self.set_probability(1.0 / (1.0 + rivals.iter().map(|(_, odds)| odds).sum::<f64>()));
        rivals.retain(|(_, odds)| !self.certain && *odds >= LEAST_RIVAL);
        self.set_rivals(rivals);
    }

    /// Takes a person's word for it.
    pub fn confirm(&mut self) {
        self.decided = true;
        self.set_probability(1.0);
        self.set_rivals(Vec::new());
    }

    /// Takes the probability and the doubts of the same move in another reading.
    pub fn adopt_doubts(&mut self, other: &Self) {
        self.set_probability(other.probability.into());
        self.set_rivals(other.rivals());
    }

    pub(crate) fn set_probability(&mut self, probability: f64) {
        self.probability = probability as f32;
        self.certain = self.probability() >= CERTAIN;
    }

    pub(crate) fn set_rivals(&mut self, rivals: Vec<(Doubt, f64)>) {
        if rivals.is_empty() && self.detail.is_none() {
            return;
        }
        let others = rivals.iter().filter_map(|(doubt, _)| match *doubt {
            Doubt::OtherMove(mv, san) => Some((mv, san)),
            _ => None,
        });
        let detail = self.detail();
        (detail.alternatives, detail.sans) = others.unzip();
        (detail.doubts, detail.odds) =
            rivals.into_iter().map(|(doubt, odds)| (doubt, odds as f32)).unzip();
        self.detail.take_if(|detail| **detail == Detail::default());
    }

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The number of the first board that shows the move or a later position.
    pub fn board(&self) -> u64 {
        self.board
    }

    /// Seconds since the game's first board, where the log has times.
    pub fn time(&self) -> Option<f64> {
        self.millis.map(|millis| f64::from(millis) / 1000.0)
    }

    /// Seconds left on the mover's clock, where the log has a clock.
    pub fn clock(&self) -> Option<u32> {
        self.detail.as_ref()?.clock
    }

    /// The photograph, or the moment of a video, that first shows the move or a later position.
    pub fn at(&self) -> Option<&Moment> {
        self.detail.as_ref()?.at.as_ref()
    }

    /// Whether no board showed the position after it: the move fills a gap.
    pub fn is_inferred(&self) -> bool {
        self.inferred
    }

    /// The chance that it was played; for the last move of a game, also that it was the last.
    pub fn probability(&self) -> f64 {
        (f64::from(self.probability) * PLACES).round() / PLACES
    }

    /// Whether its probability is at least [`CERTAIN`].
    pub fn is_certain(&self) -> bool {
        self.certain
    }

    /// What else may have happened, likeliest first. An uncertain move has at least one doubt.
    pub fn doubts(&self) -> &[Doubt] {
        self.detail.as_ref().map_or(&[], |detail| &detail.doubts)
    }

    /// Its doubts in words: the other moves after `lead` and parted by `or`, and then the rest.
    pub(crate) fn question(&self, lead: &str, or: &str) -> String {
        let sans: Vec<_> = self.alternative_sans().iter().map(ToString::to_string).collect();
        let mut parts = Vec::new();
        if !sans.is_empty() {
            parts.push(format!("{lead} {}", sans.join(or)));
        }
        // The likeliest way in which the game went on stands for the others.
        let not_played = self.doubts().iter().find(|doubt| matches!(doubt, Doubt::NotPlayed));
        let went_on = self.doubts().iter().find(|doubt| matches!(doubt, Doubt::WentOn(..)));
        let unseen = self.doubts().iter().find(|doubt| matches!(doubt, Doubt::Unseen));
        let others = [unseen, not_played, went_on].into_iter().flatten();
        parts.extend(others.map(|doubt| format!("perhaps {doubt}")));
        parts.join("; ")
    }

    /// The other moves among its doubts.
    pub fn alternatives(&self) -> &[Move] {
        self.detail.as_ref().map_or(&[], |detail| &detail.alternatives)
    }

    /// The same in SAN, each as it is written in the rival game that has it.
    pub fn alternative_sans(&self) -> &[San] {
        self.detail.as_ref().map_or(&[], |detail| &detail.sans)
    }

    /// The board numbered [`RecordedMove::board`], the right way up, if it differs from the
    /// position after the move.
    pub fn observed(&self) -> Option<&Observation> {
        self.detail.as_ref()?.observed.as_deref()
    }
}
