//! How fast a game is played, by the stamps of its log and by the number of its boards.

use super::assumed;
use super::rate::Rate;
use super::timeline::Tempo;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// The running mean of the logarithm of the boards that a move takes.
    boards: Option<f32>,
    /// Whether a move has come faster than hands can keep up, or with no stamp to tell.
    quick_moves: Rate,
}

impl Pace {
    /// Counts a move that took so many boards and seconds.
    pub(crate) fn count(&mut self, boards: u64, seconds: Option<f32>) {
        let seconds = seconds.unwrap_or(0.0);
        self.quick_moves.count(seconds < assumed::QUICK_MOVE_SECONDS);
        if boards > 0 {
            let latest = (boards as f32).ln();
            let mean = self.boards.get_or_insert(latest);
            *mean += assumed::PACE_SHARE * (latest - *mean);
        }
    }

    /// What tells the time in its log, once there are moves enough to say.
    pub(crate) fn tempo(self) -> Option<Tempo> {
        let Rate { events: quick, chances: moves } = self.quick_moves;
        let boards = self.boards?.exp();
        if moves < assumed::TELLING_MOVES {
            None
        } else if quick <= assumed::QUICK_SHARE * moves {
            Some(Tempo::Stamped)
        } else if boards < assumed::FILMED_BOARDS {
            Some(Tempo::Untimed)
        } else {
            Some(Tempo::Filmed(assumed::FILMED_MOVE_SECONDS / boards))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tempo(boards: u64, seconds: &[f32]) -> Option<Tempo> {
        let mut pace = Pace::default();
        seconds.iter().for_each(|&seconds| pace.count(boards, Some(seconds)));
        pace.tempo()
    }

    #[test]
    fn a_scramble_is_no_rush_but_a_program_that_stalls_is_one() {
        assert_eq!(tempo(1, &[0.0; 2]), None);
        assert_eq!(tempo(1, &[[3.0; 30], [0.3; 30]].concat()), Some(Tempo::Stamped));
        assert_eq!(tempo(1, &[0.1, 0.0, 0.1, 9.0, 0.1, 0.1]), Some(Tempo::Untimed));
    }

    #[test]
    fn many_boards_a_move_are_a_video_unless_the_stamps_tell_more() {
        assert!(matches!(tempo(100, &[0.0; 9]), Some(Tempo::Filmed(0.01..0.1))));
        assert_eq!(tempo(100, &[5.0; 9]), Some(Tempo::Stamped));
    }
}
