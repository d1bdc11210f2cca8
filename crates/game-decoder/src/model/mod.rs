//! The model: what each thing that people, hands, clocks and devices do costs.

pub(super) mod assumed;
mod costs;
mod cover;
mod device;
mod emission;
mod fit;
mod fitted;
mod frame;
mod hands;
mod idle;
mod pace;
pub(super) mod phases;
mod prior;
mod proof;
mod rate;
mod reading;
mod rhythm;
mod row;
mod sensor;
pub(super) mod signal;
mod table;
mod timeline;
mod timing;

use std::sync::Arc;

use board_core::observation::seconds_between;
use board_core::{Color, Placement};

pub use costs::Costs;
pub(crate) use device::Device;
pub(super) use device::Lesson;
use emission::{Emission, Stay};
pub(super) use fit::Fit;
pub(crate) use frame::Frame;
use hands::Hands;
pub(super) use hands::{Hand, Handling};
use idle::{IdleBoard, IdleStep};
pub(super) use pace::Pace;
pub(super) use prior::Prior;
pub(super) use proof::Suspicion;
pub(crate) use table::CostTable;
pub(super) use table::{Entry, Mailbox};
pub(super) use timeline::Tempo;
use timeline::Timeline;
use timing::Timing;

use crate::Orientation;
use board_core::observation::{Clock, ClockState, Observation};

/// What the frames so far say, whichever hypothesis is right.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) device: Device,
    pub(super) emission: Emission,
    pub(super) hands: Hands,
    pub(super) timing: Timing,
    pub(super) idle: IdleBoard,
    /// What the board before the latest frame cost while it stood.
    pub(super) standing: CostTable,
    /// The idle board's distances before the latest frame, and what that frame cost it.
    pub(super) idle_before: CostTable,
    pub(super) idle_standing: f32,
    pub(super) idle_step: IdleStep,
    /// The last frame at which the game was said to be over.
    pub(crate) said_over: Option<u64>,
    timeline: Timeline,
    latest: Option<Arc<Frame>>,
    /// How many boards have shown the latest frame since it came, and the number of the last.
    boards: u32,
    last_board: Option<u64>,
    all_boards: u64,
    events: u64,
    /// If nothing can be seen, since when.
    blindness: Option<Blindness>,
}

#[derive(Clone, Copy, Debug)]
struct Blindness {
    since: Option<f64>,
}

impl Model {
    /// A model for games that begin from one of `starts`.
    pub(super) fn new(
        device: Device,
        starts: impl Iterator<Item = Placement>,
        view: Orientation,
    ) -> Self {
        let costs = device.costs;
        Self {
            device,
            emission: Emission::default(),
            hands: Hands::default(),
            timing: Timing::new(costs),
            idle: IdleBoard::new(starts, view, costs),
            standing: CostTable::default(),
            idle_before: CostTable::default(),
            idle_standing: 0.0,
            idle_step: IdleStep::default(),
            said_over: None,
            timeline: Timeline::default(),
            latest: None,
            boards: 0,
            last_board: None,
            all_boards: 0,
            events: 0,
            blindness: None,
        }
    }

    pub(super) fn latest(&self) -> Option<&Arc<Frame>> {
        self.latest.as_ref()
    }

    /// What each class costs on the latest board if no hand is over it. Many moves at once look like one.
    pub(crate) fn uncovered(&self) -> Arc<CostTable> {
        Arc::new(self.emission.uncovered(&self.device))
    }

    /// What it adds to a gap in the game that began at a frame, if that has been said to be over.
    pub(crate) fn despite_word(&self, first_frame: u64) -> f32 {
        if self.said_over.is_some_and(|frame| first_frame < frame) {
            assumed::DESPITE_END
        } else {
            0.0
        }
    }

    /// How long the latest frame has stood at some time.
    fn stay(&self, time: Option<f64>, is_new_board: bool) -> Stay {
        let since = self.latest.as_ref().and_then(|latest| latest.time).zip(time);
        match since.map(|(earlier, later)| seconds_between(earlier, later)) {
            // Boards that were held up on their way come all at once, and their times say nothing.
            Some(0.0..assumed::BURST_OF_BOARDS) if self.boards > 0 && is_new_board => {
                Stay::Boards(self.boards)
            }
            Some(seconds @ 0.0..) => Stay::Seconds(seconds.min(f32::MAX.into()) as f32),
            _ => Stay::Boards(self.boards),
        }
    }

