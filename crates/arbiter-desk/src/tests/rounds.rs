//! Which game is whose.

use super::*;

#[test]
fn a_game_after_a_false_start_is_an_alert_and_one_press_takes_it() {
    let one_king = shifted(Placement::INITIAL, Square::E1, Square::E4);
    let false_starts: [fn(&mut Hall, Placement); 3] = [
        |hall, one_king| hall.show("101", &[one_king, shifted(one_king, Square::E8, Square::E5)]),
        |hall, _| hall.show("101", &boards(SCHOLAR)),
        |hall, _| hall.fix(1, "101", "result=1-0"),
    ];
    for false_start in false_starts {
        let mut hall = Hall::new();
        false_start(&mut hall, one_king);
        hall.wait(30.0);
        hall.show("101", &boards(QUEENS)[..=8]);
        hall.show("101", &[shifted(boards(QUEENS)[8], Square::E2, Square::E5)]);
        hall.wait(20.0);
        assert_eq!(hall.alerts(1, "101")[0]["kind"], "illegal-move");
        hall.show("101", &boards(QUEENS)[8..=12]);
        hall.press(1, "101", "Take the game on the board");
        assert_eq!(hall.games(1)[0], format!("Anna {} *", first(QUEENS, 12)));
        assert_eq!(hall.alerts(1, "101"), Vec::<Value>::new());
    }
}

#[test]
fn a_later_game_can_be_turned_down() {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.show("101", &boards(QUEENS)[..=8]);
    hall.press(1, "101", "Keep the game");
    hall.show("101", &boards(QUEENS)[9..]);
    assert_eq!(hall.alerts(1, "101"), Vec::<Value>::new());
    assert_eq!(hall.games(1)[0], format!("Anna {SCHOLAR} 1-0"));
}

#[test]
fn a_game_goes_on_at_a_spare_board() {
    for is_paired_first in [false, true] {
        let mut hall = Hall::new();
        let game = boards(GAME);
        hall.show("101", &game[..=12]);
        if is_paired_first {
            hall.pair(&TWO_BOARDS.replace("101", "103"));
            assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 12)));
        }
        // The pieces are carried over one by one.
        let pieces: Vec<_> = game[12].iter().collect();
        let filling: Vec<Placement> =
            (0..pieces.len()).map(|count| pieces[..count].iter().copied().collect()).collect();
        hall.show("103", &filling);
        hall.show("101", &filling.into_iter().rev().collect::<Vec<_>>());
        hall.show("103", &game[12..=16]);
        hall.pair(&TWO_BOARDS.replace("101", "103"));
        hall.show("103", &game[17..=20]);
        for _ in 0..2 {
            assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 20)));
            hall.restart();
        }
    }
}

const SWAPPED: &str = "1,1,102,Anna,Ben,round001\n1,2,101,Cem,Dora\n";

#[test]
fn two_games_go_on_after_their_ports_are_replugged() {
    for senses_pieces in [true, false] {
        let mut hall = Hall::closed();
        hall.pair(TWO_BOARDS);
        hall.restart();
        hall.start(1);
        let mut show = |source, boards: &[Placement]| {
            for board in boards {
                hall.wait(8.0);
                hall.send(
                    source,
                    if senses_pieces {
                        (*board).into()
                    } else {
                        Observation::from_occupancy(board.occupied())
                    },
                );
            }
        };
        show("101", &boards(GAME)[..=12]);
        show("102", &boards(QUEENS)[..=10]);
        show("101", &boards(QUEENS)[10..=14]);
        show("102", &boards(GAME)[12..=16]);
        hall.pair(SWAPPED);
        hall.wait(30.0);
        assert_eq!(
            hall.games(1),
            [format!("Anna {} *", first(GAME, 16)), format!("Cem {} *", first(QUEENS, 14))]
        );
    }
}

#[test]
fn after_swapped_sources_one_press_swaps_the_games_and_a_result_stays_with_its_players() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=12]);
    hall.show("102", &boards(QUEENS)[..=10]);
    hall.fix(1, "101", "result=1-0");
    hall.pair(SWAPPED);
    let (spanish, queens) = (first(GAME, 12), first(QUEENS, 10));
    assert_eq!(hall.games(1), [format!("Anna {spanish} 1-0"), format!("Cem {queens} *")]);
    hall.press(1, "102", "Take the game of 102");
    assert_eq!(hall.games(1), [format!("Anna {queens} 1-0"), format!("Cem {spanish} *")]);
}

