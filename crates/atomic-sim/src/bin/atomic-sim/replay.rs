//! `replay`: how each game of a PGN file ends.

use std::io::{self, Write};

use atomic_sim::pgn_file::Visitor;
use board_core::{History, Position, Rules, pgn};

pub(crate) struct Endings;

impl Visitor for Endings {
    fn visit<R: Rules>(
        &mut self,
        number: u64,
        game: &pgn::Game,
        out: &mut impl Write,
    ) -> io::Result<Result<(), pgn::Error>> {
        // Only what follows the last capture or pawn move can be repeated.
        let mut reversible = Vec::with_capacity(32);
        let replayed = game.replay(
            #[inline(always)]
            |position: &Position<R>| {
                reversible.truncate(position.halfmove_clock() as usize);
                reversible.push(*position);
            },
        );
        let last = match replayed {
            Ok(last) => last,
            Err(error) => return Ok(Err(error)),
        };
        let mut history = History::new(reversible[0]);
        reversible[1..].iter().for_each(|&position| history.push(position));
        let draw = history.draw().map_or("-".to_owned(), |draw| draw.to_string());
        writeln!(out, "{number}\t{}\t{last}\t{}\t{draw}", game.moves().len(), last.state()).map(Ok)
    }
}
