//! `atomic-movegen-perft FEN DEPTH`

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mut board = atomic_movegen::Board::from_fen(&arguments[1]).expect("a FEN");
    println!("{}", atomic_movegen::perft(&mut board, arguments[2].parse().expect("a depth")));
}
