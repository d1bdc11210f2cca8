//! An answer of `atomic-sim` is itself a request for the same board, and remarks point into the text.

use board_core::Castling;

#[allow(dead_code, reason = "only the binary shows a remark")]
#[path = "../../../crates/atomic-sim/src/bin/atomic-sim/request.rs"]
mod reader;

pub(crate) fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Some(position) = reader::tidy_answer(data) {
        assert_eq!(
            reader::answer(&text, Castling::Chess960).ok().map(|answer| answer.board.to_string()),
            Some(position.to_string())
        );
    }
    let text = reader::without_url(&text);
    match reader::answer(&text, Castling::Chess960) {
        Ok(answer) => {
            let again = reader::answer(&answer.board.to_string(), Castling::Chess960);
            assert_eq!(
                again.ok().map(|again| again.board.to_string()),
                Some(answer.board.to_string())
            );
        }
        Err(remark) => assert!(text.get(remark.bytes).is_some(), "{}", remark.message),
    }
}
