//! What home-made boards and scripts print, in many spellings.

use board_core::{Bitboard, Placement, Square};
use board_log::{Cell, Event, Layout, Observation, Parser, ReadErrorKind, ReadOptions, Reader};
use proptest::prelude::*;

use xtask::testing::boards_of;

const MOVES: &str = "e4 d5 exd5 Nf6 Nc3 Nxd5 Bc4 e6 Nf3 Be7 O-O O-O";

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
fn check(text: impl AsRef<[u8]>) {
    check_with(text, &ReadOptions::default());
}

fn check_pattern(pattern: &str, text: String) {
    let mut options = ReadOptions::default();
    options.pattern = Some(pattern.parse().unwrap());
    check_with(text, &options);
}

fn check_with(text: impl AsRef<[u8]>, options: &ReadOptions) {
    let shown = String::from_utf8_lossy(text.as_ref());
    let found = read(text.as_ref(), options).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    let wanted = boards_of(MOVES).into_iter().map(|board| board.occupied());
    let found: Vec<_> = found.iter().map(full).collect();
    let views: [fn(Bitboard) -> Bitboard; 3] =
        [|set| set, Bitboard::flip_vertical, Bitboard::flip_horizontal];
    let is_right = views.iter().any(|view| wanted.clone().map(view).eq(found.iter().copied()));
    assert!(is_right, "{} boards in\n{shown}", found.len());
}

fn each(write: impl Fn(&Placement) -> String) -> String {
    boards_of(MOVES).iter().map(|board| write(board) + "\n").collect()
}

