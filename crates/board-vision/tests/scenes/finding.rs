//! One picture, by itself.

use board_core::{Role, Square};
use board_vision::view::Eye;
use board_vision::{Corners, Point};
use image::imageops;
use studio::Framing;

use super::*;

fn corners(studio: &Studio) -> Corners {
    Corners::new(studio.camera.corners().map(|[x, y]| Point { x, y })).unwrap()
}

fn assert_found(watcher: &Watcher, studio: &Studio) {
    let found = watcher.corners().unwrap();
    for (found, drawn) in found.points().into_iter().zip(corners(studio).points()) {
        assert!((found.x - drawn.x).hypot(found.y - drawn.y) < 7.0, "{found:?} for {drawn:?}");
    }
}

#[test]
fn a_game_in_progress_is_read_from_any_side_and_height() {
    let placement = *position(MIDDLE_GAME).placement();
    let mut misnamed = 0;
    for (seed, elevation, bearing) in
        [(1, 90.0, 0.0), (2, 70.0, 180.0), (3, 55.0, 40.0), (4, 45.0, 270.0), (5, 35.0, 100.0)]
    {
        let mut film = film(MIDDLE_GAME, elevation, seed);
        film.studio.camera.bearing = bearing;
        let mut watcher = Watcher::new();
        let sighting = photograph(&mut watcher, &image(film.photograph()));
        assert_found(&watcher, &film.studio);
        assert!(shows(&sighting, &placement), "at {elevation}");
        let guess = sighting.guess(&Adaptation::default());
        let wrong = guess.placement.difference(&placement);
        assert_eq!(wrong & !guess.unsure, Bitboard::EMPTY, "at {elevation}");
        misnamed += wrong.len();
    }
    assert!(misnamed <= 4, "{misnamed} pieces");
}

#[test]
fn an_empty_board_is_empty_and_has_no_king_put_on_it() {
    for (seed, elevation) in [(6, 80.0), (7, 25.0)] {
        let shot = Studio::new(SIZE, elevation, seed).snapshot(&Placement::EMPTY, 0);
        let guess = photograph(&mut Watcher::new(), &shot.picture).guess(&Adaptation::default());
        assert_eq!(guess.placement, Placement::EMPTY);
    }
}

#[test]
fn a_mirrored_picture_gives_the_same_position() {
    let mirrored = imageops::flip_horizontal(&image(film(MIDDLE_GAME, 60.0, 8).photograph()));
    assert!(shows(&photograph(&mut Watcher::new(), &mirrored), position(MIDDLE_GAME).placement()));
}

#[test]
fn a_picture_that_comes_flattened_or_cropped_is_read() {
    let placement = *position(MIDDLE_GAME).placement();
    for (seed, framing) in
        [(9, Framing::Flattened(0.0)), (10, Framing::Flattened(0.5)), (11, Framing::Cropped(0.2))]
    {
        let mut studio = Studio::new(SIZE, 62.0, seed);
        studio.camera.framing = framing;
        let mut watcher = Watcher::new();
        let sighting = photograph(&mut watcher, &studio.snapshot(&placement, 0).picture);
        assert_found(&watcher, &studio);
        let (hidden, wrong) =
            hidden_and_wrong(&sighting.evidence(&Adaptation::default()), &placement);
        assert!((hidden | wrong).len() <= 1, "{framing:?}: {hidden:?}, {wrong:?}");
    }
}

#[test]
fn the_grid_does_not_slip_onto_the_border_where_pieces_hide_the_ends() {
    for seed in 12..18 {
        let mut studio = Studio::new(SIZE, 24.0, seed);
        studio.camera.bearing = 180.0 * (seed % 2) as f32;
        let mut watcher = Watcher::new();
        photograph(&mut watcher, &studio.snapshot(&Placement::INITIAL, 0).picture);
        let (found, drawn) = (watcher.corners().unwrap(), corners(&studio));
        let rank = (drawn.locate(4.0, 4.0).y - drawn.locate(4.0, 5.0).y).abs();
        assert!(
            (found.locate(4.0, 4.0).y - drawn.locate(4.0, 4.0).y).abs() < 0.3 * rank,
            "seed {seed}"
        );
    }
}

