//! What a hypothesis remembers. Both lists run backwards, and hypotheses share their tails.

use std::sync::Arc;

use board_core::observation::seconds_between;
use board_core::{Move, Position, Rules, San};
use game_record::Score;

use super::limits;
use super::rivals::Rival;
use crate::Orientation;
use crate::hash::{fingerprint, mix, move_word};
use crate::model::{CostTable, Frame, Pace};

/// How a line came to its position.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Start,
    Move(Move),
    /// One piece went where it may not, and the game goes on from there as a set-up.
    Illegal,
    /// No play was seen from this frame on, and the game goes on from another position.
    Gap(Arc<Frame>),
    End,
}

/// The steps of the games so far, with what was taken back left out.
#[derive(Clone, Debug)]
pub(crate) struct Line<R: Rules> {
    pub(crate) parent: Option<Arc<Self>>,
    pub(crate) step: Step,
    pub(crate) position: Position<R>,
    /// The frame at which the step was taken, and which way up its board is.
    pub(crate) frame: Arc<Frame>,
    pub(crate) view: Orientation,
    /// If its pieces were named after a gap, what they were named from.
    pub(super) named_from: Option<Arc<CostTable>>,
    /// What other readings have in place of this step.
    pub(crate) rivals: Vec<Rival>,
    /// Equal for lines with the same steps, whenever they were taken.
    pub(crate) hash: u64,
    /// The number of steps before it.
    pub(crate) depth: u64,
    pub(crate) progress: Progress,
}

/// How far the latest game of a line has come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// The index of its first frame, and the hash of the line before it.
    pub(crate) first_frame: u64,
    pub(super) earlier_games: u64,
    /// Whether it was first seen in its middle, and whether its pieces have had their names only since a gap.
    pub(crate) is_late: bool,
    pub(super) is_named_by_guess: bool,
    /// Its gaps and illegal moves, and its gaps alone.
    pub(crate) breaks: u32,
    pub(super) gaps: u32,
    /// Its moves in all, and since the last break.
    pub(crate) plies: u32,
    pub(crate) ply: u32,
    /// Its moves before the first break, once it has one.
    pub(super) plies_before_break: u32,
    /// How many games the whole line has, not counting one that has only begun.
    pub(super) games: u32,
    pub(super) pace: Pace,
    /// Whether one of its moves is not the one that is pinned there.
    pub(super) defies_pins: bool,
}

impl Progress {
    /// Whether its position rests on more than the device's word. A set-up may hold any misread,
    /// and would teach that as a habit, until moves have been played from it.
    pub(super) fn is_borne_out(&self) -> bool {
        (!self.is_late && self.breaks == 0) || self.ply >= limits::SET_UP_PLIES
    }

    /// About how many plies it has had, those of its gaps included.
    pub(super) fn length(&self) -> u32 {
        self.plies + limits::PLIES_OF_A_GAP * (self.gaps + u32::from(self.is_late))
    }

    pub(super) fn first_part_plies(&self) -> u32 {
        if self.breaks == 0 { self.ply } else { self.plies_before_break }
    }
}

fn seconds(from: Option<f64>, to: Option<f64>) -> Option<f32> {
    let seconds = seconds_between(from?, to?);
    (seconds >= 0.0).then_some(seconds as f32)
}

impl<R: Rules> Line<R> {
    /// A game that starts after the `earlier` ones.
    pub(super) fn start(
        earlier: Option<Arc<Self>>,
        position: Position<R>,
        frame: &Arc<Frame>,
        view: Orientation,
    ) -> Self {
        let earlier_games = earlier.as_ref().map_or(0, |line| line.hash);
        let games = earlier.as_ref().map_or(0, |line| line.progress.games);
        let mut line = Self {
            depth: earlier.as_ref().map_or(0, |line| line.depth + 1),
            parent: earlier,
            step: Step::Start,
            position,
            frame: Arc::clone(frame),
            view,
            named_from: None,
            rivals: Vec::new(),
            hash: 0,
            progress: Progress {
                first_frame: frame.index,
                earlier_games,
                games,
                ..Progress::default()
            },
        };
        line.hash = line.rehash();
        line
    }

