//! One input, read into a session.

use std::io::Read;

use move_recorder::footage::Corners;
use move_recorder::{Excerpt, Game, Options, Place, ReadError, ReadOptions, Reader, Session};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) read: ReadOptions,
    pub(crate) record: Options,
    pub(crate) corners: Option<Corners>,
}

/// What comes of an input.
#[derive(Debug)]
pub(crate) enum Outcome {
    Game(Box<Game>),
    Unread(ReadError),
}

/// An outcome, with the lines to show for its errors.
#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) outcome: Outcome,
    /// In the order of [`Item::places`].
    excerpts: Vec<Option<Excerpt>>,
}

impl Item {
    pub(crate) fn new(outcome: Outcome, excerpt: impl Fn(Place) -> Option<Excerpt>) -> Self {
        let mut item = Self { outcome, excerpts: Vec::new() };
        item.excerpts = item.places().map(excerpt).collect();
        item
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let (place, gaps) = match &self.outcome {
            Outcome::Game(game) => (None, &game.gaps[..]),
            Outcome::Unread(error) => (error.place, &[][..]),
        };
        place.into_iter().chain(gaps.iter().filter_map(|gap| gap.fault.as_ref()?.place))
    }

    pub(crate) fn excerpt(&self, place: Option<Place>) -> Option<Excerpt> {
        self.excerpts[self.places().position(|known| Some(known) == place)?].clone()
    }
}

pub(crate) fn finished(session: &mut Session) -> impl Iterator<Item = Outcome> + use<> {
    session.take_finished().into_iter().map(|game| Outcome::Game(Box::new(game)))
}

/// What a game's `file` is for an input that messages call by this name.
pub(crate) fn file_name(name: &str) -> &str {
    if name == cli_support::Input::STDIN { "-" } else { name }
}

/// Records an input to its end, and returns the number of its boards. Before each wait for more,
/// and at the end, `emit` gets what is finished.
pub(crate) fn record(
    name: &str,
    input: impl Read,
    options: &ReadOptions,
    session: &mut Session,
    mut emit: impl FnMut(Vec<Item>, &mut Session) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    session.next_input(Some(file_name(name)));
    let mut reader = Reader::new(input, options);
    loop {
        let mut outcomes = Vec::new();
        let has_more = reader.read_some(|item| {
            if let Err(error) = session.read(item) {
                outcomes.extend(finished(session));
                outcomes.push(Outcome::Unread(error));
            }
        });
        if !has_more {
            session.close();
        }
        outcomes.extend(finished(session));
        let locate = |outcome| Item::new(outcome, |place| reader.excerpt(place));
        emit(outcomes.into_iter().map(locate).collect(), session)?;
        if !has_more {
            return Ok(reader.boards());
        }
    }
}
