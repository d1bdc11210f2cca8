//! The fast path for a tidy row: entries of up to eight characters, one separator apart, all in
//! range. Anything else is left to [`read_any`](crate::row::read_any), which also says what is wrong.
//!
//! Every byte is checked, and valued as if an entry ended there. That is the same work for each byte,
//! so the compiler gives it to vector instructions. Only picking the values at the separators is left
//! to be done entry by entry.

use crate::cpu::with_wide_vectors;

const BLOCK: usize = 64;
/// So many bytes are valued before any value is picked, since reading back what was only just stored stalls.
const STRETCH: usize = 16 * BLOCK;
/// A value is made of up to four digits, and the byte before them says whether there are more.
const DIGITS: usize = 4;
const LEAD: usize = DIGITS + 1;
/// Entries are picked so many at a time, and the surplus is dropped. A loop that ends with the last entry of each
/// block is mispredicted too often. With the stretches, this saves a fifth of the time.
const BATCH: usize = 8;
/// Two values make an entry.
const LARGEST: u32 = 99_999_999;

/// A value has two digits in each of its bytes, and above them a mark. In the low byte that says that it
/// is `-1`, and in the high one that more digits stand before its four.
const MARK: u8 = 0x80;

/// A block of a line, after the bytes that come before it.
type Window = [u8; LEAD + BLOCK];

/// Reads a row into `cells`, and says whether it was tidy.
pub(crate) fn read(line: &[u8], squares: u32, cells: &mut Vec<u32>) -> bool {
    with_wide_vectors(
        #[inline(always)]
        || read_blocks(line, squares, cells),
    )
}

#[inline(always)]
fn read_blocks(line: &[u8], squares: u32, cells: &mut Vec<u32>) -> bool {
    cells.clear();
    let line = line.strip_suffix(b" ").unwrap_or(line);
    // Those of a stretch, after the last few of the stretch before.
    let mut values = [0; DIGITS + STRETCH];
    let mut ends = [0; STRETCH / BLOCK];
    for start in (0..=line.len()).step_by(STRETCH) {
        values.copy_within(STRETCH.., 0);
        let blocks = ends.len().min((line.len() - start) / BLOCK + 1);
        let rooms = values[DIGITS..].as_chunks_mut().0;
        for block in 0..blocks {
            let offset = start + block * BLOCK;
            let padded;
            let window = match offset.checked_sub(LEAD).and_then(|from| line[from..].first_chunk())
            {
                Some(window) => window,
                None => {
                    padded = edge_window(line, offset);
                    &padded
                }
            };
            let Some(separators) = separators(window) else { return false };
            ends[block] = separators;
            fill_values(window, &mut rooms[block]);
        }
        for block in 0..blocks {
            pick_values(&values[block * BLOCK..][..DIGITS + BLOCK], ends[block], cells);
        }
    }
    join_values(cells, squares.min(LARGEST))
}

/// A block at either end of a line. Separators stand before the line, and one and some zeros after it.
fn edge_window(line: &[u8], offset: usize) -> Window {
    let mut window = [b'0'; LEAD + BLOCK];
    let first = LEAD.saturating_sub(offset);
    let rest = &line[offset.saturating_sub(LEAD)..];
    let known = rest.len().min(window.len() - first);
    window[..first].fill(b' ');
    window[first..][..known].copy_from_slice(&rest[..known]);
    if let Some(end) = window.get_mut(first + known) {
        *end = b' ';
    }
    window
}

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b';')
}

/// A bit for each separator in the block, unless some byte is out of place.
#[inline(always)]
fn separators(window: &Window) -> Option<u64> {
    let mut flags = [0_u8; BLOCK];
    let mut flaws = 0;
    for (index, flag) in flags.iter_mut().enumerate() {
        let [byte, last, second_last] = [0, 1, 2].map(|back| window[LEAD + index - back]);
        let is_end = is_separator(byte);
        let fits = byte.is_ascii_digit()
            | (is_end & last.is_ascii_digit())
            | ((byte == b'-') & !last.is_ascii_digit() & (last != b'-'));
        let is_other_negative = (second_last == b'-') & !(is_end & (last == b'1'));
        flaws |= u8::from(!fits | is_other_negative);
        *flag = u8::from(is_end);
    }
    // A multiplication gathers the flags of eight bytes into one.
    let gather =
        |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let ends = flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gather(flags));
    (flaws == 0).then_some(ends)
}

