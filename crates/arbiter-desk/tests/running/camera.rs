//! Boards that cameras watch.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use image::RgbImage;
use serde_json::json;
use xtask::desk::Desk;
use xtask::film::{Film, SAMPLE_GAME, Studio, jpeg};
use xtask::testing::cameras::{begin_mjpeg, send_jpeg, serve, transport_stream};
use xtask::testing::{Browser, WINDOWS, eventually, has_ffmpeg, photographs};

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

/// A network camera that goes on sending one picture, and the way to give it another.
fn steady_camera(first: &RgbImage) -> (String, impl Fn(&RgbImage) + use<>) {
    let shown = Arc::new(Mutex::new(jpeg(first)));
    let sent = Arc::clone(&shown);
    let address = serve(move |_, connection| {
        begin_mjpeg(&connection)?;
        loop {
            let picture = sent.lock().unwrap().clone();
            send_jpeg(&connection, &picture)?;
            std::thread::sleep(Duration::from_millis(100));
        }
    });
    (address, move |picture: &RgbImage| *shown.lock().unwrap() = jpeg(picture))
}

#[test]
fn a_camera_s_game_has_the_event_s_variant() {
    if !has_ffmpeg() {
        return;
    }
    // The capture takes the knight itself, and the knight and the rook beside h7.
    let game = [
        ("1. Nf3", "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R"),
        ("1... a6", "rnbqkbnr/1ppppppp/p7/8/8/5N2/PPPPPPPP/RNBQKB1R"),
        ("2. Ng5", "rnbqkbnr/1ppppppp/p7/6N1/8/8/PPPPPPPP/RNBQKB1R"),
        ("2... a5", "rnbqkbnr/1ppppppp/8/p5N1/8/8/PPPPPPPP/RNBQKB1R"),
        ("3. Nxh7", "rnbqkb2/1pppppp1/8/p7/8/8/PPPPPPPP/RNBQKB1R"),
        ("3... a4", "rnbqkb2/1pppppp1/8/8/p7/8/PPPPPPPP/RNBQKB1R"),
    ];
    let draw = |placement: &str| {
        let position = format!("{placement} w - - 0 1").parse().unwrap();
        let pixels = Film::from_position(Studio::new([640, 360], 70.0, 7), position).photograph();
        RgbImage::from_raw(640, 360, pixels).unwrap()
    };
    let hall = Hall::new("", &[]);
    let (address, show) = steady_camera(&photographs("")[0]);
    let url = format!("http://{address}/live");
    hall.pair(&format!("1,1,{url},Anna,Ben,\n"));
    let desk = Desk::start(hall.command().args(["--camera", &url, "--variant", "atomic"])).unwrap();
    eventually("the start", || hall.read("journal.jsonl").contains("sighting").then_some(()));
    for (last, placement) in game {
        show(&draw(placement));
        let tile = &await_wall(&desk, last, true)["tiles"][0];
        assert_eq!(tile["squares"], placement);
    }
    hall.await_round(1, &["1 Anna Ben Nf3 a6 Ng5 a5 Nxh7 a4 *"]);
    assert!(hall.read("round-1/games.pgn").contains("[Variant \"Atomic\"]"));
}

#[test]
fn a_camera_that_is_added_on_the_page_stays_and_its_password_is_not_shown() {
    let Some(mut browser) = Browser::start().filter(|_| has_ffmpeg()) else { return };
    let hall = Hall::new("1,1,,Anna,Ben\n", &[]);
    let pictures = photographs("e4 e5");
    let (address, show) = steady_camera(&pictures[0]);
    let desk = Desk::start(&mut hall.command()).unwrap();
    browser.open(&desk.url("#cameras"), WINDOWS[1]);
    browser.type_in("#new-camera input", &format!("http://anna:sesame@{address}/live"));
    browser.press("Enter");
    browser.wait_for_text("#lenses", "The whole board is in view");
    browser.wait_for("document.querySelector('#lenses img').naturalWidth === 640");
    assert!(!browser.overflows());
    let source = format!("http://{address}/live");
    desk.act(&json!({"action": "device", "seat": "r1b1", "device": source})).unwrap();
    show(&pictures[1]);
    await_wall(&desk, "1. e4", true);

    drop(desk);
    show(&pictures[2]);
    let desk = Desk::start(&mut hall.command()).unwrap();
    hall.await_round(1, &["1 Anna Ben e4 e5 *"]);
    let shown = [hall.read("journal.jsonl"), hall.read("log"), desk.text("cameras").unwrap()];
    assert!(shown.iter().all(|text| !text.contains("sesame")));
    browser.open(&desk.url("#cameras"), WINDOWS[1]);
    browser.click("#lenses button", "Remove");
    await_wall(&desk, "Its camera has been removed", true);
    browser.click("#answer button", "Undo");
    await_wall(&desk, "Its camera has been removed", false);
}
