//! Mistakes, failures and strangers.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use board_core::{Placement, Square};
use serde_json::json;
use xtask::desk::Desk;

use super::{Hall, TOKEN, await_wall, boards, correct};
use xtask::testing::{eventually, tool};

const ONE_BOARD: &str = "1,1,101,Anna,Ben,round001\n";

#[test]
fn a_mistake_in_the_pairings_leaves_the_last_good_table_even_after_a_restart() {
    let hall = Hall::new(ONE_BOARD, &["101"]);
    let desk = hall.desk(&mut hall.command(), "101");
    hall.await_round(1, &["1 Anna Ben *"]);
    hall.pair("1,1,101,\"Cem,Dora\n");
    await_wall(&desk, "line 2: a quote is opened and never closed. The row is left out", true);
    drop(desk);
    let desk = hall.desk(&mut hall.command(), "101");
    hall.show("101", &boards("e4"));
    hall.await_round(1, &["1 Anna Ben e4 *"]);
    hall.pair("1,4,101,Cem,Dora\n");
    hall.await_round(1, &["4 Cem Dora e4 *"]);
    await_wall(&desk, "pairings.csv", false);
}

#[test]
fn a_second_desk_is_refused() {
    let hall = Hall::new(ONE_BOARD, &["101"]);
    let _desk = hall.desk(&mut hall.command(), "101");
    assert_eq!(hall.command().output().unwrap().status.code(), Some(1));
    assert!(hall.read("log").contains("another desk is already running"));
}

#[test]
fn what_lichess_says_is_shown_without_the_token() {
    let hall = Hall::new(ONE_BOARD, &["101"]);
    hall.lichess
        .plan(200, json!({"games": [{"tags": {}, "error": format!("bad PGN from {TOKEN}")}]}));
    let desk = hall.desk(&mut hall.command(), "101");
    await_wall(&desk, "lichess, round 1: board 1: bad PGN from (token)", true);
    hall.lichess.plan(404, json!({"error": "Not found"}));
    hall.show("101", &boards("e4"));
    await_wall(&desk, "there is no round round001", true);
    assert_eq!(await_wall(&desk, "lichess has the 1 game", true)["problems"], json!([]));
    assert!(hall.lichess.round("round001").contains("1. e4"));
    assert!(
        hall.read("log").contains("bad PGN")
            && !(hall.read("log") + &hall.read("journal.jsonl")).contains(TOKEN)
    );
}

#[test]
fn with_no_token_nothing_is_sent() {
    let hall = Hall::new(ONE_BOARD, &["101"]);
    let desk = hall.desk(hall.command().env_remove("LICHESS_TOKEN"), "101");
    hall.show("101", &boards("e4"));
    hall.await_round(1, &["1 Anna Ben e4 *"]);
    await_wall(&desk, "LICHESS_TOKEN is not set", true);
    assert!(hall.lichess.requests().is_empty());
}

#[test]
fn ctrl_c_sends_the_last_result_or_says_that_it_is_unsent() {
    for refusals in [0, 1, 20] {
        let hall = Hall::new(ONE_BOARD, &["101"]);
        let mut desk = hall.desk(&mut hall.command(), "101");
        hall.show("101", &boards("e4 e5"));
        hall.await_round(1, &["1 Anna Ben e4 e5 *"]);
        hall.await_push(1, "round001");
        (0..refusals).for_each(|_| hall.lichess.plan(429, json!(null)));
        correct(&desk, 1, "101", "result=1-0").unwrap();
        Command::new("kill").args(["-INT", &desk.process.id().to_string()]).status().unwrap();
        let is_sent = refusals < 20;
        assert_eq!(desk.process.wait().unwrap().success(), is_sent);
        hall.await_round(1, &["1 Anna Ben e4 e5 1-0"]);
        assert_eq!(hall.lichess.round("round001").contains("1-0"), is_sent);
        assert_eq!(hall.read("log").contains("lichess lacks the latest of round 1"), !is_sent);
    }
}

