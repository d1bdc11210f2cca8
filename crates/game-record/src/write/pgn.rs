//! PGN, with doubts, notes and times as comments.

use std::io::{self, Write};

use board_core::pgn::Writer;

use crate::published::CUT_SHORT;
use crate::score::FORFEIT;
use crate::time_control::ESTIMATED;
use crate::{Game, Score, Status, sentence};

/// Who is to read a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Someone who checks it, and needs its doubts and notes.
    Checker,
    Public,
}

pub(crate) fn write(game: &Game, audience: Audience, out: &mut impl Write) -> io::Result<()> {
    let (result, termination) = game.result.map_or(("*", None), Score::tags);
    let termination = if game.is_forfeit() { Some(FORFEIT) } else { termination };
    let board = game.source.as_deref().map(|source| ("Board", source));
    let given = game.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let ending = termination.map(|reason| ("Termination", reason));
    let tags = board.into_iter().chain(given).chain(ending).chain([("Result", result)]);
    let mut writer = Writer::new(out, game.variant.tag(), game.start, tags)?;

    if game.is_clock_estimated && game.continues.is_none() {
        writer.comment(ESTIMATED)?;
    }
    let is_checked = audience == Audience::Checker;
    let mut notes = if is_checked { game.remarks() } else { Vec::new() };
    notes.retain(|note| note.kind.is_about_play());
    notes.sort_by_key(|note| note.ply);
    let mut notes = notes.into_iter().peekable();
    let is_after_gap = game.continues.is_some() || game.starts_late();
    let mut last_time = (!is_after_gap).then_some(game.clock_started.unwrap_or(0.0));
    for ply in game.plies() {
        while let Some(note) = notes.next_if(|note| note.ply < ply.number) {
            writer.comment(&sentence(&note.text))?;
        }
        writer.play(ply.san)?;
        // A move in a gap has no time of its own, and so neither has the next.
        let time = if ply.recorded.inferred { None } else { ply.recorded.time() };
        let elapsed = time
            .zip(last_time)
            .map(|(now, before)| ("emt", clock_face((now - before).round() as u32)));
        let left = ply.recorded.clock().map(|seconds| ("clk", clock_face(seconds)));
        last_time = time;
        writer.commands(&left.into_iter().chain(elapsed).collect::<Vec<_>>())?;
        if is_checked && !ply.recorded.is_certain() {
            writer.comment(&format!("Uncertain; {}.", ply.recorded.question("could be", ", ")))?;
        }
    }
    notes.try_for_each(|note| writer.comment(&sentence(&note.text)))?;
    if !is_checked && game.status == Status::Broken {
        writer.comment(CUT_SHORT)?;
    }
    writer.finish()
}

fn clock_face(seconds: u32) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