/// The ranks from 8 to 1, each as its cells with a separator between them.
fn ranks(board: &Placement, [full, empty]: [&str; 2], separator: &str) -> Vec<String> {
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

const ALPHABETS: [[&str; 2]; 12] = [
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

const PREFIXES: [fn(usize) -> String; 12] = [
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
fn the_sensors_that_are_printed_beside_a_diagram_are_a_remark() {
    check(each(|board| {
        let raw = ranks(board, ["1", "0"], "").into_iter().map(|rank| format!("\nraw:{rank}"));
        ranks(board, ["", "."], " ").join("\n") + &raw.collect::<String>()
    }));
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
fn masks_as_numbers_and_as_bytes_with_either_meaning() {
    fn bytes(mask: u64, write: fn(u8) -> String, separator: &str) -> String {
        mask.to_be_bytes().map(write).join(separator)
    }
    let spellings: [fn(u64) -> String; 22] = [
        |mask| format!("hi={:#010x} lo={:#010x}", mask >> 32, mask & 0xffff_ffff),
        |mask| [48, 32, 16, 0].map(|at| format!("{:04x}", mask >> at & 0xffff)).join(" "),
        |mask| bytes(mask, |byte| format!("r={byte}"), " "),
        |mask| bytes(mask, |byte| format!("{byte:02X}h"), " "),
        |mask| bytes(mask, |byte| format!("\\x{byte:02x}"), ""),
        |mask| format!("{mask:#018x}ULL"),
        |mask| format!("{mask:#b}"),
        |mask| format!("0x{:08x}_{:08x}", mask >> 32, mask & 0xffff_ffff),
        |mask| format!("{mask:#018x}"),
        |mask| format!("{mask:#X}"),
        |mask| format!("{mask:X}"),
        |mask| format!("t=12 mask={mask}"),
        |mask| format!("{}", mask.cast_signed()),
        |mask| bytes(mask, |byte| format!("{byte:02X}"), " "),
        |mask| bytes(mask, |byte| format!("{byte:X}"), " ") + " ",
        |mask| format!("12:00:01 rows: {} ok", bytes(mask, |byte| format!("{byte:02x}"), ":")),
        |mask| bytes(mask, |byte| format!("{byte:#04x}"), ", ") + ",",
        |mask| bytes(mask, |byte| byte.to_string(), ","),
        |mask| bytes(mask, |byte| format!("{byte:08b}"), " "),
        |mask| bytes(mask, |byte| format!("{byte:#010b}"), " "),
        |mask| format!("[{}]", bytes(mask, |byte| byte.to_string(), ", ")),
        |mask| format!("{{\"t\": 1, \"rows\": [{}]}}", bytes(mask, |byte| byte.to_string(), ",")),
    ];
    let boots: [&[u8]; 6] = [
        b"",
        b"Connecting\n........\n",
        b"\x83\0\xfc\r\n",
        b"1000\n",
        b"\xfc\x01",
        b"rst:0x1 (POWERON_RESET),boot:0x13\nclk_drv:0x00,q_drv:0x00\n\xfe{\nready\n",
    ];
    for (spelling, boot) in spellings.iter().flat_map(|spelling| boots.map(|boot| (spelling, boot)))
    {
        for flip in [0, u64::MAX] {
            check([boot, each(|board| spelling(board.occupied().0 ^ flip)).as_bytes()].concat());
        }
    }
}

#[test]
fn of_two_spellings_of_a_mask_the_first_is_read_unless_a_pattern_says() {
    let number = |board: &Placement| format!("{:#018x}", board.occupied().0);
    let bytes = |board: &Placement| {
        board.occupied().0.to_be_bytes().map(|byte| format!("{byte:02X}")).join(" ")
    };
    let first = Placement::INITIAL;
    check_pattern(
        r"^(?<board>\w\w( \w\w){7})$",
        format!("expected: {}\n{}", number(&first), each(bytes)),
    );
    check_pattern(r"(?<board>0x\w+)", format!("{}\n{}", bytes(&first), each(number)));
    check(each(|board| format!("{}\n{}", number(board), bytes(board))));
    check(each(|board| format!("{}\n{}", bytes(board), number(board))));
}

#[test]
fn a_byte_on_each_line_and_what_python_prints_of_a_port() {
    let rows = |board: &Placement| board.occupied().0.to_be_bytes().into_iter().zip(0..);
    check(each(|board| {
        rows(board).map(|(byte, row)| format!("Row {row}: {byte:#04x}\n")).collect()
    }));
    check(each(|board| rows(board).map(|(byte, _)| format!("b'{byte:08b}\\r\\n'\n")).collect()));
}

#[test]
fn a_bare_number_for_each_rank_with_either_meaning() {
    let spellings: [fn(u8) -> String; 3] =
        [|byte| format!("{byte:b}"), |byte| format!("{byte:X}"), |byte| byte.to_string()];
    // The last prefix is on one rank alone, which would then look like a caption.
    for (spelling, prefix) in PREFIXES[..11].iter().flat_map(|p| spellings.map(|s| (s, p))) {
        for (flip, gap) in [(0, ""), (0, "\n"), (u64::MAX, "\n")] {
            let line = |(row, byte)| format!("{}{}\n", prefix(row), spelling(byte));
            check(each(|board| {
                let bytes = (board.occupied().0 ^ flip).to_be_bytes();
                bytes.into_iter().enumerate().map(line).collect::<String>().trim_end().to_owned()
                    + gap
            }));
        }
    }
}

#[test]
fn a_caption_that_ends_in_a_number_is_no_rank_of_bare_numbers() {
    for (prefix, caption) in [(PREFIXES[0], "frame 12\n"), (PREFIXES[6], "Scan number 3\n")] {
        let line = |(row, byte)| format!("{}{byte:02X}\n", prefix(row));
        check(each(|board| {
            let bytes = board.occupied().0.to_be_bytes();
            caption.to_owned() + &bytes.into_iter().enumerate().map(line).collect::<String>()
        }));
    }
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
fn signed_numbers_in_any_order_of_roles_and_any_layout() {
    for sizes in
        [[1, 2, 3, 4, 5, 6], [1, 3, 4, 2, 5, 6], [6, 5, 4, 3, 2, 1], [10, 30, 32, 50, 90, 900]]
    {
        let numbers = |board: &Placement| {
            let number = |piece: board_core::Piece| {
                sizes[piece.role as usize] * (1 - 2 * piece.color as i32)
            };
            let rank = |rank: &[Square]| {
                rank.iter().map(|&square| board.get(square).map_or(0, number)).collect()
            };
            Square::ALL.chunks(8).rev().map(rank).collect::<Vec<Vec<i32>>>()
        };
        let bare = |numbers: &[i32]| format!("{numbers:?}").replace(['[', ']', ','], "");
        for text in [
            each(|board| format!("{{\"t\": 1, \"gs\": {:?}}}", numbers(board))),
            each(|board| format!("{:?}", numbers(board).concat())),
            each(|board| numbers(board).iter().map(|rank| bare(rank) + "\n").collect()),
            each(|board| bare(&numbers(board).concat()).replace(' ', ",")),
        ] {
            let found = read(text.as_bytes(), &ReadOptions::default()).expect(&text);
            assert!(
                found.iter().map(Observation::placement).eq(boards_of(MOVES).into_iter().map(Some)),
                "{text}"
            );
        }
    }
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
fn milliseconds_that_count_up_are_no_numbers_of_ranks() {
    let diagrams = each(|board| ranks(board, ["1", "0"], "").join("\n"));
    let lines = diagrams.lines().zip(121..).map(|(rank, ms)| format!("14:02:11.{ms} -> {rank}\n"));
    check(lines.collect::<String>());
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
fn columns_with_no_name_are_not_one_column() {
    check("time,,\n".to_owned() + &each(|board| format!("1,{board},b")));
}

#[test]
fn borders_between_ranks_have_the_prefix_too() {
    let framed = |rank| format!("12:00:01 -> | {rank} |\n12:00:01 -> {}+\n", "+---".repeat(8));
    check(each(|board| ranks(board, ["", "."], " | ").into_iter().map(framed).collect()));
}

#[test]
fn eight_equal_lines_of_bytes_are_eight_boards() {
    let found = read("FF FF 00 00 00 00 FF FF\n".repeat(8).as_bytes(), &ReadOptions::default());
    let found: Vec<_> = found.unwrap().iter().map(full).collect();
    assert_eq!(found, [Placement::INITIAL.occupied(); 8]);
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
    let by_file = "Row: 11000011\n".repeat(8).parse::<Observation>().unwrap();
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
fn a_padded_mask_of_few_pieces_is_no_byte() {
    let masks = [0, 0, 0x20, 0x20, 0x30, 0x31, 0xb1, 0xb1, 0x1b1];
    let text = masks.map(|mask| format!("{mask:#018x}\n")).concat();
    let found = read(text.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(found.iter().map(full).collect::<Vec<_>>(), masks.map(Bitboard));
}

#[test]
fn a_file_name_whose_last_rank_is_short() {
    for last in ["8", "6K1", "4KB2"] {
        for ending in ["png", "jpg", "jpeg"] {
            let placement = format!("4k3/8/8/8/8/8/4P3/{last}");
            let name = format!("train/{}.{ending}", placement.replace('/', "-"));
            let found = name.parse::<Observation>().unwrap().placement();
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
fn json_with_a_loggers_prefix_on_every_line() {
    let json = each(|board| format!("[\n\"{}\"\n]", ranks(board, ["", "."], "").join("\",\n\"")));
    let lines = json.lines().zip(1000..).map(|(line, time)| format!("{time} INFO: {line}\n"));
    check(lines.collect::<String>());
    let list = |rank: &String| format!("{:?}", rank.split(',').collect::<Vec<_>>());
    let lists =
        |board: &Placement| ranks(board, ["", ""], ",").iter().map(list).collect::<Vec<_>>();
    let python = each(|board| format!("[{}]", lists(board).join(",\n ")));
    check(python.lines().map(|line| format!("12:00:01 {line}\n")).collect::<String>());
}

#[test]
fn labelled_boards_need_a_field_unless_they_take_turns() {
    let diagram = |board: &Placement| ranks(board, ["", "."], " ").join("\n");
    let first = Placement::INITIAL;
    for text in [
        each(|board| format!("truth: {board}\nguess: {first}")),
        each(|board| format!("Frame\n  pred={first}\n  truth={board}\n  raw={first}")),
        each(|board| format!("Guess:\n{}\nTruth:\n{}", diagram(&first), diagram(board))),
    ] {
        assert!(
            read(text.as_bytes(), &ReadOptions::default())
                .unwrap_err()
                .contains("more than one field"),
            "{text}"
        );
        let mut options = ReadOptions::default();
        options.field = Some("truth".to_owned());
        assert!(
            read(text.as_bytes(), &options)
                .unwrap()
                .iter()
                .map(|board| board.placement().unwrap())
                .eq(boards_of(MOVES))
        );
    }
    let turns = boards_of(MOVES).into_iter().zip(["Black", "White"].into_iter().cycle());
    check(turns.map(|(board, side)| format!("{side}: {board}\n")).collect::<String>());
}

#[test]
fn valid_json_and_csv_whatever_their_strings_hold() {
    check(each(|board| format!(r#"{{"note": "a \"]\", “b”, it's {{", "fen": "{board}"}}"#)));
    check(each(|board| {
        format!(
            "{{'note': \"it's\", 'board': array([{:?}], dtype='<U8')}}",
            ranks(board, ["", "."], "")
        )
    }));
    check(
        "note,board\n".to_owned()
            + &each(|board| {
                format!("\"a,\n\"\"b\"\"\",\"{}\"", ranks(board, ["", "."], " ").join("\n"))
            }),
    );
    check("fen,note\n".to_owned() + &each(|board| format!("{board},\"never closed")));
}

#[test]
fn quotes_that_a_script_has_not_escaped() {
    check(each(|board| format!("{{'name': 'O'Brien', 'fen': '{board}'}}")));
    check(each(|board| format!("{{\n\"note\": \"a 2\" king\",\n\"fen\": b'{board}'\n}}")));
}

#[test]
fn a_quote_that_an_editor_has_curled_at_one_end() {
    check(each(|board| format!(r#"{{"side": "w”, "fen": "{board}”, "note": "“a”, b"}}"#)));
}

#[test]
fn a_key_with_no_value_is_no_item_of_a_list() {
    check(each(|board| {
        format!("[\n\"{}\"\nlate:\n]", ranks(board, ["", "."], "").join("\",\n\""))
    }));
}

#[test]
fn brackets_within_strings_close_nothing() {
    let text = format!(r#"{{"note": "}}", "time": 7, "fen": "{}"}}"#, Placement::INITIAL);
    assert_eq!(read(text.as_bytes(), &ReadOptions::default()).unwrap()[0].time(), Some(7.0));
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

#[test]
fn a_path_in_front_of_a_record_leaves_it_whole() {
    let text = format!(r#"[INFO] /dev/ttyUSB0 {{"time": 7, "fen": "{}"}}"#, Placement::INITIAL);
    assert_eq!(read(text.as_bytes(), &ReadOptions::default()).unwrap()[0].time(), Some(7.0));
}

#[test]
fn the_board_after_a_record_that_is_cut_off_is_kept() {
    let text = format!("{{\"note\": \"cut o\n{}\n", Placement::INITIAL);
    let found: Vec<_> = Reader::new(text.as_bytes(), &ReadOptions::default()).collect();
    assert!(matches!(found[..], [Err(_), Ok(Event::Board(_))]), "{found:?}");
}

#[test]
fn a_huge_array_is_read_as_it_arrives_and_keeps_its_places() {
    let item = format!("{{\"time\": 1, \"fen\": \"{}\"}}", Placement::INITIAL);
    for separator in [",", ",\n", "\n,"] {
        let text = format!(
            "{{\"serial\": \"A\", \"frames\": [{}]}}\n",
            vec![item.as_str(); 6000].join(separator)
        );
        let (mut parser, mut found) = (Parser::new(&ReadOptions::default()), Vec::new());
        let lines: Vec<_> = text.lines().collect();
        parser.feed(&text.as_bytes()[..text.len() - 3], |item| found.push(item.unwrap().clone()));
        assert!(separator == "," || found.len() > 3000);
        parser.feed(b"]}\n", |item| found.push(item.unwrap().clone()));
        assert_eq!(found.len(), 6000);
        for event in found {
            let Event::Board(board) = event else { panic!("{event:?}") };
            let place = board.place().unwrap();
            assert!(
                lines[place.line as usize - 1][place.column as usize - 1..].starts_with("\"rnbq"),
                "{place:?}"
            );
            assert_eq!((board.source(), board.time()), (Some("A"), Some(1.0)));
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
