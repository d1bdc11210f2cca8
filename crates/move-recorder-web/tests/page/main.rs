//! The page in Chromium, at a phone's width. All the footage is simulated.

mod camera;
mod files;
mod keeping;

use std::path::{Path, PathBuf};

use xtask::testing::{Browser, eventually, photographs};

/// Waits until the list of moves holds just these.
fn wait_for_moves(browser: &mut Browser, moves: &str) {
    eventually(moves, || {
        let labels = browser.texts(".moves button").into_iter().skip(1);
        let sans: Vec<_> =
            labels.map(|label| label.rsplit(' ').next().unwrap().to_owned()).collect();
        (sans.join(" ") == moves).then_some(())
    });
}

fn wait_for_pgn(browser: &mut Browser, phrase: &str) {
    browser.wait_for(&format!("document.querySelector('#pgn').value.includes({phrase:?})"));
}

/// Saves a photograph of the start and one after each move, from `IMG_8.png` on.
fn save_photographs(folder: &Path, moves: &str) -> Vec<PathBuf> {
    let numbered = photographs(moves).into_iter().zip(8..);
    let saved = numbered.map(|(picture, number)| {
        let path = folder.join(format!("IMG_{number}.png"));
        picture.save(&path).unwrap();
        path
    });
    saved.collect()
}

fn go_back(browser: &mut Browser) {
    browser.click("#back", "");
    browser.wait_for("!document.querySelector('#start').hidden");
}
