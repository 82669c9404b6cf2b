//! Bulk mulberry32. Each word depends only on the counter, so a plain loop vectorises.

use crate::Mulberry32;

#[inline]
pub(crate) fn fill(rng: &mut Mulberry32, bytes: &mut [u8]) {
    // Below one AVX2 vector, choosing the instructions costs more than it saves.
    #[cfg(feature = "simd")]
    if bytes.len() >= 32 {
        return pulp::Arch::new().dispatch(
            #[inline(always)]
            || write_words(rng, bytes),
        );
    }
    write_words(rng, bytes);
}

#[inline(always)]
fn write_words(rng: &mut Mulberry32, bytes: &mut [u8]) {
    // A local copy cannot alias the output, which lets the counter live in a vector.
    let mut local = rng.clone();
    let (words, tail) = bytes.as_chunks_mut();
    for word in words {
        *word = local.step().to_le_bytes();
    }
    if !tail.is_empty() {
        tail.copy_from_slice(&local.step().to_le_bytes()[..tail.len()]);
    }
    *rng = local;
}
