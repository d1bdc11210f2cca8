//! The games that an event's folder has published.

use std::fs;
use std::path::{Path, PathBuf};

use move_recorder::{Game, Variant};

use crate::pairings::{Seat, SectionRound};

/// A `games.pgn`.
#[derive(Debug)]
pub(super) struct File {
    pub(super) part: SectionRound,
    pub(super) path: PathBuf,
    pub(super) games: Vec<Game>,
    pub(super) is_whole: bool,
}

/// In the order of their rounds.
#[derive(Debug)]
pub(super) struct Files(pub(super) Vec<File>);

pub(super) fn board(game: &Game) -> Option<u32> {
    game.tag("Board")?.parse().ok()
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

impl File {
    fn read(folder: &Path, part: SectionRound, variant: Variant) -> Option<Self> {
        let path = folder.join(part.folder()).join("games.pgn");
        let read = Game::from_pgn(&boardwalk_text::decode(&fs::read(&path).ok()?), variant);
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
        self.part.folder().join("games.pgn").display().to_string()
    }

    pub(super) fn game(&self, seat: &Seat) -> Option<&Game> {
        let id = seat.game_id(self.part.round);
        self.games.iter().find(|game| game.tag("GameId") == Some(&id))
    }
}

impl Files {
    pub(super) fn read(folder: &Path, variant: Variant) -> Self {
        let mut files = Vec::new();
        for section in names_in(folder).chain([String::new()]) {
            for name in names_in(&folder.join(&section)) {
                if let Some(round @ 1..) =
                    name.strip_prefix("round-").and_then(|round| round.parse().ok())
                {
                    files.extend(File::read(folder, SectionRound::new(round, &section), variant));
                }
            }
        }
        files.sort_by(|a, b| a.part.cmp(&b.part));
        Self(files)
    }

    pub(super) fn of_round(&self, round: u32) -> impl Iterator<Item = &File> {
        self.0.iter().filter(move |file| file.part.round == round)
    }

    /// The game that its round's file has for a seat.
    pub(super) fn game(&self, round: u32, seat: &Seat) -> Option<&Game> {
        self.of_round(round).find(|file| file.part.section == seat.section)?.game(seat)
    }
}