    /// What the latest frame would cost if it has stood for so many seconds, where that is known.
    pub(super) fn standing_for(&self, seconds: Option<f32>) -> CostTable {
        let is_timed = self.latest.as_ref().is_some_and(|latest| latest.time.is_some());
        let stay = match seconds {
            Some(seconds) if is_timed || seconds > assumed::UNTIMED_SECONDS => {
                Stay::Seconds(seconds)
            }
            None if is_timed => Stay::Seconds(assumed::UNTIMED_SECONDS),
            _ => Stay::Boards(self.boards),
        };
        self.emission.standing(stay, &self.device)
    }

    /// Charges the time up to the next frame, and returns that frame's index.
    fn wait(&mut self, stay: Stay) -> u64 {
        self.standing = self.emission.standing(stay, &self.device);
        self.idle_standing = self.idle.stand(&self.standing);
        self.idle_before = self.idle.distances();
        self.emission.wait(stay, &self.device.costs);
        if let Stay::Seconds(seconds) = stay {
            self.idle.wait(seconds);
        }
        self.latest.as_ref().map_or(0, |latest| latest.index + 1)
    }

    /// Takes a board, and returns its frame unless it only repeats the last.
    pub(super) fn see(&mut self, board: &Observation) -> Option<Arc<Frame>> {
        self.events += 1;
        self.all_boards += 1;
        let time = self.timeline.see(board.time, self.device.tempo());
        if board.shows_nothing() {
            self.blindness.get_or_insert(Blindness { since: time });
            return None;
        }
        let blindness = self.blindness.take();
        let previous_board = self.last_board.replace(board.number);
        let is_repeat = |latest: &Arc<Frame>| {
            latest.board.cells == board.cells && latest.board.evidence == board.evidence
        };
        // With occupancy alone, a capture may leave the board as it was while the piece was lifted.
        let may_hide_capture =
            self.hands.vanished.any() && board.cells.pieces.occupied().is_empty();
        if self.latest.as_ref().is_some_and(is_repeat) && !may_hide_capture {
            self.boards = self.boards.saturating_add(1);
            return None;
        }
        let stay = self.stay(blindness.map_or(time, |blindness| blindness.since), true);
        let follows_blindness = blindness.is_some_and(|Blindness { since }| {
            let seconds = since.zip(time).map(|(since, now)| seconds_between(since, now));
            seconds.is_none_or(|seconds| seconds > assumed::HAND_SECONDS.into())
        });
        let long_empty = self.emission.long_empty();
        let index = self.wait(stay);
        let before = self.emission.cells;
        self.device.proof.see(&board.cells);
        let cover_levels =
            self.emission.see(board, (index > 0).then_some(&self.idle.likeliest), &self.device);
        self.idle_step = self.idle.see(&self.emission, index);
        self.hands.see(&self.emission, &self.device);
        self.timing.advance(index, None, &self.device);
        if follows_blindness {
            self.timing.expect_gap();
            self.hands.expect_no_lifts();
        }
        self.idle_step.cost += self.timing.idle(self.idle_step.has_changed);
        let weight = match stay {
            Stay::Seconds(seconds) => (seconds / assumed::INDEPENDENT_SECONDS).min(1.0),
            Stay::Boards(_) => 1.0,
        };
        self.boards = 1;
        self.latest = Some(Arc::new(Frame {
            index,
            ordinal: self.all_boards - 1,
            event: self.events - 1,
            board: board.clone(),
            is_new_board: true,
            costs: Arc::new(self.emission.fresh.clone()),
            follows_blindness,
            stamp: board.time,
            time,
            previous_board,
            before,
            long_empty,
            proof: self.device.proof,
            cover_levels,
            weight,
        }));
        self.latest.clone()
    }

    /// Takes a reading of the clock, and returns a frame if it was pressed, started or stopped.
    pub(super) fn hear(&mut self, clock: &Clock) -> Option<Arc<Frame>> {
        self.events += 1;
        if clock.state == self.timing.state || clock.state == ClockState::Unknown {
            return None;
        }
        let latest = self.latest.clone()?;
        let time = self.timeline.hear(clock.time, self.device.tempo());
        let index = self.wait(self.stay(time, false));
        self.hands.wait();
        self.timing.advance(index, Some(clock.state), &self.device);
        self.idle_step = IdleStep { cost: self.timing.idle(false), ..IdleStep::default() };
        self.boards = 0;
        self.latest = Some(Arc::new(Frame {
            index,
            event: self.events - 1,
            is_new_board: false,
            follows_blindness: false,
            stamp: clock.time.or(latest.stamp),
            time: time.or(latest.time),
            ..Frame::clone(&latest)
        }));
        self.latest.clone()
    }

    /// Learns from the latest frame's press, if it has one, that `turn` was to move.
    pub(super) fn learn_press(&mut self, turn: Color) {
        if let Some(side) = self.timing.press {
            self.device.wrong_presses.count(side != turn);
        }
    }
}
