//! A casual evening: typed names, games that are handed in, and which phone gets which table.

use board_phones::{Admission, Club, Phone, Wish};

use super::*;
use crate::desk::Door;

fn phone(number: u8) -> Phone {
    Phone::with_key(&format!("{number:032}")).unwrap()
}

fn wish(board: u32) -> Wish {
    Wish { section: String::new(), board }
}

fn names(round: u32, board: u32, white: &str, black: &str) -> Value {
    json!({"action": "pair", "round": round, "board": board, "white": white, "black": black})
}

impl Hall {
    /// Round 1 has started on two boards with no device.
    pub(super) fn casual() -> Self {
        let mut hall = Self::closed();
        hall.restart();
        hall.act(names(1, 1, "Anna", "Ben")).unwrap();
        hall.act(names(1, 2, "Cem", "Dora")).unwrap();
        hall.start(1);
        hall
    }

    fn door(&self) -> Door {
        Door(Arc::clone(&self.running.as_ref().unwrap().shared))
    }

    fn hand_in(&mut self, seat: &str, pgn: &str, agreed: &str) -> Result<Answer, String> {
        let place = Place { seat: Some(seat.to_owned()), ..Place::default() };
        self.with(|desk| desk.hand_in(&place, pgn.as_bytes(), agreed))
            .map_err(|refusal| format!("{refusal:#}"))
    }

    fn undo_latest(&mut self, round: u32) {
        let id = self.setup(round)["changes"][0]["id"].clone();
        self.insist(json!({"action": "undo", "id": id})).unwrap();
    }
}

#[test]
fn a_free_table_is_taken_at_once_and_its_phone_stays_for_the_next_round() {
    let mut hall = Hall::casual();
    assert_eq!(hall.door().ask(&phone(1), &wish(2)), Admission::Granted);
    assert!(matches!(hall.door().ask(&phone(2), &wish(3)), Admission::Refused(_)));
    hall.show("phone-2", &boards("e4 e5"));
    hall.act(names(2, 2, "Dora", "Anna")).unwrap();
    hall.restart();
    hall.start(2);
    let white = |hall: &Hall| hall.door().game(&phone(1)).unwrap().table.white.unwrap();
    assert_eq!(white(&hall), "Cem");
    hall.fix(1, "phone-2", "result=1-0");
    assert_eq!(white(&hall), "Dora");
    hall.show("phone-2", &boards("d4 d5"));
    assert_eq!(hall.games(2), ["Dora d4 d5 *"]);
    assert_eq!(summary(&hall.read("games.pgn")), ["Cem e4 e5 1-0", "Dora d4 d5 *"]);
}

#[test]
fn a_result_under_a_silent_phone_is_asked_about() {
    let mut hall = Hall::casual();
    hall.door().ask(&phone(1), &wish(1));
    hall.show("phone-1", &boards("e4 e5"));
    let (source, trouble) = ("phone-1".to_owned(), Some("Lost".to_owned()));
    hall.with(|desk| desk.receive([Message::Presence { source, trouble }]));
    let result = hall.request(1, "phone-1", "result=1-0");
    assert!(hall.ask(&result).starts_with("Its phone is silent"));
    hall.insist(result).unwrap();
    assert_eq!(hall.games(1)[0], "Anna e4 e5 1-0");
}

#[test]
fn an_occupied_table_needs_consent_which_can_be_undone() {
    let mut hall = Hall::casual();
    let door = hall.door();
    door.ask(&phone(1), &wish(1));
    assert_eq!(door.ask(&phone(2), &wish(1)), Admission::Waiting);
    let has_table = || [1, 2].map(|number| door.lens(&phone(number)).is_some());
    assert_eq!(has_table(), [true, false]);
    hall.act(json!({"action": "admit", "phone": phone(2), "wish": wish(1)})).unwrap();
    assert_eq!((has_table(), &hall.wall(1)["requests"]), ([false, true], &json!([])));
    hall.undo_latest(1);
    assert_eq!(has_table(), [true, false]);

    // One that has stopped asking is forgotten.
    door.ask(&phone(3), &wish(1));
    assert_eq!(hall.wall(1)["requests"][0]["phone"], json!(phone(3)));
    hall.wait(10.0);
    assert_eq!(hall.wall(1)["requests"], json!([]));
}

