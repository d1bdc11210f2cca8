//! The tests that span crates, read `testdata/` or run the commands.

mod accuracy;
mod api;
mod browser;
mod corrections;
#[cfg(unix)]
mod desk;
mod differential;
mod endings;
mod follow;
mod footage;
mod limits;
mod parsers;
mod pictures;
mod readme;
mod remarks;
mod review;
mod round_trips;
mod saved_forms;
mod session;
mod spellings;
mod stored;
mod threads;
mod times;
mod touches;
mod verify_guards;

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use board_core::{Placement, Position, Standard};
use proptest::test_runner::{Config, RngSeed};
use xtask::tools::{self, Tools};

fn tool(name: &str) -> Command {
    Tools::get().unwrap().command(name).unwrap()
}

/// The initial position, and the board after each move.
fn boards_of(moves: &str) -> Vec<Placement> {
    let mut position = Position::<Standard>::initial();
    let after = moves.split(' ').map(|san| {
        position.play_unchecked(position.parse_move(san).unwrap());
        *position.placement()
    });
    [Placement::INITIAL].into_iter().chain(after).collect()
}

fn testdata(path: &str) -> PathBuf {
    tools::root().join("testdata").join(path)
}

/// The inputs of the cases under a folder of `testdata/`.
fn inputs(folder: &str) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(testdata(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let is_input = |path: &PathBuf| {
        path.extension().is_some_and(|ending| {
            !["args", "cmd", "has", "md", "moves", "out", "snap"]
                .contains(&ending.to_str().unwrap())
        })
    };
    files.filter(is_input).collect()
}

/// A process that is stopped if its test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A wait only has a limit so as not to hang.
const PATIENCE: Duration = Duration::from_secs(90);

/// Tries until there is an answer.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A function that returns the next line of a stream.
fn lines_of(stream: impl Read + Send + 'static) -> impl Fn() -> String {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    move || lines.recv_timeout(PATIENCE).expect("a line")
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    }
}
