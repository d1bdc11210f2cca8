//! `--follow`: recording games while they are played.

use std::sync::mpsc::RecvTimeoutError;

use cli_support::{Diagnostic, Input};
use move_recorder::{Event, Parser, ReadError};

use crate::arguments::Arguments;
use crate::feed::{self, Message};
use crate::live::{Live, TICK};
use crate::recording::{Outcome, Settings};
use crate::results::Results;

pub(crate) fn run(
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let name = Input::name_of(&arguments.files[0]);
    let mut live = Live::new(name.clone(), arguments, settings, results)?;
    let mut parser = Parser::live(&settings.read);
    let messages = feed::open(&arguments.files[0])?;

    while !parser.is_done() {
        let session = &mut live.session;
        let mut errors = Vec::new();
        let sink = |item: Result<&Event, ReadError>| {
            errors.extend(session.read(item).err().map(Outcome::Unread));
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
        live.publish(errors, |place| parser.excerpt(place), results)?;
    }
    results.boards = parser.boards();
    live.finish(results)
}
