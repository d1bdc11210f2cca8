//! Diagrams as home-made boards print them.

use board_core::Placement;
use board_log::{Cell, Observation, ReadOptions};
use proptest::prelude::*;
use xtask::testing::boards_of;

use crate::spellings::{ALPHABETS, MOVES, PREFIXES, check, check_pattern, each, ranks, read};

#[test]
fn ranks_in_any_two_symbols_with_prefixes_and_trailing_separators() {
    for alphabet in ALPHABETS {
        for (separator, end) in [
            ("", ""),
            (" ", " "),
            (",", ""),
            (",", ","),
            (", ", ", "),
            ("\t", "\t"),
            (";", ";"),
            ("|", "|"),
        ] {
            for (prefix, gap) in
                PREFIXES.iter().flat_map(|prefix| ["", "\n"].map(|gap| (prefix, gap)))
            {
                let line = |(row, rank): (usize, &String)| format!("{}{rank}{end}", prefix(row));
                check(each(|board| {
                    ranks(board, alphabet, separator)
                        .iter()
                        .enumerate()
                        .map(line)
                        .collect::<Vec<_>>()
                        .join("\n")
                        + gap
                }));
            }
        }
    }
}

/// The game from a logger that is started again with another prefix, after five boards.
fn restarted(prefixes: [fn(usize) -> String; 2], alphabet: [&str; 2], separator: &str) -> String {
    let mut text = String::new();
    for (index, board) in boards_of(MOVES).iter().enumerate() {
        let prefix = prefixes[usize::from(index >= 5)];
        for (row, rank) in ranks(board, alphabet, separator).iter().enumerate() {
            text += &format!("{}{rank}\n", prefix(row));
        }
    }
    text
}

#[test]
fn a_pattern_reads_a_log_whose_prefix_changes() {
    let none: fn(usize) -> String = |_| String::new();
    let short: fn(usize) -> String = |_| "INFO:root:".to_owned();
    let long: fn(usize) -> String = |row| format!("2025-03-08 14:02:0{row} board INFO: ");
    for prefixes in [[none, short], [none, long], [short, long], [long, short]] {
        for alphabet in [["", "."], ["1", "0"], ["X", "O"]] {
            check_pattern(r"(?<rank>\S{8})$", restarted(prefixes, alphabet, ""));
            check_pattern(r"(?<rank>\S( \S){7})$", restarted(prefixes, alphabet, " "));
        }
    }
}

#[test]
fn a_change_of_prefix_is_never_a_silent_misread() {
    for prefixes in PREFIXES.iter().flat_map(|&first| PREFIXES.map(|then| [first, then])) {
        for alphabet in [["", "."], ["1", "0"], ["X", "O"]] {
            for text in ["", " ", ","].map(|separator| restarted(prefixes, alphabet, separator)) {
                if read(text.as_bytes(), &ReadOptions::default()).is_ok() {
                    check(text);
                }
            }
        }
    }
}

#[test]
fn a_whole_board_in_any_two_symbols_on_one_line() {
    for alphabet in ALPHABETS {
        for (within, between, end) in
            [("", "", ""), (",", ",", ""), (",", ",", ","), (" ", " ", " ")]
        {
            for prefix in ["", "board: ", "INFO:root:"] {
                check(each(|board| {
                    format!("{prefix}{}{end}", ranks(board, alphabet, within).join(between))
                }));
            }
        }
    }
    check(each(|board| ranks(board, ["ON", "OFF"], " ").join("\n")));
    check(each(|board| ranks(board, ["1", "0"], "").join("/")));
}

#[test]
fn words_after_each_rank_need_a_pattern_and_angles_round_it_do_not() {
    for alphabet in ALPHABETS {
        for separator in ["", " ", ","] {
            let framed = |frame: fn(&String) -> String| {
                each(|board| ranks(board, alphabet, separator).iter().map(frame).collect())
            };
            check(framed(|rank| format!("<{rank}>\n")));
            check_pattern("-> (?<rank>.*) OK", framed(|rank| format!("Row 3 -> {rank} OK\n")));
        }
    }
}

