//! Text above a board that seems to name its source.

use board_core::Placement;
use board_log::{Observation, ReadOptions};
use xtask::testing::boards_of;

use crate::spellings::{MOVES, ranks, read};

fn diagram(board: &Placement) -> String {
    ranks(board, ["", "."], " ").join("\n") + "\n\n"
}

/// The source of each board of a text.
fn sources(text: &str, options: &ReadOptions) -> Vec<Option<String>> {
    let found = read(text.as_bytes(), options).expect(text);
    found.iter().map(Observation::source).map(|name| name.map(String::from)).collect()
}

#[test]
fn a_title_or_a_remark_parts_no_board_from_its_game() {
    let captions: [fn(usize) -> String; 6] = [
        |_| String::new(),
        |index| format!("Move {index}:\n"),
        |index| format!("Board {index}\n"),
        |_| "Game 1\n".to_owned(),
        |index| "camera 1 is back\n".repeat(usize::from(index == 4)),
        |index| "device 7 is off\n".repeat(usize::from(index == 12)),
    ];
    for title in ["Round 3, board 12\n\n", "Game 1\n", "Device 7\n", "serial=10001, table 4\n\n"] {
        for caption in captions {
            let boards = boards_of(MOVES).into_iter().enumerate();
            let game: String =
                boards.map(|(index, board)| caption(index) + &diagram(&board)).collect();
            let found = sources(&format!("{title}{game}"), &ReadOptions::default());
            assert_eq!(found, vec![found[0].clone(); 13], "{title}{game}");
        }
    }
}

#[test]
fn a_name_in_the_first_row_alone_parts_no_board_from_its_game() {
    let rows: String = boards_of(MOVES).iter().map(|board| format!(",{board}\n")).collect();
    assert_eq!(sources(&format!("board,fen\n12{rows}"), &ReadOptions::default()), vec![None; 13]);
}

#[test]
fn captions_that_take_turns_name_their_boards_under_any_title() {
    let both = |board: &Placement| format!("Table 1\n{0}Table 2\n{0}", diagram(board));
    let games: String = boards_of("e4 e5").iter().map(both).collect();
    let expected: Vec<_> = ["1", "2"].repeat(3).into_iter().map(|name| Some(name.into())).collect();
    for title in ["", "Device 7\n", "Round 3, board 1 and the next\n\n"] {
        assert_eq!(sources(&format!("{title}{games}"), &ReadOptions::default()), expected);
    }
}

#[test]
fn a_source_that_a_pattern_finds_holds_until_the_next() {
    let [start, later] = boards_of("e4")[..] else { panic!() };
    let mut options = ReadOptions::default();
    options.pattern = Some(r"^at (?<source>\w)|(?<board>\S+/\S+)".parse().unwrap());
    let found = sources(&format!("at A\n{start}\n{later}\nat B\n{start}\n"), &options);
    assert_eq!(found, ["A", "A", "B"].map(|name| Some(name.to_owned())));
}
