//! Recording videos and photographs, and any logs that are named beside them.

use std::io::{self, Write};
use std::path::PathBuf;

use cli_support::{Diagnostic, Input, Progress};
use move_recorder::board_vision::Adaptation;
use move_recorder::footage::{Footage, FootageError, Trouble, Viewer};
use move_recorder::{Format, Game, Session};

use crate::arguments::Arguments;
use crate::interruption::Interruption;
use crate::recording::{self, Item, Outcome, Settings};
use crate::results::Results;
use crate::sources::Source;

/// The steps of the progress bar.
const STEPS: u64 = 1000;

pub(crate) fn run(
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let interruption = Interruption::watch()?;
    let mut session = Session::uncorrected(settings.record.clone())?;
    session.set_tags((*results.tags).clone());
    for source in arguments.sources() {
        results.next_input();
        match source {
            Source::Footage(footage) => {
                record(footage.clone(), settings, &interruption, &mut session, results)?;
            }
            Source::Log(path) => match Input::open(path, "boards") {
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
        if interruption.has_come() {
            return Ok(
                results.fail(&anyhow::anyhow!("interrupted; these are only the games so far"))?
            );
        }
    }
    Ok(results.take_unmatched(&session)?)
}

fn record(
    footage: Footage,
    settings: &Settings,
    interruption: &Interruption,
    session: &mut Session,
    results: &mut Results<'_>,
) -> io::Result<()> {
    let name = footage.name();
    let mut viewer = match Viewer::open(footage, settings.corners) {
        Ok(viewer) => viewer,
        Err(error) => return report_error(&name, &error, results),
    };
    session.next_input(Some(&name));
    let progress = Progress::new(STEPS);
    let mut steps = 0;
    let mut games = Vec::new();
    let mut errors = Vec::new();
    let mut latest = None;
    let mut sightings = 0;
    // Ctrl-C reaches ffmpeg too, so what comes after it is not to be believed.
    while let Some(picture) = viewer.next()
        && !interruption.has_come()
    {
        let more = ((viewer.progress() * STEPS as f64) as u64).saturating_sub(steps);
        progress.advance(more);
        steps += more;
        for seen in picture.map_err(|error| errors.push((viewer.name(), error))).unwrap_or_default()
        {
            results.take_picture(&viewer, &seen);
            sightings += usize::from(seen.sighting.is_some());
            latest = seen.sighting.clone().or(latest);
            session.see(seen);
            games.extend(session.take_finished());
        }
    }
    drop(progress);
    session.close();
    games.extend(session.take_finished());
    if latest.is_none() && viewer.trouble().is_some() {
        // One error says it of them all.
        errors.retain(|(_, error)| !error.is_warning());
    }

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
        let file = game.file.clone().unwrap_or_default();
        results.take(&file, Item::new(Outcome::Game(Box::new(game)), |_| None))?;
    }
    errors.iter().try_for_each(|(name, error)| report_error(name, error, results))?;
    report_trouble(&viewer.name(), &viewer, results)
}

pub(crate) fn report_error(
    name: &str,
    error: &FootageError,
    results: &mut Results<'_>,
) -> io::Result<()> {
    let text = error.about(name);
    if error.is_warning() {
        return results.report(&Diagnostic::warning(text));
    }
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
