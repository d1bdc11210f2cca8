//! Boards that cameras watch.

use std::io::Write;
use std::sync::{Arc, Mutex};

use xtask::desk::Desk;
use xtask::film::SAMPLE_GAME;
use xtask::testing::cameras::{serve, transport_stream};
use xtask::testing::{eventually, has_ffmpeg, stream};

use super::{Hall, await_wall};

#[test]
fn a_camera_is_a_board_whose_game_goes_on_after_a_restart() {
    if !has_ffmpeg() {
        return;
    }
    let hall = Hall::new("", &[]);
    let [before, after] =
        ["-t 14 -q:v 2", "-ss 14 -q:v 2"].map(|cut| transport_stream(hall.folder.path(), cut));
    let coming = Arc::new(Mutex::new(before));
    let sent = Arc::clone(&coming);
    let address = serve(move |_, mut connection| {
        connection.write_all(&std::mem::take(&mut *sent.lock().unwrap()))
    });
    let url = format!("tcp://{address}");
    hall.pair(&format!("1,1,{url},Anna,Ben,\n"));
    let start = || Desk::start(hall.command().args(["--camera", &url])).unwrap();

    let desk = start();
    await_wall(&desk, "Its camera is lost", true);
    eventually("the opening", || hall.read("round-1/games.pgn").contains("d6").then_some(()));
    drop(desk);
    *coming.lock().unwrap() = after;
    let _desk = start();
    hall.await_round(1, &[&format!("1 Anna Ben {SAMPLE_GAME} 1-0")]);
}

#[test]
fn a_camera_s_game_has_the_event_s_variant() {
    if !has_ffmpeg() {
        return;
    }
    let hall = Hall::new("", &[]);
    let url = stream(hall.folder.path());
    hall.pair(&format!("1,1,{url},Anna,Ben,\n"));
    let _desk =
        Desk::start(hall.command().args(["--camera", &url, "--variant", "atomic"])).unwrap();
    // The film is of standard chess, which is also atomic until its first capture.
    eventually("the opening", || hall.read("round-1/games.pgn").contains("g6").then_some(()));
    assert!(hall.read("round-1/games.pgn").contains("[Variant \"Atomic\"]"));
}
