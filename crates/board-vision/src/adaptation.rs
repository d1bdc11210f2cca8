//! Learning the look of one set, and saying honestly how sure a reading is.
//!
//! The network has seen only simulated sets. Empty, white and black carry over to a real one almost
//! perfectly, but it misnames about a quarter of the pieces, and always in the same way. A small correction
//! of its last layer, fitted on positions that are known, takes most of that away.

use std::collections::BTreeMap;
use std::sync::Arc;

use board_core::evidence::{Cell, Evidence};
use board_core::observation::Cells;
use board_core::{Color, Square};

use crate::Sighting;
use crate::board::Looks;
use crate::network::{CELLS, Chances, FEATURES, Look, piece};
use crate::statistics::softmax;

/// The network's odds between roles are raised to this power, which fits real sets best.
const ROLE_POWER: f32 = 0.85;
/// No role is less likely than this share of the likeliest: for a set that is unknown, and for one of
/// which so many pieces have been seen.
const LEAST_ROLE: [f32; 2] = [0.02, 0.005];
const FAMILIAR: f32 = 64.0;
/// Nothing at all is less likely than this.
const LEAST_CHANCE: f32 = 1.0e-4;
/// The ln of the odds that a square has changed though its pixels have not. From a low angle it may.
const UNCHANGED: f32 = -3.0;

/// How freely the correction may grow, as the variance of a logit before anything is learned.
const FREEDOM: f32 = 30.0;
const PASSES: usize = 6;
/// One piece on one square teaches little more after so many pictures of it.
const MOST_ALIKE: usize = 3;
/// About this share of the examples is wrong, since a piece was in the air or behind another.
const WRONG_EXAMPLES: f32 = 0.01;
/// A piece on a square that is so surely empty is a mistake in the game. To learn it would bear that mistake out.
const PLAINLY_EMPTY: f32 = 0.98;

/// What has been learned of one set, in one light. The default knows nothing.
#[derive(Clone, Debug, Default)]
pub struct Adaptation {
    /// By the fingerprint of the network's weights. Stored sightings may have been read with others than
    /// today's, and teach nothing about those.
    corrections: BTreeMap<u32, Correction>,
}

/// What is learned for the last layer of one network.
#[derive(Clone, Debug)]
struct Correction {
    /// What is added to each cell's logit, for each feature.
    weights: [[f32; FEATURES]; CELLS],
    /// How many pieces it has learned from.
    pieces: usize,
}

static NO_CORRECTION: Correction = Correction { weights: [[0.0; FEATURES]; CELLS], pieces: 0 };

/// One square whose content is known.
struct Example {
    fingerprint: u32,
    direction: [f32; FEATURES],
    logits: [f32; CELLS],
    /// It may be only a colour.
    cell: Cell,
    /// How far it has pulled each logit so far.
    pull: [f32; CELLS],
}

/// A look's features, scaled to a length of 1.
fn direction(look: &Look) -> [f32; FEATURES] {
    let features = look.features();
    let length = features.iter().map(|feature| feature * feature).sum::<f32>().sqrt();
    features.map(|feature| feature / length.max(1.0e-3))
}

/// The network's logits as ln of likelihoods, with no preference for any cell.
fn logits(look: &Look) -> [f32; CELLS] {
    let mut logits = look.logits();
    logits[0] -= look.training.empty_bias;
    for side in logits[1..].chunks_mut(6) {
        side[0] -= look.training.pawn_bias;
        let most = side.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        side.iter_mut().for_each(|logit| *logit = most + ROLE_POWER * (*logit - most));
    }
    logits
}

/// The distinct squares of some sightings, the latest first.
fn examples<'a>(known: impl DoubleEndedIterator<Item = (&'a Sighting, Cells)>) -> Vec<Example> {
    let mut taken: Vec<Vec<&Arc<Look>>> = vec![Vec::new(); 64 * Cell::ALL.len()];
    let mut examples = Vec::new();
    for (sighting, cells) in known.rev() {
        for (square, look) in Square::ALL.into_iter().zip(sighting.looks.iter()) {
            let cell = cells.get(square);
            let alike = &mut taken[Cell::ALL.len() * square.index() + cell.index()];
            if let Some(look) = look
                && !look.is_hidden()
                && cell != Cell::Unknown
                && (cell == Cell::Empty || look.chances()[0] < PLAINLY_EMPTY)
                && alike.len() < MOST_ALIKE
                && !alike.iter().any(|other| other.is_same(look))
            {
                alike.push(look);
                examples.push(Example {
                    fingerprint: look.training.fingerprint,
                    direction: direction(look),
                    logits: logits(look),
                    cell,
                    pull: [0.0; CELLS],
                });
            }
        }
    }
    examples
}

impl Correction {
    fn learn(mut examples: Vec<Example>) -> Self {
        let pieces =
            examples.iter().filter(|example| matches!(example.cell, Cell::Piece(_))).count();
        let mut correction = Self { pieces, ..NO_CORRECTION };
        for _ in 0..PASSES {
            examples.iter_mut().for_each(|example| correction.improve(example));
        }
        correction
    }

