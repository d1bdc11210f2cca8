//! Learning the device along the best game, a few frames late so that each has been borne out.

use std::collections::VecDeque;
use std::sync::Arc;

use board_core::observation::{Observation, seconds_between};
use board_core::{Bitboard, Color, Placement, Rules};

use super::hypothesis::Hypothesis;
use super::limits;
use super::line::{Line, Step};
use super::openings::Openings;
use crate::Orientation;
use crate::model::{Device, Frame, Lesson, Mailbox, Model, assumed, phases};
use crate::naming::{self, Clues};

/// The frames that are still to be learned from.
#[derive(Clone, Debug, Default)]
pub(super) struct Lessons(VecDeque<Arc<Frame>>);

impl Lessons {
    /// Takes the latest frame, and teaches those that are due by what the best game has on them, or else
    /// by what the idle board has.
    pub(super) fn teach<R: Rules>(
        &mut self,
        latest: &Arc<Frame>,
        hypotheses: &[Hypothesis<R>],
        openings: &Openings<R>,
        model: &mut Model,
    ) {
        if latest.is_new_board {
            self.0.push_back(Arc::clone(latest));
        }
        while self.is_due(latest)
            && let Some(frame) = self.0.pop_front()
        {
            let leader = hypotheses
                .iter()
                .find(|hypothesis| hypothesis.is_playing() && hypothesis.cost < limits::NEAR);
            let may_teach = |line: &Arc<Line<R>>| {
                line.progress.first_frame <= frame.index && line.progress.is_borne_out()
            };
            match leader.filter(|leader| leader.record().is_some_and(may_teach)) {
                Some(leader) => {
                    teach_game(&frame, leader, contested(leader, hypotheses), &mut model.device)
                }
                None => teach_idle(&frame, openings, model),
            }
        }
    }

    fn is_due(&self, latest: &Frame) -> bool {
        let times = self.0.front().and_then(|oldest| oldest.time).zip(latest.time);
        let is_old = times
            .is_none_or(|(then, now)| seconds_between(then, now).abs() > limits::LESSON_SECONDS);
        self.0.len() > limits::MOST_LESSON_FRAMES
            || (self.0.len() > limits::LESSON_FRAMES && is_old)
    }
}

/// Pieces that stand where a game starts are taken to be those of that start, whatever role they
/// are read as. So a recogniser's habits are known before the first move. In any other position, more
/// pieces of a kind than a set has show how often it errs.
fn teach_idle<R: Rules>(frame: &Frame, openings: &Openings<R>, model: &mut Model) {
    let idle = &model.idle;
    let mut truth = idle.likeliest;
    let mut is_start = false;
    let handled = idle.handled_from(frame.index);
    let board = Observation::from_cells(|square| idle.cell(square));
    if let Some(nearest) = openings.near(&board.cells).first() {
        let start = nearest.position.placement();
        let seen = nearest.view.correct(&board.cells).pieces;
        let other_color = Color::ALL.map(|color| seen.color(color) & start.color(!color));
        let misplaced = (nearest.view.all_meant(idle.occupied()) ^ start.occupied())
            | other_color[0]
            | other_color[1];
        if misplaced.is_empty() {
            is_start = true;
            truth = Mailbox::new(start, nearest.view);
        }
    }
    if model.device.experience < limits::YOUNG_DEVICE
        && !is_start
        && phases::surplus_cost(&board.cells.pieces) > assumed::EXTRA_PIECE
        && let Some(naming) = naming::cheapest(
            &Clues::of_board(&frame.costs, Orientation::WHITE),
            &Placement::INITIAL,
        )
        && naming.pieces.occupied() == frame.board.cells.occupied()
    {
        truth = Mailbox::new(&naming.pieces, Orientation::WHITE);
    }
    model.device.learn(&Lesson {
        frame,
        truth,
        view: Orientation::WHITE,
        moves: None,
        age: 0,
        handled,
    });
}

/// The squares that the leader and its near rivals do not agree to be full or empty. A habit that was
/// learned there would make the leader right.
fn contested<R: Rules>(leader: &Hypothesis<R>, hypotheses: &[Hypothesis<R>]) -> Bitboard {
    let occupied =
        |hypothesis: &Hypothesis<R>| Some(hypothesis.on_board()?.position.placement().occupied());
    let is_near = |other: &&Hypothesis<R>| {
        other.is_playing()
            && other.view == leader.view
            && other.cost < leader.cost + limits::CONTEST_MARGIN
    };
    let own = occupied(leader).unwrap_or_default();
    hypotheses
        .iter()
        .filter(is_near)
        .filter_map(occupied)
        .fold(Bitboard::EMPTY, |all, other| all | (own ^ other))
}

/// Teaches a frame, but not the squares that are `handled` or in doubt.
fn teach_game<R: Rules>(
    frame: &Frame,
    leader: &Hypothesis<R>,
    mut handled: Bitboard,
    device: &mut Device,
) {
    // After a takeback, the line no longer says what stood on the board before it.
    if leader.asides.as_ref().is_some_and(|last| last.frame.index >= frame.index) {
        return;
    }
    let Some(line) = leader.record() else { return };
    let mut moves = Vec::new();
    let mut then = None;
    let mut age = 0;
    for node in line.game() {
        if node.frame.index <= frame.index {
            then.get_or_insert(node);
        }
        match (&node.step, &node.parent) {
            _ if node.frame.index < frame.index => {
                age = node.boards_until(frame);
                break;
            }
            (Step::Move(mv), _) if node.frame.index == frame.index => moves.push(*mv),
            (Step::Move(_) | Step::Illegal, Some(parent))
                if node.frame.index <= frame.index + limits::LESSON_FRAMES as u64 =>
            {
                handled |= node.position.placement().difference(parent.position.placement());
            }
            (Step::Gap(_), _) => return,
            _ => {}
        }
    }
    if let Some(then) = then {
        let is_first = matches!(then.step, Step::Start) && then.frame.index == frame.index;
        let moves = (!is_first).then_some(&moves[..]);
        device.learn(&Lesson {
            frame,
            truth: Mailbox::new(then.position.placement(), leader.view),
            view: leader.view,
            moves,
            age,
            handled,
        });
    }
}
