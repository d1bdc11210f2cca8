//! The wall of boards, as JSON.

use board_core::Color;
use board_phones::{Phone, Wish};
use move_recorder::ClockState;
use serde::Serialize;

use crate::desk::{Desk, Waiting};
use crate::event::alerts::{self, Alert};
use crate::event::{Device, Event, Recording, Seat, SectionRound, Table, blank};
use crate::plan::{listed, phones};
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
    start_id: Option<u64>,
    problems: Vec<String>,
    requests: Vec<Request>,
    sections: Vec<Section>,
    /// The seconds by which the public is behind.
    delay: f64,
    /// The devices that have no seat in the round.
    unpaired: Vec<String>,
    /// Whether these are all the seats' tiles, or only those that have changed.
    is_whole: bool,
    tiles: Vec<Tile>,
    /// The games that are being played with no seat. Before the first round, each device has such a tile.
    unseated: Vec<Tile>,
    /// The tiles of other rounds that are still being played, and need the arbiter.
    elsewhere: Vec<Tile>,
    /// The other rounds that have passed and lack results, each with the words that name those.
    unfinished: Vec<(u32, String)>,
}

/// A phone that waits for the arbiter's consent.
#[derive(Debug, Serialize)]
struct Request {
    phone: Phone,
    wish: Wish,
    words: String,
}

/// How one section's round stands.
#[derive(Debug, Serialize)]
struct Section {
    name: String,
    games: usize,
    /// The boards that lack a result.
    missing: Vec<u32>,
    broadcast: String,
}

#[derive(Debug, Serialize)]
struct Tile {
    round: Option<u32>,
    seat: Option<String>,
    source: Option<String>,
    #[serde(flatten)]
    summary: Summary,
    alerts: Vec<Alert>,
}

impl Wall {
    /// The wall of a round, for a page that has it as of a version.
    pub(crate) fn new(desk: &Desk, round: Option<u32>, since: u64) -> Self {
        let (event, layout) = (&desk.event, desk.event.layout());
        let is_whole = since < event.arranged || since > event.version;
        let is_news = |table: &&Table| {
            is_whole
                || table.stamp > since
                || device_of(event, table).is_some_and(|device| device.changed > since)
        };
        let tables = round.map_or(&[][..], |round| event.seating.of_round(round));
        let parts = round.map(|round| event.seating.parts_of(round)).unwrap_or_default();
        let others =
            layout.rounds.iter().map(|other| other.number).filter(|&other| Some(other) != round);
        let passed = others.clone().filter(|&other| layout.has_passed(other));
        let latest = layout.latest_round();
        let start = event
            .changes
            .iter()
            .rfind(|change| latest.is_some() && change.started_round() == latest);
        let is_unpaired =
            |source: &&String| round.is_some_and(|round| layout.user(round, source).is_none());
        Self {
            version: event.version,
            round,
            rounds: layout.rounds.iter().map(|round| round.number).collect(),
            next: layout.next_round(),
            is_next_paired: event.seating.coming_round() == Some(layout.next_round()),
            warnings: warnings(event),
            start_id: start.map(|change| change.id),
            problems: desk.problems.all().map(str::to_owned).collect(),
            requests: desk
                .waiting
                .iter()
                .filter_map(|waiting| Request::new(event, waiting))
                .collect(),
            sections: parts.iter().map(|part| Section::new(desk, part)).collect(),
            delay: event.delay.seconds.unwrap_or(0.0),
            unpaired: event.devices.keys().filter(is_unpaired).cloned().collect(),
            is_whole,
            tiles: tables.iter().filter(is_news).map(|table| Tile::new(desk, table)).collect(),
            unseated: unseated(desk),
            elsewhere: others.flat_map(|other| needy(desk, other)).collect(),
            unfinished: passed
                .filter_map(|other| Some((other, lacking(event, other, |table| !table.is_open)?)))
                .collect(),
        }
    }
}

fn device_of<'a>(event: &'a Event, table: &Table) -> Option<&'a Device> {
    event.devices.get(table.seat().device.as_ref()?)
}

/// The tiles of a round that is not shown whose games are not over, and need the arbiter.
fn needy(desk: &Desk, round: u32) -> impl Iterator<Item = Tile> {
    let has_passed = desk.event.layout().has_passed(round);
    let live = desk
        .event
        .seating
        .of_round(round)
        .iter()
        .filter(move |table| !has_passed || table.is_running());
    live.map(|table| Tile::new(desk, table)).filter(|tile| !tile.alerts.is_empty())
}

