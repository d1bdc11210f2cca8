//! What the page shows of a recording.

use std::collections::BTreeMap;

use move_recorder::board_core::{Position, Standard};
use move_recorder::review::{Album, Section};
use move_recorder::{Game, InvalidTag, Tag, Tags};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::recording::Recording;

/// What the player has entered: for the number of a game, the values of some tags.
/// The numbers are text, as the keys of JSON are.
pub(crate) type Details = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Debug, Serialize)]
pub(crate) struct View {
    games: Vec<Listed>,
    shown: Option<Shown>,
    problems: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Listed {
    number: u64,
    plies: usize,
    pgn: String,
}

#[derive(Debug, Serialize)]
struct Shown {
    number: u64,
    html: String,
    last_move: Option<String>,
    analysis: String,
}

pub(crate) fn of(
    recording: &mut Recording,
    wanted: Option<u64>,
    details: &Details,
) -> Result<View, InvalidTag> {
    recording.session.updates();
    let games = recording.session.games().map(|game| with_details(game.clone(), details));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    // Pieces that are set up again after a game do not take its place on the page.
    let latest = games.iter().rfind(|game| !game.moves.is_empty()).or(games.last());
    let shown = games.iter().find(|game| Some(game.number) == wanted).or(latest);
    let listed =
        |game: &Game| Listed { number: game.number, plies: game.moves.len(), pgn: game.pgn() };
    Ok(View {
        games: games.iter().map(listed).collect(),
        shown: shown.map(|game| Shown::new(game, &recording.album)),
        problems: recording.problems(),
    })
}

fn with_details(mut game: Game, details: &Details) -> Result<Game, InvalidTag> {
    let mut tags = Tags::default();
    for (name, value) in details.get(&game.number.to_string()).into_iter().flatten() {
        if !value.trim().is_empty() {
            tags.add(Tag::new(name, value.trim())?);
        }
    }
    tags.apply(&mut game);
    Ok(game)
}

impl Shown {
    fn new(game: &Game, album: &Album) -> Self {
        Self {
            number: game.number,
            html: Section::new(game).with_photographs(album).to_string(),
            last_move: game.plies().last().map(|ply| ply.to_string()),
            analysis: analysis_link(game),
        }
    }
}

/// Lichess reads the rest of this address as PGN, with `_` for a space. It is given no names.
fn analysis_link(game: &Game) -> String {
    let mut words = Vec::new();
    if game.start != Position::<Standard>::initial().setup() {
        words.push(format!("[FEN \"{}\"]", game.start));
    }
    // A plus sign in an address may be taken for a space, and the marks of check say nothing.
    words.extend(game.plies().map(|ply| ply.san.to_string().replace(['+', '#'], "")));
    let encoded = words.iter().map(|word| utf8_percent_encode(word, NON_ALPHANUMERIC).to_string());
    format!("https://lichess.org/analysis/pgn/{}", encoded.collect::<Vec<_>>().join("_"))
}
