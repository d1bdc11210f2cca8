//! What about a board needs the arbiter: the concerns of its game, and what only the event knows.

use move_recorder::{ClockState, ConcernKind, Scene};
use serde::Serialize;
use serde_json::{Value, json};

use crate::event::{Device, Event, Table};
use crate::journal::Kind as Ruled;
use crate::whole::WholeGame;

/// The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    IllegalMove,
    /// A flag has fallen, or the Laws have drawn the game.
    Law,
    Broken,
    Question,
    Silent,
    NoResult,
    Doubt,
}

#[derive(Debug, Serialize)]
pub(crate) struct Alert {
    pub(crate) kind: Kind,
    pub(crate) text: String,
    /// What one press can do about it: each is an action of the page, less its round and source.
    pub(crate) offers: Vec<Value>,
}

impl Alert {
    fn new(kind: Kind, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self { kind, text, offers: Vec::new() }
    }

    fn question(text: String, mut offers: Vec<Value>) -> Self {
        offers.push(json!({"action": "keep", "game": 0, "words": "Keep the game as it is"}));
        Self { offers, ..Self::new(Kind::Question, text) }
    }
}

fn take(game: u64, keeps_result: bool, words: &str) -> Value {
    json!({"action": "take", "game": game, "keeps_result": keeps_result, "words": words})
}

/// The alerts of a table in a round, the most urgent first.
pub(crate) fn of(event: &Event, round: Option<u32>, table: &Table) -> Vec<Alert> {
    let device = &event.devices[&table.seat.source];
    let is_latest = event.latest_round() == round;
    let mut alerts = concerns(&table.game, device);
    if table.seat.has_device() && (is_latest || table.game.is_open()) {
        alerts.extend(silence(table, device));
    }
    alerts.extend(lost_rulings(event, table));
    alerts.extend(other_source(event, round, table));
    alerts.extend(other_players(event, table));
    alerts.extend(other_result(table));
    if is_latest
        && round.is_some()
        && let Some(game) = other_game(event, table, device)
    {
        let is_late = event.round_of(game) != round;
        let text = if is_late {
            "a game that began before the round is still on the board"
        } else {
            "another game is being played on this board, or has been"
        };
        let mut offer = take(game.anchor(), false, "Take the game on the board");
        offer["is_late"] = is_late.into();
        alerts.push(Alert::question(text.to_owned(), vec![offer]));
        alerts.extend(illegal_moves(game, device));
    }
    let is_awaited = is_latest && table.device.is_none() && table.game.result.is_none();
    if is_awaited
        && round.is_some()
        && let Some(game) = &device.unbegun
    {
        alerts.extend(illegal_moves(game, device));
    }
    alerts.sort_by_key(|alert| alert.kind);
    alerts
}

fn concerns(game: &WholeGame, device: &Device) -> Vec<Alert> {
    let is_clock_stopped =
        device.health.clock.is_some_and(|(clock, _)| clock.state == ClockState::Stopped);
    let scene = Scene {
        is_in_motion: !device.health.is_at_rest,
        is_clock_stopped,
        flagged: device.health.flagged,
        is_live: game.is_open(),
    };
    let mut concerns = game.concerns(scene);
    concerns.dedup_by(|later, first| {
        later.kind == ConcernKind::Doubt && first.kind == ConcernKind::Doubt
    });
    let alerts = concerns.into_iter().map(|concern| match concern.kind {
        ConcernKind::IllegalMove => Alert::new(Kind::IllegalMove, concern.text),
        ConcernKind::Flag | ConcernKind::Drawn => Alert::new(Kind::Law, concern.text),
        ConcernKind::Broken => {
            Alert::new(Kind::Broken, concern.text + ". It is published only up to its first break")
        }
        ConcernKind::LateStart => Alert::new(Kind::Broken, concern.text),
        ConcernKind::NoResult => Alert::new(Kind::NoResult, concern.text),
        ConcernKind::Doubt => Alert::new(Kind::Doubt, concern.text),
        _ => Alert::new(Kind::Question, concern.text),
    });
    alerts.collect()
}

fn illegal_moves(game: &WholeGame, device: &Device) -> impl Iterator<Item = Alert> {
    concerns(game, device).into_iter().filter(|alert| alert.kind == Kind::IllegalMove)
}

fn silence(table: &Table, device: &Device) -> Option<Alert> {
    let game = &table.game;
    let is_running = game.is_open();
    if game.result.is_some() || (game.began().is_some() && !is_running) {
        return None;
    }
    let text = match (&device.health.trouble, &device.health.unread) {
        (Some(trouble), _) => format!("Silent. {trouble}"),
        (_, Some(error)) => format!("It sent no board: {error}"),
        _ if device.health.squares.is_empty() => "Silent. It has sent nothing yet".to_owned(),
        _ if is_running && device.health.is_silent => {
            "Silent. It has sent nothing for long".to_owned()
        }
        _ => return None,
    };
    Some(Alert::new(Kind::Silent, text))
}

