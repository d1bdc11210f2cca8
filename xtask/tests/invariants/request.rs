//! An answer of `atomic-sim` is itself a request for the same board, and remarks point into the text.

use atomic_sim::request::{answer, tidy_answer};
use board_core::Castling;

pub(crate) fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let board =
        |text: &str| answer(text, Castling::Chess960).map(|answer| answer.board.to_string());
    let answered = board(&text);
    if let Some(position) = tidy_answer(data) {
        assert_eq!(answered, Ok(position.to_string()));
    }
    match answered {
        Ok(first) => assert_eq!(board(&first), Ok(first)),
        Err(remark) => {
            assert!(remark.column + remark.width <= text.chars().count() + 1, "{remark}")
        }
    }
}
