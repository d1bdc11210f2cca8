//! `boards`: the positions of games in PGN.

use std::io::{self, Write};

use atomic_sim::pgn_file::Visitor;
use board_core::{Grid, Rules, pgn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Shape {
    /// Two-letter grids, after a line with their number
    #[default]
    Grid,
    /// The first field of a FEN
    Placement,
    /// A whole FEN
    Fen,
}

impl Visitor for Shape {
    fn visit<R: Rules>(
        &mut self,
        _number: u64,
        game: &pgn::Game,
        out: &mut impl Write,
    ) -> io::Result<Result<(), pgn::Error>> {
        let mut boards = Vec::new();
        let replayed = game.replay::<R>(|position| boards.push(position.setup()));
        if *self == Self::Grid && !boards.is_empty() {
            writeln!(out, "{}", boards.len())?;
        }
        boards.iter().try_for_each(|board| match self {
            Self::Grid => writeln!(out, "{}", Grid(board.placement)),
            Self::Placement => writeln!(out, "{}", board.placement),
            Self::Fen => writeln!(out, "{board}"),
        })?;
        Ok(replayed.map(drop))
    }
}