/// Writes the values of the digits before each byte of a block that has been checked.
#[inline(always)]
fn fill_values(window: &Window, values: &mut [u16; BLOCK]) {
    let mut low = [0; BLOCK];
    let mut high = [0; BLOCK];
    for index in 0..BLOCK {
        let before = |count: usize| window[LEAD + index - count];
        // Each digit counts only if all the bytes after it are digits too.
        let mut run = u8::MAX;
        let [ones, tens, hundreds, thousands, _] = [1, 2, 3, 4, 5].map(|count| {
            let digit = before(count).wrapping_sub(b'0');
            run &= u8::from(digit < 10).wrapping_neg();
            digit & run
        });
        low[index] = (ones + 10 * tens) | (u8::from(before(2) == b'-').wrapping_neg() & MARK);
        high[index] = (hundreds + 10 * thousands) | (run & MARK);
    }
    for index in 0..BLOCK {
        values[index] = u16::from_le_bytes([low[index], high[index]]);
    }
}

/// Adds the pair of values before each of the `ends`.
#[inline(always)]
fn pick_values(values: &[u16], mut ends: u64, cells: &mut Vec<u32>) {
    let count = cells.len() + ends.count_ones() as usize;
    while ends != 0 {
        cells.extend((0..BATCH).map(|_| {
            let end = ends.trailing_zeros() as usize % BLOCK;
            ends &= ends.wrapping_sub(1);
            u32::from(values[end]) << 16 | u32::from(values[DIGITS + end])
        }));
    }
    cells.truncate(count);
}

/// Turns each pair of values into its cell, and says whether all are in range.
#[inline(always)]
fn join_values(cells: &mut [u32], squares: u32) -> bool {
    let mut is_in_range = true;
    for cell in cells {
        let is_back = *cell & u32::from(MARK) != 0;
        let is_long = *cell & u32::from(MARK) << 8 != 0;
        // A mark on the earlier value stays, and puts the square out of range.
        let pairs = *cell & if is_long { 0xffff_7f7f } else { 0x7f7f };
        let fours = (pairs & 0x00ff_00ff) + 100 * (pairs >> 8 & 0x00ff_00ff);
        let square = (fours & 0xffff) + 10_000 * (fours >> 16);
        is_in_range &= square.wrapping_sub(1) < squares;
        *cell = if is_back { 0 } else { square };
    }
    is_in_range
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::read_any;

    #[test]
    fn whatever_the_fast_reader_takes_the_plain_one_reads_alike() {
        let tidy = ["1", "-1", "12", "007", "9999", "10000", "1234567", "00000009"];
        let untidy = [
            "0",
            "-12",
            "000000009",
            "9999999",
            "",
            "-",
            "1x",
            "é",
            "-01",
            "0-1",
            "1-1",
            "--1",
            "-2",
            "00000",
        ];
        let words = || tidy.into_iter().chain(untidy);
        let (mut fast, mut plain) = (Vec::new(), Vec::new());
        for (first, second) in words().flat_map(|first| words().map(move |second| (first, second)))
        {
            for separator in [" ", ",", "\t", ";", "  ", ":"] {
                // The two words pass over the edges of a block and of a stretch, and end the line or not.
                let far = if separator == " " { STRETCH - 20..STRETCH + 2 } else { 0..0 };
                let leads = (0..70).chain(far);
                for (before, after) in leads.flat_map(|before| [(before, ""), (before, " 5")]) {
                    let lead = format!("{}{}", "11 ".repeat(before % 2), "1 ".repeat(before / 2));
                    let line = format!("{lead}{first}{separator}{second}{after}");
                    let is_read = read(line.as_bytes(), 2_000_000, &mut fast);
                    assert_eq!(is_read, read_blocks(line.as_bytes(), 2_000_000, &mut plain));
                    if is_read {
                        assert_eq!(fast, plain, "with and without wide vectors: {line}");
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
