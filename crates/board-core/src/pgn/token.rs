//! The tokens of one line of PGN.

use memchr::memchr;

use crate::San;

pub(super) enum Token<'a> {
    Tag {
        name: &'a [u8],
        value: &'a [u8],
    },
    BadTag,
    /// A comment that goes on in the next line.
    OpenComment,
    StrayBrace,
    OpenVariation,
    CloseVariation,
    Result,
    /// A move number, a NAG, or some such ornament of the moves.
    Ornament,
    /// White space or a whole comment.
    Blank,
    Word(&'a [u8]),
}

/// The token at the start of `text`, which is not empty, and its length.
#[inline]
pub(super) fn token(text: &[u8]) -> (Token<'_>, usize) {
    let run = |from: usize, test: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&byte| test(byte)).count()
    };
    match text {
        [0..=b' ', ..] => (Token::Blank, run(1, |byte| byte <= b' ')),
        [b';', ..] => (Token::Blank, text.len()),
        [b'{', ..] => memchr(b'}', text)
            .map_or((Token::OpenComment, text.len()), |end| (Token::Blank, end + 1)),
        [b'}', ..] => (Token::StrayBrace, 1),
        [b'(', ..] => (Token::OpenVariation, 1),
        [b')', ..] => (Token::CloseVariation, 1),
        [b'[', ..] => tag(text).unwrap_or((Token::BadTag, text.len())),
        [b'*', ..] => (Token::Result, 1),
        [b'$', ..] => (Token::Ornament, run(1, |byte| byte.is_ascii_digit())),
        [b'.', ..] => (Token::Ornament, run(1, |byte| byte == b'.')),
        _ => {
            let digits = run(0, |byte| byte.is_ascii_digit());
            let is_number = matches!(text.get(digits), None | Some(b'.' | ..=b' '));
            if digits > 0 && is_number && !text.starts_with(b"0.5-") {
                return (Token::Ornament, digits);
            }
            let len = run(1, |byte| {
                byte > b' '
                    && !matches!(byte, b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'*')
            });
            (word(&text[..len]), len)
        }
    }
}

fn word(word: &[u8]) -> Token<'_> {
    match word {
        b"1-0" | b"0-1" | b"1/2-1/2" | b"1/2" | b"\xc2\xbd-\xc2\xbd" => Token::Result,
        b"1:0" | b"0:1" | b"1/2:1/2" | b"\xc2\xbd:\xc2\xbd" => Token::Result,
        b"0.5-0.5" | b"0,5-0,5" | b"1-0." | b"0-1." | b"1/2-1/2." => Token::Result,
        b"1/2-0" | b"0-1/2" | b"\xc2\xbd-0" | b"0-\xc2\xbd" => Token::Result,
        b"--" => Token::Word(word),
        b"e.p." | b"ep" | b"N" => Token::Ornament,
        _ if word.iter().any(u8::is_ascii_alphanumeric) => Token::Word(word),
        // Evaluations such as `+-` and `!?`.
        _ => Token::Ornament,
    }
}

/// The move that a word names, where `None` inside is a null move.
#[inline]
pub(super) fn san(word: &[u8]) -> Option<Option<San>> {
    match word {
        b"--" | b"Z0" | b"@@@@" => Some(None),
        _ => {
            let word = str::from_utf8(word).ok()?;
            word.parse()
                .or_else(|_| word.trim_end_matches(['+', '-', '=', '/']).parse())
                .ok()
                .map(Some)
        }
    }
}

/// The value ends at the first unescaped quote that a `]` follows, which forgives bare quotes.
fn tag(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let open = memchr(b'"', text)?;
    let name = text[1..open].trim_ascii();
    if name.is_empty()
        || !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte))
    {
        return None;
    }
    let (mut at, mut escaped_end) = (open + 1, None);
    while at < text.len() {
        let escape = usize::from(text[at] == b'\\' && at + 1 < text.len());
        at += escape;
        if text[at] == b'"'
            && let [b']', rest @ ..] = text[at + 1..].trim_ascii_start()
        {
            let found =
                Some((Token::Tag { name, value: &text[open + 1..at] }, text.len() - rest.len()));
            if escape == 0 {
                return found;
            }
            // Perhaps a Windows path that ends in a bare backslash.
            escaped_end = found;
        }
        at += 1;
    }
    escaped_end
}

/// A tag's text with its escapes undone.
pub(super) fn unescape(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).into_owned();
    if !text.contains('\\') {
        return text;
    }
    text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
