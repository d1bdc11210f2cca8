//! What the libraries promise their callers.

use std::collections::HashSet;
use std::error::Error;

use atomic_sim::AtomicPosition;
use board_core::{IllegalMove, InvalidPosition, Position, Square, Standard};
use move_recorder::{Observation, Options, Recorder};

fn after(moves: &str) -> Position {
    moves.split(' ').fold(Position::initial(), |mut position, san| {
        position.play(position.parse_move(san).unwrap()).unwrap();
        position
    })
}

// These hold, or the file does not compile.
const _: () = {
    const fn is_error<T: Error + Send + Sync + 'static>() {}
    const fn is_send<T: Send>() {}
    is_error::<board_core::FenError>();
    is_error::<board_core::MoveError>();
    is_error::<board_core::pgn::Error>();
    is_error::<move_recorder::Fault>();
    is_error::<move_recorder::ReadError>();
    is_error::<warp_walk::ReadError>();
    is_send::<Recorder>();
};

#[test]
fn positions_are_equal_when_they_count_as_a_repetition() {
    let positions =
        HashSet::from([after("e4 e6 d4"), after("d4 e6 e4"), after("Nf3 Nf6 Ng1 Ng8 e4 e6 d4")]);
    assert_eq!(positions.len(), 1);
    assert_ne!(after("e4 a6 e5 d5"), after("e4 d5 e5 a6"), "only the first allows en passant");
    assert_ne!(after("Nf3 Nf6"), after("Nf3 Nf6 Rg1 Rg8 Rh1 Rh8"), "the rights differ");
}

#[test]
fn a_move_of_another_position_is_refused() {
    let (mut position, capture) = (after("e4 a6"), after("e4 d5").parse_move("exd5").unwrap());
    assert_eq!(position.play(capture), Err(IllegalMove::NothingToCapture(Square::D5)));
    assert_eq!(position, after("e4 a6"));
}

#[test]
fn lenient_san_names_the_same_move() {
    let position: Position = "r3k3/1P6/8/3pP3/8/8/8/4K1NR w Kq d6 0 1".parse().unwrap();
    for spellings in [
        "bxa8=Q+ ba8Q b7xa8=q bxa8(Q) b7a8q B7A8Q",
        "Nf3 Ngf3 Ng1-f3 Nf3!? N1f3 nf3",
        "exd6 ed6 exd6e.p. e5d6",
    ] {
        let moves: HashSet<_> =
            spellings.split(' ').map(|text| position.parse_move(text).expect(text)).collect();
        assert_eq!(moves.len(), 1, "{spellings}");
    }
}

#[test]
fn validation_says_what_is_wrong() {
    use board_core::Color::{Black, White};
    for (fen, reason) in [
        ("8/8/8/8/8/8/8/K7 w", InvalidPosition::MissingKing(Black)),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w", InvalidPosition::TooManyPawns(White)),
        ("k6P/8/8/8/8/8/8/K7 w", InvalidPosition::PawnOnBackRank(Square::H8)),
        ("k7/8/8/8/8/8/8/4K3 w K", InvalidPosition::CastlingRight(Square::H1)),
        ("k7/8/8/8/8/8/8/3K3R w K", InvalidPosition::Chess960Right(Square::H1)),
        ("k7/8/8/8/8/8/8/K7 w - e6", InvalidPosition::EnPassant(Square::E6)),
        ("k6R/8/8/8/8/8/8/K7 w", InvalidPosition::OppositeCheck(Black)),
    ] {
        assert_eq!(Position::<Standard>::new(fen.parse().unwrap()), Err(reason));
    }
}

#[test]
fn a_closed_atomic_position_is_a_draw() {
    let is_dead = |fen: &str| fen.parse::<AtomicPosition>().unwrap().is_insufficient_material();
    assert!(is_dead("k7/8/8/4p3/4P3/8/8/K7 w"));
    assert!(is_dead("k7/8/8/4p3/4P3/8/2B5/K7 w"), "a light bishop never reaches e5");
    assert!(!is_dead("k7/8/8/4p3/4P3/8/3B4/K7 w"), "a dark one does");
    assert!(!is_dead("k7/8/8/3pp3/3PP3/8/8/K7 w"), "the pawns can capture");
}

#[test]
fn serde_stores_notation_as_text() {
    let position = after("e4");
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(json, "\"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"");
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);

    let mut recorder = Recorder::new(Options::default()).unwrap();
    [Position::initial(), position]
        .iter()
        .for_each(|position| recorder.push(Observation::from(*position.placement())));
    assert_eq!(serde_json::to_value(recorder.finish()).unwrap()[0]["moves"][0]["mv"], "e2e4");
}
