//! What in a game needs a person.

use board_core::Color;

use crate::fault::FaultKind;
use crate::{Game, Score, Status};

/// While a move is being made, so many of the last plies are often in doubt for a moment.
const PASSING_PLIES: usize = 2;

/// The kinds of [`Concern`]. The most urgent is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ConcernKind {
    /// An illegal move stands on the board of a running game.
    IllegalMove,
    /// A player's time has run out in a running game.
    Flag,
    /// The Laws have drawn a game that may still be played on.
    Drawn,
    /// The record broke.
    Broken,
    /// A decision cannot hold.
    Refused,
    /// The moves do not allow the result.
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
    /// The side whose time has run out, if one's has.
    pub flagged: Option<Color>,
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
            let illegal = if is_running { illegal_move(part) } else { None };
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
    let plies = last.moves.len();
    match last.result {
        Some(result) if last.status != Status::Broken => {
            if let Some(objection) = objection(last, result) {
                add(
                    ConcernKind::WrongResult,
                    plies,
                    format!("the result is {result}, but {objection}"),
                );
            }
        }
        None if has_begun && has_stopped => {
            add(ConcernKind::NoResult, plies, "it seems to have ended with no result".to_owned());
        }
        _ => {}
    }
    if scene.is_live
        && !last.is_result_decided
        && let Some((ply, text)) = last.drawn_by_law()
    {
        add(ConcernKind::Drawn, ply, text);
    }
    if is_running && let Some(side) = scene.flagged {
        let mut text = format!("{side}'s flag has fallen");
        if !last.can_mate(!side) {
            text += &format!(", but {} cannot mate, so it is a draw", !side);
        }
        add(ConcernKind::Flag, plies, text);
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

/// What in a game's moves speaks against a result.
fn objection(game: &Game, result: Score) -> Option<String> {
    if let Some(shown) = game.result_on_board() {
        return (shown != result).then(|| format!("the last position makes it {shown}"));
    }
    if result.is_forfeit() {
        return None;
    }
    let winner = result.winner()?;
    let cannot_mate = format!("{winner} cannot mate, which makes a flag or a resignation a draw");
    game.drawn_by_law().map(|(_, text)| text).or((!game.can_mate(winner)).then_some(cannot_mate))
}
