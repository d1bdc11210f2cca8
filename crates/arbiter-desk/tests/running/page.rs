//! The desk's page in a browser.

use std::process::Stdio;

use xtask::desk::Desk;

use super::{Hall, boards};
use xtask::testing::tool;
use xtask::testing::{Browser, WINDOWS};

#[test]
fn a_correction_reaches_the_file_and_lichess_while_play_goes_on() {
    let Some(mut browser) = Browser::start() else { return };
    let hall = Hall::new("1,1,101,<b>Anna</b>,Ben,round001\n1,2,102,Cem,Dora\n", &["101", "102"]);
    let desk = hall.desk(&mut hall.command(), "102");
    let italian = boards("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4");
    hall.show("101", &boards("d4"));
    hall.show("102", &[0, 1, 2, 5, 6, 7].map(|ply| italian[ply]));
    let await_games = |moves: &str| {
        hall.await_round(1, &["1 <b>Anna</b> Ben d4 *", &format!("2 Cem Dora e4 e5 {moves}")]);
        hall.await_push(1, "round001");
    };
    await_games("Nf3 Nc6 Bc4 Bc5 c3 *");

    browser.open(&desk.address, WINDOWS[0]);
    browser.wait_for("document.querySelector('#worst').innerText.includes('Board 2: Doubt')");
    assert!(browser.texts(".tile")[0].contains("<b>Anna</b>"));
    browser.click(".tile", "Cem");
    browser.click(".card button", "Bc4 was played instead of 2. Nf3");
    hall.show("102", &italian[8..9]);
    await_games("Bc4 Nc6 Nf3 Bc5 c3 Nf6 *");

    // What is being typed stays, and so does the move that it follows.
    browser.wait_for("document.querySelector('output').innerText === '4... Nf6'");
    browser.type_in(".tools input", "d4 exd4");
    hall.show("102", &italian[9..]);
    browser.wait_for("document.querySelector('.moves').innerText.includes('5. d4')");
    browser.press("Enter");
    browser.double_click(".tools button", "White won");
    await_games("Bc4 Nc6 Nf3 Bc5 c3 Nf6 d4 exd4 1-0");
    browser.click("#undo summary", "Undo");
    browser.wait_for_text("#decisions", "White won");
    browser.click("#decisions li:first-child button", "Undo");
    await_games("Bc4 Nc6 Nf3 Bc5 c3 Nf6 d4 exd4 *");
    browser.type_in(".tools input", "Qh8");
    browser.press("Enter");
    browser.wait_for("document.querySelector('#answer').innerText.startsWith('Not done')");

    browser.press("Escape");
    assert_eq!(browser.value("document.querySelector('.tools input').value"), "Qh8");
    browser.press("Escape");
    browser.click("#start", "Start round 2");
    browser.click("#starting button", "Start it");
    hall.await_round(2, &["1 ? ? *", "2 ? ? *"]);
    drop(desk);
    browser.wait_for("document.querySelector('#lost').innerText.includes('has lost the desk')");
}

#[test]
fn the_demo_fits_every_window_and_works_by_keyboard() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    let desk =
        Desk::start(tool("arbiter-desk").arg(folder.path()).arg("--demo").stderr(Stdio::null()))
            .unwrap();
    for window in WINDOWS {
        browser.open(&desk.address, window);
        browser.wait_for("document.querySelector('#wall').innerText.includes('Morphy')");
        assert!(browser.texts(".tile").len() == 6 && !browser.overflows());
        browser.value("document.querySelector('[href$=r1b1]').focus()");
        browser.press("Enter");
        browser.wait_for("document.querySelector('.moves').innerText.includes('1. e4')");
        browser.press("Home");
        browser.press("ArrowRight");
        assert_eq!(browser.texts("output"), ["1. e4"]);
        assert!(
            browser.shows(".stepper figure") && browser.shows(".controls") && !browser.overflows(),
            "{window:?}"
        );
    }
}
