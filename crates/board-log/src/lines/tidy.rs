//! A fast path for runs of boards as programs write them: bare placements and FENs, and two-letter
//! grids. What it declines is left to the scanner, which reads the same lines alike.

use board_core::{Grid, Placement};
use boardwalk_text::{LineBuffer, Place};

use crate::bookmark;
use crate::lines::placement;
use crate::{Hints, Observation};

/// More than a placement of 71 bytes and its fields.
const LONGEST_FEN: usize = 128;

/// What the fields after a placement say, if there are any, and their length.
#[inline(always)]
fn fields(rest: &[u8]) -> Option<(Option<Hints>, usize)> {
    if rest.first() != Some(&b' ') {
        return Some((None, 0));
    }
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-');
    let fields = &rest[..rest.iter().take_while(is_plain).count()];
    if fields.len() > 28 || fields.ends_with(b" ") {
        return None;
    }
    Some((Some(placement::hints(fields)?), fields.len()))
}

/// Reads text that is exactly a placement or a FEN.
pub(crate) fn fen(text: &str) -> Option<Observation> {
    if !text.bytes().take(9).any(|byte| byte == b'/') {
        return None;
    }
    // With spaces after it, the text is long enough to be read with vector instructions.
    let mut padded = [b' '; LONGEST_FEN];
    padded.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    let (placement, length) = Placement::from_ascii_prefix(&padded)?;
    let (hints, fields) = fields(&text.as_bytes()[length..])?;
    (length + fields == text.len()).then(|| Observation { hints, ..placement.into() })
}

/// Reads the next line, if it is exactly a placement or a FEN, into an observation that holds nothing else.
#[inline(always)]
pub(crate) fn placement(lines: &mut LineBuffer, board: &mut Observation) -> Option<()> {
    lines.take_if(
        1,
        #[inline(always)]
        |number, ahead| {
            let (placement, length) = Placement::from_ascii_prefix(ahead)?;
            let (hints, fields) = fields(&ahead[length..])?;
            board.hints = hints;
            board.cells.pieces = placement;
            board.bookmark = bookmark::at(Place::new(number, 1, length));
            Some(length + fields)
        },
    )
}

/// The same for the next eight lines, if they are a grid as `Grid` writes it.
#[inline(always)]
pub(crate) fn grid(lines: &mut LineBuffer, board: &mut Observation) -> Option<()> {
    lines.take_if(
        8,
        #[inline(always)]
        |number, ahead| {
            let (Grid(placement), length) = Grid::from_ascii_prefix(ahead)?;
            board.hints = None;
            board.cells.pieces = placement;
            let rank_lines = [7, 6, 5, 4, 3, 2, 1, 0];
            board.bookmark = bookmark::of_diagram(Place::new(number, 1, 23), rank_lines);
            Some(length)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ReadOptions, Reader};

    #[test]
    fn a_field_is_read_as_a_line_is() {
        for rest in ["", " b", " w KQkq -", " b - e3 12 40", " x", " w - - 0 1 ", ".png", " w/8"] {
            let text = format!("8/8/8/3k4/8/8/4P3/K7{rest}");
            let place = Place::default();
            let plain: Vec<_> =
                placement::find(&text).map(|found| found.into_board(place).unwrap()).collect();
            let fast = fen(&text).map(|fen| Observation { bookmark: bookmark::at(place), ..fen });
            assert_eq!(fast.is_some(), !rest.ends_with(['x', ' ', 'g', '8']), "{text}");
            assert!(fast.is_none_or(|fast| plain == [fast]), "{text}");
        }
    }

    #[test]
    fn it_reads_what_the_scanner_reads() {
        let grid = Grid("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R".parse().unwrap());
        let fens = "8/8/8/3k4/8/8/4P3/K7\n8/8/8/3k4/4P3/8/8/K7 b - e3 12 40\n8/8/8/3k4/8/8/4P3/K7 w KQkq -\n";
        for (text, boards) in
            [(fens.repeat(3), 9), (format!("{}\n{grid}\n", Grid(Placement::INITIAL)).repeat(4), 8)]
        {
            // A space at the end of each line keeps it off the fast path.
            let [fast, windows, plain] = ["\n", "\r\n", " \n"].map(|ending| {
                let text = text.replace('\n', ending);
                Reader::new(text.as_bytes(), &ReadOptions::default())
                    .map(Result::unwrap)
                    .collect::<Vec<_>>()
            });
            assert_eq!((fast.len(), &fast, &windows), (boards, &plain, &plain));
        }
    }
}