#[test]
fn a_full_disk_is_shown_and_recording_goes_on() {
    let hall = Hall::new(ONE_BOARD, &["101"]);
    // A limit on the size of files makes a write fail as a full disk does.
    let (inner, mut limited) = (hall.command(), Command::new("sh"));
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh"]);
    limited
        .arg(inner.get_program())
        .args(inner.get_args())
        .env("LICHESS_TOKEN", TOKEN)
        .stderr(Stdio::null());
    let desk = hall.desk(&mut limited, "101");
    hall.show("101", &boards("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"));
    hall.show("101", &boards("d4 d5 c4 e6 Nc3 Nf6"));
    await_wall(&desk, "the journal cannot be written", true);
    assert!(
        correct(&desk, 1, "101", "result=0-1")
            .unwrap_err()
            .to_string()
            .contains("cannot be stored")
    );
    eventually("the mate", || hall.lichess.round("round001").contains("Nd5#").then_some(()));
}

#[test]
fn a_foreign_host_or_origin_or_a_huge_request_is_refused() {
    let hall = Hall::new(ONE_BOARD, &["101"]);
    let desk = hall.desk(&mut hall.command(), "101");
    let post = |name: &str, value: &str, padding: usize| {
        let action = json!({"action": "start", "round": 2, "padding": " ".repeat(padding)});
        desk.agent
            .post(format!("{}act", desk.address))
            .header(name, value)
            .send_json(action)
            .unwrap()
            .status()
    };
    let own = desk.address.trim_end_matches('/');
    assert_eq!(post("Host", "example.com", 0), 403);
    assert_eq!(post("Origin", "http://example.com", 0), 403);
    assert_eq!(post("Origin", own, 17 << 10), 413);
    assert_eq!(desk.get("wall").unwrap()["rounds"], json!([1]));
    assert_eq!(post("Origin", own, 0), 200);
    assert_eq!(post("Origin", own, 0), 409);
}

#[test]
fn each_board_says_what_it_needs_most() {
    let hall = Hall::new("1,1,1,A,B\n1,2,2,C,D\n1,3,3,E,F\n", &["1", "2", "3"]);
    let desk = hall.desk(&mut hall.command(), "3");
    let (italian, gap) = (boards("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6"), [2, 5, 6, 7, 8]);
    hall.show("1", &italian);
    hall.show("2", &italian[..2]);
    hall.show("2", &gap.map(|ply| italian[ply]));
    let mut illegal = italian[4];
    illegal.set(Square::G5, illegal.get(Square::C1).unwrap());
    illegal.clear(Square::C1.into());
    hall.show("3", &italian[..5]);
    hall.show("3", &[illegal]);
    await_wall(&desk, "Doubt at 2. ", true);
    let wall = await_wall(&desk, "Illegal move", true);
    let kinds = [0, 1, 2].map(|index| wall["tiles"][index]["alerts"][0]["kind"].as_str());
    assert_eq!(kinds, [None, Some("doubt"), Some("illegal-move")]);
    hall.show("3", &italian[4..]);
    await_wall(&desk, "Illegal move", false);
    hall.show("1", &boards("d4 d5 c4 e6 Nc3"));
    await_wall(&desk, "ended with no result", true);
}

#[test]
fn a_recogniser_s_scores_come_over_standard_input_and_back_from_the_journal() {
    let hall = Hall::new("", &[]);
    let mut command = tool("arbiter-desk");
    command.arg(hall.folder.path()).args(["--stdin", "--round", "1", "--classes", "PNBRQKpnbrqk."]);
    let mut desk = Desk::start(command.stdin(Stdio::piped()).stderr(Stdio::null())).unwrap();
    let scores = |board: &Placement| {
        let symbol =
            |index: usize| board.get(Square::ALL[index ^ 56]).map_or('.', |piece| piece.char());
        let square = |index| {
            "PNBRQKpnbrqk."
                .chars()
                .map(|class| if class == symbol(index) { 0.88 } else { 0.01 })
                .collect()
        };
        (0..64).map(square).collect::<Vec<Vec<f64>>>()
    };
    let mut pipe = desk.process.stdin.take().unwrap();
    for board in boards("f3 e5 g4 Qh4#") {
        writeln!(pipe, "{}", json!({"scores": scores(&board)})).unwrap();
    }
    hall.await_round(1, &["1 ? ? f3 e5 g4 Qh4# 0-1"]);
    drop(desk);
    fs::remove_dir_all(hall.folder.path().join("round-1")).unwrap();
    let _desk = Desk::start(&mut command).unwrap();
    hall.await_round(1, &["1 ? ? f3 e5 g4 Qh4# 0-1"]);
}
