//! What the arbiter can ask for.

use serde::Deserialize;

use crate::desk::{Desk, Place, Taking};

#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {
    Start {
        round: u32,
    },
    Correct {
        #[serde(flatten)]
        place: Place,
        fix: String,
        words: String,
    },
    Take {
        #[serde(flatten)]
        place: Place,
        #[serde(flatten)]
        taking: Taking,
        words: String,
    },
    Keep {
        #[serde(flatten)]
        place: Place,
        words: String,
    },
    Undo {
        id: u32,
    },
    /// Gives a board a device, or none.
    Device {
        round: u32,
        section: String,
        board: u32,
        source: Option<String>,
    },
    /// Gives a round a broadcast on lichess, or with no id takes it away.
    Broadcast {
        round: u32,
        section: String,
        id: String,
    },
}

impl Action {
    pub(crate) fn apply(self, desk: &mut Desk) -> anyhow::Result<()> {
        match self {
            Self::Start { round } => desk.start_round(round),
            Self::Correct { place, fix, words } => desk.correct(&place, &fix, words),
            Self::Take { place, taking, words } => desk.take_game(&place, taking, words),
            Self::Keep { place, words } => desk.keep_game(&place, words),
            Self::Undo { id } => desk.undo(id),
            Self::Device { round, section, board, source } => {
                desk.set_device(round, &section, board, source.as_deref())
            }
            Self::Broadcast { round, section, id } => desk.set_broadcast(round, &section, &id),
        }
    }
}
