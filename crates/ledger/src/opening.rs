//! A ledger's first line, which says who signs.

use std::collections::HashSet;
use std::fmt;

use bls12_381::G2Affine;
use evenhand_dice::printable;
use serde::{Deserialize, Serialize};

use crate::error::{ensure, error};
use crate::hash::Hasher;
use crate::wording::{listed, name};
use crate::{Error, Hash, PublicKey, beacon, limits};

/// What a ledger is called, and who signs its asks. It displays as a sentence that says so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Opening {
    /// Any text.
    pub title: String,
    /// The keepers. Their names differ, and so do their keys.
    pub keepers: Vec<Keeper>,
    /// Whether the beacon signs too. It must if there are no keepers.
    pub beacon: bool,
}

/// Someone who holds a key, and signs every ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Keeper {
    /// Any text.
    pub name: String,
    /// The public half of their key.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub key: PublicKey,
}

impl Opening {
    /// The hash on which the first ask builds.
    pub fn hash(&self) -> Hash {
        let start = Hasher::new("evenhand ledger 1")
            .with(&self.title)
            .with_optional(self.beacon.then_some(beacon::NAME));
        self.keepers.iter().fold(start, |hash, it| hash.with(&it.name).with(it.key)).finish()
    }

    /// Checks the opening, and gives each signer's key: the keepers' in order, then the beacon's.
    pub(crate) fn signer_keys(&self) -> Result<Vec<G2Affine>, Error> {
        let (count, most) = (self.keepers.len(), limits::KEEPERS);
        ensure!(
            count > 0 || self.beacon,
            Rule,
            "nobody signs: a ledger needs a keeper or the beacon"
        );
        ensure!(count <= most, Limit, "there are {count} keepers, and the limit is {most}");
        let (mut names, mut keys, mut points) = (HashSet::new(), HashSet::new(), Vec::new());
        for keeper in &self.keepers {
            let who = name(&keeper.name);
            ensure!(names.insert(&keeper.name), Rule, "two keepers are called {who}");
            ensure!(keys.insert(&keeper.key), Rule, "{who} has the same key as another keeper");
            let point = keeper.key.point();
            points
                .push(point.ok_or_else(|| error!(Rule, "{who}'s key is not a valid public key"))?);
        }
        points
            .extend(self.beacon.then(|| beacon::key().point().expect("the beacon's key is valid")));
        Ok(points)
    }

    /// How a sentence names the signer at this place.
    pub(crate) fn signer_name(&self, signer: usize) -> String {
        self.keepers
            .get(signer)
            .map_or_else(|| "the beacon".to_owned(), |keeper| name(&keeper.name))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signers = 0..self.keepers.len() + usize::from(self.beacon);
        let signers = listed(signers.map(|signer| self.signer_name(signer)));
        write!(f, "\"{}\", signed by {signers}", printable(&self.title))
    }
}
