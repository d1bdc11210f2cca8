//! An action does what it says, and asks before it takes anything from another board or round.

use super::*;

fn device(round: u32, board: u32, device: &str) -> Value {
    json!({"action": "device", "round": round, "seat": format!("r{round}b{board}"), "device": device})
}

fn broadcast(round: u32, addresses: &[(&str, &str)]) -> Value {
    json!({"action": "broadcast", "round": round, "addresses": addresses})
}

/// Two boards whose devices `boards.csv` gives, in round 1.
fn stationed() -> Hall {
    let mut hall = Hall::closed();
    hall.write("boards.csv", "board,source\n1,101\n2,102\n");
    hall.pair("1,1,,Anna,Ben\n1,2,,Cem,Dora\n2,1,,Ben,Cem\n2,2,,Dora,Anna\n");
    hall.restart();
    hall.show("101", &[Placement::INITIAL]);
    hall.show("102", &[Placement::INITIAL]);
    hall.start(1);
    hall
}

#[test]
fn taking_the_game_of_a_swapped_device_swaps_the_games_with_their_corrections() {
    let mut hall = stationed();
    let spanish = boards(GAME);
    hall.show("101", &[0, 1, 2, 5, 6, 7, 8].map(|ply| spanish[ply]));
    hall.show("102", &boards(QUEENS)[..=6]);
    hall.fix(1, "101", "3=f1b5");
    hall.insist(device(1, 1, "102")).unwrap();
    hall.insist(device(1, 2, "101")).unwrap();
    hall.press(1, "102", "Take the game of 102");
    let swapped =
        [format!("Anna {} *", first(QUEENS, 6)), "Cem e4 e5 Bb5 Nc6 Nf3 a6 Ba4 Nf6 *".to_owned()];
    assert_eq!(hall.games(1), swapped);
    assert_eq!([hall.alerts(1, "102"), hall.alerts(1, "101")].concat(), Vec::<Value>::new());
    assert_eq!(hall.read("boards.csv"), "\u{feff}section,board,source\n,1,102\n,2,101\n");
    assert_eq!(hall.setup(2)["seats"][0]["source"], "102");
}

#[test]
fn the_last_round_s_games_are_not_offered_to_the_next() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=12]);
    hall.show("102", &boards(QUEENS));
    let games = hall.games(1);
    hall.start(2);
    assert!(!hall.wall(2)["tiles"].to_string().contains("Take"));
    assert_eq!(
        hall.act(json!({"action": "take-late", "round": 2})).unwrap_err(),
        "nothing would change"
    );
    assert_eq!(hall.games(1), games);
}

#[test]
fn finding_a_device_that_another_board_has_is_a_question() {
    let mut hall = stationed();
    hall.show("102", &boards(QUEENS)[..=6]);
    let games = hall.games(1);
    assert_eq!(
        hall.ask(&device(1, 1, "102")),
        "Board 2 of round 1 loses the device 102; board 2 of round 2 loses the device 102."
    );
    assert_eq!(hall.games(1), games);
    // Even with the device, the game does not change its names unasked.
    hall.insist(device(1, 1, "102")).unwrap();
    assert_eq!(hall.games(1), games);
    assert_eq!(hall.alerts(1, "102")[0]["offers"][0]["words"], "Take the game of 102");
    hall.undo(1, "102");
    assert_eq!(hall.read("boards.csv"), "\u{feff}section,board,source\n,1,101\n,2,102\n");
    assert_eq!(hall.setup(1)["seats"][1]["source"], "102");
}

#[test]
fn a_round_whose_file_has_moved_on_still_takes_a_device_and_a_broadcast() {
    let mut hall = Hall::closed();
    hall.write("boards.csv", "board,source\n1,101\n");
    hall.restart();
    done(hall.drop_file("r.csv", "", "round,board,White,Black\n1,1,Anna,Ben\n", "").unwrap());
    hall.start(1);
    hall.show("101", &boards(GAME)[..=12]);
    done(hall.drop_file("r.csv", "", "round,board,White,Black\n2,1,Ben,Anna\n", "").unwrap());
    hall.act(device(1, 1, "103")).unwrap();
    hall.show("103", &boards(GAME)[12..=16]);
    assert_eq!(
        hall.act(broadcast(1, &[("", "AbCd1234")])).unwrap(),
        "Round 1 gets the lichess round AbCd1234."
    );
    let games = [format!("Anna {} *", first(GAME, 16))];
    assert_eq!(hall.games(1), games);
    assert_eq!(summary(&hall.pushes.last().unwrap().1), games);
}

#[test]
fn a_broadcast_is_taken_from_another_round_only_after_a_question() {
    let mut hall = Hall::new();
    let address = "https://lichess.org/broadcast/open/round-1/round001/GameGame";
    assert_eq!(
        hall.ask(&broadcast(2, &[("", address)])),
        "Round 1 loses the lichess round round001."
    );
    assert_eq!(hall.setup(1)["lichess"], json!([["", "round001"]]));
    hall.insist(broadcast(2, &[("", address)])).unwrap();
    hall.restart();
    assert_eq!(
        [&hall.setup(1)["lichess"][0][1], &hall.setup(2)["lichess"][0][1]],
        ["", "round001"]
    );
}

