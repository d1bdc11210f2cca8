//! Who plays on which board in each round.
//!
//! The `folder` holds files, which `grid`, `workbook` and `export` read into rows. The `table` joins those with
//! the `lists` of devices and broadcasts, and `merge` lays it over what the event already has.

mod export;
mod folder;
mod grid;
mod lists;
mod merge;
mod row;
mod schedule;
mod section;
#[cfg(test)]
mod tests;
mod workbook;

use std::collections::BTreeMap;

use move_recorder::Score;
use serde::{Deserialize, Serialize};

pub(crate) use folder::Folder;
pub(crate) use merge::{Known, merge};
pub(crate) use section::SectionRound;

/// What stands for the source of a seat that no device records.
const NO_DEVICE: &str = "none for ";

/// The pairings of one round.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Pairings {
    /// The id of each section's broadcast.
    pub(crate) lichess: BTreeMap<String, String>,
    /// In the order of their sections and numbers.
    pub(crate) seats: Vec<Seat>,
    /// They were read back from the round's games, and no table has paired it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_restored: bool,
}

impl Pairings {
    pub(crate) fn sort(&mut self) {
        self.seats.sort_by(|a, b| (&a.section, a.number).cmp(&(&b.section, b.number)));
    }
}

/// One board in one round.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Seat {
    /// It stays the same when the table is mended, so that rulings stay with their players.
    pub(crate) id: String,
    /// What lichess knows its game by. It is given when the seat is first paired, and then stays too.
    pub(crate) game_id: Option<String>,
    /// It is empty in an event with no sections.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) section: String,
    pub(crate) number: u32,
    /// The device, as [`move_recorder::source_key`] writes it.
    pub(crate) source: String,
    /// The sources that it had earlier in its round.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) former: Vec<String>,
    pub(crate) tags: Vec<(String, String)>,
    /// The names of the tags that it had earlier in its round, and has lost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) former_tags: Vec<String>,
}

impl Seat {
    /// The seat of a device in a round that no table pairs.
    pub(crate) fn unpaired(round: Option<u32>, number: u32, source: &str) -> Self {
        Self {
            id: format!("r{}s{source}", round.unwrap_or(0)),
            number,
            source: source.to_owned(),
            ..Self::default()
        }
    }

    /// The source of a seat that has no device. It differs by the name that is given.
    pub(crate) fn no_device(name: &str) -> String {
        format!("{NO_DEVICE}{name}")
    }

    pub(crate) fn has_device(&self) -> bool {
        !self.source.starts_with(NO_DEVICE)
    }

    /// What a message calls it: `board 3`, or `Open board 3`.
    pub(crate) fn name(&self) -> String {
        format!("{} board {}", self.section, self.number).trim_start().to_owned()
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn players(&self) -> Vec<String> {
        ["White", "Black"]
            .into_iter()
            .filter_map(|side| self.tag(side))
            .map(str::to_owned)
            .collect()
    }

    /// The result that its row gives.
    pub(crate) fn listed_result(&self) -> Option<Score> {
        self.tag("Result")?.parse().ok()
    }

    /// The `GameId` of its game.
    pub(crate) fn game_id(&self, round: u32) -> String {
        let given = self.tag("GameId").or(self.game_id.as_deref());
        given.map_or_else(|| format!("r{round}b{}", self.number), str::to_owned)
    }
}
