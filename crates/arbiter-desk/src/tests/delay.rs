//! What the public sees under a delay.

use super::*;

const MINUTE: f64 = 60.0;

fn delayed() -> Hall {
    let hall = Hall::new();
    hall.with(|desk| desk.set_delay(10.0 * MINUTE)).unwrap();
    hall
}

/// Board 1 as the public has it, once the file, lichess and the spectators are seen to agree.
fn public(hall: &mut Hall) -> String {
    hall.wait(2.0);
    let game = summary(&hall.read("round-1/games.pgn")).remove(0);
    assert_eq!(summary(&hall.pushes.last().unwrap().1)[0], game);
    let spectacle: Value =
        serde_json::from_str(&hall.running.as_ref().unwrap().shared.spectacle.borrow()).unwrap();
    let tile = &spectacle[0]["games"][0];
    let last = tile["last"].as_str().map_or("Anna", |last| last.rsplit(' ').next().unwrap());
    assert!(
        game.ends_with(&format!("{last} {}", tile["result"].as_str().unwrap_or("*"))),
        "{game} {tile}"
    );
    game
}

#[test]
fn each_move_and_the_result_come_late_by_the_delay_even_across_restarts() {
    let mut hall = delayed();
    hall.show("101", &boards(SCHOLAR)[..=4]);
    hall.wait(5.0 * MINUTE);
    hall.show("101", &boards(SCHOLAR)[5..]);
    assert_eq!(hall.wall(1)["tiles"][0]["result"], "1-0");
    assert!(hall.read("round-1/results.csv").contains("1,Anna,Ben,1-0,"));
    assert_eq!(public(&mut hall), "Anna *");
    hall.restart();
    hall.wait(4.0 * MINUTE);
    assert_eq!(public(&mut hall), "Anna *");
    hall.wait(2.0 * MINUTE);
    hall.restart();
    assert_eq!(public(&mut hall), "Anna e4 e5 Bc4 Nc6 *");
    assert_eq!(
        hall.running.as_ref().unwrap().broadcast.unsent(),
        ["the delay still holds back some of round 1"]
    );
    hall.wait(5.0 * MINUTE);
    assert_eq!(public(&mut hall), format!("Anna {SCHOLAR} 1-0"));
}

#[test]
fn moves_and_results_that_no_board_shows_are_held_back_too() {
    let mut hall = delayed();
    hall.show("101", &boards("e4 e5"));
    hall.wait(11.0 * MINUTE);
    hall.fix(1, "101", "2. Nf3 Nc6");
    assert_eq!(public(&mut hall), "Anna e4 e5 *");
    hall.wait(11.0 * MINUTE);
    hall.fix(1, "101", "result=0-1");
    assert_eq!(public(&mut hall), "Anna e4 e5 Nf3 Nc6 *");
    hall.write("pairings.csv", "round,board,source,White,Black,lichess,Result\n1,1,101,Anna,Ben,round001\n1,2,102,Cem,Dora,,+/-\n");
    hall.wait(2.0);
    assert_eq!(summary(&hall.read("round-1/games.pgn"))[1], "Cem *");
    hall.wait(11.0 * MINUTE);
    assert_eq!(hall.games_in("round-1"), ["Anna e4 e5 Nf3 Nc6 0-1", "Cem 1-0"]);
}

#[test]
fn a_delay_that_comes_late_takes_nothing_back() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5"));
    hall.with(|desk| desk.set_delay(MINUTE)).unwrap();
    hall.show("101", &boards("e4 e5 Nf3")[3..]);
    assert_eq!(public(&mut hall), "Anna e4 e5 *");
    hall.with(|desk| desk.set_delay(0.0)).unwrap();
    assert_eq!(public(&mut hall), "Anna e4 e5 Nf3 *");
}
