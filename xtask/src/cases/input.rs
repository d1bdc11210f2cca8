//! An input as a snapshot shows it: shortened, and with what changed beside each board.

use std::collections::HashMap;

use board_core::{Color, Square};
use move_recorder::{Cell, Event, Observation, ReadOptions, Reader};

/// Only this many lines of an input are shown, and this many characters of each.
const MOST_LINES: usize = 48;
const WIDEST: usize = 160;
/// More changes than this are only counted.
const MOST_CHANGES: usize = 8;

/// `-h7` for a square that is empty now, and `+Nf3` or `+ph5` for one that holds something else.
fn change(square: Square, cell: Cell) -> String {
    match cell {
        Cell::Empty => format!("-{square}"),
        Cell::Piece(piece) => format!("+{}{square}", piece.char()),
        Cell::Color(Color::White) => format!("+(white){square}"),
        Cell::Color(Color::Black) => format!("+(black){square}"),
        Cell::Occupied => format!("+{square}"),
        _ => format!("?{square}"),
    }
}

fn changes(before: &Observation, after: &Observation) -> String {
    let changed =
        Square::ALL.into_iter().filter(|&square| before.cell(square) != after.cell(square));
    let mut changed: Vec<_> = changed.collect();
    changed.sort_by_key(|&square| after.cell(square) != Cell::Empty);
    match changed.len() {
        0 => "same".to_owned(),
        1..=MOST_CHANGES => changed
            .iter()
            .map(|&square| change(square, after.cell(square)))
            .collect::<Vec<_>>()
            .join(" "),
        count => format!("{count} squares"),
    }
}

/// For each line on which boards begin, how they differ from the ones before, as they are written.
fn remarks(input: &[u8]) -> HashMap<u64, Vec<String>> {
    let (mut last, mut remarks) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    for event in Reader::new(input, &ReadOptions::default()).flatten() {
        if let Event::Board(board) = event
            && board.has_board()
            && let Some(before) = last.insert(board.source().map(str::to_owned), board.clone())
            && let Some(place) = board_log::bookmark::place(board.bookmark)
        {
            remarks.entry(place.line).or_default().push(changes(&before, &board));
        }
    }
    remarks
}

pub(super) fn shown(input: &[u8], has_boards: bool) -> String {
    let mut text = String::new();
    for chunk in input.utf8_chunks() {
        text += chunk.valid();
        text += &chunk.invalid().escape_ascii().to_string();
    }
    let remarks = if has_boards { remarks(input) } else { HashMap::new() };
    let lines: Vec<_> = text.split_inclusive('\n').take(MOST_LINES).collect();
    let cut = |line: &str| match line.trim_end_matches('\n').char_indices().nth(WIDEST) {
        Some((at, _)) => format!("{}...", &line[..at]),
        None => line.trim_end_matches('\n').to_owned(),
    };
    let width = lines.iter().map(|line| cut(line).chars().count()).max().unwrap_or(0).min(72);
    let mut shown = String::new();
    for (number, line) in (1..).zip(lines) {
        shown += &match remarks.get(&number).map(Vec::as_slice) {
            Some([remark]) => format!("{:width$}  \u{25c2} {remark}", cut(line)),
            _ => cut(line),
        };
        shown += if line.ends_with('\n') { "\n" } else { "" };
    }
    if let more @ 1.. = text.lines().count().saturating_sub(MOST_LINES) {
        shown += &format!("({more} more lines)\n");
    }
    shown
}
