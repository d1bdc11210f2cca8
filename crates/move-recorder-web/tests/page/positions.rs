//! One photograph, and a game that starts late.

use xtask::testing::{Browser, boards_of};

use crate::{
    enter_moves, go_back, is_shown, open, opening, press, read, save_photographs, wait_for_moves,
    wait_for_pgn,
};

fn wait_for_fen(browser: &mut Browser, beginning: &str) {
    browser.wait_for(&format!("document.querySelector('#fen').value.startsWith({beginning:?})"));
}

fn put(browser: &mut Browser, square: &str, piece: &str) {
    press(browser, &format!("#mending [data-square={square}]"));
    press(browser, &format!("#mending [data-piece='{piece}']"));
    browser.wait_for_text("#to-mend", "Tap a square");
}

#[test]
fn one_photograph_gives_a_position_that_a_tap_mends() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    read(browser, &save_photographs(folder.path(), "e4 e5")[2..]);
    wait_for_fen(browser, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq");
    browser.wait_for(&is_shown("#mending canvas"));
    assert!(browser.shows("#mending .touch") && !browser.overflows());

    put(browser, "e1", "");
    browser.wait_for_text("#mending .mistake", "no white king");
    put(browser, "e2", "K");
    browser.click("#pass", "");
    let mended = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPPKPPP/RNBQ1BNR b kq - 0 1";
    wait_for_fen(browser, mended);
    assert_eq!(
        browser.value("document.querySelector('#position-link').href"),
        format!("https://lichess.org/analysis/standard/{}", mended.replace(' ', "_"))
    );
    assert!(go_back(browser, 1)[0].contains("a position"));
    browser.reload();
    press(browser, "#earlier a");
    wait_for_fen(browser, mended);
    // White's first rank goes to the left.
    browser.click("#turn", "");
    wait_for_fen(browser, "RP4pr/NP4pn/BP4pb/QP4pq/1K1Pp2k/");
}

#[test]
fn a_late_start_is_confirmed_on_the_same_board_or_its_opening_is_typed() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    read(browser, &save_photographs(folder.path(), &opening(16))[10..]);
    wait_for_moves(browser, "(gap) Re1 b5 Bb3 d6 c3 O-O");
    assert!(browser.shows(".card form input"));

    let first = boards_of(&opening(10))[10];
    browser.click("#check-start", "");
    wait_for_fen(browser, &format!("{first} w"));
    browser.wait_for(&is_shown("#mending canvas"));
    browser.click("#confirm-start", "");
    wait_for_moves(browser, "Re1 b5 Bb3 d6 c3 O-O");
    wait_for_pgn(browser, &format!("[FEN \"{first} w"));
    browser.reload();
    wait_for_moves(browser, "Re1 b5 Bb3 d6 c3 O-O");

    browser.click("#decided button", "Undo");
    browser.wait_for(&is_shown(".card form"));
    enter_moves(browser, ".card form", &opening(10));
    wait_for_moves(browser, &opening(16));
}
