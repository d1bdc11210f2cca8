//! Which reading of the clock belongs to which move.

use board_core::Color;
use board_core::observation::seconds_between;

use crate::{Clock, ClockState, Game};

/// A reading, and the number of the last board before it.
#[derive(Clone, Copy, Debug)]
struct Press {
    after: u64,
    clock: Clock,
    /// It came in one message with that board.
    is_with_board: bool,
}

/// The readings of one clock that may be a press.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presses(Vec<Press>);

impl Presses {
    /// Takes a reading that came after the board with the number `after`.
    pub(crate) fn push(&mut self, after: u64, clock: Clock, is_with_board: bool) {
        // The numbers start again with another input.
        if self.0.last().is_some_and(|last| last.after > after) {
            self.0.clear();
        }
        match self.0.last_mut() {
            Some(last) if last.after == after && last.clock.state == clock.state => {
                // With nothing to mark the press, the mover's time is right once it stands still.
                if clock.state == ClockState::Unknown {
                    last.clock = clock;
                }
            }
            _ => self.0.push(Press { after, clock, is_with_board }),
        }
    }

    /// Forgets the readings from before a board.
    pub(crate) fn forget_before(&mut self, board: u64) {
        self.0.retain(|reading| reading.after >= board);
    }

    /// The readings from one board up to another.
    fn between(&self, first: u64, end: u64) -> &[Press] {
        let index = |board: u64| self.0.partition_point(|reading| reading.after < board);
        &self.0[index(first)..index(end.max(first))]
    }

    /// Gives each move the reading at its press, and the game the moment when its clock started.
    pub(crate) fn annotate(&self, game: &mut Game) {
        if self.0.is_empty() {
            return;
        }
        game.clock_started = self.start(game);
        let mut previous = None;
        for index in 0..game.moves.len() {
            let reply = game.moves.get(index + 1).map(|reply| reply.board);
            let recorded = &mut game.moves[index];
            let mover = recorded.mv.piece().color;
            // In a scramble the press may come before the board that shows the move.
            let early = previous
                .and_then(|previous| self.between(previous, recorded.board).last())
                .filter(|reading| reading.clock.state == ClockState::Running(!mover));
            // The mover's time stands still until the reply, so a reading with that shows it too.
            let late = reply
                .and_then(|reply| self.between(reply, reply + 1).first())
                .filter(|reading| reading.is_with_board);
            if let Some(press) = self.press(mover, recorded.board, reply).or(early).or(late) {
                recorded.set_clock(press.clock.left(mover));
            }
            previous = Some(recorded.board);
        }
    }

    fn press(&self, mover: Color, board: u64, reply: Option<u64>) -> Option<&Press> {
        let readings = self.between(board, reply.unwrap_or(u64::MAX));
        let first =
            readings.iter().find(|reading| reading.clock.state != ClockState::Running(mover))?;
        if first.clock.state == ClockState::Unknown && reply.is_some() {
            return readings.last();
        }
        Some(first)
    }

    /// The seconds from a game's first board until its clock was started for the first move.
    fn start(&self, game: &Game) -> Option<f64> {
        let running = ClockState::Running(game.start.turn);
        let before = self.between(0, game.moves.first()?.board).iter().rev();
        let start = before.take_while(|reading| reading.clock.state == running).last()?;
        Some(seconds_between(game.start_time?, start.clock.time?).max(0.0))
    }
}
