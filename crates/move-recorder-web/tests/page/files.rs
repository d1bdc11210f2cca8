//! Files that give no game, or not all of one.

use std::fs;

use xtask::testing::{convert, has_ffmpeg, testdata};

use crate::{go_back, open, wait_for_pgn};

#[test]
fn what_cannot_be_read_gets_a_message_and_only_moves_are_kept() {
    if !has_ffmpeg() {
        return;
    }
    let Some((_site, mut browser)) = open() else { return };
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "-t 1", "old.avi");
    convert(folder, "-t 1", "-c:v mpeg4 codec.mp4");
    convert(folder, "-t 2", "-vf crop=64:64:0:0 table.mp4");
    convert(folder, "-f lavfi -i sine=d=1", "-map 0:a sound.mp4");
    convert(folder, "-t 12", "-c copy -movflags +faststart whole.mp4");
    convert(folder, "-t 12", "-c copy whole.mkv");
    for ending in ["mp4", "mkv"] {
        let whole = fs::read(folder.join(format!("whole.{ending}"))).unwrap();
        fs::write(folder.join(format!("cut.{ending}")), &whole[..whole.len() * 3 / 4]).unwrap();
    }
    fs::write(folder.join("notes.txt"), "milk, eggs\n").unwrap();
    fs::write(folder.join("photo.heic"), "no picture").unwrap();
    let mut games = 0;
    for (name, message) in [
        ("old.avi", "Save it as MP4"),
        ("codec.mp4", "cannot decode this video"),
        ("table.mp4", "No chess board was found"),
        ("sound.mp4", "has no pictures"),
        ("notes.txt", "holds no boards"),
        ("photo.heic", "photo.heic cannot be read"),
        ("cut.mp4", "cut or damaged"),
        ("cut.mkv", "cut or damaged"),
    ] {
        browser.choose_files("#files", &[folder.join(name)]);
        browser.wait_for_text("#problems", message);
        browser.wait_for("!opened.state.isWorking");
        if name.starts_with("cut") {
            wait_for_pgn(&mut browser, "1... e5");
            games += 1;
        }
        go_back(&mut browser, games);
    }
    browser.choose_files("#files", &[testdata("game.mp4"), folder.join("notes.txt")]);
    browser.wait_for_text("#mistake", "Choose only videos");
    fs::write(folder.join("song.mp3"), "la").unwrap();
    browser.choose_files("#files", &[folder.join("song.mp3")]);
    browser.wait_for_text("#mistake", "song.mp3 is sound");
}
