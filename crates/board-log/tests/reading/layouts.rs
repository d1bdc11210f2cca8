//! Which layout a log has, and what in it is only a remark.

use board_core::{Bitboard, Placement};
use board_log::{Event, Layout, Parser, ReadErrorKind, ReadOptions, Reader};
use xtask::testing::boards_of;

use crate::spellings::{MOVES, check, each, full, ranks, read};

#[test]
fn the_sensors_that_are_printed_beside_a_diagram_are_a_remark() {
    check(each(|board| {
        let raw = ranks(board, ["1", "0"], "").into_iter().map(|rank| format!("\nraw:{rank}"));
        ranks(board, ["", "."], " ").join("\n") + &raw.collect::<String>()
    }));
}

#[test]
fn a_log_that_goes_on_in_another_layout_is_refused_where_it_does() {
    let forms: [fn(&Placement) -> String; 3] = [
        |board| format!("{{\"fen\": \"{board}\"}}"),
        Placement::to_string,
        |board| ranks(board, ["", "."], " ").join("\n"),
    ];
    let boards = boards_of(MOVES);
    for (first, then) in [(0, 1), (0, 2), (1, 2), (2, 1)] {
        for change in [5, boards.len() - 1] {
            let form =
                |(index, board)| forms[if index < change { first } else { then }](board) + "\n";
            let text: String = boards.iter().enumerate().map(form).collect();
            let error = Reader::new(text.as_bytes(), &ReadOptions::default())
                .find_map(Result::err)
                .expect(&text);
            assert!(matches!(error.kind, ReadErrorKind::OtherLayout(_)));
            assert_eq!(
                error.place.unwrap().line as usize,
                1 + change * if first == 2 { 8 } else { 1 }
            );
        }
        // Both forms for each board are no change.
        let text = each(|board| format!("{}\n{}", forms[first](board), forms[then](board)));
        let mut found: Vec<_> =
            read(text.as_bytes(), &ReadOptions::default()).unwrap().iter().map(full).collect();
        found.dedup();
        assert_eq!(found.len(), boards.len());
    }
}

#[test]
fn remarks_that_look_like_ranks_masks_or_touches_are_no_boards() {
    for remarks in [
        "FF FF 00 00 00 00 FF FF\n",
        "Loading: ########\n",
        "frame: 00000001\nt=10000000\n",
        "lift e2\nplace e4\n",
    ] {
        for separator in ["", " "] {
            let diagram = |board: &Placement| ranks(board, ["", "."], separator).join("\n");
            check(remarks.to_owned() + &each(diagram));
            check(each(|board| remarks.to_owned() + &diagram(board)));
        }
    }
}

#[test]
fn a_message_that_is_repeated_is_no_diagram() {
    check("waiting: 00000001\n".repeat(9) + &each(Placement::to_string));
    let by_file = board_log::read_board(&"Row: 11000011\n".repeat(8)).unwrap();
    assert_eq!(full(&by_file).len(), 32);
}

#[test]
fn the_touches_of_setting_up_are_remarks_unless_the_game_is_in_touches_too() {
    let setting_up: String = Placement::INITIAL
        .occupied()
        .into_iter()
        .map(|square| format!("place {square}\n"))
        .collect();
    check(setting_up.clone() + &each(Placement::to_string));

    let text = setting_up + "lift e2\nplace e4\nlift d7\nplace d5\nlift d5\n";
    let (mut parser, mut found) = (Parser::new(&ReadOptions::default()), Vec::new());
    parser.feed(text.as_bytes(), |item| found.push(item.unwrap().clone()));
    let [.., Event::Board(after_d5), _] = &found[..] else { panic!("{found:?}") };
    assert_eq!(full(after_d5), boards_of(MOVES)[2].occupied());
}

#[test]
fn touches_beside_boards_of_colours_are_remarks() {
    let colours = |board: &Placement| {
        let colour = |c: char| {
            if c.is_uppercase() {
                'w'
            } else if c.is_lowercase() {
                'b'
            } else {
                c
            }
        };
        ranks(board, ["", "."], " ").join("\n").chars().map(colour).collect::<String>()
    };
    check(each(|board| format!("lift e2\nplace e4\n{}", colours(board))));
}

#[test]
fn a_file_name_whose_last_rank_is_short() {
    for last in ["8", "6K1", "4KB2"] {
        for ending in ["png", "jpg", "jpeg"] {
            let placement = format!("4k3/8/8/8/8/8/4P3/{last}");
            let name = format!("train/{}.{ending}", placement.replace('/', "-"));
            let found = board_log::read_board(&name).unwrap().placement();
            assert_eq!(found, placement.parse().ok(), "{name}");
        }
    }
}

#[test]
fn a_log_may_begin_before_the_pieces_are_set_up() {
    let pieces: Vec<_> = Placement::INITIAL.iter().collect();
    let partly = |count: usize| pieces[..count].iter().copied().collect::<Placement>();
    let log: Vec<_> =
        [0, 0, 1, 5, 12, 20, 23, 26].map(partly).into_iter().chain(boards_of(MOVES)).collect();
    for (alphabet, prefix) in [(["1", "0"], "Row: "), (["", "."], "INFO:root:"), (["X", "O"], "")] {
        for gap in ["", "\n", "scan\n"] {
            let line = |rank| format!("{prefix}{rank}\n");
            let diagram =
                |board| ranks(board, alphabet, " ").into_iter().map(line).collect::<String>() + gap;
            let text: String = log.iter().map(diagram).collect();
            let found = read(text.as_bytes(), &ReadOptions::default()).unwrap();
            let found: Vec<_> = found.iter().map(full).collect();
            let wanted: Vec<_> = log.iter().map(Placement::occupied).collect();
            assert!(found.len() >= boards_of(MOVES).len() && wanted.ends_with(&found), "{text}");
        }
    }
}

#[test]
fn a_stated_layout_is_the_only_one() {
    let text = format!("{}\n00 00 10 00 00 00 00 81\n", Placement::INITIAL);
    let mut options = ReadOptions::default();
    options.layout = Some(Layout::Masks);
    let found = read(text.as_bytes(), &options).unwrap();
    assert_eq!(found.iter().map(full).collect::<Vec<_>>(), [Bitboard(0x1000_0000_0081)]);
    options.layout = Some(Layout::Json);
    assert_eq!(read(text.as_bytes(), &options), Err(ReadErrorKind::NoBoards.to_string()));
}
