//! What the caller states.

use board_core::Placement;
use board_log::{InvalidPattern, Observation, Pattern, ReadOptions, Reader};
use xtask::testing::boards_of;

use crate::spellings::{full, read};

fn stated(pattern: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.pattern = Some(pattern.parse().unwrap());
    options
}

#[test]
fn a_suggested_pattern_matches_the_line_that_is_quoted() {
    let text = "boot\n[1.5] Feld e2 gehoben\n[2.5] Feld e4 gesetzt\n[3.5] Feld d7 gehoben\n";
    let error = Reader::new(text.as_bytes(), &ReadOptions::default()).next().unwrap().unwrap_err();
    let suggestion = error.suggestion.unwrap();
    assert_eq!(
        (error.place.unwrap().line, &*suggestion),
        (2, r"\[(?<time>[\d.:]+)(?:\] Feld (?<lift>\w\d) gehoben|\] Feld (?<place>\w\d) gesetzt)")
    );

    let found = read(text.as_bytes(), &stated(&suggestion)).unwrap();
    assert_eq!((full(&found[2]), found[2].time()), (boards_of("e4")[1].occupied(), Some(2.5)));
}

#[test]
fn each_board_has_the_labels_and_the_place_of_its_own_line() {
    let [start, later] = boards_of("e4")[..] else { panic!() };
    let text = format!("A@7 {later} was {start}\nnoise {start}\nB@8 {start}\nB@9 broken\n");
    let options = stated(r"^(?<source>\w)@(?<time>\d) (?<board>\S+)");
    let error = Reader::new(text.as_bytes(), &options).last().unwrap().unwrap_err();
    assert_eq!(
        (error.place.map(|place| (place.line, place.column)), error.source.as_deref()),
        (Some((4, 5)), Some("B"))
    );
    let found = read(text.replace("B@9", "").as_bytes(), &options).unwrap();
    let labels = |board: &Observation| {
        (
            board.placement(),
            board.time(),
            board.source().map(String::from),
            board_log::bookmark::place(board.bookmark).unwrap().column,
        )
    };
    assert_eq!(
        found.iter().map(labels).collect::<Vec<_>>(),
        [
            (Some(later), Some(7.0), Some("A".into()), 5),
            (Some(start), Some(8.0), Some("B".into()), 5)
        ]
    );
}

#[test]
fn a_pattern_that_cannot_work_says_why() {
    assert_eq!("(?<time>.*)".parse::<Pattern>(), Err(InvalidPattern::NoContents));
    assert_eq!("(?<fen>.*)".parse::<Pattern>(), Err(InvalidPattern::UnknownGroup("fen".into())));
    assert_eq!(
        read(b"hello\n", &stated("x(?<board>.*)")),
        Err("no line matches the pattern".into())
    );
    assert_eq!("(?<lift>..)".parse::<Pattern>(), Err(InvalidPattern::OneSided("place")));
    assert_eq!("(?<time>.) (?<place>..)".parse::<Pattern>(), Err(InvalidPattern::OneSided("lift")));
    let events = stated("up (?<lift>.*)|down (?<place>.*)");
    assert!(read(b"up z9\n", &events).unwrap_err().starts_with("`z9` is no square"));
    assert!(read(b"off e2\ndown e4\n", &events).unwrap_err().contains("group `lift`"));
}

#[test]
fn the_source_field_is_the_only_one_that_names_a_board() {
    let line = |table| {
        format!("{{\"device\": 9, \"Tisch\": {table}, \"fen\": \"{}\"}}\n", Placement::INITIAL)
    };
    let mut options = ReadOptions::default();
    for (field, sources) in [("tisch", [Some("1"), Some("2")]), ("none", [None, None])] {
        options.source_field = Some(field.to_owned());
        let found = read((line(1) + &line(2)).as_bytes(), &options).unwrap();
        assert_eq!(found.iter().map(Observation::source).collect::<Vec<_>>(), sources);
    }
}
