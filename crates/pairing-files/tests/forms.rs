//! Each form of file.

use pairing_files::{List, Reader, Schedule};

const TABLE: &str = "City Open,,,
Round 1 on 2026/08/01 at 14:30
Bo.,No.,,White,Rtg,Pts.,Result,Pts.,,Black,Rtg,No.
1,1,FM,\"Berg, Anna\",2105,0,,0,,\"Kaya, Cem\",1830,4
2,5,,\"M\u{f8}ller, Eva\",0,0,+ - -,0,,\"Ito, Ben *)\",1990,2
3,3,,\"Diaz, Ola\",1500,0,1,,,bye,,
*) This player is assigned to a fixed board.
";
const FROM_TABLE: [&str; 2] = [
    "1 board 1: Event=City Open WhiteTitle=FM White=Berg, Anna WhiteElo=2105 Black=Kaya, Cem BlackElo=1830",
    "1 board 2: Event=City Open White=M\u{f8}ller, Eva Result=1-0F Black=Ito, Ben BlackElo=1990",
];

/// Each row of a file in a line, and the warnings.
fn read(name: &str, bytes: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let mut schedule = Schedule::default();
    schedule.add(name, "", &Reader::default().read(name, bytes.as_ref()).unwrap());
    let lines = schedule.rows.iter().map(|row| {
        let tags: Vec<_> = row.tags.iter().map(|(name, value)| format!("{name}={value}")).collect();
        format!("{} {}: {}", row.round, row.name(), tags.join(" "))
    });
    (lines.collect(), schedule.warnings.join("; "))
}

#[test]
fn a_table_is_read_as_a_pairing_program_exports_it() {
    for (name, bytes) in
        [("pairings.csv", TABLE.as_bytes()), ("Pairings R1.XLSX", include_bytes!("pairings.xlsx"))]
    {
        assert_eq!(read(name, bytes), (FROM_TABLE.map(String::from).to_vec(), String::new()));
    }
}

#[test]
fn a_round_robin_has_name_twice_and_a_heading_for_each_round() {
    let head = "Bo.;No.;Rtg;;Name;Result;;Name;Rtg;No.";
    let text = format!(
        "Round 1\n{head}\n1;1;2100;;Anna;;;Ben;1900;2\n\nRound 2;;;\n{head}\n1.2;2;1900;;Ben;;IM;Cem;0;3\n"
    );
    assert_eq!(
        read("pairings.csv", &text).0,
        [
            "1 board 1: WhiteElo=2100 White=Anna Black=Ben BlackElo=1900",
            "2 board 102: WhiteElo=1900 White=Ben BlackTitle=IM Black=Cem"
        ]
    );
}

#[test]
fn pgn_gives_the_board_in_its_round_and_a_bye_no_opponent() {
    let game = |round: &str, more: &[u8]| {
        [
            format!("[Event \"?\"]\r\n[Date \"2026.08.01\"]\r\n[Round \"{round}\"]\r\n").as_bytes(),
            more,
            b"\r\n\r\n*\r\n\r\n",
        ]
        .concat()
    };
    let text = [
        game("3.2", b"[White \"M\xf8ller\"][Black \"Ito\"][WhiteElo \"0\"][Result \"*\"]"),
        game("3", b"[Board \"1\"][White \"Berg\"][Black \"Kaya\"]"),
        game("3.3", b"[White \"Diaz\"][Black \"\"]"),
        game("x", b"[White \"Gus\"][Black \"Hana\"]"),
    ];
    let (seats, warnings) = read("pairings-3.pgn", text.concat());
    assert_eq!(
        seats,
        ["3 board 2: White=M\u{f8}ller Black=Ito", "3 board 1: White=Berg Black=Kaya"]
    );
    assert_eq!(warnings, "pairings-3.pgn, game 4: `x` is no round number. The row is left out");
}

