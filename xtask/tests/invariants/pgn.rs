//! The games do not depend on how the input is cut into reads, and an error names a line.

use std::io::BufReader;

use board_core::{Chess960, pgn};

pub(crate) fn check(data: &[u8]) {
    let [whole, bytewise] = [1 << 16, 1].map(|capacity| {
        let games = pgn::Reader::new(BufReader::with_capacity(capacity, data));
        let last = |game: Result<pgn::Game, _>| game?.positions::<Chess960>().last().unwrap();
        games
            .map(last)
            .map(|last| last.map_err(|error| (error.line(), error.to_string())))
            .collect::<Vec<_>>()
    });
    assert_eq!(whole, bytewise);
    assert!(whole.iter().all(|game| !matches!(game, Err((0, _)))));
}
