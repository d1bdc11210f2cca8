//! `show`: a picture of a blast.

use std::io::Write;

use atomic_sim::Atomic;
use board_core::Castling;
use board_core::diagram::{self, Diagram};
use cli_support::Console;

use crate::play::answer_arguments;

pub(crate) fn show(
    words: &[String],
    svg: bool,
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<()> {
    let Some(answer) = answer_arguments(words, castling, console)? else { return Ok(()) };
    let mut diagrams = vec![Diagram::new(*answer.board.placement())];
    let mut caption = String::new();
    if let Some((before, mv)) = answer.last {
        let exploded = before.casualties::<Atomic>(mv);
        diagrams
            .insert(0, Diagram::new(before).arrow(mv.from(), mv.to()).circles(exploded.occupied()));
        let victims: Vec<_> =
            exploded.iter().map(|(square, piece)| format!("{}{square}", piece.char())).collect();
        caption = match victims.len() {
            0 => format!("\n{} explodes nothing.\n", mv.uci(castling)),
            count => {
                format!("\n{} explodes {count} pieces: {}.\n", mv.uci(castling), victims.join(" "))
            }
        };
    }
    let picture = if svg {
        diagram::svg(&diagrams)
    } else {
        diagram::text(&diagrams, console.is_colored()) + &caption
    };
    Ok(console.out.write_all(picture.as_bytes())?)
}
