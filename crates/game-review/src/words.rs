//! A player's words for things.

use boardwalk_text::printable;
use game_record::{Gap, GapKind};

/// To a player "board 4" is a table, so the boards of a log are called snapshots.
pub(crate) fn for_players(text: &str) -> String {
    let mut pieces = text.split("board ");
    let mut reworded = pieces.next().unwrap_or_default().to_owned();
    for rest in pieces {
        let is_of_log = rest.starts_with(|c: char| c.is_ascii_digit()) || rest.starts_with("shows");
        reworded += if is_of_log { "snapshot " } else { "board " };
        reworded += rest;
    }
    printable(&reworded.replace("later boards", "later snapshots"))
}

/// A message of the library as a sentence, in a player's words.
pub fn sentence(text: &str) -> String {
    game_record::sentence(&for_players(text))
}

/// Why moves are missing, as a sentence.
pub(crate) fn cause(gap: &Gap) -> String {
    sentence(match gap.kind {
        GapKind::LateStart => "the game had already begun when the recording did",
        GapKind::Contradiction => "what was seen next does not follow from the moves you entered",
        GapKind::Unexplained => "the next position that was seen is more than a move away",
        _ => &gap.text,
    })
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' own text. A page keeps its direction apart from the text around it, so marks of direction stay.
pub(crate) fn as_typed(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_boards_of_a_log_become_snapshots() {
        assert_eq!(
            sentence("no board shows e4 after board 3"),
            "No snapshot shows e4 after snapshot 3."
        );
        assert_eq!(sentence("the board was turned round"), "The board was turned round.");
        assert_eq!(sentence("e5 was taken back"), "e5 was taken back.");
    }
}
