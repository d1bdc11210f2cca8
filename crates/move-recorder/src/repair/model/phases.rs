//! The price of each step from one phase of a sitting to another, and of the mishaps of play.

use board_core::{Color, Placement, Role};

use super::costs;
use super::signal::Signal;
use crate::evidence::Sight;
use crate::{Orientation, Score};

/// What is known of how a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::repair) struct Ending {
    pub(in crate::repair) plies: u32,
    /// The position allows no more play.
    pub(in crate::repair) is_mate: bool,
    pub(in crate::repair) follows_mishap: Option<Mishap>,
    pub(in crate::repair) is_clock_stopped: bool,
    /// The seconds from the last move until the board was next touched.
    pub(in crate::repair) pause: Option<f32>,
    pub(in crate::repair) is_long_pause: bool,
    pub(in crate::repair) signal: Option<Score>,
    /// On how many frames the idle board has changed since.
    pub(in crate::repair) changes: u32,
}

/// The last thing that happened in a game, if it was no move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::repair) enum Mishap {
    IllegalMove,
    Takeback,
}

impl Ending {
    /// What it costs that the game ends so.
    pub(in crate::repair) fn cost(&self) -> f32 {
        let mishap = match self.follows_mishap {
            Some(Mishap::IllegalMove) => costs::ILLEGAL_MOVE_STANDS + costs::END_AFTER_MISHAP,
            Some(Mishap::Takeback) => costs::END_AFTER_MISHAP,
            None => 0.0,
        };
        mishap + self.plain_cost()
    }

    fn plain_cost(&self) -> f32 {
        if self.is_mate {
            return 0.0;
        }
        if self.plies == 0 {
            return costs::END_BEFORE_A_MOVE;
        }
        if self.is_clock_stopped {
            return costs::END_ON_STOPPED_CLOCK;
        }
        let is_hasty = self.pause.is_some_and(|pause| pause < costs::HANDSHAKE_SECONDS);
        let haste = if is_hasty { costs::END_IN_HASTE } else { 0.0 };
        let shortness = if self.plies <= costs::SHORT_GAME_PLIES { costs::SHORT_GAME } else { 0.0 };
        costs::END + haste + shortness
    }

    /// What it adds that the pieces now jump to the next start, or are swept off.
    pub(in crate::repair) fn suddenness(&self) -> f32 {
        if self.changes > 0 && self.signal.is_none() { costs::TIDYING_CUT_SHORT } else { 0.0 }
    }

    /// What it costs that the kings signal a result.
    pub(in crate::repair) fn signal_cost(&self, signal: &Signal) -> f32 {
        if self.signal.is_some() {
            return -costs::SIGNAL;
        }
        let (which, back) = if signal.are_kings_named {
            (costs::WHICH_PIECE, costs::KINGS_GO_BACK)
        } else {
            (0.0, 0.0)
        };
        -costs::SIGNAL - back - (costs::KING_SIGNALS + which) * signal.moved_kings as f32
    }

    /// What it costs that analysis follows, from a position of the game or from a set-up.
    pub(in crate::repair) fn analysis_cost(&self, is_set_up: bool) -> f32 {
        let entry = if self.is_mate || self.is_clock_stopped {
            costs::ANALYSIS_AFTER_RESULT
        } else if self.signal.is_some() {
            costs::ANALYSIS_AFTER_SIGNAL
        } else if self.is_long_pause {
            costs::ANALYSIS_AFTER_PAUSE
        } else if self.pause.is_some() {
            costs::ANALYSIS_WITHOUT_PAUSE
        } else {
            costs::ANALYSIS
        };
        entry + if is_set_up { costs::ANALYSIS_SET_UP } else { 0.0 }
    }

