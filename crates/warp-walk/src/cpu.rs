//! Wider vectors, chosen at run time. This is the crate's only `unsafe`.
#![allow(unsafe_code)]

/// Runs `work` compiled for AVX2 where the processor has it. Only code that is inlined into the closure
/// gains, and the result is the same either way.
#[inline(always)]
pub(crate) fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: every feature that `wide` enables has been detected.
            return unsafe { wide(work) };
        }
    }
    work()
}
