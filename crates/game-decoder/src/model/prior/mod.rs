//! The move prior: a modest sense of which moves people play.
//!
//! Each legal move gets a score, a weighted sum of its `features`, and a probability that grows
//! with e to that score. The `weights` were fitted to real games by `fit`.

mod features;
#[cfg(test)]
mod fit;
mod weights;

use std::collections::HashMap;
use std::ops::Range;

use board_core::{Move, MoveList, Position, Rules, accelerated};

use crate::hash::{Prehashed, fingerprint, mix, move_word};
use features::Scene;

/// This share of the probability is spread evenly, since juniors do not play like the masters of
/// the fitted games. It caps what any legal move can cost.
const EVEN_SHARE: f32 = 0.04;

/// The cache is emptied when it holds this many costs.
const MOST_CACHED: usize = 1 << 13;

#[derive(Debug, Default)]
pub(crate) struct Prior {
    known: HashMap<u64, Range<usize>, Prehashed>,
    costs: Vec<f32>,
}

impl Prior {
    /// The cost of each of the legal `moves` of a position, in their order. The `recent`
    /// moves are the opponent's last and the mover's own.
    pub(crate) fn costs<R: Rules>(
        &mut self,
        position: &Position<R>,
        recent: [Option<Move>; 2],
        moves: &MoveList,
    ) -> &[f32] {
        if self.costs.len() > MOST_CACHED {
            self.known.clear();
            self.costs.clear();
        }
        let word = |mv: Option<Move>| mv.map_or(0, move_word);
        let key = mix(fingerprint(position), word(recent[0]) << 16 | word(recent[1]));
        let range = self.known.entry(key).or_insert_with(|| {
            let (start, weights) = (
                self.costs.len(),
                if R::ORTHODOX_CAPTURES { &weights::ORTHODOX } else { &weights::ATOMIC },
            );
            accelerated(
                #[inline(always)]
                || {
                    let scene = Scene::new(position, recent);
                    for mv in moves {
                        let mut score = 0.0_f32;
                        scene.features(
                            mv,
                            #[inline(always)]
                            |index, value| score += weights[index] * value,
                        );
                        self.costs.push(score.exp());
                    }
                },
            );
            let odds = &mut self.costs[start..];
            let (scale, even) =
                ((1.0 - EVEN_SHARE) / odds.iter().sum::<f32>(), EVEN_SHARE / odds.len() as f32);
            odds.iter_mut().for_each(|odds| *odds = -(*odds * scale + even).ln());
            start..self.costs.len()
        });
        &self.costs[range.clone()]
    }
}
