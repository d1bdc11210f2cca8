//! The cells at the end of a line, whatever stands before them.

use crate::brackets;
use crate::diagram::row::{self, Shape};
use crate::lines::placement;
use crate::masks::parts;
use crate::span;
use crate::token::Token;

/// No line of a diagram is longer.
const LONGEST_LINE: usize = 1000;

/// A king in centipawns is `-20000`.
const LONGEST_NUMBER: usize = 6;

/// The radixes of a bare number for each rank. Only the initial position can show that a log has one.
pub(crate) const RADIXES: [u32; 3] = [2, 16, 10];

/// The 8 or 64 cells at the end of a line, and the words before them.
pub(crate) struct Tail<'a> {
    /// The cells are the bits of a number that does not say what it is.
    pub(crate) radix: Option<u32>,
    line: &'a str,
    pub(crate) prefix: Vec<&'a str>,
    pub(crate) cells: Vec<&'a str>,
    /// The byte at which the cells begin, and how many words they are written in.
    pub(crate) start: usize,
    pub(crate) words: usize,
}

pub(crate) fn distinct<'a>(cells: &[&'a str]) -> Vec<&'a str> {
    let mut symbols = cells.to_vec();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

pub(crate) fn tokens(cells: &[&str]) -> Option<Vec<Token>> {
    cells.iter().map(|cell| Token::parse(cell)).collect()
}

/// Whether the cells of a board show nothing, since its eight lines are alike. Written file by file, so
/// are those of the initial position, which has two pieces at each end.
pub(crate) fn is_blank(cells: &[&str]) -> bool {
    let first = &cells[..8];
    let is_file = (0..8).all(|at| (first[at] == first[0]) == matches!(at, 0 | 1 | 6 | 7));
    !is_file && cells.chunks(8).all(|line| line == first)
}

fn are_cells(cells: &[&str]) -> bool {
    let is_number = |cell: &&str| cell.len() <= LONGEST_NUMBER && cell.parse::<i64>().is_ok();
    cells.iter().all(is_number)
        || cells.iter().all(|cell| Token::parse(cell).is_some())
        || distinct(cells).len() <= 2
}

/// Adds the cells of a word, last first: the bits of a byte, the characters of a packed rank, or else
/// the word itself.
fn unpack<'a>(word: &'a str, radix: Option<u32>, cells: &mut Vec<&'a str>) {
    let letters = || word.split_inclusive(|_| true).rev();
    let byte = match radix {
        Some(radix) => parts::byte(word, radix),
        None => parts::marked_byte(word),
    };
    if let Some(byte) = byte {
        cells.extend((0..8).map(|bit| if byte >> bit & 1 == 1 { "1" } else { "0" }));
    } else if matches!(word.chars().count(), 8 | 64) && are_cells(&letters().collect::<Vec<_>>()) {
        cells.extend(letters());
    } else {
        cells.push(word);
    }
}

impl<'a> Tail<'a> {
    pub(crate) fn of(line: &'a str) -> Option<Self> {
        Self::in_radix(line, None)
    }

    pub(crate) fn in_radix(line: &'a str, radix: Option<u32>) -> Option<Self> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        // Python prints the bytes from a port as `b'...\r\n'`.
        let text = line.trim_end_matches([' ', '\'']);
        let text = text.strip_suffix(r"\n").unwrap_or(text);
        let text = text.strip_suffix(r"\r").unwrap_or(text);
        // Angles may frame a message. Otherwise they are arrows, whose dash is no cell.
        let angles = if text.ends_with('>') { "<>" } else { "" };
        let is_gap =
            |c: char| c.is_whitespace() || ",;|:=/[](){}\"'".contains(c) || angles.contains(c);
        let mut words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let mut cells = Vec::with_capacity(64);
        let mut longest = None;
        for (index, word) in words.iter().enumerate().rev() {
            unpack(word, radix, &mut cells);
            if matches!(cells.len(), 8 | 64) && are_cells(&cells) {
                longest = Some((index, cells.len()));
            }
        }
        let (first, count) = longest?;
        cells.truncate(count);
        cells.reverse();
        let start = span(line, words[first]).start;
        let cell_words = words.drain(first..).len();
        // What follows a board is a remark on it.
        let is_remark = placement::find(&line[..start]).next().is_some();
        (!is_remark).then_some(Self { radix, line, prefix: words, cells, start, words: cell_words })
    }

    /// The last number before the cells, if it is one digit.
    pub(crate) fn number(&self) -> Option<u8> {
        let mut numbers = self.line[..self.start].rsplit(|c: char| !c.is_ascii_digit());
        let number = numbers.find(|number| !number.is_empty())?;
        if number.len() == 1 { number.parse().ok() } else { None }
    }

    /// Whether the readers that need no dialect find the same cells.
    pub(crate) fn is_plain(&self) -> bool {
        let is_same = match row::classify(self.line, false) {
            Shape::Row(row) => row.cells.ok().map(Vec::from) == tokens(&self.cells),
            Shape::Squares(_) => true,
            _ => false,
        };
        is_same || brackets::is_nested(self.line) || placement::find(self.line).next().is_some()
    }
}
