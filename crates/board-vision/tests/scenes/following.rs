//! One picture after another.

use image::imageops::{self, FilterType};

use super::*;

const MOVES: &str = "Ne5 dxc4 bxc4 Nxe5 dxe5 Nd7";
/// Nothing but the pictures before it says which way round this is.
const ENDING: &str = "8/2K5/1P6/8/8/6p1/5k2/8 w - - 0 60";

#[test]
fn the_squares_keep_their_names_when_the_camera_is_carried_round_and_turned() {
    let mut film = film(MIDDLE_GAME, 65.0, 31);
    let mut watcher = Watcher::new();
    photograph(&mut watcher, &image(film.photograph()));
    for (mv, placement) in line(MIDDLE_GAME, MOVES) {
        film.play(mv);
        film.studio.camera.bearing += 90.0;
        film.studio.camera.elevation -= 3.0;
        let picture = imageops::rotate90(&image(film.photograph()));
        assert!(shows(&photograph(&mut watcher, &picture), &placement), "after {mv:?}");
    }
}

#[test]
fn in_an_ending_the_last_picture_gives_the_orientation() {
    let mut film = film(ENDING, 80.0, 32);
    let corners = film.studio.camera.corners().map(|[x, y]| board_vision::Point { x, y });
    let mut watcher = Watcher::with_corners(board_vision::Corners::new(corners).unwrap());
    photograph(&mut watcher, &image(film.photograph()));
    for (mv, placement) in line(ENDING, "Kd7 Ke2") {
        film.play(mv);
        film.studio.camera.bearing += 180.0;
        assert!(shows(&photograph(&mut watcher, &image(film.photograph())), &placement));
    }
}

#[test]
fn a_swaying_camera_misses_no_position() {
    let mut film = film(MIDDLE_GAME, 55.0, 33);
    let mut watcher = Watcher::new();
    let mut seconds = 0.0_f32;
    for (mv, placement) in line(MIDDLE_GAME, MOVES) {
        film.play(mv);
        let mut is_seen = false;
        for _ in 0..3 {
            seconds += 0.1;
            film.studio.camera.aim =
                [4.0 + 0.6 * (4.0 * seconds).sin(), 4.0 + 0.5 * (2.7 * seconds).cos()];
            film.studio.camera.roll = 4.0 * (3.0 * seconds).sin();
            let sightings =
                see(&mut watcher, &image(film.photograph()), Some(seconds.into())).unwrap();
            is_seen |= sightings.iter().any(|sighting| shows(sighting, &placement));
        }
        assert!(is_seen, "after {mv:?}");
    }
}

#[test]
fn a_time_lapse_has_a_position_in_each_frame_and_frames_that_agree_give_nothing() {
    let mut film = film(MIDDLE_GAME, 60.0, 34);
    let mut watcher = Watcher::new();
    let mut seconds = (0..).map(|frame| Some(f64::from(frame) / 30.0));
    for (mv, placement) in line(MIDDLE_GAME, MOVES) {
        film.play(mv);
        let sightings =
            see(&mut watcher, &image(film.photograph()), seconds.next().flatten()).unwrap();
        assert!(shows(&sightings[0], &placement), "after {mv:?}");
    }
    film.wait(5, &mut |frame| {
        assert!(see(&mut watcher, &image(frame), seconds.next().flatten()).unwrap().is_empty())
    });
}

#[test]
fn a_hand_shows_nothing_that_is_not_there() {
    let mut film = film(MIDDLE_GAME, 60.0, 35);
    let mut watcher = Watcher::new();
    let mut before = *position(MIDDLE_GAME).placement();
    let mut seconds = 0.0;
    for (mv, after) in line(MIDDLE_GAME, "Ne5 dxc4") {
        let mut sightings = Vec::new();
        let mut watch = |frame| {
            seconds += 0.1;
            sightings.extend(see(&mut watcher, &image(frame), Some(seconds)).unwrap());
        };
        film.wait(1, &mut watch);
        film.act(mv, 3, &mut watch);
        film.wait(2, &mut watch);
        for sighting in &sightings {
            let (_, wrong) = hidden_and_wrong(&sighting.evidence(&Adaptation::default()), &before);
            assert_eq!(wrong & !before.difference(&after), Bitboard::EMPTY);
        }
        assert!(shows(sightings.last().unwrap(), &after));
        before = after;
    }
}

