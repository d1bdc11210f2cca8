//! A club night in browsers. With `PAGE_ENGINE=webkit`, the phones are WebKit.

use std::path::PathBuf;
use std::process::Stdio;

use image::RgbImage;
use serde_json::json;
use xtask::desk::{Desk, Phone};
use xtask::film::jpeg;
use xtask::testing::{Browser, WINDOWS, eventually, photographs, tool};

use super::{Hall, SCHOLAR, await_wall, summary};

/// A member's phone, and the pictures that its camera can be shown.
struct Member {
    browser: Browser,
    scenes: Vec<PathBuf>,
}

impl Member {
    fn new(hall: &Hall, pictures: &[RgbImage]) -> Option<Self> {
        let browser = match std::env::var("PAGE_ENGINE").as_deref() {
            Ok("webkit") => Browser::start_webkit(),
            _ => Browser::start_with(&[
                "--ignore-certificate-errors",
                "--use-fake-device-for-media-stream",
                "--use-fake-ui-for-media-stream",
            ])?,
        };
        let save = |(ply, picture): (usize, &RgbImage)| {
            let path = hall.folder.path().join(format!("scene-{ply}.png"));
            picture.save(&path).unwrap();
            path
        };
        Some(Self { browser, scenes: pictures.iter().enumerate().map(save).collect() })
    }

    fn scan(&mut self, desk: &Desk) {
        self.browser.open(&desk.invitation().unwrap(), WINDOWS[1]);
        self.browser.value(include_str!("club.js"));
    }

    /// Shows the board after so many plies, until a still of it has been taken.
    fn show(&mut self, ply: usize) {
        // WebKitGTK's page does not survive handing out a bitmap as a value.
        self.browser.value("void (probe.before = probe.picture)");
        self.browser.choose_files("#scene", &self.scenes[ply..=ply]);
        self.browser.wait_for(
            "probe.picture !== probe.before && probe.looks > 1 && view.changedSince === null",
        );
    }

    fn await_looks(&mut self, looks: u32) {
        self.browser.value("probe.looks = 0");
        self.browser.wait_for(&format!("probe.looks >= {looks}"));
    }
}

#[test]
fn a_phone_films_through_a_lost_connection_a_reload_and_a_restart() {
    let hall = Hall::new("1,1,,<b>Anna</b>,Ben\n1,2,,Cem,Dora\n", &[]);
    let Some(mut member) = Member::new(&hall, &photographs(SCHOLAR)) else { return };
    let desk = hall.desk_for_phones("127.0.0.1:0", &[]);
    member.scan(&desk);
    member.browser.click("#tables button", "<b>Anna</b>");
    member.browser.wait_for_text("#aim", "No board is in view");
    await_wall(&desk, "Its phone sees no board", true);
    member.show(0);
    member.browser.wait_for_text("#aim", "The whole board is in view");
    member.show(1);
    member.browser.wait_for_text("#position", "1. e4");
    assert!(member.browser.shows("#position") && !member.browser.overflows());

    // Neither a board at rest nor a hand that moves is sent.
    let stills = member.browser.value("probe.stills");
    member.await_looks(8);
    member.browser.value("probe.hasHand = true");
    member.await_looks(8);
    member.browser.value("probe.hasHand = false");
    member.await_looks(8);
    assert_eq!(member.browser.value("probe.stills"), stills);

    member.browser.value("probe.isOnline = false");
    (2..=5).for_each(|ply| member.show(ply));
    member.browser.wait_for_text("#offline", "Pictures kept to send later: 4");
    member.browser.value("storing.then(() => (probe.isStored = true))");
    member.browser.wait_for("probe.isStored");
    member.scan(&desk);
    member.show(5);
    member.browser.wait_for_text("#position", "3. Qh5");

    let address = desk.invitation().unwrap().split('/').nth(2).unwrap().to_owned();
    drop(desk);
    member.show(6);
    member.browser.wait_for_text("#offline", "The desk cannot be reached");
    let desk = hall.desk_for_phones(&address, &[]);
    member.show(7);
    member.browser.wait_for_text("#position", "4. Qxf7#, 1-0");
    hall.await_round(1, &[&format!("1 <b>Anna</b> Ben {SCHOLAR} 1-0")]);
    assert!(!desk.text("game?source=phone-1").unwrap().contains("Doubtful moves"));

    // A table with a game stays occupied, and the arbiter may say no.
    member.browser.click("#leave", "Stop filming");
    member.browser.click("#tables button", "Occupied");
    member.browser.wait_for("!document.querySelector('#waiting').hidden");
    let code = member.browser.texts("#code").remove(0);
    let wall = await_wall(&desk, &format!("The phone {code} asks"), true);
    desk.act(&json!({"action": "turn-away", "phone": wall["requests"][0]["phone"]})).unwrap();
    member.browser.wait_for_text("#notice", "has not let this phone in");
}

#[test]
fn a_full_phone_keeps_the_oldest_stills_and_the_latest() {
    let hall = Hall::new("", &[]);
    let Some(mut member) = Member::new(&hall, &[]) else { return };
    let desk = hall.desk_for_phones("127.0.0.1:0", &[]);
    member.scan(&desk);
    member.browser.wait_for_text("#tables", "There are no tables yet");
    let kept = member.browser.value(
        "for (let number = 1; number <= 310; number++) shelve({ number, missed: false, bytes: new ArrayBuffer(1) });
         [shelf.length, ...shelf.slice(-2).flatMap((still) => [still.number, still.missed])]",
    );
    assert_eq!(kept, json!([300, 299, false, 310, true]));
}

