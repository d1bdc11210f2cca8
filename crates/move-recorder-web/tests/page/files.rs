//! The order of files, and those that give no game or not all of one.

use std::fs;

use xtask::testing::{convert, has_ffmpeg, save_jpegs, testdata};

use crate::{GAME, go_back, moves, open, opening, read, save_photographs, wait_for_pgn};

#[test]
fn files_go_by_when_they_were_taken_and_those_that_are_passed_over_are_named() {
    let Some((_site, mut browser)) = has_ffmpeg().then(open).flatten() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let names = ["f3a91c0e.jpg", "07be44d1.jpg", "c81d2fab.jpg", "5e6f90aa.jpg", "9d0c7b12.jpg"];
    let mut files = save_jpegs(folder, &opening(4), &names, true);
    files.sort();
    read(browser, &files);
    assert_eq!(moves(browser), opening(4));
    wait_for_pgn(browser, "[Date \"2026.03.14\"]");
    assert_eq!(browser.texts("#remarks"), [""]);
    go_back(browser, 1);

    let names = ["IMG_9998.JPG", "IMG_9999.JPG", "IMG_0001.JPG", "IMG_0002.JPG", "IMG_0003.JPG"];
    let mut files = save_jpegs(folder, &opening(4), &names, false);
    fs::copy(&files[0], folder.join("IMG_E9998.JPG")).unwrap();
    fs::copy(&files[1], folder.join("IMG_E9999.JPG")).unwrap();
    fs::write(folder.join("IMG_9999.AAE"), "<?xml version=\"1.0\"?>").unwrap();
    convert(folder, "-t 2", "-c copy IMG_0001.MOV");
    let others = ["IMG_E9998.JPG", "IMG_E9999.JPG", "IMG_9999.AAE", "IMG_0001.MOV"];
    files.extend(others.map(|name| folder.join(name)));
    read(browser, &files);
    assert_eq!(moves(browser), opening(4));
    browser.click("#remarks summary", "2 more");
    browser.wait_for_text("#remarks", "IMG_0001.MOV is passed over: it is the Live Photo");
    go_back(browser, 2);

    let made = "-preset ultrafast -metadata creation_time=2026-03-14T12";
    convert(folder, "-t 4", &format!("{made}:00:00Z b.mp4"));
    convert(folder, "-ss 4 -t 4", &format!("{made}:01:00Z a.mp4"));
    read(browser, &["a.mp4", "b.mp4"].map(|name| folder.join(name)));
    assert!(moves(browser).starts_with("e4 e5 Nf3"));
    go_back(browser, 3);
}

#[test]
fn a_gap_names_the_photographs_round_it() {
    let Some((_site, mut browser)) = open() else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut files = save_photographs(folder.path(), GAME);
    files.drain(5..17);
    read(&mut browser, &files);
    browser.wait_for_text(".card", "After 2... Nc6: a gap");
    browser.wait_for_text(".card", "between IMG_12.png and IMG_26.png");
}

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
