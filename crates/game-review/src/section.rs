//! One game of the page.

use std::fmt;

use askama::Template;
use board_core::Color;
use game_record::{Address, ConcernKind, Game, Moment, Ply, Scene, Score, Status};

use crate::Album;
use crate::card::Card;
use crate::picture::Picture;
use crate::places::Places;
use crate::words::{self, counted};

/// One game: its errors, doubts and notes, and its moves to step through. It displays as HTML.
#[derive(Clone, Debug)]
pub struct Section {
    pub(crate) number: u64,
    /// White and Black, if either is named.
    pub(crate) players: Option<[String; 2]>,
    /// What needs checking, in a few words, and how much: 2 for an error, and at most 1 for a doubt.
    pub(crate) summary: String,
    pub(crate) urgency: f64,
    pub(crate) errors: Vec<String>,
    /// Each is a label and a value, which may be the user's own text.
    facts: Vec<(String, String)>,
    result_on_board: Option<Score>,

    gaps: Vec<Card>,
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
    /// How a fix names the ply after it.
    next: Address,
    /// The number of the snapshot that shows it, and where that is in the footage.
    board: Option<u64>,
    at: Option<Moment>,
    /// The addresses of that snapshot's photograph and of its video.
    photograph: Option<String>,
    video: Option<String>,
}

#[derive(Template)]
#[template(path = "game.html")]
struct Html<'a> {
    game: &'a Section,
}

impl Section {
    /// The section for a game.
    pub fn new(game: &Game) -> Self {
        let places = Places::new(game);
        let plies: Vec<_> = game.plies().collect();
        let mut doubtful: Vec<_> = plies.iter().filter(|ply| !ply.recorded.is_certain()).collect();
        doubtful.sort_by(|a, b| a.recorded.probability().total_cmp(&b.recorded.probability()));
        let errors = errors(game);
        let players = ["White", "Black"].map(|side| game.tag(side));
        let counts = [
            (game.gaps.len(), "gap"),
            (errors.len() - game.gaps.len(), "error"),
            (doubtful.len(), "doubt"),
            (game.notes.len(), "note"),
        ];
        let counts: Vec<_> = counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| counted(count, noun))
            .collect();
        Self {
            number: game.number,
            players: players
                .iter()
                .any(Option::is_some)
                .then(|| players.map(|name| words::as_typed(name.unwrap_or("?")))),
            result_on_board: game.result_on_board(),
            gaps: (0..game.gaps.len()).map(|index| Card::of_gap(&places, index, &plies)).collect(),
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
            facts: facts(game, &plies),
            doubts: doubtful.into_iter().map(|ply| Card::of_doubt(&places, ply)).collect(),
            notes: game.notes.iter().map(|note| Card::of_note(&places, note, &plies)).collect(),
            steps: (0..places.stops.len()).map(|index| Step::new(&places, index, &plies)).collect(),
        }
    }

    /// The same with the photograph of each move, and those before and after whatever needs a look.
    #[must_use]
    pub fn with_photographs(mut self, album: &Album) -> Self {
        for card in [&mut self.gaps, &mut self.doubts, &mut self.notes].into_iter().flatten() {
            card.photographs = album.around(card.board);
        }
        for step in &mut self.steps {
            step.photograph = step.board.and_then(|board| album.photograph(board));
            step.video = step.at.as_ref().and_then(|at| album.video(at));
        }
        self
    }
}

impl Step {
    /// Where it is, in words: `12:05 of game.mp4`.
    fn place(&self) -> Option<String> {
        self.at.as_ref().map(Moment::to_string)
    }

    fn new(places: &Places<'_>, index: usize, plies: &[Ply<'_>]) -> Self {
        let stop = &places.stops[index];
        let next = places.address(index);
        let plain = |label: &str, name: &str| Self {
            label: label.to_owned(),
            name: name.to_owned(),
            is_doubtful: index > 0,
            picture: Picture::new(stop.position.placement),
            next,
            board: None,
            at: None,
            photograph: None,
            video: None,
        };
        let Some(before) = index.checked_sub(1).map(|index| &places.stops[index]) else {
            return Self { board: Some(places.game.first_board), ..plain("Start", "the start") };
        };
        if before.ply == stop.ply {
            return plain("(gap)", "the gap");
        }
        let ply = &plies[before.ply];
        let recorded = ply.recorded;
        let follows_move = index > 1 && places.stops[index - 2].ply < before.ply;
        let has_number = ply.before.turn == Color::White || !follows_move;
        Self {
            label: if has_number { ply.to_string() } else { ply.san.to_string() },
            name: ply.to_string(),
            is_doubtful: !recorded.is_certain(),
            picture: Picture::new(ply.after.placement)
                .seen(recorded.board(), recorded.observed())
                .moves(&[recorded.mv()], recorded.alternatives()),
            next,
            board: Some(recorded.board()),
            at: recorded.at().cloned(),
            photograph: None,
            video: None,
        }
    }
}

/// A sentence on each gap, and then on each other error.
fn errors(game: &Game) -> Vec<String> {
    let mut errors = Vec::new();
    for gap in &game.gaps {
        let place = gap.fault.as_ref().and_then(|fault| fault.place);
        let at = match (&game.file, place) {
            (Some(file), Some(place)) if file != "-" => format!(" ({file}, line {})", place.line),
            (_, Some(place)) => format!(" (line {})", place.line),
            (_, None) => String::new(),
        };
        errors.push(game.gap_concern(gap).text + &at);
    }
    for concern in game.concerns(Scene::default()) {
        if matches!(concern.kind, ConcernKind::Refused | ConcernKind::WrongResult) {
            errors.push(concern.text);
        }
    }
    errors.iter().map(|error| words::sentence(error)).collect()
}

fn facts(game: &Game, plies: &[Ply<'_>]) -> Vec<(String, String)> {
    let begins_move = |ply: &&Ply<'_>| ply.before.turn == Color::White || ply.number == 1;
    let mut labels = vec![counted(plies.iter().filter(begins_move).count(), "move")];
    labels.push(match (game.result, game.status) {
        (Some(result), _) => result.to_string(),
        (None, Status::InProgress) => "in progress".to_owned(),
        (None, _) => "no result".to_owned(),
    });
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
