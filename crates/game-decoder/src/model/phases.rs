//! The price of each step from one phase of a sitting to another, and of the mishaps of play.

use board_core::observation::{Cells, Observation};
use board_core::{Color, Placement, Role};
use game_record::Score;

use super::{Costs, assumed};
use crate::Orientation;

/// What is known of how a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ending {
    /// Its recorded plies, and about how many it had from its first board on.
    pub(crate) plies: u32,
    pub(crate) length: u32,
    /// The position allows no more play.
    pub(crate) is_mate: bool,
    pub(crate) follows_mishap: Option<Mishap>,
    pub(crate) is_clock_stopped: bool,
    /// The seconds from the last move until the board was next touched.
    pub(crate) pause: Option<f32>,
    pub(crate) signal: Option<Score>,
    /// Legal moves have been analysed since. The signal comes before that, or never.
    pub(crate) is_analysed: bool,
    /// On how many frames the idle board has changed since.
    pub(crate) changes: u32,
}

/// The last thing that happened in a game, if it was no move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mishap {
    IllegalMove,
    Takeback,
}

/// Whether a game is hardly ever left for so many seconds.
pub(crate) fn is_long_pause(seconds: Option<f32>) -> bool {
    seconds.is_some_and(|seconds| seconds > assumed::LONG_PAUSE_SECONDS)
}

impl Ending {
    /// Whether something shows that the game is over, so that what is played next may be analysis.
    pub(crate) fn has_sign(&self) -> bool {
        self.is_mate || self.signal.is_some() || self.is_clock_stopped || self.is_analysed
    }

    /// What it costs that the game ends so.
    pub(crate) fn cost(&self, costs: &Costs) -> f32 {
        let mishap = match self.follows_mishap {
            Some(Mishap::IllegalMove) => costs.illegal_move_stands + costs.end_after_mishap,
            Some(Mishap::Takeback) => costs.end_after_mishap,
            None => 0.0,
        };
        mishap + self.plain_cost(costs)
    }

    fn plain_cost(&self, costs: &Costs) -> f32 {
        if self.is_mate {
            return 0.0;
        }
        if self.plies == 0 || self.is_clock_stopped {
            return assumed::LIKELY_END;
        }
        let is_hasty = self.pause.is_some_and(|pause| pause < assumed::HANDSHAKE_SECONDS);
        let haste = if is_hasty { costs.end_in_haste } else { 0.0 };
        let shortness =
            costs.short_game * (-(self.length as f32 / assumed::SHORT_GAME_PLIES).powi(2)).exp();
        costs.end + haste + shortness
    }

    /// What it adds that the pieces now jump to the next start, or are swept off.
    pub(crate) fn suddenness(&self, costs: &Costs) -> f32 {
        if self.changes > 0 && self.signal.is_none() { costs.tidying_cut_short } else { 0.0 }
    }

    /// What it costs that analysis follows.
    pub(crate) fn analysis_cost(&self, costs: &Costs) -> f32 {
        if self.is_mate || self.is_clock_stopped {
            assumed::ANALYSIS_AFTER_RESULT
        } else if self.signal.is_some() || is_long_pause(self.pause) {
            costs.analysis_after_sign
        } else {
            costs.analysis
        }
    }

    /// What it costs that this was no end: play goes on from so many plies back in the game, or
    /// else from a set-up.
    pub(crate) fn resumption_cost(&self, plies_back: Option<u32>, costs: &Costs) -> f32 {
        let mut cost = match plies_back {
            Some(plies) => costs.interruption + depth_cost(plies),
            None => assumed::BREAK,
        };
        if self.is_mate || self.signal.is_some() {
            cost += assumed::DESPITE_END;
        }
        if is_long_pause(self.pause) {
            cost += assumed::TAKEBACK_AFTER_PAUSE;
        }
        cost
    }
}

/// The circumstances of going back to an earlier position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Takeback {
    InPlay,
    AfterLongPause,
    /// It goes on from a takeback.
    UnderWay,
    OfIllegalMove,
    InAnalysis,
}

impl Takeback {
    pub(crate) fn cost(self, plies: u32, costs: &Costs) -> f32 {
        match self {
            Self::InPlay if plies > 1 => {
                costs.takeback + assumed::TAKEBACK_AT_ONCE + depth_cost(plies)
            }
            Self::InPlay => costs.takeback,
            Self::AfterLongPause => {
                costs.takeback + assumed::TAKEBACK_AFTER_PAUSE + depth_cost(plies)
            }
            Self::UnderWay => costs.further_takeback + depth_cost(plies),
            // Most illegal moves are noticed before the reply.
            Self::OfIllegalMove if plies == 1 => 0.0,
            Self::OfIllegalMove => Self::InPlay.cost(plies - 1, costs),
            Self::InAnalysis => costs.further_takeback,
        }
    }
}

/// What it costs a game to lose so many plies, beyond what losing one does.
fn depth_cost(plies: u32) -> f32 {
    let plies = plies.max(1) as f32;
    plies.log2() + assumed::TAKEBACK_PLY * (plies - 1.0)
}