    fn chances(&self, direction: &[f32; FEATURES], mut logits: [f32; CELLS]) -> Chances {
        for (logit, weights) in logits.iter_mut().zip(self.weights.iter()) {
            *logit += weights
                .iter()
                .zip(direction)
                .map(|(weight, feature)| weight * feature)
                .sum::<f32>();
        }
        softmax(logits)
    }

    /// One step of dual coordinate ascent for a logistic regression. At the optimum each example pulls
    /// by just what it is still missed by.
    fn improve(&mut self, example: &mut Example) {
        let chances = self.chances(&example.direction, example.logits);
        let share = |cell: Cell| {
            let fits = |index: usize| cell.fits(piece(index));
            std::array::from_fn::<_, CELLS, _>(|index| {
                if fits(index) { chances[index].max(1.0e-9) } else { 0.0 }
            })
        };
        let wanted = share(example.cell);
        let total: f32 = wanted.iter().sum();
        let colour: f32 = match example.cell {
            Cell::Piece(piece) => share(Cell::Color(piece.color)).iter().sum(),
            _ => total,
        };
        let trust = (colour / (colour + WRONG_EXAMPLES)).max(WRONG_EXAMPLES);
        for (cell, chance) in chances.into_iter().enumerate() {
            let miss = trust * (wanted[cell] / total - chance);
            // The chances change by at most about 0.7 of what the logits do.
            let step = (miss - example.pull[cell]) / (1.0 + 0.7 * FREEDOM);
            example.pull[cell] += step;
            // What is learned of a role holds for both colours too.
            let twin = (cell > 0).then(|| (cell + 5) % 12 + 1);
            for changed in [Some(cell), Some(cell), twin].into_iter().flatten() {
                for (weight, feature) in self.weights[changed].iter_mut().zip(example.direction) {
                    *weight += FREEDOM * step * feature;
                }
            }
        }
    }
}

impl Adaptation {
    /// Learns from sightings in their order, each with what surely stood on the board. Any positions
    /// will do, and one is enough to begin with. A square may be given as a colour alone, or as unknown.
    ///
    /// It takes a few milliseconds for a whole game, so learn afresh whenever what is sure has changed.
    pub fn learn<'a>(known: impl DoubleEndedIterator<Item = (&'a Sighting, Cells)>) -> Self {
        let mut by_network: BTreeMap<u32, Vec<Example>> = BTreeMap::new();
        for example in examples(known) {
            by_network.entry(example.fingerprint).or_default().push(example);
        }
        let learn = |(fingerprint, examples)| (fingerprint, Correction::learn(examples));
        Self { corrections: by_network.into_iter().map(learn).collect() }
    }

    /// The likelihood of each cell if a square is in view, and on the same scale that of any if it is not.
    fn likelihood(&self, look: &Look) -> (Chances, f32) {
        let correction = self.corrections.get(&look.training.fingerprint).unwrap_or(&NO_CORRECTION);
        let mut chances = correction.chances(&direction(look), logits(look));
        let familiarity = (correction.pieces as f32 / FAMILIAR).min(1.0);
        let least = LEAST_ROLE[0] + (LEAST_ROLE[1] - LEAST_ROLE[0]) * familiarity;
        for side in chances[1..].chunks_mut(6) {
            let floor = least * side.iter().copied().fold(0.0, f32::max);
            side.iter_mut().for_each(|chance| *chance = chance.max(floor));
        }
        let unknown = look.hidden * (look.hidden + 1.0 / CELLS as f32) + LEAST_CHANCE;
        (chances.map(|chance| chance * (1.0 - look.hidden)), unknown)
    }

    pub(crate) fn likelihoods(&self, looks: &Looks) -> [Chances; 64] {
        looks.each_ref().map(|look| match look {
            Some(look) if !look.is_hidden() => {
                let (chances, unknown) = self.likelihood(look);
                chances.map(|chance| chance + unknown)
            }
            _ => [1.0; CELLS],
        })
    }

    pub(crate) fn evidence(&self, sighting: &Sighting) -> Evidence {
        let mut evidence = Evidence::default();
        evidence.may_be_mirrored = sighting.may_be_mirrored;
        for (square, look) in Square::ALL.into_iter().zip(sighting.looks.iter()) {
            let Some(look) = look.as_ref().filter(|look| !look.is_hidden()) else { continue };
            let (chances, unknown) = self.likelihood(look);
            let mut shares = [0.0; Cell::ALL.len()];
            shares[..CELLS].copy_from_slice(&chances);
            shares[Cell::Unknown.index()] = unknown;
            // What all roles of a side have in common says only its colour.
            for (color, first) in Color::ALL.into_iter().zip([1, 7]) {
                let common = chances[first..][..6].iter().copied().fold(1.0, f32::min);
                shares[first..][..6].iter_mut().for_each(|share| *share -= common);
                shares[Cell::Color(color).index()] = common;
            }
            evidence.set(square, Cell::ALL.into_iter().zip(shares.map(f32::ln)));
            if sighting.unchanged.contains(square) {
                evidence.set_change(square, UNCHANGED);
            }
        }
        evidence
    }
}
