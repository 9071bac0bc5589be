//! Instructions that a portable build may not assume.

/// Runs `work` with those for counting bits and for wide vectors, if an x86 processor has them. They
/// reach only the code that is inlined into it.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
