//! Parses, validates, plays and prints each line "FEN MOVE" of standard input.

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::variant::Atomic;
use shakmaty::{CastlingMode, EnPassantMode, Position, PositionError};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut input, mut out) = (
        io::BufReader::with_capacity(1 << 16, io::stdin()),
        BufWriter::with_capacity(1 << 16, io::stdout()),
    );
    let (mut line, mut answer) = (String::new(), Vec::new());
    while input.read_line(&mut line)? > 0 {
        let (fen, uci) = line.trim_end().rsplit_once(' ').ok_or("no move")?;
        let position =
            Fen::from_ascii(fen.as_bytes())?.into_position::<Atomic>(CastlingMode::Standard);
        let mut position = position.or_else(PositionError::ignore_impossible_check)?;
        position.play_unchecked(UciMove::from_ascii(uci.as_bytes())?.to_move(&position)?);
        Fen::from_position(&position, EnPassantMode::Legal).append_ascii_to(&mut answer);
        answer.push(b'\n');
        out.write_all(&answer)?;
        line.clear();
        answer.clear();
    }
    Ok(out.flush()?)
}
