//! When each board was seen, as far as the log's own times, its *stamps*, are to be believed.

use super::assumed;
use super::rate::Rate;

/// What tells how long a board stood. The pace of the play shows which.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tempo {
    /// The stamps, where the log has them.
    #[default]
    Stamped,
    /// Nothing: there are no stamps, or they are those of a program that works through old boards.
    Untimed,
    /// The number of boards: they are the frames of a video, about so many seconds apart.
    Filmed(f32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Timeline {
    /// The stamp of the last board, and its time.
    stamp: Option<f64>,
    time: Option<f64>,
    /// How often a board has another stamp than the one before.
    ticks: Rate,
}

impl Timeline {
    /// The time of the next board.
    pub(super) fn see(&mut self, stamp: Option<f64>, tempo: Tempo) -> Option<f64> {
        let is_same = std::mem::replace(&mut self.stamp, stamp) == stamp;
        self.ticks.count(!is_same);
        self.time = match (tempo, stamp, self.time) {
            // The boards of one whole second are spread over it.
            (Tempo::Stamped, Some(second), Some(last)) if is_same && second.fract() == 0.0 => {
                let step = assumed::TICK_SHARE * self.ticks.estimate(assumed::TICKS);
                Some((last + f64::from(step)).clamp(second, second + 1.0))
            }
            (Tempo::Stamped, ..) => stamp,
            (Tempo::Untimed, ..) => None,
            (Tempo::Filmed(step), _, last) => Some(last.unwrap_or(0.0) + f64::from(step)),
        };
        self.time
    }

    /// The time of a reading of the clock.
    pub(super) fn hear(&self, stamp: Option<f64>, tempo: Tempo) -> Option<f64> {
        match tempo {
            Tempo::Stamped if stamp.is_none() || stamp != self.stamp => stamp,
            _ => self.time,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(stamps: &[f64], tempo: Tempo) -> Option<Vec<f64>> {
        let mut timeline = Timeline::default();
        stamps.iter().map(|&stamp| timeline.see(Some(stamp), tempo)).collect()
    }

    #[test]
    fn the_boards_of_one_second_follow_each_other_within_it() {
        let found = times(&[7.0, 7.0, 7.0, 8.0, 8.5, 8.5], Tempo::Stamped).unwrap();
        assert!(found[..4].is_sorted_by(|earlier, later| earlier < later), "{found:?}");
        assert_eq!((found[0], &found[3..]), (7.0, &[8.0, 8.5, 8.5][..]));
    }

    #[test]
    fn a_program_s_stamps_do_not_count() {
        assert_eq!(times(&[7.0, 7.01], Tempo::Untimed), None);
        assert_eq!(times(&[7.0, 7.01], Tempo::Filmed(0.25)), Some(vec![0.25, 0.5]));
    }
}
