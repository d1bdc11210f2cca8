//! Endless input is refused, and a closed pipe is no error.

use std::io::{Read, Write};
use std::process::Stdio;

use move_recorder::{FaultKind, MAX_PLIES, Options, Recorder};
use xtask::testing::{boards_of, tool};

/// Writes `unit` over and over until the tool stops reading, and returns what it said.
fn endless(name: &str, arguments: &[&str], unit: &str) -> String {
    let mut child = tool(name)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, block) = (child.stdin.take().unwrap(), unit.repeat((1 << 20) / unit.len()));
    let megabytes = (0..64).take_while(|_| stdin.write_all(block.as_bytes()).is_ok()).count();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert!(
        megabytes < 32 && output.status.code() == Some(1),
        "{name} read {megabytes} MB of {unit:?}"
    );
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn an_endless_line() {
    for (name, arguments) in [
        ("move-recorder", &[][..]),
        ("move-recorder", &["boards"]),
        ("atomic-sim", &[]),
        ("atomic-sim", &["replay"]),
        ("warp-walk", &[]),
    ] {
        for unit in ["1", "["] {
            assert!(endless(name, arguments, unit).contains("limit of 16 MiB"), "{name}");
        }
    }
}

#[test]
fn endless_nesting_and_an_endless_game() {
    assert!(endless("move-recorder", &[], "[\n").contains("limit of 128"));
    assert!(
        endless("atomic-sim", &["replay"], "Nf3 Nf6 Ng1 Ng8\n").contains("limit of 1000000 plies")
    );
}

#[test]
fn a_game_that_is_held_whole_ends_at_the_limit() {
    let mut recorder = Recorder::new(Options::default()).unwrap();
    let boards = boards_of("Nf3 Nf6 Ng1");
    boards.iter().cycle().take(MAX_PLIES + 2).for_each(|&board| recorder.push(board));
    let game = recorder.finish().remove(0);
    assert_eq!(game.moves.len(), MAX_PLIES);
    assert_eq!(game.gaps[0].fault.as_ref().unwrap().kind, FaultKind::TooLong);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = tool("atomic-sim")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"startpos e4\n").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    while stdin.write_all(b"startpos e4\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
