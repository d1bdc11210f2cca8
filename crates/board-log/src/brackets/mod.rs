//! Where lists and objects begin and end, by their brackets alone.

pub(crate) mod words;

use crate::{MAX_DEPTH, ReadErrorKind};

/// A list or an object of this many bytes is no board, so it is read in pieces.
pub(crate) const LARGE: usize = 128 << 10;

/// A list or an object that is open: where its bracket is, and where its latest item begins.
#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) bracket: usize,
    pub(crate) item: usize,
    pub(crate) is_object: bool,
}

/// What comes after some text that has been followed.
pub(crate) enum Next {
    Line,
    /// Another record, or another piece of a large one.
    Piece,
    /// A string that its line does not close.
    OpenString,
    /// A bracket that cannot stand there.
    Fault(ReadErrorKind),
}

/// Keeps the open `levels` up to date through some text, which begins at byte `offset` of its record.
/// Says how far it got.
pub(crate) fn follow(levels: &mut Vec<Level>, text: &str, offset: usize) -> (usize, Next) {
    let mut at = text.len() - text.trim_ascii_start().len();
    while let Some(&byte) = text.as_bytes().get(at) {
        let is_object = matches!(byte, b'{' | b'}');
        let mut length = 1;
        match byte {
            b'{' | b'[' | b'(' if levels.len() == MAX_DEPTH => {
                return (at, Next::Fault(ReadErrorKind::TooDeep));
            }
            b'{' | b'[' | b'(' => {
                levels.push(Level { bracket: offset + at, item: offset + at + 1, is_object })
            }
            b'}' | b']' | b')' | b',' => {
                if byte != b',' && levels.pop_if(|level| level.is_object == is_object).is_none() {
                    let mismatch = "this bracket does not match the one that is open";
                    return (at, Next::Fault(ReadErrorKind::Json(mismatch)));
                }
                let Some(level) = levels.last_mut() else { return (at + 1, Next::Piece) };
                level.item = offset + at + 1;
                if level.item - level.bracket > LARGE {
                    return (at + 1, Next::Piece);
                }
            }
            b'"' | b'\'' => match words::string(&text[at..]) {
                Ok((_, string)) => length = string.len(),
                Err(_) => return (at, Next::OpenString),
            },
            b' ' => {}
            _ => length = words::word(&text[at..]).map_or(1, |(_, word)| word.len()),
        }
        at += length;
    }
    (at, Next::Line)
}

/// Whether every structure that starts in some text ends in it.
pub(crate) fn are_closed(mut text: &str) -> bool {
    let mut levels = Vec::new();
    while let Some(start) = find_start(text) {
        text = &text[start..];
        text = &text[follow(&mut levels, text, 0).0..];
        if !levels.is_empty() {
            return false;
        }
    }
    true
}

/// Where a structure begins in a line of other text. Brackets around words, as in `[DEBUG]`, and
/// around a bare placement are not one.
pub(crate) fn find_start(line: &str) -> Option<usize> {
    (0..line.len()).filter(|&at| matches!(line.as_bytes()[at], b'{' | b'[')).find(|&at| {
        let rest = line[at + 1..].trim_start();
        let (first, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
        let is_value = first.starts_with(|c: char| c.is_ascii_digit())
            || matches!(first, "null" | "None" | "true" | "false");
        let is_key = line[at..].starts_with('{') && !first.is_empty() && after.starts_with(':');
        // A doubled quote is CSV's escape, and a bracket at the end of some noise is more of it.
        let is_escaped =
            rest.strip_prefix("\"\"").is_some_and(|text| text.starts_with(char::is_alphanumeric));
        let is_noise = line[..at].ends_with(|c: char| !c.is_ascii() || c.is_control() && c != '\t');
        (rest.is_empty() && !is_noise)
            || (rest.starts_with(['{', '[', '(', '"', '\'']) && !is_escaped)
            || (is_value && after.starts_with(','))
            || is_key
    })
}

/// Whether a structure begins in a line, with another within it.
pub(crate) fn is_nested(line: &str) -> bool {
    find_start(line).is_some_and(|start| line[start + 1..].contains(['[', '{']))
}
