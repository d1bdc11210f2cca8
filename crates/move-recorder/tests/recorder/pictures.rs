//! Simulated pictures give the game that was drawn.

use image::{RgbImage, imageops};
use move_recorder::board_vision::{Picture, Trouble};
use move_recorder::{Game, Observer, Options, Session};
use xtask::film::{self, Film, Studio};

const SIZE: [usize; 2] = [640, 360];
/// It has castling beside a king's step, en passant, and ends with a capture.
const GAME: &str = "e4 Nf6 e5 d5 exd6 exd6 Nf3 Be7 Be2 Kf8 O-O Nc6 d4 Bg4 Nc3 Bxf3 Bxf3 Nxd4";

struct Rig {
    observer: Observer,
    session: Session,
    frames: u32,
}

fn image(pixels: Vec<u8>) -> RgbImage {
    RgbImage::from_raw(SIZE[0] as u32, SIZE[1] as u32, pixels).unwrap()
}

/// A photograph of the start, and one after each move.
fn photographs(moves: &str, elevation: f32, seed: u64) -> Vec<RgbImage> {
    let mut film = Film::new(Studio::new(SIZE, elevation, seed));
    let mut pictures = vec![image(film.photograph())];
    for mv in film::moves(moves).unwrap() {
        film.play(mv);
        pictures.push(image(film.photograph()));
    }
    pictures
}

fn sans(game: &Game) -> String {
    game.plies().map(|ply| ply.san.to_string()).collect::<Vec<_>>().join(" ")
}

fn plies(range: std::ops::Range<usize>) -> String {
    GAME.split(' ').collect::<Vec<_>>()[range].join(" ")
}

impl Rig {
    fn new(options: Options) -> Self {
        Self { observer: Observer::new(None), session: Session::new(options).unwrap(), frames: 0 }
    }

    fn of<'a>(pictures: impl IntoIterator<Item = &'a RgbImage>) -> Self {
        let mut rig = Self::new(Options::default());
        pictures.into_iter().for_each(|picture| rig.look(picture, None));
        rig
    }

    fn look(&mut self, image: &RgbImage, seconds: Option<f64>) {
        let picture = Picture::new(image.width(), image.height(), image).unwrap();
        for seen in self.observer.look(&picture, seconds) {
            self.session.see(seen);
        }
    }

    fn frame(&mut self, pixels: Vec<u8>) {
        self.frames += 1;
        self.look(&image(pixels), Some(f64::from(self.frames) / f64::from(film::RATE)));
    }

    fn game(mut self) -> Game {
        for seen in self.observer.finish() {
            self.session.see(seen);
        }
        self.session.close();
        let mut games = self.session.take_finished();
        assert_eq!(games.len(), 1, "{:?}", games.iter().map(sans).collect::<Vec<_>>());
        games.remove(0)
    }
}

#[test]
fn photographs_are_read_from_overhead_down_to_the_table() {
    for (elevation, seed) in [(90.0, 101), (45.0, 103), (24.0, 104)] {
        let game = Rig::of(&photographs(GAME, elevation, seed)).game();
        assert_eq!(sans(&game), GAME, "at {elevation}");
    }
}

#[test]
fn blitz_is_read_though_a_hand_is_always_moving() {
    let mut film = Film::new(Studio::new(SIZE, 60.0, 106));
    let mut rig = Rig::new(Options::default());
    film.shoot(&film::moves(&plies(0..7)).unwrap(), 0, &mut |frame| rig.frame(frame));
    assert_eq!(sans(&rig.game()), plies(0..7));
}

#[test]
fn the_piece_that_a_pawn_becomes_is_seen() {
    for promotion in ["axb8=N", "axb8=Q"] {
        let moves = format!("a4 b5 axb5 Nf6 b6 e6 bxa7 Be7 {promotion} O-O");
        assert_eq!(sans(&Rig::of(&photographs(&moves, 55.0, 107)).game()), moves);
    }
}

#[test]
fn footage_may_start_late_with_or_without_its_position_and_the_opening_may_be_typed() {
    let pictures = photographs(GAME, 60.0, 108);
    let late = Rig::of(&pictures[8..]).game();
    assert_eq!((sans(&late), late.starts_late()), (plies(8..18), true));

    let mut options = Options::default();
    options.start = "rnbqk2r/ppp1bppp/3p1n2/8/8/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 5".parse().ok();
    let mut rig = Rig::new(options);
    pictures[8..].iter().for_each(|picture| rig.look(picture, None));
    let given = rig.game();
    assert_eq!((sans(&given), given.starts_late()), (plies(8..18), false));

    let mut rig = Rig::of(&pictures[8..12]);
    rig.session.correct("1. e4 Nf6 2. e5 d5 3. exd6 exd6 4. Nf3 Be7".parse().unwrap()).unwrap();
    pictures[12..].iter().for_each(|picture| rig.look(picture, None));
    assert_eq!(sans(&rig.game()), GAME);
}

#[test]
fn play_goes_on_after_the_camera_was_covered_and_turned() {
    let mut pictures = photographs(GAME, 70.0, 109);
    pictures[11..].iter_mut().for_each(|picture| *picture = imageops::rotate90(picture));
    pictures[3..11].fill(image(vec![60; 3 * SIZE[0] * SIZE[1]]));
    let mut rig = Rig::of(&pictures[..5]);
    assert_eq!(rig.observer.trouble(), Some(Trouble::Lost));
    pictures[5..].iter().for_each(|picture| rig.look(picture, None));
    let parts: Vec<_> = rig.game().parts().iter().map(|part| sans(part)).collect();
    assert_eq!(parts, [plies(0..2), plies(11..18)]);
}

#[test]
fn looking_at_the_games_on_the_way_changes_nothing() {
    let pictures = photographs(&plies(0..9), 30.0, 110);
    let mut rig = Rig::new(Options::default());
    for picture in &pictures {
        rig.look(picture, None);
        rig.session.updates();
    }
    assert_eq!(rig.game(), Rig::of(&pictures).game());
}

#[test]
fn an_idle_board_beside_the_one_in_play_leaves_no_trace() {
    let idle = &photographs(GAME, 80.0, 111)[18];
    let beside = |played: &RgbImage| {
        let mut both = RgbImage::new(1180, 360);
        imageops::replace(&mut both, idle, 0, 0);
        imageops::replace(&mut both, &imageops::thumbnail(played, 540, 304), 640, 20);
        both
    };
    let pictures: Vec<_> = photographs(&plies(0..6), 80.0, 112).iter().map(beside).collect();
    let game = Rig::of(&pictures).game();
    assert_eq!((sans(&game), game.gaps.len()), (plies(0..6), 0));
}

#[test]
fn one_session_takes_several_cameras() {
    let games = ["e4 e5 Nf3", "d4 Nf6 c4"];
    let pictures = [photographs(games[0], 60.0, 113), photographs(games[1], 75.0, 114)];
    let mut observers = [Observer::new(None), Observer::new(None)];
    let mut session = Session::new(Options::default()).unwrap();
    for (ply, camera) in (0..8).map(|turn| (turn / 2, turn % 2)) {
        let picture = Picture::new(640, 360, &pictures[camera][ply]).unwrap();
        for mut seen in observers[camera].look(&picture, None) {
            seen.number = 0;
            seen.source = Some(camera.to_string());
            session.see(seen);
        }
    }
    session.close();
    assert_eq!(session.take_finished().iter().map(sans).collect::<Vec<_>>(), games);
}
