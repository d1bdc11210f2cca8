//! Sections, results, and what lichess and the public are sent.

use move_recorder::{Clock, ClockState};

use super::*;

const SECTIONS: &str = "section,round,board,source,White,Black,lichess
Open,1,1,101,Anna,Ben,AbCd1234
U1800,1,1,102,=Cem,Dora,EfGh5678
";

fn last_push(hall: &mut Hall) -> String {
    hall.wait(2.0);
    hall.pushes.last().unwrap().1.clone()
}

#[test]
fn sections_have_their_own_numbers_and_files_which_outlive_the_journal() {
    let mut hall = Hall::closed();
    hall.write("pairings.csv", SECTIONS);
    hall.restart();
    hall.start(1);
    hall.show("101", &boards(SCHOLAR));
    hall.fix(1, "102", "result=-/+");
    for _ in 0..2 {
        hall.wait(30.0);
        hall.wait(1.0);
        assert_eq!(hall.games_in("Open/round-1"), [format!("Anna {SCHOLAR} 1-0")]);
        assert_eq!(hall.games_in("U1800/round-1"), ["=Cem 0-1"]);
        assert_eq!(
            hall.read("U1800/round-1/results.csv"),
            "\u{feff}board,White,Black,Result,Termination\n1,'=Cem,Dora,0-1F,forfeit\n"
        );
        assert_eq!(hall.wall(1)["sections"][1]["broadcast"], "lichess has the 1 game");
        assert!(!hall.folder.path().join("round-1").exists());
        hall.kill();
        hall.write("journal.jsonl", "");
        hall.restart();
    }
}

#[test]
fn a_result_that_pgn_lacks_is_in_the_tag_alone() {
    for (given, tag, end, termination) in [
        ("+/-", "1-0", "1-0", "forfeit"),
        ("-/-", "0-0", "*", "forfeit"),
        ("0-0", "0-0", "*", "adjudication"),
        ("\u{bd}-0", "\u{bd}-0", "*", "adjudication"),
    ] {
        let mut hall = Hall::new();
        hall.fix(1, "101", &format!("result={given}"));
        for text in [last_push(&mut hall), hall.read("round-1/games.pgn")] {
            let game = text.split("[Event ").nth(1).unwrap();
            assert!(game.contains(&format!("[Result \"{tag}\"]")), "{game}");
            assert!(
                game.ends_with(&format!("[Termination \"{termination}\"]\n\n{end}\n\n")),
                "{game}"
            );
        }
        assert_eq!(hall.wall(1)["sections"][0]["missing"], json!([2]));
    }
}

#[test]
fn the_public_pgn_has_no_doubt_and_no_note() {
    let mut hall = Hall::new();
    let game = boards(GAME);
    hall.show("101", &[0, 1, 2, 5, 6, 7].map(|ply| game[ply]));
    hall.fix(1, "101", "result=1-0");
    hall.wait(2.0);
    assert!(hall.view(1, "101")["html"].as_str().unwrap().contains("fills a gap"));
    let text = hall.read("round-1/games.pgn");
    assert!(
        text.contains("4. Ba4") && text.split('{').skip(1).all(|comment| comment.starts_with("[%")),
        "{text}"
    );
}

#[test]
fn lichess_gets_clocks_plain_tag_names_and_a_value_over_each_old_tag() {
    let mut hall = Hall::new();
    hall.public_tags = vec!["club_1".to_owned()];
    hall.restart();
    let head = "round,board,source,White,Black,lichess,WhiteElo,WhiteTitle,Club_1,TimeControl";
    hall.write("pairings.csv", format!("{head}\n1,1,101,Anna,Ben,round001,2100,FM,Oslo,180+2\n"));
    hall.show("101", &boards("e4 e5"));
    hall.send(
        "101",
        Observation::from_clock(Clock::new(
            3700,
            175,
            ClockState::Running(board_core::Color::White),
        )),
    );
    let push = last_push(&mut hall);
    for tag in [
        "WhiteClock \"01:01:40\"",
        "BlackClock \"00:02:55\"",
        "Club \"Oslo\"",
        "TimeControl \"3+2\"",
    ] {
        assert!(push.contains(tag) && !push.contains("%emt"), "{push}");
    }
    hall.write("pairings.csv", format!("{head}\n1,7,101,Eva,Ben,round001\n"));
    hall.restart();
    let push = last_push(&mut hall);
    for tag in ["WhiteElo \"0\"", "WhiteTitle \"-\"", "Board \"7\"", "GameId \"r1b1\""] {
        assert!(push.contains(tag), "{push}");
    }
}

#[test]
fn a_push_is_repeated_since_a_200_is_not_final() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5"));
    let outbox = &hall.running.as_ref().unwrap().outbox;
    assert!(outbox.waiting().is_empty() && outbox.next(Instant::now()).is_none());
    assert!(outbox.next(Instant::now() + Duration::from_secs(61)).is_some());
}

#[test]
fn only_the_usual_tags_are_public() {
    let mut hall = Hall::new();
    let head = "round,board,source,White,Black,lichess,WhiteElo,Phone,WhiteNA";
    for rest in [",555-0100,anna@example.com", ""] {
        hall.write("pairings.csv", format!("{head}\n1,1,101,Anna,Ben,round001,2100{rest}\n"));
        for text in [last_push(&mut hall), hall.read("round-1/games.pgn")] {
            assert!(text.contains("[WhiteElo \"2100\"]"), "{text}");
            assert!(!text.contains("Phone") && !text.contains("WhiteNA"), "{text}");
        }
    }
}

#[test]
fn a_round_that_lichess_has_no_room_for_is_never_called_whole() {
    let mut hall = Hall::closed();
    hall.pair(
        &(1..=101)
            .map(|board| format!("1,{board},{board},W{board},B{board},round001\n"))
            .collect::<String>(),
    );
    hall.restart();
    hall.start(1);
    hall.start(2);
    hall.restart();
    assert_eq!(hall.wall(1)["sections"][0]["broadcast"], "lichess has only 100 of 101 games");
}
