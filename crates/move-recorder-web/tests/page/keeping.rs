//! Decisions and names, and what outlasts a reload and the network.

use xtask::film::SAMPLE_GAME;
use xtask::testing::Site;

use crate::{go_back, save_photographs, wait_for_moves, wait_for_pgn};

#[test]
fn a_doubt_is_settled_with_one_tap_and_all_that_was_entered_survives_a_reload() {
    let Some((_site, mut browser)) = Site::open(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut files = save_photographs(folder.path(), "e4 e5 Bc4 Nc6 Nf3 Bc5");
    // No photograph shows which of White's two pieces came out first.
    files.drain(3..5);
    files.reverse();
    browser.choose_files("#files", &files);
    browser.wait_for_text("#status", "Done");
    browser.wait_for("document.querySelector('.card img').naturalWidth > 0");
    assert!(!browser.overflows());
    browser.click(".card .choices button", "Bc4 was played instead of 2. Nf3");
    wait_for_moves(&mut browser, "e4 e5 Bc4 Nc6 Nf3 Bc5");

    browser.type_in(".tools input", "Qh9");
    browser.press("Enter");
    browser.wait_for_text(".mistake", "Qh9");
    browser.value("document.querySelector('.tools input').value = ''");
    browser.type_in(".tools input", "4. O-O");
    browser.press("Enter");
    let game = "e4 e5 Bc4 Nc6 Nf3 Bc5 O-O";
    wait_for_moves(&mut browser, game);
    browser.click(".tools button", "It was a draw");
    wait_for_pgn(&mut browser, "1/2-1/2");
    let name = "<b>\"Ann\"</b>";
    browser.type_in("[name=White]", name);
    wait_for_pgn(&mut browser, r#"[White "<b>\"Ann\"</b>"]"#);
    let pgn = browser.value("document.querySelector('#pgn').value");
    assert!(!pgn.as_str().unwrap().contains("Uncertain"), "{pgn}");

    browser.reload();
    wait_for_moves(&mut browser, game);
    assert_eq!(browser.value("document.querySelector('#pgn').value"), pgn);
    assert!(browser.texts(".game h2")[0].contains(name));
    browser.click("#decided li:last-child button", "Undo");
    wait_for_pgn(&mut browser, "[Result \"*\"]");

    go_back(&mut browser);
    browser.click("#earlier a", name);
    wait_for_moves(&mut browser, game);
}

#[test]
fn after_one_visit_the_page_works_with_no_network() {
    let Some((site, mut browser)) = Site::open(&[]) else { return };
    assert!(site.weight() < 3_000_000, "the page has {} bytes", site.weight());
    browser.wait_for("navigator.serviceWorker.controller !== null");
    drop(site);
    browser.reload();
    browser.click("#sample", "");
    browser.wait_for_text("#status", "Done");
    wait_for_moves(&mut browser, SAMPLE_GAME);
}
