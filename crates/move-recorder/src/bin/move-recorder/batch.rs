//! Recording whole files, on one thread or several.

use cli_support::{Input, Pool, Progress};
use move_recorder::Session;

use crate::arguments::Arguments;
use crate::recording::{self, Item, Outcome, Settings};
use crate::results::Results;

pub(crate) fn run(
    arguments: &Arguments,
    settings: Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let sizes =
        arguments.files.iter().map(|path| path.metadata().ok().map(|metadata| metadata.len()));
    let progress = sizes.sum::<Option<u64>>().filter(|&size| size > 0).map(Progress::new);
    let inputs = arguments.files.iter().map(|path| {
        let Input { name, reader } = Input::open(path, "boards")?;
        Ok(match &progress {
            Some(progress) => Input { name, reader: Box::new(progress.count(reader)) },
            None => Input { name, reader },
        })
    });
    // A fix or a row of tags may name a game by how many came before it, which a thread cannot know.
    let is_numbered = !arguments.fixes.is_empty() || results.tags.counts_games();
    // Exact recording is about as fast as reading, and streams.
    if arguments.threads == 1 || is_numbered || !settings.record.repair {
        return in_order(inputs, &settings, results);
    }
    // What repair has learned of a device serves all of its file, so a file is one job.
    let pool = Pool::new(arguments.threads)?;
    for recorded in pool.map(inputs, move |input| record_apart(input?, &settings)) {
        match recorded {
            Ok(recorded) => gather(recorded, results)?,
            Err(error) => results.fail(&error)?,
        }
        if results.is_past_a_limit {
            break;
        }
    }
    Ok(())
}

fn in_order(
    inputs: impl Iterator<Item = anyhow::Result<Input>>,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let mut session = Session::uncorrected(settings.record.clone())?;
    session.set_tags((*results.tags).clone());
    for input in inputs {
        let Input { name, reader } = match input {
            Ok(input) => input,
            Err(error) => {
                results.fail(&error)?;
                continue;
            }
        };
        results.boards +=
            recording::record(&name, reader, &settings.read, &mut session, |items, session| {
                for item in items {
                    results.take(&name, item)?;
                }
                if results.streams()
                    && let Some(game) = session.instalment()
                {
                    results.take_instalment(&name, &game)?;
                }
                Ok(results.flush()?)
            })?;
        if results.is_past_a_limit {
            break;
        }
    }
    Ok(results.take_unmatched(&session)?)
}

/// A file, recorded as if nothing came before it.
struct Recorded {
    name: String,
    boards: u64,
    items: Vec<Item>,
}

fn record_apart(Input { name, reader }: Input, settings: &Settings) -> anyhow::Result<Recorded> {
    let mut session = Session::uncorrected(settings.record.clone())?;
    let mut items = Vec::new();
    let boards = recording::record(&name, reader, &settings.read, &mut session, |more, _| {
        items.extend(more);
        Ok(())
    })?;
    Ok(Recorded { name, boards, items })
}

/// Numbers the games of a file after those that have been taken, and takes them.
fn gather(recorded: Recorded, results: &mut Results<'_>) -> std::io::Result<()> {
    let earlier = results.games;
    results.boards += recorded.boards;
    for mut item in recorded.items {
        if let Outcome::Game(game) = &mut item.outcome {
            game.number += earlier;
            let worked_out = std::mem::take(&mut game.tags);
            results.tags.apply(game);
            worked_out.iter().for_each(|(name, value)| game.suggest_tag(name, value));
        }
        results.take(&recorded.name, item)?;
    }
    Ok(())
}
