//! Recording videos and photographs, and any logs that are named beside them.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use cli_support::{Diagnostic, Input, Progress};
use move_recorder::board_vision::Adaptation;
use move_recorder::footage::{Footage, FootageError, Trouble, Viewer};
use move_recorder::review::Album;
use move_recorder::{Format, Game, Session};

use crate::arguments::Arguments;
use crate::recording::{self, Item, Outcome, Settings};
use crate::results::Results;

enum Source {
    Footage(Footage),
    Log(PathBuf),
}

/// Photographs that are named one after another are one sitting.
fn sources(paths: &[PathBuf]) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in paths {
        match (Footage::at(path), sources.last_mut()) {
            (
                Some(Footage::Photographs(more)),
                Some(Source::Footage(Footage::Photographs(paths))),
            ) => paths.extend(more),
            (Some(footage), _) => sources.push(Source::Footage(footage)),
            (None, _) => sources.push(Source::Log(path.clone())),
        }
    }
    sources
}

pub(crate) fn run(
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let mut session = Session::uncorrected(settings.record.clone())?;
    session.set_tags((*results.tags).clone());
    for source in sources(&arguments.files) {
        if let Some(album) = results.album() {
            *album = Album::default();
        }
        match source {
            Source::Footage(footage) => record(footage, settings, &mut session, results)?,
            Source::Log(path) => match Input::open(&path, "boards") {
                Ok(Input { name, reader }) => {
                    results.boards += recording::record(
                        &name,
                        reader,
                        &settings.read,
                        &mut session,
                        |items, _| {
                            Ok(items.into_iter().try_for_each(|item| results.take(&name, item))?)
                        },
                    )?;
                }
                Err(error) => results.fail(&error)?,
            },
        }
    }
    Ok(results.take_unmatched(&session)?)
}

fn record(
    footage: Footage,
    settings: &Settings,
    session: &mut Session,
    results: &mut Results<'_>,
) -> io::Result<()> {
    let name = footage.name();
    let total = if io::stderr().is_terminal() { footage.pictures() } else { None };
    let progress = total.map(Progress::new);
    let mut viewer = match Viewer::open(footage, settings.corners) {
        Ok(viewer) => viewer,
        Err(error) => return report_error(&name, &error, results),
    };
    session.next_input(Some(&name));
    let mut games = Vec::new();
    let mut errors = Vec::new();
    let mut latest = None;
    let mut sightings = 0;
    while let Some(picture) = viewer.next() {
        progress.iter().for_each(|progress| progress.advance(1));
        for seen in picture.map_err(|error| errors.push(error)).unwrap_or_default() {
            if let Some(album) = results.album()
                && let Some(jpeg) = viewer.photograph()
            {
                album.add(seen.number, &jpeg);
            }
            results.boards += 1;
            sightings += usize::from(seen.sighting.is_some());
            latest = seen.sighting.clone().or(latest);
            session.see(seen);
            games.extend(session.take_finished());
        }
    }
    drop(progress);
    session.close();
    games.extend(session.take_finished());

    // One picture shows no move, even if few moves would lead to it.
    let is_played = |game: &Game| !game.moves.is_empty() || game.result.is_some();
    if let Some(sighting) = latest
        && (sightings == 1 || !games.iter().any(is_played))
    {
        games.clear();
        if results.format == Format::Fen {
            let guess = sighting.guess(&Adaptation::default());
            results.take_position(&name, guess.setup(), guess.unsure)?;
        } else {
            let text = format!("{name}: a board is seen, but no move is");
            let help = "--format fen gives its position";
            results.refuse(&Diagnostic::error(&text).help(Some(help)), &text)?;
            results.boards = 0;
        }
    }
    for game in games {
        results.take(&name, Item::new(Outcome::Game(Box::new(game)), |_| None))?;
    }
    errors.iter().try_for_each(|error| report_error(&name, error, results))?;
    report_trouble(&name, &viewer, results)
}

pub(crate) fn report_error(
    name: &str,
    error: &FootageError,
    results: &mut Results<'_>,
) -> io::Result<()> {
    let text = match error {
        FootageError::Photograph(..) => error.to_string(),
        _ => format!("{name}: {error}"),
    };
    results.refuse(&Diagnostic::error(&text), &text)
}

/// Says why some footage that has ended gave no game, or not all of one.
pub(crate) fn report_trouble(
    name: &str,
    viewer: &Viewer,
    results: &mut Results<'_>,
) -> io::Result<()> {
    let Some(trouble) = viewer.trouble() else { return Ok(()) };
    let text = format!("{name}: {trouble}");
    if trouble == Trouble::Lost {
        let help = "any moves after that are missing";
        return results.report(&Diagnostic::warning(text).help(Some(help)));
    }
    let mut help =
        "give the corners a1, h1, h8 and a8 in the first picture with --corners X,Y,X,Y,X,Y,X,Y"
            .to_owned();
    if let Some(path) = viewer.sketch().and_then(|png| keep(&png).ok()) {
        help += &format!("; what was seen is in {}", path.display());
    }
    results.refuse(&Diagnostic::error(&text).help(Some(help)), &text)
}

/// Keeps a picture among the temporary files, where it replaces nothing and joins no folder of photographs.
fn keep(png: &[u8]) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("move-recorder-").suffix(".png").tempfile()?;
    file.write_all(png)?;
    Ok(file.keep()?.1)
}
