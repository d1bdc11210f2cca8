//! The command on videos and photographs, all simulated.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, RgbImage, imageops};
use xtask::film::SAMPLE_GAME;

use xtask::testing::{Browser, WINDOWS};
use xtask::testing::{convert, has_ffmpeg, photographs, testdata, tool};

pub(crate) fn record(folder: &Path, arguments: &[&str]) -> (String, String, bool) {
    let mut command = tool("move-recorder");
    command.current_dir(folder).env("TMPDIR", folder).args(["--format", "san"]).args(arguments);
    let Output { stdout, stderr, status } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|text| String::from_utf8(text).unwrap());
    (stdout.trim().to_owned(), stderr, status.success())
}

#[test]
fn a_video_is_read_as_phones_save_it_and_whatever_it_is_called() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    convert(folder, "", "-c copy -metadata:s:v rotate=90 turned.MOV");
    convert(folder, "", "-vf select='not(eq(mod(n,7),3))' -vsync vfr -preset ultrafast uneven.mkv");
    fs::copy(testdata("game.mp4"), folder.join("-y concat:%d.mp4")).unwrap();
    for name in ["turned.MOV", "uneven.mkv", "-y concat:%d.mp4"] {
        assert_eq!(record(folder, &["--", name]).0, SAMPLE_GAME, "{name}");
    }
}

#[test]
fn a_cut_video_keeps_the_moves_before_the_cut() {
    if has_ffmpeg() {
        let folder = tempfile::tempdir().unwrap();
        let bytes = fs::read(testdata("game.mp4")).unwrap();
        fs::write(folder.path().join("cut.mp4"), &bytes[..bytes.len() * 6 / 10]).unwrap();
        let (moves, errors, is_ok) = record(folder.path(), &["cut.mp4"]);
        assert!(moves.starts_with("e4 e5 Nf3 d6") && SAMPLE_GAME.starts_with(&moves), "{moves}");
        assert!(errors.contains("cut or damaged") && !is_ok, "{errors}");
    }
}

#[test]
fn a_missing_ffmpeg_is_named() {
    let output = tool("move-recorder").arg(testdata("game.mp4")).env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the program ffmpeg"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn photographs_are_taken_in_natural_order_and_turned_upright_past_a_damaged_one() {
    /// A TIFF header with one entry: the orientation is 6, which asks for a quarter turn clockwise.
    const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let folder = tempfile::tempdir().unwrap();
    for (number, picture) in (1..).zip(photographs(SAMPLE_GAME)) {
        let path = folder.path().join(format!("IMG_{number}.JPG"));
        let mut encoder = JpegEncoder::new(fs::File::create(path).unwrap());
        if number % 2 == 0 {
            encoder.set_exif_metadata(TURNED.to_vec()).unwrap();
            encoder.encode_image(&imageops::rotate270(&picture)).unwrap();
        } else {
            encoder.encode_image(&picture).unwrap();
        }
    }
    fs::write(folder.path().join("IMG_5b.jpg"), "not a picture").unwrap();
    let (moves, errors, is_ok) = record(folder.path(), &["."]);
    assert_eq!(moves, SAMPLE_GAME);
    assert!(errors.contains("IMG_5b.jpg cannot be read") && !is_ok, "{errors}");
}

#[test]
fn footage_with_no_game_says_what_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = photographs(SAMPLE_GAME);
    let cases =
        [(&RgbImage::new(640, 360), "no chess board was found"), (&pictures[13], "but no move is")];
    for (picture, message) in cases {
        picture.save(folder.path().join("one.png")).unwrap();
        let (moves, errors, is_ok) = record(folder.path(), &["one.png"]);
        assert!(moves.is_empty() && !is_ok && errors.contains(message), "{errors}");
        if picture != &pictures[13] {
            let sketch = errors.split_once("what was seen is in ").unwrap().1.trim();
            assert_eq!(image::open(sketch).unwrap().width(), 640);
            assert!(errors.contains("--corners"));
        }
    }
    fs::write(folder.path().join("huge.png"), "P6 20000 20000 255\n").unwrap();
    assert!(record(folder.path(), &["huge.png"]).1.contains("the limit is 210 million"));
}

