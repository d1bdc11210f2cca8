//! The games that an event's folder has published.

use std::fs;
use std::path::{Path, PathBuf};

use move_recorder::{Game, Variant};

use crate::event::{Seat, SectionRound};

/// A `games.pgn`.
#[derive(Debug)]
pub(crate) struct File {
    pub(crate) part: SectionRound,
    pub(super) path: PathBuf,
    pub(super) games: Vec<Game>,
    pub(super) is_whole: bool,
}

pub(super) fn board(game: &Game) -> Option<u32> {
    game.tag("Board")?.parse().ok()
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

/// The rounds that have a folder, in order.
pub(super) fn parts(folder: &Path) -> Vec<SectionRound> {
    let mut parts = Vec::new();
    for section in names_in(folder).chain([String::new()]) {
        for name in names_in(&folder.join(&section)) {
            if let Some(round @ 1..) =
                name.strip_prefix("round-").and_then(|round| round.parse().ok())
            {
                parts.push(SectionRound::new(round, &section));
            }
        }
    }
    parts.sort();
    parts
}

impl File {
    pub(super) fn new(
        path: PathBuf,
        part: SectionRound,
        bytes: &[u8],
        variant: Variant,
    ) -> Option<Self> {
        let read = Game::from_pgn(&boardwalk_text::decode(bytes), variant);
        let is_whole =
            read.iter().all(|game| game.as_ref().is_ok_and(|game| board(game).is_some()));
        let games: Vec<_> = read.into_iter().flatten().collect();
        // A folder that is no section's may hold a copy of the rounds.
        let is_own =
            |game: &Game| part.section.is_empty() || game.tag("Section") == Some(&part.section);
        games.iter().all(is_own).then_some(Self { part, path, games, is_whole })
    }

    /// What a message calls it.
    pub(super) fn name(&self) -> String {
        self.part.games().display().to_string()
    }

    pub(super) fn game(&self, seat: &Seat) -> Option<&Game> {
        self.games.iter().find(|game| game.tag("GameId") == Some(seat.game_id()))
    }
}
