//! What is true of the public, in words.

use std::time::Duration;

use lichess_broadcast::{MOST_GAMES, Status};

use crate::plan::counted;

/// How one round of one section stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    /// The stamp of the round for which it holds.
    pub(super) stamp: u64,
    pub(super) lichess: Status,
    /// Of how many games the delay holds something back, and the time of day at which it will have let all go.
    pub(super) held: usize,
    pub(super) until: Option<String>,
    /// How many are published only up to a gap.
    pub(super) broken: usize,
    /// How many lichess has with no moves, because they start late.
    pub(super) late: usize,
}

impl Standing {
    /// The time of day in so many seconds, rounded up to the minute.
    pub(super) fn time_in(seconds: f64) -> String {
        let then =
            jiff::ZonedDateTime::now().saturating_add(Duration::from_secs_f64(seconds + 60.0));
        then.strftime("%H:%M").to_string()
    }

    /// In words, for a round whose stamp is this by now.
    pub(crate) fn words(&self, stamp: u64) -> String {
        let mut clauses = Vec::new();
        if let Some(until) = &self.until {
            clauses
                .push(format!("the delay holds back {} until {until}", counted(self.held, "game")));
        }
        clauses.push(match self.lichess {
            Status::Off => "not broadcast".to_owned(),
            Status::Waiting(changes) => {
                format!("{} waiting for lichess", counted(changes, "change"))
            }
            Status::Has { .. } if stamp != self.stamp => "news is waiting for lichess".to_owned(),
            Status::Has { games, refused } if refused > 0 || games > MOST_GAMES => {
                let taken = games.min(MOST_GAMES).saturating_sub(refused);
                format!("lichess has only {taken} of {games} games")
            }
            Status::Has { .. } if self.late > 0 => {
                format!("lichess waits for the opening of {}", counted(self.late, "game"))
            }
            Status::Has { .. } if self.held + self.broken > 0 => {
                "lichess has what is public".to_owned()
            }
            Status::Has { games: 1, .. } => "lichess has the 1 game".to_owned(),
            Status::Has { games, .. } => format!("lichess has all {games} games"),
        });
        if self.broken > 0 {
            clauses.push(format!("{} public only up to a gap", counted(self.broken, "game")));
        }
        clauses.join("; ")
    }
}
