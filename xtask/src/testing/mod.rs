//! What the tests of several crates share. It panics where a test should fail.

mod browser;
pub mod cameras;
mod site;
mod video;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use board_core::{Placement, Position, Standard};
use proptest::test_runner::{Config, RngSeed};

use crate::tools::{self, Tools};
pub use browser::{Browser, WINDOWS};
pub use cameras::stream;
pub use site::Site;
pub use video::{convert, has_ffmpeg, photographs, save_jpegs};

/// Says that a test is skipped for lack of something. In CI nothing may be lacking.
fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "{reason}");
    // Written past the test harness, which would hide it.
    std::io::stderr().write_all(format!("SKIPPED a test: {reason}\n").as_bytes()).unwrap();
}

/// A command that runs one of the tools.
pub fn tool(name: &str) -> Command {
    Tools::get().unwrap().command(name).unwrap()
}

/// The initial position, and the board after each move.
pub fn boards_of(moves: &str) -> Vec<Placement> {
    let mut position = Position::<Standard>::initial();
    let after = moves.split_whitespace().map(|san| {
        position.play_unchecked(position.parse_move(san).unwrap());
        *position.placement()
    });
    [Placement::INITIAL].into_iter().chain(after).collect()
}

/// A path within `testdata/`.
pub fn testdata(path: &str) -> PathBuf {
    tools::root().join("testdata").join(path)
}

/// A process that is stopped if its test fails.
#[derive(Debug)]
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A wait only has a limit so as not to hang.
const PATIENCE: Duration = Duration::from_secs(90);

/// Tries until there is an answer.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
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
pub fn lines_of(stream: impl Read + Send + 'static) -> impl Fn() -> String {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    move || lines.recv_timeout(PATIENCE).expect("a line")
}

/// The settings of a property test that is the same at every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    }
}
