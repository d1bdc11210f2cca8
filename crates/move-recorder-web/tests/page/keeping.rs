//! What outlasts a reload, a second tab, a full disk, a new release and the network.

use xtask::film::SAMPLE_GAME;
use xtask::testing::{Browser, Site};

use crate::{
    awaited, enter_moves, go_back, is_shown, list, open, opening, press, read, save_log, tell,
    wait_for_moves, wait_for_pgn,
};

#[test]
fn all_that_was_entered_survives_a_reload_and_a_spell_without_storage() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    let folder = tempfile::tempdir().unwrap();
    tell(browser, "isFull", "true");
    read(browser, &save_log(folder.path(), &[&opening(6)], 0..0));
    browser.wait_for_text("#problems", "cannot keep the game");
    enter_moves(browser, ".tools form", "Qh9");
    browser.wait_for_text(".tools .mistake", "Qh9");
    browser.value("document.querySelector('.tools input').value = ''");
    enter_moves(browser, ".tools form", "4. Ba4");
    wait_for_moves(browser, &opening(7));
    go_back(browser, 1);
    browser.click("#earlier a", "");
    wait_for_moves(browser, &opening(7));

    tell(browser, "isFull", "false");
    browser.click(".tools button", "It was a draw");
    wait_for_pgn(browser, "1/2-1/2");
    let name = "<b>\"Ann\"</b>";
    browser.type_in("[name=White]", name);
    wait_for_pgn(browser, r#"[White "<b>\"Ann\"</b>"]"#);
    assert_eq!(browser.texts("#problems"), [""]);
    let pgn = browser.value("document.querySelector('#pgn').value");

    browser.reload();
    wait_for_moves(browser, &opening(7));
    assert_eq!(browser.value("document.querySelector('#pgn').value"), pgn);
    assert!(browser.texts("#name")[0].contains(name));
    browser.click("#decided li:last-child button", "Undo");
    wait_for_pgn(browser, "[Result \"*\"]");
    assert!(go_back(browser, 1)[0].contains(name));
}

#[test]
fn two_tabs_lose_nothing_of_each_others() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    if !browser.is_chromium() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    read(browser, &save_log(folder.path(), &[&opening(6)], 0..0));
    // This one does not notice that it comes back into sight, as if the two stood side by side.
    browser.value("addEventListener('visibilitychange', (event) => event.stopPropagation(), true)");
    let address = browser.value("location.href");
    let mut other = browser.new_tab();
    browser.open(address.as_str().unwrap(), (360, 700));
    wait_for_moves(browser, &opening(6));
    browser.type_in("[name=White]", "Ann");
    enter_moves(browser, ".tools form", "Ba4");
    wait_for_moves(browser, &opening(7));

    browser.swap_tab(&mut other);
    wait_for_moves(browser, &opening(6));
    browser.type_in("[name=Black]", "Bob");
    browser.click(".tools button", "Black won");
    wait_for_pgn(browser, "0-1");
    browser.reload();
    wait_for_pgn(browser, "[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"0-1\"]");
    wait_for_moves(browser, &opening(7));
}

/// Stores what the page of a585913 stored for the sample, a log and a camera. Its pictures have been shrunk.
/// As that page did, each recording is saved over itself, which makes WebKit lose its still.
fn store_as_released(browser: &mut Browser) {
    let dump = serde_json::to_string(include_str!("stored-by-a585913.json")).unwrap();
    let script = format!(
        "(async () => {{
            const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
            const {{ recordings, entries }} = JSON.parse({dump}, (_, value) =>
                value?.blob ? new Blob([bytes(value.blob)], {{ type: 'image/jpeg' }})
                : value?.bytes ? new TextEncoder().encode(value.bytes).buffer
                : value);
            for (const entry of entries) await probe.store('entries', entry);
            for (const recording of recordings) await probe.store('recordings', recording);
            for (const recording of await probe.stored('recordings')) await probe.store('recordings', recording);
        }})()"
    );
    awaited(browser, &script);
}

#[test]
fn what_the_released_page_stored_opens_whole() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    store_as_released(browser);
    browser.reload();
    let rows = list(browser, 4);
    let facts = [
        ["Camera", "no result", "1\u{a0}move"],
        ["Cy – Di", "1/2-1/2", "5\u{a0}moves"],
        // One name was typed before its gap, and the other and the result after it.
        ["Ann – Bob", "1-0", "Moves are missing"],
        ["Légal – Saint Brie", "1-0", "7\u{a0}moves"],
    ];
    for (row, facts) in rows.iter().zip(facts) {
        assert!(facts.iter().all(|fact| row.contains(fact)), "{rows:?}");
    }
    let after_gap = "(gap) Nc3 Bb7 Bg5 b4 Nb1 h6 Bh4 c5 dxe5 Nxe4";
    for (title, moves) in [
        ("Cy", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3"),
        ("Ann", &format!("{} {after_gap}", opening(10))),
        ("Camera", "e4 e5"),
        ("Légal", SAMPLE_GAME),
    ] {
        browser.click("#earlier a", title);
        wait_for_moves(browser, moves);
        assert_eq!(browser.texts("#problems"), [""]);
        if title == "Légal" {
            browser.wait_for(&is_shown(".stepper canvas"));
        }
        go_back(browser, 4);
    }

    let has_blob = "Promise.all(['recordings', 'entries'].map(probe.stored)).then((all) =>
        JSON.stringify(all, (_, value) => (value instanceof Blob ? 'a Blob' : value)).includes('a Blob'))";
    assert_eq!(awaited(browser, has_blob), false);
}

#[test]
fn the_page_with_its_sample_weighs_under_five_megabytes() {
    let Some((site, _browser)) = Site::open(&[]) else { return };
    assert!(site.weight() < 5_000_000, "the page has {} bytes", site.weight());
}

#[test]
fn after_one_visit_the_page_works_with_no_network() {
    let Some((site, mut browser)) = Site::open(&[]) else { return };
    browser.wait_for("navigator.serviceWorker.controller !== null");
    drop(site);
    browser.reload();
    press(&mut browser, "#sample");
    browser.wait_for_text("#status", "Done");
    browser.reload();
    wait_for_moves(&mut browser, SAMPLE_GAME);
}
