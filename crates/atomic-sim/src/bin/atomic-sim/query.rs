//! `moves` and `perft`: questions about one position.

use std::io::Write;

use atomic_sim::AtomicPosition;
use board_core::Castling;
use cli_support::{Console, Diagnostic, Pool, Progress};

use crate::play::answer_arguments;
use atomic_sim::request::Board;

fn position(
    words: &[String],
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<Option<AtomicPosition>> {
    match answer_arguments(words, castling, console)?.map(|answer| answer.board) {
        Some(Board::Full(position)) => return Ok(Some(position)),
        Some(_) => {
            let error =
                Diagnostic::error("a bare placement has no side to move, and so no legal moves");
            console.report(&error.help(Some("give a full FEN, or add ` w` or ` b`")))?;
        }
        None => {}
    }
    Ok(None)
}

pub(crate) fn moves(
    fen: &[String],
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<()> {
    let Some(position) = position(fen, castling, console)? else { return Ok(()) };
    let mut lines: Vec<_> = position
        .legal_moves()
        .iter()
        .map(|mv| format!("{} {}\n", mv.uci(castling), position.san(mv)))
        .collect();
    lines.sort();
    Ok(console.out.write_all(lines.concat().as_bytes())?)
}

pub(crate) fn perft(
    fen: String,
    depth: u8,
    divide: bool,
    threads: usize,
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<()> {
    let Some(position) = position(&[fen], castling, console)? else { return Ok(()) };
    let Some(below) = depth.checked_sub(1) else { return Ok(writeln!(console.out, "1")?) };
    let mut moves: Vec<_> = position.legal_moves().iter().collect();
    moves.sort_by_cached_key(|mv| mv.uci(castling).to_string());
    let (pool, progress) = (Pool::new(threads)?, Progress::new(moves.len() as u64));
    let mut total = 0;
    for (mv, nodes) in pool.map(moves.into_iter(), move |mv| {
        let mut child = position;
        child.play_unchecked(mv);
        (mv, child.perft(below))
    }) {
        total += nodes;
        progress.advance(1);
        if divide {
            writeln!(console.out, "{} {nodes}", mv.uci(castling))?;
        }
    }
    drop(progress);
    Ok(writeln!(console.out, "{total}")?)
}
