//! A board that is left on: setting up, games, signals, analysis and tidying up.

use board_core::{Color, Move, Placement, Position, Rules, Setup, Square};
use fastrand::Rng;
use move_recorder::{Clock, ClockState, Score};

use super::hands::{Habits, Hands, Moment};
use crate::player;

/// The games of one sitting.
pub const GAMES: usize = 3;

/// What each side starts with, in seconds.
const TIME_CONTROL: f64 = 1800.0;

const SIGNALS: [([Square; 2], Score); 3] = [
    ([Square::E4, Square::D5], Score::WhiteWins),
    ([Square::D4, Square::E5], Score::BlackWins),
    ([Square::E4, Square::E5], Score::Draw),
];

/// A game as it was played.
#[derive(Debug)]
pub(super) struct Truth<R: Rules> {
    pub(super) moves: Vec<(Position<R>, Move)>,
    /// For each move: when the hand had left it, and when the next could begin.
    pub(super) times: Vec<(f64, f64)>,
    pub(super) signal: Option<Score>,
    /// The time at which its pieces stood ready.
    pub(super) began: f64,
}

pub(super) struct Sitting<R: Rules> {
    pub(super) moments: Vec<(f64, Moment)>,
    pub(super) games: Vec<Truth<R>>,
}

impl<R: Rules> Sitting<R> {
    pub(super) fn new(starts: &[Setup], habits: Habits, rng: &mut Rng) -> anyhow::Result<Self> {
        let is_set_up = rng.bool();
        let first = if is_set_up { starts[0].placement } else { Placement::default() };
        let mut hands = Hands::new(first, habits, rng);
        let mut games = Vec::new();
        for &start in starts {
            hands.set_up(&start.placement);
            games.push(play(Position::new(start)?, &mut hands));
            if hands.chance(habits.change_ends) {
                hands.set_up(&Placement::default());
                hands.moments.push((hands.time, Moment::Turn));
            }
        }
        if hands.rng.bool() {
            hands.set_up(&starts[0].placement);
        }
        hands.wait(10.0);
        Ok(Self { moments: hands.moments, games })
    }
}

fn play<R: Rules>(start: Position<R>, hands: &mut Hands<'_>) -> Truth<R> {
    let habits = hands.habits;
    let plies = hands.rng.usize(30..120);
    let (moves, end) =
        player::game(start, plies, |position| player::beginners_move(position, hands.rng));
    let began = hands.time;
    hands.wait(5.0 * habits.thinking);
    let mut left = [TIME_CONTROL; 2];
    let press = |hands: &mut Hands<'_>, left: [f64; 2], state| {
        let clock = Clock::new(left[0] as u32, left[1] as u32, state);
        hands.moments.push((hands.time, Moment::Clock(clock)));
    };
    press(hands, left, ClockState::Running(Color::White));
    let turned_at = if hands.chance(habits.turn) { hands.rng.usize(1..moves.len()) } else { 0 };
    let mut times = Vec::new();
    for (ply, &(position, mv)) in moves.iter().enumerate() {
        let before = hands.time;
        hands.wait(habits.thinking);
        if ply > 0 && ply == turned_at {
            hands.moments.push((hands.time, Moment::Turn));
            hands.wait(3.0);
        }
        hands.play(position, mv);
        let made = hands.time;
        hands.wait(0.5);
        times.push((made, hands.time));
        left[position.turn() as usize] -= hands.time - before;
        if !hands.chance(habits.forget_clock) {
            press(hands, left, ClockState::Running(!position.turn()));
        }
    }
    hands.wait(8.0);
    press(hands, left, ClockState::Stopped);

    let mut signal = None;
    if end.winner().is_none() && hands.chance(habits.signal) {
        let (squares, score) = SIGNALS[hands.rng.usize(..SIGNALS.len())];
        hands.signal(squares);
        hands.wait(20.0);
        signal = Some(score);
    }
    if hands.chance(habits.analysis) {
        hands.wait(60.0);
        let (from, _) = moves[hands.rng.usize(..moves.len())];
        hands.set_up(from.placement());
        hands.analyse(from);
    }
    hands.wait(10.0);
    Truth { moves, times, signal, began }
}
