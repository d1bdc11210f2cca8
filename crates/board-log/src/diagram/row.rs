//! One line of a diagram: a rank, a border, the letters of the files, or none of these.

use std::borrow::Cow;
use std::ops::Range;

use arrayvec::ArrayVec;

use crate::span;
use crate::token::Token;

/// A line with more words than this is no diagram, nor a whole board with some other columns.
const MOST_WORDS: usize = 96;
/// The ways to number the rows of a diagram. The first has rank 1 on top.
pub(crate) const NUMBERINGS: [[u8; 8]; 4] = [
    [1, 2, 3, 4, 5, 6, 7, 8],
    [8, 7, 6, 5, 4, 3, 2, 1],
    [0, 1, 2, 3, 4, 5, 6, 7],
    [7, 6, 5, 4, 3, 2, 1, 0],
];

pub(crate) enum Shape {
    /// Nothing, or only separators: as many as eight blank cells have, or fewer.
    Blank {
        has_eight_cells: bool,
    },
    Border,
    Files {
        h_first: bool,
    },
    Row(Row),
    /// A whole board.
    Squares(Vec<Token>),
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) cells: Result<[Token; 8], Flaw>,
    /// The digit beside it.
    pub(crate) label: Option<u8>,
    /// Its cells have nothing between them.
    pub(crate) is_packed: bool,
    /// The bytes of the row, or of its flaw.
    pub(crate) bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Flaw {
    Length(usize),
    /// The cell with this index holds this text.
    Code(usize, String),
}

impl Row {
    pub(crate) fn plain(cells: Result<[Token; 8], Flaw>, bytes: Range<usize>) -> Self {
        Self { cells, label: None, is_packed: false, bytes }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cells
            .as_ref()
            .is_ok_and(|cells| cells.iter().all(|cell| matches!(cell, Token::Empty(_))))
    }
}

type Words<'a> = ArrayVec<&'a str, MOST_WORDS>;

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

