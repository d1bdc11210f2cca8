//! `--follow` through real pipes and a real growing file.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use xtask::testing::{Running, eventually, lines_of, tool};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\n";
const E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR\n";
const E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR\n";
const C5: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR\n";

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

fn wait_for(path: &Path, ending: &str) {
    eventually(ending, || fs::read_to_string(path).ok().filter(|text| text.ends_with(ending)));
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

/// The first line that holds a phrase.
fn line_with(said: &impl Fn() -> String, phrase: &str) -> String {
    std::iter::repeat_with(said).find(|line| line.contains(phrase)).unwrap()
}

#[test]
fn a_restart_keeps_the_earlier_games() {
    let folder = tempfile::tempdir().unwrap();
    for (boards, moves) in [
        (format!("{START}{E4}{E5}"), "e4 e5"),
        (format!("{START}{E4}{C5}"), "e4 c5"),
        (format!("{START}{E4}"), "e4"),
    ] {
        let Running(child) = &mut follow(folder.path(), "--output live.pgn");
        write!(child.stdin.take().unwrap(), "{boards}").unwrap();
        let said = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
        assert_eq!(said.contains("is kept as live.pgn."), moves != "e4 e5", "{said}");
        wait_for(&folder.path().join("live.pgn"), &format!("1. {moves} *\n\n"));
    }
    wait_for(&folder.path().join("live.pgn.1"), "1. e4 e5 *\n\n");
    wait_for(&folder.path().join("live.pgn.2"), "1. e4 c5 *\n\n");
}

#[test]
fn a_failed_write_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (share, away) = (folder.path().join("share"), folder.path().join("away"));
    fs::create_dir(&share).unwrap();
    let Running(child) = &mut follow(folder.path(), "--output share/live.pgn --settle 0");
    let (mut pipe, said) = (child.stdin.take().unwrap(), lines_of(child.stderr.take().unwrap()));
    write!(pipe, "{START}{E4}").unwrap();
    wait_for(&share.join("live.pgn"), "1. e4 *\n\n");
    fs::rename(&share, &away).unwrap();
    write!(pipe, "{E5}").unwrap();
    assert!(line_with(&said, "cannot write").starts_with("warning"));
    fs::rename(&away, &share).unwrap();
    wait_for(&share.join("live.pgn"), "1. e4 e5 *\n\n");
    drop(pipe);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_standard_output_does_not_stop_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let Running(child) = &mut follow(folder.path(), "--output live.txt --format json --settle 0");
    drop(child.stdout.take());
    let (mut pipe, output) = (child.stdin.take().unwrap(), folder.path().join("live.txt"));
    write!(pipe, "{START}{E4}").unwrap();
    wait_for(&output, "\"notes\": []}\n");
    write!(pipe, "{E5}").unwrap();
    drop(pipe);
    assert!(child.wait().unwrap().success());
    assert!(fs::read_to_string(output).unwrap().contains("e7e5"));
}

#[cfg(unix)]
#[test]
fn a_log_that_is_replaced_is_followed_on() {
    let folder = tempfile::tempdir().unwrap();
    let [log, fresh, output] =
        ["board.log", "fresh", "live.txt"].map(|name| folder.path().join(name));
    fs::write(&log, format!("{START}{E4}")).unwrap();
    let Running(child) =
        &mut follow(folder.path(), "board.log --output live.txt --format san --settle 0");
    let said = lines_of(child.stderr.take().unwrap());
    wait_for(&output, "e4\n");

    // An editor saves it anew, with more in it.
    fs::write(&fresh, format!("{START}{E4}{E5}")).unwrap();
    fs::rename(&fresh, &log).unwrap();
    wait_for(&output, "e4 e5\n");
    // It is rotated.
    fs::rename(&log, &fresh).unwrap();
    fs::write(&log, "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R\n").unwrap();
    line_with(&said, "board.log was replaced");
    wait_for(&output, "e4 e5 Nf3\n");
    // It is emptied, and written again to a greater length.
    fs::write(&log, "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R\n").unwrap();
    wait_for(&output, "Nf3 Nc6\n");
    assert_eq!(fs::read_to_string(output).unwrap(), "e4 e5 Nf3 Nc6\n");
}
