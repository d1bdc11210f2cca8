//! Simulated footage: a game drawn in perspective, with solid pieces, shadows, noise and an arm.
//!
//! It shares no geometry with `board-vision`. Where it and real footage disagree, real footage is right.

mod canvas;
mod solids;
mod studio;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use board_core::{Move, Position, Square};
use fastrand::Rng;

use canvas::{Canvas, Vector};
pub use studio::Studio;

/// The game of `testdata/game.mp4`: Légal's mate.
pub const SAMPLE_GAME: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";

/// The frames in each second of a film.
pub const RATE: u32 = 10;

/// Where each piece stands, a little off the middle of its square.
type Stands = [[f32; 2]; 64];

fn stand(square: Square, rng: &mut Rng) -> [f32; 2] {
    [square.file().index(), square.rank().index()]
        .map(|index| index as f32 + 0.5 + 0.17 * (rng.f32() - rng.f32()))
}

/// A game that is being filmed.
#[derive(Debug)]
pub struct Film {
    /// The camera, the set and the light. They may be changed between moves.
    pub studio: Studio,
    position: Position,
    stands: Stands,
    rng: Rng,
    frames: u32,
}

impl Film {
    /// The pieces at their start.
    pub fn new(studio: Studio, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let stands = Square::ALL.map(|square| stand(square, &mut rng));
        Self { studio, position: Position::initial(), stands, rng, frames: 0 }
    }

    /// Draws the pieces, less the one that is `lifted`.
    fn draw(&self, lifted: Option<Square>) -> Canvas {
        let mut canvas = self.studio.empty_board();
        for (square, piece) in
            self.position.placement().iter().filter(|(square, _)| Some(*square) != lifted)
        {
            let [x, y] = self.stands[square.index()];
            solids::piece(&mut canvas, &self.studio, piece, Vector([x, y, 0.0]));
        }
        canvas
    }

    fn expose(&mut self, canvas: &Canvas) -> Vec<u8> {
        self.frames += 1;
        canvas.expose(self.studio.exposure(self.frames), self.studio.noise, &mut self.rng)
    }

    /// The board as it stands, as rows of RGB.
    pub fn photograph(&mut self) -> Vec<u8> {
        self.expose(&self.draw(None))
    }

    /// Makes a move with no one watching.
    pub fn play(&mut self, mv: Move) {
        let before = *self.position.placement();
        self.position.play_unchecked(mv);
        for square in before.difference(self.position.placement()) {
            self.stands[square.index()] = stand(square, &mut self.rng);
        }
    }

    /// Films the board at rest for so many frames.
    pub fn wait(&mut self, frames: u32, each: &mut dyn FnMut(Vec<u8>)) {
        let canvas = self.draw(None);
        (0..frames).for_each(|_| each(self.expose(&canvas)));
    }

    /// Films a hand that reaches for a piece, carries it and goes back. Each takes so many frames.
    pub fn act(&mut self, mv: Move, frames: u32, each: &mut dyn FnMut(Vec<u8>)) {
        let side = mv.piece().color;
        let over = |square: Square| {
            Vector([square.file().index() as f32 + 0.5, square.rank().index() as f32 + 0.5, 1.3])
        };
        let seat = if side == board_core::Color::White { -1.0 } else { 1.0 };
        let shoulder = Vector([4.0 - 3.0 * seat * self.rng.f32(), 4.0 + 12.0 * seat, 4.0]);
        let lap = Vector([shoulder.0[0], 4.0 + 7.0 * seat, 1.0]);
        let way = [lap, over(mv.from()), over(mv.to()), lap];
        for (leg, ends) in way.windows(2).enumerate() {
            let is_carrying = leg == 1;
            if leg == 2 {
                self.play(mv);
            }
            let pieces = self.draw(is_carrying.then_some(mv.from()));
            for frame in 1..=frames {
                let share = 0.5 - 0.5 * (std::f32::consts::PI * frame as f32 / frames as f32).cos();
                let hand = ends[0] + (ends[1] - ends[0]) * share;
                let mut canvas = pieces.clone();
                if is_carrying {
                    solids::piece(
                        &mut canvas,
                        &self.studio,
                        mv.piece(),
                        hand - Vector([0.0, 0.0, 1.1]),
                    );
                }
                solids::arm(&mut canvas, hand, shoulder, self.studio.sleeves[side as usize]);
                each(self.expose(&canvas));
            }
        }
    }

    /// Films a whole game, with thinking times of up to so many frames.
    pub fn shoot(&mut self, moves: &[Move], longest_thought: u32, each: &mut dyn FnMut(Vec<u8>)) {
        self.wait(RATE, each);
        for &mv in moves {
            let frames = self.rng.u32(3..7);
            self.act(mv, frames, each);
            let thought = self.rng.u32(0..=longest_thought);
            self.wait(thought, each);
        }
        self.wait(RATE, each);
    }

    /// Films a whole game into a video file, through ffmpeg with some more `options`.
    pub fn save(
        &mut self,
        moves: &[Move],
        longest_thought: u32,
        options: &[&str],
        path: &Path,
    ) -> anyhow::Result<()> {
        let [width, height] = self.studio.size;
        let mut ffmpeg = Command::new("ffmpeg")
            .args(["-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24"])
            .args([
                "-s",
                &format!("{width}x{height}"),
                "-r",
                &RATE.to_string(),
                "-i",
                "-",
                "-pix_fmt",
                "yuv420p",
            ])
            .args(options)
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::piped())
            .spawn()
            .context("cannot run ffmpeg")?;
        let mut pipe = ffmpeg.stdin.take().context("no pipe")?;
        // A write only fails once ffmpeg has, which its status tells.
        self.shoot(moves, longest_thought, &mut |frame| drop(pipe.write_all(&frame)));
        drop(pipe);
        ensure!(ffmpeg.wait()?.success(), "ffmpeg failed");
        Ok(())
    }
}

/// The moves of a game in SAN.
pub fn moves(sans: &str) -> anyhow::Result<Vec<Move>> {
    let mut position: Position = Position::initial();
    let mut moves = Vec::new();
    for san in sans.split_whitespace() {
        let mv = position.parse_move(san).with_context(|| format!("at {san}"))?;
        position.play_unchecked(mv);
        moves.push(mv);
    }
    Ok(moves)
}
