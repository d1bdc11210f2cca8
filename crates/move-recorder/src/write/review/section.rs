//! One game of the page.

use std::fmt;

use askama::Template;
use board_core::Color;
use cli_support::{Place, printable};

use super::card::Card;
use super::picture::Picture;
use super::words::{self, counted};
use crate::{Game, Ply, Status};

/// One game: its errors, doubts and notes, and its moves to step through. It displays as HTML.
#[derive(Clone, Debug)]
pub struct Section {
    pub(super) number: u64,
    pub(super) title: String,
    /// What needs checking, in a few words, and how much: 2 for an error, and at most 1 for a doubt.
    pub(super) summary: String,
    pub(super) urgency: f64,
    pub(super) errors: Vec<String>,
    facts: String,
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
        let mut doubtful: Vec<_> = plies.iter().filter(|ply| !ply.recorded.is_certain()).collect();
        doubtful.sort_by(|a, b| a.recorded.probability().total_cmp(&b.recorded.probability()));
        let errors = errors(game, plies.last());
        let counts =
            [(errors.len(), "error"), (doubtful.len(), "doubt"), (game.notes.len(), "note")];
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
            title: words::title(game),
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
            facts: facts(game, plies.last()),
            doubts: doubtful.into_iter().map(|ply| Card::of_doubt(game, ply)).collect(),
            notes: game.notes.iter().map(|note| Card::of_note(game, note, &plies)).collect(),
            steps: [start].into_iter().chain(plies.iter().map(Step::new)).collect(),
        }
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

fn errors(game: &Game, last: Option<&Ply<'_>>) -> Vec<String> {
    let at = |place: Option<Place>| match (&game.file, place) {
        (Some(file), Some(place)) if file != "-" => format!(" ({file}, line {})", place.line),
        (_, Some(place)) => format!(" (line {})", place.line),
        (_, None) => String::new(),
    };
    let mut errors = Vec::new();
    if game.status == Status::Broken {
        let when = last.map_or("at its start".to_owned(), |last| format!("after {last}"));
        errors.push(match &game.fault {
            Some(fault) => format!("the game broke {when}: {fault}{}", at(fault.place)),
            None => format!("the game broke {when}, at a snapshot that could not be read"),
        });
    }
    errors.extend(game.refusals.iter().map(|refusal| format!("{refusal}{}", at(refusal.place))));
    errors.iter().map(|error| words::sentence(error)).collect()
}

fn facts(game: &Game, last: Option<&Ply<'_>>) -> String {
    let moves = last.map_or(0, |last| {
        last.before.fullmove_number.saturating_sub(game.start.fullmove_number) + 1
    });
    let mut facts = vec![counted(moves as usize, "move")];
    facts.push(match (game.result, game.status) {
        (Some(result), _) => result.to_string(),
        (None, Status::InProgress) => "in progress".to_owned(),
        (None, _) => "no result".to_owned(),
    });
    facts.extend(game.continues.map(|number| format!("the rest of game {number}")));
    facts.extend(game.source.as_ref().map(|source| format!("from {source}")));
    let tags = game
        .tags
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "White" | "Black" | "Result" | "GameId"));
    facts.extend(tags.map(|(name, value)| format!("{name}: {value}")));
    printable(&facts.join(" \u{b7} "))
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Html { game: self }.fmt(f)
    }
}
