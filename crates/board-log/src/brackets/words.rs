//! Where a word or a string ends, so that the brackets within one are not counted.

use boardwalk_text::fold;
use memchr::memchr2;
use nom::bytes::complete::take_till1;
use nom::combinator::fail;
use nom::{IResult, Parser};

/// Commas are optional, as they are in what NumPy prints.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | ':' | '=')
}

/// A quote within it, as in `b'text'`, opens no string.
pub(crate) fn word(input: &str) -> IResult<&str, &str> {
    take_till1(|c| is_gap(c) || matches!(c, '{' | '[' | '(' | ')' | ']' | '}')).parse(input)
}

/// The end of the next `quote` from byte `at` on that is not escaped.
#[inline(always)]
pub(crate) fn after_quote(input: &str, quote: u8, mut at: usize) -> Option<usize> {
    let bytes = input.as_bytes();
    loop {
        let rest = bytes.get(at..)?;
        // Most strings are one square, for which a vector search is slower.
        let near = rest.iter().take(4).position(|&byte| byte == quote || byte == b'\\');
        at += near.or_else(|| memchr2(quote, b'\\', rest))?;
        if bytes[at] != b'\\' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// A string with its quotes. Scripts that print their own JSON leave quotes within it unescaped, so a
/// quote only closes it where a separator, another string or the end of a line follows.
#[inline(always)]
pub(crate) fn string(input: &str) -> IResult<&str, &str> {
    let mut at = 1;
    while let Some(end) = after_quote(input, input.as_bytes()[0], at) {
        let (string, rest) = input.split_at(end);
        if rest.starts_with(',') || may_follow_string(rest) {
            return Ok((rest, string));
        }
        at = end;
    }
    fail().parse(input)
}

fn may_follow_string(text: &str) -> bool {
    let is_separator = |c| matches!(c, ',' | ':' | '=' | ']' | '}' | ')' | '\'' | '\n');
    let is_blank = |c: char| c.is_ascii_whitespace() && c != '\n';
    let mut rest = text.chars().map(fold);
    match rest.next() {
        None => true,
        Some('"') => matches!(rest.next(), Some('A'..='z' | '.' | ' ')),
        Some(c) if is_blank(c) => {
            rest.find(|&c| !is_blank(c)).is_none_or(|c| is_separator(c) || c == '"')
        }
        Some(c) => is_separator(c),
    }
}

/// A folded line with its well-formed strings as they were `written`, so that typographic quotes and the
/// like within them stay text.
pub(crate) fn unfold_strings(folded: &str, written: &str) -> String {
    let mut line = String::with_capacity(written.len());
    let mut string_end = 0;
    for ((at, as_written), as_folded) in written.char_indices().zip(folded.chars()) {
        if at >= string_end
            && matches!(as_written, '"' | '\'')
            && !line.ends_with(|c: char| c.is_alphanumeric() || c == '\\')
            && let Some(end) = after_quote(written, as_written as u8, at + 1)
            && may_follow_string(&written[end..])
        {
            string_end = end;
        }
        line.push(if at < string_end { as_written } else { as_folded });
    }
    line
}
