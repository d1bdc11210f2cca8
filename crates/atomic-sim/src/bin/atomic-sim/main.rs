//! The `atomic-sim` command.

mod play;
mod query;
mod replay;
mod show;

use std::path::PathBuf;
use std::process::ExitCode;

use atomic_sim::{Atomic, pgn_file};
use board_core::{Castling, Rules};
use clap::{Parser, Subcommand};
use cli_support::{CommonOptions, Console};

const EXAMPLES: &str = "\
Examples:
  atomic-sim 5r2/2k5/p1B5/1pP1p3/1P4P1/3P4/P7/1K3R1q c6h1
  atomic-sim startpos Nf3 a6 Ne5 a5 Nxf7
  echo 'startpos e2e4' | atomic-sim
  atomic-sim show 8/8/2nqp3/3p4/8/2N5/8/8 c3d5
  atomic-sim perft startpos 4";

/// Plays atomic chess, where captures explode, and prints the position after the moves.
///
/// A bare placement gives a bare placement, and its moves are only checked for their geometry. A
/// full FEN, or "startpos", gives a full FEN under the full rules.
#[derive(Debug, Parser)]
#[command(name = "atomic-sim", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A position and its moves; with none, each line of standard input is one such request
    #[arg(value_name = "POSITION MOVE")]
    words: Vec<String>,
    /// Write castling as the king taking its rook, and castle from any squares on a bare placement
    #[arg(long, global = true)]
    chess960: bool,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List the legal moves, in UCI and SAN
    Moves {
        /// The position
        #[arg(required = true)]
        fen: Vec<String>,
    },
    /// Count the sequences of legal moves of some length
    Perft {
        /// The position
        fen: String,
        /// The number of plies
        depth: u8,
        /// First show the count for each move
        #[arg(long)]
        divide: bool,
        /// The number of threads; 0 is one a core
        #[arg(long, value_name = "N", default_value_t = 1)]
        threads: usize,
    },
    /// Play the games of a PGN file: number, plies, final FEN, state and draw
    Replay {
        /// The games; - is standard input
        #[arg(value_name = "GAMES.pgn", default_value = "-")]
        file: PathBuf,
    },
    /// Draw a position, or the positions before and after a move
    Show {
        /// A position and perhaps a move; of several moves the last is drawn
        #[arg(value_name = "POSITION MOVE", required = true)]
        words: Vec<String>,
        /// Write SVG instead of text
        #[arg(long)]
        svg: bool,
    },
}

fn main() -> ExitCode {
    cli_support::run(|arguments: &Arguments| &arguments.common, dispatch)
}

fn dispatch(arguments: Arguments, console: &mut Console) -> anyhow::Result<()> {
    let castling = if arguments.chess960 { Castling::Chess960 } else { Castling::Classical };
    let encoding = arguments.common.encoding();
    match arguments.command {
        None if arguments.words.is_empty() || arguments.words == ["-"] => {
            play::lines(encoding, castling, console)
        }
        None => play::arguments(&arguments.words, castling, console),
        Some(Command::Moves { fen }) => query::moves(&fen, castling, console),
        Some(Command::Perft { fen, depth, divide, threads }) => {
            query::perft(fen, depth, divide, threads, castling, console)
        }
        Some(Command::Replay { file }) => {
            pgn_file::visit_games(&file, encoding, Atomic::NAME, console, &mut replay::Endings)
        }
        Some(Command::Show { words, svg }) => show::show(&words, svg, castling, console),
    }
}
