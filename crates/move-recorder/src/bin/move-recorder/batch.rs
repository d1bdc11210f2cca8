//! Recording whole files, on one thread or several.

use std::io::Read;
use std::sync::Arc;

use cli_support::{Input, Pool, Progress};
use move_recorder::{Format, Session, Writer};

use crate::arguments::Arguments;
use crate::parts::{self, Part, Parts};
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
    if arguments.threads == 1 || !arguments.fixes.is_empty() || results.tags.counts_games() {
        return in_order(inputs, Offset::default(), &settings, results);
    }
    let pool = Pool::new(arguments.threads)?;
    let settings = Arc::new(settings);
    let for_jobs = Arc::clone(&settings);
    if settings.record.repair {
        // What repair has learned of a device serves all of its file, so that is never cut.
        let recorded = pool.map(inputs, move |input| {
            let Input { name, reader } = input?;
            record_apart(name.into(), reader, &for_jobs)
        });
        return gather(recorded, &pool, results).map(drop);
    }
    let mut parts = Parts::new(inputs);
    while !results.is_past_a_limit {
        let for_jobs = Arc::clone(&settings);
        let recorded = pool.map(parts.by_ref(), move |part| record_part(part?, &for_jobs));
        let offset = gather(recorded, &pool, results)?;
        let Some((part, rest)) = parts.take_uncut().filter(|_| !results.is_past_a_limit) else {
            break;
        };
        let offset = if part.is_first { Offset::default() } else { offset };
        let reader = Box::new(std::io::Cursor::new(part.bytes).chain(rest));
        let input = Input { name: part.name.to_string(), reader };
        in_order([Ok(input)].into_iter(), offset, &settings, results)?;
    }
    Ok(())
}

/// How much of its input comes before a part.
#[derive(Clone, Copy, Default)]
struct Offset {
    lines: u64,
    boards: u64,
}

impl Offset {
    fn apply(self, item: &mut Item) {
        match &mut item.outcome {
            Outcome::Game(game) => game.shift(self.lines, self.boards),
            Outcome::Unread(error) => error.shift(self.lines, self.boards),
        }
    }
}

fn in_order(
    inputs: impl Iterator<Item = anyhow::Result<Input>>,
    offset: Offset,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let mut options = settings.record.clone();
    options.earlier_games = results.games;
    let mut session = Session::uncorrected(options)?;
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
                for mut item in items {
                    offset.apply(&mut item);
                    results.take(&name, item, None)?;
                }
                if results.streams()
                    && let Some(mut game) = session.instalment()
                {
                    game.shift(offset.lines, offset.boards);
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

/// A file or a part of one, recorded as if nothing came before it.
struct Recorded {
    name: Arc<str>,
    is_first: bool,
    size: Offset,
    items: Vec<Item>,
}

fn record_apart(name: Arc<str>, input: impl Read, settings: &Settings) -> anyhow::Result<Recorded> {
    let mut session = Session::uncorrected(settings.record.clone())?;
    let mut items = Vec::new();
    let boards = recording::record(&name, input, &settings.read, &mut session, |more, _| {
        items.extend(more);
        Ok(())
    })?;
    Ok(Recorded { name, is_first: true, size: Offset { lines: 0, boards }, items })
}

fn record_part(part: Part, settings: &Settings) -> anyhow::Result<Recorded> {
    let mut recorded = record_apart(part.name, &part.bytes[..], settings)?;
    recorded.is_first = part.is_first;
    recorded.size.lines = parts::count_lines(&part.bytes);
    // Pieces set up again at the end of a log are no game, though a part may hold nothing else.
    if !part.is_first
        && !part.is_counted
        && let [Item { outcome: Outcome::Game(game), .. }] = &recorded.items[..]
        && game.moves.is_empty()
        && game.fault.is_none()
    {
        recorded.items.clear();
    }
    Ok(recorded)
}

/// Numbers the games here, writes them on the pool, and returns how far the last file has got.
fn gather(
    recorded: impl Iterator<Item = anyhow::Result<Recorded>>,
    pool: &Pool,
    results: &mut Results<'_>,
) -> anyhow::Result<Offset> {
    let format = results.format;
    let tags = Arc::clone(&results.tags);
    let mut games = results.games;
    let mut offset = Offset::default();
    let numbered = recorded.map(|recorded| {
        let mut recorded = recorded?;
        if recorded.is_first {
            offset = Offset::default();
        }
        let earlier = games;
        for item in &mut recorded.items {
            offset.apply(item);
            if let Outcome::Game(game) = &mut item.outcome {
                game.number += earlier;
                game.continues = game.continues.map(|number| number + earlier);
                games = games.max(game.number);
                tags.apply(game);
            }
        }
        offset.lines += recorded.size.lines;
        offset.boards += recorded.size.boards;
        anyhow::Ok((recorded, earlier > 0))
    });
    let written = pool.map(numbered, move |numbered| {
        let (recorded, is_later) = numbered?;
        anyhow::Ok((texts(&recorded.items, format, is_later)?, recorded))
    });
    for part in written {
        match part {
            Ok((texts, Recorded { name, size, items, .. })) => {
                results.boards += size.boards;
                for (item, text) in items.into_iter().zip(texts) {
                    results.take(&name, item, Some(&text))?;
                }
            }
            Err(error) => results.fail(&error)?,
        }
        if results.is_past_a_limit {
            break;
        }
    }
    Ok(offset)
}

fn texts(items: &[Item], format: Format, is_later: bool) -> std::io::Result<Vec<Vec<u8>>> {
    let mut writer = if is_later { Writer::continuing(format) } else { Writer::new(format) };
    let text = |item: &Item| {
        let mut text = Vec::new();
        if let Outcome::Game(game) = &item.outcome {
            writer.write(game, &mut text)?;
        }
        Ok(text)
    };
    items.iter().map(text).collect()
}
