//! Each form of file, through a folder.

use std::fs;

use cli_support::Encoding;

use super::Folder;

const TABLE: &str = "City Open,,,
Round 1 on 2026/08/01 at 14:30
Bo.,No.,,White,Rtg,Pts.,Result,Pts.,,Black,Rtg,No.
1,1,FM,\"Berg, Anna\",2105,0,,0,,\"Kaya, Cem\",1830,4
2,5,,\"M\u{f8}ller, Eva\",0,0,+ - -,0,,\"Ito, Ben *)\",1990,2
3,3,,\"Diaz, Ola\",1500,0,1,,,bye,,
*) This player is assigned to a fixed board.
";
const FROM_TABLE: [&str; 2] = [
    "1 board 1 101: Event=City Open WhiteTitle=FM White=Berg, Anna WhiteElo=2105 Black=Kaya, Cem BlackElo=1830",
    "1 board 2 102: Event=City Open White=M\u{f8}ller, Eva Result=1-0F Black=Ito, Ben BlackElo=1990",
];
const BOARDS: (&str, &[u8]) = ("boards.csv", b"board,source\n1,101\n2,102\n");

/// Each seat of some files in a line, and the warnings.
fn read(files: &[(&str, &[u8])]) -> (Vec<String>, String) {
    let scratch = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = scratch.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    seats(&mut Folder::new(scratch.path(), Encoding::default()))
}

fn seats(folder: &mut Folder) -> (Vec<String>, String) {
    let table = folder.look();
    let mut lines = Vec::new();
    for (round, pairings) in &table.rounds {
        for seat in &pairings.seats {
            let tags: Vec<_> =
                seat.tags.iter().map(|(name, value)| format!("{name}={value}")).collect();
            let source = if seat.has_device() { &seat.source } else { "-" };
            lines.push(format!("{round} {} {source}: {}", seat.name(), tags.join(" ")));
        }
    }
    (lines, table.warnings.join("; "))
}

#[test]
fn a_table_is_read_as_a_pairing_program_exports_it() {
    for file in [
        ("pairings.csv", TABLE.as_bytes()),
        ("Pairings R1.XLSX", include_bytes!("../../tests/pairings.xlsx")),
    ] {
        assert_eq!(read(&[BOARDS, file]), (FROM_TABLE.map(String::from).to_vec(), String::new()));
    }
}

#[test]
fn a_round_robin_has_name_twice_and_a_heading_for_each_round() {
    let head = "Bo.;No.;Rtg;;Name;Result;;Name;Rtg;No.";
    let text = format!(
        "Round 1\n{head}\n1;1;2100;;Anna;;;Ben;1900;2\n\nRound 2;;;\n{head}\n1.2;2;1900;;Ben;;IM;Cem;0;3\n"
    );
    assert_eq!(
        read(&[("pairings.csv", text.as_bytes())]).0,
        [
            "1 board 1 -: WhiteElo=2100 White=Anna Black=Ben BlackElo=1900",
            "2 board 102 -: WhiteElo=1900 White=Ben BlackTitle=IM Black=Cem"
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
    let (seats, warnings) = read(&[BOARDS, ("pairings-3.pgn", &text.concat())]);
    assert_eq!(
        seats,
        ["3 board 1 101: White=Berg Black=Kaya", "3 board 2 102: White=M\u{f8}ller Black=Ito"]
    );
    assert_eq!(warnings, "pairings-3.pgn, game 4: `x` is no round number. The row is left out");
}

#[test]
fn a_section_is_named_by_a_column_a_folder_or_the_file_and_stays_within_the_event() {
    let (seats, warnings) = read(&[
        ("boards.csv", b"section,board,source\nOpen,1,101\nU1800,1,102\n"),
        ("pairings-open-r1.csv", b"round,board,White,Black\n1,1,Anna,Ben\n"),
        ("u1800/pairings.csv", b"round,board,White,Black\n1,1,Cem,Dora\n"),
        ("pairings.csv", b"section,round,board,White,Black\n../x,1,1,Eva,Finn\n"),
    ]);
    let names: Vec<_> = seats.iter().map(|seat| seat.split(':').next().unwrap()).collect();
    assert_eq!(
        (names, &*warnings),
        (vec!["1 Open board 1 101", "1 U1800 board 1 102", "1 x board 1 -"], "")
    );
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
        let (_, warnings) = read(&[("pairings.csv", text.as_bytes())]);
        assert!(warnings.starts_with(&format!("pairings.csv, {mistake}")), "{warnings}");
    }
    assert!(
        read(&[("pairings.csv", b"round,board,source,Blanc\n")])
            .1
            .contains("no column is named `White`")
    );
    assert!(read(&[("pairings.xlsx", b"PK")]).1.contains("cannot be read as a workbook"));
}

#[test]
fn a_device_that_is_given_to_one_board_leaves_another() {
    let scratch = tempfile::tempdir().unwrap();
    let boards = scratch.path().join("boards.csv");
    fs::write(&boards, "Board;Source;Table\n1;101;by the door\n2;102\n").unwrap();
    let mut folder = Folder::new(scratch.path(), Encoding::default());
    assert!(folder.store("", "../notes.csv", b"board,White\n").is_err());
    assert_eq!(folder.store("", "../r1.csv", TABLE.as_bytes()).unwrap(), 2);
    folder.set_device("", 3, Some("102")).unwrap();
    assert_eq!(
        fs::read_to_string(boards).unwrap(),
        "\u{feff}section,board,source,Table\n,1,101,by the door\n,3,102,\n"
    );
    assert!(seats(&mut folder).0[1].starts_with("1 board 2 -"));
}
