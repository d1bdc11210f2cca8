//! Whatever parses prints as text that parses to the same, and an error points into its text.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use atomic_sim::Atomic;
use board_core::{
    Chess960, Grid, ParseError, Placement, Position, Rules, San, Setup, Standard, Uci,
};

fn round_trip<T: FromStr<Err = ParseError> + Display + PartialEq + Debug>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>(), Ok(value)),
        Err(error) => assert!(text.get(error.span()).is_some(), "{error:?}"),
    }
}

fn play<R: Rules>(fen: &str, text: &str) {
    let Ok(position) = fen.parse::<Position<R>>() else { return };
    let moves = position.legal_moves();
    assert!(position.parse_move(text).ok().is_none_or(|mv| moves.iter().any(|legal| legal == mv)));
    for mv in moves {
        let mut after = position;
        after.play(mv).unwrap();
        assert_eq!(position.find_san(position.san(mv)), Ok(mv));
        assert_eq!(after.to_string().parse(), Ok(after));
    }
}

pub(crate) fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    round_trip::<Grid>(&text);
    let (fen, mv) = text.split_once('\n').unwrap_or((&text, &text));
    round_trip::<Placement>(fen);
    round_trip::<Setup>(fen);
    round_trip::<Uci>(mv);
    round_trip::<San>(mv);
    play::<Standard>(fen, mv);
    play::<Chess960>(fen, mv);
    play::<Atomic>(fen, mv);
}
