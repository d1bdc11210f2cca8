//! Videos, photographs and logs, good and bad.

use std::fs;

use serde_json::json;
use xtask::film::SAMPLE_GAME;
use xtask::testing::{Browser, Site, convert, has_ffmpeg, testdata};

use crate::{go_back, save_photographs, wait_for_moves, wait_for_pgn};

#[test]
fn a_video_that_was_filmed_upright_gives_its_game() {
    if !has_ffmpeg() {
        return;
    }
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    convert(folder.path(), "", "-c copy -metadata:s:v rotate=90 turned.MOV");
    assert!(!browser.overflows());
    browser.choose_files("#files", &[folder.path().join("turned.MOV")]);
    browser.wait_for_text("#status", "Done");
    wait_for_moves(&mut browser, SAMPLE_GAME);
    wait_for_pgn(&mut browser, "[Result \"1-0\"]");
    assert_eq!(
        browser.value("document.querySelector('#analysis').href"),
        "https://lichess.org/analysis/pgn/e4_e5_Nf3_d6_Bc4_Bg4_Nc3_g6_Nxe5_Bxd1_Bxf7_Ke7_Nd5"
    );
    assert!(!browser.overflows());
}

#[test]
fn what_cannot_be_read_gets_a_message_and_loses_nothing() {
    if !has_ffmpeg() {
        return;
    }
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "-t 1", "old.avi");
    convert(folder, "-t 1", "-c:v mpeg4 codec.mp4");
    convert(folder, "-t 2", "-vf crop=64:64:0:0 table.mp4");
    let whole = fs::read(testdata("game.mp4")).unwrap();
    fs::write(folder.join("cut.mp4"), &whole[..whole.len() * 2 / 3]).unwrap();
    convert(folder, "", "-c copy whole.mkv");
    let whole = fs::read(folder.join("whole.mkv")).unwrap();
    fs::write(folder.join("cut.mkv"), &whole[..whole.len() * 2 / 3]).unwrap();
    fs::write(folder.join("notes.txt"), "milk, eggs\n").unwrap();
    fs::write(folder.join("photo.heic"), "no picture").unwrap();
    for (name, message) in [
        ("old.avi", "Save it as MP4"),
        ("codec.mp4", "cannot decode this video"),
        ("table.mp4", "No chess board was found"),
        ("notes.txt", "holds no boards"),
        ("photo.heic", "photo.heic cannot be read"),
        ("cut.mp4", "cut or damaged"),
        ("cut.mkv", "cut or damaged"),
    ] {
        browser.choose_files("#files", &[folder.join(name)]);
        browser.wait_for_text("#problems", message);
        if name.starts_with("cut") {
            wait_for_pgn(&mut browser, "1... e5");
        }
        go_back(&mut browser);
    }
    browser.choose_files("#files", &[folder.join("old.avi"), folder.join("notes.txt")]);
    browser.wait_for_text("#mistake", "Choose one video");
}

#[test]
fn a_log_gives_its_game() {
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let game = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#";
    browser.choose_files("#files", &[testdata("move-recorder/repair/club-game.in")]);
    wait_for_moves(&mut browser, game);
    browser.reload();
    wait_for_moves(&mut browser, game);
}

/// Where the middle of a ring is in the window.
fn ring(browser: &mut Browser, index: usize) -> [f64; 2] {
    let middle = format!(
        "{{ const box = document.querySelectorAll('.ring')[{index}].getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2] }}"
    );
    serde_json::from_value(browser.value(&middle)).unwrap()
}

fn drag(browser: &mut Browser, from: [f64; 2], to: [f64; 2]) {
    let at = |[x, y]: [f64; 2]| json!([{"x": x, "y": y}]);
    for (kind, points) in [("touchStart", at(from)), ("touchMove", at(to)), ("touchEnd", json!([]))]
    {
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
}

/// Drags each ring to a place by touch, and has the photographs read again.
fn move_corners(browser: &mut Browser, places: impl Fn([[f64; 2]; 4]) -> [[f64; 2]; 4]) {
    browser.click("#mark", "");
    browser.wait_for("document.querySelector('dialog').open");
    let rings = [0, 1, 2, 3].map(|index| ring(browser, index));
    for (from, to) in rings.into_iter().zip(places(rings)).filter(|(from, to)| from != to) {
        drag(browser, from, to);
    }
    browser.click("#use-corners", "");
}

#[test]
fn the_corners_are_dragged_by_touch_in_any_order() {
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    browser.choose_files("#files", &save_photographs(folder.path(), "e4 e5 Nf3"));
    browser.wait_for_text("#status", "Done");
    let right = std::cell::OnceCell::new();
    // A quarter of the board is no board, which shows that the corners are heeded.
    move_corners(&mut browser, |[a, b, c, d]| {
        right.set([c, a, d, b].map(|[x, y]| [x + 3.0, y - 2.0])).unwrap();
        let half = |from: [f64; 2], to: [f64; 2]| [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        [a, half(a, b), half(a, c), half(a, d)]
    });
    browser.wait_for_text("#status", "No move was found");
    move_corners(&mut browser, |_| *right.get().unwrap());
    browser.wait_for_text("#status", "Done");
    wait_for_moves(&mut browser, "e4 e5 Nf3");
}
