//! Pairings as PGN, which pairing programs export with no moves for LiveChess; and games that are handed in.

use std::collections::HashMap;

use board_core::pgn;
use boardwalk_text::Lines;
use game_record::{Game, Variant};

use crate::names::number;
use crate::{Reader, Rows, Unreadable};

/// These say nothing about a pairing. The date is that of the event's first day, or of the export.
const UNUSED_TAGS: [&str; 7] = ["Round", "Date", "FEN", "SetUp", "Variant", "PlyCount", "Source"];

pub(crate) fn read(bytes: &[u8], reader: Reader) -> Result<Rows, Unreadable> {
    let mut text = String::new();
    let mut lines = Lines::new(bytes, reader.encoding);
    while let Some(line) = lines.next_line().map_err(Unreadable::new)? {
        text.extend([&*line.text(), "\n"]);
    }
    let mut rows = Rows::default();
    let mut boards_by_round = HashMap::new();
    for (parsed, number) in pgn::Reader::new(text.as_bytes()).zip(1..) {
        match parsed.and_then(|parsed| Ok((played(&parsed, reader.variant)?, parsed))) {
            Ok((game, parsed)) => {
                let cells = cells(&parsed, game.is_some(), &mut boards_by_round);
                rows.add(format!("game {number}"), &cells, game);
            }
            Err(error) => rows.leave_out(format!("line {}: {}", error.line(), error.kind())),
        }
    }
    Ok(rows)
}

fn played(parsed: &pgn::Game, variant: Variant) -> Result<Option<Game>, pgn::Error> {
    if parsed.moves().len() == 0 {
        return Ok(None);
    }
    Game::from_parsed(parsed, variant).map(Some)
}

fn cells(
    parsed: &pgn::Game,
    is_played: bool,
    boards_by_round: &mut HashMap<String, u32>,
) -> Vec<(String, String)> {
    // `3.12` is round 3, board 12. With no number at all, pairings are in the order of their boards.
    let written = parsed.tag("Round").unwrap_or_default().trim_matches(['?', '-']);
    let (round, board) = written.split_once('.').unwrap_or((written, ""));
    let count = boards_by_round.entry(round.to_owned()).or_default();
    *count += 1;
    let board = if board.is_empty() && !is_played { count.to_string() } else { board.to_owned() };
    let mut cells = vec![("round".to_owned(), round.to_owned()), ("board".to_owned(), board)];
    // A game can be placed by its players alone.
    cells.retain(|(name, value)| !is_played || number(name, value).is_ok());
    for (name, value) in parsed.tags().filter(|(_, value)| !value.starts_with('?')) {
        let is_of_game = is_played && ["Result", "Termination", "GameId"].contains(&name);
        if !UNUSED_TAGS.contains(&name) && !is_of_game {
            cells.push((name.to_owned(), value.trim().to_owned()));
        }
    }
    cells
}