#[test]
fn starting_a_round_too_soon_is_warned_of_and_can_be_undone() {
    let mut hall = Hall::new();
    assert!(hall.wall(1)["warnings"][0].as_str().unwrap().contains("No game of round 1 has begun"));
    hall.start(2);
    hall.show("101", &boards(SCHOLAR));
    hall.show("102", &boards(QUEENS));
    assert_eq!(hall.games(2)[0], format!("Ben {SCHOLAR} 1-0"));
    hall.insist(json!({"action": "undo", "id": hall.wall(2)["start_id"]})).unwrap();
    for _ in 0..2 {
        assert_eq!(hall.games(1), [format!("Anna {SCHOLAR} 1-0"), format!("Cem {QUEENS} *")]);
        assert!(!hall.folder.path().join("round-2").exists());
        hall.restart();
    }
    hall.start(2);
    assert_eq!(hall.games(2), ["Ben *", "Dora *"]);
}

#[test]
fn taking_another_round_s_game_needs_a_question() {
    let mut hall = Hall::new();
    hall.start(2);
    hall.show("101", &boards(SCHOLAR));
    hall.wait(60.0);
    let listed = hall.view(1, "101")["games"][0].clone();
    let take = json!({"action": "take", "round": 1, "source": "101", "game": listed["game"]});
    assert_eq!(hall.ask(&take), "Board 1 of round 2 loses its game and loses the result 1-0.");
    hall.insist(take).unwrap();
    assert_eq!([&hall.games(1)[0], &hall.games(2)[0]], [&format!("Anna {SCHOLAR} 1-0"), "Ben *"]);
    hall.undo(1, "101");
    assert_eq!([&hall.games(1)[0], &hall.games(2)[0]], ["Anna *", &format!("Ben {SCHOLAR} 1-0")]);
}

#[test]
fn a_table_that_is_cut_off_anywhere_loses_no_game_and_no_name() {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.show("102", &boards(QUEENS)[..=4]);
    let (games, rows) = (hall.games(1), "1,1,101,Anna,Ben,round001\n1,2,102,Cem,Dora\n");
    for cut in (0..rows.len()).rev() {
        hall.pair(&rows[..cut]);
        assert_eq!(hall.games(1), games, "{cut}");
        assert!(hall.read("round-1/games.pgn").contains("Dora"), "{cut}");
    }
}

#[test]
fn a_source_that_is_not_connected_puts_only_its_row_in_question() {
    let mut hall = Hall::new();
    hall.pair(&format!("{TWO_BOARDS}3,1,101,Eva,Finn\n3,2,109,Gus,Hana\n3,x,102,Ivo,Jo\n"));
    hall.start(3);
    assert_eq!(hall.games(3), ["Eva *", "Gus *"]);
    let problems = hall.wall(3)["problems"].to_string();
    assert!(problems.contains("line 8: `x`"), "{problems}");
    assert_eq!(hall.alerts(3, "109")[0]["text"], "Silent. Its device has not been connected");
}

#[test]
fn a_restart_pushes_only_what_lichess_lacks() {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.start(2);
    hall.show("101", &boards(QUEENS)[..=4]);
    hall.pushes.clear();
    hall.restart();
    assert_eq!(hall.pushes.iter().map(|(round, _)| *round).collect::<Vec<_>>(), [2]);
}

#[test]
fn closing_publishes_the_last_second_and_says_what_is_unsent() {
    let mut hall = Hall::new();
    hall.show("101", &boards(QUEENS)[..=4]);
    hall.wait(8.0);
    hall.send("101", boards(QUEENS)[5].into());
    let Running { shared, broadcast, .. } = hall.running.as_mut().unwrap();
    let due = shared.with(|desk| {
        desk.close();
        broadcast.collect(desk, true)
    });
    broadcast.write(due, shared);
    assert_eq!(broadcast.unsent(), ["lichess lacks the latest of round 1"]);
    assert_eq!(summary(&hall.read("round-1/games.pgn"))[0], format!("Anna {} *", first(QUEENS, 5)));
}