    /// What it costs that this was no end: play goes on from so many plies back in the game, or
    /// else from a set-up.
    pub(in crate::repair) fn resumption_cost(&self, plies_back: Option<u32>) -> f32 {
        let mut cost = match plies_back {
            Some(0) if self.changes <= costs::BRIEF_CHANGES => costs::BRIEF_INTERRUPTION,
            Some(plies) => costs::INTERRUPTION + depth_cost(plies),
            None => costs::BREAK,
        };
        cost -= self.plain_cost();
        if self.signal.is_some() {
            cost += costs::DESPITE_SIGNAL
                + costs::KINGS_GO_BACK
                + 2.0 * (costs::KING_SIGNALS + costs::WHICH_PIECE);
        }
        if self.is_mate {
            cost += costs::DESPITE_MATE;
        }
        if self.is_long_pause {
            cost += costs::TAKEBACK_AFTER_PAUSE;
        }
        cost
    }
}

/// The circumstances of going back to an earlier position.
#[derive(Clone, Copy, Debug)]
pub(in crate::repair) enum Takeback {
    InPlay,
    /// Some piece went back before the last one that moved.
    OutOfOrder,
    AfterLongPause,
    /// It goes on from a takeback.
    UnderWay,
    OfIllegalMove,
    InAnalysis,
}

impl Takeback {
    pub(in crate::repair) fn cost(self, plies: u32) -> f32 {
        match self {
            Self::InPlay if plies > 1 => {
                costs::TAKEBACK + costs::TAKEBACK_AT_ONCE + depth_cost(plies)
            }
            Self::InPlay => costs::TAKEBACK,
            Self::OutOfOrder => costs::TAKEBACK + costs::TAKEBACK_OUT_OF_ORDER + depth_cost(plies),
            Self::AfterLongPause => {
                costs::TAKEBACK + costs::TAKEBACK_AFTER_PAUSE + depth_cost(plies)
            }
            Self::UnderWay => costs::FURTHER_TAKEBACK + depth_cost(plies),
            Self::OfIllegalMove => costs::ILLEGAL_MOVE_PUT_RIGHT + depth_cost(plies),
            Self::InAnalysis => costs::ANALYSIS_TAKEBACK,
        }
    }
}

/// What it costs a game to lose so many plies, beyond what losing one does.
fn depth_cost(plies: u32) -> f32 {
    let plies = plies.max(1) as f32;
    costs::TAKEBACK_DOUBLING * plies.log2() + costs::TAKEBACK_PLY * (plies - 1.0)
}

/// What it adds that so many plies are taken back by changing only so many squares. Such plies
/// were shuffles, and the board has more likely come round by repetition.
pub(in crate::repair) fn shuffle_cost(plies: u32, squares: u32) -> f32 {
    (costs::TAKEBACK_OF_SHUFFLE * plies.saturating_sub(squares) as f32)
        .min(costs::TAKEBACK_OF_SHUFFLES)
}

/// How a move breaks the rules.
#[derive(Clone, Copy, Debug)]
pub(in crate::repair) enum Offence {
    InTurn,
    IntoCheck,
    OutOfTurn,
    /// It answers an illegal move that left a king in check.
    Reply,
}

impl Offence {
    /// What it costs, if the lift of its piece gives back this much.
    pub(in crate::repair) fn cost(self, refund: f32) -> f32 {
        let seen = refund.min(costs::ILLEGAL_MOVE_SEEN);
        let cost = match self {
            Self::InTurn => costs::ILLEGAL_MOVE - seen,
            Self::IntoCheck => costs::INTO_CHECK - seen,
            Self::OutOfTurn => costs::ILLEGAL_MOVE + costs::OUT_OF_TURN - seen,
            Self::Reply => costs::REPLY_TO_ILLEGAL_CHECK,
        };
        cost - refund
    }
}

/// What a move costs for its phase: in analysis, or as the reply to an illegal move.
pub(in crate::repair) fn move_cost(is_analysis: bool, follows_illegal: bool) -> f32 {
    if is_analysis {
        costs::ANALYSIS_MOVE
    } else if follows_illegal {
        costs::ILLEGAL_MOVE_STANDS
    } else {
        0.0
    }
}

/// What it adds that a player moves again after an illegal move, instead of putting that right.
pub(in crate::repair) fn second_move_cost() -> f32 {
    costs::OUT_OF_TURN
}

