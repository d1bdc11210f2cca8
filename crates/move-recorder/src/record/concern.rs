//! What in a game needs a person.

use super::fault::FaultKind;
use crate::{Game, Status};

/// While a move is being made, so many of the last plies are often in doubt for a moment.
const PASSING_PLIES: usize = 2;

/// The kinds of [`Concern`]. The most urgent is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ConcernKind {
    /// An illegal move stands on the board of a running game.
    IllegalMove,
    /// The record broke.
    Broken,
    /// A decision cannot hold.
    Refused,
    /// The last position has another result than the game.
    WrongResult,
    /// The game seems to be over, and has no result.
    NoResult,
    /// A move is uncertain.
    Doubt,
}

/// One thing that a person should look at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Concern {
    /// What it is about.
    pub kind: ConcernKind,
    /// How many moves of its part lead up to it.
    pub ply: usize,
    /// The same in words.
    pub text: String,
}

/// What is happening at a game's board. The default is that of a log that has ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    /// More boards may come.
    pub is_live: bool,
    /// The board has changed lately.
    pub is_in_motion: bool,
    /// The clock is stopped.
    pub is_clock_stopped: bool,
}

/// What needs a person in the parts of one game, the most urgent first.
pub fn concerns(parts: &[Game], scene: Scene) -> Vec<Concern> {
    let Some(last) = parts.last() else { return Vec::new() };
    let is_running = scene.is_live && last.result.is_none();
    let mut found = Vec::new();
    let mut add = |kind, ply, text| found.push(Concern { kind, ply, text });

    for (index, part) in parts.iter().enumerate() {
        let (plies, is_last) = (part.moves.len(), index + 1 == parts.len());
        if part.status == Status::Broken {
            let when =
                part.plies().last().map_or("at its start".to_owned(), |ply| format!("after {ply}"));
            let illegal = illegal_move(part).filter(|_| is_running);
            if !(illegal.is_some() && is_last) {
                add(ConcernKind::Broken, plies, format!("the record broke {when}"));
            }
            if let Some(text) = illegal {
                add(ConcernKind::IllegalMove, plies, format!("illegal move {when}: {text}"));
            }
        }
        for refusal in &part.refusals {
            add(ConcernKind::Refused, plies, refusal.to_string());
        }
        let passing = if is_running && is_last && scene.is_in_motion { PASSING_PLIES } else { 0 };
        if part.moves.iter().any(|recorded| !recorded.is_certain()) {
            for ply in part.plies().take(plies.saturating_sub(passing)) {
                if let Some(question) = ply.question() {
                    add(ConcernKind::Doubt, ply.number, format!("doubt at {ply}: {question}"));
                }
            }
        }
    }

    let has_begun = parts.iter().any(|part| !part.moves.is_empty());
    let has_stopped = !scene.is_live || (scene.is_clock_stopped && !scene.is_in_motion);
    match last.result {
        Some(result) if last.status != Status::Broken => {
            if let Some(shown) = last.result_on_board().filter(|&shown| shown != result) {
                let text =
                    format!("the result is {result}, but the last position makes it {shown}");
                add(ConcernKind::WrongResult, last.moves.len(), text);
            }
        }
        None if has_begun && has_stopped => {
            let text = "it seems to have ended with no result".to_owned();
            add(ConcernKind::NoResult, last.moves.len(), text);
        }
        _ => {}
    }
    found.sort_by_key(|concern| concern.kind);
    found
}

/// The illegal move at which a part broke, in words.
fn illegal_move(part: &Game) -> Option<String> {
    match &part.fault.as_ref()?.kind {
        FaultKind::NoLegalMove { attempt: Some((uci, reason)), .. } => {
            Some(format!("{} to {}, as {reason}", uci.from, uci.to))
        }
        _ => None,
    }
}
