//! One board's game to check and correct, as JSON.

use move_recorder::review::Section;
use serde::Serialize;

use crate::event::{Event, Origin, Played};
use crate::pairings::Seat;

/// How many plies of a game tell it from the others of its board.
const PLIES_SHOWN: usize = 4;

#[derive(Debug, Serialize)]
pub(super) struct View {
    /// The sections of the review page, one for each part.
    html: String,
    /// Whether the board recorded nothing of it, and whether it is not the round's.
    is_scoresheet: bool,
    is_aside: bool,
    /// What the device last sent.
    squares: String,
    games: Vec<Listed>,
    decisions: Vec<Decided>,
}

#[derive(Debug, Serialize)]
struct Listed {
    number: u64,
    words: String,
    is_chosen: bool,
}

#[derive(Debug, Serialize)]
struct Decided {
    id: u32,
    words: String,
}

impl View {
    /// The view of a device's game in a round, or of its game with a number.
    pub(super) fn new(
        event: &Event,
        round: Option<u32>,
        source: &str,
        number: Option<u64>,
    ) -> Option<Self> {
        let device = event.devices.get(source)?;
        let seat: Option<Seat> = event.seats(round).into_iter().find(|seat| seat.source == source);
        let chosen = device.game_in(event.window(round, source))?;
        let games = device.played();
        let shown = games.iter().find(|played| Some(played.origin) == number.map(Origin::Board));
        let shown = shown.unwrap_or(&chosen);
        let is_aside = shown.origin != chosen.origin;
        let section = |part: &move_recorder::Game| {
            let mut game = part.clone();
            if let Some(seat) = seat.as_ref().filter(|_| !is_aside) {
                event.label(&mut game, round, seat);
            }
            Section::new(&game).to_string()
        };
        let listed = |played: &Played<'_>| Listed {
            number: played.first.number,
            words: describe(event, source, played),
            is_chosen: played.origin == chosen.origin,
        };
        let decisions = device.decisions.iter().rev();
        Some(Self {
            html: shown.parts().map(section).collect(),
            is_scoresheet: shown.origin == Origin::Scoresheet,
            is_aside,
            squares: device.pulse.squares.clone(),
            games: games.iter().rev().map(listed).collect(),
            decisions: decisions
                .map(|made| Decided { id: made.id, words: made.words.clone() })
                .collect(),
        })
    }
}

fn describe(event: &Event, source: &str, played: &Played<'_>) -> String {
    let mut rounds = event.rounds.iter().map(|round| round.number);
    let when = match rounds.find(|&round| played.is_in(event.window(Some(round), source))) {
        Some(round) => format!("During round {round}"),
        None => "Before the first round".to_owned(),
    };
    let opening: Vec<_> =
        played.first.plies().take(PLIES_SHOWN).map(|ply| ply.san.to_string()).collect();
    let moves = played.parts().map(|part| part.moves.len()).sum::<usize>().div_ceil(2);
    let result = played.last().result.map_or("no result".to_owned(), |result| result.to_string());
    format!("{when}: {}\u{2026} to move {moves}, {result}", opening.join(" "))
}
