//! An arbiter with a phone, and the public.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use board_core::{Placement, Square};
use xtask::desk::Desk;
use xtask::testing::{Browser, WINDOWS, eventually, tool};

use super::{Hall, SCHOLAR, TOKEN, boards, summary};

const PHONE: (u32, u32) = WINDOWS[1];

fn without(mut board: Placement, square: Square) -> Placement {
    board.clear(square.into());
    board
}

#[test]
fn a_first_event_goes_from_exported_pairings_to_results() {
    let Some(mut browser) = Browser::start() else { return };
    let hall = Hall::new("", &["101", "102"]);
    let folder = hall.folder.path();
    // In place of the system's way to open a page, this notes its address.
    fs::write(folder.join("xdg-open"), "#!/bin/sh\necho \"$1\" >opened\n").unwrap();
    fs::set_permissions(folder.join("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = tool("arbiter-desk");
    command.args(["--livechess", &hall.livechess.url, "--lichess-url", &hall.lichess.url]);
    command
        .current_dir(folder)
        .env("PATH", folder)
        .env("LICHESS_TOKEN", TOKEN)
        .stderr(Stdio::null());
    let desk = hall.desk(&mut command, "102");
    if cfg!(target_os = "linux") {
        eventually("the page to open", || {
            (hall.read("opened").trim() == desk.address).then_some(())
        });
    }

    browser.open(&desk.address, PHONE);
    browser.wait_for_text("#found", "101, 102");
    for (section, white) in [("Open", "Anna"), ("U1800", "Cem")] {
        let export = folder.join("round1.pgn");
        fs::write(
            &export,
            format!("[Round \"1.1\"]\n[White \"{white}\"]\n[Black \"{white} jr\"]\n\n*\n"),
        )
        .unwrap();
        browser.value(&format!("document.querySelector('#section').value = '{section}'"));
        browser.choose_files("#files", &[export]);
        browser.wait_for_text("#seats", white);
    }
    for (row, serial) in [(1, "102"), (2, "101")] {
        let row = format!("#seats li:nth-child({row})");
        browser.click(&format!("{row} button"), "Find");
        browser.wait_for_text(&row, "Lift a piece");
        hall.show(serial, &[without(Placement::INITIAL, Square::E2)]);
        browser.wait_for(&format!("document.querySelector('{row} select').value === '{serial}'"));
        hall.show(serial, &[Placement::INITIAL]);
        browser.wait_for_text(&row, "Ready");
    }
    browser.type_in("#broadcasts input", "https://lichess.org/broadcast/city/round-1/AbCd1234");
    browser.press("Enter");
    browser.wait_for_text("#answer", "Open round 1 gets the lichess round AbCd1234");
    assert!(!browser.overflows());

    // The round is started a move late.
    ["101", "102"].into_iter().for_each(|serial| hall.show(serial, &boards("e4")));
    eventually("the first moves", || {
        (hall.read("event/journal.jsonl").matches("/4P3/").count() == 2).then_some(())
    });
    browser.click("#start", "Start round 1");
    browser.click("dialog button", "Start it");
    browser.click("#late button", "Take them all");
    browser.wait_for_text("#answer", "gets a game that 102 recorded");
    hall.show("102", &boards(SCHOLAR)[2..]);
    browser.wait_for_text("#standing", "Open: All results are in \u{b7} lichess has the 1 game");
    browser.wait_for_text("#standing", "U1800: 1 of 1 results missing \u{b7} not broadcast");
    browser.click("#start", "Start round 2");
    browser.wait_for_text("#warnings", "Round 1 lacks the result of U1800 board 1");
    browser.click("dialog button", "Cancel");

    browser.click(".tile", "Cem");
    browser.click("#claim summary", "If a draw is claimed");
    browser.wait_for_text("#claims", "No claim of repetition holds");
    browser.click(".awards summary", "Forfeits");
    browser.click(".awards button", "Both forfeited");
    eventually("the forfeit", || {
        hall.read("event/U1800/round-1/results.csv")
            .contains("1,Cem,Cem jr,0-0F,forfeit")
            .then_some(())
    });
    eventually("the push", || {
        (summary(&hall.lichess.round("AbCd1234")) == [format!("1 Anna Anna jr {SCHOLAR} 1-0")])
            .then_some(())
    });
}

#[test]
fn an_illegal_move_is_seen_from_anywhere_and_nothing_moves() {
    let Some(mut browser) = Browser::start() else { return };
    let serials: Vec<_> = (101..=120).map(|serial: u32| serial.to_string()).collect();
    let rows: String = (1..=20)
        .map(|board| format!("1,{board},{},Player {board},Guest {board}\n", 100 + board))
        .collect();
    let hall = Hall::new(&rows, &serials.iter().map(String::as_str).collect::<Vec<_>>());
    let desk = hall.desk(&mut hall.command(), "120");
    let game = boards("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6");
    let mut illegal = without(game[4], Square::C1);
    illegal.set(Square::G5, game[4].get(Square::C1).unwrap());
    let top = |browser: &mut Browser, selector: &str| {
        browser.value(&format!(
            "Math.round(document.querySelector('{selector}').getBoundingClientRect().top)"
        ))
    };

    browser.open(&desk.address, PHONE);
    browser.wait_for_text("#wall", "Player 20");
    browser
        .value("document.querySelector('#sound').click(); window.beeps = 0; beep = () => beeps++");
    browser.value("scrollTo(0, 1500)");
    let before = top(&mut browser, "[href$=r1b13]");
    hall.show("102", &[&game[..5], &[illegal]].concat());
    hall.livechess.press("102", [5400, 5399], Some(true));
    browser.wait_for_text("#worst", "Board 2: Illegal move");
    assert!(browser.shows("#worst .illegal-move") && !browser.overflows());
    assert_eq!((top(&mut browser, "[href$=r1b13]"), browser.value("beeps")), (before, 1.into()));
    browser.wait_for(
        "[...document.querySelectorAll('time.running')].some((time) => time.innerText < '1:30:00')",
    );

    // A doubt puts cards above the buttons of an open board.
    hall.show("113", &game[..3]);
    browser.click(".tile", "Player 13");
    browser.wait_for_text(".moves", "e5");
    browser.value("document.querySelector('.tools').scrollIntoView({block: 'center'})");
    let before = top(&mut browser, ".tools .end");
    hall.show("113", &game[5..]);
    browser.wait_for_text("#parts", "Doubtful moves");
    assert_eq!(top(&mut browser, ".tools .end"), before);

    // So it is in the next round, and after an address that names no board.
    desk.act(&serde_json::json!({"action": "start", "round": 2})).unwrap();
    browser.open(&format!("{}#source=999", desk.url("?again")), PHONE);
    browser.wait_for_text("#answer", "no such board");
    browser.wait_for_text("#worst", "Board 2: Illegal move");
    browser.click("#downloads a", "Games kept aside");
    browser.wait_for_text("#answer", "no such games");
}

#[test]
fn under_a_delay_the_public_is_late_and_can_reach_nothing_else() {
    let Some(mut browser) = Browser::start() else { return };
    let hall = Hall::new("1,1,101,<b>Anna</b>,Ben,round001\n", &["101"]);
    let desk = hall.desk(hall.command().args(["--delay", "60"]), "101");
    hall.show("101", &boards(SCHOLAR));
    browser.open(&desk.address, PHONE);
    browser.wait_for_text("#wall", "1-0");
    assert_eq!(browser.value("document.querySelector('#spectators').href"), desk.url("watch"));
    for path in ["", "wall", "game?source=101", "pgn", "results", "setup", "watch/../wall"] {
        assert!(!desk.agent.get(desk.url(path)).call().unwrap().status().is_success(), "{path}");
    }
    assert!(desk.act(&serde_json::json!({"action": "start", "round": 2})).is_err());
    hall.await_round(1, &["1 <b>Anna</b> Ben *"]);
    assert!(hall.lichess.requests().iter().all(|request| !request.pgn.contains("1. e4")));
    assert!(!desk.text("watch/games").unwrap().contains("Qxf7"));

    let key = desk.address.split('?').nth(1).unwrap().to_owned();
    drop(desk);
    let desk = Desk::start(hall.command().args(["--delay", "0.01"])).unwrap();
    assert!(desk.address.ends_with(&key));
    for window in WINDOWS {
        browser.open(&desk.url("watch"), window);
        browser.wait_for_text("#wall", "4. Qxf7#");
        assert!(browser.texts(".tile")[0].contains("<b>Anna</b>") && !browser.overflows());
    }
    hall.await_round(1, &[&format!("1 <b>Anna</b> Ben {SCHOLAR} 1-0")]);
}

#[test]
fn on_a_phone_all_is_in_reach_and_the_desk_s_question_is_put() {
    let Some(mut browser) = Browser::start() else { return };
    let hall = Hall::new("", &["101", "102"]);
    let rows =
        "Challengers and guests,1,11,101,Anna,Ben\nChallengers and guests,1,12,102,Cem,Dora\n";
    fs::write(
        hall.folder.path().join("pairings.csv"),
        format!("section,round,board,source,White,Black\n{rows}"),
    )
    .unwrap();
    let desk = hall.desk(&mut hall.command(), "102");
    hall.show("101", &boards("e4 e5 Nf3 Nc6"));
    hall.show("102", &boards(SCHOLAR));

    // Sound is on from last time, and needs a touch.
    browser.open(&desk.address, PHONE);
    browser.value("localStorage.setItem('sound', 'true')");
    browser.open(&desk.url("?again"), PHONE);
    browser.wait_for_text("#muted", "Touch the page");
    browser.wait_for_text("#standing", "No result yet on board 11");
    browser.wait_for("document.querySelector('.ending .open').innerText.includes('Anna')");
    let is_number_whole = "[...document.querySelectorAll('.name')].every((name) =>
        name.lastChild.getBoundingClientRect().right <= name.getBoundingClientRect().right + 1)";
    assert_eq!(browser.value(is_number_whole), true);

    browser.click(".tile", "Anna");
    browser.wait_for_text(".moves", "Nc6");
    assert_eq!(browser.value("document.querySelector('#muted').hidden"), true);
    assert!(browser.shows("#claim summary") && browser.shows("#undo summary"));
    browser.type_in(".tools input", "Bb5 a");
    browser.click("#seat a", "Back to the wall");
    browser.click(".tile", "Cem");
    browser.wait_for_text(".moves", "Qxf7");
    browser.click("#seat a", "Back to the wall");
    browser.click(".tile", "Anna");
    browser.wait_for("document.querySelector('.tools input').value === 'Bb5 a'");

    // Another arbiter sets a result and starts the next round.
    super::correct(&desk, 1, "101", "result=1-0").unwrap();
    desk.act(&serde_json::json!({"action": "start", "round": 2})).unwrap();
    browser.click(".tools button", "Black won");
    browser.wait_for_text("#question", "gets the result 0-1 in place of 1-0");
    browser.click("#asking button", "Do it");
    browser.wait_for_text("#answer", "Done");
    browser.click("#answer button", "Undo");
    browser.wait_for_text("#answer", "gets the result 1-0 in place of 0-1");
    browser.click("#seat a", "Back to the wall");
    browser.wait_for("document.querySelector('#rounds').value === '2'");
}
