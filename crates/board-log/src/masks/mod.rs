//! Occupancy as a 64-bit number, or in parts.

pub(crate) mod parts;

use std::ops::Range;

use board_core::Bitboard;
use boardwalk_text::Place;

use crate::bookmark;
use crate::{Board, Observation, ReadError, ReadErrorKind, span};
use parts::Parts;

/// The initial position, rank by rank and file by file.
const INITIAL: [u64; 2] = [0xffff_0000_0000_ffff, 0xc3c3_c3c3_c3c3_c3c3];

const MOST_AMISS: u32 = 8;

/// In how many squares a mask differs from the initial position.
fn distance(mask: u64) -> u32 {
    let [by_rank, by_file] = INITIAL.map(|initial| (mask ^ initial).count_ones());
    by_rank.min(by_file)
}

/// Whether the squares are those of the initial position, but for a few.
pub(crate) fn is_initial(mask: u64) -> bool {
    distance(mask) <= MOST_AMISS
}

/// How many those few are, whether a 1 or a 0 stands for a piece.
pub(crate) fn amiss(mask: u64) -> Option<u32> {
    Some(distance(mask).min(distance(!mask))).filter(|&squares| squares <= MOST_AMISS)
}

/// Numbers are only masks in an input that begins with one that is near the initial position, or
/// that has nothing else on its line. That keeps hashes and keys from being taken for boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Masks {
    #[default]
    Undecided,
    /// The input is known to hold masks, so the first may be any.
    Expected,
    Never,
    Numbers(Spelling),
    Parts(Parts),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Decimal,
    Hexadecimal,
    /// With `0x` or `0b` in front.
    Marked(u32),
}

pub(crate) fn observation(mask: u64, place: Place) -> Observation {
    Observation {
        bookmark: bookmark::at(place),
        is_mask: true,
        ..Observation::from_occupancy(Bitboard(mask))
    }
}

/// A mask as an observation writes it.
pub(crate) fn written(text: &str) -> Option<u64> {
    u64::from_str_radix(text.strip_prefix("0x").filter(|digits| digits.len() == 16)?, 16).ok()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_';
    text.split(is_gap).filter(|word| !word.is_empty())
}

impl Spelling {
    /// Reads a word. A short number among others is more likely a counter or a time, so it counts
    /// only if it is `alone`.
    fn read(self, word: &str, alone: bool) -> Option<u64> {
        // C, Rust and JavaScript let a literal have underscores, or a suffix for its type.
        let word = word.trim_end_matches(['U', 'L', 'u', 'l', 'n']).replace('_', "");
        match self {
            Self::Decimal if alone || word.len() > 13 => {
                word.parse().or(word.parse().map(i64::cast_unsigned)).ok()
            }
            Self::Hexadecimal if word.len() == 16 || (alone && word.len() > 10) => {
                u64::from_str_radix(&word, 16).ok()
            }
            Self::Marked(radix) if alone || word.len() > 10 => {
                u64::from_str_radix(parts::marked(&word, radix)?, radix).ok()
            }
            _ => None,
        }
    }
}

impl Masks {
    /// Whether they are written as much else is: in parts, or in digits alone.
    pub(crate) fn is_unusual(self) -> bool {
        matches!(self, Self::Parts(_) | Self::Numbers(Spelling::Decimal | Spelling::Marked(2)))
    }

    /// Whether an input may begin with a mask.
    fn opens(self, mask: u64) -> bool {
        self == Self::Expected || amiss(mask).is_some()
    }

    /// Reads a word, which may be `alone` on its line.
    fn read_word(&mut self, word: &str, alone: bool) -> Option<u64> {
        if matches!(self, Self::Undecided | Self::Expected) && word.len() >= 12 {
            let opens = |spelling: &Spelling| {
                let is_plain = *spelling == Spelling::Marked(16) && alone && word.len() >= 16;
                let is_padded =
                    *spelling == Spelling::Decimal && (word.starts_with('0') || word.len() <= 13);
                spelling.read(word, true).is_some_and(|mask| {
                    !is_padded && (self.opens(mask) || (is_plain && mask.count_ones() <= 32))
                })
            };
            let spellings = [
                Spelling::Decimal,
                Spelling::Marked(16),
                Spelling::Marked(2),
                Spelling::Hexadecimal,
            ];
            let spelling = spellings.into_iter().find(opens)?;
            *self = Self::Numbers(spelling);
            return spelling.read(word, true);
        }
        let Self::Numbers(spelling) = self else { return None };
        spelling.read(word, alone)
    }

    /// Reads some of the words as the parts of a mask.
    pub(crate) fn read_parts(&mut self, words: &[impl AsRef<str>]) -> Option<u64> {
        if matches!(self, Self::Undecided | Self::Expected) {
            let ways = Parts::all().filter_map(|parts| Some((parts, parts.read(words)?)));
            let opening = ways.filter(|&(_, mask)| self.opens(mask));
            *self =
                Self::Parts(opening.min_by_key(|&(_, mask)| amiss(mask).unwrap_or(u32::MAX))?.0);
        }
        let Self::Parts(parts) = self else { return None };
        parts.read(words)
    }

    /// Reads a field that holds nothing else. It is `alone` if the boards before were in that field.
    pub(crate) fn read_text(&mut self, text: &str, alone: bool) -> Option<u64> {
        if *self == Self::Never || text.len() > 200 {
            return None;
        }
        self.read_word(text, alone).or_else(|| self.read_parts(&words(text).collect::<Vec<_>>()))
    }

    /// The masks of a line, each with its bytes.
    pub(crate) fn line(&mut self, number: u64, line: &str) -> Vec<(Board, Range<usize>)> {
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
        let length = if let Self::Parts(parts) = *self { parts.length() } else { 8 };
        let first =
            words.get(words.len().saturating_sub(length)).map_or(0, |word| span(line, word).start);
        let bytes = first..span(line, bare).end.max(first);
        if masks.is_empty()
            && let Some(mask) = self.read_parts(&words)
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
            Self::Numbers(_) => {
                digits >= 10 && line.len() <= digits + 2 && words.len() == 1 && !line.contains('.')
            }
            Self::Parts(parts) => parts.are_damaged(words),
            _ => false,
        }
    }
}
