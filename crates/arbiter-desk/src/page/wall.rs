//! The wall of boards, as JSON.

use board_core::Color;
use move_recorder::ClockState;
use serde::Serialize;

use super::alerts::{self, Alert};
use super::setup::coming_round;
use crate::desk::Desk;
use crate::event::{Event, Table};
use crate::pairings::SectionRound;
use crate::summary::{Faces, Summary};

#[derive(Debug, Serialize)]
pub(crate) struct Wall {
    version: u64,
    round: Option<u32>,
    /// Those that have started, the one to start next, and whether that is paired.
    rounds: Vec<u32>,
    next: u32,
    is_next_paired: bool,
    /// What speaks against starting a round now.
    warnings: Vec<String>,
    /// The id by which the start of the latest round is undone.
    start_id: Option<u32>,
    problems: Vec<String>,
    sections: Vec<Section>,
    /// The seconds by which the public is behind.
    delay: f64,
    /// The devices that have no seat in the round.
    unpaired: Vec<String>,
    /// Whether these are all the tiles, or only those that have changed.
    is_whole: bool,
    tiles: Vec<Tile>,
    /// The tiles of other rounds that are still being played, and need the arbiter.
    elsewhere: Vec<Tile>,
}

/// How one section's round stands.
#[derive(Debug, Serialize)]
struct Section {
    name: String,
    games: usize,
    missing_results: usize,
    broadcast: String,
}

#[derive(Debug, Serialize)]
struct Tile {
    round: Option<u32>,
    source: String,
    has_device: bool,
    #[serde(flatten)]
    summary: Summary,
    alerts: Vec<Alert>,
    /// The lower, the sooner it needs the arbiter.
    rank: u8,
}

impl Wall {
    /// The wall of a round, for a page that has it as of a version.
    pub(crate) fn new(desk: &Desk, round: Option<u32>, since: u64) -> Self {
        let event = &desk.event;
        let is_whole = since < event.arranged || since > event.version;
        let seats = event.seats(round);
        let is_news = |table: &&Table| {
            is_whole || table.stamp.max(event.devices[&table.seat.source].changed) > since
        };
        let rounds: Vec<_> = event.rounds.iter().map(|round| round.number).collect();
        let next = rounds.iter().max().map_or(1, |last| last.saturating_add(1));
        let is_unpaired =
            |key: &&String| event.knows(key) && seats.iter().all(|seat| seat.source != **key);
        let parts = event.section_rounds().into_iter().filter(|part| Some(part.round) == round);
        Self {
            version: event.version,
            round,
            next,
            is_next_paired: coming_round(event) == Some(next),
            rounds,
            warnings: warnings(event, next),
            start_id: event.rounds.last().map(|round| round.id),
            problems: desk.problems.all().map(str::to_owned).collect(),
            sections: parts.map(|part| Section::new(desk, &part)).collect(),
            delay: event.delay.seconds.unwrap_or(0.0),
            unpaired: event.devices.keys().filter(is_unpaired).cloned().collect(),
            is_whole,
            tiles: event
                .tables(round)
                .iter()
                .filter(is_news)
                .map(|table| Tile::new(desk, round, table))
                .collect(),
            elsewhere: elsewhere(desk, round),
        }
    }
}

fn elsewhere(desk: &Desk, shown: Option<u32>) -> Vec<Tile> {
    let event = &desk.event;
    let mut tiles = Vec::new();
    for round in event.rounds.iter().map(|round| Some(round.number)).filter(|&round| round != shown)
    {
        let is_running = |table: &&Table| {
            round == event.latest_round() || (table.game.is_open() && table.game.result.is_none())
        };
        tiles.extend(
            event
                .tables(round)
                .iter()
                .filter(is_running)
                .map(|table| Tile::new(desk, round, table)),
        );
    }
    tiles.retain(|tile| !tile.alerts.is_empty());
    tiles
}

fn lacks_result(table: &&Table) -> bool {
    table.game.result.is_none()
}

fn warnings(event: &Event, next: u32) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(round) = event.latest_round() {
        let tables = event.tables(Some(round));
        let missing = tables.iter().filter(lacks_result).count();
        if missing == tables.len() && tables.iter().all(|table| table.game.moves.is_empty()) {
            warnings.push(format!(
                "No game of round {round} has begun. Its games would get the next round's names."
            ));
        } else if missing > 0 {
            warnings
                .push(format!("Round {round} lacks {missing} of its {} results.", tables.len()));
        }
    }
    match event.pairings.get(&next) {
        Some(pairings) if pairings.seats.iter().all(|seat| !seat.has_device()) => {
            warnings.push(format!("No board of round {next} has a device yet."));
        }
        None if !event.pairings.is_empty() => {
            warnings.push(format!("Round {next} has no pairings yet."))
        }
        _ => {}
    }
    warnings
}

impl Section {
    fn new(desk: &Desk, part: &SectionRound) -> Self {
        Self {
            name: part.section.clone(),
            games: desk.event.tables_of(part).count(),
            missing_results: desk.event.tables_of(part).filter(lacks_result).count(),
            broadcast: desk.broadcasts.get(part).cloned().unwrap_or_default(),
        }
    }
}

/// A table's clock as it stands now, while its game is running or awaited.
fn faces(desk: &Desk, round: Option<u32>, table: &Table) -> Option<Faces> {
    let health = &desk.event.devices[&table.seat.source].health;
    let is_awaited = desk.event.latest_round() == round && table.device.is_none();
    if table.game.result.is_some() || !(table.game.is_open() || is_awaited) {
        return None;
    }
    let running = match health.clock?.0.state {
        ClockState::Running(Color::White) => Some("white"),
        ClockState::Running(Color::Black) => Some("black"),
        _ => None,
    };
    let left = |side| health.left(side, desk.now());
    Some(Faces { white: left(Color::White)?, black: left(Color::Black)?, running })
}

impl Tile {
    fn new(desk: &Desk, round: Option<u32>, table: &Table) -> Self {
        let alerts = alerts::of(&desk.event, round, table);
        Self {
            round,
            source: table.seat.source.clone(),
            has_device: table.seat.has_device(),
            summary: Summary::new(&table.seat, &table.game, faces(desk, round, table)),
            rank: alerts.first().map_or(u8::MAX, |alert| alert.kind as u8),
            alerts,
        }
    }
}
