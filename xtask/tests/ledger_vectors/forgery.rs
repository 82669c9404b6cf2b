//! Wrong signatures that a careless check would pass. All are in hexadecimal.

use bls12_381::{G1Affine, G1Projective};
use num_bigint::BigUint;

const FIELD_PRIME: &str = "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf\
                           6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab";

/// The three bits above these are flags.
const X_BITS: usize = 381;

fn number(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).unwrap()
}

fn point(digits: &str) -> G1Projective {
    let bytes = number(digits).to_bytes_be().try_into().unwrap();
    G1Affine::from_compressed_unchecked(&bytes).unwrap().into()
}

fn spelled(point: G1Projective) -> String {
    BigUint::from_bytes_be(&G1Affine::from(point).to_compressed()).to_str_radix(16)
}

/// The signature plus the point (0, 2), whose order is 3.
pub fn outside_subgroup(signature: &str) -> String {
    spelled(point(signature) + point(&format!("8{}", "0".repeat(95))))
}

/// Two other points with the same sum.
pub fn cancelling(first: &str, second: &str) -> [String; 2] {
    let error = G1Projective::generator();
    [point(first) + error, point(second) - error].map(spelled)
}

/// The same point with the field's prime added to x, if that leaves the flags alone.
pub fn unreduced(signature: &str) -> Option<String> {
    let sum = number(signature) + number(FIELD_PRIME);
    (&sum >> X_BITS == number(signature) >> X_BITS).then(|| sum.to_str_radix(16))
}
