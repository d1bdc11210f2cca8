//! The wall of boards, as JSON.

use board_core::{Color, Placement};
use move_recorder::ClockState;
use serde::Serialize;

use super::alerts::{self, Alert};
use crate::desk::Desk;
use crate::event::{Event, Table};

#[derive(Debug, Serialize)]
pub(crate) struct Wall {
    version: u64,
    round: Option<u32>,
    /// Those that have started, and the one to start next.
    rounds: Vec<u32>,
    next: u32,
    /// What speaks against starting a round now.
    warnings: Vec<String>,
    /// The id by which the start of the latest round is undone.
    start_id: Option<u32>,
    problems: Vec<String>,
    /// The devices that have no seat in the round.
    unpaired: Vec<String>,
    /// Whether these are all the tiles, or only those that have changed.
    is_whole: bool,
    tiles: Vec<Tile>,
}

#[derive(Debug, Serialize)]
struct Tile {
    board: u32,
    source: String,
    white: Option<String>,
    black: Option<String>,
    squares: String,
    /// The last move, for the eye and for the arrow.
    last: Option<String>,
    arrow: Option<String>,
    result: Option<String>,
    clock: Option<Clock>,
    alerts: Vec<Alert>,
    /// The lower, the sooner it needs the arbiter.
    rank: u8,
}

#[derive(Debug, Serialize)]
struct Clock {
    white: f64,
    black: f64,
    running: Option<&'static str>,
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
        let is_unpaired =
            |key: &&String| event.knows(key) && seats.iter().all(|seat| seat.source != **key);
        Self {
            version: event.version,
            round,
            next: rounds.iter().max().map_or(1, |last| last.saturating_add(1)),
            rounds,
            warnings: warnings(event),
            start_id: event.rounds.last().map(|round| round.id),
            problems: desk.problems.all().map(str::to_owned).collect(),
            unpaired: event.devices.keys().filter(is_unpaired).cloned().collect(),
            is_whole,
            tiles: event
                .tables(round)
                .iter()
                .filter(is_news)
                .map(|table| Tile::new(desk, round, table))
                .collect(),
        }
    }
}

fn warnings(event: &Event) -> Vec<String> {
    let Some(round) = event.latest_round() else { return Vec::new() };
    let tables = event.tables(Some(round));
    let missing = tables.iter().filter(|table| table.game.last().result.is_none()).count();
    if missing == tables.len() && tables.iter().all(|table| table.game.plies() == 0) {
        vec![format!(
            "No game of round {round} has begun. Its games would get the next round's names."
        )]
    } else if missing > 0 {
        vec![format!("Round {round} lacks {missing} of its {} results.", tables.len())]
    } else {
        Vec::new()
    }
}

impl Tile {
    fn new(desk: &Desk, round: Option<u32>, table: &Table) -> Self {
        let event = &desk.event;
        let seat = &table.seat;
        let device = &event.devices[&seat.source];
        let game = table.game.last();
        let alerts = alerts::of(event, round, table);

        let last = game.plies().last();
        let is_running = table.game.is_open() && game.result.is_none();
        let is_awaited =
            event.latest_round() == round && table.device.is_none() && game.result.is_none();
        let clock = device.pulse.clock.filter(|_| is_running || is_awaited).map(|(clock, came)| {
            let passed = came.map_or(0.0, |came| desk.now() - came);
            let runs = |side| clock.state == ClockState::Running(side);
            let left = |side| f64::from(clock.left(side)) - if runs(side) { passed } else { 0.0 };
            let sides = [(Color::White, "white"), (Color::Black, "black")];
            let running = sides.into_iter().find_map(|(side, name)| runs(side).then_some(name));
            Clock { white: left(Color::White), black: left(Color::Black), running }
        });
        let placement: Placement = last.map_or(game.start.placement, |ply| ply.after.placement);
        Self {
            board: seat.number,
            source: seat.source.clone(),
            white: seat.tag("White").map(str::to_owned),
            black: seat.tag("Black").map(str::to_owned),
            squares: placement.to_string(),
            last: last.map(|ply| ply.to_string()),
            arrow: game.moves.last().map(|last| format!("{}{}", last.mv().from(), last.mv().to())),
            result: game.result.map(|result| result.to_string()),
            clock,
            rank: alerts.first().map_or(u8::MAX, |alert| alert.kind as u8),
            alerts,
        }
    }
}
