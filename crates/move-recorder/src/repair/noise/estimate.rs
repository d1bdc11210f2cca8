//! The rates of the noise model. Nothing is known about the device beforehand: they are counted
//! along the best reading of the log so far, from weak starting values that a few boards outweigh.

use board_core::Rules;

use super::{Memory, Noise};
use crate::repair::history::{Act, Frame, Trail};
use crate::repair::mismatch::Mismatch;

/// The rates are counted over this many of the latest boards.
const WINDOW: usize = 256;

impl Noise {
    /// The rates along a reading of the log, or the starting values if there is none.
    pub(in crate::repair) fn estimate<R: Rules>(
        trail: Option<&Trail<R>>,
        frames: &[Frame],
    ) -> Self {
        let nodes: Vec<_> = trail.into_iter().flat_map(Trail::iter).take(WINDOW).collect();
        let mut counts: Vec<_> = nodes.iter().map(|node| node.errors.all().len()).collect();
        counts.sort_unstable();
        let ordinary = 4 + 2 * counts.get(counts.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let mut tally = Tally::default();
        nodes.iter().for_each(|node| tally.add(node, frames, ordinary));

        // A ghost is one of twelve pieces, or of two colours, or just there.
        let sight = frames.last().map(|frame| frame.sight).unwrap_or_default();
        let ghosts = match (sight.pieces.occupied().any(), (sight.vague[0] ^ sight.vague[1]).any())
        {
            (true, _) => 12.0,
            (false, true) => 2.0,
            (false, false) => 1.0,
        };
        tally.into_noise([1.0, ghosts, 5.0, 1.0, 5.0])
    }
}

/// How often something happened, and how often it could have.
#[derive(Clone, Copy, Debug, Default)]
struct Rate(f32, f32);

impl Rate {
    fn add(&mut self, events: u32, chances: u32) {
        (self.0, self.1) = (self.0 + events as f32, self.1 + chances as f32);
    }

    /// The probability, starting from `guess` with the weight of so many chances.
    fn estimate(self, guess: f32, weight: f32) -> f32 {
        (self.0.max(0.0) + guess * weight) / (self.1 + weight)
    }
}

#[derive(Debug, Default)]
struct Tally {
    fresh: [Rate; Mismatch::KINDS],
    lasting: [Rate; 2],
    wrong: [Rate; 2],
    covered: Rate,
    lifts: [Rate; 2],
    stays: Rate,
    gaps: Rate,
    longer_gaps: Rate,
    amends: Rate,
    takebacks: Rate,
}

impl Tally {
    /// Counts one board. One with more than `ordinary` errors is taken to be covered.
    fn add<R: Rules>(&mut self, node: &Trail<R>, frames: &[Frame], ordinary: u32) {
        let (errors, truth) = (&node.errors, node.line.position.placement());
        let is_covered = |node: &Trail<R>| node.errors.all().len() > ordinary;
        self.covered.add(is_covered(node).into(), 1);
        let mut memory = Memory::default();
        if let Some(last) = node.earlier.as_deref() {
            let plies = u32::from(node.plies);
            self.stays.add((plies == 0).into(), 1);
            self.gaps.add((plies > 1).into(), (plies > 0).into());
            self.longer_gaps.add(plies.saturating_sub(2), plies.saturating_sub(1));
            self.amends.add((node.act == Act::Amend).into(), 1);
            self.takebacks.add((node.act == Act::Takeback && last.act != Act::Takeback).into(), 1);
            if !is_covered(last) && !is_covered(node) {
                let changed = frames[last.frame].sight.difference(&frames[node.frame].sight);
                memory = Memory::new(
                    last,
                    changed.into_iter().map(|square| node.view.meant(square)).collect(),
                );
                self.add_change(last, node, &memory);
            }
        }
        if !is_covered(node) {
            let chances = |kind: usize| {
                memory.fresh(if kind == 1 { !truth.occupied() } else { truth.occupied() }).len()
            };
            for (kind, squares) in errors.kinds().into_iter().enumerate() {
                self.fresh[kind].add(memory.fresh(squares).len(), chances(kind));
            }
            self.wrong[0].add(errors.missed.len(), 1);
            self.wrong[1].add(errors.strays().len(), 1);
        }
    }

    fn add_change<R: Rules>(&mut self, last: &Trail<R>, node: &Trail<R>, memory: &Memory) {
        let touched = last.line.position.placement().difference(node.line.position.placement());
        for (rate, squares) in self.lasting.iter_mut().zip([memory.missed, memory.strays]) {
            rate.add((squares & !touched & memory.stale).len(), (squares & !touched).len());
        }
        // A piece that was lifted to be moved or captured was no error of the device.
        self.fresh[0].0 -= (memory.lifted & touched).len() as f32;
        if let (Act::Play, 1, Some(mv)) = (node.act, node.plies, node.line.mv()) {
            self.lifts[0].add(memory.missed.contains(mv.from()).into(), 1);
            if let Some(victim) = mv.captured_square() {
                self.lifts[1].add(memory.missed.contains(victim).into(), 1);
            }
        }
    }

    /// `spellings` is, for each kind of error, in how many ways a square can show it.
    fn into_noise(self, spellings: [f32; Mismatch::KINDS]) -> Noise {
        let cost = |probability: f32| -probability.ln();
        let guesses = [0.01, 0.002, 0.003, 0.001, 0.0005];
        let fresh: [f32; Mismatch::KINDS] = std::array::from_fn(|kind| {
            self.fresh[kind].estimate(guesses[kind], 60.0).clamp(1e-4, 0.3)
        });
        let lasting = self.lasting.map(|rate| rate.estimate(0.45, 6.0).clamp(0.15, 0.9));
        let missing = fresh[0] / (1.0 - lasting[0].min(0.4));
        let mover = self.lifts[0].estimate(missing.max(0.15), 2.0);
        let lifts = [mover, self.lifts[1].estimate(mover, 4.0)].map(|lifted| {
            // Chance alone has some moving pieces missed, and that is worth no refund.
            let lifted = if lifted > 0.08 + 1.5 * missing { lifted.min(0.92) } else { missing };
            [cost((1.0 - lifted) / (1.0 - missing)), cost(lifted / missing)]
        });
        let (stay, gap, longer) = (
            self.stays.estimate(0.3, 2.0).min(0.9),
            self.gaps.estimate(0.03, 6.0),
            self.longer_gaps.estimate(0.15, 6.0),
        );
        Noise {
            fresh: std::array::from_fn(|kind| cost(fresh[kind] / spellings[kind])),
            lasting: lasting.map(cost),
            healed: lasting.map(|lasts| cost(1.0 - lasts)),
            piece: cost(
                (1.0 - fresh[0] - fresh[2] - fresh[3] - fresh[4]).max(0.3) / (1.0 - fresh[1]),
            )
            .max(0.0),
            covered: 7.0 + cost(self.covered.estimate(0.02, 10.0)),
            lifts,
            plies: std::array::from_fn(|plies| match plies {
                0 => cost(stay),
                1 => cost((1.0 - stay) * (1.0 - gap)),
                _ => cost((1.0 - stay) * gap * longer.powi(plies as i32 - 2) * (1.0 - longer)),
            }),
            amend: cost(self.amends.estimate(0.01, 10.0)),
            takeback: cost(self.takebacks.estimate(0.005, 20.0)),
            expected: [
                self.wrong[0].estimate(0.1, 1.0),
                self.wrong[1].estimate(0.05, 1.0).max(0.01),
            ],
        }
    }
}
