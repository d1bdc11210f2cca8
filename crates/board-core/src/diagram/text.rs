//! Diagrams for a terminal.

use super::Diagram;
use crate::{File, Rank, Square};

/// The diagrams side by side, in the letters of FEN. `[ ]` marks the ends of an arrow, `( )` a
/// circle and `< >` a highlight.
///
/// `colored` only makes the marked squares bold and green. Pieces keep the terminal's own
/// colours, so the picture reads the same on dark and light themes.
pub fn text(diagrams: &[Diagram], colored: bool) -> String {
    let line = |part: &dyn Fn(&Diagram) -> String| {
        diagrams.iter().map(part).collect::<Vec<_>>().join("    ").trim_end().to_owned() + "\n"
    };
    let mut out = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        out += &line(&|diagram| {
            format!(
                "{rank} {}",
                File::ALL.map(|file| diagram.cell(Square::new(file, rank), colored)).concat()
            )
        });
    }
    out + &line(&|_| "   a  b  c  d  e  f  g  h ".to_owned())
}

impl Diagram {
    fn cell(&self, square: Square, colored: bool) -> String {
        let letter =
            match (self.placement.get(square), self.discs.map(|discs| discs.contains(square))) {
                (Some(piece), _) => piece.char(),
                (None, [true, true]) => 'x',
                (None, [true, false]) => 'O',
                (None, [false, true]) => 'o',
                (None, _) if self.unknown.contains(square) => '?',
                (None, _) => '.',
            };
        let marked = if self.circles.contains(square) {
            format!("({letter})")
        } else if self.arrows.iter().any(|arrow| arrow.from == square || arrow.to == square) {
            format!("[{letter}]")
        } else if self.highlights.contains(square) {
            format!("<{letter}>")
        } else {
            return format!(" {letter} ");
        };
        if colored { format!("\x1b[1;32m{marked}\x1b[0m") } else { marked }
    }
}
