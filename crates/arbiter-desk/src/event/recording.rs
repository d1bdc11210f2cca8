//! A game as a device has it, in the decoder or in the journal.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use board_core::{Color, Setup};
use move_recorder::{Game, NoteKind, Score, Variant};
use serde::{Deserialize, Serialize};

use super::seat::GameRef;

/// A game that is only fetched once it is looked at, so that those of past rounds stay on the disk.
#[derive(Clone, Debug)]
pub(crate) struct LazyGame(Arc<LazyLock<Game, Box<dyn FnOnce() -> Game + Send>>>);

impl LazyGame {
    pub(crate) fn new(fetch: impl FnOnce() -> Game + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(fetch))))
    }
}

impl From<Game> for LazyGame {
    fn from(game: Game) -> Self {
        // The desk names its games by their snapshots, and the page needs a number that stays.
        Self::new(move || Game { number: 1, ..game })
    }
}

impl Deref for LazyGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

/// A game that nobody has played.
pub(crate) fn blank(variant: Variant) -> Game {
    let mut game = Game { number: 1, ..Game::new(variant, Setup::default()) };
    game.close();
    game
}

/// What is known of a game without fetching it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Outline {
    /// Its first and last snapshots, that of its first move, and one by which to name it.
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) began: u64,
    pub(crate) anchor: u64,
    pub(crate) plies: usize,
    pub(crate) result: Option<Score>,
    pub(crate) is_open: bool,
}

impl Outline {
    pub(crate) fn of(game: &Game) -> Self {
        // Moves that were taken back to its start are no part of it.
        let restart =
            game.notes.iter().rfind(|note| note.kind == NoteKind::Takeback && note.ply == 0);
        let began =
            game.began().or(game.gaps.first().map(|gap| gap.board)).unwrap_or(game.first_board);
        let result = match game.result.and_then(Score::winner) {
            Some(Color::White) if game.is_forfeit() => Some(Score::BlackForfeits),
            Some(Color::Black) if game.is_forfeit() => Some(Score::WhiteForfeits),
            _ => game.result,
        };
        Self {
            first: restart.map_or(game.first_board, |note| note.board).min(began),
            last: game.last_snapshot(),
            began,
            anchor: game.anchor(),
            plies: game.moves.len(),
            result,
            is_open: game.is_open(),
        }
    }

    pub(crate) fn has(&self, snapshot: u64) -> bool {
        (self.first..=self.last).contains(&snapshot)
    }

    /// Whether it has a move or a result.
    pub(crate) fn is_played(&self) -> bool {
        self.plies > 0 || self.result.is_some()
    }
}

/// How a game stands in the journal.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Kept {
    pub(crate) outline: Outline,
    /// The last snapshot when it was kept.
    pub(crate) after: u64,
    /// The changes whose decisions went into it. It is void once one of them is undone.
    pub(crate) under: Vec<u64>,
    /// It is all that the boards showed, and takes their place. Any other is a game as it stood at its end.
    pub(crate) is_raw: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub(crate) outline: Outline,
    pub(crate) game: LazyGame,
    pub(crate) state: State,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum State {
    Decoded(Decoded),
    Kept(Kept),
    /// No device recorded it.
    Given,
}

/// A game that is still in its device's session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decoded {
    pub(super) number: u64,
    /// The version at which it last changed.
    pub(super) stamp: u64,
    /// The snapshot from which its moves have not settled.
    pub(super) unsettled: Option<u64>,
    /// If no later board can change it, the first board of the next game.
    pub(super) finished_at: Option<u64>,
}

impl Recording {
    pub(super) fn new(game: Game, state: State) -> Self {
        Self { outline: Outline::of(&game), game: game.into(), state }
    }

    /// What it is known by, on the device with this key.
    pub(crate) fn named(&self, source: &str) -> GameRef {
        GameRef { source: source.to_owned(), snapshot: self.outline.anchor }
    }

    pub(super) fn decoded(&self) -> Option<Decoded> {
        match self.state {
            State::Decoded(decoded) => Some(decoded),
            _ => None,
        }
    }

    pub(super) fn kept(&self) -> Option<&Kept> {
        match &self.state {
            State::Kept(kept) => Some(kept),
            _ => None,
        }
    }

    /// Whether no later board can change it.
    pub(super) fn is_finished(&self) -> bool {
        self.decoded().is_none_or(|decoded| decoded.finished_at.is_some())
    }

    /// Whether it is being played.
    pub(crate) fn is_running(&self) -> bool {
        !self.is_finished() && self.outline.is_open && self.outline.result.is_none()
    }
}
