//! Programs that print their raw readings beside each board.

use board_core::{Placement, Square};
use board_log::{Event, Parser, ReadErrorKind, ReadOptions, Reader};

use xtask::testing::boards_of;

const MOVES: &str = "e4 d5 exd5 Nf6 Nc3 Nxd5";

fn bytes(board: &Placement) -> [u8; 8] {
    board.occupied().0.to_be_bytes()
}

fn class_numbers(board: &Placement) -> [usize; 64] {
    let class =
        |square: Square| board.get(square.flip_vertical()).map_or('.', |piece| piece.char());
    Square::ALL.map(|square| ".PNBRQKpnbrqk".find(class(square)).unwrap())
}

fn scores(board: &Placement) -> [[f32; 13]; 64] {
    let score = |class, best| if class == best { 0.88 } else { 0.01 };
    class_numbers(board).map(|best| std::array::from_fn(|class| score(class, best)))
}

const READINGS: [fn(&Placement) -> String; 7] = [
    |board| format!("{:?}", bytes(board)),
    |board| format!("\"{}\"", bytes(board).map(|byte| format!("{byte:02X}")).join(" ")),
    |board| format!("\"{:#018x}\"", !board.occupied().0),
    |board| format!("{}", board.occupied().0.cast_signed()),
    |board| format!("\"{:064b}\"", board.occupied().0).replace('1', "X").replace('0', "O"),
    |board| format!("{:?}", class_numbers(board)),
    |board| format!("{:?}", scores(board)),
];

fn check(text: &str) {
    let placement = |item| match item {
        Ok(Event::Board(board)) => board.placement(),
        other => panic!("{other:?}\n{text}"),
    };
    let found: Vec<_> =
        Reader::new(text.as_bytes(), &ReadOptions::default()).map(placement).collect();
    assert!(found.into_iter().eq(boards_of(MOVES).into_iter().map(Some)), "{text}");
}

fn each(write: impl Fn(&Placement) -> String) -> String {
    boards_of(MOVES).iter().map(|board| write(board) + "\n").collect()
}

#[test]
fn a_reading_in_the_same_record_as_its_board() {
    for raw in READINGS {
        check(&each(|board| format!(r#"{{"raw": {}, "fen": "{board}"}}"#, raw(board))));
        check(&each(|board| format!(r#"{{"fen": "{board}", "raw": {}}}"#, raw(board))));
        check(&("raw;fen\n".to_owned() + &each(|board| format!("{};{board}", raw(board)))));
    }
}

#[test]
fn a_list_before_a_board_in_a_line_of_text() {
    check(&each(|board| {
        format!("[INFO] box=[10, 20, 200, 210] {{'ok': True}} fen={board} at=[1, 2]")
    }));
}

#[test]
fn a_reading_on_a_line_of_its_own() {
    for raw in READINGS {
        check(&each(|board| format!("raw: {}\n{board}", raw(board))));
        check(&each(|board| format!("{board}\nraw: {}", raw(board))));
        check(&each(|board| format!("{{\"raw\": {}}}\n{{\"fen\": \"{board}\"}}", raw(board))));
        check(&((raw(&Placement::INITIAL) + "\n").repeat(9) + &each(Placement::to_string)));
    }
}

#[test]
fn a_damaged_board_beside_its_reading_is_still_an_error() {
    let record =
        |fen: &str| format!("{{\"fen\": \"{fen}\", \"p\": {:?}}}\n", scores(&Placement::INITIAL));
    let text = record(&Placement::INITIAL.to_string()).repeat(2) + &record("rnbqk");
    let last = Reader::new(text.as_bytes(), &ReadOptions::default()).last().unwrap();
    assert!(matches!(last.unwrap_err().kind, ReadErrorKind::NotABoard));
}

#[test]
fn scores_under_a_heading_with_one_board_need_their_classes() {
    let text =
        format!("start: {}\n", Placement::INITIAL) + &each(|board| format!("{:?}", scores(board)));
    let last = Reader::new(text.as_bytes(), &ReadOptions::default()).last().unwrap();
    assert!(matches!(last.unwrap_err().kind, ReadErrorKind::NoClasses));
}

#[test]
fn a_live_board_is_held_only_until_it_changes_or_pauses_or_has_come_thirty_times() {
    let line = |board| bytes(board).map(|byte| format!("{byte:02X}")).join(" ") + "\n";
    let boards = boards_of(MOVES);
    let (first, second) = (line(&boards[0]), line(&boards[1]));
    let count = |text: &str, pauses: bool| {
        let (mut parser, mut count) = (Parser::new(&ReadOptions::default()), 0);
        parser.feed(text.as_bytes(), |_| count += 1);
        if pauses {
            parser.pause(|_| count += 1);
        }
        count
    };
    assert_eq!(count(&first, false), 0);
    assert_eq!(count(&first, true), 1);
    assert_eq!(count(&(first.clone() + &second), false), 2);
    assert_eq!(count(&first.repeat(30), false), 30);
    assert_eq!(count("0xffff00000000ffff\n", false), 1);
    assert_eq!(count("mask=0xffff00000000ffff errors=0\n", false), 1);
}
