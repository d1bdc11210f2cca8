//! The beam search: the best few readings of the log, carried from frame to frame.

use std::collections::VecDeque;

use board_core::{Bitboard, Position, Rules};

use super::beam::{Beam, Origin};
use super::history::{Act, Cost, Frame, Hypothesis, Line};
use super::noise::{Memory, Noise};
use super::pins::Pins;
use super::plies::Expansion;
use super::prior::Prior;
use super::signal;
use super::tuning::{
    BEAM_MARGIN, MISHAP_PARENTS, OTHER_ORIENTATION, RESTART, SET_UP, SET_UP_IF_STRAINED, STRAIN,
};
use crate::evidence::Sight;
use crate::start::{Starts, chess960_starts};
use crate::{Orientation, Variant};

#[derive(Debug)]
pub(super) struct Search<R: Rules> {
    pub(super) starts: Starts<R>,
    pub(super) pins: Pins,
    pub(super) frames: Vec<Frame>,
    /// The hypotheses for the first `decoded` frames, best first.
    pub(super) beam: Vec<Hypothesis<R>>,
    /// The beams before that, latest first, for a game whose last frames turn out not to be play.
    pub(super) earlier_beams: VecDeque<Vec<Hypothesis<R>>>,
    decoded: usize,
    pub(super) noise: Noise,
    prior: Prior,
    /// How much more the latest frames have cost than frames do when the reading is right.
    strain: f32,
}

impl<R: Rules> Search<R> {
    pub(super) fn new(starts: Starts<R>, pins: Pins) -> Self {
        let noise = Noise::estimate::<R>(None, &[]);
        Self {
            starts,
            pins,
            frames: Vec::new(),
            beam: Vec::new(),
            earlier_beams: VecDeque::new(),
            decoded: 0,
            noise,
            prior: Prior::default(),
            strain: 0.0,
        }
    }

    pub(super) fn backlog(&self) -> usize {
        self.frames.len() - self.decoded
    }

    /// Decodes the frames that have been added.
    pub(super) fn catch_up(&mut self) {
        while self.decoded < self.frames.len() {
            self.step(self.decoded);
            self.frames[self.decoded].tolerance = self.noise.tolerance();
            self.decoded += 1;
            if self.decoded <= 16 || self.decoded.is_multiple_of(4) {
                self.noise = Noise::estimate(
                    self.beam.first().map(|best| &*best.trail),
                    &self.frames[..self.decoded],
                );
            }
            // The first frames were judged before the device was known, so they are judged again.
            if self.decoded == RESTART {
                self.strain = 0.0;
                (0..self.decoded).for_each(|frame| self.step(frame));
            }
        }
    }

    /// The ways in which a game may start, under each orientation that fits the first frame.
    fn seeds(&self) -> Vec<Origin<R>> {
        let first = &self.frames[0];
        let positions: Vec<Position<R>> = match self.starts.given {
            Some(given) => vec![given],
            None if self.starts.variant == Variant::Chess960 => {
                chess960_starts().filter_map(|placement| self.starts.opening(&placement)).collect()
            }
            None => vec![Position::initial()],
        };
        let mut seeds = Vec::new();
        for (&view, rank) in self.starts.orientations().iter().zip(0_u8..) {
            // A mask may have its bits in any order, and has no colours to swap.
            let cost = if first.is_mask { 0.0 } else { OTHER_ORIENTATION * f32::from(rank.min(1)) }
                + 0.1 * f32::from(rank);
            if view.is_inverted() && first.sight.vague[0] == first.sight.occupied() && rank > 0 {
                continue;
            }
            let sight = view.correct(&first.sight);
            seeds.extend(positions.iter().map(|position| {
                (
                    super::mismatch::Mismatch::new(&sight, position.placement()).all().len(),
                    view,
                    cost,
                    *position,
                )
            }));
        }
        seeds.sort_by_key(|seed| seed.0);
        let fewest = seeds.first().map_or(0, |seed| seed.0);
        let seed = |(_, view, cost, position)| Origin {
            earlier: None,
            line: Line::start(position, 0),
            view,
            act: Act::Play,
            plies: 0,
            cost: Cost::default().plus(cost, 0.0),
            memory: Memory::default(),
            touched: Bitboard::EMPTY,
        };
        seeds.into_iter().take_while(|seed| seed.0 <= fewest + 8).take(40).map(seed).collect()
    }

