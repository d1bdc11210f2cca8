//! How fast a game is played, by the times of its log.

use super::costs;
use super::rate::Rate;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::repair) struct Pace {
    /// The running mean of the logarithm of the thinking times.
    mean: Option<f32>,
    quick_moves: Rate,
}

impl Pace {
    /// Counts a move that took so many seconds.
    pub(in crate::repair) fn count(&mut self, seconds: f32) {
        self.quick_moves.count(seconds < costs::QUICK_MOVE_SECONDS);
        if seconds > 0.0 {
            let mean = self.mean.get_or_insert(seconds.ln());
            *mean += costs::PACE_SHARE * (seconds.ln() - *mean);
        }
    }

    /// Whether a game at this pace is hardly ever left for so many seconds.
    pub(in crate::repair) fn is_long_pause(self, seconds: Option<f32>) -> bool {
        seconds.zip(self.mean).is_some_and(|(seconds, mean)| {
            seconds > costs::LONG_PAUSE_SECONDS && seconds > costs::LONG_PAUSE_PACES * mean.exp()
        })
    }

    /// Whether it is faster than hands can play, once there are moves enough to tell.
    pub(in crate::repair) fn is_rushed(self) -> Option<bool> {
        let Rate { events, chances } = self.quick_moves;
        (chances >= costs::QUICK_MOVES).then_some(events > costs::QUICK_SHARE * chances)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(seconds: &[f32]) -> Pace {
        let mut pace = Pace::default();
        seconds.iter().for_each(|&seconds| pace.count(seconds));
        pace
    }

    #[test]
    fn a_scramble_is_no_rush_but_a_program_that_stalls_is_one() {
        assert_eq!(pace(&[0.0; 2]).is_rushed(), None);
        assert_eq!(pace(&[[3.0; 30], [0.3; 30]].concat()).is_rushed(), Some(false));
        assert_eq!(pace(&[0.1, 0.0, 0.1, 9.0, 0.1, 0.1]).is_rushed(), Some(true));
    }
}
