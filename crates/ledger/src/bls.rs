//! Basic BLS signatures on BLS12-381, as quicknet makes them (`docs/ledger.md`, Signatures).

mod batch;

use bls12_381::hash_to_curve::{ExpandMsgXmd, HashToField, MapToCurve};
use bls12_381::{G1Affine, G1Projective, G2Affine, Scalar};
use sha2::Sha256;

pub use self::batch::Progress;
pub(crate) use self::batch::{Claim, Watcher, first_false, unwatched};
use crate::Hash;
use crate::hex::spelled_in_hex;

const TAG: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

/// The public half of a [`Key`](crate::Key). As text it is 192 lower-case hexadecimal digits.
/// Whether they spell a valid key is checked when a ledger opens with it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey([u8; 96]);

spelled_in_hex!(PublicKey, 96, "a public key");

impl PublicKey {
    pub(crate) fn of(secret: &Scalar) -> Self {
        Self(G2Affine::from(G2Affine::generator() * secret).to_compressed())
    }

    /// The point, if it is in its canonical form, in the subgroup and not at infinity.
    pub(crate) fn point(&self) -> Option<G2Affine> {
        let point = G2Affine::from_compressed(&self.0).into_option();
        point.filter(|point| !bool::from(point.is_identity()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Signature(pub [u8; 48]);

spelled_in_hex!(Signature, 48, "a signature");

impl Signature {
    pub fn on(message: Hash, secret: &Scalar) -> Self {
        Self(G1Affine::from(on_curve(message).clear_cofactor() * secret).to_compressed())
    }

    /// The point, if it is in its canonical form, in the subgroup and not at infinity.
    fn point(&self) -> Option<G1Affine> {
        let point = G1Affine::from_compressed(&self.0).into_option();
        point.filter(|point| !bool::from(point.is_identity()))
    }
}

/// RFC 9380's `hash_to_curve`, all but its last step, which clears the cofactor. That step is a
/// multiplication, so a batch takes it once, on a sum of these points.
fn on_curve(message: Hash) -> G1Projective {
    let mut elements = [<G1Projective as MapToCurve>::Field::default(); 2];
    HashToField::hash_to_field::<ExpandMsgXmd<Sha256>, _>([message.0], TAG, &mut elements);
    elements.iter().map(G1Projective::map_to_curve).sum()
}
