//! `--follow`: recording games while they are played.

use std::collections::BTreeSet;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use cli_support::{Diagnostic, Input};
use move_recorder::{Event, Parser, ReadError, Session};

use crate::arguments::Arguments;
use crate::broadcast::Broadcast;
use crate::commentary::Commentary;
use crate::feed::{self, Message};
use crate::recording::{self, Item, Outcome, Settings};
use crate::results::Results;

/// How often the session is told the time while no input comes.
const TICK: Duration = Duration::from_millis(20);

pub(crate) fn run(
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let name = Input::name_of(&arguments.files[0]);
    let mut session = Session::uncorrected(settings.record.clone())?;
    session.set_settle(Duration::from_millis(arguments.settle.into()));
    session.set_tags((*results.tags).clone());
    session.next_input(Some(recording::file_name(&name)));
    let mut parser = Parser::new(&settings.read);
    let mut commentary = Commentary::default();
    let mut broadcast =
        arguments.output_file().map(|path| Broadcast::open(path, results)).transpose()?;
    let messages = feed::open(&arguments.files[0])?;
    let began = Instant::now();

    while !parser.is_done() {
        let mut errors = Vec::new();
        let sink = |event: Result<&Event, ReadError>| match event {
            Ok(event) => session.handle(event),
            Err(error) => {
                session.reject(&error);
                errors.push(Outcome::Unread(error));
            }
        };
        match messages.recv_timeout(TICK) {
            Ok(Message::Bytes(bytes)) => parser.feed(&bytes, sink),
            Ok(Message::Warning(text)) => {
                results.report(&Diagnostic::warning(format_args!("{name} {text}")))?
            }
            Ok(Message::End) | Err(RecvTimeoutError::Disconnected) => parser.finish(sink),
            Ok(Message::Interruption) => parser.stop(sink),
            Ok(Message::Failure(error)) => {
                parser.stop(sink);
                results.fail(&error)?;
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if parser.is_done() {
            session.close();
        }
        session.tick(began.elapsed().as_secs_f64());

        let updates = session.updates();
        if let Some(broadcast) = &mut broadcast {
            for number in updates.iter().map(|update| update.game).collect::<BTreeSet<_>>() {
                broadcast.set(number, session.settled_game(number), results)?;
            }
            broadcast.publish(results)?;
        }
        commentary.tell(&updates, &session, results)?;
        for outcome in recording::finished(&mut session).chain(errors) {
            results.take(&name, Item::new(outcome, |place| parser.excerpt(place)), None)?;
        }
        results.flush()?;
    }
    results.boards = parser.boards();
    results.take_unmatched(&session)?;
    broadcast.map_or(Ok(()), Broadcast::finish)
}
