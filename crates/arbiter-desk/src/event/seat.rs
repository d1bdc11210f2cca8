//! One board in one round: who sits there, which device stands there, and what the arbiter has said about it.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use move_recorder::{Decision, Game, Score};
use pairing_files::Players;
use serde::{Deserialize, Serialize};

/// One round of one section, which has its own files and its own broadcast.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub(crate) struct SectionRound {
    pub(crate) round: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) section: String,
}

impl SectionRound {
    pub(crate) fn new(round: u32, section: &str) -> Self {
        Self { round, section: section.to_owned() }
    }

    /// Its folder, within the event's.
    pub(crate) fn folder(&self) -> PathBuf {
        PathBuf::from(&self.section).join(format!("round-{}", self.round))
    }

    /// The file of its games, within the event's folder.
    pub(crate) fn games(&self) -> PathBuf {
        self.folder().join("games.pgn")
    }
}

impl fmt::Display for SectionRound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} round {}", self.section, self.round).trim_start())
    }
}

/// It stays the same when the pairings are mended.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub(crate) struct SeatId {
    pub(crate) round: u32,
    /// What lichess knows its game by, such as `r1b2`.
    pub(crate) name: String,
}

impl SeatId {
    /// One for a new pairing that `is_taken` by no other.
    pub(crate) fn new(round: u32, pairing: &Pairing, is_taken: impl Fn(&Self) -> bool) -> Self {
        let section = pairing.section.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let mut id = Self { round, name: format!("{section}r{round}b{}", pairing.number) };
        while is_taken(&id) {
            id.name.push('x');
        }
        id
    }
}

/// Who made a pairing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Origin {
    /// The round has no pairings, so the desk has given a device a seat.
    #[default]
    Desk,
    Folder,
    /// It was given on the page.
    Dropped,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Pairing {
    /// It is empty in an event with no sections.
    pub(crate) section: String,
    pub(crate) number: u32,
    pub(crate) tags: Vec<(String, String)>,
    /// The device that its row names.
    pub(crate) source: Option<String>,
    pub(crate) origin: Origin,
}

impl Pairing {
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn players(&self) -> Players {
        let name = |side| self.tag(side).unwrap_or_default().to_owned();
        Players { white: name("White"), black: name("Black") }
    }

    /// The result that its row gives.
    pub(crate) fn listed_result(&self) -> Option<Score> {
        self.tag("Result")?.parse().ok()
    }

    /// What a message calls it: `board 3`, or `Open board 3`.
    pub(crate) fn name(&self) -> String {
        pairing_files::board_name(&self.section, self.number)
    }
}

/// A result that the arbiter has given. It belongs to two players, and not to a game or a colour.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Award {
    /// None says that the game has no result, whatever its board shows.
    pub(crate) score: Option<Score>,
    pub(crate) players: Players,
    /// The last snapshot when the game was first given a result. What came later is no part of it.
    pub(crate) until: u64,
}

impl Award {
    /// The score as it reads for those who now have the seat. There is none if it was given to neither.
    pub(crate) fn score_for(&self, players: &Players) -> Option<Score> {
        self.players.carry(self.score?, players)
    }
}

/// A recorded game: its device, and a snapshot within it. That holds however a decoder numbers its games.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct GameRef {
    pub(crate) source: String,
    pub(crate) snapshot: u64,
}

/// Which game a seat has.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Choice {
    /// The first that begins on its device during its round.
    #[default]
    First,
    /// Of two seats that have chosen one game, the later has it, and the other its first.
    Recorded(GameRef),
    /// One that no device recorded.
    Given(Arc<Game>),
}

/// Each `_by` is the id of the change that last set something, or 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seat {
    pub(crate) id: SeatId,
    pub(crate) pairing: Pairing,
    pub(crate) listed_by: u64,
    /// The change by which a file in the folder last replaced its players, and those.
    pub(crate) renamed: Option<(u64, Players)>,
    /// The names of the tags that it has had, and has lost.
    pub(crate) former_tags: Vec<String>,
    /// As [`move_recorder::source_key`] writes it.
    pub(crate) device: Option<String>,
    pub(crate) device_by: u64,
    pub(crate) choice: Choice,
    pub(crate) chosen_by: u64,
    /// Moves that were typed while it had no recorded ones, each with its change. They hold for any game it gets.
    pub(crate) entries: Vec<(u64, Decision)>,
    pub(crate) award: Option<Award>,
    pub(crate) awarded_by: u64,
    /// A result that its game's board showed before this no longer ends the game.
    pub(crate) renewed_by: u64,
    /// The arbiter has said that it is right as it is.
    pub(crate) confirmed_by: u64,
    /// The arbiter has said that lichess is to get its game although that starts late.
    pub(crate) forgoes_opening: bool,
}

impl Seat {
    pub(crate) fn part(&self) -> SectionRound {
        SectionRound::new(self.id.round, &self.pairing.section)
    }

    /// The `GameId` of its game.
    pub(crate) fn game_id(&self) -> &str {
        self.pairing.tag("GameId").unwrap_or(&self.id.name)
    }

    /// Whether it has a result or moves that no device gave it.
    pub(crate) fn is_decided(&self) -> bool {
        self.award.is_some() || !self.entries.is_empty() || matches!(self.choice, Choice::Given(_))
    }

    /// The snapshot at which a result ended its game.
    pub(crate) fn ended_at(&self) -> Option<u64> {
        self.award.as_ref().filter(|award| award.score.is_some()).map(|award| award.until)
    }
}
