//! What a device last said, and whether it is still there.

use board_core::Color;
use move_recorder::{Clock, ClockState, Observation};

/// The seconds after which a device is silent: one that repeats its board, and one that only sends
/// changes, whose player may be thinking.
const SILENCE_OF_REPEATS: f64 = 30.0;
const SILENCE_OF_CHANGES: f64 = 1200.0;

/// A device repeats its board if it has sent the same this many times in a row.
const REPEATS: u32 = 5;

/// A board that has stood for so many seconds is not in the middle of a move.
const REST: f64 = 10.0;

/// A clock that has not said so is taken to have run out once it is so many seconds overdue.
const FLAG_MARGIN: f64 = 2.0;

/// One picture may have so many squares wrong, since pieces hide those behind them.
const MISREAD_IN_A_PICTURE: usize = 6;

/// What is known of one device. Its times are seconds by any steady clock.
#[derive(Debug, Default)]
pub struct Health {
    /// Its last board, as [`Observation::squares`] writes it.
    pub squares: String,
    /// Its last clock, and when that came.
    pub clock: Option<(Clock, Option<f64>)>,
    /// Why it cannot be heard.
    pub trouble: Option<String>,
    /// Why the last thing that it sent was no board.
    pub unread: Option<String>,
    /// Whether it has sent nothing for longer than is its habit.
    pub is_silent: bool,
    /// Whether its board has stood for so long that no move is being made.
    pub is_at_rest: bool,
    /// The side whose time has run out.
    pub flagged: Option<Color>,
    /// A camera or a phone says by itself when it is lost, so it is never taken for silent.
    pub is_filmed: bool,
    same_boards: u32,
    repeats: bool,
    /// When it last sent anything, and anything new. They are filled in by the next update.
    heard: Option<f64>,
    stirred: Option<f64>,
    is_changed: bool,
}

impl Health {
    /// Takes a board, a reading of its clock or both.
    pub fn see(&mut self, board: &Observation) {
        if let Some(clock) = board.clock() {
            self.hear(clock);
        }
        if !board.has_board() {
            return;
        }
        let squares = board.squares();
        self.heard = None;
        self.is_changed |= self.unread.take().is_some();
        if squares == self.squares {
            self.same_boards += 1;
            self.repeats |= self.same_boards >= REPEATS;
        } else {
            self.squares = squares;
            self.same_boards = 1;
            self.stirred = None;
            self.is_changed = true;
        }
    }

    fn hear(&mut self, clock: Clock) {
        self.clock = Some((clock, None));
        self.heard = None;
        self.is_changed = true;
    }

    /// Its last board, as far as that is to be believed: one picture tells colours well, and pieces badly.
    pub fn shown(&self) -> String {
        let shown = |symbol| match symbol {
            'P' | 'N' | 'B' | 'R' | 'Q' | 'K' if self.is_filmed => 'o',
            'p' | 'n' | 'b' | 'r' | 'q' | 'k' if self.is_filmed => 'x',
            other => other,
        };
        self.squares.chars().map(shown).collect()
    }

    /// Whether its squares are full as at the start. A mask may list them file by file.
    pub fn is_set_up(&self) -> bool {
        let allowed = if self.is_filmed { MISREAD_IN_A_PICTURE } else { 0 };
        let is_at_start = |line: fn(usize) -> usize| {
            let is_wrong =
                |&(index, symbol): &(usize, char)| (symbol == '1') != (2..6).contains(&line(index));
            self.squares.chars().enumerate().filter(is_wrong).count() <= allowed
        };
        !self.squares.is_empty()
            && (is_at_start(|index| index / 8) || is_at_start(|index| index % 8))
    }

    /// Notes that it has sent something that is no board.
    pub fn misread(&mut self, error: String) {
        self.unread = Some(error);
        self.is_changed = true;
    }

    /// Notes why it cannot be heard, or that it can.
    pub fn set_trouble(&mut self, trouble: Option<String>) {
        self.is_changed |= self.trouble != trouble;
        self.trouble = trouble;
    }

    /// Stops its clock, since nobody has listened for who knows how long.
    pub fn resume(&mut self) {
        if let Some((clock, _)) = &mut self.clock {
            clock.state = ClockState::Unknown;
        }
    }

    /// The seconds that a side has left by now, which may be fewer than none.
    pub fn left(&self, side: Color, now: f64) -> Option<f64> {
        let (clock, came) = self.clock?;
        let runs = clock.state == ClockState::Running(side);
        let passed = match came {
            Some(came) if runs => now - came,
            _ => 0.0,
        };
        Some(f64::from(clock.left(side)) - passed)
    }

    fn find_flag(&self, now: f64) -> Option<Color> {
        let (clock, _) = self.clock?;
        let is_overdue = |side| self.trouble.is_none() && self.left(side, now) < Some(-FLAG_MARGIN);
        // A clock that shows no time for either side has not been set.
        let is_out =
            |&side: &Color| clock.left(!side) > 0 && (clock.left(side) == 0 || is_overdue(side));
        Color::ALL.into_iter().find(is_out)
    }

    /// Takes the time, and says whether anything is different.
    pub fn update(&mut self, now: f64) -> bool {
        let before = (self.is_silent, self.is_at_rest, self.flagged);
        if let Some((_, came)) = &mut self.clock {
            came.get_or_insert(now);
        }
        let longest = if self.repeats { SILENCE_OF_REPEATS } else { SILENCE_OF_CHANGES };
        self.is_silent = now - *self.heard.get_or_insert(now) > longest && !self.is_filmed;
        self.is_at_rest = now - *self.stirred.get_or_insert(now) > REST;
        self.flagged = self.find_flag(now);
        std::mem::take(&mut self.is_changed)
            || before != (self.is_silent, self.is_at_rest, self.flagged)
    }
}

#[cfg(test)]
mod tests {
    use board_core::Placement;

    use super::*;

    #[test]
    fn only_a_picture_may_be_misread_and_still_show_the_start() {
        let hidden = "rnbqkbnr/ppp1pppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
        let played = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N2/PP1P1PPP/RNBQR1K1";
        for (board, is_filmed, is_set_up) in
            [(hidden, false, false), (hidden, true, true), (played, true, false)]
        {
            let mut health = Health { is_filmed, ..Health::default() };
            health.see(&board.parse::<Placement>().unwrap().into());
            assert_eq!(health.is_set_up(), is_set_up, "{board}");
            assert_eq!(health.shown().contains('K'), !is_filmed);
        }
    }

    #[test]
    fn a_device_that_repeats_itself_is_missed_sooner() {
        for (boards, is_missed_in_a_minute) in [(1, false), (REPEATS, true)] {
            let mut health = Health::default();
            (0..boards).for_each(|_| health.see(&Placement::INITIAL.into()));
            health.update(0.0);
            health.update(60.0);
            assert_eq!(health.is_silent, is_missed_in_a_minute);
            health.update(3600.0);
            assert!(health.is_silent);
        }
    }
}