fn unseated(desk: &Desk) -> Vec<Tile> {
    let event = &desk.event;
    let round = event.layout().latest_round();
    let mut tiles = Vec::new();
    for (source, device) in &event.devices {
        if round.is_some_and(|round| event.layout().user(round, source).is_some()) {
            continue;
        }
        let is_free = |game: &&Recording| {
            let named = game.named(source);
            game.is_running()
                && !event.seating.is_discarded(source, game)
                && event.seating.holder(&named).is_none()
        };
        let game = match device.games().last().filter(is_free) {
            Some(recording) => recording.game.clone(),
            None if round.is_none() => blank(event.options.variant).into(),
            None => continue,
        };
        tiles.push(Tile {
            round,
            seat: None,
            source: Some(source.clone()),
            summary: Summary::new(&Seat::default(), &game, faces(desk, device)),
            alerts: alerts::of_unseated(round, &game, device),
        });
    }
    tiles
}

/// Names those of some boards of a round that lack a result, if any does.
fn lacking(event: &Event, round: u32, counts: impl Fn(&Table) -> bool) -> Option<String> {
    let missing =
        event.seating.of_round(round).iter().filter(|table| table.lacks_result() && counts(table));
    let names: Vec<_> = missing.map(|table| table.seat().pairing.name()).collect();
    (!names.is_empty())
        .then(|| format!("Round {round} lacks the result of {}.", listed(&names, ", ")))
}

fn warnings(event: &Event) -> Vec<String> {
    let (seating, next) = (&event.seating, event.layout().next_round());
    let latest = event.layout().latest_round();
    let mut warnings = Vec::new();
    if let Some(round) = latest {
        if seating.of_round(round).iter().any(Table::is_played) {
            warnings.extend(lacking(event, round, |_| true));
        } else {
            warnings.push(format!(
                "No game of round {round} has begun. Its games would get the next round's names."
            ));
        }
    }
    if !seating.is_paired(next) {
        let has_pairings = seating.paired_rounds().any(|round| seating.is_paired(round));
        warnings.extend(has_pairings.then(|| format!("Round {next} has no pairings yet.")));
        return warnings;
    }
    let earlier = latest
        .filter(|&round| seating.is_paired(round))
        .into_iter()
        .flat_map(|round| seating.parts_of(round));
    for SectionRound { section, .. } in earlier.filter(|part| !part.section.is_empty()) {
        if seating.of_part(&SectionRound::new(next, &section)).is_empty() {
            warnings.push(format!("{section} has no pairings for round {next} yet."));
        }
    }
    if seating.of_round(next).iter().all(|table| table.seat().device.is_none()) {
        warnings.push(format!("No board of round {next} has a device yet."));
    }
    warnings
}

impl Request {
    fn new(event: &Event, Waiting { phone, wish, .. }: &Waiting) -> Option<Self> {
        let seat = phones::wished(event, wish).ok()?.seat();
        let device = seat.device.as_ref().and_then(|source| event.devices.get(source));
        let state = match device.map(|device| (&device.name, &device.health.trouble)) {
            Some((_, Some(trouble))) => format!("{trouble}."),
            Some((name, None)) => format!("It would replace {name}, which is working."),
            None => "It would see the game there.".to_owned(),
        };
        let words =
            format!("The phone {} asks to film {}. {state}", phone.code(), seat.pairing.name());
        Some(Self { phone: phone.clone(), wish: wish.clone(), words })
    }
}

impl Section {
    fn new(desk: &Desk, part: &SectionRound) -> Self {
        let tables = desk.event.seating.of_part(part);
        let missing = tables.iter().filter(|table| table.result.is_none());
        let standing = desk.standings.get(part);
        Self {
            name: part.section.clone(),
            games: tables.len(),
            missing: missing.map(|table| table.seat().pairing.number).collect(),
            broadcast: standing
                .map(|standing| standing.words(desk.event.stamp_of(part)))
                .unwrap_or_default(),
        }
    }
}

/// A device's clock as it stands now.
fn faces(desk: &Desk, device: &Device) -> Option<Faces> {
    let running = match device.health.clock?.0.state {
        ClockState::Running(Color::White) => Some("white"),
        ClockState::Running(Color::Black) => Some("black"),
        _ => None,
    };
    let left = |side| device.health.left(side, desk.now());
    Some(Faces { white: left(Color::White)?, black: left(Color::Black)?, running })
}

impl Tile {
    fn new(desk: &Desk, table: &Table) -> Self {
        let seat = table.seat();
        let is_awaited = !table.is_played() && !desk.event.layout().has_passed(seat.id.round);
        let device = device_of(&desk.event, table).filter(|_| table.is_running() || is_awaited);
        Self {
            round: Some(seat.id.round),
            seat: Some(seat.id.name.clone()),
            source: seat.device.clone(),
            summary: Summary::new(seat, &table.game, device.and_then(|device| faces(desk, device))),
            alerts: alerts::of(&desk.event, table),
        }
    }
}
