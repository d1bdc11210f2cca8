//! Pairings as PGN with no moves, which is how pairing programs export them for LiveChess.

use std::collections::HashMap;

use board_core::pgn;
use cli_support::{Encoding, Lines};

use super::row::Rows;

pub(super) fn read(bytes: &[u8], encoding: Encoding) -> anyhow::Result<Rows> {
    let mut text = String::new();
    let mut lines = Lines::new(bytes, encoding);
    while let Some(line) = lines.next_line()? {
        text.extend([&*line.text(), "\n"]);
    }
    let mut rows = Rows::default();
    let mut boards_by_round = HashMap::<String, u32>::new();
    for (game, number) in pgn::Reader::new(text.as_bytes()).zip(1..) {
        let game = match game {
            Ok(game) => game,
            Err(error) => {
                rows.leave_out(format!("line {}: {}", error.line(), error.kind()));
                continue;
            }
        };
        // `3.12` is round 3, board 12. With no number at all, the boards are in order.
        let written = game.tag("Round").unwrap_or_default();
        let (round, board) = written.split_once('.').unwrap_or((written, ""));
        let count = boards_by_round.entry(round.to_owned()).or_default();
        *count += 1;
        let board = if board.is_empty() { count.to_string() } else { board.to_owned() };
        let mut cells = vec![("round".to_owned(), round.to_owned()), ("board".to_owned(), board)];
        for (name, value) in game.tags().filter(|(_, value)| !value.starts_with('?')) {
            // The date is that of the event's first day, or of the export.
            if !["Round", "Date", "FEN", "SetUp", "Variant", "PlyCount", "Source"].contains(&name) {
                cells.push((name.to_owned(), value.trim().to_owned()));
            }
        }
        rows.add(format!("game {number}"), &cells);
    }
    rows.is_unended = false;
    Ok(rows)
}
