//! `gigachess-perft FEN DEPTH`

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let board = gigachess::fen::parse_fen(&arguments[1]).expect("a FEN");
    println!("{}", board.perft(arguments[2].parse().expect("a depth")));
}
