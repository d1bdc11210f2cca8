//! The formats that hold only moves.

use std::io::{self, Write};

use board_core::{CastlingSide, Piece};

use crate::Game;

pub(crate) fn record(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let truth = |is_so: bool| if is_so { " True" } else { " False" };
    let mut line = String::new();
    for ply in game.plies() {
        let mv = ply.recorded.mv;
        line.clear();
        match mv.castling_side() {
            Some(CastlingSide::King) => line += "King-Side-Castling",
            Some(CastlingSide::Queen) => line += "Queen-Side-Castling",
            None => {
                let promotion =
                    mv.promotion().map_or("--", |role| Piece::new(mv.piece().color, role).code());
                line += mv.piece().code();
                line.extend(
                    [mv.from(), mv.to()]
                        .into_iter()
                        .flat_map(|square| [' ', square.file().char(), square.rank().char()]),
                );
                line.extend([
                    truth(mv.is_capture()),
                    " ",
                    promotion,
                    truth(ply.san.is_check()),
                    truth(ply.san.is_mate()),
                ]);
            }
        }
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}

pub(crate) fn san(game: &Game, out: &mut impl Write) -> io::Result<()> {
    game.plies()
        .try_for_each(|ply| write!(out, "{}{}", if ply.number > 1 { " " } else { "" }, ply.san))
}

pub(crate) fn uci(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::with_capacity(6 * game.moves.len());
    for recorded in &game.moves {
        line.push(b' ');
        recorded.mv.uci(game.variant.castling()).append_to(&mut line);
    }
    out.write_all(if game.earlier_plies == 0 { line.trim_ascii_start() } else { &line })
}
