//! Logs that only say which square has changed, in many spellings.

use board_core::{Bitboard, Placement, Square};
use board_log::{Layout, Parser, ReadErrorKind, ReadOptions};

use crate::spellings::{full, read};
use xtask::testing::boards_of;

/// The squares of 1. e4 d5 2. exd5 Nf6, and whether a piece is placed there.
const TOUCHES: [(&str, bool); 9] = [
    ("e2", false),
    ("e4", true),
    ("d7", false),
    ("d5", true),
    ("d5", false),
    ("e4", false),
    ("d5", true),
    ("g8", false),
    ("f6", true),
];

/// The log in which each line is `lift` or `place`, with its square for `@`, its index for `#`, its row and
/// column from 0 for `%` and `&` and from 1 for `!` and `?`, and the number of the line for `$`.
fn log([lift, place]: [&str; 2]) -> String {
    let line = |(number, (name, is_placed)): (usize, (&str, bool))| {
        let index = name.parse::<Square>().unwrap().index();
        let (row, column) = (index / 8, index % 8);
        let mut line = if is_placed { place } else { lift }.replace('@', name);
        for (mark, value) in "#%&!?$".chars().zip([index, row, column, row + 1, column + 1, number])
        {
            line = line.replace(mark, &value.to_string());
        }
        line + "\n"
    };
    TOUCHES.into_iter().enumerate().map(line).collect()
}

fn check(text: &str) {
    let mut wanted = vec![Placement::INITIAL.occupied()];
    for (name, _) in TOUCHES {
        wanted.push(wanted[wanted.len() - 1] ^ name.parse::<Square>().unwrap());
    }
    let found = read(text.as_bytes(), &ReadOptions::default());
    let found: Vec<Bitboard> = found.expect(text).iter().map(full).collect();
    assert_eq!(found, wanted, "{text}");
}

#[test]
fn a_square_by_its_name() {
    for spelling in [
        ["@-", "@+"],
        ["-@", "+@"],
        ["@ ↑", "@ ↓"],
        ["LIFT @", "PLACE @"],
        ["pieceLifted(@)", "piecePlaced(@)"],
        ["[00:00:03] piece picked up at @", "[00:00:03] piece put down at @"],
        ["lift P@", "place P@"],
        ["Magnet removed from @", "Magnet detected at @"],
        ["@ HIGH", "@ LOW"],
        ["@:0", "@:1"],
        ["@,0,$", "@,1,$"],
        ["0,@", "1,@"],
        ["1.5,@,off", "1.5,@,on"],
        ["set @ 0", "set @ 1"],
        ["@: 1 -> 0", "@: 0 -> 1"],
        ["Square @ is now empty", "Square @ is now occupied"],
        ["L@", "P@"],
        [r#"{"t": 1, "event": "lift", "square": "@"}"#, r#"{"event": "place", "square": "@"}"#],
        [r#"{"type": "ｕｐ", "square": "@"}"#, r#"{"type": "ｄｏｗｎ", "square": "@"}"#],
        ["{'square': '@', 'occupied': False}", "{'square': '@', 'occupied': True}"],
        [r#"{"sq": "@", "t": $, "present": false}"#, r#"{"sq": "@", "t": $, "present": true}"#],
        [r#"{"t": $, "state": 0, "sq": "@"}"#, r#"{"t": $, "state": 1, "sq": "@"}"#],
    ] {
        check(&log(spelling));
        check(&("a,b,c\n".to_owned() + &log(spelling)));
    }
}

#[test]
fn a_square_by_numbers_whose_order_the_opening_shows() {
    for spelling in [
        ["up #", "down #"],
        ["-#", "+#"],
        ["LIFT # t=$", "PLACE # t=$"],
        ["Sensor # lifted", "Sensor # placed"],
        ["(%,&) lifted", "(%,&) placed"],
        ["(&,%) lifted", "(&,%) placed"],
        ["Lifted at row !, col ?", "Placed at row !, col ?"],
        [r#"{"square": #, "action": "lift", "t": $}"#, r#"{"square": #, "action": "place"}"#],
    ] {
        check(&log(spelling));
    }
    check(&("ms,row,col,state\n".to_owned() + &log(["$,%,&,0", "$,%,&,1"])));
    check(&("ms,row,col,state\n".to_owned() + &log(["$.0,%.0,&.0,0.0", "$.0,%.0,&.0,1.0"])));
}

#[test]
fn two_moves_are_enough_at_the_end_of_a_log() {
    let wanted: Vec<_> = boards_of("e4 d5").iter().map(Placement::occupied).collect();
    for text in [
        log(["@-", "@+"]),
        log(["-@", "+@"]),
        log(["@ HIGH", "@ LOW"]),
        log(["pieceLifted(@)", "piecePlaced(@)"]),
        log(["LIFT @", "PLACE @"]),
        log(["[00:00:03] piece picked up at @", "[00:00:03] piece put down at @"]).to_uppercase(),
        log(["@:0", "@:1"]),
        log(["1.5,@,off", "1.5,@,on"]),
        log([
            r#"{"t": 1, "event": "lift", "square": "@"}"#,
            r#"{"t": 1, "event": "place", "square": "@"}"#,
        ]),
        log(["{'square': '@', 'occupied': False}", "{'square': '@', 'occupied': True}"]),
        log(["up #", "down #"]),
    ] {
        for header in ["", "time,square,state\n"] {
            let text = header.to_owned() + &text.lines().take(4).collect::<Vec<_>>().join("\n");
            let found = read(text.as_bytes(), &ReadOptions::default()).expect(&text);
            assert_eq!(found.iter().step_by(2).map(full).collect::<Vec<_>>(), wanted, "{text}");
        }
    }
}

#[test]
fn the_touches_of_a_move_may_share_a_line() {
    for spelling in [["-@ \\", "+@"], ["LIFT @; \\", "PLACE @"], ["@ up, \\", "@ down"]] {
        check(&log(spelling).replace("\\\n", ""));
    }
}

#[test]
fn other_lines_that_name_squares_are_remarks() {
    for remark in [
        "move: @",
        "best R@",
        "turn on the LED at @",
        "INFO - e2-e4",
        "rssi -47",
        "LED a7 off",
        "lamp h6 set",
        "buzzer h6 on",
        "2 pieces lifted",
    ] {
        check(&log(["LIFT @", &format!("PLACE @\n{remark}")]));
    }
}

#[test]
fn lamps_are_no_sensors_even_if_both_have_states() {
    check(&log(["reed @ open\nLED @ on", "reed @ closed\nLED h5 on"]));
}

#[test]
fn moves_and_bytes_are_no_touches() {
    for text in ["e4\ne5\nNf3\nNc6\nBb5\na6\n", &"F7\n".repeat(9), "F7\nF7\nF7\nF7\nE7\nC3\nC3\n"] {
        let found = read(text.as_bytes(), &ReadOptions::default());
        assert_eq!(found, Err(ReadErrorKind::NoBoards.to_string()), "{text}");
    }
}

#[test]
fn the_first_move_shows_at_once_only_if_the_layout_is_stated() {
    for (layout, boards) in [(None, 0), (Some(Layout::Events), 3)] {
        let mut options = ReadOptions::default();
        options.layout = layout;
        let mut found = 0;
        Parser::new(&options).feed(b"LIFT e2\nPLACE e4\n", |_| found += 1);
        assert_eq!(found, boards);
    }
}
