//! How often each piece stands on each square in real games.

use board_core::Square;

use crate::network::{CELLS, Chances};

/// For each stage of a game, each of White's roles and each square: minus ln of how often it stands
/// there, in sixteenths. `cargo xtask count-squares` writes it.
const COSTS: &[u8; STAGES.len() * 6 * 64] = include_bytes!("frequencies.bin");
/// The fewest pieces of each stage.
const STAGES: [f32; 5] = [30.5, 26.5, 20.5, 12.5, 0.0];
/// Beginners, lessons and puzzles put pieces where masters do not. So any piece is at least this common anywhere.
const LEAST: f32 = 0.002;

/// The chances of the cells on a square of a board with about so many pieces.
pub(super) fn usual(square: Square, pieces: f32) -> Chances {
    let stage = STAGES.iter().position(|&least| pieces >= least).unwrap_or(0);
    let mut chances = [0.0; CELLS];
    for (first, square) in [(1, square), (7, square.flip_vertical())] {
        for role in 0..6 {
            let cost = COSTS[(6 * stage + role) * 64 + square.index()];
            let is_possible = role > 0 || (8..56).contains(&square.index());
            chances[first + role] =
                (-f32::from(cost) / 16.0).exp() + if is_possible { LEAST } else { 0.02 * LEAST };
        }
    }
    chances[0] = (1.0 - chances.iter().sum::<f32>()).max(0.05);
    chances
}