#[test]
fn what_an_arm_hides_is_hidden_and_not_guessed() {
    let placement = *position(MIDDLE_GAME).placement();
    let mut covered = 0;
    let mut missed = 0;
    for seed in 18..23 {
        let mut studio = Studio::new(SIZE, 65.0, seed);
        let shot = studio.snapshot(&placement, 1);
        let sighting = photograph(&mut Watcher::with_corners(corners(&studio)), &shot.picture);
        let (hidden, wrong) =
            hidden_and_wrong(&sighting.evidence(&Adaptation::default()), &placement);
        let under_the_arm = Bitboard::FULL.filter(|square| shot.cover(square) > 0.8);
        assert_eq!(hidden & !sighting.guess(&Adaptation::default()).unsure, Bitboard::EMPTY);
        assert!(hidden.len() < 32 && wrong.len() <= 1, "seed {seed}: {hidden:?}, {wrong:?}");
        covered += under_the_arm.len();
        missed += (under_the_arm & !hidden).len();
    }
    assert!(covered > 10 && 10 * missed <= covered, "{missed} of {covered}");
}

#[test]
fn a_guess_keeps_to_the_counts_of_a_set() {
    // Each side has two kings, and the picture is not believed.
    let placement: Placement = "r1bkk2r/ppp2ppp/8/8/8/8/PPP2PPP/R1BKK2R".parse().unwrap();
    let shot = Studio::new(SIZE, 50.0, 23).snapshot(&placement, 0);
    let guess = photograph(&mut Watcher::new(), &shot.picture).guess(&Adaptation::default());
    assert_eq!(guess.placement.occupied().len(), placement.occupied().len());
    for color in Color::ALL {
        assert_eq!(guess.placement.pieces(color, Role::King).len(), 1);
    }
}

#[test]
fn an_outline_may_begin_at_any_corner() {
    let mut film = film(MIDDLE_GAME, 60.0, 24);
    let [a1, h1, h8, a8] =
        corners(&film.studio).points().map(|corner| corner + Point { x: 5.0, y: -4.0 });
    let mut watcher = Watcher::with_outline(Corners::new([h8, h1, a1, a8]).unwrap());
    let sighting = photograph(&mut watcher, &image(film.photograph()));
    assert_found(&watcher, &film.studio);
    assert_eq!(
        sighting.guess(&Adaptation::default()).placement.get(Square::G1).map(|piece| piece.char()),
        Some('K')
    );
}

#[test]
fn the_corners_show_where_a_slanting_camera_is() {
    let studio = Studio::new(SIZE, 40.0, 25);
    let Eye(guessed) = Eye::guess(&corners(&studio), SIZE.map(|side| side as u32));
    for (guessed, drawn) in guessed.into_iter().zip(studio.camera.eye()) {
        assert!((guessed - drawn).abs() < 0.6, "{guessed} for {drawn}");
    }
}

#[test]
fn pictures_with_no_board_say_so() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grain = RgbImage::from_fn(320, 240, |_, _| [rng.u8(..); 3].into());
    let whole = Corners::new(
        [[0.0, 240.0], [320.0, 240.0], [320.0, 0.0], [0.0, 0.0]].map(|[x, y]| Point { x, y }),
    );
    for picture in [grain, RgbImage::new(320, 240), RgbImage::new(1, 1), RgbImage::new(4000, 2)] {
        assert_eq!(see(&mut Watcher::new(), &picture, None).unwrap_err(), Trouble::NoBoard);
        assert_eq!(
            see(&mut Watcher::with_corners(whole.unwrap()), &picture, None).unwrap_err(),
            Trouble::NoBoard
        );
    }
}
