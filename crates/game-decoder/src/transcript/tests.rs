//! What readings of a few boards are written as.

use game_record::Status;

use super::*;
use crate::search::tests::{boards, readings, starts};

fn games(log: &[board_core::Placement]) -> Vec<Game> {
    let readings = readings(log);
    readings
        .iter()
        .flat_map(split)
        .map(|story| {
            Scribe { starts: &starts(), costs: &Costs::default(), locate: |_| None }.game(&story)
        })
        .collect()
}

#[test]
fn a_rival_that_costs_the_same_has_even_odds_and_margins_multiply() {
    let at = |margin| odds(&Rival { instead: Instead::Nothing, margin }, &Costs::default());
    assert_eq!(at(0.0), 1.0);
    assert!(at(1.0) < 1.0);
    assert!((at(1.0) * at(2.0) - at(3.0)).abs() < 1e-6);
}

#[test]
fn only_the_moves_of_a_gap_are_inferred_and_only_those_with_another_order_are_doubted() {
    let mut log = boards("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4");
    log.drain(3..5);
    let [game] = &games(&log)[..] else { panic!("one game") };
    let plies = |has: fn(&RecordedMove) -> bool| -> Vec<_> {
        (1..).zip(&game.moves).filter(|(_, mv)| has(mv)).map(|(ply, _)| ply).collect()
    };
    assert_eq!(plies(|mv| mv.inferred), [3, 4]);
    assert_eq!(plies(|mv| !mv.is_certain()), [3, 5]);
}

#[test]
fn a_mate_outranks_the_kings_signal() {
    let mut log = boards("f3 e5 g4 Qh4#");
    // Both kings on light squares of the centre say that White has won.
    log.push("rnb2bnr/pppp1ppp/8/3kp3/4K1Pq/5P2/PPPPP2P/RNBQ1BNR".parse().unwrap());
    let [game] = &games(&log)[..] else { panic!("one game") };
    assert_eq!((game.moves.len(), game.result), (4, Some(Score::BlackWins)));
}

#[test]
fn an_illegal_move_that_stands_is_a_gap_in_one_game() {
    let mut log = boards("e4 e5 Nf3 Nc6");
    let fen = "r1bqkbnr/pppp1ppp/2n5/4pN2/4P3/8/PPPP1PPP/RNBQKB1R b KQkq - 0 3";
    let mut position: board_core::Position = fen.parse().unwrap();
    log.push(*position.placement());
    for word in ["d6", "d3", "Nf6", "Be2", "Be6", "O-O"] {
        position.play(position.parse_move(word).unwrap()).unwrap();
        log.push(*position.placement());
    }
    let [game] = &games(&log)[..] else { panic!("one game") };
    let found: Vec<_> = game.parts().iter().map(|part| (part.moves.len(), part.status)).collect();
    assert_eq!(found, [(4, Status::Broken), (6, Status::Complete)]);
}

#[test]
fn a_log_that_ends_with_the_pieces_put_away_gains_no_move() {
    let mut log = boards("e4 d5 Nc3 Nf6 Nf3 e5 d4 Nc6 Bg5 Bg4");
    log.push(board_core::Placement::default());
    let [game] = &games(&log)[..] else { panic!("one game") };
    assert_eq!((game.moves.len(), game.status), (10, Status::Complete));
}
