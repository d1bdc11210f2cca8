//! One line of a diagram: a rank, a border, the letters of the files, or none of these.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::span;
use super::token::Token;

/// A line with more words than this is no diagram, nor a whole board with some other columns.
const MOST_WORDS: usize = 96;
const LONGEST_PREFIX: usize = 100;

pub(super) enum Shape {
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
pub(super) struct Row {
    pub(super) cells: Result<[Token; 8], Flaw>,
    /// The digit beside it.
    pub(super) label: Option<u8>,
    /// Its cells have nothing between them.
    pub(super) is_packed: bool,
    /// Some other text stands before it.
    pub(super) is_prefixed: bool,
    /// The bytes of the row, or of its flaw.
    pub(super) bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Flaw {
    Length(usize),
    /// The cell with this index holds this text.
    Code(usize, String),
}

impl Row {
    pub(super) fn plain(cells: Result<[Token; 8], Flaw>, bytes: Range<usize>) -> Self {
        Self { cells, label: None, is_packed: false, is_prefixed: false, bytes }
    }
}

type Words<'a> = ArrayVec<&'a str, MOST_WORDS>;

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

fn is_wrapping(c: char) -> bool {
    matches!(c, ' ' | '\t' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}' | '`')
}

/// Splits at bars, commas, semicolons or tabs, where a blank is a cell, or else at spaces.
fn words(line: &str) -> Option<Words<'_>> {
    fn collect<'a>(words: impl Iterator<Item = &'a str>) -> Option<Words<'a>> {
        let mut all = Words::new();
        words.into_iter().try_for_each(|word| all.try_push(word).ok()).map(|()| all)
    }
    let separators: [fn(char) -> bool; 4] = [is_bar, |c| c == ',', |c| c == ';', |c| c == '\t'];
    let Some(index) =
        separators.iter().position(|separator| line.matches(separator).nth(5).is_some())
    else {
        return collect(
            line.split(|c| is_wrapping(c) || is_bar(c) || matches!(c, ',' | ';'))
                .filter(|word| !word.is_empty()),
        );
    };
    let mut words =
        collect(line.split(separators[index]).map(|word| word.trim_matches(is_wrapping)))?;
    // Where empty squares have a mark of their own, a blank is only padding.
    let is_mark =
        |word: &&str| !word.is_empty() && matches!(Token::parse(word), Some(Token::Empty(_)));
    let is_bit = |word: &&str| matches!(*word, "0" | "1");
    let are_bits = words.iter().all(|word| word.is_empty() || is_bit(word));
    let is_cell = |word: &&&str| !word.is_empty() && (are_bits || label(word).is_none());
    let is_full = words.iter().filter(is_cell).count() >= 8;
    if index > 0 && words.len() < 64 && (is_full || words.iter().skip(1).any(is_mark)) {
        words.retain(|word| !word.is_empty());
    }
    // What lies outside a frame is no cell, and a spreadsheet pads its rows on the right.
    if index == 0 && words.len() > 8 && words[0].is_empty() {
        words.remove(0);
    }
    if index == 0 && line.trim_end().ends_with(is_bar) && words.last() == Some(&"") {
        words.pop();
    }
    let cells = if words.len() >= 64 { 64 } else { 8 }
        + usize::from(label(words.first()?).is_some() && !are_bits);
    while index > 0 && words.len() > cells && words.last() == Some(&"") {
        words.pop();
    }
    Some(words)
}

fn label(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [digit @ b'0'..=b'8'] | [digit @ b'0'..=b'8', b':' | b'.'] => Some(digit - b'0'),
        _ => None,
    }
}

/// The bytes from one word to a later one.
fn between(line: &str, first: &str, last: &str) -> Range<usize> {
    span(line, first).start..span(line, last).end
}

/// What a line is if it `may_have_prefix`, such as `Row 3:` or a logger's `INFO:root:`.
pub(super) fn classify_prefixed(line: &str, expects_row: bool, may_have_prefix: bool) -> Shape {
    let ends = line.match_indices([':', '=', '>', ']', '|', ' ']).map(|(at, _)| at + 1);
    let noise = line.len()
        - line.trim_start_matches(|c: char| !c.is_ascii() && Token::from_char(c).is_none()).len();
    let is_word = |word: &str| word.contains(char::is_alphabetic) && Token::parse(word).is_none();
    for end in
        [noise].into_iter().chain(ends).take_while(|&end| may_have_prefix && end < LONGEST_PREFIX)
    {
        let (prefix, rest) = line.split_at(end);
        let mut words =
            prefix.rsplit(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let (last, other) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let rank = rank_named(&format!("{other}{last}")).or(rank_named(last));
        // After a space it must be clear that no cell is being passed over.
        let is_prefix = match prefix.trim_end().ends_with([':', '=', '>', ']']) {
            true => prefix.contains(char::is_alphabetic) || prefix.len() > 4,
            false => {
                rank.is_some() || (last.len() > 2 && is_word(last)) || (end == noise && end > 0)
            }
        };
        match if is_prefix { classify(rest, expects_row) } else { Shape::Text } {
            Shape::Row(row) if row.cells.is_ok() && !rest.contains([':', '=']) => {
                let bytes = end + row.bytes.start..end + row.bytes.end;
                return Shape::Row(Row {
                    label: rank.or(row.label),
                    is_prefixed: true,
                    bytes,
                    ..row
                });
            }
            Shape::Squares(tokens) => return Shape::Squares(tokens),
            _ => {}
        }
    }
    classify(line, expects_row)
}

/// The digit of `row3` or `R3`.
fn rank_named(word: &str) -> Option<u8> {
    let (name, digit) = word.split_at_checked(word.len().checked_sub(1)?)?;
    label(digit).filter(|_| {
        ["r", "row", "rank", "line"].iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}

/// What a line is. Within a diagram, `expects_row` lets a more damaged row count as one.
pub(super) fn classify(line: &str, expects_row: bool) -> Shape {
    if line.chars().all(|c| is_wrapping(c) || matches!(c, ',' | ';')) {
        return Shape::Blank { has_eight_cells: line.matches([',', ';', '\t']).count() >= 7 };
    }
    let otherwise = || {
        let is_frame =
            |c: char| matches!(c, '-' | '+' | '=' | '|' | ':' | '_' | '`' | ' ' | '\t' | '─'..='╿');
        if line.chars().all(is_frame) { Shape::Border } else { Shape::Text }
    };
    let Some(words) = words(line) else { return otherwise() };
    for (letters, h_first) in [("abcdefgh", false), ("hgfedcba", true)] {
        if words
            .iter()
            .flat_map(|word| word.bytes())
            .map(|byte| byte.to_ascii_lowercase())
            .eq(letters.bytes())
        {
            return Shape::Files { h_first };
        }
    }
    if words.len() >= 64 {
        let tokens: Vec<_> = words.iter().map(|word| Token::parse(word)).collect();
        let run = tokens.split(Option::is_none).find(|run| run.len() >= 64);
        // A frame number of 0 or 1 in front looks like a cell.
        return run.filter(|run| run.len() <= 66).map_or_else(otherwise, |run| {
            Shape::Squares(run[run.len() - 64..].iter().flatten().copied().collect())
        });
    }
    let row = if words.len() <= 3 { packed(line, &words, expects_row) } else { None };
    row.or_else(|| spaced(line, &words, expects_row)).map_or_else(otherwise, Shape::Row)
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

fn spaced(line: &str, words: &[&str], expects_row: bool) -> Option<Row> {
    // A table may give the board's number before the rank's.
    let is_numbered = matches!(words, [board, rank, _, _, _, _, _, _, _, last] if board.parse::<u64>().is_ok() && label(rank).is_some() && board != last && label(last).is_none_or(|digit| digit < 2));
    let (label, cells) = unlabelled(&words[usize::from(is_numbered)..], 8);
    let tokens: ArrayVec<_, MOST_WORDS> = cells.iter().map(|word| Token::parse(word)).collect();
    // Eight cells with something else before or after them: a time, say, or a remark.
    let is_remark = |word: &str| word.len() > 2 || self::label(word).is_some();
    if tokens.len() > 8
        && let Some(start) = tokens.windows(8).position(|run| run.iter().all(Option::is_some))
    {
        let (before, after) =
            (start.checked_sub(1).map(|index| cells[index]), cells.get(start + 8).copied());
        if before.is_none_or(|word| Token::parse(word).is_none()) && after.is_none_or(is_remark) {
            let run = std::array::from_fn(|index| tokens[start + index].unwrap_or(Token::Unknown));
            let label = before.and_then(self::label).or(label.filter(|_| start == 0));
            return Some(Row {
                label,
                ..Row::plain(Ok(run), between(line, cells[start], cells[start + 7]))
            });
        }
    }
    let good = tokens.iter().flatten().count();
    let written = cells
        .iter()
        .zip(&tokens)
        .filter(|(word, token)| !word.is_empty() && token.is_some())
        .count();
    let is_ornament = tokens.len() != 8
        && !expects_row
        && tokens.iter().all(|&token| token == tokens[0] && !token.is_some_and(Token::is_piece));
    let is_row = if expects_row {
        good >= 2 && 2 * good >= tokens.len()
    } else {
        good >= 5 && 4 * good >= 3 * tokens.len()
    };
    // A title in the first column of a spreadsheet has seven blank cells after it.
    if !is_row || is_ornament || (written == 0 && good < tokens.len()) {
        return None;
    }
    let mut bytes = between(line, cells.first()?, cells.last()?);
    let cells = match tokens.iter().position(Option::is_none) {
        _ if tokens.len() != 8 => Err(Flaw::Length(tokens.len())),
        Some(index) => {
            bytes = between(line, cells[index], cells[index]);
            Err(Flaw::Code(index, cells[index].chars().take(20).collect()))
        }
        None => Ok(std::array::from_fn(|index| tokens[index].unwrap_or(Token::Unknown))),
    };
    Some(Row { cells, label, is_packed: false, is_prefixed: false, bytes })
}

/// A row such as `rnbqkbnr`, `00101100` or `BRBNBBBQBKBBBNBR`.
fn packed(line: &str, words: &[&str], expects_row: bool) -> Option<Row> {
    let (label, &[word]) = unlabelled(words, 1) else { return None };
    let tokens: ArrayVec<_, 17> = match word.len() {
        16 if word.is_ascii()
            && word.bytes().any(|byte| byte != b'-' && !byte.is_ascii_digit()) | expects_row =>
        {
            (0..8).map(|index| Token::parse(&word[2 * index..][..2])).collect()
        }
        _ => word.chars().take(17).map(Token::from_char).collect(),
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
    let cells = match tokens.iter().position(Option::is_none) {
        _ if tokens.len() != 8 => Err(Flaw::Length(tokens.len())),
        Some(index) => Err(Flaw::Code(index, word.chars().skip(index).take(1).collect())),
        None => Ok(std::array::from_fn(|index| tokens[index].unwrap_or(Token::Unknown))),
    };
    is_row.then(|| Row {
        cells,
        label,
        is_packed: true,
        is_prefixed: false,
        bytes: span(line, word),
    })
}
