//! The games of a PGN file, as a command goes through them.

use std::io::{self, Write};
use std::path::Path;

use board_core::{Chess960, Rules, Standard, pgn};
use cli_support::{Console, Diagnostic, Encoding, Input, Lines, Place};

use crate::Atomic;

/// What a command does with each game.
pub trait Visitor {
    /// Writes what it has to say of the game with a number. The inner error is the game's own.
    fn visit<R: Rules>(
        &mut self,
        number: u64,
        game: &pgn::Game,
        out: &mut impl Write,
    ) -> io::Result<Result<(), pgn::Error>>;
}

/// Visits each game by the rules of its tag, or else of the variant named `default`, and reports what
/// is wrong or was dropped.
pub fn visit_games(
    file: &Path,
    encoding: Encoding,
    default: &'static str,
    console: &mut Console,
    visitor: &mut impl Visitor,
) -> anyhow::Result<()> {
    let Input { name, reader } = Input::open(file, "games in PGN")?;
    let mut games = pgn::Reader::new(Lines::new(reader, encoding).into_utf8());
    let mut number = 0;
    while let Some(game) = games.next() {
        number += 1;
        let known = [Standard::NAME, Chess960::NAME, Atomic::NAME];
        let (dropped, outcome) =
            match game.and_then(|game| Ok((game.variant(&known, default)?, game))) {
                Ok((Standard::NAME, game)) => visit::<Standard>(number, &game, console, visitor)?,
                Ok((Chess960::NAME, game)) => visit::<Chess960>(number, &game, console, visitor)?,
                Ok((_, game)) => visit::<Atomic>(number, &game, console, visitor)?,
                Err(error) => (Vec::new(), Err(error)),
            };
        let located = |diagnostic: Diagnostic, error: &pgn::Error| {
            let place = Place::new(error.line(), error.column(), error.width());
            diagnostic.at(&name, Some(place), games.get_ref().lines_read().excerpt(place))
        };
        for error in dropped {
            let note =
                Diagnostic::note(format_args!("game {number}: {}; that is dropped", error.kind()));
            console.report(&located(note, &error))?;
        }
        if let Err(error) = outcome {
            let refusal = Diagnostic::error(format_args!("game {number}: {}", error.kind()));
            console.report(&located(refusal, &error))?;
        }
    }
    if number == 0 {
        console.report(&Diagnostic::error("the input holds no games").at(&name, None, None))?;
    }
    Ok(())
}

/// What was dropped of a game, and what came of visiting it.
fn visit<R: Rules>(
    number: u64,
    game: &pgn::Game,
    console: &mut Console,
    visitor: &mut impl Visitor,
) -> io::Result<(Vec<pgn::Error>, Result<(), pgn::Error>)> {
    Ok((game.dropped::<R>(), visitor.visit::<R>(number, game, &mut console.out)?))
}