/// The rulings whose game cannot be found.
fn lost_rulings(event: &Event, table: &Table) -> Vec<Alert> {
    let mut alerts = Vec::new();
    for ruling in &event.rulings.standing {
        let is_lost = match (&ruling.seat, &ruling.kind) {
            (Some(seat), kind) => {
                *seat == table.seat.id
                    && (table.astray.contains(&ruling.id) || *kind == Ruled::Unplaced)
            }
            (None, _) if ruling.serialnr != table.seat.source => false,
            (None, Ruled::Decide(decision)) => event.game_at(decision.snapshot).is_none(),
            (None, _) => true,
        };
        if is_lost {
            let text =
                format!("a decision no longer holds, as its game is not found: {}", ruling.words);
            let undo = json!({"action": "undo", "id": ruling.id, "words": "Undo that decision"});
            alerts.push(Alert { offers: vec![undo], ..Alert::new(Kind::Question, text) });
        }
    }
    alerts
}

/// The table has changed the source of a game that cannot follow by itself.
fn other_source(event: &Event, round: Option<u32>, table: &Table) -> Option<Alert> {
    let source = &table.seat.source;
    let recorder = table.device.as_ref().filter(|&key| key != source)?;
    if !table.is_kept && table.decisions.is_empty() {
        let text = format!(
            "the game is as {recorder} last had it, and goes on once {source} shows its position"
        );
        return Some(Alert::new(Kind::Question, text));
    }
    if event
        .rulings
        .of_seat(&table.seat.id)
        .any(|ruling| ruling.kind == Ruled::Keep && ruling.serialnr == *source)
    {
        return None;
    }
    let game = event.own_game(round, source, &[]).map_or(0, |game| game.anchor());
    let mut offers = vec![take(game, false, &format!("Take the game of {source}"))];
    if let Some(result) = table.game.result {
        offers
            .insert(0, take(game, true, &format!("Take the moves of {source}, and keep {result}")));
    }
    Some(Alert::question(
        format!("its source is now {source}, but its game was recorded by {recorder}"),
        offers,
    ))
}

/// The table has given a game that was ruled on to two other players.
fn other_players(event: &Event, table: &Table) -> Option<Alert> {
    let then = &event.rulings.of_seat(&table.seat.id).next_back()?.players;
    let now = table.seat.players();
    let is_other = !then.is_empty() && then.iter().all(|player| !now.contains(player));
    is_other.then(|| {
        Alert::question(
            format!("what was decided here was decided for {}", then.join(" and ")),
            Vec::new(),
        )
    })
}

/// The table gives a result that the game does not have.
fn other_result(table: &Table) -> Option<Alert> {
    let (listed, own) = (table.seat.listed_result()?, table.game.result?);
    let is_other = listed != own && (listed.winner().is_none() || listed.winner() != own.winner());
    is_other.then(|| {
        Alert::new(Kind::Question, format!("the pairings give {listed}, but the game has {own}"))
    })
}

/// A game on the board that may be the real one, and that the arbiter has not been asked about.
fn other_game<'a>(event: &Event, table: &Table, device: &'a Device) -> Option<&'a WholeGame> {
    let own = &table.game;
    let answered = event.rulings.of_seat(&table.seat.id).filter_map(|ruling| match ruling.kind {
        Ruled::Keep | Ruled::Take { .. } => Some(ruling.after),
        Ruled::Discard { snapshot } => Some(snapshot),
        _ => None,
    });
    let answered = answered.max();
    device.games().iter().rfind(|game| {
        let is_running = game.is_open() && game.result.is_none();
        let is_longer = game.moves.len() > own.moves.len();
        // This goes through every table, so it is asked last.
        let holder = || event.holder(game.anchor());
        let is_rival = if game.has(own.anchor()) {
            // What looked like its result was none.
            table.is_kept
                && is_running
                && is_longer
                && !event.rulings.sheet(&table.seat.id).ends_game()
        } else if event.round_of(game) == event.latest_round() {
            game.began() > own.began() && (is_running || is_longer) && holder().is_none()
        } else {
            is_running
                && own.began().is_none()
                && holder().is_none_or(|(_, other)| other.game.result.is_none())
        };
        is_rival && !game.moves.is_empty() && game.began() > answered && !event.is_dropped(game)
    })
}
