//! What about a board needs the arbiter.

use move_recorder::{Game, NoteKind, Status};

use crate::event::{Device, Played};

/// The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    IllegalMove,
    Broken,
    Silent,
    NoResult,
    Doubt,
    Aside,
}

#[derive(Debug)]
pub(super) struct Alert {
    pub(super) kind: Kind,
    pub(super) text: String,
}

/// An illegal move is news until this many plies have followed it.
const PLIES_OF_NEWS: usize = 2;

/// The alerts of a seat's game, which has its `result`. Only the latest round is `live`.
pub(super) fn of(
    device: &Device,
    played: &Played<'_>,
    has_result: bool,
    is_live: bool,
) -> Vec<Alert> {
    let mut alerts = Vec::new();
    let mut add = |kind, text: &str| alerts.push(Alert { kind, text: text.to_owned() });
    let last = played.last();
    let has_begun = played.parts().any(|part| !part.moves.is_empty());
    let is_running = has_begun && played.is_open() && !has_result;
    let is_awaited = is_live && !has_begun && !has_result;

    let illegal = last.notes.iter().rfind(|note| note.kind == NoteKind::IllegalMove);
    if let Some(note) =
        illegal.filter(|note| is_running && note.ply + PLIES_OF_NEWS > last.moves.len())
    {
        add(Kind::IllegalMove, &format!("Illegal move: {}", note.text));
    }
    if played.first.status == Status::Broken
        && !(is_running && played.rest.is_empty() && illegal.is_some())
    {
        let when = played
            .first
            .plies()
            .last()
            .map_or("at its start".to_owned(), |ply| format!("after {ply}"));
        add(Kind::Broken, &format!("The record broke {when}, and is published only so far"));
    }
    if played.parts().any(|part| !part.refusals.is_empty()) {
        add(Kind::Broken, "A correction no longer holds");
    }
    if is_running || is_awaited {
        match (&device.pulse.trouble, &device.pulse.unread) {
            (Some(trouble), _) => add(Kind::Silent, &format!("Silent. {trouble}")),
            (_, Some(error)) => add(Kind::Silent, &format!("It sent no board: {error}")),
            _ if device.pulse.squares.is_empty() => {
                add(Kind::Silent, "Silent. It has sent nothing yet")
            }
            _ if is_running && device.pulse.is_silent => {
                add(Kind::Silent, "Silent. It has sent nothing for long")
            }
            _ => {}
        }
    }
    if has_begun && !has_result && (!is_running || has_stopped(device)) {
        add(Kind::NoResult, "It seems to have ended with no result");
    }
    // While a move is being made, the last ones are often in doubt for a moment.
    let passing = if is_running && !device.pulse.is_at_rest { PLIES_OF_NEWS } else { 0 };
    if let Some(text) = played.parts().find_map(|part| doubts(part, passing)) {
        add(Kind::Doubt, &text);
    }
    if is_awaited && device.played().last().is_some_and(Played::is_open) {
        add(Kind::Aside, "A game that began before the round is still on the board");
    }
    alerts
}

fn has_stopped(device: &Device) -> bool {
    let is_stopped =
        |(clock, _): (move_recorder::Clock, _)| clock.state == move_recorder::ClockState::Stopped;
    device.pulse.is_at_rest && device.pulse.clock.is_some_and(is_stopped)
}

fn doubts(game: &Game, passing: usize) -> Option<String> {
    let standing = &game.moves[..game.moves.len().saturating_sub(passing)];
    let first = standing.iter().position(|recorded| !recorded.is_certain())?;
    let ply = game.plies().nth(first)?;
    Some(format!("Doubt at {ply}: {}", ply.question()?))
}
