//! From bytes to characters. Every reader of the workspace decodes here.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::OnceLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// How bytes become text. It parses from a label of the WHATWG Encoding Standard, such as
/// `shift_jis`. A byte-order mark overrules any choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    /// The encoding of all the text.
    pub(crate) named: Option<&'static encoding_rs::Encoding>,
}

/// The encoding of the lines that are not UTF-8, which chardetng names when the first is decoded.
#[derive(Debug, Default)]
pub(crate) struct Guess(OnceLock<&'static encoding_rs::Encoding>);

impl Guess {
    /// Decodes a line. The `sample` is the line and whatever is known to follow it.
    pub(crate) fn decode<'a>(&self, line: &'a [u8], sample: &[u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(line) {
            return text.into();
        }
        let encoding = self.0.get_or_init(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, false);
            detector.guess(None, Utf8Detection::Deny)
        });
        encoding.decode_without_bom_handling(line).0
    }
}

/// The text of some bytes in an encoding that nothing names.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Guess::default().decode(bytes, bytes)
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
        Ok(Self { named: Some(encoding) })
    }
}
