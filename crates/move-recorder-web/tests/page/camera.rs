//! Recording live.

use serde_json::json;
use xtask::testing::{Browser, Site, convert, has_ffmpeg};

use crate::{save_photographs, wait_for_moves};

/// A camera that shows whichever picture was last chosen for `#scene`, so that the test sets the pace.
const PUPPET: &str = "addEventListener('DOMContentLoaded', () => {
    const scene = Object.assign(document.createElement('input'), { id: 'scene', type: 'file' });
    document.body.append(scene);
    const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
    let picture = null;
    scene.onchange = async () => (picture = await createImageBitmap(scene.files[0]));
    setInterval(() => picture && canvas.getContext('2d').drawImage(picture, 0, 0), 50);
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
})";

#[test]
fn a_reload_loses_no_move_and_the_filming_goes_on() {
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let sans = ["e4", "e5", "Nf3", "Nc6"];
    let scenes = save_photographs(folder.path(), &sans.join(" "));
    let play = |browser: &mut Browser, plies: usize| {
        browser.choose_files("#scene", &scenes[plies..=plies]);
        wait_for_moves(browser, &sans[..plies].join(" "));
    };
    browser.call("Page.enable", json!({}));
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": PUPPET}));
    browser.reload();
    play(&mut browser, 0);
    browser.click("#film", "");
    browser.wait_for_text("#games", "Game 1");
    play(&mut browser, 1);
    play(&mut browser, 2);
    assert!(browser.shows(".stepper .pair svg") && browser.shows(".moves [aria-current]"));

    browser.reload();
    play(&mut browser, 2);
    browser.click("#resume", "");
    browser.wait_for_text("#status", "Recording");
    play(&mut browser, 3);
    play(&mut browser, 4);
    browser.click("#stop", "");
    browser.wait_for_text("#status", "Stopped");
    wait_for_moves(&mut browser, &sans.join(" "));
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
    browser.wait_for_text("#games", "Game 1");
    browser.wait_for("camera.wakeLock?.released === false");
    browser.click("#stop", "");
    browser.wait_for("!document.querySelector('video').srcObject.active");
}
