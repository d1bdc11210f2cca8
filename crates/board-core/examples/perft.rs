//! Counts the move sequences of a given length, on one thread.
//!
//! `cargo run --release -p board-core --example perft -- FEN DEPTH`

use std::error::Error;
use std::process::ExitCode;

use board_core::{Chess960, Position};

fn perft(fen: &str, depth: &str) -> Result<u64, Box<dyn Error>> {
    // Chess960 castles from any squares, the classical ones included.
    let position: Position<Chess960> =
        if fen == "startpos" { Position::initial() } else { fen.parse()? };
    Ok(position.perft(depth.parse().map_err(|_| "the depth must be a number from 0 to 255")?))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [fen, depth] = &arguments[..] else {
        eprintln!("usage: perft FEN DEPTH");
        return ExitCode::from(2);
    };
    match perft(fen, depth) {
        Ok(nodes) => {
            println!("{nodes}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
