//! The entries of one line.

use std::ops::Range;

use crate::TableError;
use crate::table::cell;

/// Reads a tidy row: entries of up to seven characters, one separator apart, all in range.
/// Anything else is left to [`read_any`], which also says what is wrong.
pub(crate) fn read_tidy(line: &[u8], squares: u32, cells: &mut Vec<u32>) -> Option<()> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const BACK: u64 = u16::from_le_bytes(*b"-1") as u64;
    cells.clear();
    let (mut at, mut tidy) = (0, true);
    while at < line.len() && tidy {
        let word = u64::from_le_bytes(line[at..].first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [b' '; 8];
            padded[..line.len() - at].copy_from_slice(&line[at..]);
            padded
        }));
        // With its sign turned into a zero, -1 is read like any other number.
        let is_back = word & 0xffff == BACK;
        let digits =
            word ^ (ONES * u64::from(b'0')) ^ if is_back { u64::from(b'-' ^ b'0') } else { 0 };
        let strays = (digits | digits.wrapping_add(ONES * 0x76)) & (ONES * 0x80);
        let bits = strays.trailing_zeros() & 0x38;
        // Three multiplications add up the digits in pairs, fours and eights.
        let value = digits << (63 - bits) << 1;
        let value = (value.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let value = (value.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let value = (value.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
        let is_separated = matches!((word >> bits) as u8, b' ' | b'\t' | b',' | b';');
        tidy = is_separated & (value.wrapping_sub(1) < if is_back { 1 } else { squares });
        cells.push(value - u32::from(is_back & tidy));
        at += bits as usize / 8 + 1;
    }
    tidy.then_some(())
}

/// The words of a line and their bytes. A blank between two commas or semicolons is an empty
/// word, except at either end of the line, where spreadsheets leave them.
pub(crate) fn words(line: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let is_padding = |c: char| matches!(c, ' ' | '\t' | '"' | '\'');
    let body = line.trim_matches(|c| is_padding(c) || matches!(c, ',' | ';'));
    body.split([',', ';']).filter(move |_| !body.is_empty()).flat_map(move |field| {
        let blank = field.chars().all(is_padding).then_some(&field[..0]);
        field.split(is_padding).filter(|word| !word.is_empty()).chain(blank).map(move |word| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            (word, start..start + word.len())
        })
    })
}

/// An integer, perhaps written `3.0`. One too large for the type saturates.
pub(crate) fn integer(word: &str) -> Option<i64> {
    let whole = word
        .split_once('.')
        .filter(|(_, zeros)| matches!(*zeros, "0" | "00"))
        .map_or(word, |(whole, _)| whole);
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| whole.parse().unwrap_or(i64::MAX))
}

/// Reads a row however it is spaced and quoted. An error comes with the bytes at fault.
pub(crate) fn read_any(
    line: &str,
    squares: u32,
    cells: &mut Vec<u32>,
) -> Result<(), (TableError, Range<usize>)> {
    cells.clear();
    for (word, bytes) in words(line) {
        let quoted = || word.chars().take(30).collect();
        let error = match integer(word).map(|entry| cell(entry, squares)) {
            Some(Ok(cell)) => {
                cells.push(cell);
                continue;
            }
            Some(Err(_)) => TableError::OutOfRange { target: quoted(), squares },
            None if word.is_empty() => TableError::BlankEntry,
            None => TableError::NotANumber(quoted()),
        };
        return Err((error, bytes));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_the_fast_reader_takes_the_plain_one_reads_alike() {
        let words = [
            "1", "-1", "0", "12", "-12", "007", "1234567", "12345678", "9999999", "", "-", "1x",
            "é", "-01", "1-1",
        ];
        let (mut fast, mut plain, mut taken) = (Vec::new(), Vec::new(), 0);
        for (first, second) in
            words.into_iter().flat_map(|first| words.map(|second| (first, second)))
        {
            for separator in [" ", ",", "\t", ";", "  ", ":"] {
                let line = format!("{first}{separator}{second}{separator}5");
                if read_tidy(line.as_bytes(), 2_000_000, &mut fast).is_some() {
                    assert!(read_any(&line, 2_000_000, &mut plain).is_ok(), "{line}");
                    assert_eq!(fast, plain, "{line}");
                    taken += 1;
                }
            }
        }
        // Five of the words are tidy, and four of the separators.
        assert_eq!(taken, 5 * 5 * 4);
    }
}
