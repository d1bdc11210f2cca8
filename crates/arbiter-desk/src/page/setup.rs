//! The coming round as the arbiter checks it, as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::event::Event;
use crate::pairings::Seat;

#[derive(Debug, Serialize)]
pub(super) struct Setup {
    /// The round that is shown, and all that are paired.
    round: Option<u32>,
    rounds: Vec<u32>,
    has_started: bool,
    seats: Vec<Row>,
    /// The id of each section's broadcast.
    lichess: BTreeMap<String, String>,
    /// The last board of each device, by which the page sees a piece lifted.
    devices: BTreeMap<String, String>,
}

#[derive(Debug, Serialize)]
struct Row {
    section: String,
    board: u32,
    white: Option<String>,
    black: Option<String>,
    source: Option<String>,
    /// What is the matter with its device, if anything is.
    trouble: Option<String>,
}

/// The first round after the latest that is paired.
pub(super) fn coming_round(event: &Event) -> Option<u32> {
    let latest = event.rounds.iter().map(|round| round.number).max();
    event.pairings.keys().copied().find(|&round| Some(round) > latest)
}

impl Setup {
    /// That of a round, or else of the one that is coming or being played.
    pub(super) fn new(event: &Event, wanted: Option<u32>) -> Self {
        let round = wanted.or(coming_round(event)).or(event.latest_round());
        let pairings =
            round.and_then(|round| event.pairings.get(&round)).cloned().unwrap_or_default();
        let has_started = round.is_some_and(|round| event.has_started(round));
        let connected = event.devices.iter().filter(|(key, _)| event.knows(key));
        Self {
            round,
            rounds: event.pairings.keys().copied().collect(),
            has_started,
            seats: pairings.seats.iter().map(|seat| Row::new(event, seat, has_started)).collect(),
            lichess: pairings.lichess,
            devices: connected
                .map(|(key, device)| (key.clone(), device.health.squares.clone()))
                .collect(),
        }
    }
}

impl Row {
    fn new(event: &Event, seat: &Seat, has_started: bool) -> Self {
        let health = &event.devices[&seat.source].health;
        let is_full = |symbol| symbol != '1';
        // A mask may list its squares file by file.
        let is_at_start = |line: fn(usize) -> usize| {
            health
                .squares
                .chars()
                .map(is_full)
                .eq((0..64).map(|index| !(2..6).contains(&line(index))))
        };
        let is_set_up = is_at_start(|index| index / 8) || is_at_start(|index| index % 8);
        let trouble = if !seat.has_device() {
            Some("No device, so no moves are recorded".to_owned())
        } else if !event.knows(&seat.source) {
            Some("Not connected".to_owned())
        } else if !has_started && !is_set_up {
            health.trouble.clone().or(Some("The pieces are not set up".to_owned()))
        } else {
            health.trouble.clone()
        };
        Self {
            section: seat.section.clone(),
            board: seat.number,
            white: seat.tag("White").map(str::to_owned),
            black: seat.tag("Black").map(str::to_owned),
            source: seat.has_device().then(|| seat.source.clone()),
            trouble,
        }
    }
}
