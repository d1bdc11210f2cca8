//! Illegal moves, flags, draws and claims.

use move_recorder::{Clock, ClockState};

use super::*;

fn alert(hall: &Hall) -> String {
    let alerts = hall.alerts(1, "101");
    alerts.first().map_or(String::new(), |alert| format!("{} {}", alert["kind"], alert["text"]))
}

#[test]
fn an_illegal_move_is_called_that_until_it_is_put_right() {
    let game = boards(GAME);
    let too_far = shifted(game[4], Square::D2, Square::D5);
    for (plies, wrong) in [
        (0, vec![shifted(game[0], Square::E2, Square::E5)]),
        (6, vec![shifted(game[6], Square::G8, Square::F6)]),
        (4, vec![too_far, shifted(too_far, Square::G8, Square::F6)]),
    ] {
        let mut hall = Hall::new();
        hall.show("101", &game[..=plies]);
        hall.show("101", &wrong);
        hall.wait(15.0);
        assert!(alert(&hall).starts_with("\"illegal-move\""), "{plies}: {}", alert(&hall));
        hall.show("101", &game[plies..plies + 6]);
        assert!(!alert(&hall).contains("llegal"), "{plies}: {}", alert(&hall));
    }
}

#[test]
fn a_claim_is_answered_and_a_fifth_repetition_is_an_alert() {
    let mut hall = Hall::new();
    let game = boards(&format!("e4 e5 {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(4)));
    hall.show("101", &game[..=10]);
    assert_eq!(
        hall.view(1, "101")["claims"][0],
        "White may claim a repetition: this position stood after 1... e5, after 3... Ng8, after 5... Ng8."
    );
    assert!(!alert(&hall).contains("law"));
    hall.show("101", &game[11..]);
    assert!(
        alert(&hall).contains("drawn after 9... Ng8: it is the fifth repetition"),
        "{}",
        alert(&hall)
    );
    hall.fix(1, "101", "result=1-0");
    assert!(alert(&hall).contains("The result is 1-0, but the game is drawn"));
    hall.fix(1, "101", "result=1/2-1/2");
    assert_eq!(alert(&hall), "");
}

#[test]
fn a_flag_falls_even_if_the_clock_says_no_more() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5 Nf3"));
    let running = ClockState::Running(board_core::Color::Black);
    hall.send("101", Observation::from_clock(Clock::new(100, 20, running)));
    hall.wait(15.0);
    assert_eq!(alert(&hall), "");
    hall.wait(10.0);
    assert_eq!(alert(&hall), "\"law\" \"Black's flag has fallen\"");
}

#[test]
fn a_result_in_the_pairings_that_the_board_contradicts_is_said() {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.write("pairings.csv", "round,board,source,White,Black,Result\n1,1,101,Anna,Ben,0 - 1\n");
    hall.wait(2.0);
    assert!(alert(&hall).contains("The pairings give 0-1, but the game has 1-0"));
}
