//! Counting how often each piece stands on each square.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;

use anyhow::Context;
use board_core::{Color, Placement, Standard, pgn};

const TABLE: &str = "crates/board-vision/src/position/frequencies.bin";
/// The fewest pieces of each stage of a game, as `board-vision` has them.
const STAGES: [u32; 5] = [31, 27, 21, 13, 0];

#[derive(Clone, Copy)]
struct Stage {
    /// By role and by square, with Black's pieces mirrored onto White's side.
    pieces: [[u32; 64]; 6],
    sides: u32,
}

impl Stage {
    fn count(&mut self, placement: &Placement) {
        for (square, piece) in placement.iter() {
            let square = if piece.color == Color::White { square } else { square.flip_vertical() };
            self.pieces[piece.role as usize][square.index()] += 1;
        }
        self.sides += 2;
    }

    /// Minus ln of each frequency, in sixteenths. The cast saturates for what never happened.
    fn costs(&self) -> impl Iterator<Item = u8> {
        let cost = |&count: &u32| -16.0 * (f64::from(count) / f64::from(self.sides)).ln();
        self.pieces.as_flattened().iter().map(move |count| cost(count).round() as u8)
    }
}

/// Counts the positions of some files of PGN, and writes the table.
pub fn count_squares(files: &[PathBuf]) -> anyhow::Result<()> {
    let mut stages = [Stage { pieces: [[0; 64]; 6], sides: 0 }; STAGES.len()];
    for path in files {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        for game in pgn::Reader::new(BufReader::new(file)) {
            for position in game?.positions::<Standard>() {
                let placement = *position?.placement();
                let later = STAGES.iter().filter(|&&least| placement.occupied().len() < least);
                stages[later.count()].count(&placement);
            }
        }
    }
    let table: Vec<u8> = stages.iter().flat_map(Stage::costs).collect();
    fs::write(crate::tools::root().join(TABLE), table)?;
    println!(
        "wrote {TABLE}, from {} positions",
        stages.iter().map(|stage| stage.sides / 2).sum::<u32>()
    );
    Ok(())
}
