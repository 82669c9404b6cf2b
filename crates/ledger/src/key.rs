//! A keeper's key, and what it remembers (`docs/ledger.md`, A keeper's key).

mod stored;

use std::fmt;

use bls12_381::Scalar;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

pub use self::stored::refuse_secret;
use crate::bls::Signature;
use crate::error::{ensure, error};
use crate::line::{Line, Signer};
use crate::transcript::Chain;
use crate::{Added, Error, Hash, Keeper, Ledger, PublicKey, Request, Transcript};

/// A keeper's secret, with the last ask that it signed.
///
/// It serves one ledger, and refuses a copy of it that lacks that ask. That stops anyone from
/// deleting a bad result to have it drawn afresh. For the same reason a key cannot be cloned,
/// and a program must lock its stored form from reading it until it is stored again.
///
/// ```
/// use evenhand_ledger::{Error, ErrorKind, Key, Ledger, Opening, Request};
///
/// let mut key = Key::from_random(&[7; 64])?; // A real key needs real randomness.
/// let opening = Opening { title: "Friday".into(), keepers: vec![key.keeper("Ana")?], beacon: false };
/// let mut ledger = Ledger::new(opening)?;
/// let mut second_try = ledger.clone();
///
/// ledger.ask("Ana", [Request::Roll("1d20".into())], None)?;
/// assert_eq!(key.due(&ledger)?, [1]);
/// key.sign(&mut ledger, |_stored| Ok::<_, Error>(()))?;
///
/// second_try.ask("Ana", [Request::Roll("1d20 # again".into())], None)?;
/// assert_eq!(key.due(&second_try).unwrap_err().kind(), ErrorKind::SignedAskMissing);
/// # Ok::<(), Error>(())
/// ```
pub struct Key {
    /// In a box, so that moving the key leaves no copy of it behind.
    secret: Box<Zeroizing<Scalar>>,
    public: PublicKey,
    signed: Option<Signed>,
    checked: Option<Checked>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Signed {
    /// The hash of the opening.
    ledger: Hash,
    ask: u64,
    hash: Hash,
}

/// The shares that were known to be right when the key last signed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Checked {
    shares: usize,
    digest: Hash,
}

impl Key {
    /// Makes a key from bytes that a cryptographic generator gave. Wipe them afterwards.
    ///
    /// # Errors
    ///
    /// They give the secret 0, as a buffer that was never filled does.
    pub fn from_random(random: &[u8; 64]) -> Result<Self, Error> {
        Self::from_secret(Box::new(Zeroizing::new(Scalar::from_bytes_wide(random))))
    }

    fn from_secret(secret: Box<Zeroizing<Scalar>>) -> Result<Self, Error> {
        ensure!(**secret != Scalar::zero(), Key, "a key cannot be made from zeros");
        Ok(Self { public: PublicKey::of(&secret), secret, signed: None, checked: None })
    }

    /// The public half.
    pub fn public(&self) -> PublicKey {
        self.public
    }

    /// Its latest signed ask, by number and hash.
    pub fn last_signed(&self) -> Option<(u64, Hash)> {
        self.signed.map(|signed| (signed.ask, signed.hash))
    }

    /// A keeper with this key, for a new opening.
    ///
    /// # Errors
    ///
    /// The key already serves a ledger.
    pub fn keeper(&self, name: &str) -> Result<Keeper, Error> {
        ensure!(
            self.signed.is_none(),
            Key,
            "this key has signed, and a new ledger needs a new key"
        );
        Ok(Keeper { name: name.to_owned(), key: self.public })
    }