/// What it costs that a game is seen in `view`, which is the guess of this `rank`, if the last one
/// was seen in `last`. A bit mask has no customary order.
pub(in crate::repair) fn view_cost(
    view: Orientation,
    rank: usize,
    last: Option<Orientation>,
    is_mask: bool,
) -> f32 {
    let usual = last.unwrap_or_default();
    if view == usual {
        0.0
    } else if last.is_none() && is_mask {
        guess_cost(rank)
    } else if view == usual.turned_round() {
        costs::OTHER_END
    } else {
        costs::OTHER_ORIENTATION + guess_cost(rank)
    }
}

/// What the guess of this rank costs more than the first.
pub(in crate::repair) fn guess_cost(rank: usize) -> f32 {
    costs::LATER_GUESS * rank as f32
}

/// What it costs that the log begins with no game on the board. A game that begins on the first
/// frame gets it back.
pub(in crate::repair) fn first_idle_cost() -> f32 {
    costs::BEGINS_IDLE
}

/// What it costs that the log ends while the board is idle.
pub(in crate::repair) fn last_idle_cost() -> f32 {
    costs::LOG_ENDS_IDLE
}

/// What it costs that the log ends during play, with `pieces` that have some `misfit` with the
/// `last` board.
pub(in crate::repair) fn last_play_cost(
    pieces: &Placement,
    follows_illegal: bool,
    last: &Sight,
    misfit: f32,
) -> f32 {
    if 2 * (last.occupied() | last.unknown).len() < pieces.occupied().len() {
        costs::LOG_ENDS_BARE
    } else if follows_illegal {
        (misfit - costs::LOG_ENDS_ILLEGAL).min(0.0)
    } else {
        0.0
    }
}

pub(in crate::repair) fn start_cost(is_first_frame: bool) -> f32 {
    if is_first_frame { -costs::BEGINS_IDLE } else { costs::START }
}

/// What it costs that the pieces go from anywhere to a known position between two frames.
pub(in crate::repair) fn jump_cost() -> f32 {
    costs::JUMP
}

/// What it costs that the first game is a set-up.
pub(in crate::repair) fn set_up_cost(is_first_frame: bool) -> f32 {
    if is_first_frame { costs::BEGINS_WITH_SET_UP - costs::BEGINS_IDLE } else { costs::SET_UP }
}

/// What it costs that a set-up has more pieces of some kinds than a game starts with.
pub(in crate::repair) fn surplus_cost(set_up: &Placement) -> f32 {
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)));
    let surplus = |(color, role)| {
        set_up
            .pieces(color, role)
            .len()
            .saturating_sub(Placement::INITIAL.pieces(color, role).len())
    };
    costs::SURPLUS_PIECE * pieces.map(surplus).sum::<u32>() as f32
}

/// What it costs that the log jumps to a set-up, with so many pieces put where they do not start.
/// With only a few it is rather tidying up.
pub(in crate::repair) fn outage_cost(put_down: u32) -> Option<f32> {
    (put_down >= costs::OUTAGE_PIECES).then_some(costs::OUTAGE)
}

pub(in crate::repair) fn turn_round_cost() -> f32 {
    costs::TURN_ROUND
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_an_end_saved_is_paid_back_if_play_goes_on() {
        let plain = Ending { plies: 40, ..Ending::default() };
        let stopped = Ending { is_clock_stopped: true, ..plain };
        assert!(stopped.cost() < plain.cost());
        let round_trip = |ending: Ending| ending.cost() + ending.resumption_cost(Some(1));
        assert_eq!(round_trip(stopped), round_trip(plain));

        let disturbed = Ending { changes: costs::BRIEF_CHANGES + 1, ..plain };
        assert!(plain.resumption_cost(Some(0)) < disturbed.resumption_cost(Some(0)));

        let signalled = Ending { signal: Some(Score::Draw), ..plain };
        let signal = Signal { score: Score::Draw, moved_kings: 2, are_kings_named: true };
        assert!(plain.signal_cost(&signal) + round_trip(signalled) > round_trip(plain));
    }
}
