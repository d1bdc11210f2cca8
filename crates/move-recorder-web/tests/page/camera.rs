//! Recording live.

use std::path::PathBuf;

use serde_json::json;
use xtask::testing::{Browser, Site, convert, has_ffmpeg};

use crate::{
    awaited, go_back, is_shown, moves, open, opening, press, save_photographs, wait_for_moves,
};

/// Shows the camera the position after so many plies.
fn show(browser: &mut Browser, scenes: &[PathBuf], plies: usize) {
    browser.value("document.querySelector('#scene') ?? probe.useScenes()");
    browser.choose_files("#scene", &scenes[plies..=plies]);
}

fn play(browser: &mut Browser, scenes: &[PathBuf], plies: usize) {
    show(browser, scenes, plies);
    wait_for_moves(browser, &opening(plies));
}

fn start(browser: &mut Browser, scenes: &[PathBuf]) {
    show(browser, scenes, 0);
    browser.click("#film", "");
    browser.wait_for_text("#status", "Recording");
}

#[test]
fn the_filming_outlasts_a_reload_new_corners_and_a_slip_of_the_finger() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    let scenes = save_photographs(folder.path(), &opening(6));
    start(browser, &scenes);
    browser.wait_for("probe.lock.released === false");
    play(browser, &scenes, 1);
    play(browser, &scenes, 2);
    assert!(browser.shows(".stepper .pair svg") && browser.shows(".moves [aria-current]"));

    browser.reload();
    play(browser, &scenes, 2);
    press(browser, "#resume");
    browser.wait_for_text("#status", "Recording");
    play(browser, &scenes, 3);

    browser.value("probe.answer = false");
    browser.click("#back", "");
    browser.value("history.back()");
    browser.wait_for("probe.questions.length === 2");
    play(browser, &scenes, 4);
    browser.click("#mark", "");
    press(browser, "#use-corners");
    browser.wait_for("!document.querySelector('#corners').open");
    play(browser, &scenes, 5);
    play(browser, &scenes, 6);

    // The phone is picked up before it is stopped.
    let table = folder.path().join("table.png");
    image::RgbImage::new(640, 360).save(&table).unwrap();
    browser.choose_files("#scene", &[table]);
    browser.wait_for_text("#status", "out of view");
    browser.click("#stop", "");
    browser.wait_for_text("#status", "Stopped");
    browser.wait_for("probe.lock.released");
    assert_eq!(moves(browser), opening(6));
    assert_eq!(browser.texts("#problems"), [""]);
    go_back(browser, 1);

    // Each corner of what is kept is painted over, and nothing else is kept.
    let corners = "probe.stored('entries').then(async (entries) => {
        const picture = await createImageBitmap(new Blob([entries[0].photograph.jpeg]));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        context.drawImage(picture, 0, 0);
        const at = (x, y) => [...context.getImageData(x, y, 1, 1).data].slice(0, 3);
        const colours = [1, picture.width - 2].flatMap((x) => at(x, 1));
        return [Object.keys(entries[0]).sort(), colours.every((part) => Math.abs(part - 0x77) < 6)];
    })";
    let kept = json!([["board", "id", "moment", "number", "photograph"], true]);
    assert_eq!(awaited(browser, corners), kept);
    assert_eq!(browser.value("probe.persists"), 1);
}

#[test]
fn what_is_played_while_another_app_is_in_front_is_a_gap_and_the_rest_is_kept() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    let scenes = save_photographs(folder.path(), &opening(16));
    start(browser, &scenes);
    (1..=3).for_each(|plies| play(browser, &scenes, plies));
    browser.value("probe.setHidden(true)");
    show(browser, &scenes, 11);
    // The phone ends the stream, too.
    browser.value("camera.stream.getTracks()[0].stop()");
    browser.value("probe.setHidden(false)");
    for plies in 11..=16 {
        let before = browser.value("opened.state.recording.lastEntry");
        show(browser, &scenes, plies);
        browser.wait_for(&format!(
            "opened.state.recording.lastEntry > {before} + {}",
            u8::from(plies == 11)
        ));
    }
    browser.wait_for("probe.lock.released === false");
    browser.click("#stop", "");
    wait_for_moves(browser, "e4 e5 Nf3 (gap) b5 Bb3 d6 c3 O-O");
}

#[test]
fn the_browsers_own_camera_is_used_once_it_is_allowed() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    convert(folder.path(), "-t 0.5", "start.y4m");
    let file =
        format!("--use-file-for-fake-video-capture={}", folder.path().join("start.y4m").display());
    let options = ["--use-fake-device-for-media-stream", &file];
    let Some((_site, mut browser)) = Site::open(&options) else { return };
    if !browser.is_chromium() {
        // Its mock camera is allowed at once, and shows a test card.
        browser.click("#film", "");
        return browser.wait_for(&is_shown("#seen canvas"));
    }
    let permit = |browser: &mut Browser, setting: &str| {
        browser.call(
            "Browser.setPermission",
            json!({"permission": {"name": "camera"}, "setting": setting}),
        );
    };
    permit(&mut browser, "denied");
    browser.click("#film", "");
    browser.wait_for_text("#mistake", "The camera was refused");
    permit(&mut browser, "granted");
    browser.click("#film", "");
    browser.wait_for_text("#status", "Recording");
    browser.wait_for(
        "awake.lock.then((lock) => (window.held = lock)), window.held?.released === false",
    );
    browser.click("#stop", "");
    browser.wait_for("!viewfinder.srcObject.active && held.released");
}