fn is_wrapping(c: char) -> bool {
    matches!(c, ' ' | '\t' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}' | '`')
}

/// Some words, unless there are too many.
fn collect<'a>(words: impl Iterator<Item = &'a str>) -> Option<Words<'a>> {
    let mut all = Words::new();
    for word in words {
        all.try_push(word).ok()?;
    }
    Some(all)
}

/// Splits at bars, commas, semicolons or tabs, where a blank is a cell, or else at spaces.
fn words(line: &str) -> Option<Words<'_>> {
    if line.matches(is_bar).nth(5).is_some() {
        return between_bars(line);
    }
    if let Some(separator) =
        [',', ';', '\t'].into_iter().find(|&c| line.matches(c).nth(5).is_some())
    {
        let columns = in_columns(line, separator)?;
        // In a typed rank, a space may stand for one of the separators.
        if columns.len() >= 8 || columns.contains(&"") {
            return Some(columns);
        }
    }
    let is_gap = |c| is_wrapping(c) || is_bar(c) || matches!(c, ',' | ';');
    collect(line.split(is_gap).filter(|word| !word.is_empty()))
}

/// The cells of a frame. What lies outside it is none.
fn between_bars(line: &str) -> Option<Words<'_>> {
    let mut words = collect(line.split(is_bar).map(|word| word.trim_matches(is_wrapping)))?;
    if words.len() > 8 && words[0].is_empty() {
        words.remove(0);
    }
    if line.trim_end().ends_with(is_bar) {
        words.pop();
    }
    Some(words)
}

/// The cells of a spreadsheet's row, without the blank ones that only pad it.
fn in_columns(line: &str, separator: char) -> Option<Words<'_>> {
    let mut words = collect(line.split(separator).map(|word| word.trim_matches(is_wrapping)))?;
    let are_bits = words.iter().all(|word| matches!(*word, "" | "0" | "1"));
    let is_label = |word: &str| !are_bits && label(word).is_some();
    // Where empty squares have a mark of their own, no blank is a cell.
    let is_mark =
        |word: &&str| !word.is_empty() && matches!(Token::parse(word), Some(Token::Empty(_)));
    let is_full = words.iter().filter(|word| !word.is_empty() && !is_label(word)).count() >= 8;
    if words.len() < 64 && (is_full || words.iter().skip(1).any(is_mark)) {
        words.retain(|word| !word.is_empty());
    }
    let labels = usize::from(is_label(words.first()?));
    // A whole board with blank cells may end in one, and have any columns before it, such as its time.
    let others = || words.iter().take_while(|word| Token::parse(word).is_none()).count();
    let columns = match words.get(..64) {
        Some(board) if board.contains(&"") => 64 + labels.max(others()),
        Some(_) => 64 + labels,
        None => 8 + labels,
    };
    while words.len() > columns && words.last() == Some(&"") {
        words.pop();
    }
    Some(words)
}

/// A line with a dot in each blank box of a rank such as `[X][ ]` or `(O) ( )`.
pub(crate) fn with_boxes_filled(line: &str) -> Cow<'_, str> {
    let has_boxes = memchr::memchr2(b'[', b'(', line.as_bytes()).is_some()
        && (line.contains("[ ]") || line.contains("( )"))
        && ["][", "] [", ")(", ") ("].iter().any(|joint| line.matches(joint).count() >= 7);
    if has_boxes { line.replace("[ ]", "[.]").replace("( )", "(.)").into() } else { line.into() }
}

pub(crate) fn label(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [digit @ b'0'..=b'8'] | [digit @ b'0'..=b'8', b':' | b'.'] => Some(digit - b'0'),
        _ => None,
    }
}

/// What a line is. Within a diagram, `expects_row` lets a more damaged row count as one.
pub(crate) fn classify(line: &str, expects_row: bool) -> Shape {
    if line.chars().all(|c| is_wrapping(c) || matches!(c, ',' | ';')) {
        return Shape::Blank { has_eight_cells: line.matches([',', ';', '\t']).count() >= 7 };
    }
    let otherwise = || {
        let is_frame =
            |c: char| matches!(c, '-' | '+' | '=' | '|' | ':' | '_' | '`' | ' ' | '\t' | '─'..='╿');
        // Between ranks, a border with a crossing for each file may have any prefix.
        let prefix = line.trim_end_matches(is_frame);
        let crossings = || line[prefix.len()..].matches(['+', '|', '┼', '╋', '╬']).count();
        let is_border = prefix.is_empty() || (expects_row && crossings() >= 7);
        if is_border { Shape::Border } else { Shape::Text }
    };
    let Some(words) = words(line) else { return otherwise() };
    let spells = |files: &str| {
        words
            .iter()
            .flat_map(|word| word.bytes())
            .map(|byte| byte.to_ascii_lowercase())
            .eq(files.bytes())
    };
    if spells("abcdefgh") || spells("hgfedcba") {
        return Shape::Files { h_first: spells("hgfedcba") };
    }
    if words.len() >= 64 {
        return squares(&words).map_or_else(otherwise, Shape::Squares);
    }
    let row = packed(line, &words, expects_row).or_else(|| spaced(line, &words, expects_row));
    row.map_or_else(otherwise, Shape::Row)
}

/// The 64 cells among some words. A frame number of 0 or 1 in front looks like one more.
fn squares(words: &[&str]) -> Option<Vec<Token>> {
    let tokens: Vec<_> = words.iter().map(|word| Token::parse(word)).collect();
    let run = tokens.split(Option::is_none).find(|run| (64..=66).contains(&run.len()))?;
    run[run.len() - 64..].iter().copied().collect()
}

/// The cells of a rank, or what is wrong with them. `code` gives the text of one.
pub(crate) fn rank(
    tokens: &[Option<Token>],
    code: impl FnOnce(usize) -> String,
) -> Result<[Token; 8], Flaw> {
    let tokens: [_; 8] = tokens.try_into().map_err(|_| Flaw::Length(tokens.len()))?;
    match tokens.iter().position(Option::is_none) {
        Some(index) => Err(Flaw::Code(index, code(index))),
        None => Ok(tokens.map(Option::unwrap_or_default)),
    }
}

