//! The web page against the command.

use xtask::film::SAMPLE_GAME;
use xtask::testing::{Site, photographs, tool};

#[test]
fn the_same_pictures_give_the_same_game_in_the_page_as_in_the_command() {
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut files = Vec::new();
    // The gap makes doubts and notes, which must be the same too.
    for (index, picture) in photographs(SAMPLE_GAME).iter().enumerate() {
        if !(3..5).contains(&index) {
            files.push(folder.path().join(format!("{index}.png")));
            picture.save(files.last().unwrap()).unwrap();
        }
    }
    let output = tool("move-recorder").args(&files).output().unwrap();
    let pgn = String::from_utf8(output.stdout).unwrap();
    assert!(pgn.contains("Uncertain") && pgn.contains("Nd5#"), "{pgn}");

    browser.choose_files("#files", &files);
    browser.wait_for_text("#status", "Done");
    let shown = browser.value("document.querySelector('#pgn').value");
    // The page dates photographs by their files.
    let undated = |pgn: &str| {
        pgn.trim_end()
            .lines()
            .filter(|line| !line.starts_with("[Date "))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert_eq!(undated(shown.as_str().unwrap()), undated(&pgn));
}
