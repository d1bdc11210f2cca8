//! Instructions chosen at run time. This is the crate's only `unsafe`.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
#[deny(unsafe_code)]
mod text;

use crate::Placement;

/// Which instructions are worth using.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Plain,
    /// POPCNT, LZCNT, BMI and AVX2.
    Modern,
    /// The same, and PEXT takes a few cycles. Before Zen 3, AMD's takes hundreds.
    FastPext,
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn level() -> Level {
    static LEVEL: std::sync::LazyLock<Level> = std::sync::LazyLock::new(|| {
        use std::arch::x86_64::__cpuid;
        const ZEN_3: u32 = 0x19;
        let is_modern = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        let is_intel = __cpuid(0).ebx.to_le_bytes() == *b"Genu";
        let family = (__cpuid(1).eax >> 8 & 0xf) + (__cpuid(1).eax >> 20 & 0xff);
        match is_modern {
            true if is_intel || family >= ZEN_3 => Level::FastPext,
            true => Level::Modern,
            false => Level::Plain,
        }
    });
    *LEVEL
}

/// Runs `work` compiled for POPCNT, BMI and AVX2 where the processor has them.
///
/// A default x86-64 build counts bits with a dozen instructions instead of one, which matters to
/// a search over [`Bitboard`](crate::Bitboard)s. Only code that is inlined into the closure gains,
/// so mark it `#[inline(always)]`. The result is the same either way.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt,avx2")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[inline(never)]
        fn portable<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if level() >= Level::Modern {
            // SAFETY: every feature that `modern` enables has been detected.
            unsafe { modern(work) }
        } else {
            portable(work)
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    work()
}

/// The placement that some bytes begin with and its length, if a space or a control character follows
/// it. None may also mean that the processor has no quick way to tell.
#[inline(always)]
pub(crate) fn placement(bytes: &[u8; 64]) -> Option<(Placement, usize)> {
    #[cfg(target_arch = "x86_64")]
    if level() == Level::FastPext {
        // SAFETY: every feature that it enables has been detected.
        return unsafe { text::placement(bytes) };
    }
    let _ = bytes;
    None
}

/// The placement of 64 two-letter codes from a1 to h8, each with a separator. None may mean the same.
#[inline(always)]
pub(crate) fn codes(bytes: &[[u8; 3]; 64]) -> Option<Placement> {
    #[cfg(target_arch = "x86_64")]
    if level() >= Level::Modern {
        // SAFETY: every feature that it enables has been detected.
        return unsafe { text::codes(bytes) };
    }
    let _ = bytes;
    None
}

/// For each of the bits 0 to 3 and 7, the squares whose cell has that bit. `cells` has a row of
/// 16 for each rank, rank 8 first, of which the first 8 are its squares.
#[inline(always)]
pub(crate) fn bit_planes(cells: &[[u8; 16]; 8]) -> [u64; 5] {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{
            _mm_loadu_si128, _mm_movemask_epi8, _mm_slli_epi16, _mm_unpacklo_epi64,
        };
        let mut planes = [0; 5];
        for [upper, lower] in cells.as_chunks::<2>().0 {
            // SAFETY: SSE2 is part of x86-64, and each load reads exactly one row of 16 bytes.
            let masks = unsafe {
                let two = _mm_unpacklo_epi64(
                    _mm_loadu_si128(lower.as_ptr().cast()),
                    _mm_loadu_si128(upper.as_ptr().cast()),
                );
                [
                    _mm_movemask_epi8(_mm_slli_epi16::<7>(two)),
                    _mm_movemask_epi8(_mm_slli_epi16::<6>(two)),
                    _mm_movemask_epi8(_mm_slli_epi16::<5>(two)),
                    _mm_movemask_epi8(_mm_slli_epi16::<4>(two)),
                    _mm_movemask_epi8(two),
                ]
            };
            for (plane, mask) in planes.iter_mut().zip(masks) {
                *plane = *plane << 16 | u64::from(mask as u32);
            }
        }
        planes
    }
    #[cfg(not(target_arch = "x86_64"))]
    portable_bit_planes(cells)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable_bit_planes(cells: &[[u8; 16]; 8]) -> [u64; 5] {
    // A multiplication gathers one bit of eight cells into a byte.
    let gather = |row: &[u8; 16], bit: u32| {
        (u128::from_le_bytes(*row) as u64 >> bit & 0x0101_0101_0101_0101)
            .wrapping_mul(0x0102_0408_1020_4080)
            >> 56
    };
    [0, 1, 2, 3, 7].map(|bit| cells.iter().fold(0, |plane, row| plane << 8 | gather(row, bit)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_gather_bits_agree() {
        for seed in 1..=255_usize {
            let cells = std::array::from_fn(|row| {
                std::array::from_fn(|column| ((seed * (16 * row + column + 3).pow(2)) >> 3) as u8)
            });
            assert_eq!(bit_planes(&cells), portable_bit_planes(&cells));
        }
    }
}
