//! What a hypothesis remembers. Both lists run backwards, and hypotheses share their tails.

use std::sync::Arc;

use board_core::{Bitboard, Move, Position, Role, Rules, San};
use cli_support::Place;

use super::mismatch::Mismatch;
use crate::evidence::{Hints, Sight};
use crate::{Observation, Orientation};

/// A board of the log, and its repeats.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) sight: Sight,
    pub(super) board: u64,
    pub(super) repeats: u32,
    pub(super) time: Option<f64>,
    pub(super) place: Option<Place>,
    pub(super) hints: Option<Hints>,
    pub(super) is_mask: bool,
    /// How many wrong squares were ordinary when it was decoded.
    pub(super) tolerance: u32,
}

impl From<&Observation> for Frame {
    fn from(board: &Observation) -> Self {
        let &Observation { sight, number, time, place, hints, is_mask, .. } = board;
        Self { sight, board: number, repeats: 0, time, place, hints, is_mask, tolerance: 0 }
    }
}

/// How a line came to its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Start,
    Move(Move),
    /// No legal play leads here: one game is broken off, and a set-up game begins.
    Break,
}

/// The game so far, with what was taken back left out.
#[derive(Debug)]
pub(super) struct Line<R: Rules> {
    pub(super) parent: Option<Arc<Self>>,
    pub(super) position: Position<R>,
    pub(super) step: Step,
    /// The frame at which the step was taken.
    pub(super) frame: usize,
    /// What the step cost in the move prior.
    pub(super) prior: f32,
    /// The number of steps since the start, of breaks, and of moves since the last break.
    pub(super) depth: usize,
    pub(super) breaks: u32,
    pub(super) ply: u32,
    /// Equal for lines with the same steps, whenever they were taken.
    pub(super) hash: u64,
}

pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A hash of all that decides a position's legal moves.
#[inline(always)]
pub(super) fn fingerprint<R: Rules>(position: &Position<R>) -> u64 {
    let placement = position.placement();
    let passed = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::from);
    let mut hash = mix(position.turn() as u64, (position.castling_rights() | passed).0);
    for role in Role::ALL {
        hash = mix(hash, placement.role(role).0);
    }
    mix(hash, placement.color(position.turn()).0)
}

impl<R: Rules> Line<R> {
    pub(super) fn start(position: Position<R>, frame: usize) -> Arc<Self> {
        let hash = fingerprint(&position);
        Arc::new(Self {
            parent: None,
            position,
            step: Step::Start,
            frame,
            prior: 0.0,
            depth: 0,
            breaks: 0,
            ply: 0,
            hash,
        })
    }

    pub(super) fn then(
        self: &Arc<Self>,
        step: Step,
        position: Position<R>,
        frame: usize,
        prior: f32,
    ) -> Arc<Self> {
        let (breaks, ply, word) = match step {
            Step::Move(mv) => (self.breaks, self.ply + 1, move_word(mv)),
            Step::Start | Step::Break => (self.breaks + 1, 0, fingerprint(&position)),
        };
        let (parent, depth, hash) = (Some(Arc::clone(self)), self.depth + 1, mix(self.hash, word));
        Arc::new(Self { parent, position, step, frame, prior, depth, breaks, ply, hash })
    }

    pub(super) fn mv(&self) -> Option<Move> {
        if let Step::Move(mv) = self.step { Some(mv) } else { None }
    }

    pub(super) fn san(&self) -> Option<San> {
        Some(self.parent.as_ref()?.position.san(self.mv()?))
    }

    /// This line and each shorter one.
    pub(super) fn iter(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |line| line.parent.as_ref())
    }

    /// The steps of each line after those that they share, oldest first.
    pub(super) fn parting<'a>(&'a self, other: &'a Self) -> [Vec<&'a Self>; 2] {
        let (mut ends, mut tails) = ([Some(self), Some(other)], [Vec::new(), Vec::new()]);
        while ends[0].map(|line| line.hash) != ends[1].map(|line| line.hash) {
            let deeper =
                usize::from(ends[1].map(|line| line.depth) > ends[0].map(|line| line.depth));
            tails[deeper].extend(ends[deeper]);
            ends[deeper] = ends[deeper].and_then(|line| line.parent.as_deref());
        }
        tails.iter_mut().for_each(|tail| tail.reverse());
        tails
    }
}

/// A move as its squares and its promotion, whichever piece makes it.
pub(super) fn move_word(mv: Move) -> u64 {
    (mv.from().index() << 6 | mv.to().index()) as u64
        | mv.promotion().map_or(0, |role| role as u64) << 12
}

/// What happened before any plies were played on the way to a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Play,
    /// The last move went on to another square, or became castling.
    Amend,
    Takeback,
    Break,
}

/// How a hypothesis explains each frame.
#[derive(Debug)]
pub(super) struct Trail<R: Rules> {
    pub(super) earlier: Option<Arc<Self>>,
    pub(super) frame: usize,
    pub(super) line: Arc<Line<R>>,
    pub(super) view: Orientation,
    pub(super) act: Act,
    pub(super) plies: u8,
    pub(super) errors: Mismatch,
    /// The missed pieces that were seen to leave their squares, and so may be in a player's hand.
    pub(super) lifted: Bitboard,
    /// The other ways to this position that were nearly as good.
    pub(super) rivals: Vec<Rival<R>>,
    /// Equal for trails that have met the same rivals.
    pub(super) rivals_hash: u64,
}

/// A hypothesis that was merged into a better one.
#[derive(Debug)]
pub(super) struct Rival<R: Rules> {
    pub(super) earlier: Option<Arc<Trail<R>>>,
    pub(super) line: Arc<Line<R>>,
    pub(super) margin: Cost,
}

impl<R: Rules> Trail<R> {
    /// This frame and each earlier one.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |trail| trail.earlier.as_deref())
    }

    pub(super) fn arcs(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |trail| trail.earlier.as_ref())
    }
}

/// -ln of a probability, and the part of it that comes from the move prior.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub(super) total: f32,
    pub(super) prior: f32,
}

impl Cost {
    pub(super) fn plus(self, evidence: f32, prior: f32) -> Self {
        Self { total: self.total + evidence + prior, prior: self.prior + prior }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self { total: self.total - other.total, prior: self.prior - other.prior }
    }

    /// The part that comes from the boards.
    pub(super) fn evidence(self) -> f32 {
        self.total - self.prior
    }
}

#[derive(Clone, Debug)]
pub(super) struct Hypothesis<R: Rules> {
    pub(super) trail: Arc<Trail<R>>,
    /// Its cost above the best hypothesis.
    pub(super) cost: Cost,
}

// A long list would overflow the stack if each node dropped the next.
impl<R: Rules> Drop for Line<R> {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

impl<R: Rules> Drop for Trail<R> {
    fn drop(&mut self) {
        self.rivals.clear();
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}
