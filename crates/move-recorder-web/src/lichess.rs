//! Addresses at lichess, which reads `_` in them as a space. It is given no names.

use move_recorder::Game;
use move_recorder::board_core::Setup;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// The analysis board with a game. It can hold no gap, so it gets the longest stretch without one.
pub(crate) fn of_game(game: &Game) -> String {
    let parts = game.parts();
    let part = parts.iter().rev().max_by_key(|part| part.moves.len()).map_or(game, |part| part);
    let mut words = Vec::new();
    if part.start != Setup::default() {
        words.push(format!("[FEN \"{}\"]", part.start));
    }
    // A plus sign in an address may be taken for a space, and the marks of check say nothing.
    words.extend(part.plies().map(|ply| ply.san.to_string().replace(['+', '#'], "")));
    let encoded = words.iter().map(|word| utf8_percent_encode(word, NON_ALPHANUMERIC).to_string());
    format!("https://lichess.org/analysis/pgn/{}", encoded.collect::<Vec<_>>().join("_"))
}

/// The analysis board with a position, or the editor with one that is not legal.
pub(crate) fn of_position(setup: &Setup, is_legal: bool) -> String {
    let page = if is_legal { "analysis/standard" } else { "editor" };
    format!("https://lichess.org/{page}/{}", setup.to_string().replace(' ', "_"))
}
