//! Repair with times that are coarse, or that are not the times of the play.

use board_core::{Placement, Square};
use move_recorder::{Game, Options, ReadOptions, Reader, Recorder, Score};

use xtask::testing::boards_of;

const MOVES: &str = "e4 d5 exd5 Nf6 Bb5+ c6 dxc6 Qb6 cxb7+ Kd8 bxa8=Q e5 Nf3 e4 d4 exd3 O-O";

fn repair(text: &str) -> Game {
    let mut recorder = Recorder::new(Options::repairing()).unwrap();
    Reader::new(text.as_bytes(), &ReadOptions::default())
        .for_each(|event| recorder.handle(&event.unwrap()));
    let [game] = recorder.finish().try_into().unwrap();
    game
}

fn moves(game: &Game) -> String {
    game.plies().map(|ply| ply.san.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_times_of_a_program_that_reads_photographs_cost_no_move() {
    let spellings: [fn(&Placement) -> String; 2] =
        [Placement::to_string, |board| format!("{:#018x}", board.occupied().0)];
    for spelling in spellings {
        for step in [0.0, 0.001, 0.05, 0.3] {
            let time = |index: u8| 100.0 + step * f64::from(index);
            let line = |(board, index)| format!("{:.3} {}\n", time(index), spelling(board));
            let game = repair(&boards_of(MOVES).iter().zip(0..).map(line).collect::<String>());
            assert_eq!(moves(&game), MOVES, "{step} seconds apart");
            assert_eq!(game.moves[16].time(), Some((17_000.0 * step).round() / 1000.0));
        }
    }
}

#[test]
fn the_kings_signal_within_one_whole_second() {
    let mut text: String = boards_of(MOVES)
        .iter()
        .zip(10..)
        .map(|(board, minute)| format!("12:{minute}:00 {board}\n"))
        .collect();
    let mut board = boards_of(MOVES)[17];
    let square = |name: &str| name.parse::<Square>().unwrap();
    // The black king goes to d5, and the white king to e4.
    for (from, to) in [("d8", "d5"), ("g1", "e4")] {
        let king = board.get(square(from)).unwrap();
        board.clear(square(from).into());
        text += &format!("12:30:00 {board}\n");
        board.set(square(to), king);
        text += &format!("12:30:00 {board}\n");
    }
    let game = repair(&text);
    assert_eq!((moves(&game), game.result), (MOVES.to_owned(), Some(Score::WhiteWins)));
}
