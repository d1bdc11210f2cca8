//! Occupancy as a 64-bit number.

use board_core::Bitboard;
use cli_support::Place;

use crate::Observation;

/// The initial position, rank by rank and file by file.
const INITIAL: [u64; 2] = [0xffff_0000_0000_ffff, 0xc3c3_c3c3_c3c3_c3c3];

/// Numbers are only masks in an input that begins with one that is near the initial position, or
/// that has nothing else on its line. That keeps hashes and keys from being taken for boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Masks {
    #[default]
    Undecided,
    Never,
    Hexadecimal {
        is_prefixed: bool,
    },
    Decimal,
}

impl Masks {
    /// Reads a word, which may be `alone` on its line.
    pub(super) fn read(
        &mut self,
        word: &str,
        alone: bool,
        place: impl FnOnce() -> Place,
    ) -> Option<Observation> {
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        let hexadecimal = || {
            u64::from_str_radix(digits.unwrap_or(word), 16)
                .ok()
                .filter(|_| digits.is_some() || word.len() == 16)
        };
        let decimal = || word.parse::<u64>().ok();
        let is_opening =
            |mask: &u64| INITIAL.iter().any(|initial| (mask ^ initial).count_ones() <= 8);
        let mask = match *self {
            Self::Never => None,
            // A short number among other words is more likely a counter or a time.
            Self::Hexadecimal { is_prefixed } => hexadecimal()
                .filter(|_| is_prefixed == digits.is_some() && (alone || word.len() > 10)),
            Self::Decimal => decimal().filter(|_| alone || word.len() > 13),
            Self::Undecided if word.len() < 16 => None,
            Self::Undecided => {
                decimal().filter(is_opening).inspect(|_| *self = Self::Decimal).or_else(|| {
                    let mask = hexadecimal().filter(|mask| {
                        is_opening(mask) || (alone && digits.is_some() && mask.count_ones() <= 32)
                    });
                    mask.inspect(|_| *self = Self::Hexadecimal { is_prefixed: digits.is_some() })
                })
            }
        }?;
        Some(Observation {
            place: Some(place()),
            is_mask: true,
            ..Observation::from_occupancy(Bitboard(mask))
        })
    }

    /// Whether a line that is no mask looks like a damaged one.
    pub(super) fn is_damaged(self, line: &str) -> bool {
        let digits = line.chars().filter(char::is_ascii_hexdigit).count();
        matches!(self, Self::Hexadecimal { .. } | Self::Decimal)
            && digits >= 10
            && line.len() <= digits + 2
            && line.chars().all(char::is_alphanumeric)
    }
}
