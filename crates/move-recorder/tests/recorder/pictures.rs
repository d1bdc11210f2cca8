//! Simulated pictures give the game that was drawn.

use move_recorder::board_vision::{Picture, Trouble};
use move_recorder::{Observer, Options, Recorder};
use xtask::film::{self, Film, Studio};

const SIZE: [usize; 2] = [640, 360];
/// It has castling beside a king's step, en passant, and ends with a capture.
const GAME: &str = "e4 Nf6 e5 d5 exd6 exd6 Nf3 Be7 Be2 Kf8 O-O Nc6 d4 Bg4 Nc3 Bxf3 Bxf3 Nxd4";

struct Rig {
    observer: Observer,
    recorder: Recorder,
    frames: u32,
    latest: Vec<u8>,
}

fn lend(pixels: &[u8]) -> Picture<'_> {
    Picture::new(SIZE[0] as u32, SIZE[1] as u32, pixels).unwrap()
}

impl Rig {
    fn new() -> Self {
        let options = Options::repairing();
        Self {
            observer: Observer::new(&options, None),
            recorder: Recorder::new(options).unwrap(),
            frames: 0,
            latest: Vec::new(),
        }
    }

    fn photograph(&mut self, pixels: &[u8]) {
        if let Some(board) = self.observer.photograph(&lend(pixels)) {
            self.recorder.push(board);
        }
    }

    fn frame(&mut self, pixels: Vec<u8>) {
        let seconds = f64::from(self.frames) / f64::from(film::RATE);
        if let Some(board) = self.observer.frame(&lend(&pixels), seconds) {
            self.recorder.push(board);
        }
        self.frames += 1;
        self.latest = pixels;
    }

    fn games(mut self) -> Vec<String> {
        if self.frames > 0
            && let Some(board) = self.observer.last_frame(&lend(&self.latest))
        {
            self.recorder.push(board);
        }
        let sans = |game: &move_recorder::Game| {
            game.plies().map(|ply| ply.san.to_string()).collect::<Vec<_>>().join(" ")
        };
        self.recorder.finish().iter().map(sans).collect()
    }
}

#[test]
fn photographs_are_read_from_overhead_down_to_the_table() {
    for (elevation, seed) in [(90.0, 101), (65.0, 102), (45.0, 103), (30.0, 104)] {
        let mut film = Film::new(Studio::new(SIZE, elevation, seed), seed);
        let mut rig = Rig::new();
        rig.photograph(&film.photograph());
        let found = rig.observer.corners().unwrap().points();
        for (found, [x, y]) in found.into_iter().zip(film.studio.corners()) {
            assert!((found.x - x).hypot(found.y - y) < 4.0, "{found:?} at {elevation}");
        }
        for mv in film::moves(GAME).unwrap() {
            film.play(mv);
            rig.photograph(&film.photograph());
        }
        assert_eq!(rig.games(), [GAME], "at {elevation}");
    }
}

#[test]
fn a_nudged_camera_is_followed() {
    let mut film = Film::new(Studio::new(SIZE, 55.0, 105), 105);
    let mut rig = Rig::new();
    rig.photograph(&film.photograph());
    for (ply, mv) in film::moves(GAME).unwrap().into_iter().enumerate() {
        if ply % 6 == 5 {
            film.studio.aim[0] += 0.3;
            film.studio.bearing += 3.0;
        }
        film.play(mv);
        rig.photograph(&film.photograph());
    }
    assert_eq!(rig.games(), [GAME]);
}

#[test]
fn blitz_is_read_though_a_hand_is_always_moving() {
    let mut film = Film::new(Studio::new(SIZE, 60.0, 106), 106);
    let mut rig = Rig::new();
    film.shoot(&film::moves(GAME).unwrap(), 0, &mut |frame| rig.frame(frame));
    assert_eq!(rig.games(), [GAME]);
}

#[test]
fn a_promotion_is_a_queen_with_a_doubt() {
    let moves = "a4 b5 axb5 Nf6 b6 e6 bxa7 Be7 axb8=N O-O";
    let mut film = Film::new(Studio::new(SIZE, 80.0, 107), 107);
    let mut rig = Rig::new();
    rig.photograph(&film.photograph());
    for mv in film::moves(moves).unwrap() {
        film.play(mv);
        rig.photograph(&film.photograph());
    }
    let games = rig.recorder.finish();
    let ply = games[0].plies().nth(8).unwrap();
    assert_eq!((ply.san.to_string().as_str(), ply.recorded.is_certain()), ("axb8=Q", false));
}

#[test]
fn pictures_without_a_game_give_none_and_say_why() {
    let mut rig = Rig::new();
    let mut rng = fastrand::Rng::with_seed(1);
    rig.photograph(&(0..3 * SIZE[0] * SIZE[1]).map(|_| rng.u8(..)).collect::<Vec<_>>());
    assert_eq!(rig.observer.trouble(), Some(Trouble::NoBoard));

    let mut film = Film::new(Studio::new(SIZE, 70.0, 108), 108);
    for (ply, mv) in film::moves(GAME).unwrap().into_iter().enumerate() {
        film.play(mv);
        if ply > 12 {
            rig.photograph(&film.photograph());
        }
    }
    assert_eq!(rig.observer.trouble(), Some(Trouble::NoInitialPosition));
    assert!(rig.games().is_empty());
}
