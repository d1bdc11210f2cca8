//! One game to write in many spellings, and the checks that it is read back.

use board_core::{Bitboard, Placement, Square};
use board_log::{Cell, Event, Observation, Parser, ReadOptions, Reader};
use xtask::testing::boards_of;

pub(crate) const MOVES: &str = "e4 d5 exd5 Nf6 Nc3 Nxd5 Bc4 e6 Nf3 Be7 O-O O-O";

/// The boards of a text, which is read alike whole and a byte at a time.
pub(crate) fn read(text: &[u8], options: &ReadOptions) -> Result<Vec<Observation>, String> {
    let board = |item: Result<Event, _>| match item {
        Ok(Event::Board(board)) => Some(Ok(board)),
        Ok(_) => None,
        Err(error) => Some(Err(format!("{error}"))),
    };
    let whole = Reader::new(text, options).filter_map(board).collect();
    let (mut parser, mut trickled) = (Parser::new(options), Vec::new());
    text.chunks(1).for_each(|byte| parser.feed(byte, |item| trickled.extend(board(item.cloned()))));
    parser.finish(|item| trickled.extend(board(item.cloned())));
    assert_eq!(whole, trickled.into_iter().collect());
    whole
}

pub(crate) fn full(board: &Observation) -> Bitboard {
    Bitboard::FULL.filter(|square| board.cell(square) != Cell::Empty)
}

/// Checks that a text has the game's occupancy, whichever way up.
pub(crate) fn check(text: impl AsRef<[u8]>) {
    check_with(text, &ReadOptions::default());
}

pub(crate) fn check_pattern(pattern: &str, text: String) {
    let mut options = ReadOptions::default();
    options.pattern = Some(pattern.parse().unwrap());
    check_with(text, &options);
}

pub(crate) fn check_with(text: impl AsRef<[u8]>, options: &ReadOptions) {
    let shown = String::from_utf8_lossy(text.as_ref());
    let found = read(text.as_ref(), options).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    let wanted = boards_of(MOVES).into_iter().map(|board| board.occupied());
    let found: Vec<_> = found.iter().map(full).collect();
    let views: [fn(Bitboard) -> Bitboard; 3] =
        [|set| set, Bitboard::flip_vertical, Bitboard::flip_horizontal];
    let is_right = views.iter().any(|view| wanted.clone().map(view).eq(found.iter().copied()));
    assert!(is_right, "{} boards in\n{shown}", found.len());
}

pub(crate) fn each(write: impl Fn(&Placement) -> String) -> String {
    boards_of(MOVES).iter().map(|board| write(board) + "\n").collect()
}

/// The ranks from 8 to 1, each as its cells with a separator between them.
pub(crate) fn ranks(board: &Placement, [full, empty]: [&str; 2], separator: &str) -> Vec<String> {
    let cell = |square: &Square| match board.get(*square) {
        Some(piece) if full.is_empty() => piece.char().to_string(),
        Some(_) => full.to_owned(),
        None => empty.to_owned(),
    };
    Square::ALL
        .chunks(8)
        .rev()
        .map(|rank| rank.iter().map(cell).collect::<Vec<_>>().join(separator))
        .collect()
}

pub(crate) const ALPHABETS: [[&str; 2]; 12] = [
    ["", "."],
    ["1", "0"],
    ["0", "1"],
    ["X", "O"],
    ["O", "X"],
    ["#", "_"],
    [".", "x"],
    ["H", "L"],
    ["Y", "N"],
    ["*", "-"],
    ["█", "░"],
    ["P", "."],
];

pub(crate) const PREFIXES: [fn(usize) -> String; 12] = [
    |_| String::new(),
    |_| "> ".to_owned(),
    |_| "# ".to_owned(),
    |row| format!("{}: ", 8 - row),
    |row| format!("Line {row} - "),
    |_| "2025-03-08 14:02:00,250 - board - INFO - ".to_owned(),
    |row| format!("Row {row}: "),
    |row| format!("R{}=", 8 - row),
    |row| format!("rank {} | ", 8 - row),
    |row| format!("row[{row}] = "),
    |row| format!("[12:00:0{row}] board> "),
    |row| if row == 0 { "INFO:root:".to_owned() } else { String::new() },
];