#[test]
fn a_mistake_names_its_line() {
    for (rows, mistake) in [
        ("1;1;7\n1;1;8\n", "line 3: board 1 is used twice in round 1: see line 2"),
        ("1;1;7\n1;2;7\n", "line 3: the source 7 is used twice"),
        ("1;1;7;Anna\n1;2;8;Anna\n", "line 3: the player Anna is used twice"),
        ("one;1;7\n", "line 2: `one` is no round number"),
        ("1;;7\n", "line 2: it has no board"),
        ("1;1;7;A;../../me\n", "line 2: `../../me` is no id"),
        ("1;1;7;A;AAAAAAAA\n1;2;8;B;BBBBBBBB\n", "line 3: round 1 has two lichess ids"),
        ("1;1;7;A;AAAAAAAA\n2;1;7;B;AAAAAAAA\n", "line 3: the lichess id AAAAAAAA is round 1's"),
    ] {
        let text = format!("Round;Board;Source;White Player;lichess\n{rows}");
        let (_, warnings) = read("pairings.csv", text);
        assert!(warnings.starts_with(&format!("pairings.csv, {mistake}")), "{warnings}");
    }
    for (name, bytes, cause) in [
        ("a.xlsx", "PK", "cannot be read as a workbook"),
        ("a.csv", "a,b\n1,2\n", "no header with a column named `board`"),
        ("a.txt", "", "no PGN, CSV or XLSX"),
    ] {
        let refusal = Reader::default().read(name, bytes.as_bytes()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_header_may_be_in_another_language() {
    for head in [
        "3. Runde am 14.03.2026\nNr.;Nr.;Wei\u{df};Ergebnis;Schwarz;Nr.",
        "Runde 3\nTisch;Nr.;Weiss;Erg.;Schwarz;Nr.",
        "Ronde 3\nEch.;Pts;Blancs;Res.;Noirs;Pts",
        "Round 3\n#;;White Player;Result;Black Player;",
    ] {
        let (rows, warnings) = read("a.csv", format!("{head}\n2;7;Bo;1-0;Ben;9\n"));
        assert_eq!((&*rows[0], &*warnings), ("3 board 2: White=Bo Result=1-0 Black=Ben", ""));
    }
}

#[test]
fn columns_with_unknown_names_are_guessed_aloud() {
    let (rows, warnings) = read("a.csv", "Round 1\nBo.,Fed,Beli,Crni\n1,SRB,Ana,Bojan\n");
    assert_eq!(rows, ["1 board 1: Fed=SRB White=Ana Black=Bojan"]);
    assert_eq!(warnings, "a.csv: the column `Beli` is taken for White, and `Crni` for Black");
    assert!(read("a.csv", "round,board,source,Beli\n1,1,7,Ana\n").1.contains("have no names"));
}

#[test]
fn a_match_has_its_teams_in_its_header() {
    let table = "Round 2\nBo.,1,SK Nord,Rtg,-,4,R\u{f8}d,Rtg,0 : 0\n\
                 1.1,GM,Anna,2500,-,,Ben,2400,\n1.2,,Cem,2300,-,FM,Dora,2200,\n";
    let (rows, warnings) = read("a.csv", table);
    assert_eq!(
        rows,
        [
            "2 board 101: WhiteTitle=GM White=Anna WhiteElo=2500 Black=Ben BlackElo=2400 WhiteTeam=SK Nord BlackTeam=R\u{f8}d",
            "2 board 102: Black=Cem BlackElo=2300 WhiteTitle=FM White=Dora WhiteElo=2200 BlackTeam=SK Nord WhiteTeam=R\u{f8}d",
        ]
    );
    assert!(warnings.contains("White on the odd boards"), "{warnings}");
}

#[test]
fn a_game_with_moves_is_read_with_them() {
    let game = |tags: &str, moves: &str| {
        let text =
            format!("[White \"Anna\"][Black \"Ben\"][Result \"0-1\"]{tags}\n\n{moves} 0-1\n");
        Reader::default().read("a.pgn", text.as_bytes()).unwrap()
    };
    let row = game("[Round \"-\"]", "1. f3 {?} e5 (1... e6) 2. g4 $4 Qh4#").rows.remove(0);
    assert_eq!((row.round, row.board, row.tag("Result")), (0, 0, None));
    let played = row.game.unwrap();
    assert_eq!((played.moves.len(), played.result), (4, "0-1".parse().ok()));
    assert!(game("", "1. e4 e4").mistakes[0].starts_with("line 3"));
    assert!(game("[Variant \"Atomic\"]", "1. e4").mistakes[0].contains("Atomic"));
}

#[test]
fn a_list_that_is_changed_keeps_its_other_rows_and_columns() {
    let old = "Board;Source;Table\n1;101;by the door\n2;102\n";
    let change = |board, source: Option<&str>| ((String::new(), board), source.map(String::from));
    let changes =
        [change(1, Some("102")), change(2, None), change(3, Some("7")), change(4, Some("=1"))];
    let new = List::Boards.changed(Some(old.as_bytes()), Default::default(), &changes).unwrap();
    assert_eq!(
        String::from_utf8(new).unwrap(),
        "\u{feff}section,board,source,Table\n,1,102,by the door\n,3,7,\n"
    );
}
