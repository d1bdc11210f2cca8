//! Games that start late or have gaps, and entries that the boards contradict.

use super::*;

fn alert(hall: &Hall, round: u32) -> String {
    hall.alerts(round, "101")
        .first()
        .map_or(String::new(), |alert| format!("{} {}", alert["kind"], alert["text"]))
}

fn typed(moves: &str, plies: usize) -> String {
    format!("1=1. {}", first(moves, plies))
}

#[test]
fn a_board_that_comes_on_late_in_a_new_round_has_that_game_with_a_gap_at_its_start() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=40]);
    hall.fix(1, "101", "result=1-0");
    hall.start(2);
    hall.show("101", &boards(QUEENS)[8..]);
    assert!(alert(&hall, 2).contains("its first moves are missing"), "{}", alert(&hall, 2));
    assert!(hall.games(2)[0].ends_with(" Qxe7 Nxd5 exd5 *"));
    hall.fix(2, "101", &typed(QUEENS, 8));
    assert_eq!(hall.games(2)[0], format!("Ben {QUEENS} *"));
    assert_eq!(hall.games(1)[0], format!("Anna {} 1-0", first(GAME, 40)));
}

#[test]
fn the_opening_of_a_late_game_is_typed_before_or_after_its_first_board() {
    for typed_at in [0, 14, 18] {
        let mut hall = Hall::closed();
        hall.pair(TWO_BOARDS);
        hall.restart();
        hall.start(1);
        let game = boards(GAME);
        if typed_at > 0 {
            hall.show("101", &game[14..=typed_at]);
            hall.wait(15.0);
            assert!(alert(&hall, 1).contains("its first moves are missing"), "{typed_at}");
        }
        hall.fix(1, "101", &typed(GAME, 14));
        hall.show("101", &game[typed_at.max(14)..=24]);
        assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 24)), "{typed_at}");
        assert_eq!(alert(&hall, 1), "", "{typed_at}");
    }
}

/// A hall whose first board has come on after eight plies.
fn late_hall() -> Hall {
    let mut hall = Hall::closed();
    hall.pair(TWO_BOARDS);
    hall.restart();
    hall.start(1);
    hall.show("101", &boards(QUEENS)[8..]);
    hall.wait(15.0);
    hall
}

fn on_lichess(hall: &mut Hall) -> String {
    hall.wait(4.0);
    hall.lichess[&("round001".to_owned(), "r1b1".to_owned())].clone()
}

#[test]
fn lichess_never_gets_a_start_that_the_opening_would_change() {
    let mut hall = late_hall();
    hall.fix(1, "101", "result=1-0");
    hall.start(2);
    for _ in 0..2 {
        assert_eq!(on_lichess(&mut hall), "Anna 1-0");
        let words = hall.wall(1)["sections"][0]["broadcast"].clone();
        assert_eq!(words, "lichess waits for the opening of 1 game");
        hall.restart();
    }
    hall.fix(1, "101", &typed(QUEENS, 8));
    assert_eq!(on_lichess(&mut hall), format!("Anna {QUEENS} 1-0"));
    assert!(hall.pushes.iter().all(|(_, text)| !text.contains("[FEN ")));
}

#[test]
fn a_late_game_goes_to_lichess_at_the_arbiter_s_word() {
    let mut hall = late_hall();
    hall.press(1, "101", "Send it with no opening");
    hall.restart();
    assert!(on_lichess(&mut hall).ends_with(" Qxe7 Nxd5 exd5 *"));
    let opening = hall.request(1, "101", &typed(QUEENS, 8));
    assert!(hall.ask(&opening).contains("first reset the round there"));
}

#[test]
fn a_slip_in_an_entry_is_an_alert_and_the_newer_entry_counts() {
    let game = boards(GAME);
    let gapped = [&game[..=16], &game[26..=28]].concat();
    let slips = [
        (game[..=14].to_vec(), 15, "7... d5", "7... d6"),
        (gapped, 29, "9. h3 Nb8 10. d4 Nbd7 11. c4 c6 12. cxb5 cxb5", "12... axb5 13. Nc3 Bb7"),
    ];
    for (shown, next, slip, truth) in slips {
        let mut hall = Hall::new();
        hall.show("101", &shown);
        hall.fix(1, "101", slip);
        hall.show("101", &game[next..=36]);
        assert!(alert(&hall, 1).starts_with("\"broken\""), "{slip}: {}", alert(&hall, 1));
        assert!(hall.wall(1)["tiles"][0]["last"].as_str().unwrap().ends_with("Qxe7"), "{slip}");
        hall.fix(1, "101", truth);
        assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 36)), "{slip}");
        assert_eq!(alert(&hall, 1), "", "{slip}");
    }
}

#[test]
fn moves_that_return_to_their_position_are_inserted_after_the_result() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=17]);
    hall.fix(1, "101", "result=1-0");
    hall.fix(1, "101", "8. Nc3 Nb8 9. Nb1 Nc6");
    assert_eq!(hall.games(1)[0], format!("Anna {} Nc3 Nb8 Nb1 Nc6 c3 O-O h3 1-0", first(GAME, 14)));
}

#[test]
fn a_result_makes_no_doubt_on_a_board_with_no_clock() {
    let mut hall = Hall::new();
    hall.show("101", &boards(QUEENS)[..=13]);
    hall.fix(1, "101", "result=1-0");
    hall.restart();
    assert_eq!(alert(&hall, 1), "");
}

#[test]
fn moves_can_be_typed_on_after_an_end() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=8]);
    hall.fix(1, "101", "7=end");
    assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 6)));
    hall.fix(1, "101", "4. Ba4 Nf6 5. O-O");
    assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 9)));
}

#[test]
fn after_a_restart_or_a_lost_connection_a_game_goes_on_and_is_public_up_to_its_gap() {
    for is_restart in [true, false] {
        let mut hall = Hall::new();
        let game = boards(GAME);
        hall.show("101", &game[..=14]);
        if is_restart {
            hall.restart();
        } else {
            let lost =
                Message::Presence { source: "101".to_owned(), trouble: Some("Lost".to_owned()) };
            hall.with(|desk| {
                desk.receive([lost, Message::Presence { source: "101".to_owned(), trouble: None }])
            });
        }
        hall.show("101", &game[22..=30]);
        for _ in 0..2 {
            assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 14)));
            assert!(
                alert(&hall, 1).contains("The record broke after 7... d6"),
                "{}",
                alert(&hall, 1)
            );
            assert!(hall.with(|desk| {
                desk.event.devices["101"].log().iter().any(Observation::shows_nothing)
            }));
            let words = hall.wall(1)["sections"][0]["broadcast"].clone();
            assert_eq!(words, "lichess has what is public; 1 game public only up to a gap");
            hall.restart();
        }
        hall.fix(1, "101", "8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. c4 c6");
        assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 30)));
    }
}

#[test]
fn a_late_word_on_the_last_round_does_not_end_this_round_s_game() {
    for fix in ["result=1-0", "9=end"] {
        let mut hall = Hall::new();
        hall.show("101", &boards(QUEENS));
        hall.start(2);
        let game = boards(GAME);
        hall.show("101", &game[..=14]);
        hall.fix(1, "101", fix);
        hall.show("101", &game[22..=30]);
        hall.fix(2, "101", "8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. c4 c6");
        assert_eq!(hall.games(2)[0], format!("Ben {} *", first(GAME, 30)), "{fix}");
    }
}
