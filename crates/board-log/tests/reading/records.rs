//! JSON, CSV and what Python prints, as scripts really write them.

use board_core::Placement;
use board_log::{Event, Parser, ReadOptions, Reader};
use xtask::testing::boards_of;

use crate::spellings::{MOVES, check, each, ranks, read};

#[test]
fn columns_with_no_name_are_not_one_column() {
    check("time,,\n".to_owned() + &each(|board| format!("1,{board},b")));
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
            let place = board_log::bookmark::place(board.bookmark).unwrap();
            assert!(
                lines[place.line as usize - 1][place.column as usize - 1..].starts_with("\"rnbq"),
                "{place:?}"
            );
            assert_eq!((board.source(), board.time()), (Some("A"), Some(1.0)));
        }
    }
}