    /// This line, one step on.
    pub(crate) fn then(
        self: &Arc<Self>,
        step: Step,
        position: Position<R>,
        frame: &Arc<Frame>,
        view: Orientation,
    ) -> Self {
        let mut progress = self.progress;
        let is_first_step = matches!(self.step, Step::Start) && !matches!(step, Step::End);
        progress.games += u32::from(is_first_step);
        match step {
            Step::Move(_) => {
                progress.plies += 1;
                progress.ply += 1;
                if self.mv().is_some() && self.frame.index < frame.index {
                    let seconds = seconds(self.frame.stamp, frame.stamp);
                    progress.pace.count(self.boards_until(frame), seconds);
                }
            }
            Step::Illegal | Step::Gap(_) => {
                if progress.breaks == 0 {
                    progress.plies_before_break = progress.ply;
                }
                progress.is_named_by_guess = matches!(step, Step::Gap(_));
                progress.gaps += u32::from(matches!(step, Step::Gap(_)));
                progress.breaks += 1;
                progress.ply = 0;
            }
            Step::Start | Step::End => {}
        }
        let mut line = Self {
            parent: Some(Arc::clone(self)),
            step,
            position,
            frame: Arc::clone(frame),
            view,
            named_from: None,
            rivals: Vec::new(),
            hash: 0,
            depth: self.depth + 1,
            progress,
        };
        line.hash = line.rehash();
        line
    }

    /// What its hash must be.
    pub(super) fn rehash(&self) -> u64 {
        let word = match self.step {
            Step::Move(mv) => move_word(mv),
            Step::End => u64::MAX,
            // The names of the pieces may yet change.
            Step::Gap(_) => mix(self.frame.index, self.position.turn() as u64),
            Step::Start | Step::Illegal => fingerprint(&self.position),
        };
        mix(self.parent.as_ref().map_or(0, |parent| parent.hash), word)
    }

    /// Whether this is an illegal move that leaves its own king in check. Its side then keeps the turn.
    pub(super) fn is_left_in_check(&self) -> bool {
        let keeps_turn = |before: &Arc<Self>| before.position.turn() == self.position.turn();
        matches!(self.step, Step::Illegal)
            && self.position.is_check()
            && self.parent.as_ref().is_some_and(keeps_turn)
    }

    pub(crate) fn mv(&self) -> Option<Move> {
        if let Step::Move(mv) = self.step { Some(mv) } else { None }
    }

    pub(crate) fn san(&self) -> Option<San> {
        Some(self.parent.as_ref()?.position.san(self.mv()?))
    }

    /// The last move, and the one before it.
    pub(super) fn recent_moves(&self) -> [Option<Move>; 2] {
        let last = self.mv();
        [last, last.and(self.parent.as_ref()).and_then(|parent| parent.mv())]
    }

    /// The seconds from its last step to a frame.
    pub(crate) fn seconds_until(&self, frame: &Frame) -> Option<f32> {
        seconds(self.frame.time, frame.time)
    }

    /// The boards from its last step to a frame.
    pub(super) fn boards_until(&self, frame: &Frame) -> u64 {
        frame.ordinal.saturating_sub(self.frame.ordinal)
    }

    /// This line and each shorter one.
    pub(crate) fn iter(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |line| line.parent.as_ref())
    }

    /// The same, back to the start of its latest game.
    pub(crate) fn game(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |line| match line.step {
            Step::Start => None,
            _ => line.parent.as_ref(),
        })
    }

    /// The line before its end, if it has one.
    pub(crate) fn unended(self: &Arc<Self>) -> &Arc<Self> {
        match (&self.step, &self.parent) {
            (Step::End, Some(parent)) => parent,
            _ => self,
        }
    }
}

/// Something that happened on the board and is no step of the game.
#[derive(Debug)]
pub(crate) struct Aside<R: Rules> {
    pub(crate) earlier: Option<Arc<Self>>,
    pub(crate) event: Incident<R>,
    /// The line that it left.
    pub(crate) line: Arc<Line<R>>,
    pub(crate) frame: Arc<Frame>,
    pub(crate) view: Orientation,
}

#[derive(Clone, Debug)]
pub(crate) enum Incident<R: Rules> {
    /// The steps of this line that the aside's does not have were undone.
    Takeback(Arc<Line<R>>),
    TurnedRound,
    Signal(Score),
    /// The moves of this line since the end of the aside's were analysis.
    Analysis(Arc<Line<R>>),
}

impl<R: Rules> Aside<R> {
    /// This aside and each earlier one.
    pub(crate) fn iter(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |aside| aside.earlier.as_ref())
    }
}

// A long list would overflow the stack if each node dropped the next.
impl<R: Rules> Drop for Line<R> {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Arc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

impl<R: Rules> Drop for Aside<R> {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}
