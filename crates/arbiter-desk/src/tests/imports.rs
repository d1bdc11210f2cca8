//! Files that are dropped onto the page.

use super::*;

const HEAD: &str = "round,board,White,Black\n";

impl Hall {
    /// Drops a file and says yes to its question, which it returns.
    fn drop_agreed(&mut self, name: &str, section: &str, text: &str) -> String {
        let asked = question(self.drop_file(name, section, text, "").unwrap());
        done(self.drop_file(name, section, text, &asked).unwrap());
        asked
    }

    /// A round's rows, each as its section, its board and its White.
    fn rows(&self, round: u32) -> Vec<String> {
        let line = |row: &Value| {
            format!("{} {} {}", row["section"], row["board"], row["white"]).replace('"', "")
        };
        self.setup(round)["seats"].as_array().unwrap().iter().map(line).collect()
    }

    fn take_back_last_file(&mut self) {
        self.insist(json!({"action": "undo", "id": self.setup(1)["changes"][0]["id"]})).unwrap();
    }
}

#[test]
fn swapped_colours_are_a_question_and_the_point_stays_with_its_player() {
    let mut hall = Hall::new();
    hall.show("101", &boards(QUEENS));
    hall.fix(1, "101", "result=1-0");
    let asked =
        hall.drop_agreed("r1.csv", "", "round,board,source,White,Black\n1,1,101,Ben,Anna\n");
    assert!(
        asked.contains("Ben \u{2013} Anna in place of Anna \u{2013} Ben and gets the result 0-1"),
        "{asked}"
    );
    assert_eq!(hall.games(1)[0], format!("Ben {QUEENS} 0-1"));
    hall.act(json!({"action": "swap-colours", "round": 1, "seat": "r1b1"})).unwrap();
    hall.restart();
    assert_eq!(hall.games(1)[0], format!("Anna {QUEENS} 1-0"));
    assert_eq!(hall.alerts(1, "101"), Vec::<Value>::new());
}

#[test]
fn a_file_with_no_section_is_a_question_and_can_be_taken_back() {
    let mut hall = Hall::closed();
    hall.restart();
    done(hall.drop_file("r1.csv", "Open", &format!("{HEAD}1,1,Anna,Ben\n"), "").unwrap());
    let asked = hall.drop_agreed("r2.csv", "", &format!("{HEAD}2,1,Ben,Anna\n"));
    assert_eq!(asked, "The file r2.csv names no section, though the event has Open.");
    hall.take_back_last_file();
    hall.restart();
    assert_eq!(hall.setup(1)["rounds"], json!([1]));
    done(hall.drop_file("open r2.csv", "", &format!("{HEAD}2,1,Ben,Anna\n"), "").unwrap());
    assert_eq!(hall.rows(2), ["Open 1 Ben"]);
}

#[test]
fn a_corrected_copy_replaces_the_first_and_leaves_no_problem() {
    let mut hall = Hall::closed();
    hall.restart();
    let rows = format!("{HEAD}2,1,Anna,Ben\n2,2,Cem,Dora\n2,3,Eva,Finn\n");
    assert_eq!(done(hall.drop_file("r2.csv", "", &rows, "").unwrap()), "Round 2 gets 3 boards.");
    assert_eq!(hall.drop_file("r2.csv", "", &rows, "").unwrap_err(), "nothing would change");
    let asked = hall.drop_agreed("r2 (1).csv", "", &format!("{HEAD}2,1,Anna,Dora\n2,2,Cem,Ben\n"));
    assert_eq!(asked, "Board 3 of round 2 is removed.");
    hall.wait(2.0);
    assert_eq!(hall.rows(2), [" 1 Anna", " 2 Cem"]);
    assert_eq!(hall.wall(2)["problems"], json!([]));
    hall.take_back_last_file();
    assert_eq!(hall.rows(2).len(), 3);
}

#[test]
fn a_file_in_the_folder_that_is_taken_back_stays_so_until_it_changes() {
    let mut hall = Hall::new();
    hall.pair(&TWO_BOARDS.replace("Dora,Anna", "Eva,Anna"));
    hall.take_back_last_file();
    hall.restart();
    assert_eq!(hall.rows(2)[1], " 2 Dora");
    hall.pair(&TWO_BOARDS.replace("Dora,Anna", "Finn,Anna"));
    assert_eq!(hall.rows(2)[1], " 2 Finn");
}

#[test]
fn a_game_with_moves_goes_to_its_players_board() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5"));
    let pgn = |white, black| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"0-1\"]\n\n1. d4 d5 2. c4 0-1\n"
        )
    };
    done(hall.drop_file("game.pgn", "", &pgn("Cem", "Dora"), "").unwrap());
    assert_eq!(hall.games(1), ["Anna e4 e5 *", "Cem d4 d5 c4 0-1"]);
    assert!(hall.drop_agreed("game.pgn", "", &pgn("Anna", "Ben")).contains("in place of its own"));
    hall.restart();
    assert_eq!(hall.games(1)[0], "Anna d4 d5 c4 0-1");
    assert!(
        hall.drop_file("game.pgn", "", &pgn("Ivo", "Jo"), "")
            .unwrap_err()
            .contains("no board has Ivo")
    );
}