#[test]
fn two_sections_addresses_are_saved_together() {
    let mut hall = Hall::closed();
    hall.write("pairings.csv", "section,round,board,White,Black\nA,1,1,Anna,Ben\nB,1,1,Cem,Dora\n");
    hall.restart();
    let ids = [("A", "AbCd1234"), ("B", "EfGh5678")];
    hall.act(broadcast(1, &ids)).unwrap();
    assert_eq!(hall.setup(1)["lichess"], json!(ids));
    assert_eq!(
        hall.read("lichess.csv"),
        "\u{feff}section,round,lichess\nA,1,AbCd1234\nB,1,EfGh5678\n"
    );
    assert!(
        hall.act(broadcast(1, &[ids[0], ("B", "AbCd1234")])).unwrap_err().contains("of its own")
    );
}

#[test]
fn a_second_arbiter_s_opposite_result_is_a_question() {
    let mut hall = Hall::new();
    hall.show("101", &boards(QUEENS));
    let [white, black] =
        ["1-0", "0-1"].map(|score| hall.request(1, "101", &format!("result={score}")));
    assert_eq!(hall.act(white).unwrap(), "Board 1 of round 1 gets the result 1-0.");
    assert_eq!(hall.ask(&black), "Board 1 of round 1 gets the result 0-1 in place of 1-0.");
    assert_eq!(hall.games(1)[0], format!("Anna {QUEENS} 1-0"));
    // A yes holds only for the question that was asked.
    let asked = hall.ask(&black);
    hall.fix(1, "101", "result=1/2-1/2");
    assert!(question(hall.answer(&black, &asked).unwrap()).contains("in place of 1/2-1/2"));
}

#[test]
fn a_section_that_is_not_paired_is_warned_of_and_its_boards_still_alert() {
    let mut hall = Hall::closed();
    let rows = "A,1,1,101,Anna,Ben\nB,1,1,102,Cem,Dora\nA,2,1,101,Ben,Anna\n";
    hall.write("pairings.csv", format!("section,round,board,source,White,Black\n{rows}"));
    hall.restart();
    hall.start(1);
    assert!(hall.wall(1)["warnings"].to_string().contains("B has no pairings for round 2 yet."));
    hall.start(2);
    let game = boards(GAME);
    hall.show("102", &game[..=4]);
    hall.show("102", &[shifted(game[4], Square::D2, Square::D5)]);
    hall.wait(15.0);
    let alerts = &hall.wall(2)["unseated"][0]["alerts"];
    assert_eq!([&alerts[0]["kind"], &alerts[1]["kind"]], ["illegal-move", "question"]);
}

#[test]
fn the_boards_that_lack_a_result_are_named_also_after_the_next_start() {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.show("102", &boards(QUEENS));
    let words = "Round 1 lacks the result of board 2.";
    assert_eq!(hall.wall(1)["sections"][0]["missing"], json!([2]));
    assert_eq!(hall.wall(1)["warnings"], json!([words]));
    hall.start(2);
    hall.show("102", &boards(GAME)[..=8]);
    hall.restart();
    assert_eq!(hall.wall(2)["unfinished"], json!([[1, words]]));
    assert_eq!(hall.alerts(1, "102")[0]["kind"], "no-result");
}

#[test]
fn a_board_lists_only_its_own_round_s_changes() {
    let mut hall = Hall::new();
    hall.show("101", &boards(QUEENS));
    hall.fix(1, "101", "result=1-0");
    hall.start(2);
    assert_eq!(hall.view(2, "101")["decisions"], json!([]));
    assert_eq!(hall.view(1, "101")["decisions"][0]["words"], "result=1-0");
}

#[test]
fn games_that_began_before_the_start_are_taken_even_if_over_and_can_then_be_swapped() {
    let mut hall = Hall::closed();
    hall.pair(TWO_BOARDS);
    hall.restart();
    hall.show("101", &boards(SCHOLAR));
    hall.show("102", &boards(QUEENS)[..=6]);
    hall.start(1);
    hall.act(json!({"action": "take-late", "round": 1})).unwrap();
    let queens = first(QUEENS, 6);
    assert_eq!(hall.games(1), [format!("Anna {SCHOLAR} 1-0"), format!("Cem {queens} *")]);
    hall.insist(device(1, 1, "102")).unwrap();
    hall.insist(device(1, 2, "101")).unwrap();
    hall.press(1, "102", "Take the game of 102");
    assert_eq!(hall.games(1), [format!("Anna {queens} *"), format!("Cem {SCHOLAR} 1-0")]);
    assert_eq!([hall.alerts(1, "102"), hall.alerts(1, "101")].concat(), Vec::<Value>::new());
}

#[test]
fn play_after_a_result_is_a_question() {
    for (answer, plies, result) in [("Undo the result", 12, "*"), ("Keep the game", 6, "0-1")] {
        let mut hall = Hall::new();
        hall.show("101", &boards(GAME)[..=6]);
        hall.fix(1, "101", "result=0-1");
        hall.show("101", &boards(GAME)[7..=12]);
        // It stays one when the pieces are set up again.
        hall.show("101", &[Placement::INITIAL]);
        hall.wait(60.0);
        hall.press(1, "101", answer);
        assert_eq!(hall.games(1)[0], format!("Anna {} {result}", first(GAME, plies)));
        assert!(hall.alerts(1, "101").iter().all(|alert| alert["kind"] == "no-result"));
    }
}