    /// The name of the keeper whose key this is.
    ///
    /// # Errors
    ///
    /// It is no keeper's, or it serves another ledger.
    pub fn name_in<'a>(&self, ledger: &'a Transcript) -> Result<&'a str, Error> {
        Ok(&ledger.opening().keepers[self.place_in(ledger)?].name)
    }

    fn place_in(&self, ledger: &Transcript) -> Result<usize, Error> {
        let place = ledger.opening().keepers.iter().position(|keeper| keeper.key == self.public);
        let place =
            place.ok_or_else(|| error!(Key, "this key is not a keeper's in this ledger"))?;
        let serves_it = self.signed.is_none_or(|signed| ledger.hash(0) == Some(signed.ledger));
        ensure!(serves_it, Key, "this key has signed in another ledger, and serves only that one");
        Ok(place)
    }

    /// The numbers of the asks that [`sign`](Self::sign) would sign.
    ///
    /// # Errors
    ///
    /// The key is no keeper's, serves another ledger, or signed an ask that this one lacks.
    pub fn due(&self, ledger: &Ledger) -> Result<Vec<u64>, Error> {
        let place = self.place_in(ledger)?;
        match self.ask_missing_from(ledger) {
            Some(ask) => Err(error!(
                SignedAskMissing,
                "this key signed an ask {ask} that the ledger lacks, so signing here could be a \
                 second try"
            )),
            None => Ok(ledger.chain.owed_by(place)),
        }
    }

    /// Whether the ledger ends with these very asks, and the key has signed them but its shares were
    /// never saved. Whoever repeats them after a crash wants that finished, and not a second draw.
    pub fn was_interrupted(&self, ledger: &Ledger, by: &str, requests: &[Request]) -> bool {
        let Ok(place) = self.place_in(ledger) else { return false };
        let unsaved = ledger.asks().rev().take(requests.len());
        let unsaved = unsaved
            .filter(|ask| ask.by == by && ledger.chain.signatures(ask.number)[place].is_none());
        self.signed.is_some_and(|signed| signed.hash == ledger.head())
            && unsaved.map(|ask| &ask.request).eq(requests.iter().rev())
    }

    fn ask_missing_from(&self, ledger: &Ledger) -> Option<u64> {
        let missing = self.signed.filter(|signed| ledger.hash(signed.ask) != Some(signed.hash));
        missing.map(|signed| signed.ask)
    }

    /// Signs every ask that is due, in order, and adds the shares.
    ///
    /// `store` gets the key's new [stored form](Self::to_stored), and must have saved it when it
    /// returns. Save the ledger's asks before this call and its shares after it. Then a crash at
    /// any point is mended by signing again, which gives the same shares.
    ///
    /// # Errors
    ///
    /// Those of [`due`](Self::due) and of `store`, or the ledger would pass its limit. No share is
    /// then added.
    pub fn sign<E: From<Error>>(
        &mut self,
        ledger: &mut Ledger,
        store: impl FnOnce(&str) -> Result<(), E>,
    ) -> Result<Added, E> {
        let (due, name) = (self.due(ledger)?, self.name_in(ledger)?.to_owned());
        let hashes: Vec<_> = due.iter().filter_map(|&ask| Some((ask, ledger.hash(ask)?))).collect();
        ledger.0.all_or_nothing(|ledger| {
            let added = ledger.push_all(hashes.into_iter().map(|(ask, hash)| {
                let signature = Signature::on(hash, &self.secret);
                (None, Line::Share { ask, signer: Signer::Keeper(name.clone()), signature })
            }))?;
            self.remember(&ledger.chain);
            store(&self.to_stored())?;
            Ok(added)
        })
    }

    /// Takes note of a chain in which the key has signed every ask.
    fn remember(&mut self, chain: &Chain) {
        let (ask, shares) = (chain.ask_count(), chain.share_count());
        if ask > 0 {
            self.signed = Some(Signed { ledger: chain.opening().hash(), ask, hash: chain.head() });
        }
        self.checked = chain.digest(shares).map(|digest| Checked { shares, digest });
    }

    /// What abandoning an ask costs. Show it to the keeper before [`abandon`](Self::abandon).
    pub const COST_OF_ABANDONING: &str = "The other keepers may have seen the result of an \
        abandoned ask. Asking again then gives them another chance, with no trace in the ledger.";

    /// Forgets the last ask that the key signed if the ledger lacks it, and gives its number. The
    /// next [`sign`](Self::sign) stores this.
    ///
    /// It is for two asks that crossed, and has [a cost](Self::COST_OF_ABANDONING).
    ///
    /// # Errors
    ///
    /// The key is no keeper's, or serves another ledger.
    pub fn abandon(&mut self, ledger: &Ledger) -> Result<Option<u64>, Error> {
        self.place_in(ledger)?;
        let missing = self.ask_missing_from(ledger);
        if missing.is_some() {
            self.signed =
                self.signed.map(|signed| Signed { ask: 0, hash: signed.ledger, ..signed });
        }
        Ok(missing)
    }

    /// How many of the chain's first shares the key knows to be right.
    pub(crate) fn shares_checked_in(&self, chain: &Chain) -> usize {
        let checked = self.checked.filter(|it| chain.digest(it.shares) == Some(it.digest));
        checked.map_or(0, |checked| checked.shares)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { public, signed, .. } = self;
        f.debug_struct("Key")
            .field("public", public)
            .field("signed", signed)
            .finish_non_exhaustive()
    }
}
