//! What the page shows of a recording.

use std::collections::BTreeMap;

use move_recorder::board_core::Color;
use move_recorder::review::Section;
use move_recorder::{ConcernKind, Game, InvalidTag, Ply, Scene, Session, Tag, Tags};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::diagram::Diagram;
use crate::lichess;

/// A hand has left the board within so many pictures of its move. Later ones may show the tidying up.
const HAND_LEAVING: usize = 4;

/// For the number of a board that has been seen, how many of its squares were hidden.
pub(crate) type Hidden = BTreeMap<u64, u32>;

/// What the player has asked for and entered.
#[derive(Debug, Deserialize, Tsify)]
pub struct Wishes {
    /// The game to show, or else the next after it. With none it is the latest.
    game: Option<u64>,
    /// For the number of a game, the values of some tags.
    #[tsify(type = "Record<number, Record<string, string>>")]
    details: BTreeMap<u64, BTreeMap<String, String>>,
    /// The date of the games that have none of their own.
    date: Option<String>,
}

/// What the page shows.
#[derive(Debug, Serialize, Tsify)]
pub struct View {
    /// The games in which something was played.
    games: Vec<Summary>,
    shown: Option<Shown>,
    problems: Vec<String>,
}

/// A game as the list has it. The browser stores it, and it is made anew whenever its recording is opened.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    number: u64,
    moves: usize,
    /// How many unbroken stretches it has.
    parts: usize,
    result: Option<String>,
    /// The worst of what needs a look, if anything does.
    concern: Option<Concern>,
    /// The numbers of its first and last boards.
    boards: [u64; 2],
    pgn: String,
}

/// What needs a look.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// Moves are missing.
    Gap,
    /// A correction or the result cannot hold.
    Error,
    /// A move is uncertain.
    Doubt,
}

/// The game on the page.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    number: u64,
    html: String,
    /// One for each button in its list of moves.
    steps: Vec<Step>,
    last_move: Option<String>,
    /// Its first position, if it starts late.
    late_start: Option<Diagram>,
    lichess: String,
}

/// A position of a game.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    fen: String,
    /// The number of the board that shows it or, if it is not seen, of the next that shows anything.
    board: u64,
    is_seen: bool,
    /// The board whose photograph shows it best, which is the first that hands hide least.
    clearest: u64,
}

impl View {
    pub(crate) fn new(
        session: &Session,
        wishes: &Wishes,
        hidden: &Hidden,
        problems: Vec<String>,
    ) -> Result<Self, InvalidTag> {
        let games = session.games().map(|game| with_details(game.clone(), wishes));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        let played = || games.iter().filter(|game| !game.moves.is_empty() || game.result.is_some());
        // Pieces that are only set up are shown for as long as there is nothing else.
        let wanted = played().find(|game| wishes.game.is_some_and(|number| game.number >= number));
        let shown = wanted.or(played().next_back()).or(games.last());
        Ok(Self {
            games: played().map(Summary::new).collect(),
            shown: shown.map(|game| Shown::new(game, hidden)),
            problems,
        })
    }
}

fn with_details(mut game: Game, wishes: &Wishes) -> Result<Game, InvalidTag> {
    let mut details = wishes.details.get(&game.number).cloned().unwrap_or_default();
    details.retain(|_, value| !value.trim().is_empty());
    if let Some(date) = &wishes.date {
        details.entry("Date".to_owned()).or_insert_with(|| date.clone());
    }
    let mut tags = Tags::default();
    for (name, value) in details {
        tags.add(Tag::new(&name, value.trim())?);
    }
    tags.apply(&mut game);
    Ok(game)
}

impl Summary {
    fn new(game: &Game) -> Self {
        let begins_move = |ply: &Ply<'_>| ply.before.turn == Color::White || ply.number == 1;
        let concerns = game.concerns(Scene::default());
        let concern = concerns.iter().find_map(|concern| match concern.kind {
            ConcernKind::Broken | ConcernKind::LateStart => Some(Concern::Gap),
            ConcernKind::Doubt => Some(Concern::Doubt),
            ConcernKind::NoResult => None,
            _ => Some(Concern::Error),
        });
        Self {
            number: game.number,
            moves: game.plies().filter(begins_move).count(),
            parts: game.parts().len(),
            result: game.result.map(|result| result.to_string()),
            concern,
            boards: [game.first_board, game.last_snapshot()],
            pgn: game.pgn(),
        }
    }
}

impl Shown {
    fn new(game: &Game, hidden: &Hidden) -> Self {
        let late_start = game.gaps.first().filter(|gap| !gap.is_break());
        let first = late_start.and_then(|gap| gap.resumption);
        Self {
            number: game.number,
            html: Section::new(game).to_string(),
            steps: steps(game, hidden),
            last_move: game.plies().last().map(|ply| ply.to_string()),
            late_start: first.map(|first| Diagram::new(first.position, first.guessed)),
            lichess: lichess::of_game(game),
        }
    }
}

fn steps(game: &Game, hidden: &Hidden) -> Vec<Step> {
    let stops = game.stops();
    let step = |index: usize| {
        let stop = &stops[index];
        let is_seen = match index.checked_sub(1) {
            None => !game.starts_late(),
            Some(before) if stops[before].ply == stop.ply => true,
            Some(_) => !game.moves[stop.ply - 1].is_inferred(),
        };
        let gap = game.gaps.get(stop.gaps).filter(|gap| gap.ply == stop.ply).map(|gap| gap.board);
        let next = gap.or(stops.get(index + 1).map(|next| next.board)).unwrap_or(u64::MAX);
        let same = hidden.range(stop.board..).take_while(|(board, _)| **board < next);
        let clearest = same.take(HAND_LEAVING).min_by_key(|(_, squares)| **squares);
        let clearest = clearest.map_or(stop.board, |(board, _)| *board);
        Step { fen: stop.position.to_string(), board: stop.board, is_seen, clearest }
    };
    (0..stops.len()).map(step).collect()
}