#[test]
fn blank_boxes_and_blank_cells_are_empty_squares() {
    check(each(|board| ranks(board, ["[X]", "[ ]"], "").join("\n")));
    check(each(|board| ranks(board, ["(O)", "( )"], " ").join("\n")));
    check(each(|board| ranks(board, ["X", ""], ",").join("\n")));
}

#[test]
fn a_board_after_its_time_may_end_in_a_blank_cell() {
    check(each(|board| format!("12.5,{}", ranks(board, ["", ""], ",").join(","))));
}

#[test]
fn borders_between_ranks_have_the_prefix_too() {
    let framed = |rank| format!("12:00:01 -> | {rank} |\n12:00:01 -> {}+\n", "+---".repeat(8));
    check(each(|board| ranks(board, ["", "."], " | ").into_iter().map(framed).collect()));
}

#[test]
fn a_rank_with_a_cell_too_many_or_too_few_is_refused_whatever_its_prefix() {
    let line = |(row, rank)| format!("Row {row}: {rank}\n");
    let text =
        each(|board| ranks(board, ["1", "0"], " ").into_iter().enumerate().map(line).collect());
    let (before, after) = text.rsplit_once("Row 1: ").unwrap();
    for damaged in [format!("{before}Row 1: 1 {after}"), format!("{before}Row 1: {}", &after[2..])]
    {
        assert!(read(damaged.as_bytes(), &ReadOptions::default()).is_err(), "{damaged}");
    }
}

#[test]
fn a_framed_diagram_with_blank_cells_behind_a_prefix() {
    for (bar, border) in
        [("|", "+---+---+---+---+---+---+---+---+"), ("│", "├───┼───┼───┼───┼───┼───┼───┼───┤")]
    {
        for prefix in ["14:02:27.123 -> ", "INFO:root:", "[INFO] "] {
            check(each(|board| {
                let ranks = ranks(board, ["", " "], &format!(" {bar} "));
                let framed = |(rank, number)| {
                    format!("{prefix}{bar} {rank} {bar} {number}\n{prefix}{border}\n")
                };
                ranks.iter().zip((1..=8).rev()).map(framed).collect()
            }));
        }
    }
}

#[test]
fn the_gap_between_boards_is_learned_from_tidy_grids_too() {
    let boards = boards_of(MOVES);
    let tidy = |board: &Placement| format!("{}\n,,,,,,,\n", board_core::Grid(*board));
    let blank = |board: &Placement| ranks(board, ["", " "], ",").join("\n") + "\n,,,,,,,\n";
    let kings: Placement = "8/k7/8/8/8/8/K7/8".parse().unwrap();
    let sparse =
        ranks(&boards[0], ["", " "], ",").join("\n").replace(" , , , , , , , ", "P, , , , , , , ");
    let text =
        boards[..4].iter().map(tidy).collect::<String>() + &sparse + "\n,,,,,,,\n" + &blank(&kings);
    let found = read(text.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(found.last().and_then(Observation::placement), Some(kings));
}

#[test]
fn a_space_typed_for_one_tab() {
    let typed = |rank: &String| rank.replacen('\t', " ", 1) + "\n";
    check(each(|board| ranks(board, ["", "."], "\t").iter().map(typed).collect()));
}

proptest! {
    #![proptest_config(xtask::testing::seeded(200))]

    #[test]
    fn an_observation_parses_from_what_it_displays(kind in 0..3_usize, picks in prop::collection::vec(0..8_usize, 64)) {
        let piece = |letter| Cell::Piece(board_core::Piece::from_char(letter).unwrap());
        let [white, black] = board_core::Color::ALL.map(Cell::Color);
        let cells = [[piece('K'), piece('b'), piece('B'), Cell::Unknown], [white, black, black, Cell::Unknown], [Cell::Occupied; 4]][kind];
        let board = Observation::from_cells(|square| *cells.get(picks[square.index()]).unwrap_or(&Cell::Empty));
        prop_assert_eq!(board.to_string().parse::<Observation>().unwrap().to_string(), board.to_string());
    }
}
