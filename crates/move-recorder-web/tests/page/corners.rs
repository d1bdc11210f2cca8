//! Marking the board by hand.

use serde_json::json;
use xtask::testing::Browser;

use crate::{go_back, is_shown, moves, open, press, read, save_photographs};

/// Where the middle of a ring is in the window.
fn ring(browser: &mut Browser, index: usize) -> [f64; 2] {
    let middle = format!(
        "{{ const box = document.querySelectorAll('.ring')[{index}].getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2] }}"
    );
    serde_json::from_value(browser.value(&middle)).unwrap()
}

fn drag(browser: &mut Browser, from: [f64; 2], to: [f64; 2]) {
    let at = |[x, y]: [f64; 2]| json!([{"x": x, "y": y}]);
    for (kind, points) in [("touchStart", at(from)), ("touchMove", at(to)), ("touchEnd", json!([]))]
    {
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
}

/// Drags each ring to a place by touch, and has the photographs read again.
fn move_corners(browser: &mut Browser, places: impl Fn([[f64; 2]; 4]) -> [[f64; 2]; 4]) {
    let rings = [0, 1, 2, 3].map(|index| ring(browser, index));
    for (from, to) in rings.into_iter().zip(places(rings)).filter(|(from, to)| from != to) {
        drag(browser, from, to);
    }
    browser.click("#use-corners", "");
}

fn open_dialog(browser: &mut Browser) {
    press(browser, "#mark");
    browser.wait_for(&is_shown("#corners"));
}

#[test]
fn corners_are_dragged_by_touch_as_often_as_need_be_and_it_stays_one_game() {
    let Some((_site, mut browser)) = open() else { return };
    let browser = &mut browser;
    if !browser.is_chromium() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    read(browser, &save_photographs(folder.path(), "e4 e5 Nf3"));
    browser.type_in("[name=White]", "Ann");
    open_dialog(browser);
    let right = [0, 1, 2, 3].map(|index| ring(browser, index));
    let between = |from: [f64; 2], to: [f64; 2], share: f64| {
        [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
    };
    move_corners(browser, |[a, b, c, d]| [between(a, c, 0.7), b, c, d]);
    browser.wait_for_text("#corners .mistake", "dent");

    // The table beside the board shows no move, so the corners have been heeded.
    browser.click("#keep-corners", "");
    open_dialog(browser);
    browser.value("putRings([[0.02, 0.3], [0.2, 0.3], [0.2, 0.02], [0.02, 0.02]])");
    browser.click("#use-corners", "");
    browser.wait_for_text("#problems", "the game is as it was");
    assert_eq!(moves(browser), "e4 e5 Nf3");

    open_dialog(browser);
    let [a, b, c, d] = right.map(|[x, y]| [x + 3.0, y - 2.0]);
    move_corners(browser, |_| [c, a, d, b]);
    browser.wait_for("opened.state.recording.outline !== null && !opened.state.isWorking");
    assert_eq!(browser.texts("#problems"), [""]);
    assert_eq!(moves(browser), "e4 e5 Nf3");
    assert!(go_back(browser, 1)[0].contains("Ann"));
}
