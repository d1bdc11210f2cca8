//! Where one game stops and the next begins: the pieces set up again, or cleared away.

use board_core::{Bitboard, Placement, Rank, Rules};

use super::history::{Act, Trail};
use super::mismatch::Mismatch;
use super::search::Search;
use super::tuning::RESTART;
use crate::evidence::Sight;
use crate::exact::moves_to;
use crate::{Orientation, Score, Variant};

/// A board this near the start may be the first that is seen of a game: five plies' worth.
pub(super) const NEAR: u32 = 10;

/// This many plies in a row that fit their boards, and bring no piece home, are real play.
const CALM_PLIES: u32 = 4;

/// Whether a game is kept when the pieces are set up again. If not, it was taken back.
pub(super) fn is_worth_keeping<R: Rules>(trail: &Trail<R>) -> bool {
    trail.line.depth > 6 || (trail.line.depth > 0 && Score::of(&trail.line.position).is_some())
}

impl<R: Rules> Search<R> {
    /// How many wrong squares are ordinary. Pieces being put back pass for noise, so this is what
    /// held before the later half of the log, if that is less.
    fn tolerance(&self) -> u32 {
        let earlier =
            self.frames.get(self.frames.len() / 2).filter(|_| self.frames.len() > RESTART);
        earlier.map_or(u32::MAX, |frame| frame.tolerance).min(self.noise.tolerance())
    }

    fn start(&self) -> Placement {
        self.starts.given.map_or(Placement::INITIAL, |given| *given.placement())
    }

    /// How many squares of a board are not as at the start of a game, either way round.
    pub(super) fn distance_from_start(&self, sight: &Sight) -> u32 {
        let any_order = self.starts.variant == Variant::Chess960 && self.starts.given.is_none();
        let back_ranks = if any_order {
            Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth)
        } else {
            Bitboard::EMPTY
        };
        let distance = |view: Orientation| {
            let errors = Mismatch::new(&view.correct(sight), &self.start());
            Mismatch { role: errors.role & !back_ranks, ..errors }.all().len()
        };
        let view = self.beam.first().map_or(Orientation::WHITE, |best| best.trail.view);
        distance(view).min(distance(view.turned_round()))
    }

    /// Whether a board starts a new game, and the open one, which may be `over`, is to be kept.
    pub(super) fn is_new_game(&self, sight: &Sight, over: bool) -> bool {
        let (distance, tolerance) = (self.distance_from_start(sight), self.tolerance());
        let Some(best) = self.beam.first().filter(|_| distance <= tolerance + NEAR) else {
            return false;
        };
        let (line, seen) = (&best.trail.line, best.trail.view.correct(sight));
        let wrong = Mismatch::new(&seen, line.position.placement()).all().len();
        if over {
            return distance <= tolerance || (distance <= tolerance + 4 && wrong >= distance + 12);
        }
        let is_takeback = || {
            line.iter().any(|earlier| {
                earlier.depth > 0
                    && Mismatch::new(&seen, earlier.position.placement()).all().is_empty()
            })
        };
        let is_clear = match (distance <= tolerance, tolerance) {
            (true, _) if line.depth == 0 => true,
            (true, 0) => wrong > 0,
            (true, _) => wrong >= distance + 6,
            (false, _) => wrong >= distance + 12 && !is_takeback(),
        };
        is_clear
            && (is_worth_keeping(&best.trail)
                || self.before_reset(&best.trail).is_some_and(is_worth_keeping))
            && seen.placement().is_none_or(|next| moves_to(&line.position, next).next().is_none())
    }

    fn fits(&self, node: &Trail<R>) -> bool {
        node.errors.all().len() <= self.tolerance()
    }

    /// The node before the pieces began to be put back on their starting squares, if they have.
    pub(super) fn before_reset<'a>(&self, trail: &'a Trail<R>) -> Option<&'a Trail<R>> {
        let away = |occupied: Bitboard| (occupied ^ self.start().occupied()).len();
        let away_at =
            |node: &Trail<R>| away(node.view.correct(&self.frames[node.frame].sight).occupied());
        let now = away_at(trail);
        if now > self.tolerance() + NEAR + 2 {
            return None;
        }
        let (mut peak, mut calm) = (None, 0);
        for (node, earlier) in trail.iter().zip(trail.iter().skip(1)) {
            let has_moved = node.plies > 0 || node.errors.strays().any();
            if matches!(node.act, Act::Takeback | Act::Break) || (has_moved && !self.fits(node)) {
                (peak, calm) = (earlier.iter().find(|node| self.fits(node)), 0);
            } else if node.plies > 0 && away_at(node) >= away_at(earlier).saturating_sub(1) {
                calm += 1;
            }
            if calm >= CALM_PLIES {
                break;
            }
        }
        peak.filter(|peak| now == 0 || now + 4 <= away_at(peak))
    }

    /// The node before the pieces were taken off the board, if the log ends that way.
    pub(super) fn before_clearing<'a>(&self, trail: &'a Trail<R>) -> Option<&'a Trail<R>> {
        let occupied = |frame: usize| self.frames[frame].sight.occupied();
        let mut first = trail.frame;
        while first > 0
            && self.frames[first - 1].sight.difference(&self.frames[first].sight) & occupied(first)
                == Bitboard::EMPTY
        {
            first -= 1;
        }
        // A capture in atomic chess only removes pieces too, but then the boards fit.
        let is_cleared = trail.frame >= first + 3 && !self.fits(trail);
        let earliest = trail.iter().find(|node| node.frame <= first);
        is_cleared
            .then(|| {
                if R::ORTHODOX_CAPTURES {
                    earliest
                } else {
                    trail.iter().find(|node| self.fits(node))
                }
            })
            .flatten()
    }
}
