//! One board's game to check and correct, as JSON.

use anyhow::Context;
use move_recorder::review::{Album, Section};
use move_recorder::{Game, Verdict};
use serde::Serialize;

use super::setup::Undoable;
use crate::event::{Author, Change, Edit, Event, GameRef, Recording, Table, blank};
use crate::plan::{Place, counted};

/// How many plies of a game tell it from the others of its board.
const PLIES_SHOWN: usize = 4;

#[derive(Debug, Serialize)]
pub(crate) struct View {
    /// Its section of the review page, and the game if a device recorded it.
    html: String,
    game: Option<GameRef>,
    /// The name of the seat that is open, and whether the game is another than its own.
    seat: Option<String>,
    is_aside: bool,
    /// What the device last sent.
    squares: String,
    /// The answers to a claim of a draw.
    claims: Vec<String>,
    games: Vec<Listed>,
    decisions: Vec<Undoable>,
}

#[derive(Debug, Serialize)]
struct Listed {
    game: GameRef,
    words: String,
    is_chosen: bool,
}

impl View {
    /// The view of a seat's game, or of another that is `asked` for. A device with no seat shows its latest.
    /// `photograph` gives the address of a snapshot's, if it has one.
    pub(crate) fn new(
        event: &mut Event,
        place: &Place,
        asked: Option<GameRef>,
        photograph: impl Fn(u64) -> Option<String>,
    ) -> anyhow::Result<Self> {
        let own = place.table(event).ok().cloned();
        let source = match &own {
            Some(table) => table.seat().device.clone(),
            None => Some(
                place
                    .source
                    .clone()
                    .filter(|source| event.devices.contains_key(source))
                    .context("There is no such board.")?,
            ),
        };
        let recorder = own.as_ref().and_then(Table::game_ref).map(|game| game.source);
        let other_recorder = recorder.filter(|recorder| Some(recorder) != source.as_ref());
        let games = listed(event, own.as_ref(), source.iter().chain(&other_recorder));
        let latest = games.first().map(|listed| listed.game.clone()).filter(|_| own.is_none());
        let other =
            asked.or(latest).filter(|game| own.as_ref().is_none_or(|table| !table.holds(game)));
        let other = other.and_then(|game| event.table_with(&game).ok());

        let shown = other.as_ref().or(own.as_ref());
        let game = match shown {
            Some(table) if other.is_none() => event.label(Game::clone(&table.game), table.seat()),
            Some(table) => Game::clone(&table.game),
            None => blank(event.options.variant),
        };
        let device = source.and_then(|source| event.devices.get(&source));
        let is_listed =
            |change: &&Change| shown.is_some_and(|table| is_about(event, change, table));
        Ok(Self {
            html: Section::new(&game).with_photographs(&album(&game, photograph)).to_string(),
            game: shown.and_then(Table::game_ref),
            seat: own.as_ref().map(|table| table.seat().id.name.clone()),
            is_aside: other.is_some() || own.is_none(),
            squares: device.map(|device| device.health.shown()).unwrap_or_default(),
            claims: claims(&game),
            games,
            decisions: event.changes.iter().rev().filter(is_listed).map(Undoable::new).collect(),
        })
    }
}

fn album(game: &Game, photograph: impl Fn(u64) -> Option<String>) -> Album {
    let moves = game.moves.iter().map(|recorded| recorded.board);
    let gaps = game.gaps.iter().map(|gap| gap.resumption.map_or(gap.board, |next| next.board));
    let notes = game.notes.iter().map(|note| note.board);
    let mut album = Album::default();
    for snapshot in moves.chain(gaps).chain(notes).chain([game.first_board]) {
        if let Some(address) = photograph(snapshot) {
            album.link(snapshot, address);
        }
    }
    album
}

/// The games of some devices, the latest first.
fn listed<'a>(
    event: &Event,
    own: Option<&Table>,
    sources: impl Iterator<Item = &'a String>,
) -> Vec<Listed> {
    let mut games = Vec::new();
    for (source, device) in sources.filter_map(|source| event.devices.get_key_value(source)) {
        for recording in
            device.games().iter().rev().filter(|game| !event.seating.is_discarded(source, game))
        {
            let game = recording.named(source);
            let is_chosen = own.is_some_and(|table| table.holds(&game));
            games.push(Listed {
                words: describe(event, recording, event.seating.holder(&game)),
                game,
                is_chosen,
            });
        }
    }
    games
}

fn claims(game: &Game) -> Vec<String> {
    let mut claims = game.claims();
    if !game.gaps.is_empty() {
        claims.push(
            "Moves are missing, so these answers count only from there. Check the scoresheet."
                .to_owned(),
        );
    } else if game.moves.iter().any(|recorded| !recorded.is_certain() || recorded.is_inferred()) {
        claims.push(
            "Some moves were not seen for certain. Check them against the scoresheet.".to_owned(),
        );
    }
    claims
}

/// Whether the arbiter made a change for a table: for its seat, for its game, or to drop one from its device.
fn is_about(event: &Event, change: &Change, table: &Table) -> bool {
    let seat = table.seat();
    let is_own = |edit: &Edit| match edit {
        Edit::Seat(id, _) => *id == seat.id,
        Edit::Decide(decision) if decision.verdict == Verdict::Discard => {
            decision.source == seat.device
                && event.layout().round_at(decision.snapshot) == Some(seat.id.round)
        }
        _ => false,
    };
    let is_of_game = table.makings.decisions.iter().any(|(id, _)| *id == change.id);
    change.by == Author::Arbiter && (is_of_game || change.edits.iter().any(is_own))
}

fn describe(event: &Event, recording: &Recording, holder: Option<&Table>) -> String {
    let when = match (holder.map(Table::seat), event.layout().round_at(recording.outline.began)) {
        (Some(seat), _) => format!("Round {}, {}", seat.id.round, seat.pairing.name()),
        (None, Some(round)) => format!("Kept aside during round {round}"),
        (None, None) => "Before the first round".to_owned(),
    };
    let game = holder.map_or(&recording.game, |table| &table.game);
    let opening: Vec<_> = game.plies().take(PLIES_SHOWN).map(|ply| ply.san.to_string()).collect();
    let result = game.result.map_or("no result".to_owned(), |result| result.to_string());
    format!(
        "{when}: {}\u{2026} {}, {result}",
        opening.join(" "),
        counted(game.moves.len().div_ceil(2), "move")
    )
}
