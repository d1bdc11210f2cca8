//! `pgn-reader-replay FILE` prints what `atomic-sim replay` prints for games of standard chess.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};

/// The positions since the last capture or pawn move.
struct Replay(Vec<Chess>);

impl Visitor for Replay {
    type Tags = ();
    type Movetext = (Chess, usize);
    type Output = Option<(Chess, usize)>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, Self::Movetext> {
        self.0.clear();
        ControlFlow::Continue((Chess::default(), 0))
    }

    fn san(
        &mut self,
        (position, plies): &mut Self::Movetext,
        san: SanPlus,
    ) -> ControlFlow<Self::Output> {
        let Ok(mv) = san.san.to_move(position) else { return ControlFlow::Break(None) };
        if mv.is_zeroing() {
            self.0.clear();
        } else {
            self.0.push(position.clone());
        }
        position.play_unchecked(mv);
        *plies += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, end: Self::Movetext) -> Self::Output {
        Some(end)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut reader = Reader::new(std::fs::File::open(std::env::args().nth(1).ok_or("no file")?)?);
    let (mut replay, mut out, mut number) = (Replay(Vec::new()), BufWriter::new(io::stdout()), 0);
    while let Some(end) = reader.read_game(&mut replay)? {
        let (position, plies) = end.ok_or("an illegal move")?;
        let ending = match () {
            () if position.is_checkmate() => "checkmate\t-",
            () if position.is_stalemate() => "stalemate\t-",
            () if position.is_insufficient_material() => "ongoing\tinsufficient",
            () if replay.0.iter().filter(|earlier| **earlier == position).count() >= 2 => {
                "ongoing\trepetition"
            }
            () if position.halfmoves() >= 100 => "ongoing\tfifty-moves",
            () => "ongoing\t-",
        };
        number += 1;
        writeln!(
            out,
            "{number}\t{plies}\t{}\t{ending}",
            Fen::from_position(&position, EnPassantMode::Legal)
        )?;
    }
    Ok(out.flush()?)
}
