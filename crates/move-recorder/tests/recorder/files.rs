//! The command on the files that cameras leave, all simulated.

use std::fs;
use std::process::{Command, Stdio};

use xtask::film::SAMPLE_GAME;
use xtask::testing::{convert, eventually, has_ffmpeg, photographs, save_jpegs, testdata, tool};

use crate::footage::record;

const OPENING: &str = "e4 e5 Nf3 d6";

#[test]
fn a_video_is_whatever_ffmpeg_finds_to_be_one_but_a_playlist_is_not() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "-t 10.5", "-c copy -f flv no-ending");
    convert(folder, "-t 10.5", "-q:v 3 old.wmv");
    convert(folder, "-t 10.5", "-q:v 3 -r 25 tape.mpg");
    for name in ["no-ending", "old.wmv", "tape.mpg"] {
        let (moves, errors, is_ok) = record(folder, &[name]);
        assert!(moves.starts_with("e4 e5 Nf3") && is_ok, "{name}: {moves} {errors}");
    }
    fs::write(folder.join("list.mp4"), "ffconcat version 1.0\nfile old.wmv\n").unwrap();
    let (moves, errors, _) = record(folder, &["list.mp4"]);
    assert!(moves.is_empty() && errors.contains("cannot be read as a video"), "{errors}");
}

#[test]
fn a_game_goes_on_across_videos_where_its_position_does() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "-t 15", "-preset ultrafast GX010417.MP4");
    convert(folder, "-ss 15", "-preset ultrafast GX020417.MP4");
    convert(folder, "", "-vf hflip,vflip -preset ultrafast GX010418.MP4");
    fs::copy(folder.join("GX010417.MP4"), folder.join("GL010417.LRV")).unwrap();
    let (moves, errors, is_ok) = record(folder, &["."]);
    assert_eq!((moves, is_ok), (format!("{SAMPLE_GAME}\n{SAMPLE_GAME}"), true), "{errors}");
    assert!(errors.contains("GL010417.LRV is passed over"), "{errors}");
}

#[test]
fn a_video_that_is_given_twice_or_out_of_order_is_named() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let made = "-preset ultrafast -metadata creation_time=2026-03-14T12";
    convert(folder, "-t 15", &format!("{made}:00:00Z b.mp4"));
    convert(folder, "-ss 15", &format!("{made}:01:00Z a.mp4"));
    let (moves, errors, _) = record(folder, &["b.mp4", "a.mp4", "b.mp4"]);
    assert_eq!(moves, SAMPLE_GAME);
    assert_eq!(errors, "warning: b.mp4 is passed over: it is given twice\n");
    let (_, errors, _) = record(folder, &["a.mp4", "b.mp4"]);
    assert!(errors.contains("b.mp4 was filmed before a.mp4"), "{errors}");
}

#[test]
fn harmless_complaints_are_no_damage_but_a_cut_is() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "-t 10.5", "-c:v mjpeg -q:v 4 webcam.avi");
    // Many webcams begin each frame with an APP segment that is too short for its own fields.
    let mut bytes = fs::read(folder.join("webcam.avi")).unwrap();
    let starts: Vec<_> =
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"\xff\xd8\xff\xe0\0\x10")).collect();
    for at in starts {
        bytes[at + 2..at + 10].copy_from_slice(b"\xff\xe1\0\x02\xff\xe0\0\x0c");
    }
    fs::write(folder.join("webcam.avi"), &bytes).unwrap();
    let (moves, errors, is_ok) = record(folder, &["webcam.avi"]);
    assert!(moves.starts_with("e4 e5 Nf3") && is_ok, "{moves} {errors}");

    fs::write(folder.join("cut.avi"), &bytes[..bytes.len() * 7 / 10]).unwrap();
    let (moves, errors, is_ok) = record(folder, &["cut.avi"]);
    assert!(moves.starts_with("e4 e5") && errors.contains("cut or damaged") && !is_ok, "{errors}");
}

