//! One input, read and recorded.

use std::io::Read;

use move_recorder::{Excerpt, Game, Options, ReadError, ReadOptions, Reader, Recorder};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) read: ReadOptions,
    pub(crate) record: Options,
}

/// What comes of an input, in order, with the line to show for an error.
#[derive(Debug)]
pub(crate) enum Item {
    Game(Box<Game>, Option<Excerpt>),
    Refusal(ReadError, Option<Excerpt>),
}

impl Item {
    fn of(game: Game) -> Self {
        Self::Game(Box::new(game), None)
    }
}

/// Records an input, and returns the number of its boards. Before each wait for more, `emit` gets
/// what is finished and the recorder; at the end it gets the rest.
pub(crate) fn record(
    input: impl Read,
    settings: &Settings,
    earlier_games: u64,
    mut emit: impl FnMut(Vec<Item>, Option<&mut Recorder>) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    let mut options = settings.record.clone();
    options.earlier_games = earlier_games;
    let (mut reader, mut recorder) = (Reader::new(input, &settings.read), Recorder::new(options)?);
    loop {
        let mut items = Vec::new();
        let has_more = reader.read_some(|event| match event {
            Ok(event) => recorder.handle(event),
            Err(error) if crate::feed::is_interruption(&error) => {}
            Err(error) => {
                recorder.reject(&error);
                items.extend(recorder.take_finished().into_iter().map(Item::of));
                items.push(Item::Refusal(error, None));
            }
        });
        let located = |mut items: Vec<Item>, games: Vec<Game>| {
            items.extend(games.into_iter().map(Item::of));
            for item in &mut items {
                match item {
                    Item::Game(game, line) => {
                        *line = game.fault.as_ref().and_then(|fault| reader.excerpt(fault.place?))
                    }
                    Item::Refusal(error, line) => {
                        *line = error.place.and_then(|place| reader.excerpt(place))
                    }
                }
            }
            items
        };
        if !has_more {
            emit(located(items, recorder.finish()), None)?;
            return Ok(reader.boards());
        }
        emit(located(items, recorder.take_finished()), Some(&mut recorder))?;
    }
}
