//! The tokens of JSON, and of the lists and dictionaries that Python prints.

use std::borrow::Cow;

use cli_support::Place;

pub(super) enum Lexeme<'a> {
    Open {
        is_object: bool,
    },
    Close {
        is_object: bool,
    },
    Key(Cow<'a, str>),
    /// A string's text, or a bare word such as a number.
    Scalar(Cow<'a, str>),
    /// A string that its line does not close.
    Unclosed,
}

/// Where a structure begins in a line of other text. Brackets around words, as in `[DEBUG]`, and
/// around a bare placement are not one.
pub(super) fn find_start(line: &str) -> Option<usize> {
    line.match_indices(['{', '[']).map(|(at, _)| at).find(|&at| {
        let rest = line[at + 1..].trim_start();
        let first_item =
            rest.find(|c: char| !c.is_ascii_alphanumeric()).map_or(rest, |end| &rest[..end]);
        let is_list = rest[first_item.len()..].starts_with(',')
            && (first_item.starts_with(|c: char| c.is_ascii_digit())
                || matches!(first_item, "null" | "None" | "true" | "false"));
        let is_key = line[at..].starts_with('{')
            && !first_item.is_empty()
            && rest[first_item.len()..].starts_with(':');
        // A doubled quote is CSV's escape, which is left to the reader of tables.
        let is_escaped = rest.starts_with("\"\"") && rest[2..].starts_with(char::is_alphanumeric);
        rest.is_empty()
            || (rest.starts_with(['{', '[', '(', '"', '\'']) && !is_escaped)
            || is_list
            || is_key
    })
}

/// The lexemes of one line. Commas are optional, as they are in what NumPy prints.
pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: u64,
    column: u32,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(line: u64, text: &'a str) -> Self {
        Self { rest: text, line, column: 1 }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(super) fn advance(&mut self, len: usize) -> Place {
        let (taken, rest) = self.rest.split_at(len);
        let place =
            Place { line: self.line, column: self.column, width: taken.chars().count() as u32 };
        (self.rest, self.column) = (rest, self.column + place.width);
        place
    }

    fn string(&mut self, quote: u8) -> (Option<Cow<'a, str>>, Place) {
        let (rest, mut end) = (self.rest, 1);
        // Typographic quotes within a string have been folded to plain ones, so a quote only
        // closes it where a separator follows.
        let closes = |end: usize| {
            rest.as_bytes()[end] == quote
                && matches!(
                    rest.as_bytes()[end + 1..].trim_ascii_start(),
                    [] | [b',' | b':' | b']' | b'}' | b')' | b'\'', ..]
                        | [b'"', b'A'..=b'z' | b'.' | b' ', ..]
                )
        };
        while end < rest.len() && !closes(end) {
            end += if rest.as_bytes()[end] == b'\\' { 2 } else { 1 };
        }
        if end >= rest.len() {
            return (None, self.advance(rest.len()));
        }
        let text = &rest[1..end];
        let unescaped = text
            .contains('\\')
            .then(|| serde_json::from_str::<String>(&format!("\"{text}\"")).ok())
            .flatten();
        (Some(unescaped.map_or(text.into(), Cow::from)), self.advance(end + 1))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (Lexeme<'a>, Place);

    fn next(&mut self) -> Option<Self::Item> {
        let is_gap = |c: char| c.is_ascii_whitespace() || matches!(c, ',' | ':');
        self.advance(self.rest.len() - self.rest.trim_start_matches(is_gap).len());
        let (text, place) = match *self.rest.as_bytes().first()? {
            byte @ (b'{' | b'[' | b'(') => {
                return Some((Lexeme::Open { is_object: byte == b'{' }, self.advance(1)));
            }
            byte @ (b'}' | b']' | b')') => {
                return Some((Lexeme::Close { is_object: byte == b'}' }, self.advance(1)));
            }
            quote @ (b'"' | b'\'') => self.string(quote),
            _ => {
                let word = &self.rest[..self
                    .rest
                    .find(|c| is_gap(c) || "{[(}])".contains(c))
                    .unwrap_or(self.rest.len())];
                (Some(word.into()), self.advance(word.len()))
            }
        };
        let lexeme = match text {
            Some(key) if self.rest.trim_ascii_start().starts_with(':') => Lexeme::Key(key),
            Some(text) => Lexeme::Scalar(text),
            None => Lexeme::Unclosed,
        };
        Some((lexeme, place))
    }
}
