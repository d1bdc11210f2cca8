//! `replay`: how each game of a PGN file ends.

use std::io::Write;
use std::path::Path;

use atomic_sim::Atomic;
use board_core::{Chess960, History, Rules, Standard, pgn};
use cli_support::{Console, Diagnostic, Encoding, Input, Lines, Place};

pub(crate) fn replay(file: &Path, encoding: Encoding, console: &mut Console) -> anyhow::Result<()> {
    let input = Input::open(file, "games in PGN")?;
    let lines = Lines::new(input.reader, encoding);
    let (mut games, mut number) = (pgn::Reader::new(lines.into_utf8()), 0);
    while let Some(game) = games.next() {
        number += 1;
        match game.and_then(|game| ending_by_tag(&game)) {
            Ok(ending) => writeln!(console.out, "{number}\t{ending}")?,
            Err(error) => {
                let place = Place::new(error.line(), error.column(), error.width());
                let excerpt = games.get_ref().lines_read().excerpt(place);
                let message = format!("game {number}: {}", error.kind());
                console.report(&Diagnostic::error(message).at(
                    &input.name,
                    Some(place),
                    excerpt,
                ))?;
            }
        }
    }
    if number == 0 {
        console.report(&Diagnostic::error("the input holds no games").at(
            &input.name,
            None,
            None,
        ))?;
    }
    Ok(())
}

fn ending_by_tag(game: &pgn::Game) -> Result<String, pgn::Error> {
    match game.variant(&[Atomic::NAME, Standard::NAME, Chess960::NAME], Atomic::NAME)? {
        Standard::NAME => ending::<Standard>(game),
        Chess960::NAME => ending::<Chess960>(game),
        _ => ending::<Atomic>(game),
    }
}

fn ending<R: Rules>(game: &pgn::Game) -> Result<String, pgn::Error> {
    let mut history = History::new(game.start::<R>()?);
    for position in game.positions().skip(1) {
        history.push(position?);
    }
    let (last, draw) =
        (history.current(), history.draw().map_or("-".to_owned(), |draw| draw.to_string()));
    Ok(format!("{}\t{last}\t{}\t{draw}", game.moves().len(), last.state()))
}
