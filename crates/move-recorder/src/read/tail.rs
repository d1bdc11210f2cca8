//! The cells at the end of a line, whatever stands before them.

use super::row::{self, Shape};
use super::token::Token;
use super::{brackets, inline, parts, span};

/// No line of a diagram is longer.
const LONGEST_LINE: usize = 1000;

/// What must be known of a line before its cells can be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Form {
    /// How many words follow them.
    suffix_words: usize,
    /// They are the bits of a number that does not say what it is.
    pub(super) radix: Option<u32>,
}

impl Form {
    /// The forms besides the default. Only the initial position can show that a log has one.
    pub(super) fn unusual() -> impl Iterator<Item = Self> {
        let suffixed = (1..=3).map(|suffix_words| Self { suffix_words, radix: None });
        suffixed.chain([2, 16, 10].map(|radix| Self { suffix_words: 0, radix: Some(radix) }))
    }
}

/// The 8 or 64 cells at the end of a line, and the words before them.
pub(super) struct Tail<'a> {
    pub(super) form: Form,
    line: &'a str,
    pub(super) prefix: Vec<&'a str>,
    pub(super) cells: Vec<&'a str>,
    /// The byte at which the cells begin, and how many words they are written in.
    pub(super) start: usize,
    pub(super) words: usize,
}

pub(super) fn distinct<'a>(cells: &[&'a str]) -> Vec<&'a str> {
    let mut symbols = cells.to_vec();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

pub(super) fn tokens(cells: &[&str]) -> Option<Vec<Token>> {
    cells.iter().map(|cell| Token::parse(cell)).collect()
}

/// Whether the cells of a board show nothing, since its eight lines are alike. Written file by file, so
/// are those of the initial position, which has two pieces at each end.
pub(super) fn is_blank(cells: &[&str]) -> bool {
    let first = &cells[..8];
    let is_file = (0..8).all(|at| (first[at] == first[0]) == matches!(at, 0 | 1 | 6 | 7));
    !is_file && cells.chunks(8).all(|line| line == first)
}

fn are_cells(cells: &[&str]) -> bool {
    cells.iter().all(|cell| Token::parse(cell).is_some()) || distinct(cells).len() <= 2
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
    pub(super) fn of(line: &'a str) -> Option<Self> {
        Self::in_form(line, Form::default())
    }

    pub(super) fn in_form(line: &'a str, form: Form) -> Option<Self> {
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
        words.truncate(words.len().checked_sub(form.suffix_words)?);
        let mut cells = Vec::with_capacity(64);
        let mut longest = None;
        for (index, word) in words.iter().enumerate().rev() {
            unpack(word, form.radix, &mut cells);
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
        let is_remark = inline::find(&line[..start]).next().is_some();
        (!is_remark).then_some(Self { form, line, prefix: words, cells, start, words: cell_words })
    }

    /// The last number before the cells, if it is one digit.
    pub(super) fn number(&self) -> Option<u8> {
        let mut numbers = self.line[..self.start].rsplit(|c: char| !c.is_ascii_digit());
        let number = numbers.find(|number| !number.is_empty())?;
        if number.len() == 1 { number.parse().ok() } else { None }
    }

    /// Whether the readers that need no dialect find the same cells.
    pub(super) fn is_plain(&self) -> bool {
        let is_same = match row::classify(self.line, false) {
            Shape::Row(row) => row.cells.ok().map(Vec::from) == tokens(&self.cells),
            Shape::Squares(_) => true,
            _ => false,
        };
        is_same || brackets::is_nested(self.line) || inline::find(self.line).next().is_some()
    }
}
