//! From the bytes of a line to its characters.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1252};

/// How bytes become text. It parses from a label of the WHATWG Encoding Standard, such as
/// `shift_jis`. A byte-order mark overrules any choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(pub(crate) Choice);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Choice {
    #[default]
    Guess,
    GuessWestern,
    Named(&'static encoding_rs::Encoding),
}

impl Encoding {
    /// The same, except that a guess is never Shift JIS. This is for PGN.
    pub fn western(self) -> Self {
        if self.0 == Choice::Guess { Self(Choice::GuessWestern) } else { self }
    }

    /// Each line is guessed alone: a stream needs no look-ahead, and a mixed file still reads.
    pub(crate) fn decode(self, line: &[u8]) -> Cow<'_, str> {
        let encoding = match self.0 {
            Choice::Named(encoding) => encoding,
            _ if str::from_utf8(line).is_ok() => UTF_8,
            Choice::Guess if is_japanese(line) => SHIFT_JIS,
            // This is what the Encoding Standard, like Windows, means by Latin-1.
            _ => WINDOWS_1252,
        };
        encoding.decode_without_bom_handling(line).0
    }
}

/// An accented Latin-1 letter and the one after it are often valid Shift JIS as well, so this also
/// asks for a sign of Japanese: a lead byte of kana or common kanji, or half-width katakana.
fn is_japanese(line: &[u8]) -> bool {
    let is_katakana = |byte: &u8| (0xa1..=0xdf).contains(byte);
    (line.iter().any(|byte| (0x81..=0x9f).contains(byte))
        || line.windows(2).any(|pair| pair.iter().all(is_katakana)))
        && SHIFT_JIS.decode_without_bom_handling_and_without_replacement(line).is_some()
}

/// A label that names no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding; try utf-8, utf-16le, utf-16be, shift_jis or latin1")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let named = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // Python's names for the same encodings.
        let label = if label.eq_ignore_ascii_case("cp932") { "shift_jis" } else { label };
        let encoding = named(label)
            .or_else(|| named(&label.replace(['-', '_'], "")))
            .ok_or(UnknownEncoding)?;
        Ok(Self(Choice::Named(encoding)))
    }
}
