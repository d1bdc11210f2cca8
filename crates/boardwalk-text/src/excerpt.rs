//! Places in an input, and the text around them made safe to show.

use std::ops::Range;

/// How many characters are shown before a place, and in all.
const BEFORE: usize = 60;
const WIDTH: usize = 110;

/// Some characters of one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The column of the first character, from 1.
    pub column: u32,
    /// The number of characters.
    pub width: u32,
}

impl Place {
    /// The place of `width` characters from a column.
    #[inline]
    pub fn new(line: u64, column: usize, width: usize) -> Self {
        Self { line, column: column as u32, width: width as u32 }
    }

    /// The place of some bytes of `text`, which is line number `line`.
    pub fn of(line: u64, text: &str, bytes: Range<usize>) -> Self {
        let count = |range: Range<usize>| text.get(range).map_or(0, chars);
        Self::new(line, count(0..bytes.start) + 1, count(bytes))
    }

    /// The empty place after some text that begins here, and whose lines end with LF.
    pub fn after(self, text: &str) -> Self {
        let Some(last) = memchr::memrchr(b'\n', text.as_bytes()) else {
            return Self::new(self.line, self.column as usize + chars(text), 0);
        };
        let earlier = memchr::memchr_iter(b'\n', &text.as_bytes()[..last]).count();
        Self::new(self.line + earlier as u64 + 1, chars(&text[last..]), 0)
    }
}

fn chars(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

/// The bytes of `text` that `part` covers, which must be a slice of it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A line, shortened and with control characters escaped, and the part of it that is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// What is shown of the line.
    pub text: String,
    /// The bytes of that which are at fault.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// The part of `line` around `place`.
    pub fn new(line: &str, place: Place) -> Self {
        let start = (place.column as usize).saturating_sub(1);
        let skipped = start.saturating_sub(BEFORE);
        let mut chars = line.chars().skip(skipped);
        let mut text = String::from(if skipped > 0 { "..." } else { "" });
        let mut take = |count: usize| {
            chars.by_ref().take(count).for_each(|c| push_printable(&mut text, c));
            text.len()
        };
        let (before, width) =
            (start - skipped, (place.width as usize).min(WIDTH - (start - skipped)));
        let marked = take(before)..take(width);
        take(WIDTH - before - width);
        if chars.next().is_some() {
            text += "...";
        }
        Self { text, marked }
    }

    /// The text to show.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of [`Excerpt::text`] that are at fault.
    pub fn marked(&self) -> Range<usize> {
        self.marked.clone()
    }
}

fn push_printable(out: &mut String, c: char) {
    match c {
        '\t' => out.push(' '),
        // Control characters, and those that reorder or break a line.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => out.extend(c.escape_unicode()),
        _ if c.is_control() => out.extend(c.escape_default()),
        _ => out.push(c),
    }
}

/// `text` with whatever a terminal would act on escaped.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|c| push_printable(&mut out, c));
    out
}
