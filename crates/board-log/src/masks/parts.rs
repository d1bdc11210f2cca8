//! A mask that is written in parts: eight bytes, four quarters or two halves.

/// Where the parts stand among the words of a line, and how they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    radix: u32,
    count: usize,
    /// 2 if each has a name before it.
    step: usize,
    /// So many other words follow them.
    trailing: usize,
}

/// The digits after the mark of a radix.
pub(crate) fn marked(word: &str, radix: u32) -> Option<&str> {
    let marks: &[&str] = if radix == 2 { &["0b", "0B", "B"] } else { &["0x", "0X", "x"] };
    marks.iter().find_map(|mark| word.strip_prefix(mark))
}

fn digits(word: &str, radix: u32) -> &str {
    marked(word, radix).unwrap_or(word).trim_end_matches(['h', 'H'])
}

pub(crate) fn byte(word: &str, radix: u32) -> Option<u8> {
    u8::from_str_radix(digits(word, radix), radix).ok()
}

/// A byte that says that it is one, such as `0xEF` or `0b101`. With more digits it is a whole mask.
pub(crate) fn marked_byte(word: &str) -> Option<u8> {
    match word.get(..2)? {
        "0x" | "0X" if word.len() <= 4 => byte(word, 16),
        "0b" | "0B" if word.len() <= 10 => byte(word, 2),
        _ => None,
    }
}

impl Parts {
    /// All the ways to write them, the likeliest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let places = [1, 2].into_iter().flat_map(|step| (0..4).map(move |after| (step, after)));
        places.flat_map(|(step, trailing)| {
            let kinds = [(8, 2), (8, 16), (8, 10), (4, 16), (2, 16)];
            kinds.map(|(count, radix)| Self { radix, count, step, trailing })
        })
    }

    /// How many words there are from the first part to the end of the line.
    pub(crate) fn length(self) -> usize {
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

    pub(crate) fn read(self, words: &[impl AsRef<str>]) -> Option<u64> {
        let words = &words[words.len().checked_sub(self.length())?..];
        let mut parts = words.iter().step_by(self.step).take(self.count);
        parts.try_fold(0, |mask, word| Some(mask << (64 / self.count) | self.part(word.as_ref())?))
    }

    /// Whether words that are no mask look like a damaged one.
    pub(crate) fn are_damaged(self, words: &[&str]) -> bool {
        let parts = words.iter().filter(|word| self.part(word).is_some()).count();
        2 * parts >= self.count && (parts + 1) * self.step >= words.len()
    }
}
