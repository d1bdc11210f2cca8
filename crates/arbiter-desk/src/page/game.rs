//! One board's game to check and correct, as JSON.

use move_recorder::review::Section;
use serde::Serialize;

use crate::event::{Event, Table};
use crate::whole::WholeGame;

/// How many plies of a game tell it from the others of its board.
const PLIES_SHOWN: usize = 4;

#[derive(Debug, Serialize)]
pub(crate) struct View {
    /// Its section of the review page, and a snapshot that names the game.
    pub(crate) html: String,
    game: u64,
    /// Whether the board recorded nothing of it, and whether it is not the round's.
    is_scoresheet: bool,
    is_aside: bool,
    /// What the device last sent.
    squares: String,
    /// The answers to a claim of a draw.
    claims: Vec<String>,
    pub(crate) games: Vec<Listed>,
    decisions: Vec<Decided>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Listed {
    game: u64,
    words: String,
    is_chosen: bool,
    /// What taking it would do to another round.
    pub(crate) warning: Option<String>,
}

#[derive(Debug, Serialize)]
struct Decided {
    id: u32,
    words: String,
}

impl View {
    /// The view of a device's game in a round, or of its game with a snapshot.
    pub(crate) fn new(
        event: &mut Event,
        round: Option<u32>,
        source: &str,
        snapshot: Option<u64>,
    ) -> Option<Self> {
        let table = event.table(round, source).cloned();
        let is_chosen = |anchor: u64| {
            table.as_ref().is_some_and(|table| table.device.is_some() && table.game.has(anchor))
        };
        let latest = event.devices.get(source)?.games().last().map(|game| game.anchor());
        let asked = if table.is_none() { snapshot.or(latest) } else { snapshot };
        let asked = asked.filter(|&snapshot| !is_chosen(snapshot));
        let aside = asked.and_then(|snapshot| match event.holder(snapshot) {
            Some((_, other)) => Some(other.game.clone()),
            None => event.aside_game(snapshot).map(|(game, _)| game),
        });

        let event = &*event;
        let blank = WholeGame::blank(event.options.variant);
        let shown = aside.as_ref().or(table.as_ref().map(|table| &table.game)).unwrap_or(&blank);
        let section = |part: &move_recorder::Game| match &table {
            Some(table) if aside.is_none() => {
                Section::new(&event.label(part.clone(), round, &table.seat)).to_string()
            }
            _ => Section::new(part).to_string(),
        };
        let listed = |game: &WholeGame| {
            let holder = event.holder(game.anchor());
            let other_round =
                holder.map(|(held_in, _)| held_in).filter(|&held_in| Some(held_in) != round);
            Listed {
                game: game.anchor(),
                words: describe(
                    event.round_of(game),
                    holder.map_or(game, |(_, table)| &table.game),
                ),
                is_chosen: is_chosen(game.anchor()),
                warning: other_round.map(|round| {
                    format!("This is round {round}'s game. If you take it, that round loses it.")
                }),
            }
        };
        let device = &event.devices[source];
        Some(Self {
            html: section(shown),
            game: shown.anchor(),
            is_scoresheet: aside.is_none()
                && table.as_ref().is_none_or(|table| table.device.is_none()),
            is_aside: aside.is_some(),
            squares: device.health.squares.clone(),
            claims: claims(shown),
            games: device.games().iter().rev().map(listed).collect(),
            decisions: decisions(event, table.as_ref(), source),
        })
    }
}

fn claims(game: &WholeGame) -> Vec<String> {
    let mut claims = game.claims();
    if !game.gaps.is_empty() {
        claims.push(
            "The record broke, so these answers count only from there. Check the scoresheet."
                .to_owned(),
        );
    } else if game.moves.iter().any(|recorded| !recorded.is_certain() || recorded.is_inferred()) {
        claims.push(
            "Some moves were not seen for certain. Check them against the scoresheet.".to_owned(),
        );
    }
    claims
}

/// The rulings for a seat and for its device, the latest first.
fn decisions(event: &Event, table: Option<&Table>, source: &str) -> Vec<Decided> {
    let seat = table.map(|table| &table.seat.id);
    let own = event.rulings.standing.iter().filter(|ruling| {
        ruling.serialnr == source || (seat.is_some() && ruling.seat.as_ref() == seat)
    });
    own.rev().map(|ruling| Decided { id: ruling.id, words: ruling.words.clone() }).collect()
}

fn describe(round: Option<u32>, game: &WholeGame) -> String {
    let when =
        round.map_or("Before the first round".to_owned(), |round| format!("During round {round}"));
    let opening: Vec<_> = game.plies().take(PLIES_SHOWN).map(|ply| ply.san.to_string()).collect();
    let result = game.result.map_or("no result".to_owned(), |result| result.to_string());
    format!(
        "{when}: {}\u{2026} to move {}, {result}",
        opening.join(" "),
        game.moves.len().div_ceil(2)
    )
}