#[test]
fn no_phone_sees_a_game_by_taking_a_table_that_was_left() {
    let mut hall = Hall::casual();
    let door = hall.door();
    door.ask(&phone(1), &wish(1));
    door.leave(&phone(1));
    assert_eq!(door.ask(&phone(2), &wish(1)), Admission::Granted);
    hall.show("phone-1", &boards("e4 e5"));
    door.leave(&phone(2));
    done(hall.hand_in("r1b2", "1. d4 d5 *", "").unwrap());
    let ask = |number, board| door.ask(&phone(number), &wish(board));
    assert_eq!([ask(3, 1), ask(4, 2)], [Admission::Waiting, Admission::Waiting]);

    // That holds while a game runs on into the next round.
    hall.act(names(2, 1, "Ben", "Cem")).unwrap();
    hall.start(2);
    assert_eq!(ask(3, 1), Admission::Waiting);
    hall.fix(1, "phone-1", "result=1-0");
    assert_eq!(ask(3, 1), Admission::Granted);
    assert_eq!(door.game(&phone(3)).unwrap().last, None);
}

#[test]
fn typed_names_ask_before_they_take_a_game_or_double_a_player() {
    let mut hall = Hall::casual();
    assert_eq!(hall.act(names(1, 1, " Anna\n", "Ben")).unwrap_err(), "nothing would change");
    assert!(hall.act(names(1, 3, "", " ")).is_err() && hall.act(names(0, 1, "Eva", "")).is_err());
    assert_eq!(hall.ask(&names(1, 3, "Eva", "ben")), "Ben also plays on board 1 in round 1.");
    hall.act(names(1, 2, "Cem", "Finn")).unwrap();
    done(hall.hand_in("r1b1", "1. e4 e5 *", "").unwrap());
    assert!(hall.ask(&names(1, 1, "Gus", "Hana")).contains("in place of Anna"));

    let remove = |seat| json!({"action": "unpair", "seat": seat});
    assert_eq!(hall.act(remove("r1b1")).unwrap_err(), "board 1 has a game or a result");
    hall.act(remove("r1b2")).unwrap();
    assert_eq!(hall.setup(1)["seats"].as_array().unwrap().len(), 1);
    hall.undo_latest(1);
    assert_eq!(hall.setup(1)["seats"][1]["black"], "Finn");
}

#[test]
fn a_game_is_handed_in_for_its_board() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4"));
    let pgn = "[White \"Ben\"]\r\n[Black \"Anna\"]\r\n[Result \"0-1\"]\r\n\r\n1. d4 d5 0-1\r\n";
    let asked = question(hall.hand_in("r1b1", pgn, "").unwrap());
    assert!(asked.contains("but the board has Anna") && asked.contains("in place of its own"));
    done(hall.hand_in("r1b1", pgn, &asked).unwrap());
    done(hall.hand_in("r1b2", "1. c4 c5 1/2-1/2", "").unwrap());
    let atomic = "[Variant \"Atomic\"]\n\n1. e4 *";
    let twice = pgn.repeat(2);
    for (wrong, words) in
        [("", "no game"), (&twice, "2 games"), ("1. e4 e4 *", "e4"), (atomic, "Atomic")]
    {
        let refusal = hall.hand_in("r1b2", wrong, "").unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
    hall.restart();
    assert_eq!(hall.games(1), ["Anna d4 d5 0-1", "Cem c4 c5 1/2-1/2"]);
    hall.undo(1, "101");
    assert_eq!(hall.games(1)[0], "Anna e4 *");
}

#[test]
fn the_event_s_file_is_delayed_and_spares_another_of_its_name() {
    let mut hall = Hall::closed();
    let others = "[Event \"Last year\"]\n[Result \"*\"]\n\n1. a3 *\n";
    hall.write("games.pgn", others);
    hall.delay = Some(60.0);
    hall.pair(TWO_BOARDS);
    hall.restart();
    hall.start(1);
    hall.show("101", &boards(SCHOLAR));
    assert_eq!(summary(&hall.read("games.pgn")), ["Anna *", "Cem *"]);
    hall.wait(70.0);
    assert_eq!(summary(&hall.read("games.pgn"))[0], format!("Anna {SCHOLAR} 1-0"));
    assert_eq!((&*hall.read("games.pgn.1"), &*hall.read("games.pgn.2")), (others, ""));
}
