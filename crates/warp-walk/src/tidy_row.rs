//! The fast path for a tidy row: entries of up to eight characters, one separator apart, all in
//! range. Anything else is left to [`read_any`](crate::row::read_any), which also says what is wrong.
//!
//! The separators of 64 bytes are found together, so no entry waits for the one before it. The
//! digits of an entry are then added up together, in one machine word.

use std::hint::select_unpredictable;

const ONES: u64 = 0x0101_0101_0101_0101;
const BLOCK: usize = 64;
/// The bytes before a block in which its first entry may begin.
const LEAD: usize = 8;

/// Reads a row into `cells`, and says whether it was tidy.
#[inline(never)]
pub(crate) fn read(line: &[u8], squares: u32, cells: &mut Vec<u32>) -> bool {
    cells.clear();
    let line = line.strip_suffix(b" ").unwrap_or(line);
    // Where the last entry ended, counted from the start of the block.
    let mut last_end = -1;
    let mut highest = 0;
    for offset in (0..=line.len()).step_by(BLOCK) {
        let padded;
        let window = match offset.checked_sub(LEAD).and_then(|from| line[from..].first_chunk()) {
            Some(window) => window,
            None => {
                padded = edge_window(line, offset);
                &padded
            }
        };
        let mut ends = separators(window);
        cells.extend((0..ends.count_ones()).map(|_| {
            let end = ends.trailing_zeros() as usize % BLOCK;
            let word = u64::from_le_bytes(std::array::from_fn(|byte| window[end + byte]));
            let cell = entry(word, (end as isize - last_end - 1) as usize);
            (last_end, highest) = (end as isize, highest.max(cell));
            ends &= ends - 1;
            cell as u32
        }));
        last_end -= BLOCK as isize;
    }
    highest <= u64::from(squares)
}

/// A block at either end of a line, with its lead. One separator follows the line.
fn edge_window(line: &[u8], offset: usize) -> [u8; LEAD + BLOCK] {
    std::array::from_fn(|index| match (offset + index).checked_sub(LEAD) {
        Some(at) if at == line.len() => b' ',
        at => at.and_then(|at| line.get(at)).copied().unwrap_or(b'0'),
    })
}

/// A bit for each separator in the block.
#[inline(always)]
fn separators(window: &[u8; LEAD + BLOCK]) -> u64 {
    let flags: [u8; BLOCK] = std::array::from_fn(|index| {
        let byte = window[LEAD + index];
        u8::from(byte == b' ')
            | u8::from(byte == b'\t')
            | u8::from(byte == b',')
            | u8::from(byte == b';')
    });
    // A multiplication gathers the flags of eight bytes into one.
    let gather =
        |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gather(flags))
}

/// The cell of the entry in the last `length` bytes of a word. What is no entry gives a number beyond
/// any square.
#[inline(always)]
fn entry(word: u64, length: usize) -> u64 {
    const LAST_BYTES: [u64; LEAD] =
        [!0 << 56, !0 << 48, !0 << 40, !0 << 32, !0 << 24, !0 << 16, !0 << 8, !0];
    let Some(&mask) = LAST_BYTES.get(length.wrapping_sub(1)) else { return u64::MAX };
    let digits = (word ^ (ONES * u64::from(b'0'))) & mask;
    let strays = (digits | digits.wrapping_add(ONES * 0x76)) & (ONES * 0x80);
    // Three multiplications add up the digits in pairs, fours and eights.
    let value = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let value = (value.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = value.wrapping_mul(10_000 << 32 | 1) >> 32;
    let square = select_unpredictable((strays == 0) & (value != 0), value, u64::MAX);
    let is_back = (length == 2) & ((word >> 48) as u16 == u16::from_le_bytes(*b"-1"));
    select_unpredictable(is_back, 0, square)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::read_any;

    #[test]
    fn whatever_the_fast_reader_takes_the_plain_one_reads_alike() {
        let tidy = ["1", "-1", "12", "007", "1234567", "00000009"];
        let untidy = ["0", "-12", "000000009", "9999999", "", "-", "1x", "é", "-01", "0-1", "1-1"];
        let words = || tidy.into_iter().chain(untidy);
        let (mut fast, mut plain) = (Vec::new(), Vec::new());
        for (first, second) in words().flat_map(|first| words().map(move |second| (first, second)))
        {
            for separator in [" ", ",", "\t", ";", "  ", ":"] {
                // The two words pass over the edges of two blocks, and end the line or not.
                for (before, after) in (0..140).flat_map(|before| [(before, ""), (before, " 5")]) {
                    let lead = format!("{}{}", "11 ".repeat(before % 2), "1 ".repeat(before / 2));
                    let line = format!("{lead}{first}{separator}{second}{after}");
                    if read(line.as_bytes(), 2_000_000, &mut fast) {
                        assert!(read_any(&line, 2_000_000, &mut plain).is_ok(), "{line}");
                        assert_eq!(fast, plain, "{line}");
                    } else {
                        let is_tidy = tidy.contains(&first) && tidy.contains(&second);
                        assert!(!is_tidy || matches!(separator, "  " | ":"), "{line}");
                    }
                }
            }
        }
    }
}
