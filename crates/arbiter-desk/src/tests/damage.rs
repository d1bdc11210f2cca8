//! A journal that is damaged, cannot be written, or is sent the same all day.

use move_recorder::{Classes, Clock, ClockState};

use super::*;

/// Round 1 is over, and round 2 has a result and a running game.
fn two_rounds() -> Hall {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.show("102", &boards(QUEENS));
    hall.fix(1, "102", "result=1/2-1/2");
    hall.start(2);
    hall.show("101", &boards(QUEENS)[..=10]);
    hall.fix(2, "101", "result=0-1");
    hall.show("102", &boards(GAME)[..=12]);
    hall
}

#[test]
fn no_damage_to_the_journal_loses_a_published_game() {
    let damages: [fn(&str) -> String; 6] = [
        |_| String::new(),
        |journal| journal.replace(r#""round":1,"date""#, "###"),
        |journal| journal.replace(r#""round":2,"date""#, "###"),
        |journal| journal[..journal.len() / 3].to_owned(),
        |journal| "\0".repeat(journal.len() / 2) + &journal[journal.len() / 2..],
        |journal| journal[..journal.len() / 2].to_owned() + &"\0".repeat(journal.len() / 2),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut hall = two_rounds();
        let (first_round, second_round) = (hall.games(1), hall.games(2));
        let text = hall.read("round-1/games.pgn");
        hall.kill();
        hall.write("journal.jsonl", damage(&hall.read("journal.jsonl")));
        hall.restart();
        assert!(hall.wall(2)["problems"].to_string().contains("journal"), "{index}");
        assert_eq!((hall.games(1), hall.games(2)), (first_round, second_round.clone()), "{index}");
        assert_eq!(hall.read("round-1/games.pgn"), text, "{index}");

        hall.show("102", &boards(GAME)[12..=16]);
        hall.restart();
        assert_eq!(
            hall.games(2),
            [second_round[0].clone(), format!("Dora {} *", first(GAME, 16))],
            "{index}"
        );
    }
}

#[test]
fn with_the_table_gone_too_the_files_still_name_the_players() {
    let mut hall = two_rounds();
    let games = hall.games(1);
    hall.kill();
    hall.write("journal.jsonl", "");
    fs::remove_file(hall.folder.path().join("pairings.csv")).unwrap();
    hall.restart();
    assert_eq!(hall.games(1), games);
}

#[test]
fn on_a_full_disk_nothing_is_confirmed_and_the_file_outlives_the_journal() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=22]);
    let length = hall.read("journal.jsonl").len() as u64;
    hall.with(|desk| desk.journal.room = length + 40);
    assert!(
        hall.act(hall.request(1, "101", "result=1-0")).unwrap_err().contains("cannot be stored")
    );
    assert_eq!(hall.read("journal.jsonl").len() as u64, length);
    hall.show("101", &boards(GAME)[23..=40]);
    assert!(hall.act(hall.request(1, "101", "result=1-0")).is_err());
    hall.restart();
    assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 40)));
    assert!(hall.wall(1)["problems"].to_string().contains("had more than the journal"));
}

#[test]
fn an_undo_that_never_reached_the_file_is_not_reversed_by_it() {
    let mut hall = Hall::new();
    hall.show("101", &boards(QUEENS));
    hall.fix(1, "101", "result=1-0");
    hall.wait(1.0);
    hall.undo(1, "101");
    hall.restart();
    assert_eq!(hall.games(1)[0], format!("Anna {QUEENS} *"));
}

#[test]
fn an_idle_board_costs_little_even_with_wavering_scores_and_a_running_clock() {
    let mut hall = Hall::new();
    let mut rng = fastrand::Rng::with_seed(16);
    let before = hall.read("journal.jsonl").len();
    for second in 0..3600 {
        hall.seconds += 1.0;
        let squares = Observation::from(Placement::INITIAL).squares();
        let scores =
            squares.chars().flat_map(|own| "1PNBRQKpnbrqk".chars().map(move |class| class == own));
        let scores: Vec<_> =
            scores.map(|is_own| rng.f32() + if is_own { 4.0 } else { 0.0 }).collect();
        let seen = Observation::from_scores(&scores, &Classes::default()).unwrap();
        hall.send(
            "101",
            seen.with_clock(Clock::new(
                7200 - second,
                7200,
                ClockState::Running(board_core::Color::White),
            )),
        );
    }
    assert!((1..20_000).contains(&(hall.read("journal.jsonl").len() - before)));
}

#[test]
fn a_round_that_has_passed_is_not_decoded_again_unless_its_game_is_damaged() {
    let mut hall = two_rounds();
    let games = hall.games(1);
    hall.restart();
    assert_eq!(hall.with(|desk| desk.event.devices["102"].log().len()), 13);
    assert_eq!(hall.games(1), games);
    hall.kill();
    hall.write("journal.jsonl", hall.read("journal.jsonl").replace("\"d1h5\"", "\"d1g4\""));
    fs::remove_dir_all(hall.folder.path().join("round-1")).unwrap();
    for _ in 0..2 {
        hall.restart();
        assert_eq!(hall.games(1), games);
    }
}
