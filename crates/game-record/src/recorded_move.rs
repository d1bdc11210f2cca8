//! A move with its evidence.

use board_core::observation::{Observation, seconds_between};
use board_core::{Move, San};

use crate::{CERTAIN, Doubt};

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
pub struct Detail {
    alternatives: Vec<Move>,
    sans: Vec<San>,
    doubts: Vec<Doubt>,
    /// The odds against the move that come from where its game ends.
    pub(crate) end_odds: f32,
    /// The seconds left on the mover's clock.
    pub clock: Option<u32>,
    /// Its board, if that differs from the position.
    pub observed: Option<Box<Observation>>,
}

/// Probabilities are kept to four places.
const PLACES: f64 = 1e4;

/// A rival that is less likely than this is not worth naming.
const LEAST_RIVAL: f64 = 0.001;

impl RecordedMove {
    /// A certain move, seen at `time` in a game that `began` then.
    #[inline]
    pub fn new(mv: Move, board: u64, time: Option<f64>, began: Option<f64>) -> Self {
        let seconds = began.zip(time).map(|(began, time)| seconds_between(began, time));
        let millis = seconds.map(|seconds| (seconds * 1000.0).round() as u32);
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

    /// A certain move that leads to this one's board.
    pub fn as_other(&self, mv: Move) -> Self {
        let mut other = Self { mv, decided: false, ..self.clone() };
        other.drop_doubts();
        other
    }

    /// The same evidence for a move of a game that began at another time.
    pub fn retimed(&self, mv: Move, began: Option<f64>, other_began: Option<f64>) -> Self {
        let mut other = Self { mv, ..self.clone() };
        if began != other_began {
            let time = began.zip(self.time()).map(|(began, seconds)| began + seconds);
            other.millis = Self::new(mv, 0, time, other_began).millis;
        }
        other
    }

    /// What few moves have, to be changed.
    pub fn detail(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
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
        if !self.certain {
            let of_end = rivals.iter().filter(|(doubt, _)| !matches!(doubt, Doubt::OtherMove(..)));
            self.detail().end_odds = of_end.map(|(_, odds)| odds).sum::<f64>() as f32;
        }
        rivals.retain(|(_, odds)| !self.certain && odds / all >= LEAST_RIVAL);
        self.set_doubts(rivals.into_iter().map(|(doubt, _)| doubt).collect());
    }

    /// Takes a person's word for it.
    pub fn confirm(&mut self) {
        self.decided = true;
        self.drop_doubts();
    }

    /// Makes it certain.
    pub fn drop_doubts(&mut self) {
        self.set_probability(1.0);
        self.set_doubts(Vec::new());
    }

    /// Drops the doubts about where its game ends.
    pub(crate) fn confirm_end(&mut self) {
        if self.certain {
            return;
        }
        let Some(detail) = self.detail.as_mut() else { return };
        let odds = 1.0 / self.probability - std::mem::take(&mut detail.end_odds);
        self.set_probability(f64::from(1.0 / odds.max(1.0)));
        let is_left = |doubt: &Doubt| !self.certain && matches!(doubt, Doubt::OtherMove(..));
        self.set_doubts(self.doubts().iter().copied().filter(is_left).collect());
    }

    /// Takes the probability and the doubts of the same move in another reading.
    pub fn adopt_doubts(&mut self, other: &Self) {
        self.set_probability(other.probability.into());
        self.set_doubts(other.doubts().to_vec());
        if let Some(detail) = &mut self.detail {
            detail.end_odds = other.detail.as_ref().map_or(0.0, |other| other.end_odds);
        }
    }

    pub(crate) fn set_probability(&mut self, probability: f64) {
        self.probability = probability as f32;
        self.certain = self.probability() >= CERTAIN;
    }

    pub(crate) fn set_doubts(&mut self, doubts: Vec<Doubt>) {
        if doubts.is_empty() && self.detail.is_none() {
            return;
        }
        let others = doubts.iter().filter_map(|doubt| match *doubt {
            Doubt::OtherMove(mv, san) => Some((mv, san)),
            _ => None,
        });
        let detail = self.detail();
        (detail.alternatives, detail.sans) = others.unzip();
        if doubts.is_empty() {
            detail.end_odds = 0.0;
        }
        detail.doubts = doubts;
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
        parts.extend(not_played.into_iter().chain(went_on).map(|doubt| format!("perhaps {doubt}")));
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
