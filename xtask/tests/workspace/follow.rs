//! `--follow` through real pipes and a real growing file. A wait only has a limit so as not to hang.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::tool;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\n";
const E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR\n";
const E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR\n";
const C5: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR\n";

/// A recorder that is stopped if its test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn follow(folder: &Path, arguments: &str) -> Running {
    let mut command = tool("move-recorder");
    command.current_dir(folder).args(["--repair", "--follow"]).args(arguments.split(' '));
    Running(
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    )
}

/// A function that returns the next line of a stream.
fn lines_of(stream: impl Read + Send + 'static) -> impl Fn() -> String {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    move || lines.recv_timeout(Duration::from_secs(60)).expect("a line")
}

fn wait_for(path: &Path, ending: &str) {
    let has_it = || fs::read_to_string(path).is_ok_and(|text| text.ends_with(ending));
    assert!(
        (0..6000).any(|_| has_it() || {
            thread::sleep(Duration::from_millis(10));
            false
        }),
        "{:?}",
        fs::read_to_string(path)
    );
}

#[test]
fn each_move_and_correction_is_shown_before_the_next_board_comes() {
    let Running(child) = &mut follow(Path::new("."), "--format san");
    let (mut pipe, said) = (child.stdin.take().unwrap(), lines_of(child.stderr.take().unwrap()));
    // A line comes in two halves.
    write!(pipe, "{START}{E4}{}", &E5[..20]).unwrap();
    assert_eq!(said(), "game 1: 1. e4");
    write!(pipe, "{}", &E5[20..]).unwrap();
    assert_eq!(said(), "game 1: 1... e5");
    write!(pipe, "{E4}").unwrap();
    assert_eq!(
        [said(), said()],
        ["game 1: correction: later boards overturn 1... e5", "game 1: board 4: e5 was taken back"]
    );
    write!(pipe, "{C5}").unwrap();
    assert_eq!(said(), "game 1: 1... c5");
    drop(pipe);
    assert_eq!(lines_of(child.stdout.take().unwrap())(), "e4 c5");
    assert!(child.wait().unwrap().success());
}

#[test]
fn json_is_printed_again_whenever_the_game_changes() {
    let Running(child) = &mut follow(Path::new("."), "--format json");
    let (mut pipe, printed) = (child.stdin.take().unwrap(), lines_of(child.stdout.take().unwrap()));
    let state = || {
        let game: serde_json::Value = serde_json::from_str(&printed()).unwrap();
        (game["status"].as_str().unwrap().to_owned(), game["moves"].as_array().unwrap().len())
    };
    for (moves, board) in [START, E4, E5].into_iter().enumerate() {
        write!(pipe, "{board}").unwrap();
        assert_eq!(state(), ("in-progress".to_owned(), moves));
    }
    drop(pipe);
    assert_eq!(state(), ("complete".to_owned(), 2));
}

#[test]
fn a_move_enters_the_output_once_it_has_stood() {
    let folder = tempfile::tempdir().unwrap();
    let Running(child) = &mut follow(folder.path(), "--output live.pgn --settle 30");
    write!(child.stdin.as_mut().unwrap(), "{START}{E4}").unwrap();
    wait_for(&folder.path().join("live.pgn"), "\n1. e4 *\n\n");
}

#[cfg(unix)]
#[test]
fn a_growing_file_is_followed_until_ctrl_c() {
    let folder = tempfile::tempdir().unwrap();
    let (mut log, output) =
        (File::create(folder.path().join("board.log")).unwrap(), folder.path().join("live.pgn"));
    let Running(child) = &mut follow(folder.path(), "board.log --output live.pgn --settle 3600000");
    write!(log, "{START}{E4}").unwrap();
    wait_for(&output, "\n*\n\n");
    // The answered move enters; the answer has not settled, and the half line is never read.
    write!(log, "{E5}{}", &C5[..30]).unwrap();
    wait_for(&output, "\n1. e4 *\n\n");
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(0));
    wait_for(&output, "\n1. e4 e5 *\n\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a temporary file is left");
}
