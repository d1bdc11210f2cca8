//! A whole event, with all that goes wrong on the way.

use std::fs::{self, File};
use std::io::Write;

use board_core::Placement;
use move_recorder::{Event, Game, Options, ReadOptions, Reader, Recorder};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use serde_json::{Value, json};

use super::{Hall, TOKEN, await_wall, boards, correct, summary};
use xtask::testing::eventually;

const SCHOLAR: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";
const FOOL: &str = "f3 e5 g4 Qh4#";
const LEGAL: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";
const SMOTHERED: &str = "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6 Nd6#";
const ENGLUND: &str = "d4 e5 dxe5 Nc6 Nf3 Qe7 Bf4 Qb4+ Bd2 Qxb2 Bc3 Bb4 Qd2 Bxc3 Qxc3 Qc1#";
const WARM_UP: &str = "a4 h5 b4 g5 c4 f5 d4 e6 Ra3 Rh6 Rg3 Rf6";

/// A home-made board that only senses pieces.
struct Reeds {
    terminal: File,
    port: String,
    seconds: u32,
}

impl Reeds {
    fn new() -> Self {
        let terminal =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&terminal).and_then(|()| unlockpt(&terminal)).unwrap();
        let port = ptsname(&terminal, Vec::new()).unwrap().into_string().unwrap();
        Self { terminal: terminal.into(), port, seconds: 0 }
    }

    fn send(&mut self, board: &Placement) {
        self.seconds += 3;
        write!(self.terminal, "t={} {:#018x}\r\n", self.seconds, board.occupied().0).unwrap();
    }

    /// Sets the pieces up, and lifts all that a move touches before it is made.
    fn play(&mut self, moves: &str) {
        self.seconds += 600;
        self.send(&Placement::INITIAL);
        for pair in boards(moves).windows(2) {
            let mut lifted = pair[0];
            lifted.clear(pair[0].difference(&pair[1]));
            self.send(&lifted);
            self.send(&pair[1]);
        }
    }
}

