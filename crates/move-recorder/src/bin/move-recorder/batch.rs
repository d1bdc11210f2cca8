//! Recording whole files, on one thread or several.

use std::io::Read;
use std::sync::Arc;

use cli_support::{Diagnostic, Input, Pool, Progress};
use move_recorder::Writer;

use crate::arguments::Arguments;
use crate::parts::{Part, Parts};
use crate::results::{Results, label};
use crate::session::{self, Item, Settings};

/// How many bytes make a job worth a thread, without and with repair.
const PART_SIZES: [usize; 2] = [256 << 10, 16 << 10];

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
    // A fix names its game by number, which a thread cannot know.
    if arguments.threads != 1 && arguments.fixes.is_empty() {
        let size = PART_SIZES[usize::from(settings.record.repair)];
        return in_parallel(
            Parts::new(inputs, size),
            Arc::new(settings),
            &Pool::new(arguments.threads)?,
            results,
        );
    }
    for input in inputs {
        match input {
            Ok(Input { name, reader }) => {
                in_order(&name, reader, Offset::default(), &settings, results)?
            }
            Err(error) => results.console.report(&Diagnostic::error(format_args!("{error:#}")))?,
        }
        if results.is_past_a_limit {
            break;
        }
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
        match item {
            Item::Game(game, _) => game.shift(self.lines, self.boards),
            Item::Refusal(error, _) => error.shift(self.lines, self.boards),
        }
    }
}

fn in_order(
    name: &str,
    input: impl Read,
    offset: Offset,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    results.boards += session::record(input, settings, results.games, |items, recorder| {
        for mut item in items {
            offset.apply(&mut item);
            if let Item::Game(game, _) = &mut item {
                label(game, name, &results.tags);
            }
            results.take(name, item, None)?;
        }
        if results.streams()
            && let Some(mut game) = recorder.and_then(|recorder| recorder.instalment())
        {
            game.shift(offset.lines, offset.boards);
            results.take_instalment(name, &game)?;
        }
        results.flush()
    })?;
    Ok(())
}

/// Records the parts on the pool, numbers their games here, and writes them on the pool again.
fn in_parallel(
    mut parts: Parts<impl Iterator<Item = anyhow::Result<Input>>>,
    settings: Arc<Settings>,
    pool: &Pool,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let (mut offset, format, tags) = (Offset::default(), results.format, results.tags.clone());
    loop {
        let (mut games, mut boards, for_jobs) = (results.games, 0, Arc::clone(&settings));
        let recorded = pool.map(parts.by_ref(), move |part| record_part(part, &for_jobs));
        let numbered = recorded.map(|recorded| {
            let Recorded { name, is_first, size, mut items } = recorded?;
            offset = if is_first { Offset::default() } else { offset };
            let earlier = games;
            for item in &mut items {
                offset.apply(item);
                if let Item::Game(game, _) = item {
                    game.number += earlier;
                    games = games.max(game.number);
                    label(game, &name, &tags);
                }
            }
            (offset.lines, offset.boards, boards) =
                (offset.lines + size.lines, offset.boards + size.boards, boards + size.boards);
            anyhow::Ok((name, items, earlier > 0))
        });
        let written = pool.map(numbered, move |numbered| {
            let (name, items, is_later) = numbered?;
            let mut writer =
                if is_later { Writer::continuing(format) } else { Writer::new(format) };
            let with_text = |item| {
                let mut text = Vec::new();
                if let Item::Game(game, _) = &item {
                    writer.write(game, &mut text)?;
                }
                Ok((item, text))
            };
            anyhow::Ok((
                name,
                items.into_iter().map(with_text).collect::<anyhow::Result<Vec<_>>>()?,
            ))
        });
        for part in written {
            match part {
                Ok((name, items)) => items
                    .into_iter()
                    .try_for_each(|(item, text)| results.take(&name, item, Some(&text)))?,
                Err(error) => {
                    results.console.report(&Diagnostic::error(format_args!("{error:#}")))?
                }
            }
            if results.is_past_a_limit {
                return Ok(());
            }
        }
        results.boards += boards;
        let Some((Part { name, is_first, bytes, .. }, rest)) = parts.take_uncut() else {
            return Ok(());
        };
        in_order(
            &name,
            (&bytes[..]).chain(rest),
            if is_first { Offset::default() } else { offset },
            &settings,
            results,
        )?;
        if results.is_past_a_limit {
            return Ok(());
        }
    }
}

struct Recorded {
    name: Arc<str>,
    is_first: bool,
    size: Offset,
    items: Vec<Item>,
}

fn record_part(part: anyhow::Result<Part>, settings: &Settings) -> anyhow::Result<Recorded> {
    let (Part { name, is_first, is_counted, bytes }, mut items) = (part?, Vec::new());
    let boards = session::record(&bytes[..], settings, 0, |more, _| {
        items.extend(more);
        Ok(())
    })?;
    // Pieces set up again at the end of a log are no game, though a part may hold nothing else.
    if !is_first
        && !is_counted
        && matches!(&items[..], [Item::Game(game, _)] if game.moves.is_empty() && game.fault.is_none())
    {
        items.clear();
    }
    Ok(Recorded {
        name,
        is_first,
        size: Offset { lines: crate::parts::count_lines(&bytes), boards },
        items,
    })
}
