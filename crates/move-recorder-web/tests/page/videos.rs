//! Reading videos, and all that happens to a phone meanwhile.

use std::fs;
use std::path::{Path, PathBuf};

use xtask::film::SAMPLE_GAME;
use xtask::testing::{Browser, convert, has_ffmpeg};

use crate::{
    awaited, go_back, is_shown, moves, open, press, read, tell, wait_for_moves, wait_for_pgn,
};

/// The sample as a phone would save it, with a key frame each second.
fn save_video(folder: &Path, before: &str, name: &str) -> PathBuf {
    let made = "-metadata creation_time=2026-03-14T12:00:00Z";
    convert(
        folder,
        before,
        &format!("-preset veryfast -force_key_frames expr:gte(t,n_forced) {made} {name}"),
    );
    folder.join(name)
}

/// Starts reading, and waits until that is held up after a few moves.
fn read_some(browser: &mut Browser, files: &[PathBuf]) {
    tell(browser, "holdAt", "8");
    // Any tap will do to keep the screen awake.
    browser.click("h1", "");
    browser.choose_files("#files", files);
    browser.wait_for("probe.heard.isHeld === true");
    awaited(browser, "ask('setHidden', false)");
    browser.wait_for_text(".moves", "e5");
    assert!(moves(browser).len() < SAMPLE_GAME.len());
}

#[test]
fn a_result_and_names_are_given_while_it_reads_and_a_lock_of_the_phone_loses_nothing() {
    let Some((_site, mut browser)) = has_ffmpeg().then(open).flatten() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    read_some(browser, &[save_video(folder.path(), "", "IMG_1.mp4")]);
    browser.wait_for("probe.lock.released === false");
    browser.click(".tools button", "White won");
    browser.type_in("[name=White]", "Ann");
    browser.wait_for_text("#name", "Ann");
    assert!(go_back(browser, 1)[0].contains("Being read"));
    browser.click("#earlier a", "Ann");

    browser.value("probe.setHidden(true)");
    tell(browser, "isDecoderGone", "true");
    tell(browser, "cutStorage", "true");
    tell(browser, "holdAt", "1000");
    browser.wait_for("probe.heard.hasFailed === true");
    tell(browser, "isDecoderGone", "false");
    browser.value("probe.setHidden(false)");
    browser.wait_for_text("#status", "Done");
    browser.wait_for("probe.lock.released");
    assert_eq!(browser.texts("#problems"), [""]);

    // A tap on a move shows it.
    browser.click(".moves button", "Nf3");
    browser.wait_for("document.querySelector('.stepper canvas')?.clientWidth > 280");
    browser.wait_for(
        "Math.abs(parseInt(document.querySelector('.shot button').innerText.slice(-2)) - 5) < 3",
    );
    browser.click(".stepper .shot button", "Watch");
    browser
        .wait_for("player.videoWidth === 640 && player.currentTime > 0 && player.currentTime < 9");

    browser.reload();
    wait_for_moves(browser, SAMPLE_GAME);
    wait_for_pgn(browser, "[Date \"2026.03.14\"]");
    wait_for_pgn(browser, "[White \"Ann\"]");
    browser.wait_for_text("#decided", "White won");
    browser.wait_for_text(".stepper .shot", "in IMG_1.mp4");
}

#[test]
fn several_videos_are_one_game_which_goes_on_after_a_reload() {
    let Some((_site, mut browser)) = has_ffmpeg().then(open).flatten() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    let files = [
        save_video(folder.path(), "-ss 20", "IMG_10.mp4"),
        save_video(folder.path(), "-t 20", "IMG_9.mp4"),
    ];
    read_some(browser, &files);
    let boards = browser.value("opened.state.recording.lastEntry");
    browser.reload();
    browser.wait_for_text(".moves", "e5");
    assert_eq!(browser.value("opened.state.recording.lastEntry"), boards);
    assert!(go_back(browser, 1)[0].contains("Not read to the end"));
    press(browser, "#earlier a");
    browser.wait_for(&is_shown("#again"));
    browser.choose_files("#same-files", &files[..1]);
    browser.wait_for_text("#mistake", "from IMG_9.mp4 to IMG_10.mp4");
    browser.choose_files("#same-files", &files);
    browser.wait_for_text("#status", "Done");
    assert_eq!(moves(browser), SAMPLE_GAME);
    assert_eq!(
        browser.value("document.querySelector('#analysis').href"),
        "https://lichess.org/analysis/pgn/e4_e5_Nf3_d6_Bc4_Bg4_Nc3_g6_Nxe5_Bxd1_Bxf7_Ke7_Nd5"
    );
    go_back(browser, 1);
}

#[test]
fn a_video_that_is_chosen_again_on_the_first_screen_goes_on_where_it_was() {
    let Some((_site, mut browser)) = has_ffmpeg().then(open).flatten() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    let files = [save_video(folder.path(), "", "IMG_9.mp4")];
    read_some(browser, &files);
    browser.reload();
    browser.wait_for_text(".moves", "e5");
    assert!(go_back(browser, 1)[0].contains("Not read to the end"));
    read(browser, &files);
    assert_eq!(moves(browser), SAMPLE_GAME);
    go_back(browser, 1);
}

#[test]
fn most_frames_of_a_slow_game_are_never_decoded() {
    let Some((_site, mut browser)) = has_ffmpeg().then(open).flatten() else { return };
    let folder = tempfile::tempdir().unwrap();
    // It is filmed upright, and ends with a minute's thought.
    let slow = "-vf tpad=stop_mode=clone:stop_duration=60 -preset veryfast -g 15 slow.mp4";
    convert(folder.path(), "-t 8", slow);
    let status = std::process::Command::new("ffmpeg")
        .current_dir(folder.path())
        .args("-v error -i slow.mp4 -c copy -metadata:s:v rotate=90 turned.MOV".split(' '))
        .status();
    assert!(status.unwrap().success());
    read(&mut browser, &[folder.path().join("turned.MOV")]);
    assert!(moves(&mut browser).starts_with("e4 e5 Nf3"));
    let decoded = browser.value("probe.heard.decoded").as_u64().unwrap();
    assert!(decoded < 68 * 15 / 4, "{decoded} frames were decoded");
}

#[test]
fn what_has_been_trimmed_off_is_not_read() {
    let Some((_site, mut browser)) = has_ffmpeg().then(open).flatten() else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = save_video(folder.path(), "-t 12", "trimmed.mp4");
    // As a phone trims: the frames stay, and the movie and its edit list say that it has four seconds.
    let mut bytes = fs::read(&path).unwrap();
    for (name, offset) in [(b"mvhd", 20), (b"elst", 12)] {
        let at = bytes.windows(4).rposition(|window| window == name).unwrap() + offset;
        assert_eq!(bytes[at..at + 4], 12_000_u32.to_be_bytes());
        bytes[at..at + 4].copy_from_slice(&4_000_u32.to_be_bytes());
    }
    fs::write(&path, bytes).unwrap();
    read(&mut browser, &[path]);
    // The sample has a ply about every two seconds.
    let moves = moves(&mut browser);
    assert!(["e4", "e4 e5"].contains(&moves.as_str()), "{moves}");
}
