//! The files of a round.

use std::path::Path;
use std::{fs, io};

use cli_support::OutputFile;
use move_recorder::Game;

use super::edition::Edition;
use crate::event::Event;
use crate::event::SectionRound;

const GAMES: &str = "games.pgn";
const RESULTS: &str = "results.csv";

/// What a round's `games.pgn` holds.
pub(super) fn games(event_folder: &Path, part: &SectionRound) -> Vec<u8> {
    fs::read(event_folder.join(part.games())).unwrap_or_default()
}

/// An edition that follows on from what a file has made public, if a delay makes that matter.
pub(super) fn edition(bytes: &[u8], event: &Event) -> Edition {
    if !event.delay.is_on() {
        return Edition::default();
    }
    let games = Game::from_pgn(&boardwalk_text::decode(bytes), event.options.variant);
    Edition::after(games.into_iter().flatten().collect())
}

/// Replaces those that have changed, or says what cannot be. With no games, their file stays.
pub(super) fn write(
    event_folder: &Path,
    part: &SectionRound,
    games: Option<&str>,
    results: &[u8],
) -> Result<(), String> {
    // One that a spreadsheet holds open must not keep the other from being written.
    let outcomes =
        [(GAMES, games.map(str::as_bytes)), (RESULTS, Some(results))].map(|(name, bytes)| {
            let Some(bytes) = bytes else { return Ok(()) };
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
