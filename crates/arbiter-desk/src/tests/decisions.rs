//! What the arbiter decides about a game.

use super::*;

fn without(moves: &str, gaps: &[std::ops::RangeInclusive<usize>]) -> Vec<Placement> {
    let all = boards(moves).into_iter().enumerate();
    all.filter(|(ply, _)| gaps.iter().all(|gap| !gap.contains(ply)))
        .map(|(_, board)| board)
        .collect()
}

#[test]
fn an_alternative_after_the_result_shows_in_every_view() {
    let mut hall = Hall::new();
    hall.show("101", &without("e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 Bb4 O-O O-O d3 d6", &[3..=5]));
    hall.wait(40.0);
    hall.fix(1, "101", "result=1-0");
    let before = hall.games(1);
    hall.fix(1, "101", "3=b1c3");
    assert!(hall.games(1)[0].starts_with("Anna e4 e5 Nc3 "));
    assert!(hall.games(1)[0].ends_with(" Bb5 Bb4 O-O O-O d3 d6 1-0"));
    hall.undo(1, "101");
    assert_eq!(hall.games(1), before);
}

#[test]
fn a_result_ends_the_game_where_it_stands() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=20]);
    hall.fix(1, "101", "result=1/2-1/2");
    hall.show("101", &boards(GAME)[21..=26]);
    hall.restart();
    assert_eq!(hall.games(1)[0], format!("Anna {} 1/2-1/2", first(GAME, 20)));
    hall.undo(1, "101");
    assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 26)));
}

#[test]
fn an_undone_result_leaves_no_trace() {
    let moves = "Nf3 Nf6 Ng1 Ng8 e4 e5";
    let mut hall = Hall::new();
    hall.show("101", &boards(moves)[..=2]);
    hall.show("102", &boards(moves)[..=2]);
    hall.fix(1, "101", "result=1-0");
    hall.undo(1, "101");
    hall.show("101", &boards(moves)[3..]);
    hall.show("102", &boards(moves)[3..]);
    assert_eq!(hall.games(1), [format!("Anna {moves} *"), format!("Cem {moves} *")]);
}

#[test]
fn making_a_decision_twice_is_making_it_once() {
    for fix in ["result=1-0", "3=f1b5", "9=end", "5. O-O Be7"] {
        let mut hall = Hall::new();
        hall.show("101", &without(&first(GAME, 8), &[3..=4]));
        let before = hall.games(1);
        let request = hall.request(1, "101", fix);
        hall.act(request.clone()).unwrap();
        assert_eq!(hall.act(request).unwrap_err(), "nothing would change", "{fix}");
        assert_eq!(hall.view(1, "101")["decisions"].as_array().unwrap().len(), 1, "{fix}");
        hall.undo(1, "101");
        assert_eq!(hall.games(1), before, "{fix}");
    }
}

#[test]
fn breaks_are_mended_in_any_order_before_or_after_the_result() {
    let early = "8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. c4 c6";
    let late = "16. Bh4 c5 17. dxe5 Nxe4 18. Bxe7 Qxe7 19. exd6 Qf6 20. Nbd2 Nxd6";
    for (has_result, is_late_first) in [(false, false), (false, true), (true, false), (true, true)]
    {
        let mut hall = Hall::new();
        hall.show("101", &without(GAME, &[15..=22, 31..=40]));
        if has_result {
            hall.fix(1, "101", "result=0-1");
        }
        if is_late_first {
            hall.fix(1, "101", late);
            assert!(hall.view(1, "101")["html"].as_str().unwrap().contains("22... Nb6"));
        }
        hall.fix(1, "101", &format!("1={early}"));
        if !is_late_first {
            hall.fix(1, "101", &format!("1={late}"));
        }
        hall.restart();
        let result = if has_result { "0-1" } else { "*" };
        assert_eq!(hall.games(1)[0], format!("Anna {} {result}", first(GAME, 44)));
        let alerts = hall.alerts(1, "101");
        assert!(alerts.iter().all(|alert| alert["kind"] == "silent"), "{alerts:?}");
    }
}

#[test]
fn a_refusal_names_the_word_or_the_move() {
    let mut hall = Hall::new();
    hall.show("101", &boards(GAME)[..=14]);
    let mut refusal = |fix| hall.act(hall.request(1, "101", fix)).unwrap_err();
    assert!(refusal("15=c3 O-O h3 Sb8").contains("`Sb8`"));
    assert!(refusal("15=c3 Qh4").contains("at Qh4 (move 8)"));
    assert!(refusal("15=15. c3 O-O").contains("up to 7... d6"));
}

#[test]
fn a_result_against_the_board_is_questioned() {
    let mut hall = Hall::new();
    hall.show("101", &boards(SCHOLAR));
    hall.fix(1, "101", "result=0-1");
    assert!(
        hall.alerts(1, "101")[0]["text"]
            .as_str()
            .unwrap()
            .contains("the last position makes it 1-0")
    );
}

#[test]
fn a_decision_whose_game_is_gone_is_an_alert_and_moves_nowhere() {
    let mut hall = Hall::new();
    hall.show("101", &without(&first(GAME, 8), &[3..=4]));
    hall.fix(1, "101", "3=f1b5");
    hall.wait(1.0);
    hall.kill();
    let journal = hall.read("journal.jsonl");
    let lines = journal.lines().filter(|line| !line.contains(r#""entry":"board""#));
    hall.write("journal.jsonl", lines.map(|line| format!("{line}\n")).collect::<String>());
    fs::remove_dir_all(hall.folder.path().join("round-1")).unwrap();
    hall.restart();
    hall.show("101", &boards(&first(GAME, 8)));
    assert_eq!(hall.games(1)[0], format!("Anna {} *", first(GAME, 8)));
    assert!(hall.alerts(1, "101")[0]["text"].as_str().unwrap().contains("no longer holds"));
}
