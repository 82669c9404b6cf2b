//! Text to four words: "The seed hash" in `docs/dice-algorithm.md`.

const START: [u32; 4] = [1_779_033_703, 3_144_134_277, 1_013_904_242, 2_773_480_762];
const MULTIPLIERS: [u32; 4] = [597_399_067, 2_869_860_233, 951_274_213, 2_716_044_179];

/// Hashes text, read as UTF-16 code units, to the four words that seed [`Sfc32`](crate::Sfc32).
///
/// ```
/// use evenhand_prng::{cyrb128, cyrb128_utf16};
///
/// assert_eq!(cyrb128("🎲"), cyrb128_utf16([0xD83C, 0xDFB2]));
/// ```
pub fn cyrb128(text: &str) -> [u32; 4] {
    cyrb128_utf16(text.encode_utf16())
}

/// [`cyrb128`] of raw code units, since a JavaScript string may hold a lone surrogate.
pub fn cyrb128_utf16(units: impl IntoIterator<Item = u16>) -> [u32; 4] {
    let [mut h1, mut h2, mut h3, mut h4] = START;
    let [m1, m2, m3, m4] = MULTIPLIERS;
    for unit in units.into_iter().map(u32::from) {
        h1 = h2 ^ (h1 ^ unit).wrapping_mul(m1);
        h2 = h3 ^ (h2 ^ unit).wrapping_mul(m2);
        h3 = h4 ^ (h3 ^ unit).wrapping_mul(m3);
        h4 = h1 ^ (h4 ^ unit).wrapping_mul(m4);
    }
    h1 = (h3 ^ (h1 >> 18)).wrapping_mul(m1);
    h2 = (h4 ^ (h2 >> 22)).wrapping_mul(m2);
    h3 = (h1 ^ (h3 >> 17)).wrapping_mul(m3);
    h4 = (h2 ^ (h4 >> 19)).wrapping_mul(m4);
    // Later versions of cyrb128 fold into h1 first and then use the new h1. The contract does not.
    [h1 ^ h2 ^ h3 ^ h4, h2 ^ h1, h3 ^ h1, h4 ^ h1]
}
