//! Look-alike characters, folded to the ASCII that was meant.

use std::borrow::Cow;

/// Some text with each character [`fold`]ed.
#[inline]
pub fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(fold).collect() }
}

/// The ASCII character that a look-alike stands for, or else the character itself. One character
/// becomes one character, so that columns stay true.
pub fn fold(c: char) -> char {
    match c {
        '\0' | '\x1a' => ' ',
        ..='\x7f' => c,
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        // U+30FC is what the hyphen key gives in kana mode; U+FF70 is its half-width form.
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{30fc}' | '\u{ff70}' => '-',
        '、' | '､' => ',',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Whether a control character is what a bad connection leaves. The others part words, frame a
/// message or begin a colour code.
pub(crate) fn is_noise(c: char) -> bool {
    matches!(c, '\x01' | '\x05'..='\x08' | '\x0e'..='\x19' | '\x7f')
}

/// The characters of a line, with none for those of a terminal's colour codes, which captured text often keeps.
pub(crate) fn visible(line: &str) -> impl Iterator<Item = Option<char>> {
    let mut in_code = false;
    line.char_indices().map(move |(at, c)| {
        let is_code = in_code || (c == '\x1b' && line[at + 1..].starts_with('['));
        in_code = is_code && !c.is_ascii_alphabetic();
        (!is_code).then_some(c)
    })
}

/// Folds a line, and blanks its colour codes.
pub(crate) fn fold_into(line: &str, out: &mut String) {
    out.clear();
    out.extend(visible(line).map(|c| c.map_or(' ', fold)));
}
