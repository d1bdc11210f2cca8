//! The way of a picture, from a lens to a game.

use board_inputs::{Lens, Taken, arrival};
use image::{RgbImage, imageops};
use move_recorder::board_vision::Adaptation;
use move_recorder::{Game, Observation, RecordedMove, Seen, Session};
use xtask::testing::photographs;

use super::*;

impl Hall {
    fn with_camera() -> Self {
        let mut hall = Self::casual();
        // The desk compares the times of pictures with those of its changes.
        hall.seconds = arrival();
        hall.act(json!({"action": "device", "seat": "r1b1", "device": "cam"})).unwrap();
        hall
    }

    /// Shows a picture to the desk's lens, and returns what that saw.
    fn film(&mut self, picture: &RgbImage) -> Vec<Seen> {
        self.seconds += 8.0;
        let lens: Arc<Lens> = self.with(|desk| Arc::clone(desk.lens("cam")));
        let messages = lens.look(picture.clone().into(), self.seconds, Taken::Still);
        let seen = |message: &Message| match message {
            Message::Filmed { picture, .. } => {
                Seen::new(0, Some(picture.time), picture.sighting.clone())
            }
            other => panic!("{other:?}"),
        };
        let news = messages.iter().map(seen).collect();
        self.with(|desk| desk.receive(messages));
        news
    }

    fn filmed_game(&mut self) -> Game {
        self.wait(4.0);
        self.with(|desk| Game::clone(&desk.event.seating.of_round(1)[0].game))
    }
}

/// How sure each move is, and what its picture seemed to show if that was not the position.
fn readings(game: &Game) -> Vec<String> {
    let reading = |recorded: &RecordedMove| {
        format!("{} {:?}", recorded.probability(), recorded.observed().map(ToString::to_string))
    };
    // The last move grows surer for as long as it stands, so that depends on when it is looked at.
    game.moves[..game.moves.len() - 1].iter().map(reading).collect()
}

#[test]
fn the_desk_learns_a_set_as_a_session_does_and_again_after_a_restart() {
    let mut hall = Hall::with_camera();
    let [mut learning, mut plain] = [(); 2].map(|()| Session::new(Options::repairing()).unwrap());
    for picture in photographs(&first(GAME, 7)) {
        for seen in hall.film(&picture) {
            plain.push(seen.observation(&Adaptation::default()));
            learning.see(seen);
        }
    }
    let [learned, unlearned] = [learning, plain].map(|mut session| {
        session.updates();
        readings(session.games().next().unwrap())
    });
    assert_eq!(learned.len(), 6);
    assert_ne!(learned, unlearned);
    assert_eq!(readings(&hall.filmed_game()), learned);
    hall.restart();
    assert_eq!(readings(&hall.filmed_game()), learned);
}

#[test]
fn play_that_was_not_seen_is_a_gap_in_one_game() {
    let mut hall = Hall::with_camera();
    let pictures = photographs(&first(GAME, 24));
    pictures[..5].iter().for_each(|picture| drop(hall.film(picture)));
    hall.restart();
    hall.with(|desk| desk.lens("cam").interrupt());
    pictures[18..].iter().for_each(|picture| drop(hall.film(picture)));
    let nothing = json!(Observation::nothing().to_string()).to_string();
    assert_eq!(hall.read("journal.jsonl").matches(&nothing).count(), 1);
    let game = hall.filmed_game();
    assert_eq!((game.gaps.len(), game.moves.len()), (1, 10));
    let missing: Vec<_> = GAME.split_whitespace().skip(4).take(14).collect();
    hall.fix(1, "cam", &format!("5={}", missing.join(" ")));
    assert_eq!(hall.games(1), [format!("Anna {} *", first(GAME, 24))]);
}

#[test]
fn play_at_the_next_table_is_not_taken_for_a_camera_s_own() {
    let mut hall = Hall::with_camera();
    let (own, others) = (photographs("d4 d5"), photographs("e4 e5 Nf3"));
    for (ply, others_ply) in [(0, 0), (0, 1), (0, 2), (1, 3), (2, 3)] {
        let mut picture = RgbImage::new(1440, 450);
        imageops::replace(&mut picture, &others[others_ply], 0, 0);
        let larger = imageops::resize(&own[ply], 800, 450, imageops::Triangle);
        imageops::replace(&mut picture, &larger, 640, 0);
        hall.film(&picture);
    }
    assert_eq!(hall.games(1), ["Anna d4 d5 *"]);
}

#[test]
fn pictures_that_are_sent_late_count_from_when_they_were_taken() {
    let mut hall = Hall::with_camera();
    let (game, warm_up, next) =
        (photographs(&first(GAME, 8)), photographs("a3 a6 h3"), photographs("d4 d5"));
    let film = |hall: &mut Hall, pictures: &[RgbImage]| {
        pictures.iter().for_each(|picture| drop(hall.film(picture)));
        hall.wait(4.0);
    };
    // The phone is cut off after three plies. The result and the next round do not wait for it.
    hall.seconds = arrival() - 3600.0;
    hall.with(|desk| desk.event.changes.iter_mut().for_each(|change| change.made = None));
    film(&mut hall, &game[..4]);
    hall.fix(1, "cam", "result=1-0");
    hall.act(json!({"action": "pair", "round": 2, "board": 1, "white": "Ben", "black": "Cem"}))
        .unwrap();
    hall.start(2);
    film(&mut hall, &game[4..]);
    film(&mut hall, &warm_up);
    hall.seconds = arrival();
    film(&mut hall, &next);
    for _ in 0..2 {
        assert_eq!(hall.games(1), [format!("Anna {} 1-0", first(GAME, 8))]);
        assert_eq!(hall.games(2), ["Ben d4 d5 *"]);
        assert_eq!(hall.alerts(1, "cam"), [] as [Value; 0]);
        hall.restart();
    }
}
