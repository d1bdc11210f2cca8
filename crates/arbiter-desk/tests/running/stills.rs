//! What phones may send and see, over HTTPS.

use std::fs;

use image::RgbImage;
use serde_json::json;
use xtask::desk::{Desk, Phone};
use xtask::film::jpeg;
use xtask::testing::{eventually, photographs};

use super::{Hall, SCHOLAR, await_wall, boards};

impl Hall {
    pub(super) fn desk_for_phones(&self, address: &str, options: &[&str]) -> Desk {
        let mut command = self.command();
        Desk::start(command.args(["--phones", "--phones-listen", address]).args(options)).unwrap()
    }

    fn phone_at(&self, desk: &Desk, board: usize) -> Phone {
        let phone = Phone::new(desk, self.folder.path()).unwrap();
        assert_eq!(phone.ask(board).unwrap(), "granted");
        phone
    }
}

fn send_all(phone: &mut Phone, pictures: &[RgbImage]) {
    for picture in pictures {
        assert_eq!(phone.send(&jpeg(picture), 0.0).unwrap(), 200);
    }
}

#[test]
fn a_game_goes_on_after_a_restart_and_on_another_phone() {
    let hall = Hall::new("1,1,,Anna,Ben,round001\n", &[]);
    let pictures = photographs(SCHOLAR);
    let desk = hall.desk_for_phones("127.0.0.1:0", &[]);
    let mut phone = hall.phone_at(&desk, 1);
    send_all(&mut phone, &pictures[..3]);
    let table = phone.table().unwrap();
    assert_eq!(
        (&table["aim"]["view"], &table["game"]["last"]),
        (&json!("whole"), &json!("1... e5"))
    );
    let key = phone.invitation.split_once('?').unwrap().1.to_owned();

    // The keys and the certificate stay.
    drop(desk);
    let desk = hall.desk_for_phones("127.0.0.1:0", &[]);
    phone.invitation = desk.invitation().unwrap();
    assert!(phone.invitation.ends_with(&key));
    send_all(&mut phone, &pictures[3..5]);

    // The next phone stands across the board, and a move is played before it is let in.
    let mut next = Phone::new(&desk, hall.folder.path()).unwrap();
    assert_eq!(next.ask(1).unwrap(), "waiting");
    assert_eq!(next.send(&jpeg(&pictures[0]), 0.0).unwrap(), 403);
    let mut request = await_wall(&desk, "asks to film board 1", true)["requests"][0].take();
    request["action"] = "admit".into();
    desk.act(&request).unwrap();
    assert_eq!(phone.send(&jpeg(&pictures[5]), 0.0).unwrap(), 403);
    send_all(&mut next, &Vec::from_iter(pictures[6..].iter().map(image::imageops::rotate180)));
    hall.await_round(1, &[&format!("1 Anna Ben {SCHOLAR} 1-0")]);
    hall.await_push(1, "round001");

    let journal = hall.read("journal.jsonl");
    assert!([&phone.key, &next.key, &key[5..]].iter().all(|key| !journal.contains(key)));
}

#[test]
fn a_phone_reaches_its_own_table_and_nothing_else() {
    let hall = Hall::new("1,1,,Anna,Ben\n1,2,102,Cem,Dora\n", &["102"]);
    let desk = hall.desk_for_phones("127.0.0.1:0", &["--delay", "60"]);
    hall.await_following("102", true);
    hall.show("102", &boards("d4 d5"));
    let mut phone = hall.phone_at(&desk, 1);
    send_all(&mut phone, &photographs("e4"));
    eventually("the other game", || hall.read("journal.jsonl").contains("/3p4/").then_some(()));

    let (_, tables) = phone.request("tables", None).unwrap();
    assert!(tables.contains("Dora") && !tables.contains("squares"));
    assert_eq!(phone.table().unwrap()["game"]["last"], "1. e4");
    for path in ["wall", "pgn", "watch/games", "picture?source=phone-1", "photograph?snapshot=1"] {
        assert_eq!(phone.request(path, None).unwrap().0, 404, "{path}");
    }
    assert_eq!(phone.request("act", Some(b"{}")).unwrap().0, 404);

    // Neither of its keys opens the arbiter's page, where the pictures are.
    let view = desk.agent.get(desk.keyed("game?source=phone-1")).call().unwrap();
    let html = view.into_body().read_to_string().unwrap();
    let snapshot = html.split_once("photograph?snapshot=").unwrap().1.split('&').next().unwrap();
    for path in
        [&format!("photograph?snapshot={snapshot}"), "picture?source=phone-1", "cameras?all"]
    {
        let status = |url: String| desk.agent.get(url).call().unwrap().status();
        assert_eq!(status(desk.keyed(path)), 200, "{path}");
        for key in [&phone.key, phone.invitation.split_once('=').unwrap().1] {
            assert_eq!(status(desk.url(&format!("{path}&key={key}"))), 403, "{path}");
        }
    }
    assert!(
        !desk.text("watch/games").unwrap().contains("e4") && !hall.read("games.pgn").contains("e4")
    );

    let mut other = Phone::new(&desk, hall.folder.path()).unwrap();
    assert_eq!(other.ask(2).unwrap(), "waiting");
    assert!(other.table().is_err());
    other.invitation.pop();
    assert!(other.ask(1).is_err() && other.request("tables", None).unwrap().0 == 403);
}

#[test]
fn stills_past_a_limit_are_refused_and_only_the_board_is_kept() {
    let hall = Hall::new("1,1,,Anna,Ben\n", &[]);
    let desk = hall.desk_for_phones("127.0.0.1:0", &[]);
    let mut phone = hall.phone_at(&desk, 1);
    assert_eq!(phone.send(b"no picture", 0.0).unwrap(), 400);
    assert_eq!(phone.send(&jpeg(&RgbImage::new(2049, 8)), 0.0).unwrap(), 413);
    assert_eq!(phone.send(&vec![0; (1 << 20) + 1], 0.0).unwrap(), 413);

    // The board is in the left third of a picture whose rest is red.
    let mut wide = RgbImage::from_pixel(1920, 360, [255, 0, 0].into());
    image::imageops::replace(&mut wide, &photographs("")[0], 0, 0);
    for _ in 0..2 {
        phone.stills = 10;
        assert_eq!(phone.send(&jpeg(&wide), 0.0).unwrap(), 200);
    }
    let kept: Vec<_> = fs::read_dir(hall.folder.path().join("photographs/0")).unwrap().collect();
    assert_eq!(kept.len(), 1);
    let kept = image::open(kept[0].as_ref().unwrap().path()).unwrap().into_rgb8();
    assert!(kept.pixels().all(|pixel| pixel[0] < 240 || pixel[1] > 20));

    assert!((0..1000).any(|_| phone.send(b"no picture", 0.0).unwrap() == 429));
}
