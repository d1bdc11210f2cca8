//! The entries of one line.

use std::ops::Range;

use boardwalk_text::span;

use crate::TableError;
use crate::table::cell;

/// The words of a line and their bytes. A blank between two commas or semicolons is an empty
/// word, except at either end of the line, where spreadsheets leave them.
pub(crate) fn words(line: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let is_padding = |c: char| matches!(c, ' ' | '\t' | '"' | '\'');
    let body = line.trim_matches(|c| is_padding(c) || matches!(c, ',' | ';'));
    body.split([',', ';']).filter(move |_| !body.is_empty()).flat_map(move |field| {
        let blank = field.chars().all(is_padding).then_some(&field[..0]);
        field
            .split(is_padding)
            .filter(|word| !word.is_empty())
            .chain(blank)
            .map(move |word| (word, span(line, word)))
    })
}

/// An integer, perhaps written `3.0`. One too large for the type saturates.
pub(crate) fn integer(word: &str) -> Option<i64> {
    let whole = word
        .split_once('.')
        .filter(|(_, zeros)| matches!(*zeros, "0" | "00"))
        .map_or(word, |(whole, _)| whole);
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| whole.parse().unwrap_or(i64::MAX))
}

/// Reads a row however it is spaced and quoted. An error comes with the bytes at fault.
pub(crate) fn read_any(
    line: &str,
    squares: u32,
    cells: &mut Vec<u32>,
) -> Result<(), (TableError, Range<usize>)> {
    cells.clear();
    for (word, bytes) in words(line) {
        let quoted = || word.chars().take(30).collect();
        let error = match integer(word).map(|entry| cell(entry, squares)) {
            Some(Ok(cell)) => {
                cells.push(cell);
                continue;
            }
            Some(Err(_)) => TableError::OutOfRange { target: quoted(), squares },
            None if word.is_empty() => TableError::BlankEntry,
            None => TableError::NotANumber(quoted()),
        };
        return Err((error, bytes));
    }
    Ok(())
}
