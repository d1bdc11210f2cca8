//! The files of a round, and the one of the whole event.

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
            replace(&event_folder.join(&file), bytes).map_err(|cause| failure(&file, cause))
        });
    outcomes.into_iter().collect()
}

fn failure(file: &Path, cause: io::ErrorKind) -> String {
    let is_held = cause == io::ErrorKind::PermissionDenied;
    let hint = if is_held { ". If a program has it open, close it there" } else { "" };
    format!("{} cannot be written: {cause}{hint}", file.display())
}

/// Joins the files of some rounds into the event's, which can thus hold nothing that they do not. It returns the
/// length of that.
pub(super) fn join<'a>(
    event_folder: &Path,
    parts: impl Iterator<Item = &'a SectionRound>,
) -> Result<usize, String> {
    let all = parts.map(|part| games(event_folder, part)).collect::<Vec<_>>().concat();
    let path = event_folder.join(GAMES);
    match fs::read(&path) {
        Ok(old) if old == all => return Ok(all.len()),
        Ok(old) if !is_own(&old) => {
            drop(OutputFile::keep_a_copy(&path).map_err(|error| format!("{error:#}"))?)
        }
        Err(_) if all.is_empty() => return Ok(0),
        _ => {}
    }
    replace(&path, &all).map_err(|cause| failure(GAMES.as_ref(), cause))?;
    Ok(all.len())
}

/// Whether each game of a file has the tag by which the desk knows it. A user may have saved another by that name.
fn is_own(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let ids = text.matches("\n[GameId ").count();
    text.starts_with("[Event ") && ids == text.matches("\n[Result ").count()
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
