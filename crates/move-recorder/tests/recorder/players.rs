//! What players want of their videos: names, dates, clocks, and where each move is.

use std::fs;
use std::path::Path;

use serde_json::Value;
use xtask::testing::{Browser, WINDOWS, boards_of, convert, has_ffmpeg, photographs, tool};

fn run(folder: &Path, arguments: &str) -> [String; 2] {
    let mut command = tool("move-recorder");
    let output =
        command.current_dir(folder).env("TZ", "PST8").args(arguments.split(' ')).output().unwrap();
    [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
}

fn tags<'a>(pgn: &'a str, name: &str) -> Vec<&'a str> {
    let lead = format!("[{name} \"");
    pgn.lines().filter_map(|line| line.strip_prefix(&lead)?.strip_suffix("\"]")).collect()
}

/// A log of some games, with the seconds of each board.
fn log(games: &[(&str, &[u32])]) -> String {
    let boards = games.iter().flat_map(|(moves, times)| boards_of(moves).into_iter().zip(*times));
    boards.map(|(board, time)| format!("{{\"time\": {time}, \"fen\": \"{board}\"}}\n")).collect()
}

#[test]
fn a_season_s_videos_have_their_dates_their_rows_and_each_move_s_place() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("season")).unwrap();
    convert(folder, "", "-c copy -metadata creation_time=2026-03-15T02:30:00Z season/b.mp4");
    convert(folder, "", "-c copy -metadata creation_time=2026-04-01T20:00:00Z season/a.mp4");
    fs::write(folder.join("tags.csv"), "file,White\na.mp4,Anna\nB,Ben\n").unwrap();
    let [pgn, errors] = run(folder, "season --tags tags.csv");
    assert_eq!(tags(&pgn, "Date"), ["2026.03.14", "2026.04.01"], "{errors}");
    assert_eq!(tags(&pgn, "White"), ["Ben", "Anna"]);

    let [json, _] = run(folder, "season --format json");
    let games: Vec<Value> = json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (game, file) in games.iter().zip(["b.mp4", "a.mp4"]) {
        let file = Path::new("season").join(file);
        assert_eq!(game["file"].as_str(), file.to_str());
        // The sample has 31 seconds. Its first hand comes after one, and its last leaves one before the end.
        let [first, last] = [0, 12].map(|ply| &game["moves"][ply]["at"]);
        assert_eq!(last["file"].as_str(), file.to_str());
        assert!((1.0..5.0).contains(&first["seconds"].as_f64().unwrap()), "{first}");
        assert!((26.0..31.0).contains(&last["seconds"].as_f64().unwrap()), "{last}");
    }
}

#[test]
fn a_move_names_its_photograph() {
    let folder = tempfile::tempdir().unwrap();
    for (number, picture) in photographs("e4 e5").iter().enumerate() {
        picture.save(folder.path().join(format!("{number}.png"))).unwrap();
    }
    let game: Value =
        serde_json::from_str(&run(folder.path(), "0.png 1.png 2.png --format json")[0]).unwrap();
    assert_eq!(game["moves"][1]["at"], serde_json::json!({"file": "2.png"}));
}

#[test]
fn two_players_change_colours_after_each_game_that_was_one() {
    let folder = tempfile::tempdir().unwrap();
    let mate = "f3 e5 g4 Qh4#";
    let times = [[0, 10, 20, 30, 40], [100, 110, 120, 130, 140], [200, 210, 220, 230, 240]];
    fs::write(folder.path().join("log"), log(&times.each_ref().map(|times| (mate, &times[..]))))
        .unwrap();
    let [pgn, _] = run(folder.path(), "log --format pgn --players Anna,Ben");
    assert_eq!(
        [tags(&pgn, "White"), tags(&pgn, "Black")],
        [["Anna", "Ben", "Anna"], ["Ben", "Anna", "Ben"]]
    );
    let [pgn, _] = run(folder.path(), "log --format pgn --players Berg,A;Cole,B --fix 2:drop");
    assert_eq!(tags(&pgn, "White"), ["Berg,A", "Cole,B"]);
    assert!(run(folder.path(), "log --players Anna")[1].contains("expected two names"));
}

#[test]
fn the_clock_is_worked_out_from_the_times_and_said_to_be_an_estimate() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log"), log(&[("e4 e5 Nf3 Nc6", &[0, 50, 55, 75, 76])])).unwrap();
    let [pgn, errors] = run(folder.path(), "log --format pgn --clock 180+2");
    let words: Vec<_> = pgn.split_whitespace().collect();
    let clocks: Vec<_> = words
        .windows(2)
        .filter(|pair| pair[0].ends_with("%clk"))
        .map(|pair| &pair[1][..7])
        .collect();
    // White takes no time and then 20 seconds, and Black 5 and 1.
    assert_eq!((clocks, errors.as_str()), (vec!["0:03:02", "0:02:57", "0:02:44", "0:02:58"], ""));
    assert!(pgn.contains("are estimates") && tags(&pgn, "TimeControl") == ["180+2"]);
    assert!(
        run(folder.path(), "log --format pgn --clock 3+2")[1].contains("--clock is in seconds")
    );
}

#[test]
fn the_review_page_shows_each_move_and_plays_it_from_the_video() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("pages")).unwrap();
    // Not every build of Chromium has H.264.
    convert(folder, "-t 13", "-c:v libvpx -deadline realtime -b:v 1M club#1.webm");
    run(folder, "club#1.webm --review pages/page.html");
    let Some(mut browser) = Browser::start() else { return };
    let page = format!("file://{}/pages/page.html", folder.display());
    let play = "(document.querySelectorAll('.moves button')[6].click(), document.querySelector('.moment button').click(), true)";
    for window in WINDOWS {
        browser.open(&page, window);
        browser.wait_for("document.querySelector('.moment img').naturalWidth > 200");
        browser.wait_for(play);
        browser.wait_for("document.querySelector('.moment video').played.length > 0 && document.querySelector('.moment video').played.start(0) > 3");
        assert!(!browser.overflows());
    }
    fs::remove_file(folder.join("club#1.webm")).unwrap();
    browser.open(&page, WINDOWS[0]);
    browser.wait_for(play);
    browser
        .wait_for("document.querySelector('.moment').textContent.includes('not beside this page')");
}
