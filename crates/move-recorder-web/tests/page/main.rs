//! The page at a phone's width: in Chromium, or with `PAGE_ENGINE=webkit` in WebKitGTK. All the footage is
//! simulated.

mod camera;
mod corners;
mod files;
mod games;
mod keeping;
mod late_photographs;
mod positions;
mod videos;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use xtask::testing::{Browser, Site, boards_of, eventually, photographs};

const GAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 \
                    cxb5 axb5 Nc3 Bb7 Bg5 b4";

/// Opens the page with the probes, once its worker answers.
fn open() -> Option<(Site, Browser)> {
    let (site, mut browser) = Site::open_with(&[], include_str!("probes.js"))?;
    awaited(&mut browser, "ask('list')");
    Some((site, browser))
}

/// What a promise in the page comes to.
fn awaited(browser: &mut Browser, promise: &str) -> Value {
    browser.value(&format!(
        "probe.outcome = null;
         void ({promise}).then((value) => (probe.outcome = [value]), (error) => (probe.outcome = String(error)))"
    ));
    let outcome =
        eventually(promise, || Some(browser.value("probe.outcome")).filter(|it| !it.is_null()));
    assert!(outcome.is_array(), "{outcome}");
    outcome[0].clone()
}

/// Sets one of the probes in the worker.
fn tell(browser: &mut Browser, name: &str, value: &str) {
    browser
        .wait_for(&format!("probe.tell('{name}', {value}), probe.heard.set?.{name} === {value}"));
}

/// The first so many plies of [`GAME`].
fn opening(plies: usize) -> String {
    GAME.split_whitespace().take(plies).collect::<Vec<_>>().join(" ")
}

fn moves(browser: &mut Browser) -> String {
    let labels = browser.texts(".moves button").into_iter().skip(1);
    labels.map(|label| label.rsplit(' ').next().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
}

/// Waits until the list of moves holds just these.
fn wait_for_moves(browser: &mut Browser, wanted: &str) {
    eventually(wanted, || (moves(browser) == wanted).then_some(()));
}

fn wait_for_pgn(browser: &mut Browser, phrase: &str) {
    browser.wait_for(&format!("document.querySelector('#pgn').value.includes({phrase:?})"));
}

fn is_shown(selector: &str) -> String {
    format!("document.querySelector({selector:?})?.getClientRects().length > 0")
}

/// Clicks something once it is there to be seen.
fn press(browser: &mut Browser, selector: &str) {
    browser.wait_for(&is_shown(selector));
    browser.click(selector, "");
}

fn enter_moves(browser: &mut Browser, form: &str, moves: &str) {
    browser.type_in(&format!("{form} input"), moves);
    browser.press("Enter");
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

/// Saves a log of some games, without the boards that have some indices.
fn save_log(folder: &Path, games: &[&str], missing: std::ops::Range<usize>) -> Vec<PathBuf> {
    let mut boards: Vec<_> = games.iter().flat_map(|game| boards_of(game)).collect();
    boards.drain(missing);
    let path = folder.join("evening.txt");
    fs::write(&path, boards.iter().map(|board| format!("{board}\n")).collect::<String>()).unwrap();
    vec![path]
}

fn read(browser: &mut Browser, files: &[PathBuf]) {
    browser.choose_files("#files", files);
    browser.wait_for_text("#status", "Done");
}

/// Goes back to the first screen, and returns the rows of its list once there are so many.
fn go_back(browser: &mut Browser, rows: usize) -> Vec<String> {
    browser.click("#back", "");
    browser.wait_for(&is_shown("#start"));
    list(browser, rows)
}

fn list(browser: &mut Browser, rows: usize) -> Vec<String> {
    awaited(browser, "showList()");
    let texts = browser.texts("#earlier a");
    assert_eq!(texts.len(), rows, "{texts:?}");
    texts
}