    fn step(&mut self, frame: usize) {
        let sight = self.frames[frame].sight;
        let (mut sights, mut changes) =
            ([Sight::default(); Orientation::COUNT], [None; Orientation::COUNT]);
        let mut look = |view: Orientation| {
            *changes[view.index()].get_or_insert_with(|| {
                sights[view.index()] = view.correct(&sight);
                sights[view.index()]
                    .difference(&view.correct(&self.frames[frame.saturating_sub(1)].sight))
            })
        };
        let resume = |Hypothesis { trail, cost }: &Hypothesis<R>| Origin {
            earlier: Some(trail.clone()),
            line: trail.line.clone(),
            view: trail.view,
            act: Act::Play,
            plies: 0,
            cost: *cost,
            memory: Memory::new(trail, look(trail.view)),
            touched: Bitboard::EMPTY,
        };
        let origins =
            if frame == 0 { self.seeds() } else { self.beam.iter().map(resume).collect() };
        let leaders = &origins[..origins.len().min(MISHAP_PARENTS)];
        let views = origins
            .iter()
            .map(|origin| origin.view)
            .chain(leaders.iter().take(1).map(|origin| origin.view.turned_round()));
        for view in views.chain([self.starts.orientation.unwrap_or_default()]) {
            look(view);
        }

        let (noise, starts) = (&self.noise, &self.starts);
        let mut expansion = Expansion {
            beam: Beam::new(BEAM_MARGIN[usize::from(noise.is_quiet())]),
            frame,
            sights,
            noise,
            pins: &self.pins,
            prior: &mut self.prior,
        };
        let mut playing: Vec<_> =
            origins.iter().map(|origin| expansion.stay(origin.clone())).collect();
        playing.extend(origins.iter().filter_map(|origin| expansion.amend(origin)));
        for (origin, rank) in leaders.iter().zip(0..).filter(|_| frame > 0) {
            playing.extend(expansion.take_back(origin, if rank < 2 { usize::MAX } else { 2 }));
            if rank < 3 {
                playing.extend(expansion.illegal_moves(origin, starts));
            }
            if origin.view == leaders[0].view
                && let Some(turned) = expansion.turn_round(origin)
            {
                playing.extend(expansion.take_back(&turned, usize::MAX));
                playing.push(expansion.stay(turned));
            }
        }
        expansion.play(playing, false);

        // Where strays are rare, new ones that nothing explains are worth a longer look.
        let unexplained = |expansion: &Expansion<'_, R>| {
            let best = expansion.beam.overall_best()?;
            let origin = &expansion.beam.origins[best.origin];
            let is_odd = origin.memory.fresh(best.errors.strays()).any()
                && origin.memory.fresh(best.errors.all()).several();
            Some((is_odd || origin.act == Act::Break, best.errors))
        };
        if (noise.is_quiet() || frame == 0)
            && unexplained(&expansion)
                .is_some_and(|(is_odd, errors)| is_odd && errors.all().len() <= 12)
        {
            expansion.play(vec![0], true);
        }
        if let Some((_, errors)) = unexplained(&expansion)
            && errors.all().any()
        {
            let is_alien = errors.all().len() >= 3 && noise.surprise(errors.strays().len()) > 5.0;
            let handicap = if self.strain > STRAIN || (is_alien && noise.is_quiet()) {
                SET_UP_IF_STRAINED
            } else {
                SET_UP
            };
            if frame == 0
                || is_alien
                || self.strain > STRAIN
                || (frame < 16 && errors.all().len() >= 16)
            {
                expansion.set_up(starts, self.frames[frame].hints, handicap);
            }
        }

        let (survivors, cost) = expansion.beam.survivors(frame);
        self.earlier_beams.truncate(frame.min(signal::MOST_FRAMES + 1));
        self.earlier_beams.push_front(std::mem::replace(&mut self.beam, survivors));
        self.strain = (self.strain + cost - self.noise.ordinary_frame()).clamp(0.0, 2.0 * STRAIN);
    }
}
