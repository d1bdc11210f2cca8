//! A mask that is written in parts: eight bytes, four quarters or two halves, or as Python's `bytes`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{consumed, opt};
use nom::multi::count;
use nom::sequence::{preceded, terminated};

/// Where the parts stand among the words of a line, and how they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Parts {
    radix: u32,
    count: usize,
    /// 2 if each has a name before it.
    step: usize,
    /// So many other words follow them.
    trailing: usize,
}

/// The digits after the mark of a radix.
pub(super) fn marked(word: &str, radix: u32) -> Option<&str> {
    let marks: &[&str] = if radix == 2 { &["0b", "0B", "B"] } else { &["0x", "0X", "x"] };
    marks.iter().find_map(|mark| word.strip_prefix(mark))
}

fn digits(word: &str, radix: u32) -> &str {
    marked(word, radix).unwrap_or(word).trim_end_matches(['h', 'H'])
}

pub(super) fn byte(word: &str, radix: u32) -> Option<u8> {
    u8::from_str_radix(digits(word, radix), radix).ok()
}

/// A byte that says that it is one, such as `0xEF` or `0b101`. With more digits it is a whole mask.
pub(super) fn marked_byte(word: &str) -> Option<u8> {
    match word.get(..2)? {
        "0x" | "0X" if word.len() <= 4 => byte(word, 16),
        "0b" | "0B" if word.len() <= 10 => byte(word, 2),
        _ => None,
    }
}

impl Parts {
    /// All the ways to write them, the likeliest first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let places = [1, 2].into_iter().flat_map(|step| (0..4).map(move |after| (step, after)));
        places.flat_map(|(step, trailing)| {
            let kinds = [(8, 2), (8, 16), (8, 10), (4, 16), (2, 16)];
            kinds.map(|(count, radix)| Self { radix, count, step, trailing })
        })
    }

    /// How many words there are from the first part to the end of the line.
    pub(super) fn length(self) -> usize {
        (self.count - 1) * self.step + 1 + self.trailing
    }

    /// Only a byte may lack its leading zeros, or any two numbers would be a mask.
    fn part(self, word: &str) -> Option<u64> {
        if self.count == 8 {
            return byte(word, self.radix).map(u64::from);
        }
        let digits = Some(digits(word, 16)).filter(|digits| digits.len() == 16 / self.count)?;
        u64::from_str_radix(digits, 16).ok()
    }

    pub(super) fn read(self, words: &[impl AsRef<str>]) -> Option<u64> {
        let words = &words[words.len().checked_sub(self.length())?..];
        let mut parts = words.iter().step_by(self.step).take(self.count);
        parts.try_fold(0, |mask, word| Some(mask << (64 / self.count) | self.part(word.as_ref())?))
    }

    /// Whether words that are no mask look like a damaged one.
    pub(super) fn are_damaged(self, words: &[&str]) -> bool {
        let parts = words.iter().filter(|word| self.part(word).is_some()).count();
        2 * parts >= self.count && (parts + 1) * self.step >= words.len()
    }
}

/// The first `b'...'` of eight bytes in some text, with or without a line's ending, and its mask.
pub(super) fn python_bytes(text: &str) -> Option<(&str, u64)> {
    text.match_indices('b').find_map(|(at, _)| {
        let (_, quote) = preceded(char::<_, ()>('b'), one_of("'\"")).parse(&text[at..]).ok()?;
        let hex = take(2_usize).map_res(|digits| u8::from_str_radix(digits, 16));
        let escaped = anychar.map(|c| match c {
            'n' => b'\n',
            'r' => b'\r',
            't' => b'\t',
            _ => c as u8,
        });
        let plain = satisfy(|c| c != quote && c.is_ascii()).map(|c| c as u8);
        let byte = alt((preceded(tag("\\x"), hex), preceded(char::<_, ()>('\\'), escaped), plain));
        let end = (opt(tag("\\r")), opt(tag("\\n")), char(quote));
        let literal = preceded(take(2_usize), terminated(count(byte, 8), end));
        let (_, (written, bytes)) = consumed(literal).parse(&text[at..]).ok()?;
        Some((written, u64::from_be_bytes(bytes.try_into().ok()?)))
    })
}
