//! Placements from text, 32 bytes at a time and with no branch. Tests hold them equal to the grammar.

use std::arch::x86_64::*;

use crate::{Bitboard, Placement};

type Bytes = [__m256i; 2];

/// The lower-case letters of the roles, in their order.
const ROLES: &[u8; 6] = b"pnbrqk";

#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; 64]) -> Bytes {
    let word = |index: usize| i64::from_le_bytes(bytes.as_chunks().0[index]);
    [0, 4].map(|at| _mm256_setr_epi64x(word(at), word(at + 1), word(at + 2), word(at + 3)))
}

#[target_feature(enable = "avx2")]
fn words([low, high]: Bytes) -> [u64; 8] {
    let four = |half| {
        [
            _mm256_extract_epi64::<0>(half),
            _mm256_extract_epi64::<1>(half),
            _mm256_extract_epi64::<2>(half),
            _mm256_extract_epi64::<3>(half),
        ]
    };
    let ([a, b, c, d], [e, f, g, h]) = (four(low), four(high));
    [a, b, c, d, e, f, g, h].map(i64::cast_unsigned)
}

#[target_feature(enable = "avx2")]
fn all(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte.cast_signed())
}

/// The top bit of each byte.
#[target_feature(enable = "avx2")]
fn bits(bytes: Bytes) -> u64 {
    let [low, high] = bytes.map(|half| u64::from(_mm256_movemask_epi8(half).cast_unsigned()));
    low | high << 32
}

#[target_feature(enable = "avx2")]
fn equal(bytes: Bytes, byte: u8) -> u64 {
    bits(bytes.map(|half| _mm256_cmpeq_epi8(half, all(byte))))
}

#[target_feature(enable = "avx2")]
fn lower_case(bytes: Bytes) -> Bytes {
    bytes.map(|half| _mm256_or_si256(half, all(0x20)))
}

#[target_feature(enable = "avx2")]
fn pairwise(a: Bytes, b: Bytes, join: impl Fn(__m256i, __m256i) -> __m256i) -> Bytes {
    [join(a[0], b[0]), join(a[1], b[1])]
}

/// The text up to the first space or control character, with zeros after it, and its length.
#[target_feature(enable = "avx2,bmi1")]
fn first_word(text: Bytes) -> (Bytes, u32) {
    let length = bits(text.map(|half| _mm256_cmpgt_epi8(all(b'!'), half))).trailing_zeros();
    let indices = load(&std::array::from_fn(|index| index as u8));
    let inside = indices.map(|half| _mm256_cmpgt_epi8(all(length as u8), half));
    (pairwise(text, inside, |text, inside| _mm256_and_si256(text, inside)), length)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn placement(bytes: &[u8; 64]) -> Option<(Placement, usize)> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let (text, length) = first_word(load(bytes));
    let roles = ROLES.map(|letter| equal(lower_case(text), letter));
    let pieces = roles.iter().fold(0, |all, role| all | role);
    let slashes = equal(text, b'/');

    // Each character becomes a byte with a bit for each square that it stands for.
    let runs = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        1, 3, 7, 15, 31, 63, 127, -1, 0, 0, 0, 0, 0, 0, 0, 0,
    ));
    let digit = |half| {
        _mm256_shuffle_epi8(runs, _mm256_adds_epu8(_mm256_sub_epi8(half, all(b'1')), all(0x70)))
    };
    let digits = text.map(digit);
    let letters = text.map(|half| _mm256_and_si256(_mm256_cmpgt_epi8(half, all(b'9')), all(1)));
    let spans = pairwise(digits, letters, |digits, letters| _mm256_or_si256(digits, letters));
    let (mut occupied, mut width, mut rank_ends) = (0, 0, 0);
    for (index, (squares, full)) in words(spans).into_iter().zip(words(letters)).enumerate() {
        let after_slashes = _pdep_u64(slashes << 1 >> (8 * index), ONES);
        occupied |= _pext_u64(full, squares).wrapping_shl(width);
        rank_ends |= _pext_u64(after_slashes, squares).wrapping_shl(width);
        width += squares.count_ones();
    }
    let is_whole = ((pieces | slashes | !equal(digits, 0)).count_ones() == length)
        & (length < 64)
        & (width == 64)
        & (slashes.count_ones() == 7)
        & (rank_ends == ONES - 1);

    let squares = |set: u64| Bitboard(_pdep_u64(_pext_u64(set, pieces), occupied)).flip_vertical();
    let black = bits(text.map(|half| _mm256_slli_epi16::<2>(half)));
    let placement = Placement { roles: roles.map(squares), colors: [!black, black].map(squares) };
    is_whole.then_some((placement, length as usize))
}

#[target_feature(enable = "avx2")]
pub(super) fn codes(cells: &[[u8; 3]; 64]) -> Option<Placement> {
    let mut columns = [[0; 64]; 3];
    for (index, cell) in cells.iter().enumerate() {
        [columns[0][index], columns[1][index], columns[2][index]] = *cell;
    }
    let [first, second, separators] = columns.each_ref().map(|column| load(column));
    let colors = b"wb".map(|letter| equal(lower_case(first), letter));
    let roles = ROLES.map(|letter| equal(lower_case(second), letter));
    let pieces = (colors[0] | colors[1]) & roles.iter().fold(0, |all, role| all | role);
    let empty = equal(first, b'-') & equal(second, b'-');
    let parted = equal(separators, b' ') | equal(separators, b',') | equal(separators, b'\t');
    let is_whole = (pieces | empty) & (parted | 0x8080_8080_8080_8080) == u64::MAX;
    is_whole.then_some(Placement { roles: roles.map(Bitboard), colors: colors.map(Bitboard) })
}
