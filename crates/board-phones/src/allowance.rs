//! How often something may be done.

use std::time::Instant;

/// So many times at once, and then so many a second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) at_once: f64,
    pub(crate) a_second: f64,
}

#[derive(Debug)]
pub(crate) struct Allowance {
    rate: Rate,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub(crate) fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, left: rate.at_once, counted: now }
    }

    /// Counts one more time, if there is one left.
    pub(crate) fn take(&mut self, now: Instant) -> bool {
        let passed = now.duration_since(self.counted).as_secs_f64();
        self.counted = now;
        self.left = (self.left + passed * self.rate.a_second).min(self.rate.at_once);
        let is_allowed = self.left >= 1.0;
        if is_allowed {
            self.left -= 1.0;
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_fills_at_its_rate_and_no_further_than_its_size() {
        let began = Instant::now();
        let mut allowance = Allowance::new(Rate { at_once: 5.0, a_second: 2.0 }, began);
        let mut taken_at = |seconds| {
            (0..100).filter(|_| allowance.take(began + Duration::from_secs(seconds))).count()
        };
        assert_eq!([taken_at(0), taken_at(1), taken_at(3600)], [5, 2, 5]);
    }
}