#[test]
fn photographs_with_random_names_go_by_when_they_were_taken() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["f3a91c0e.jpg", "07be44d1.jpg", "c81d2fab.jpg", "5e6f90aa.jpg", "9d0c7b12"];
    save_jpegs(folder.path(), OPENING, &names, true);
    assert_eq!(record(folder.path(), &["."]), (OPENING.to_owned(), String::new(), true));
    let output = tool("move-recorder").arg(folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("[Date \"2026.03.14\"]"));

    save_jpegs(folder.path(), OPENING, &names, false);
    assert!(record(folder.path(), &["."]).1.contains("do not say when they were taken"));
}

#[test]
fn all_that_an_iphone_exports_gives_the_game_and_names_what_is_passed_over() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save_jpegs(
        folder,
        OPENING,
        &["IMG_9998.JPG", "IMG_9999.JPG", "IMG_0001.JPG", "IMG_0002.JPG", "last"],
        false,
    );
    let webp =
        Command::new("ffmpeg").current_dir(folder).args(["-i", "last", "IMG_0004.webp"]).output();
    assert!(webp.unwrap().status.success());
    fs::remove_file(folder.join("last")).unwrap();
    fs::copy(folder.join("IMG_9999.JPG"), folder.join("IMG_E9999.JPG")).unwrap();
    fs::write(folder.join("IMG_9999.AAE"), "<?xml version=\"1.0\"?>").unwrap();
    convert(folder, "-t 2", "-c copy IMG_0001.MOV");
    image::RgbImage::new(640, 360).save(folder.join("IMG_0003.PNG")).unwrap();

    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    let names: Vec<_> = names.iter().map(|name| name.to_str().unwrap()).collect();
    for arguments in [&["."][..], &names] {
        let (moves, errors, is_ok) = record(folder, arguments);
        assert_eq!((moves.as_str(), is_ok), (OPENING, true), "{errors}");
        for name in ["IMG_E9999.JPG", "IMG_0001.MOV", "IMG_0003.PNG"] {
            assert!(errors.contains(&format!("{name} is passed over")), "{errors}");
        }
    }
}

#[test]
fn no_picture_or_video_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::copy(testdata("game.mp4"), folder.join("a.mp4")).unwrap();
    photographs("")[0].save_with_format(folder.join("picture"), image::ImageFormat::Png).unwrap();
    for name in ["a.mp4", "picture"] {
        let before = fs::read(folder.join(name)).unwrap();
        let (_, errors, is_ok) =
            record(folder, &["-o", name, testdata("game.mp4").to_str().unwrap()]);
        assert!(errors.contains("would overwrite a picture or a video") && !is_ok, "{errors}");
        assert_eq!(fs::read(folder.join(name)).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_games_so_far_and_leaves_no_temporary_file() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "-stream_loop 50", "-c copy long.mp4");
    save_jpegs(folder, OPENING, &["1.jpg", "2.jpg", "3.jpg", "4.jpg", "5.jpg"], false);
    fs::write(folder.join("empty.txt"), "").unwrap();
    let mut command = tool("move-recorder");
    command.current_dir(folder).args([
        "1.jpg",
        "2.jpg",
        "3.jpg",
        "empty.txt",
        "long.mp4",
        "-o",
        "games.pgn",
    ]);
    let mut child = xtask::testing::Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let next_line = xtask::testing::lines_of(child.0.stderr.take().unwrap());
    // The log is complained of once the photographs are done.
    eventually("the log", || next_line().contains("error").then_some(()));
    Command::new("kill").args(["-INT", &child.0.id().to_string()]).status().unwrap();
    eventually("the message", || next_line().contains("interrupted").then_some(()));
    assert_eq!(child.0.wait().unwrap().code(), Some(1));
    assert!(fs::read_to_string(folder.join("games.pgn")).unwrap().contains("1. e4 e5"));
    assert_eq!(folder.read_dir().unwrap().count(), 8);
}