/// Takes the rank's number off either end of a row of `cells` words.
fn unlabelled<'a>(mut words: &'a [&'a str], cells: usize) -> (Option<u8>, &'a [&'a str]) {
    let mut found = None;
    let is_label =
        |word: &str, words: &[&str]| label(word).filter(|&digit| digit > 1 || words.len() > cells);
    // A 1 at one end may be a cell; a number that cannot be one goes first.
    let ends_labelled = words.last().and_then(|word| label(word)) > Some(1);
    if let [first, rest @ ..] = words
        && let Some(digit) = is_label(first, &words[usize::from(ends_labelled)..])
    {
        (found, words) = (Some(digit), rest);
    }
    if let [rest @ .., last] = words
        && let Some(digit) = is_label(last, words)
    {
        (found, words) = (Some(digit), rest);
    }
    (found, words)
}

/// Whether ten words are the number of a board, that of a rank, and its cells, as a table gives them.
fn has_board_number(words: &[&str]) -> bool {
    let &[board, rank, .., last] = words else { return false };
    let is_last_a_cell = board != last && label(last).is_none_or(|digit| digit < 2);
    words.len() == 10 && board.parse::<u64>().is_ok() && label(rank).is_some() && is_last_a_cell
}

/// Where eight cells start that have something else before or after them: a time, say, or a remark.
fn start_among_remarks(words: &[&str], tokens: &[Option<Token>]) -> Option<usize> {
    let start = tokens.windows(8).position(|run| run.iter().all(Option::is_some))?;
    let is_remark = |word: &&str| word.len() > 2 || label(word).is_some();
    (words.len() > 8 && words.get(start + 8).is_none_or(is_remark)).then_some(start)
}

/// Whether enough of some words are cells for them to be a rank, damaged or not.
fn is_rank(words: &[&str], tokens: &[Option<Token>], expects_row: bool) -> bool {
    let good = tokens.iter().flatten().count();
    let blank = words.iter().filter(|word| word.is_empty()).count();
    // A title in the first column of a spreadsheet has seven blank cells after it.
    if good == blank && good < tokens.len() {
        return false;
    }
    if expects_row {
        return good >= 2 && 2 * good >= tokens.len();
    }
    let is_ornament = tokens.len() != 8
        && tokens.iter().all(|&token| token == tokens[0] && !token.is_some_and(Token::is_piece));
    good >= 5 && 4 * good >= 3 * tokens.len() && !is_ornament
}

/// A row with a word for each cell.
fn spaced(line: &str, words: &[&str], expects_row: bool) -> Option<Row> {
    let last = words.last().and_then(|word| label(word));
    let (mut number, mut words) = unlabelled(&words[usize::from(has_board_number(words))..], 8);
    let tokens: ArrayVec<_, MOST_WORDS> = words.iter().map(|word| Token::parse(word)).collect();
    let mut tokens = &tokens[..];
    if let Some(start) = start_among_remarks(words, tokens) {
        if start > 0 {
            // After bits, a digit that seemed a label may be the last cell. Only all eight ranks can tell.
            let has_bits = words.iter().skip(start + 1).all(|word| matches!(*word, "0" | "1"));
            let trailing = if has_bits && number == last { last } else { None };
            number = label(words[start - 1]).or(trailing);
        }
        words = &words[start..start + 8];
        tokens = &tokens[start..start + 8];
    } else if !is_rank(words, tokens, expects_row) {
        return None;
    }
    let cells = rank(tokens, |index| words[index].chars().take(20).collect());
    let bytes = match cells {
        Err(Flaw::Code(index, _)) => span(line, words[index]),
        _ => span(line, words.first()?).start..span(line, words.last()?).end,
    };
    Some(Row { cells, label: number, is_packed: false, bytes })
}

/// A row such as `rnbqkbnr`, `00101100` or `BRBNBBBQBKBBBNBR`.
fn packed(line: &str, words: &[&str], expects_row: bool) -> Option<Row> {
    let (label, &[word]) = unlabelled(words, 1) else { return None };
    // Sixteen dashes or digits by themselves are a rule or a mask.
    let has_letters = word.bytes().any(|byte| byte != b'-' && !byte.is_ascii_digit());
    let tokens: ArrayVec<_, 17> =
        if word.len() == 16 && word.is_ascii() && (has_letters || expects_row) {
            (0..8).map(|index| Token::parse(&word[2 * index..][..2])).collect()
        } else {
            word.chars().take(17).map(Token::from_char).collect()
        };
    let good = tokens.iter().flatten().count();
    let pieces = tokens.iter().flatten().filter(|token| token.is_piece()).count();
    let is_mixed = pieces > 0
        && tokens.iter().flatten().any(|token| matches!(token, Token::Color(_) | Token::Occupied));
    let is_row = match tokens.len() {
        6..=10 if expects_row => good + 1 >= tokens.len(),
        8 => good == 8 && !is_mixed,
        7 | 9 => good == tokens.len() && pieces > 1 && !is_mixed,
        _ => false,
    };
    let cells = rank(&tokens, |index| word.chars().skip(index).take(1).collect());
    is_row.then(|| Row { cells, label, is_packed: true, bytes: span(line, word) })
}
