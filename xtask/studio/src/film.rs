//! A game, played in a studio.

use std::f32::consts::PI;

use board_core::{Color, Move, Position, Square};
use glam::Vec3A;

use crate::colour::Colour;
use crate::grid::Grid;
use crate::shot::Exposure;
use crate::studio::{Stage, Stance, Studio};

/// The frames in each second of a film.
pub const RATE: u32 = 10;

/// A game that is being filmed. Its pictures are rows of RGB.
#[derive(Debug)]
pub struct Film {
    /// Its camera may be moved between moves.
    pub studio: Studio,
    position: Position,
    stances: [Option<Stance>; 64],
    /// The exposure, which is set at the first picture and then drifts.
    gains: Option<Colour>,
    frames: u32,
}

impl Film {
    /// The pieces at their start.
    pub fn new(studio: Studio) -> Self {
        Self::from_position(studio, Position::initial())
    }

    /// The pieces in any position.
    pub fn from_position(mut studio: Studio, position: Position) -> Self {
        let stances =
            Square::ALL.map(|square| Some(studio.put(position.placement().get(square)?, square)));
        Self { studio, position, stances, gains: None, frames: 0 }
    }

    /// The pieces, less one that is `lifted`.
    fn stage(&self, lifted: Option<Square>) -> Stage {
        let mut stage = Stage::default();
        for (square, piece) in self.position.placement().iter() {
            if let Some(stance) = &self.stances[square.index()]
                && Some(square) != lifted
            {
                stage.add_piece(&self.studio.set, piece.role, stance);
            }
        }
        stage
    }

    fn develop(&mut self, stage: &Stage) -> Grid<Colour> {
        let Exposure { light, size, .. } = Exposure::new(&self.studio, stage);
        let sensor = &self.studio.sensor;
        let wave = |period: f32| (self.frames as f32 / period).sin();
        let drift = 1.0 + 0.12 * wave(37.0) + 0.05 * wave(23.0) * Vec3A::new(1.0, 0.0, -1.0);
        let gains = *self.gains.get_or_insert_with(|| sensor.meter(&light));
        sensor.develop(&light, size, gains * drift)
    }

    fn print(&mut self, picture: &Grid<Colour>) -> Vec<u8> {
        self.frames += 1;
        self.studio.sensor.print(picture, &mut self.studio.chance).into_raw()
    }

    /// The board as it stands.
    pub fn photograph(&mut self) -> Vec<u8> {
        let picture = self.develop(&self.stage(None));
        self.print(&picture)
    }

    /// Makes a move with no one watching.
    pub fn play(&mut self, mv: Move) {
        let before = *self.position.placement();
        self.position.play_unchecked(mv);
        for square in before.difference(self.position.placement()) {
            let piece = self.position.placement().get(square);
            self.stances[square.index()] = piece.map(|piece| self.studio.put(piece, square));
        }
    }

    /// Films the board at rest for so many frames.
    pub fn wait(&mut self, frames: u32, each: &mut dyn FnMut(Vec<u8>)) {
        if frames > 0 {
            let picture = self.develop(&self.stage(None));
            (0..frames).for_each(|_| each(self.print(&picture)));
        }
    }

    /// Films a hand that reaches for a piece, carries it and goes back. Each takes so many frames.
    pub fn act(&mut self, mv: Move, frames: u32, each: &mut dyn FnMut(Vec<u8>)) {
        let piece = mv.piece();
        let grip = 0.85 * self.studio.height(piece.role) * Vec3A::Z;
        let over = |square: Square| {
            let [x, y] = [square.file().index(), square.rank().index()].map(|at| at as f32 + 0.5);
            Vec3A::new(x, y, 0.0) + grip
        };
        let seat = if piece.color == Color::White { -1.0 } else { 1.0 };
        let across = 4.0 - seat * self.studio.chance.between(0.0, 3.0);
        let shoulder = Vec3A::new(across, 4.0 + 14.0 * seat, 5.0);
        let lap = Vec3A::new(across, 4.0 + 6.0 * seat, 1.0);
        let way = [lap, over(mv.from()), over(mv.to()), lap];
        for (leg, ends) in way.windows(2).enumerate() {
            if leg == 2 {
                self.play(mv);
            }
            let lifted = (leg == 1).then_some(mv.from());
            let pieces = self.stage(lifted);
            for frame in 1..=frames {
                let (lift, cosine) = (PI * frame as f32 / frames as f32).sin_cos();
                let tip = ends[0].lerp(ends[1], 0.5 - 0.5 * cosine) + 0.8 * lift * Vec3A::Z;
                let mut stage = pieces.clone();
                stage.add_arm(&self.studio.arms[piece.color as usize], tip, shoulder);
                if let Some(mut carried) = lifted.and_then(|square| self.stances[square.index()]) {
                    carried.place = tip - grip;
                    stage.add_piece(&self.studio.set, piece.role, &carried);
                }
                let picture = self.develop(&stage);
                each(self.print(&picture));
            }
        }
    }

    /// Films a whole game, with thinking times of up to so many frames.
    pub fn shoot(&mut self, moves: &[Move], longest_thought: u32, each: &mut dyn FnMut(Vec<u8>)) {
        self.wait(RATE, each);
        for &mv in moves {
            let frames = self.studio.chance.count(3, 6) as u32;
            self.act(mv, frames, each);
            let thought = self.studio.chance.count(0, longest_thought as usize) as u32;
            self.wait(thought, each);
        }
        self.wait(RATE, each);
    }
}
