//! One game of the page.

use std::fmt;

use askama::Template;
use board_core::Color;
use boardwalk_text::Place;
use game_record::{Concern, ConcernKind, Game, NoteKind, Ply, Scene, Score, Status, concerns};

use crate::Album;
use crate::card::Card;
use crate::picture::Picture;
use crate::words::{self, counted};

/// One game: its errors, doubts and notes, and its moves to step through. It displays as HTML.
#[derive(Clone, Debug)]
pub struct Section {
    pub(crate) number: u64,
    pub(crate) continues: Option<u64>,
    /// White and Black, if either is named.
    pub(crate) players: Option<[String; 2]>,
    /// What needs checking, in a few words, and how much: 2 for an error, and at most 1 for a doubt.
    pub(crate) summary: String,
    pub(crate) urgency: f64,
    pub(crate) errors: Vec<String>,
    /// Each is a label and a value, which may be the user's own text.
    facts: Vec<(String, String)>,
    /// How many plies the scoresheet has before its first, if that is known.
    earlier_plies: Option<u32>,
    result_on_board: Option<Score>,
    /// The boards at which it broke, if it did.
    breaks: Vec<Card>,
    /// The least likely move is first.
    doubts: Vec<Card>,
    notes: Vec<Card>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    /// The move as it is written in a list of moves, and as it is written alone.
    label: String,
    name: String,
    is_doubtful: bool,
    picture: Picture,
}

#[derive(Template)]
#[template(path = "game.html")]
struct Html<'a> {
    game: &'a Section,
}

impl Section {
    /// The section for a game.
    pub fn new(game: &Game) -> Self {
        let plies: Vec<_> = game.plies().collect();
        let found = concerns(std::slice::from_ref(game), Scene::default());
        let doubted = found.iter().filter(|concern| concern.kind == ConcernKind::Doubt);
        let mut doubtful: Vec<_> = doubted
            .filter_map(|concern| plies.iter().find(|ply| ply.number == concern.ply))
            .collect();
        doubtful.sort_by(|a, b| a.recorded.probability().total_cmp(&b.recorded.probability()));
        let errors = errors(game, &found);
        let (breaks, notes): (Vec<_>, Vec<_>) =
            game.notes.iter().partition(|note| game.is_break(note));
        let is_set_up = game.notes.iter().any(|note| note.kind == NoteKind::SetUp);
        let is_numbered = !is_set_up || game.start.fullmove_number > 1;
        let players = ["White", "Black"].map(|side| game.tag(side));
        let counts = [(errors.len(), "error"), (doubtful.len(), "doubt"), (notes.len(), "note")];
        let counts: Vec<_> = counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| counted(count, noun))
            .collect();
        let start = Step {
            label: "Start".to_owned(),
            name: "Start".to_owned(),
            is_doubtful: false,
            picture: Picture::new(game.start.placement),
        };
        Self {
            number: game.number,
            continues: game.continues,
            players: players
                .iter()
                .any(Option::is_some)
                .then(|| players.map(|name| words::as_typed(name.unwrap_or("?")))),
            earlier_plies: is_numbered.then(|| game_record::half_moves(&game.start)),
            result_on_board: game.result_on_board(),
            breaks: breaks.into_iter().map(|note| Card::of_note(game, note, &plies)).collect(),
            summary: if counts.is_empty() {
                "Nothing to check".to_owned()
            } else {
                counts.join(", ")
            },
            urgency: if errors.is_empty() {
                doubtful.first().map_or(0.0, |ply| 1.0 - ply.recorded.probability())
            } else {
                2.0
            },
            errors,
            facts: facts(game, plies.last(), is_numbered),
            doubts: doubtful.into_iter().map(|ply| Card::of_doubt(game, ply)).collect(),
            notes: notes.into_iter().map(|note| Card::of_note(game, note, &plies)).collect(),
            steps: [start].into_iter().chain(plies.iter().map(Step::new)).collect(),
        }
    }

    /// The same with the photographs before and after whatever needs a look.
    #[must_use]
    pub fn with_photographs(mut self, album: &Album) -> Self {
        for card in [&mut self.breaks, &mut self.doubts, &mut self.notes].into_iter().flatten() {
            card.photographs = album.around(card.board);
        }
        self
    }
}

impl Step {
    fn new(ply: &Ply<'_>) -> Self {
        let recorded = ply.recorded;
        let is_numbered = ply.before.turn == Color::White || ply.number == 1;
        Self {
            label: if is_numbered { ply.to_string() } else { ply.san.to_string() },
            name: ply.to_string(),
            is_doubtful: !recorded.is_certain(),
            picture: Picture::new(ply.after.placement)
                .seen(recorded.board(), recorded.observed())
                .moves(&[recorded.mv()], recorded.alternatives()),
        }
    }
}

fn errors(game: &Game, concerns: &[Concern]) -> Vec<String> {
    let at = |place: Option<Place>| match (&game.file, place) {
        (Some(file), Some(place)) if file != "-" => format!(" ({file}, line {})", place.line),
        (_, Some(place)) => format!(" (line {})", place.line),
        (_, None) => String::new(),
    };
    let mut places = game.refusals.iter().map(|refusal| refusal.place);
    let mut errors = Vec::new();
    for Concern { kind, text, .. } in concerns {
        errors.push(match (kind, game.break_note()) {
            (ConcernKind::Broken, Some(note)) => {
                let place = game.fault.as_ref().and_then(|fault| fault.place);
                format!("{text}, at board {}{}", note.board, at(place))
            }
            (ConcernKind::Refused, _) => format!("{text}{}", at(places.next().flatten())),
            (ConcernKind::Broken | ConcernKind::WrongResult, _) => text.clone(),
            _ => continue,
        });
    }
    errors.iter().map(|error| words::sentence(error)).collect()
}

fn facts(game: &Game, last: Option<&Ply<'_>>, is_numbered: bool) -> Vec<(String, String)> {
    let moves = last.map_or(0, |last| {
        last.before.fullmove_number.saturating_sub(game.start.fullmove_number) + 1
    });
    let mut labels = vec![counted(moves as usize, "move")];
    labels.push(match (game.result, game.status) {
        (Some(result), _) => result.to_string(),
        (None, Status::InProgress) => "in progress".to_owned(),
        (None, _) => "no result".to_owned(),
    });
    if game.continues.is_some() && !is_numbered {
        labels.push("counted from the break until you enter numbered moves".to_owned());
    }
    let mut facts: Vec<_> = labels.into_iter().map(|label| (label, String::new())).collect();
    facts.extend(game.source.as_ref().map(|source| ("from ".to_owned(), words::as_typed(source))));
    let tags = game
        .tags
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "White" | "Black" | "Result" | "GameId"));
    facts.extend(tags.map(|(name, value)| (format!("{name}: "), words::as_typed(value))));
    facts
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Html { game: self }.fmt(f)
    }
}
