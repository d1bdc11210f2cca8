//! `boards`: the positions of games in PGN.

use std::io::Write;
use std::path::Path;

use atomic_sim::Atomic;
use board_core::{Chess960, Grid, Rules, Setup, Standard, pgn};
use cli_support::{Console, Diagnostic, Encoding, Input, Lines, Place};
use move_recorder::Variant;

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

pub(crate) fn print(
    file: &Path,
    shape: Shape,
    variant: Variant,
    encoding: Encoding,
    console: &mut Console,
) -> anyhow::Result<()> {
    let Input { name, reader } = Input::open(file, "games in PGN")?;
    let (mut games, mut number) = (pgn::Reader::new(Lines::new(reader, encoding).into_utf8()), 0);
    while let Some(game) = games.next() {
        number += 1;
        let mut boards = Vec::new();
        let outcome = game.and_then(|game| {
            match game.variant(&[Standard::NAME, Chess960::NAME, Atomic::NAME], variant.tag())? {
                Standard::NAME => replay::<Standard>(&game, &mut boards),
                Chess960::NAME => replay::<Chess960>(&game, &mut boards),
                _ => replay::<Atomic>(&game, &mut boards),
            }
        });
        if shape == Shape::Grid && !boards.is_empty() {
            writeln!(console.out, "{}", boards.len())?;
        }
        boards.iter().try_for_each(|board| match shape {
            Shape::Grid => writeln!(console.out, "{}", Grid(board.placement)),
            Shape::Placement => writeln!(console.out, "{}", board.placement),
            Shape::Fen => writeln!(console.out, "{board}"),
        })?;
        if let Err(error) = outcome {
            let place = Place::new(error.line(), error.column(), error.width());
            let message = Diagnostic::error(format_args!("game {number}: {}", error.kind()));
            console.report(&message.at(
                &name,
                Some(place),
                games.get_ref().lines_read().excerpt(place),
            ))?;
        }
    }
    if number == 0 {
        console.report(&Diagnostic::error("the input holds no games").at(&name, None, None))?;
    }
    Ok(())
}

fn replay<R: Rules>(game: &pgn::Game, boards: &mut Vec<Setup>) -> Result<(), pgn::Error> {
    game.positions::<R>()
        .try_for_each(|position| position.map(|position| boards.push(position.setup())))
}
