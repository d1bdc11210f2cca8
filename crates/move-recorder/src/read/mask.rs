//! Occupancy as a 64-bit number, or as its eight bytes.

use std::ops::Range;

use board_core::Bitboard;
use cli_support::Place;

use super::{Board, ReadError, ReadErrorKind, span};
use crate::Observation;

/// The initial position, rank by rank and file by file.
const INITIAL: [u64; 2] = [0xffff_0000_0000_ffff, 0xc3c3_c3c3_c3c3_c3c3];

/// Whether the squares are those of the initial position, but for a few.
pub(super) fn is_initial(mask: u64) -> bool {
    INITIAL.iter().any(|initial| (mask ^ initial).count_ones() <= 8)
}

/// Numbers are only masks in an input that begins with one that is near the initial position, or
/// that has nothing else on its line. That keeps hashes and keys from being taken for boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Masks {
    #[default]
    Undecided,
    /// The input is known to hold masks, so the first may be any.
    Expected,
    Never,
    Hexadecimal {
        is_prefixed: bool,
    },
    Decimal,
    /// So many other words follow them on their line.
    Bytes {
        radix: u32,
        trailing: usize,
    },
}

pub(super) fn observation(mask: u64, place: Place) -> Observation {
    Observation { place: Some(place), is_mask: true, ..Observation::from_occupancy(Bitboard(mask)) }
}

/// A mask as an observation writes it.
pub(super) fn written(text: &str) -> Option<u64> {
    u64::from_str_radix(text.strip_prefix("0x").filter(|digits| digits.len() == 16)?, 16).ok()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|word| !word.is_empty())
}

fn byte(word: &str, radix: u32) -> Option<u8> {
    let prefixes: &[&str] = if radix == 2 { &["0b", "0B", "B"] } else { &["0x", "0X"] };
    u8::from_str_radix(
        prefixes.iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word),
        radix,
    )
    .ok()
}

impl Masks {
    /// Whether an input may begin with a mask. A 0 may stand for a piece.
    fn opens(self, mask: u64) -> bool {
        self == Self::Expected || is_initial(mask) || is_initial(!mask)
    }

    /// Reads a word, which may be `alone` on its line.
    fn read_word(&mut self, word: &str, alone: bool) -> Option<u64> {
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        let hexadecimal = u64::from_str_radix(digits.unwrap_or(word), 16).ok();
        let decimal = word.parse::<u64>().or(word.parse::<i64>().map(i64::cast_unsigned)).ok();
        match *self {
            // A short number among other words is more likely a counter or a time.
            Self::Hexadecimal { is_prefixed: true }
                if digits.is_some() && (alone || word.len() > 10) =>
            {
                hexadecimal
            }
            Self::Hexadecimal { is_prefixed: false }
                if digits.is_none() && (word.len() == 16 || alone && word.len() > 10) =>
            {
                hexadecimal
            }
            Self::Decimal if alone || word.len() > 13 => decimal,
            Self::Undecided | Self::Expected if word.len() >= 12 => {
                let is_plain = |mask: u64| {
                    alone && digits.is_some() && word.len() >= 16 && mask.count_ones() <= 32
                };
                let (mask, masks) = match (decimal, hexadecimal) {
                    (Some(mask), _)
                        if word.len() > 13 && self.opens(mask) && !word.starts_with('0') =>
                    {
                        (mask, Self::Decimal)
                    }
                    (_, Some(mask)) if self.opens(mask) || is_plain(mask) => {
                        (mask, Self::Hexadecimal { is_prefixed: digits.is_some() })
                    }
                    _ => return None,
                };
                *self = masks;
                Some(mask)
            }
            _ => None,
        }
    }

    /// Reads eight of some words as bytes.
    pub(super) fn read_bytes(&mut self, words: &[impl AsRef<str>]) -> Option<u64> {
        let read = |radix: u32, trailing: usize| {
            let bytes = words[..words.len().checked_sub(trailing)?].last_chunk::<8>()?;
            bytes
                .iter()
                .try_fold(0, |mask, word| Some(mask << 8 | u64::from(byte(word.as_ref(), radix)?)))
        };
        match *self {
            Self::Bytes { radix, trailing } => read(radix, trailing),
            Self::Undecided | Self::Expected => {
                let mut ways =
                    (0..4).flat_map(|trailing| [2, 16, 10].map(|radix| (radix, trailing)));
                let (radix, trailing) = ways.find(|&(radix, trailing)| {
                    read(radix, trailing).is_some_and(|mask| self.opens(mask))
                })?;
                *self = Self::Bytes { radix, trailing };
                read(radix, trailing)
            }
            _ => None,
        }
    }

    /// Reads a field that holds nothing else. It is `alone` if the boards before were in that field.
    pub(super) fn read_text(&mut self, text: &str, alone: bool) -> Option<u64> {
        if *self == Self::Never || text.len() > 200 {
            return None;
        }
        self.read_word(text, alone).or_else(|| self.read_bytes(&words(text).collect::<Vec<_>>()))
    }

    /// The masks of a line, each with its bytes.
    pub(super) fn line(&mut self, number: u64, line: &str) -> Vec<(Board, Range<usize>)> {
        if *self == Self::Never {
            return Vec::new();
        }
        let bare = line.trim_matches(|c: char| !c.is_ascii_alphanumeric());
        let place = |bytes: &Range<usize>| Place::new(number, bytes.start + 1, bytes.len());
        let words: Vec<_> = words(line).collect();
        let mut masks = Vec::new();
        for word in &words {
            let mut bytes = span(line, word);
            // Languages with no unsigned numbers print half of all masks with a minus.
            let before = line[..bytes.start].strip_suffix('-');
            if before.is_some_and(|before| {
                !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-')
            }) && word.parse::<i64>().is_ok()
            {
                bytes.start -= 1;
            }
            let mask = self.read_word(&line[bytes.clone()], *word == bare);
            masks.extend(mask.map(|mask| (Ok(observation(mask, place(&bytes))), bytes)));
        }
        let after = if let Self::Bytes { trailing, .. } = *self { trailing } else { 0 };
        let first = words
            .get(words.len().saturating_sub(8 + after))
            .map_or(0, |word| span(line, word).start);
        let bytes = first..span(line, bare).end.max(first);
        if masks.is_empty()
            && let Some(mask) = self.read_bytes(&words)
        {
            masks.push((Ok(observation(mask, place(&bytes))), bytes));
        } else if masks.is_empty() && self.is_damaged(bare, &words) {
            masks.push((Err(ReadError::new(ReadErrorKind::NotABoard, place(&bytes))), bytes));
        }
        masks
    }

    /// Whether a line that is no mask looks like a damaged one.
    fn is_damaged(self, line: &str, words: &[&str]) -> bool {
        let digits = line.chars().filter(char::is_ascii_hexdigit).count();
        match self {
            Self::Hexadecimal { .. } | Self::Decimal => {
                digits >= 10 && line.len() <= digits + 2 && words.len() == 1 && !line.contains('.')
            }
            Self::Bytes { radix, .. } => {
                let bytes = words.iter().filter(|word| byte(word, radix).is_some()).count();
                bytes >= 4 && bytes + 1 >= words.len()
            }
            _ => false,
        }
    }
}