#[test]
fn too_many_boards_are_refused_and_the_journal_stays_still() {
    let mut hall = Hall::new();
    let rows: String = (1..=1001).map(|board| format!("3,{board},,W{board},B{board}\n")).collect();
    let refusal = "round 3 would have 1001 boards, and the limit is 1000";
    let dropped =
        hall.drop_file("r3.csv", "", &format!("round,board,source,White,Black\n{rows}"), "");
    assert_eq!(dropped.unwrap_err(), refusal);
    let journal = hall.read("journal.jsonl");
    hall.pair(&format!("{TWO_BOARDS}{rows}"));
    hall.wait(60.0);
    assert_eq!(hall.wall(1)["problems"], json!([refusal]));
    assert_eq!(hall.read("journal.jsonl"), journal);
}

#[test]
fn columns_in_german_are_read_and_a_guess_at_the_players_is_a_question() {
    let mut hall = Hall::closed();
    hall.restart();
    done(hall.drop_file("r1.csv", "", "Runde 1\nNr.;Weiß;Schwarz\n1;Anna;Ben\n", "").unwrap());
    assert_eq!(hall.rows(1), [" 1 Anna"]);
    let asked =
        hall.drop_agreed("r2.csv", "", "Round 2\nBo.;Oslo;Bergen\n1.1;Anna;Ben\n1.2;Cem;Dora\n");
    assert!(asked.contains("does not say who has White"), "{asked}");
    assert_eq!(hall.rows(2), [" 101 Anna", " 102 Dora"]);
}

#[test]
fn a_game_follows_its_players_to_another_number_though_a_name_is_respelt() {
    let mut hall = Hall::new();
    hall.fix(1, "101", "result=1-0");
    hall.fix(1, "102", "result=0-1");
    let strangers = format!("{HEAD}1,2,Anna,Ben\n1,1,Eva,Finn\n");
    assert!(
        question(hall.drop_file("r1.csv", "", &strangers, "").unwrap())
            .contains("has board 2 twice")
    );
    hall.drop_agreed("r1.csv", "", &format!("{HEAD}1,2,Anna,Ben\n1,1,Cemm,Dora\n"));
    assert_eq!(hall.games(1), ["Cemm 0-1", "Anna 1-0"]);
}

#[test]
fn a_file_under_which_play_has_begun_is_not_taken_back() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5"));
    let first_file = hall.setup(1)["changes"].as_array().unwrap().last().unwrap()["id"].clone();
    let refusal = hall.act(json!({"action": "undo", "id": first_file})).unwrap_err();
    assert!(refusal.starts_with("board 1 would lose its game"), "{refusal}");
}

#[test]
fn unpaired_boards_have_the_numbers_of_their_stations_and_a_new_section_takes_none_over() {
    let mut hall = Hall::closed();
    hall.write("boards.csv", "board,source\n1,102\n2,101\n");
    hall.restart();
    hall.start(1);
    hall.show("101", &boards("e4 e5"));
    hall.show("102", &boards("d4 d5"));
    assert_eq!(hall.games(1), ["? d4 d5 *", "? e4 e5 *"]);
    done(hall.drop_file("r1.csv", "", &format!("{HEAD}1,1,Anna,Ben\n1,2,Cem,Dora\n"), "").unwrap());
    done(hall.drop_file("r1.csv", "U18", &format!("{HEAD}1,1,Eva,Finn\n"), "").unwrap());
    assert_eq!(hall.games(1), ["Anna d4 d5 *", "Cem e4 e5 *"]);
    assert_eq!(hall.rows(1)[2], "U18 1 Eva");
}

#[test]
fn pairings_that_put_an_unpaired_game_aside_are_a_question() {
    let mut hall = Hall::closed();
    hall.restart();
    hall.start(1);
    hall.show("101", &boards("e4 e5"));
    let asked = hall.drop_agreed("r1.csv", "", &format!("{HEAD}1,1,Anna,Ben\n"));
    assert!(asked.ends_with("loses its game."), "{asked}");
    hall.act(json!({"action": "device", "round": 1, "seat": "r1b1", "device": "101"})).unwrap();
    assert_eq!(hall.games(1), ["Anna e4 e5 *"]);
}

#[test]
fn other_players_from_the_folder_get_no_result_and_their_boards_ask() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5"));
    hall.show("102", &boards("d4 d5"));
    hall.fix(1, "101", "result=1-0");
    hall.pair("1,1,101,Dora,Anna\n1,2,102,Ben,Cem\n");
    assert_eq!(hall.games_in("round-1"), ["Dora e4 e5 *", "Ben d4 d5 *"]);
    assert!(hall.alerts(1, "101")[0]["text"].as_str().unwrap().ends_with("no longer counts"));
    hall.press(1, "102", "Take that file back");
    hall.wait(1.0);
    assert_eq!(hall.games_in("round-1"), ["Anna e4 e5 1-0", "Cem d4 d5 *"]);
}
