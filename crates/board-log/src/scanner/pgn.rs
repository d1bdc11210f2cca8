//! Telling PGN, which holds moves and is refused, from a log of boards.

use board_core::San;

pub(crate) fn is_tag(text: &str) -> bool {
    let Some((name, value)) = text.trim().strip_prefix('[').and_then(|tag| tag.split_once(" \""))
    else {
        return false;
    };
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && value.ends_with("\"]")
}

/// Whether a line starts like the moves of a game, and goes on further than a caption would.
pub(crate) fn is_movetext(text: &str) -> bool {
    let Some(moves) = text.trim_start().strip_prefix("1.") else { return false };
    let mut words = moves.split_whitespace();
    words.next().is_some_and(|word| word.parse::<San>().is_ok())
        && words
            .next()
            .is_some_and(|word| word.starts_with('{') || word == "*" || word.parse::<San>().is_ok())
        && words.next().is_some()
}