#[test]
fn three_rounds_survive_a_kill_a_dropped_connection_and_a_429() {
    let mut reeds = Reeds::new();
    let port = reeds.port.clone();
    let rows = |round: u32, [a, b, c]: [&str; 3]| {
        format!(
            "{round},2,{b},Cem,Dora\n{round},1,{a},Anna,Ben,round00{round}\n{round},3,{c},Eva,Finn\n"
        )
    };
    let hall = Hall::new(
        &(rows(1, ["101", "102", &port]) + &rows(2, ["101", "102", &port])),
        &["101", "102"],
    );
    let mut command = hall.command();
    command.args(["--serial", &format!("{port}@9600")]);
    let desk = hall.desk(&mut command, "102");
    // Until the port is open, what the board sends is lost.
    eventually("the serial board", || {
        reeds.send(&Placement::INITIAL);
        hall.read("journal.jsonl").contains("0xffff00000000ffff").then_some(())
    });

    // Round 1: lichess asks for a pause, and a game after the round's own is kept aside.
    hall.lichess.plan(429, Value::Null);
    hall.show("101", &boards(SCHOLAR));
    hall.show("102", &boards(FOOL));
    hall.show("102", &boards(WARM_UP));
    reeds.play(LEGAL);
    let first = [
        format!("1 Anna Ben {SCHOLAR} 1-0"),
        format!("2 Cem Dora {FOOL} 0-1"),
        format!("3 Eva Finn {LEGAL} 1-0"),
    ];
    hall.await_round(1, &first.each_ref().map(String::as_str));
    hall.await_push(1, "round001");
    assert!(hall.lichess.requests().iter().any(|request| request.status == 429));
    eventually("the warm-up", || {
        desk.text("pgn?aside=true").unwrap().contains("Rf6").then_some(())
    });

    // Round 2: the desk is killed in the middle of a line, and misses two plies.
    desk.act(&json!({"action": "start", "round": 2})).unwrap();
    reeds.play(SCHOLAR);
    hall.show("101", &boards(LEGAL)[..6]);
    hall.show("102", &boards("d4 d5 c4 e6"));
    let (scholar, queens) = (format!("3 Eva Finn {SCHOLAR} 1-0"), "2 Cem Dora d4 d5 c4 e6");
    hall.await_round(2, &["1 Anna Ben e4 e5 Nf3 d6 Bc4 *", &format!("{queens} *"), &scholar]);
    correct(&desk, 2, "102", "result=1/2-1/2").unwrap();
    drop(desk);
    let journal = hall.folder.path().join("journal.jsonl");
    write!(File::options().append(true).open(&journal).unwrap(), "{{\"entry\":\"board\",\"ser")
        .unwrap();
    fs::remove_dir_all(hall.folder.path().join("round-1")).unwrap();
    hall.await_following("101", false);
    hall.show("101", &boards(LEGAL)[6..8]);
    let desk = hall.desk(&mut command, "101");
    hall.show("101", &boards(LEGAL)[8..]);
    let second = [format!("1 Anna Ben {LEGAL} 1-0"), format!("{queens} 1/2-1/2"), scholar];
    hall.await_round(2, &second.each_ref().map(String::as_str));

    // Round 3: the table now holds only this round, a board is new, and LiveChess is lost for a while.
    hall.show("103", &[Placement::INITIAL]);
    hall.pair(&rows(3, ["103", "102", &port]));
    hall.await_following("103", true);
    desk.act(&json!({"action": "start", "round": 3})).unwrap();
    hall.show("103", &boards(ENGLUND)[..9]);
    hall.show("102", &boards(SMOTHERED));
    reeds.play(FOOL);
    await_wall(&desk, "4... Qb4+", true);
    await_wall(&desk, "6. Nd6#", true);
    hall.livechess.set_down(true);
    await_wall(&desk, "Silent. LiveChess cannot be reached", true);
    hall.show("103", &boards(ENGLUND)[9..11]);
    hall.livechess.set_down(false);
    await_wall(&desk, "5... Qxb2", true);
    hall.show("103", &boards(ENGLUND)[11..]);
    let third = [
        format!("1 Anna Ben {ENGLUND} 0-1"),
        format!("2 Cem Dora {SMOTHERED} 1-0"),
        format!("3 Eva Finn {FOOL} 0-1"),
    ];

    for (round, games) in (1..).zip([first, second, third]) {
        hall.await_round(round, &games.each_ref().map(String::as_str));
        hall.await_push(round, &format!("round00{round}"));
        let text = desk.text(&format!("pgn?round={round}")).unwrap();
        assert_eq!(summary(&text), games);
        assert!(text.contains(&format!("[GameId \"r{round}b2\"]")) && !text.contains("????"));
    }
    assert_eq!(await_wall(&desk, "cannot be reached", false)["problems"], json!([]));
    assert!(
        hall.lichess
            .requests()
            .iter()
            .all(|request| request.authorization == format!("Bearer {TOKEN}"))
    );

    for (source, games) in [("101", [SCHOLAR, LEGAL].as_slice()), (&port, &[LEGAL, SCHOLAR, FOOL])]
    {
        let mut recorder = Recorder::new(Options::repairing()).unwrap();
        for event in Reader::new(File::open(&journal).unwrap(), &ReadOptions::default()) {
            match event.unwrap() {
                Event::Board(board) if board.source() == Some(source) => recorder.push(board),
                _ => {}
            }
        }
        let sans =
            |game: &Game| game.plies().map(|ply| ply.san.to_string()).collect::<Vec<_>>().join(" ");
        assert_eq!(recorder.finish().iter().map(sans).collect::<Vec<_>>(), games);
    }
}

#[test]
fn a_journal_of_version_1_opens_whole_even_without_its_files() {
    let hall = Hall::new("", &["7"]);
    fs::write(hall.folder.path().join("journal.jsonl"), include_str!("journal-1.jsonl")).unwrap();
    let desk = hall.desk(&mut hall.command(), "7");
    hall.await_round(1, &["1 Anna Ben e4 e5 Nf3 Nc6 1-0", "2 Cem Dora d4 d5 1/2-1/2"]);
    let text = hall.read("round-1/games.pgn");
    assert!(text.contains("[Date \"2026.03.14\"]") && text.contains("[%clk 0:04:55]"));
    assert!(!desk.get("wall").unwrap()["problems"].to_string().contains("damaged"));
}
