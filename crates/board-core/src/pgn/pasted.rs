//! PGN as it comes from a word processor or a web page.

use boardwalk_text::fold;

/// A line with plain quotes, dashes, spaces and piece letters, except within the values of its tags.
/// Each character keeps its column.
pub(super) fn plain(line: &[u8]) -> String {
    let text = boardwalk_text::decode(line);
    let (mut is_in_tag, mut is_in_value) = (false, false);
    let plain = |(at, written): (usize, char)| {
        let folded = match written {
            '\u{2654}'..='\u{265f}' => {
                ['K', 'Q', 'R', 'B', 'N', 'P'][(written as usize - 0x2654) % 6]
            }
            '\u{2026}' => '.',
            '\u{d7}' => 'x',
            '\u{ab}' | '\u{bb}' => '"',
            _ => fold(written),
        };
        let ends_tag = || text[at + written.len_utf8()..].trim_start().starts_with(']');
        match folded {
            '"' if is_in_value && ends_tag() => is_in_value = false,
            _ if is_in_value => return written,
            '"' => is_in_value = is_in_tag,
            '[' | ']' => is_in_tag = folded == '[',
            _ => {}
        }
        folded
    };
    text.char_indices().map(plain).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_value_keeps_its_look() {
        let line = "[White \u{201e}O\u{2019}Brien \u{201c}B\u{201d}\u{201c}]\u{a0}1\u{2026} \u{265e}\u{d7}e4 0\u{2013}1";
        assert_eq!(
            super::plain(line.as_bytes()),
            "[White \"O\u{2019}Brien \u{201c}B\u{201d}\"] 1. Nxe4 0-1"
        );
    }
}