#[test]
fn an_evening_needs_no_option_and_no_file() {
    let Some(mut browser) = Browser::start() else { return };
    let hall = Hall::new("", &[]);
    let folder = hall.folder.path().join("event");
    let mut command = tool("arbiter-desk");
    command.args(["--livechess", &hall.livechess.url, "--phones-listen", "127.0.0.1:0"]);
    command.arg(&folder).env_remove("LICHESS_TOKEN").stderr(Stdio::null());
    let desk = Desk::start(&mut command).unwrap();
    browser.open(&desk.address, WINDOWS[1]);
    for (white, black) in [("Anna", "Ben"), ("Cem", "Dora")] {
        browser.type_in("#names [name=white]", white);
        browser.press("Enter");
        browser.call("Input.insertText", json!({"text": black}));
        browser.press("Enter");
        browser.wait_for_text("#seats", &format!("{white} \u{2013} {black}"));
    }
    assert!(!browser.overflows() && desk.invitation().is_err());
    browser.click("#setup a", "let phones film");
    browser.click("#invite", "Let phones film");
    browser.wait_for_text("#code", "https://127.0.0.1:");
    assert!(browser.shows("#code svg") && !browser.overflows());
    browser.wait_for_text("#invited", "not private");
    desk.act(&json!({"action": "start", "round": 1})).unwrap();

    // Two boards are in the picture. The desk takes the larger, and the arbiter marks the other.
    let game = photographs("e4 e5 Nf3 Nc6 Bc4 Bc5");
    let beside = |ply: usize| {
        let mut picture = RgbImage::new(1440, 450);
        let larger = image::imageops::resize(&game[0], 800, 450, image::imageops::Triangle);
        image::imageops::replace(&mut picture, &game[ply], 0, 0);
        image::imageops::replace(&mut picture, &larger, 640, 0);
        jpeg(&picture)
    };
    let [mut first, mut phone] = [(); 2].map(|()| Phone::new(&desk, &folder).unwrap());
    assert_eq!([first.ask(1).unwrap(), phone.ask(1).unwrap()], ["granted", "waiting"]);
    first.send(&jpeg(&game[0]), 0.0).unwrap();
    let alone = first.table().unwrap()["aim"]["outline"].take();
    // Both keep in touch, as their pages would. The desk asks before it replaces a silent one.
    let is_asking = || first.table().is_ok() && phone.ask(1).unwrap() == "waiting";
    eventually("the request", || {
        (is_asking() && browser.texts("#requests button").len() == 2).then_some(())
    });
    browser.click("#requests button", "Let it in");
    browser.wait_for_text("#answer", "in place of");
    desk.act(&json!({"action": "corners", "source": "phone-1", "corners": [[0.5, 0.9], [0.9, 0.9], [0.9, 0.1], [0.5, 0.1]]})).unwrap();
    phone.send(&beside(0), 0.0).unwrap();
    browser.open(&desk.url("?again#cameras"), WINDOWS[0]);
    browser.click("#lenses button", "Drag the corners");
    browser.wait_for("document.querySelector('#corners img').naturalWidth === 1440");
    for (ring, corner) in alone.as_array().unwrap().iter().enumerate() {
        let [x, y] = [(0, 640.0 / 1440.0), (1, 0.8)]
            .map(|(axis, scale)| corner[axis].as_f64().unwrap() * scale);
        let places = browser.value(&format!(
            "{{ const ring = rings[{ring}].getBoundingClientRect(), frame = cornerFrame.getBoundingClientRect();
                [ring.x + ring.width / 2, ring.y + ring.height / 2, frame.x + {x} * frame.width, frame.y + {y} * frame.height] }}"
        ));
        for (kind, at) in [("mousePressed", 0), ("mouseMoved", 2), ("mouseReleased", 2)] {
            let event = json!({"type": kind, "x": places[at], "y": places[at + 1], "button": "left", "buttons": 1});
            browser.call("Input.dispatchMouseEvent", event);
        }
    }
    browser.click("#use-corners", "Use these corners");
    browser.wait_for_text("#answer", "The corners of phone-1 are marked");
    eventually("a wish for a still", || {
        (phone.table().unwrap()["aim"]["wants_picture"] == true).then_some(())
    });

    // Two moves of White's are missed, so their order is in doubt.
    for ply in [0, 1, 2, 5, 6] {
        assert_eq!(phone.send(&beside(ply), 0.0).unwrap(), 200);
    }
    browser.click("#cameras a", "Back to the wall");
    browser.click(".tile", "Anna");
    browser.wait_for_text(".moves", "Bc5");
    browser.wait_for(
        "[...document.querySelector('.card .photographs').querySelectorAll('img')]
            .filter((image) => image.naturalWidth > 0).length === 2",
    );

    browser.click("#seat a", "Back to the wall");
    browser.click(".tile", "Cem");
    browser.click("#hand-in summary", "Hand in a PGN");
    browser.type_in("#hand-in textarea", "1. d4 d5 2. c4 1/2-1/2");
    browser.click("#hand-in button", "Hand it in");
    eventually("the event's file", || {
        let games = summary(&hall.read("event/games.pgn"));
        (games.get(1)? == "2 Cem Dora d4 d5 c4 1/2-1/2").then_some(())
    });
    assert_eq!(summary(&desk.text("pgn?all=true").unwrap())[1], "2 Cem Dora d4 d5 c4 1/2-1/2");

    // The button holds after a restart.
    drop(desk);
    assert!(Desk::start(&mut command).unwrap().invitation().is_ok());
}
