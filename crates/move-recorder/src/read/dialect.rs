//! Diagrams as home-made boards print them: with any text before a rank, or in any two symbols.

use super::row::{self, Flaw, Row, Shape};
use super::token::Token;
use super::{brackets, inline, mask, parts, span};

/// No line of such a board is longer.
const LONGEST_LINE: usize = 1000;
/// In so many squares the initial position is wrong if a word beside each rank is taken for a cell.
const SHIFTED: u32 = 4;

/// What must be known of a line before its cells can be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Form {
    /// How many words follow them.
    suffix_words: usize,
    /// They are the bits of a number that does not say what it is.
    radix: Option<u32>,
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
    form: Form,
    line: &'a str,
    prefix: Vec<&'a str>,
    pub(super) cells: Vec<&'a str>,
    /// The byte at which the cells begin, and how many words they are written in.
    start: usize,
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
    if let Some(byte) = radix.map_or(parts::marked_byte(word), |radix| parts::byte(word, radix)) {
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
    fn number(&self) -> Option<u8> {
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

#[derive(Debug)]
pub(super) struct Dialect {
    form: Form,
    /// The symbols for a piece and for none, unless they are usual ones.
    pub(super) alphabet: Option<[String; 2]>,
    /// How many words stand before the cells, and how many the cells are written in.
    prefix_words: usize,
    cell_words: usize,
    /// Whether the last number before a rank is its number.
    is_numbered: bool,
    /// Whether it names its pieces, and does not only show where they are.
    pub(super) names_pieces: bool,
}

/// Of two unusual symbols, the one that stands where the initial position has pieces, and the other.
fn alphabet(cells: &[&str]) -> Option<[String; 2]> {
    let [first, second] = distinct(cells)[..] else { return None };
    let is_usual = |full, empty| {
        matches!(
            (Token::parse(full), Token::parse(empty)),
            (Some(Token::One | Token::Occupied), Some(Token::Empty(_)))
        )
    };
    if is_usual(first, second) || is_usual(second, first) {
        return None;
    }
    let mask = |full| cells.iter().fold(0, |mask, &cell| mask << 1 | u64::from(cell == full));
    let mut orders = [[first, second], [second, first]].into_iter();
    Some(orders.find(|&[full, _]| mask::is_initial(mask(full)))?.map(str::to_owned))
}

impl Dialect {
    /// The dialect in which some lines are one board. It keeps the symbols of the one `before`.
    pub(super) fn of(board: &[Tail<'_>], before: Option<&Self>) -> Option<Self> {
        let cells: Vec<_> = board.iter().flat_map(|tail| tail.cells.clone()).collect();
        let numbers: Option<Vec<_>> = board.iter().map(Tail::number).collect();
        let alphabet = alphabet(&cells).or_else(|| before?.alphabet.clone());
        let is_piece = |cell: &&str| Token::parse(cell).is_some_and(Token::is_piece);
        let dialect = Self {
            form: board.last()?.form,
            names_pieces: alphabet.is_none() && cells.iter().any(is_piece),
            alphabet,
            prefix_words: board.last()?.prefix.len(),
            cell_words: board.last()?.words,
            is_numbered: numbers
                .is_some_and(|numbers| row::NUMBERINGS.iter().any(|known| *known == *numbers)),
        };
        let fits = board.iter().all(|tail| matches!(dialect.tokens(tail), Some(Ok(_))));
        let is_even = board[1..].iter().all(|tail| tail.prefix.len() == dialect.prefix_words);
        (fits && is_even && cells.len() == 64 && !is_blank(&cells)).then_some(dialect)
    }

    /// The dialect in which some lines are nearest to the initial position, if it is an unusual one and no
    /// reader could do without it.
    pub(super) fn of_unusual(lines: &[&str]) -> Option<Self> {
        let read = |form: Form| {
            let tails = lines.iter().map(|line| Tail::in_form(line, form));
            let board: Vec<_> = tails.collect::<Option<_>>()?;
            let dialect = Self::of(&board, None)?;
            let is_full = |cell| !matches!(dialect.token(cell), Some(Token::Empty(_)));
            let cells = board.iter().flat_map(|tail| &tail.cells);
            let amiss =
                mask::amiss(cells.fold(0, |mask, cell| mask << 1 | u64::from(is_full(cell))))?;
            Some((amiss, dialect, board))
        };
        let readings = [Form::default()].into_iter().chain(Form::unusual()).filter_map(read);
        let (amiss, dialect, board) = readings.min_by_key(|(amiss, ..)| *amiss)?;
        let is_needed = dialect.alphabet.is_some() || !board.iter().all(Tail::is_plain);
        (is_needed && amiss < SHIFTED && dialect.form != Form::default()).then_some(dialect)
    }

    fn token(&self, cell: &str) -> Option<Token> {
        match &self.alphabet {
            Some([full, _]) if cell == full => Some(Token::Occupied),
            Some([_, empty]) => (cell == empty).then_some(Token::Empty('.')),
            None => Token::parse(cell),
        }
    }

    /// The cells of a line in this dialect. With a word more or less before them, it has another
    /// number of cells than it seems to.
    fn tokens(&self, tail: &Tail<'_>) -> Option<Result<Vec<Token>, Flaw>> {
        let tokens: Vec<_> =
            tail.cells.iter().map(|cell| self.token(cell)).collect::<Option<_>>()?;
        let ends_in_cell = tail.prefix.last().is_some_and(|word| self.token(word).is_some());
        let is_spaced_rank = self.cell_words == 8 && tokens.len() == 8;
        match tail.prefix.len() as isize - self.prefix_words as isize {
            _ if tail.words != self.cell_words => None,
            0 => Some(Ok(tokens)),
            // A logger's prefix may stand before the first rank alone.
            1.. if !ends_in_cell => Some(Ok(tokens)),
            1 if is_spaced_rank => Some(Err(Flaw::Length(9))),
            -1 if is_spaced_rank && !tail.prefix.is_empty() => Some(Err(Flaw::Length(7))),
            _ => None,
        }
    }

    /// The rank or the board that a line is, and the text before it.
    pub(super) fn read<'a>(&self, line: &'a str) -> Option<(Shape, &'a str)> {
        let Some(tail) = Tail::in_form(line, self.form) else {
            return ends_in_border(line).then_some((Shape::Border, ""));
        };
        let prefix = &line[..tail.start];
        let cells = match self.tokens(&tail)?.map(Vec::try_into) {
            Ok(Ok(rank)) => Ok(rank),
            Ok(Err(board)) => return Some((Shape::Squares(board), prefix)),
            Err(flaw) => Err(flaw),
        };
        let label = if self.is_numbered && cells.is_ok() { tail.number() } else { None };
        let row = Row { label, ..Row::plain(cells, tail.start..line.trim_end().len()) };
        Some((Shape::Row(row), prefix))
    }
}

/// Whether a line is a border between ranks, with whatever prefix.
pub(super) fn ends_in_border(line: &str) -> bool {
    let last = line.split_whitespace().next_back().unwrap_or_default();
    last.len() > 8 && matches!(row::classify(last, false), Shape::Border)
}
