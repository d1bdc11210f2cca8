//! Pushes to a mock of lichess.

use std::sync::mpsc::{self, Receiver};

use lichess_broadcast::{Outbox, Push, Pushed, Status};
use serde_json::json;
use xtask::desk::Lichess;
use xtask::testing::eventually;

fn round(moves: &str) -> Push {
    let pgn = format!("[Event \"?\"]\n[White \"Anna\"]\n[Black \"Ben\"]\n\n{moves} *\n\n");
    let games = vec![Pushed { board: 7, pgn, has_players: true }];
    Push { id: "round001".to_owned(), games, is_final: false }
}

/// Starts to push, and returns what is reported after each push.
fn start(lichess: &Lichess, outbox: &Outbox<u32>) -> Receiver<Option<String>> {
    let (sender, reports) = mpsc::channel();
    let report = move |_: &u32, problem| drop(sender.send(problem));
    lichess_broadcast::start(&lichess.url, "test", "sesame".to_owned(), outbox.clone(), report);
    reports
}

#[test]
fn only_the_latest_state_is_sent_and_again_after_a_pause() {
    let (lichess, outbox) = (Lichess::start().unwrap(), Outbox::default());
    lichess.plan(429, json!({}));
    outbox.put(&1, round("1. e4"), false);
    outbox.put(&1, round("1. e4 e5"), false);
    let reports = start(&lichess, &outbox);
    assert!(reports.recv().unwrap().unwrap().contains("429"));
    assert_eq!(reports.recv().unwrap(), None);
    let has_all = Status::Has { games: 1, refused: 0 };
    eventually("the push", || (outbox.status(&1) == has_all).then_some(()));

    let requests = lichess.requests();
    assert_eq!(requests.len(), 2);
    for request in requests {
        assert_eq!(request.pgn, round("1. e4 e5").games[0].pgn);
        assert_eq!((&*request.id, &*request.authorization), ("round001", "Bearer sesame"));
    }
}

#[test]
fn a_game_that_is_refused_within_a_200_is_named_and_the_token_is_not() {
    let (lichess, outbox) = (Lichess::start().unwrap(), Outbox::default());
    lichess.plan(200, json!({"games": [{"error": "sesame may not"}]}));
    outbox.put(&1, round("1. e4"), false);
    assert_eq!(start(&lichess, &outbox).recv().unwrap().unwrap(), "board 7: (token) may not");
    let refused = Status::Has { games: 1, refused: 1 };
    eventually("the refusal", || (outbox.status(&1) == refused).then_some(()));
}
