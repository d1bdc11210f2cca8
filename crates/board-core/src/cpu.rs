//! Instructions chosen at run time. This is the crate's only `unsafe`.
#![allow(unsafe_code)]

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

        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: every feature that `modern` enables has just been detected.
            unsafe { modern(work) }
        } else {
            portable(work)
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    work()
}
