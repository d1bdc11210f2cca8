//! `arbiter-desk`, run against mocks.
#![cfg(unix)]

mod camera;
mod club;
mod event;
mod faults;
mod page;
mod phone;
mod stills;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use board_core::{Placement, pgn};
use serde_json::{Value, json};
use xtask::desk::{Desk, Lichess, LiveChess};

use xtask::testing::{boards_of as boards, eventually, tool};

const TOKEN: &str = "lip_SecretToken";
const SCHOLAR: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";

/// A folder and the two services.
struct Hall {
    folder: tempfile::TempDir,
    livechess: LiveChess,
    lichess: Lichess,
}

/// Each game as its board, its players, its moves and its result.
fn summary(text: &str) -> Vec<String> {
    let line = |game: pgn::Game| {
        let tag = |name| game.tag(name).unwrap().to_owned();
        let moves = game.moves().map(|san| san.unwrap().to_string());
        let words = [tag("Board"), tag("White"), tag("Black")]
            .into_iter()
            .chain(moves)
            .chain([tag("Result")]);
        words.collect::<Vec<_>>().join(" ")
    };
    pgn::Reader::new(text.as_bytes()).map(|game| line(game.unwrap())).collect()
}

impl Hall {
    fn new(pairings: &str, serials: &[&str]) -> Self {
        let hall = Self {
            folder: tempfile::tempdir().unwrap(),
            livechess: LiveChess::start().unwrap(),
            lichess: Lichess::start().unwrap(),
        };
        hall.pair(pairings);
        serials.iter().for_each(|serial| hall.show(serial, &[Placement::INITIAL]));
        hall
    }

    fn pair(&self, rows: &str) {
        let table = format!("round,board,source,White,Black,lichess\n{rows}");
        fs::write(self.folder.path().join("pairings.new"), table).unwrap();
        fs::rename(
            self.folder.path().join("pairings.new"),
            self.folder.path().join("pairings.csv"),
        )
        .unwrap();
    }

    fn command(&self) -> Command {
        let mut command = tool("arbiter-desk");
        command.arg(self.folder.path()).args(["--round", "1", "--listen", "127.0.0.1:0"]);
        command.args(["--livechess", &self.livechess.url, "--lichess-url", &self.lichess.url]);
        let log =
            fs::File::options().create(true).append(true).open(self.folder.path().join("log"));
        command.env("LICHESS_TOKEN", TOKEN).stdin(Stdio::null()).stderr(log.unwrap());
        command
    }

    /// Starts a desk, and waits until it follows a board.
    fn desk(&self, command: &mut Command, serial: &str) -> Desk {
        self.await_following(serial, false);
        let desk = Desk::start(command).unwrap();
        self.await_following(serial, true);
        desk
    }

    fn await_following(&self, serial: &str, is_followed: bool) {
        eventually("a subscription", || {
            (self.livechess.is_followed(serial) == is_followed).then_some(())
        });
    }

    fn show(&self, serial: &str, boards: &[Placement]) {
        for board in boards {
            self.livechess.pass(Duration::from_secs(8));
            self.livechess.show(serial, &board.to_string());
        }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// Waits until a round's file holds these games.
    fn await_round(&self, round: u32, games: &[&str]) {
        let mut last = Vec::new();
        eventually(&format!("round {round} to be {games:?}"), || {
            let found = summary(&self.read(&format!("round-{round}/games.pgn")));
            if std::mem::replace(&mut last, found) != last {
                println!("round {round}: {last:?}");
            }
            (last == games).then_some(())
        });
    }

    /// Waits until lichess has what a round's file has.
    fn await_push(&self, round: u32, id: &str) {
        let file = format!("round-{round}/games.pgn");
        eventually(id, || {
            (summary(&self.lichess.round(id)) == summary(&self.read(&file))).then_some(())
        });
    }
}

/// Waits until the wall holds a phrase, or no longer does.
fn await_wall(desk: &Desk, phrase: &str, is_there: bool) -> Value {
    eventually(phrase, || {
        Some(desk.get("wall").unwrap()).filter(|wall| wall.to_string().contains(phrase) == is_there)
    })
}

/// Corrects a board's game as the page would.
fn correct(desk: &Desk, round: u32, source: &str, fix: &str) -> anyhow::Result<()> {
    let view = desk.get(&format!("game?round={round}&source={source}"))?;
    let text = format!("1:{fix}");
    desk.act(&json!({"action": "correct", "round": round, "source": source, "game": view["game"], "fix": text, "words": fix}))
}
