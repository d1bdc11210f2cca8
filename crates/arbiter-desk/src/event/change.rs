//! The one way in which the layout of an event changes.

use std::collections::BTreeMap;

use move_recorder::Decision;
use pairing_files::Slot;
use serde::{Deserialize, Serialize};

use super::filming::FilmingEdit;
use super::seat::{Award, Choice, Pairing, SeatId, SectionRound};

/// Some edits that are stored together, and undone together.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Change {
    /// Changes and snapshots are numbered together, so a number also says how old something is.
    pub(crate) id: u64,
    pub(crate) by: Author,
    /// When somebody asked for it, in seconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) made: Option<f64>,
    pub(crate) words: String,
    pub(crate) edits: Vec<Edit>,
    /// What the files in the folder now say, or no longer do. An undo leaves this, so they are not read in again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) read: BTreeMap<String, Option<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Author {
    #[default]
    Arbiter,
    /// A file that was dropped onto the page, or saved in the folder.
    File,
    /// A phone that took a free table, or left its own.
    Phone,
    /// It follows from the boards, so it is neither listed nor undone.
    Desk,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Edit {
    Start(Round),
    Seat(SeatId, SeatEdit),
    /// It is about a recorded game, and stays with that game in whichever seat.
    Decide(Decision),
    /// The device that a board gets in rounds that are yet to be paired.
    Station(Slot, Option<String>),
    /// A lichess id, which any other round loses.
    Broadcast(SectionRound, Option<String>),
    Handover(Handover),
    Filming(FilmingEdit),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SeatEdit {
    Pair(Pairing),
    Remove,
    /// Any other seat of the round loses it.
    Device(Option<String>),
    Choose(Choice),
    /// Starts afresh with another game: what was typed for the seat goes.
    Renew,
    Enter(Decision),
    Award(Option<Award>),
    Confirm,
    /// Lichess is to get its game although that starts late.
    ForgoOpening,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Round {
    #[serde(rename = "round")]
    pub(crate) number: u32,
    pub(crate) date: String,
    /// The last snapshot before it started.
    pub(crate) after: u64,
}

/// A game has moved from one device to another. The two exchange their past: what the old one sent up to
/// `until`, and what the new one sent before `since`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Handover {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) until: u64,
    pub(crate) since: u64,
}

impl Handover {
    /// Changes the name of a snapshot's device, if the snapshot goes to the other.
    pub(crate) fn redirect(&self, source: &mut String, snapshot: u64) {
        if *source == self.from && snapshot <= self.until {
            source.clone_from(&self.to);
        } else if *source == self.to && snapshot < self.since {
            source.clone_from(&self.from);
        }
    }
}

impl Change {
    /// The round that it starts.
    pub(crate) fn started_round(&self) -> Option<u32> {
        self.edits.iter().find_map(|edit| match edit {
            Edit::Start(round) => Some(round.number),
            _ => None,
        })
    }

    /// Whether it is the arbiter's word on games and results, and not on pairings, devices or broadcasts.
    pub(crate) fn is_about_games(&self) -> bool {
        let is_arrangement = |edit: &Edit| {
            matches!(
                edit,
                Edit::Station(..)
                    | Edit::Broadcast(..)
                    | Edit::Filming(_)
                    | Edit::Seat(_, SeatEdit::Pair(_) | SeatEdit::Remove | SeatEdit::Device(_))
            )
        };
        self.by == Author::Arbiter && !self.edits.iter().any(is_arrangement)
    }

    pub(crate) fn seat_edits(&self) -> impl Iterator<Item = (&SeatId, &SeatEdit)> {
        self.edits.iter().filter_map(|edit| match edit {
            Edit::Seat(seat, edit) => Some((seat, edit)),
            _ => None,
        })
    }
}
