//! The coming round as the arbiter checks it, as JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::desk::Desk;
use crate::event::{Author, Change, Event, Seat, Table};

/// So many of the latest changes are listed.
const MOST_CHANGES: usize = 30;

#[derive(Debug, Serialize)]
pub(crate) struct Setup {
    /// The round that is shown, and all that are paired.
    round: Option<u32>,
    rounds: Vec<u32>,
    has_started: bool,
    /// The round to start next, and all who have played or are paired.
    next: u32,
    players: BTreeSet<String>,
    seats: Vec<Row>,
    /// Each section of the round, with the id of its broadcast or nothing; and all sections of the event.
    lichess: Vec<(String, String)>,
    sections: Vec<String>,
    /// The last board of each device, by which the page sees a piece lifted.
    devices: BTreeMap<String, String>,
    /// What is doubtful in the files in the folder.
    remarks: Vec<String>,
    /// The files that were read, and what else was changed here. The latest comes first.
    changes: Vec<Undoable>,
}

#[derive(Debug, Serialize)]
pub(super) struct Undoable {
    id: u64,
    words: String,
}

impl Undoable {
    pub(super) fn new(change: &Change) -> Self {
        Self { id: change.id, words: change.words.clone() }
    }
}

#[derive(Debug, Serialize)]
struct Row {
    seat: String,
    section: String,
    board: u32,
    white: Option<String>,
    black: Option<String>,
    source: Option<String>,
    /// What is the matter with its device, if anything is.
    trouble: Option<String>,
}

impl Setup {
    /// That of a round, or else of the one that is coming or being played.
    pub(crate) fn new(desk: &Desk, wanted: Option<u32>) -> Self {
        let (event, layout) = (&desk.event, desk.event.layout());
        let round = wanted.or(event.seating.coming_round()).or(layout.latest_round());
        let tables = round.map_or(&[][..], |round| event.seating.of_round(round));
        let parts = round.map(|round| event.seating.parts_of(round)).unwrap_or_default();
        let is_listed = |change: &&Change| match change.by {
            Author::Arbiter => !change.is_about_games() && change.started_round().is_none(),
            by => by != Author::Desk,
        };
        let players = layout.seats().map(|seat| seat.pairing.players());
        let names = players.flat_map(|players| [players.white, players.black]);
        Self {
            round,
            rounds: event
                .seating
                .paired_rounds()
                .filter(|&other| layout.has_started(other) || event.seating.is_paired(other))
                .collect(),
            has_started: round.is_some_and(|round| layout.has_started(round)),
            next: layout.next_round(),
            players: names.filter(|name| !name.is_empty()).collect(),
            seats: tables.iter().map(Table::seat).map(|seat| Row::new(event, seat)).collect(),
            lichess: parts
                .into_iter()
                .map(|part| {
                    (
                        part.section.clone(),
                        layout.broadcasts.get(&part).cloned().unwrap_or_default(),
                    )
                })
                .collect(),
            sections: layout.sections().into_iter().map(str::to_owned).collect(),
            devices: event
                .devices
                .iter()
                .map(|(key, device)| (key.clone(), device.health.squares.clone()))
                .collect(),
            remarks: desk.remarks.iter().take(MOST_CHANGES).cloned().collect(),
            changes: event
                .changes
                .iter()
                .rev()
                .filter(is_listed)
                .take(MOST_CHANGES)
                .map(Undoable::new)
                .collect(),
        }
    }
}

impl Row {
    fn new(event: &Event, seat: &Seat) -> Self {
        let trouble = match seat.device.as_ref().map(|source| event.devices.get(source)) {
            None => Some("No device, so no moves are recorded".to_owned()),
            Some(None) => Some("Not connected".to_owned()),
            Some(Some(device)) => {
                let is_ready =
                    event.layout().has_started(seat.id.round) || device.health.is_set_up();
                device
                    .health
                    .trouble
                    .clone()
                    .or((!is_ready).then(|| "The pieces are not set up".to_owned()))
            }
        };
        Self {
            seat: seat.id.name.clone(),
            section: seat.pairing.section.clone(),
            board: seat.pairing.number,
            white: seat.pairing.tag("White").map(str::to_owned),
            black: seat.pairing.tag("Black").map(str::to_owned),
            source: seat.device.clone(),
            trouble,
        }
    }
}
