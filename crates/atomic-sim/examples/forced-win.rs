//! Finds the quickest forced win in a position of atomic chess, and prints one line of it as PGN.
//!
//! `cargo run --release -p atomic-sim --example forced-win -- 'FEN'`

use std::cmp::Reverse;
use std::collections::HashMap;
use std::error::Error;

use atomic_sim::board_core::{Color, History, Move, Rules};
use atomic_sim::{Atomic, AtomicPosition, pgn};

/// After 1. Nf3 a6.
const USUAL: &str = "rnbqkbnr/1ppppppp/p7/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2";
const MOST_PLIES: u32 = 7;

struct Search {
    attacker: Color,
    history: History<Atomic>,
    /// For each position by its hash, the most plies in which no win was found.
    in_vain: HashMap<u64, u32>,
}

impl Search {
    /// A line in which the attacker wins within so many plies, against the longest defence that is found.
    fn win(&mut self, plies: u32) -> Option<Vec<Move>> {
        if let Some(outcome) = self.history.outcome() {
            return (outcome.winner() == Some(self.attacker)).then(Vec::new);
        }
        let position = *self.history.current();
        if self.in_vain.get(&position.zobrist()).map_or(0, |&searched| searched) >= plies {
            return None;
        }
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| Reverse(position.captured(mv).map(|piece| piece.role as u8)));
        let is_attacking = position.turn() == self.attacker;
        let mut lines = moves.iter().map(|mv| self.after(mv, plies - 1));
        let line = if is_attacking {
            lines.find_map(|line| line)
        } else {
            lines.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max_by_key(Vec::len))
        };
        if line.is_none() {
            self.in_vain.insert(position.zobrist(), plies);
        }
        line
    }

    fn after(&mut self, mv: Move, plies: u32) -> Option<Vec<Move>> {
        let mut position = *self.history.current();
        position.play_unchecked(mv);
        self.history.push(position);
        let rest = self.win(plies);
        self.history.pop();
        Some([vec![mv], rest?].concat())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut position: AtomicPosition =
        std::env::args().nth(1).as_deref().unwrap_or(USUAL).parse()?;
    println!("There are {} captures to begin with.\n", position.captures().len());
    let attacker = position.turn();
    let mut search = Search { attacker, history: History::new(position), in_vain: HashMap::new() };
    let line = (1..=MOST_PLIES).step_by(2).find_map(|plies| search.win(plies));
    let line = line.ok_or(format!("no win is forced within {MOST_PLIES} plies"))?;

    let result = if attacker == Color::White { "1-0" } else { "0-1" };
    let mut writer =
        pgn::Writer::new(std::io::stdout(), Atomic::NAME, position.setup(), [("Result", result)])?;
    for mv in line {
        writer.play(position.san(mv))?;
        position.play(mv)?;
    }
    Ok(writer.finish()?)
}
