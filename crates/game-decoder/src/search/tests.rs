//! The search by itself, on boards whose best reading can be reasoned out.

use board_core::{Placement, Standard};

use super::*;

/// The first board of a game, and the board after each move.
pub(crate) fn boards(moves: &str) -> Vec<Placement> {
    let mut position = Position::<Standard>::initial();
    let mut boards = vec![*position.placement()];
    for word in moves.split_whitespace() {
        position.play(position.parse_move(word).unwrap()).unwrap();
        boards.push(*position.placement());
    }
    boards
}

pub(crate) fn starts() -> Starts<Standard> {
    Starts::new(game_record::Variant::Standard, None, None)
}

/// The readings that the search gives up along the way, and the one that it ends with.
pub(crate) fn readings(boards: &[Placement]) -> Vec<Story<Standard>> {
    let mut search = Search::new(starts(), Device::default(), None);
    let mut readings = Vec::new();
    for (&board, number) in boards.iter().zip(1..) {
        readings.extend(search.see(&Observation { number, ..board.into() }));
    }
    readings.extend(search.reading(None, true).map(|(reading, _)| reading));
    readings
}

fn moves(reading: &Story<Standard>) -> Vec<String> {
    reading.steps().iter().filter_map(|line| Some(line.san()?.to_string())).collect()
}

const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4";

#[test]
fn a_lifted_piece_and_a_missing_board_cost_no_move() {
    let mut log = boards(ITALIAN);
    log.remove(6);
    let mut lifted = log[2];
    lifted.clear("g1".parse::<board_core::Square>().unwrap().into());
    log.insert(3, lifted);
    let [reading] = &readings(&log)[..] else { panic!("one game") };
    assert_eq!(moves(reading).join(" "), ITALIAN);
}

#[test]
fn the_other_order_of_a_gap_is_a_rival_of_its_first_move() {
    let mut log = boards(ITALIAN);
    log.drain(3..5);
    let [reading] = &readings(&log)[..] else { panic!("one game") };
    let third = reading.steps()[3];
    let rivals = third.rivals.iter().filter_map(|rival| match rival.instead {
        Instead::Move(_, san) => Some(san),
        _ => None,
    });
    let sans: Vec<_> = third.san().into_iter().chain(rivals).map(|san| san.to_string()).collect();
    assert!(["Nf3", "Bc4"].iter().all(|san| sans.iter().any(|found| found == san)), "{sans:?}");
}

#[test]
fn a_game_is_given_up_once_the_next_is_well_under_way() {
    let next = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5";
    let found = readings(&[boards(ITALIAN), boards(next)].concat());
    let found: Vec<_> = found.iter().map(|reading| moves(reading).join(" ")).collect();
    assert_eq!(found, [ITALIAN, next]);
}
