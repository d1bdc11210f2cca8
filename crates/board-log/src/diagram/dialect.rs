//! Diagrams as home-made boards print them: with any text before a rank, in any two symbols, or in signed numbers.

use crate::diagram::row::{self, Flaw, Row, Shape};
use crate::diagram::tail::{RADIXES, Tail, distinct, is_blank};
use crate::masks;
use crate::signed::Numbering;
use crate::token::Token;

/// Numbers that are wrong in so many squares of the initial position are something else.
const TOO_WRONG: u32 = 4;

#[derive(Debug)]
pub(crate) struct Dialect {
    radix: Option<u32>,
    /// What the cells stand for, if they are signed numbers.
    numbering: Option<Numbering>,
    /// The symbols for a piece and for none, unless they are usual ones.
    pub(crate) alphabet: Option<[String; 2]>,
    /// How many words stand before the cells, and how many the cells are written in.
    prefix_words: usize,
    cell_words: usize,
    /// Whether the last number before a rank is its number.
    is_numbered: bool,
    /// Whether it names its pieces, and does not only show where they are.
    pub(crate) names_pieces: bool,
}

/// The mask of cells that are full or not, with the first as its highest bit.
fn occupancy(cells: impl Iterator<Item = bool>) -> u64 {
    cells.fold(0, |mask, is_full| mask << 1 | u64::from(is_full))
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
    let mask = |full| occupancy(cells.iter().map(|&cell| cell == full));
    let mut orders = [[first, second], [second, first]].into_iter();
    Some(orders.find(|&[full, _]| masks::is_initial(mask(full)))?.map(str::to_owned))
}

impl Dialect {
    /// The dialect in which some lines are one board.
    pub(crate) fn of(board: &[Tail<'_>]) -> Option<Self> {
        let cells: Vec<_> = board.iter().flat_map(|tail| tail.cells.clone()).collect();
        let numbers: Option<Vec<_>> = board.iter().map(Tail::number).collect();
        let alphabet = alphabet(&cells);
        let signed: Option<Vec<_>> = cells.iter().map(|cell| cell.parse().ok()).collect();
        let numbering = signed.and_then(|numbers| Numbering::of_initial(&numbers));
        let is_piece = |cell: &&str| Token::parse(cell).is_some_and(Token::is_piece);
        let dialect = Self {
            radix: board.last()?.radix,
            numbering,
            names_pieces: numbering.is_some() || (alphabet.is_none() && cells.iter().any(is_piece)),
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

    /// The dialect in which some lines are nearest to the initial position, if it has a bare number for each
    /// rank and no reader could do without it.
    pub(crate) fn of_numbers(lines: &[&str]) -> Option<Self> {
        let read = |radix: Option<u32>| {
            let tails = lines.iter().map(|line| Tail::in_radix(line, radix));
            let board: Vec<_> = tails.collect::<Option<_>>()?;
            let dialect = Self::of(&board)?;
            let is_full = |cell: &&str| !matches!(dialect.token(cell), Some(Token::Empty(_)));
            let cells = board.iter().flat_map(|tail| &tail.cells);
            let amiss = masks::amiss(occupancy(cells.map(is_full)))?;
            Some((amiss, dialect, board))
        };
        let readings = [None].into_iter().chain(RADIXES.map(Some)).filter_map(read);
        let (amiss, dialect, board) = readings.min_by_key(|(amiss, ..)| *amiss)?;
        let is_needed = dialect.alphabet.is_some() || !board.iter().all(Tail::is_plain);
        (is_needed && amiss < TOO_WRONG && dialect.radix.is_some()).then_some(dialect)
    }

    pub(crate) fn is_signed(&self) -> bool {
        self.numbering.is_some()
    }

    pub(crate) fn token(&self, cell: &str) -> Option<Token> {
        if let Some(numbering) = self.numbering {
            return numbering.token(cell.parse().ok()?);
        }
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
        let is_number = self.radix.is_some();
        match tail.prefix.len() as isize - self.prefix_words as isize {
            _ if tail.words != self.cell_words => None,
            // Many a caption ends in a number too, so its prefix must be that of a rank.
            0 if is_number && self.is_numbered && tail.number().is_none() => None,
            0 => Some(Ok(tokens)),
            _ if is_number => None,
            // A logger's prefix may stand before the first rank alone.
            1.. if !ends_in_cell => Some(Ok(tokens)),
            1 if is_spaced_rank => Some(Err(Flaw::Length(9))),
            -1 if is_spaced_rank && !tail.prefix.is_empty() => Some(Err(Flaw::Length(7))),
            _ => None,
        }
    }

    /// The rank or the board that a line is, and the text before it.
    pub(crate) fn read<'a>(&self, line: &'a str) -> Option<(Shape, &'a str)> {
        let Some(tail) = Tail::in_radix(line, self.radix) else {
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
pub(crate) fn ends_in_border(line: &str) -> bool {
    let last = line.split_whitespace().next_back().unwrap_or_default();
    last.len() > 8 && matches!(row::classify(last, false), Shape::Border)
}
