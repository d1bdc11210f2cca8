//! The list of games, gaps, corrections, names and exports.

use xtask::testing::Browser;

use crate::{
    GAME, enter_moves, go_back, is_shown, list, moves, open, opening, press, read, save_log,
    save_photographs, wait_for_moves, wait_for_pgn,
};

const OTHER_GAME: &str = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7";

/// The name and the text of the download with some index.
fn download(browser: &mut Browser, index: usize) -> (String, String) {
    browser.wait_for(&format!("probe.downloads.length > {index}"));
    serde_json::from_value(browser.value(&format!("probe.downloads[{index}]"))).unwrap()
}

fn play_by_touch(browser: &mut Browser, moves: &[(&str, &str)]) {
    for (squares, san) in moves {
        for square in [&squares[..2], &squares[2..]] {
            press(browser, &format!("#playing [data-square={square}]"));
        }
        browser.wait_for_text("#drafted", san);
    }
}

#[test]
fn each_game_of_a_sitting_has_its_own_row_names_and_file() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    read(browser, &save_log(folder.path(), &[GAME, OTHER_GAME], 0..0));
    browser.type_in("[name=White]", "Ann/A");
    browser.type_in("[name=Black]", "Bob");
    browser.value("ask('describe', 1, {Date: '2026-03-14'}), 0");
    wait_for_pgn(browser, "2026.03.14");
    browser.click(".tools button", "White won");
    wait_for_pgn(browser, "1-0");
    browser.click("#download", "");
    let (name, pgn) = download(browser, 0);
    assert_eq!(name, "2026-03-14 Ann A - Bob.pgn");
    assert!(pgn.contains("[Date \"2026.03.14\"]") && !pgn.contains("Be7 *"), "{pgn}");

    browser.click("#which button", "Game 2");
    wait_for_moves(browser, OTHER_GAME);
    press(browser, "#rematch");
    wait_for_pgn(browser, "[White \"Bob\"]\n[Black \"Ann/A\"]");
    browser.reload();
    wait_for_moves(browser, OTHER_GAME);

    let rows = go_back(browser, 2);
    assert!(rows[0].contains("Bob – Ann/A") && rows[0].contains("no result"), "{rows:?}");
    assert!(["Ann/A – Bob", "2026", "1-0"].iter().all(|part| rows[1].contains(part)), "{rows:?}");
    browser.click("#download-all", "");
    let (name, pgn) = download(browser, 0);
    assert!(name.starts_with("2026-03-14 to ") && name.ends_with(" 2 games.pgn"), "{name}");
    assert_eq!(pgn.matches("[Event ").count(), 2);
    browser.click("#earlier a", "Ann/A – Bob");
    wait_for_moves(browser, GAME);

    go_back(browser, 2);
    browser.click("#earlier li:last-child button", "Delete");
    browser.wait_for("document.querySelectorAll('#earlier li').length === 1");
    browser.reload();
    assert!(list(browser, 1)[0].contains("Bob – Ann/A"));
    browser.click("#earlier a", "");
    wait_for_moves(browser, OTHER_GAME);

    // The next sitting, too, is offered the last players.
    go_back(browser, 1);
    read(browser, &save_log(folder.path(), &[GAME], 0..0));
    browser.wait_for_text("#rematch", "Ann/A – Bob");
}

#[test]
fn a_gap_is_first_in_view_and_is_filled_by_typing_and_by_touch() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    read(browser, &save_log(folder.path(), &[GAME], 7..18));
    browser.type_in("[name=White]", "Ann");
    wait_for_pgn(browser, "Ann");
    assert!(go_back(browser, 1)[0].contains("Moves are missing"));
    browser.click("#earlier a", "Ann");
    browser.wait_for(&is_shown(".card form"));
    assert!(browser.shows(".card form input") && !browser.overflows());
    assert!(moves(browser).starts_with("e4 e5 Nf3 Nc6 Bb5 a6 (gap) d4"));

    press(browser, ".card .by-touch");
    play_by_touch(browser, &[("b5a4", "Ba4"), ("g8f6", "Nf6"), ("e1g1", "O-O")]);
    assert!(browser.shows("#playing .touch") && browser.shows("#enter-draft"));
    browser.click("#enter-draft", "");
    browser.wait_for("!playDialog.open");
    browser.wait_for_text(".card h4", "O-O");
    enter_moves(browser, ".card form", "Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8");
    wait_for_moves(browser, GAME);
    wait_for_pgn(browser, "Ann");
    assert!(!go_back(browser, 1)[0].contains("missing"));
}

#[test]
fn moves_are_entered_one_after_another_and_a_pawn_is_promoted_by_touch() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    read(browser, &save_log(folder.path(), &[&opening(4)], 0..0));
    browser.click(".moves button", "e4");
    for (san, place) in [("d5", "1... d5"), ("exd5 c6", "2... c6"), ("dxc6 a6 cxb7 a5", "4... a5")]
    {
        enter_moves(browser, ".tools form", san);
        browser.wait_for_text(".tools .here", place);
        browser.wait_for("document.querySelector('.tools input').value === ''");
    }
    browser.click(".tools .by-touch", "");
    press(browser, "#playing [data-square=b7]");
    press(browser, "#playing [data-square=a8]");
    press(browser, "#playing [data-piece=N]");
    browser.wait_for_text("#drafted", "bxa8=N");
    browser.click("#enter-draft", "");
    wait_for_pgn(browser, "5. bxa8=N");
}

#[test]
fn a_doubt_has_large_marked_photographs_and_is_settled_with_one_tap() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    let mut files = save_photographs(folder.path(), "e4 e5 Bc4 Nc6 Nf3 Bc5");
    // No photograph shows which of White's two pieces came out first.
    files.drain(3..5);
    files.reverse();
    read(browser, &files);
    browser.wait_for("document.querySelector('.card canvas').clientWidth > 280");
    browser.wait_for(
        "document.querySelector('.card .shot path').getAttribute('d').split('M').length > 4",
    );
    assert!(!browser.overflows());
    assert!(go_back(browser, 1)[0].contains("Has doubts"));
    browser.click("#earlier a", "");
    browser.wait_for("document.querySelector('.card')?.querySelectorAll('canvas').length === 2");
    browser.click(".card .choices button", "Bc4 was played");
    browser.wait_for(&is_shown("#decided"));
    wait_for_moves(browser, "e4 e5 Bc4 Nc6 Nf3 Bc5");
    browser.wait_for("!document.querySelector('#pgn').value.includes('Uncertain')");
}
