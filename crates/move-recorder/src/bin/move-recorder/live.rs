//! Games that are being played: their file and their commentary, whatever their boards come from.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use move_recorder::{Excerpt, Place, Session};

use crate::arguments::Arguments;
use crate::broadcast::Broadcast;
use crate::commentary::Commentary;
use crate::recording::{self, Item, Outcome, Settings};
use crate::results::Results;

/// How often the session is told the time while no input comes.
pub(crate) const TICK: Duration = Duration::from_millis(20);

pub(crate) struct Live {
    pub(crate) session: Session,
    pub(crate) name: String,
    commentary: Commentary,
    broadcast: Option<Broadcast>,
    began: Instant,
}

impl Live {
    pub(crate) fn new(
        name: String,
        arguments: &Arguments,
        settings: &Settings,
        results: &mut Results<'_>,
    ) -> anyhow::Result<Self> {
        let mut session = Session::uncorrected(settings.record.clone())?;
        session.set_settle(Duration::from_millis(arguments.settle.into()));
        session.set_tags((*results.tags).clone());
        session.next_input(Some(recording::file_name(&name)));
        let broadcast =
            arguments.output_file().map(|path| Broadcast::open(path, results)).transpose()?;
        Ok(Self {
            session,
            name,
            commentary: Commentary::default(),
            broadcast,
            began: Instant::now(),
        })
    }

    /// Tells and writes what has changed, and then some `errors` of the input.
    pub(crate) fn publish(
        &mut self,
        errors: Vec<Outcome>,
        excerpt: impl Fn(Place) -> Option<Excerpt>,
        results: &mut Results<'_>,
    ) -> anyhow::Result<()> {
        let session = &mut self.session;
        session.tick(self.began.elapsed().as_secs_f64());
        let updates = session.updates();
        if let Some(broadcast) = &mut self.broadcast {
            for number in updates.iter().map(|update| update.game).collect::<BTreeSet<_>>() {
                broadcast.set(number, session.settled_game(number), results)?;
            }
            broadcast.publish(results)?;
        }
        self.commentary.tell(&updates, session, results)?;
        for outcome in recording::finished(session).chain(errors) {
            results.take(&self.name, Item::new(outcome, &excerpt))?;
        }
        Ok(results.flush()?)
    }

    pub(crate) fn finish(self, results: &mut Results<'_>) -> anyhow::Result<()> {
        results.take_unmatched(&self.session)?;
        self.broadcast.map_or(Ok(()), Broadcast::finish)
    }
}