#[test]
fn a_board_that_goes_out_of_view_is_lost_and_found_again() {
    let mut film = film(MIDDLE_GAME, 50.0, 36);
    let mut watcher = Watcher::new();
    photograph(&mut watcher, &image(film.photograph()));
    let coat = image(vec![70; 3 * SIZE[0] * SIZE[1]]);
    assert_eq!(see(&mut watcher, &coat, None).unwrap_err(), Trouble::Lost);
    let line = line(MIDDLE_GAME, MOVES);
    line.iter().for_each(|&(mv, _)| film.play(mv));
    film.studio.camera.bearing += 150.0;
    assert!(shows(&photograph(&mut watcher, &image(film.photograph())), &line[5].1));
    assert_eq!(watcher.trouble(), None);
}

#[test]
fn the_board_in_play_is_followed_beside_a_larger_idle_one() {
    let idle = image(Film::new(Studio::new(SIZE, 75.0, 37)).photograph());
    let mut film = film(MIDDLE_GAME, 75.0, 38);
    let mut watcher = Watcher::new();
    let mut both = |film: &mut Film| {
        let mut picture = RgbImage::new(1320, 480);
        imageops::replace(&mut picture, &idle, 0, 0);
        let smaller = imageops::resize(&image(film.photograph()), 600, 400, FilterType::Triangle);
        imageops::replace(&mut picture, &smaller, 720, 40);
        see(&mut watcher, &picture, None).unwrap()
    };
    assert!(shows(&both(&mut film)[0], &Placement::INITIAL));
    let mut placements = vec![*position(MIDDLE_GAME).placement()];
    let mut sightings = Vec::new();
    for (mv, placement) in line(MIDDLE_GAME, "Ne5 dxc4 bxc4") {
        film.play(mv);
        placements.push(placement);
        sightings.extend(both(&mut film));
    }
    assert_eq!(sightings.len(), placements.len());
    assert!(
        sightings.iter().zip(&placements).all(|(sighting, placement)| shows(sighting, placement))
    );
}

#[test]
fn pieces_that_are_set_up_the_other_way_round_rename_the_squares() {
    let mut studio = Studio::new(SIZE, 70.0, 39);
    let mut watcher = Watcher::new();
    let picture = studio.snapshot(&Placement::INITIAL, 0).picture;
    assert!(shows(&photograph(&mut watcher, &picture), &Placement::INITIAL));
    let turned = "RNBKQBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbkqbnr".parse().unwrap();
    let sighting = photograph(&mut watcher, &studio.snapshot(&turned, 0).picture);
    assert_eq!(sighting.guess(&Adaptation::default()).placement, Placement::INITIAL);
}

#[test]
fn few_squares_are_read_again_once_the_camera_has_swung_or_a_hand_has_passed() {
    let mut film = film(MIDDLE_GAME, 60.0, 35);
    let mut watcher = Watcher::new();
    let picture = image(film.photograph());
    let mut seconds = (0..).map(|frame| Some(f64::from(frame)));
    let mut look = |image: &RgbImage| {
        see(&mut watcher, image, seconds.next().flatten()).unwrap();
        watcher.last_seen().unwrap()
    };
    // The squares are named after the first picture has been read, and may then be seen in a mirror.
    look(&picture);
    let mut last = look(&picture);
    for [right, down] in [[31, 0], [-22, 17], [0, 0]] {
        let mut swung = picture.clone();
        imageops::replace(&mut swung, &picture, right, down);
        let now = look(&swung);
        assert!(shows(&now, position(MIDDLE_GAME).placement()), "{right}, {down}");
        assert!(now.stirred_since(&last).len() < 16, "{right}, {down}");
        last = now;
    }

    let mut frames = Vec::new();
    film.act(line(MIDDLE_GAME, "Ne5")[0].0, 2, &mut |frame| frames.push(image(frame)));
    look(&picture);
    assert!(look(&frames[1]).hidden().any());
    assert_eq!(look(&picture).stirred_since(&last), Bitboard::EMPTY);
}