/// What it adds that so many plies are taken back by changing only so many squares. Such plies
/// were shuffles, and the board has more likely come round by repetition.
pub(crate) fn shuffle_cost(plies: u32, squares: u32) -> f32 {
    assumed::TAKEBACK_OF_SHUFFLE * plies.saturating_sub(squares) as f32
}

/// How a move breaks the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Offence {
    /// A piece goes where it may not, or moves as it may out of turn.
    Plain,
    /// It moves as it may, but into check or leaving one; or it castles when it may not.
    IntoCheck,
    /// It moves out of turn as it may not, or goes on from where it has just landed. That is seldom a
    /// second move, and mostly the rest of the first.
    Wild,
    /// It answers an illegal move that left a king in check.
    Reply,
}

impl Offence {
    pub(crate) fn cost(self, costs: &Costs) -> f32 {
        match self {
            Self::Plain => costs.illegal_move,
            Self::IntoCheck => costs.into_check,
            Self::Wild => costs.illegal_move + assumed::SECOND_MOVE,
            // The step pays for leaving the illegal move standing.
            Self::Reply => 0.0,
        }
    }
}

/// What it adds that a game of so many plies goes back to its start and on from there. The longer it
/// was, the more likely it is over, and the pieces at their start are the next.
pub(crate) fn restart_cost(plies: u32, costs: &Costs) -> f32 {
    costs.restart * (plies as f32).powi(2)
}

/// What it costs that a game on some `board` is seen in `view`, which is the guess of this `rank`, if the
/// last one was seen in `last`.
pub(crate) fn view_cost(
    view: Orientation,
    rank: usize,
    last: Option<Orientation>,
    board: &Observation,
) -> f32 {
    let usual = last.unwrap_or_default();
    let is_mirror = [usual, usual.turned_round()].contains(&view.mirrored());
    if view == usual {
        0.0
    } else if last.is_none() && board.is_mask {
        guess_cost(rank)
    } else if view == usual.turned_round()
        || (last.is_none() && is_mirror && may_be_mirrored(board))
    {
        assumed::OTHER_END
    } else {
        assumed::OTHER_ORIENTATION + guess_cost(rank)
    }
}

/// Whether a device leaves it open which side of its board has the a-file. A bit mask has no customary order.
pub(crate) fn may_be_mirrored(board: &Observation) -> bool {
    board.is_mask || board.evidence.as_ref().is_some_and(|evidence| evidence.may_be_mirrored)
}

/// What the guess of this rank costs more than the first.
pub(crate) fn guess_cost(rank: usize) -> f32 {
    assumed::LATER_GUESS * rank as f32
}

/// What it costs that the log ends during play, with `pieces` that have some `misfit` with the
/// `last` board.
pub(crate) fn last_play_cost(
    pieces: &Placement,
    follows_illegal: bool,
    last: &Cells,
    misfit: f32,
) -> f32 {
    if 2 * (last.occupied() | last.unknown).len() < pieces.occupied().len() {
        assumed::LOG_ENDS_BARE
    } else if follows_illegal {
        (misfit - assumed::LOG_ENDS_ILLEGAL).min(0.0)
    } else {
        0.0
    }
}

pub(crate) fn start_cost(is_first_frame: bool, costs: &Costs) -> f32 {
    if is_first_frame { 0.0 } else { costs.start }
}

/// What it costs that a game is first seen in its middle.
pub(crate) fn late_start_cost(is_first_frame: bool) -> f32 {
    if is_first_frame { assumed::BEGINS_WITH_SET_UP } else { assumed::GAP_OPENS }
}

/// What it costs that a set-up has more pieces of some kinds than a game starts with. That is half as strange
/// where a missing pawn may have been promoted.
pub(crate) fn surplus_cost(set_up: &Placement) -> f32 {
    let of_side = |side: Color| {
        let count = |pieces: &Placement, role| pieces.pieces(side, role).len();
        let surplus = |role| count(set_up, role).saturating_sub(count(&Placement::INITIAL, role));
        let surplus: u32 = Role::ALL.into_iter().map(surplus).sum();
        let promoted = surplus.min(8_u32.saturating_sub(count(set_up, Role::Pawn)));
        assumed::SURPLUS_PIECE * (surplus as f32 - promoted as f32 / 2.0)
    };
    Color::ALL.into_iter().map(of_side).sum()
}

/// What it costs that play goes on unseen, before the way of any piece.
pub(crate) fn gap_cost(is_blind: bool) -> f32 {
    if is_blind { assumed::GAP_OPENS_WHEN_BLIND } else { assumed::GAP_OPENS }
}

/// What it adds that the pieces have changed as play seldom does: the sides take turns, and few pieces
/// are taken by one that is itself no longer there.
pub(crate) fn lopsided_cost(before: &Placement, after: &Placement) -> f32 {
    let [white, black] = Color::ALL.map(|side| (after.color(side) & !before.color(side)).len());
    let taken = before.occupied().len().saturating_sub(after.occupied().len());
    let idle_sides = u32::from(white == 0) + u32::from(black == 0);
    let odd = 2 * idle_sides + taken.saturating_sub(2 * (white + black) + 1);
    assumed::CAPTURED * odd as f32
}
