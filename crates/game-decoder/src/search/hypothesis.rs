//! One reading of the sitting so far.

use std::sync::Arc;

use board_core::{Bitboard, Placement, Rules};

use super::line::{Aside, Incident, Line};
use crate::Orientation;
use crate::model::phases::Ending;
use crate::model::{Frame, Hand, Suspicion};

/// What is happening on the board.
#[derive(Clone, Debug)]
pub(crate) enum Phase<R: Rules> {
    /// No game has begun. The board was last seen this way up, if it has been.
    Waiting(Option<Orientation>),
    Playing(Arc<Line<R>>),
    /// The line's game has ended.
    Over(Arc<Line<R>>, Ending),
    /// The same, and only the kings' signal has been made since, so that the pieces stand so.
    Signalling(Arc<Line<R>>, Ending, Placement),
    /// The same, and legal moves that are no part of it lead to the second line's position.
    Analysing(Arc<Line<R>>, Ending, Arc<Line<R>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Hypothesis<R: Rules> {
    pub(crate) phase: Phase<R>,
    pub(crate) asides: Option<Arc<Aside<R>>>,
    pub(crate) view: Orientation,
    pub(super) hand: Hand,
    /// The squares that it has changed while they were hidden, and that have not been seen since.
    pub(super) unseen: Bitboard,
    pub(super) suspicion: Suspicion,
    /// Its cost above the best hypothesis.
    pub(crate) cost: f32,
    /// What its position has wrong on the latest frame.
    pub(super) misfit: f32,
}

impl<R: Rules> Hypothesis<R> {
    pub(super) fn new(phase: Phase<R>, view: Orientation) -> Self {
        Self {
            phase,
            asides: None,
            view,
            hand: Hand::default(),
            unseen: Bitboard::EMPTY,
            suspicion: Suspicion::default(),
            cost: 0.0,
            misfit: 0.0,
        }
    }

    /// The games as they would be written down.
    pub(crate) fn record(&self) -> Option<&Arc<Line<R>>> {
        match &self.phase {
            Phase::Waiting(_) => None,
            Phase::Playing(line)
            | Phase::Over(line, _)
            | Phase::Signalling(line, ..)
            | Phase::Analysing(line, ..) => Some(line),
        }
    }

    pub(super) fn record_mut(&mut self) -> Option<&mut Arc<Line<R>>> {
        match &mut self.phase {
            Phase::Waiting(_) => None,
            Phase::Playing(line)
            | Phase::Over(line, _)
            | Phase::Signalling(line, ..)
            | Phase::Analysing(line, ..) => Some(line),
        }
    }

    /// The line whose position is on the board, unless the board is idle.
    pub(super) fn on_board(&self) -> Option<&Arc<Line<R>>> {
        match &self.phase {
            Phase::Playing(line) | Phase::Analysing(_, _, line) => Some(line),
            Phase::Waiting(_) | Phase::Over(..) | Phase::Signalling(..) => None,
        }
    }

    /// The pieces that are on the board, unless it is idle.
    pub(super) fn pieces(&self) -> Option<&Placement> {
        match &self.phase {
            Phase::Signalling(.., pieces) => Some(pieces),
            _ => self.on_board().map(|line| line.position.placement()),
        }
    }

    /// Puts another line on the board, in the same phase.
    pub(super) fn put_on_board(&mut self, next: Arc<Line<R>>) {
        if let Phase::Playing(line) | Phase::Analysing(_, _, line) = &mut self.phase {
            *line = next;
        }
    }

    /// Which way up the board was last seen, if it has been.
    pub(super) fn last_view(&self) -> Option<Orientation> {
        match self.phase {
            Phase::Waiting(view) => view,
            _ => Some(self.view),
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing(_))
    }

    /// The last aside, if it is a takeback.
    pub(super) fn last_takeback(&self) -> Option<&Arc<Aside<R>>> {
        self.asides.as_ref().filter(|last| matches!(last.event, Incident::Takeback(_)))
    }

    /// Notes an incident that has left its record as it now is.
    pub(super) fn note(&mut self, event: Incident<R>, frame: &Arc<Frame>) {
        if let Some(line) = self.record().cloned() {
            let earlier = self.asides.take();
            let frame = Arc::clone(frame);
            self.asides = Some(Arc::new(Aside { earlier, event, line, frame, view: self.view }));
        }
    }
}
