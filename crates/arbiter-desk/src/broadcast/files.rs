//! The files of a round.

use std::path::Path;
use std::{fs, io};

use cli_support::OutputFile;
use move_recorder::Game;

use super::edition::Edition;
use crate::event::Event;
use crate::pairings::SectionRound;

const GAMES: &str = "games.pgn";
const RESULTS: &str = "results.csv";

/// The games that the public has from a round's file, if a delay makes that matter.
pub(super) fn seen(event_folder: &Path, part: &SectionRound, event: &Event) -> Vec<Game> {
    if !event.delay.is_on() {
        return Vec::new();
    }
    let bytes = fs::read(event_folder.join(part.folder()).join(GAMES)).unwrap_or_default();
    let games = Game::from_pgn(&boardwalk_text::decode(&bytes), event.options.variant);
    games.into_iter().flatten().collect()
}

/// Replaces those that have changed, or says what cannot be.
pub(super) fn write(
    event_folder: &Path,
    part: &SectionRound,
    edition: &Edition,
) -> Result<(), String> {
    let games: String = edition.games().map(|game| game.pgn.as_str()).collect();
    // One that a spreadsheet holds open must not keep the other from being written.
    let outcomes = [(GAMES, games.as_bytes()), (RESULTS, &edition.results)].map(|(name, bytes)| {
        let file = part.folder().join(name);
        replace(&event_folder.join(&file), bytes).map_err(|cause| {
            let is_held = cause == io::ErrorKind::PermissionDenied;
            let hint = if is_held { ". If a program has it open, close it there" } else { "" };
            format!("{} cannot be written: {cause}{hint}", file.display())
        })
    });
    outcomes.into_iter().collect()
}

/// The error itself would name the temporary file, which is a new one each time.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), io::ErrorKind> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| error.kind())?;
    OutputFile::replace(path, bytes).map_err(|error| {
        error.root_cause().downcast_ref().map_or(io::ErrorKind::Other, io::Error::kind)
    })
}

/// Removes those of a round that is no more, and says whether they are gone.
pub(super) fn remove(event_folder: &Path, part: &SectionRound) -> bool {
    let folder = event_folder.join(part.folder());
    let is_gone = [GAMES, RESULTS].map(|name| match fs::remove_file(folder.join(name)) {
        Ok(()) => true,
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    });
    // The folder stays if it holds anything else.
    let _ = fs::remove_dir(folder);
    is_gone == [true; 2]
}
