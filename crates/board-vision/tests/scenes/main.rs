//! Simulated scenes give the positions that were drawn.

mod adapting;
mod finding;
mod following;

use board_core::evidence::{Cell, Evidence};
use board_core::{Bitboard, Color, Move, Placement, Position};
use board_vision::{Adaptation, Picture, Sighting, Trouble, Watcher};
use image::RgbImage;
use studio::{Film, Studio};

const SIZE: [usize; 2] = [720, 480];
const MIDDLE_GAME: &str = "r2q1rk1/pb1nbppp/1p2pn2/2pp4/2PP4/1P1BPN2/PB1N1PPP/R2Q1RK1 w - - 0 11";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn film(fen: &str, elevation: f32, seed: u64) -> Film {
    Film::from_position(Studio::new(SIZE, elevation, seed), position(fen))
}

fn image(pixels: Vec<u8>) -> RgbImage {
    RgbImage::from_raw(SIZE[0] as u32, SIZE[1] as u32, pixels).unwrap()
}

/// Some moves from a position, each with the placement after it.
fn line(fen: &str, sans: &str) -> Vec<(Move, Placement)> {
    let mut position = position(fen);
    let play = |san| {
        let mv = position.parse_move(san).unwrap();
        position.play_unchecked(mv);
        (mv, *position.placement())
    };
    sans.split_whitespace().map(play).collect()
}

fn see(
    watcher: &mut Watcher,
    image: &RgbImage,
    seconds: Option<f64>,
) -> Result<Vec<Sighting>, Trouble> {
    watcher.see(&Picture::new(image.width(), image.height(), image).unwrap(), seconds)
}

fn photograph(watcher: &mut Watcher, image: &RgbImage) -> Sighting {
    see(watcher, image, None).unwrap().pop().unwrap()
}

/// The squares that are likeliest to be hidden, and those in view that have another colour than in a placement.
fn hidden_and_wrong(evidence: &Evidence, placement: &Placement) -> (Bitboard, Bitboard) {
    let hidden = Bitboard::FULL.filter(|square| evidence.cell(square) == Cell::Unknown);
    let seen = |square| match evidence.cell(square) {
        Cell::Piece(piece) => Some(piece.color),
        Cell::Color(color) => Some(color),
        _ => None::<Color>,
    };
    (
        hidden,
        (!hidden).filter(|square| seen(square) != placement.get(square).map(|piece| piece.color)),
    )
}

/// Whether all squares are in view, and are rightly empty, white or black.
fn shows(sighting: &Sighting, placement: &Placement) -> bool {
    let (hidden, wrong) = hidden_and_wrong(&sighting.evidence(&Adaptation::default()), placement);
    (hidden | wrong).is_empty()
}