#[test]
fn the_review_page_has_the_photographs_of_a_doubted_move() {
    let folder = tempfile::tempdir().unwrap();
    // No picture tells 2. Nf3 Nc6 3. Bc4 from 2. Bc4 Nc6 3. Nf3.
    for (number, picture) in photographs("e4 e5 Nf3 Nc6 Bc4 Bc5 c3").iter().enumerate() {
        if !(3..5).contains(&number) {
            picture.save(folder.path().join(format!("{number}.png"))).unwrap();
        }
    }
    assert!(record(folder.path(), &[".", "--review", "page.html"]).1.contains("uncertain"));
    let Some(mut browser) = Browser::start() else { return };
    for window in WINDOWS {
        browser.open(&format!("file://{}/page.html", folder.path().display()), window);
        browser.wait_for("new Set([...document.querySelectorAll('.card img')].filter((image) => image.naturalWidth > 200).map((image) => image.src)).size === 2");
        assert!(!browser.overflows());
    }
}

#[test]
fn one_photograph_gives_its_position_and_several_their_last() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = photographs("e4 e5 Nf3");
    for (number, picture) in pictures.iter().enumerate() {
        picture.save(folder.path().join(format!("{number}.png"))).unwrap();
    }
    // The right-hand third is cut off, with a part of the board.
    imageops::crop_imm(&pictures[0], 0, 0, 400, 360)
        .to_image()
        .save(folder.path().join("cut.jpg"))
        .unwrap();
    let run = |arguments: &[&str]| {
        let output =
            tool("move-recorder").current_dir(folder.path()).args(arguments).output().unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    let placement = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
    assert_eq!(run(&["3.png"])[0], format!("{placement} w KQkq - 0 1\n"));
    let all = ["0.png", "1.png", "2.png", "3.png", "--format", "fen"];
    assert_eq!(run(&all), [format!("{placement} b KQkq - 1 2\n"), String::new()]);
    assert!(run(&["cut.jpg"])[1].contains("is uncertain"));
}

/// Saves the positions of a game that have some indices, from `00.png` on.
fn save_slides(folder: &Path, game: &str, indices: impl IntoIterator<Item = usize>) {
    let pictures = photographs(game);
    for (number, index) in indices.into_iter().enumerate() {
        pictures[index].save(folder.join(format!("{number:02}.png"))).unwrap();
    }
}

/// Makes those a video, with one of them each second.
fn film_slides(folder: &Path) {
    let options = "-v error -r 1 -i %02d.png -r 10 -g 10 -pix_fmt yuv420p -preset ultrafast a.mp4";
    let status = Command::new("ffmpeg").current_dir(folder).args(options.split(' ')).status();
    assert!(status.unwrap().success());
}

#[test]
fn no_move_is_certain_in_a_video_that_cuts_between_unrelated_positions() {
    if has_ffmpeg() {
        let folder = tempfile::tempdir().unwrap();
        save_slides(folder.path(), SAMPLE_GAME, [9, 0, 8, 0, 1, 2, 3, 13, 1, 9, 0]);
        film_slides(folder.path());
        let (moves, notes, _) = record(folder.path(), &["a.mp4"]);
        assert!(moves.contains("e4") && notes.contains("cuts between unrelated"), "{moves}{notes}");
        assert_eq!(notes.matches("is uncertain").count(), moves.split_whitespace().count());
    }
}

#[test]
fn a_gap_is_named_by_its_photographs_or_by_its_times() {
    let folder = tempfile::tempdir().unwrap();
    let game = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6";
    save_slides(folder.path(), game, (0..5).chain(17..23));
    let errors = record(folder.path(), &["."]).1;
    assert!(errors.contains("broke after 2... Nc6, between 04.png and 06.png"), "{errors}");
    if has_ffmpeg() {
        film_slides(folder.path());
        let errors = record(folder.path(), &["a.mp4"]).1;
        assert!(errors.contains("after 2... Nc6, between 0:04 and 0:0"), "{errors}");
        assert!(errors.contains(" of a.mp4") && !errors.contains("board"), "{errors}");
    }
}
