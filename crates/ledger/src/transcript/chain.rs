//! The rules that tie a ledger's lines together (`docs/ledger.md`, The file).

use std::collections::HashMap;

use bls12_381::G2Affine;

use crate::bls::{self, Claim, Signature, Watcher};
use crate::error::{ensure, error};
use crate::hash::Hasher;
use crate::line::{Line, Signer};
use crate::wording::name;
use crate::{Ask, Error, Hash, Opening, beacon, limits};

/// The opening, asks and shares. A signer is known by its place: the keepers, then the beacon.
#[derive(Clone, Debug)]
pub struct Chain {
    opening: Opening,
    opening_hash: Hash,
    keys: Vec<G2Affine>,
    keeper_places: HashMap<String, usize>,
    links: Vec<Link>,
    /// In the order of their lines.
    shares: Vec<Share>,
    /// For each ask, and within it each signer, the signature if it has been given.
    slots: Vec<Option<Signature>>,
    /// How many shares each signer has given.
    given: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Link {
    ask: Ask,
    hash: Hash,
    /// Of this ask and all before it. See [`limits::ROLL_SIZE`].
    roll_size: u64,
}

#[derive(Clone, Debug)]
struct Share {
    ask: u64,
    signer: usize,
    /// Where it was read from.
    line: Option<usize>,
    /// How many asks stand above it.
    asks_before: u64,
    /// See [`Chain::digest`].
    digest: Hash,
}

impl Chain {
    pub fn new(opening: Opening) -> Result<Self, Error> {
        let keys = opening.signer_keys()?;
        Ok(Self {
            opening_hash: opening.hash(),
            keeper_places: opening.keepers.iter().map(|it| it.name.clone()).zip(0..).collect(),
            given: vec![0; keys.len()],
            opening,
            keys,
            links: Vec::new(),
            shares: Vec::new(),
            slots: Vec::new(),
        })
    }

    /// Checks a line in all but its signature, and adds it. Gives `false` if it only repeats one.
    pub fn push(&mut self, line: Line, origin: Option<usize>) -> Result<bool, Error> {
        match line {
            Line::Opening(opening) => {
                ensure!(opening == self.opening, Rule, "this is the opening of another ledger");
                Ok(false)
            }
            Line::Ask(ask) => self.push_ask(ask),
            Line::Share { ask, signer, signature } => {
                self.push_share(ask, &signer, signature, origin)
            }
        }
    }

    fn push_ask(&mut self, ask: Ask) -> Result<bool, Error> {
        let (number, next, last) = (ask.number, self.ask_count() + 1, self.links.last());
        if let Some(earlier) = self.ask(number) {
            ensure!(*earlier == ask, Crossed, "the ledger already has a different ask {number}");
            return Ok(false);
        }
        ensure!(number == next, Rule, "this is ask {number}, but ask {next} must come next");
        match (ask.round, self.opening.beacon) {
            (None, true) => return Err(error!(Rule, "the ask needs a round of the beacon")),
            (Some(_), false) => {
                return Err(error!(Rule, "there is no beacon, so no time or round"));
            }
            _ => {}
        }
        if let Some((round, previous)) = ask.round.zip(last.and_then(|last| last.ask.round)) {
            ensure!(round >= previous, Rule, "{round}, is before the last ask's {previous}");
        }
        let roll_size = ask.request.check()? + last.map_or(0, |last| last.roll_size);
        let (most, slots) = (limits::ROLL_SIZE, self.slots.len() + self.signer_count());
        ensure!(roll_size <= most, Limit, "the rolls together pass the limit of size, {most}");
        let most = limits::SHARES;
        ensure!(slots <= most, Limit, "the asks need more than the limit of {most} shares");
        self.links.push(Link { hash: ask.hash_after(self.head()), ask, roll_size });
        self.slots.resize(slots, None);
        Ok(true)
    }

    fn push_share(
        &mut self,
        ask: u64,
        signer: &Signer,
        signature: Signature,
        line: Option<usize>,
    ) -> Result<bool, Error> {
        let link = self
            .link(ask)
            .ok_or_else(|| error!(Rule, "there is no ask {ask} before this share"))?;
        let signer = match signer {
            Signer::Keeper(who) => *(self.keeper_places.get(who))
                .ok_or_else(|| error!(Rule, "{} is not a keeper of this ledger", name(who)))?,
            Signer::Beacon(round) => {
                let (is_named, round) = (link.ask.round == Some(*round), round.number());
                ensure!(is_named, Rule, "ask {ask} does not wait for round {round}");
                self.opening.keepers.len()
            }
        };
        let slot = self.slot(ask, signer);
        if let Some(earlier) = self.slots[slot] {
            let who = || self.opening.signer_name(signer);
            ensure!(earlier == signature, Signature, "{} gave another share for ask {ask}", who());
            return Ok(false);
        }
        let previous = self.shares.last().map_or(self.opening_hash, |last| last.digest);
        let place = (signer as u32).to_be_bytes();
        let digest = Hash::of_bytes(&[&previous.0, &link.hash.0, &place, &signature.0]);
        self.shares.push(Share { ask, signer, line, asks_before: self.ask_count(), digest });
        self.slots[slot] = Some(signature);
        self.given[signer] += 1;
        Ok(true)
    }

    /// Checks the signatures of all but the first `skipped` shares. If one is wrong, its line and
    /// all later ones are taken out.
    pub fn check_signatures(&mut self, skipped: usize, progress: Watcher<'_>) -> Result<(), Error> {
        let claims: Vec<_> = self.shares[skipped..].iter().map(|share| self.claim(share)).collect();
        let Some(place) = bls::first_false(&claims, &self.keys, progress)? else { return Ok(()) };
        let Share { ask, signer, line, asks_before, .. } = self.shares[skipped + place];
        self.truncate(asks_before, skipped + place);
        let fault = match self.opening.keepers.get(signer) {
            Some(keeper) => error!(
                Signature,
                "this is not {}'s signature on ask {ask}: the share, that ask, an earlier one or \
                 the opening is not as it was signed",
                name(&keeper.name)
            ),
            None => {
                error!(Signature, "this is not {}'s signature for ask {ask}'s round", beacon::NAME)
            }
        };
        Err(fault.on_line(line))
    }

    fn claim(&self, &Share { ask, signer, .. }: &Share) -> Claim {
        let signature = self.slots[self.slot(ask, signer)].expect("each share has its slot");
        let link = &self.links[ask as usize - 1];
        let round = link.ask.round.filter(|_| signer == self.opening.keepers.len());
        Claim { signer, message: round.map_or(link.hash, |round| round.message()), signature }
    }

    /// Keeps only the first so many asks and shares.
    pub fn truncate(&mut self, asks: u64, shares: usize) {
        while self.shares.len() > shares
            && let Some(share) = self.shares.pop()
        {
            let slot = self.slot(share.ask, share.signer);
            self.slots[slot] = None;
            self.given[share.signer] -= 1;
        }
        self.links.truncate(asks as usize);
        self.slots.truncate(self.links.len() * self.signer_count());
    }

    /// A hash of all that decides whether the first `shares` shares are right: the keys, and each
    /// one's ask, signer and signature.
    pub fn digest(&self, shares: usize) -> Option<Hash> {
        Some(self.shares.get(shares.checked_sub(1)?)?.digest)
    }

    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    pub fn signer_count(&self) -> usize {
        self.keys.len()
    }

    pub fn ask_count(&self) -> u64 {
        self.links.len() as u64
    }

    pub fn share_count(&self) -> usize {
        self.shares.len()
    }

    pub fn asks(&self) -> impl ExactSizeIterator<Item = &Ask> + DoubleEndedIterator {
        self.links.iter().map(|link| &link.ask)
    }

    fn link(&self, ask: u64) -> Option<&Link> {
        self.links.get(usize::try_from(ask.checked_sub(1)?).ok()?)
    }

    pub fn ask(&self, number: u64) -> Option<&Ask> {
        Some(&self.link(number)?.ask)
    }

    pub fn hash(&self, ask: u64) -> Option<Hash> {
        if ask == 0 { Some(self.opening_hash) } else { Some(self.link(ask)?.hash) }
    }

    pub fn head(&self) -> Hash {
        self.links.last().map_or(self.opening_hash, |link| link.hash)
    }

    fn slot(&self, ask: u64, signer: usize) -> usize {
        (ask as usize - 1) * self.signer_count() + signer
    }

    /// Each signer's signature on an ask that the chain has.
    pub fn signatures(&self, ask: u64) -> &[Option<Signature>] {
        &self.slots[self.slot(ask, 0)..][..self.signer_count()]
    }

    /// The asks that lack this signer's share, in order. They are nearly always the last few, so
    /// the search starts at the end and stops when it has them all.
    pub fn owed_by(&self, signer: usize) -> Vec<u64> {
        let owed =
            (1..=self.ask_count()).rev().filter(|&ask| self.signatures(ask)[signer].is_none());
        let mut owed: Vec<_> = owed.take(self.links.len() - self.given[signer]).collect();
        owed.reverse();
        owed
    }

    /// Whether an ask that the chain has still lacks a share.
    pub fn is_waiting(&self, ask: u64) -> bool {
        self.signatures(ask).contains(&None)
    }

    /// The seed of an ask that has every share.
    pub fn seed(&self, ask: u64) -> Option<Hash> {
        let start = Hasher::new("seed").with(self.link(ask)?.hash);
        let seed = self.signatures(ask).iter().try_fold(start, |seed, it| Some(seed.with((*it)?)));
        seed.map(Hasher::finish)
    }

    pub fn lines_from(&self, first: u64) -> impl Iterator<Item = Line> {
        let opening = (first == 0).then(|| Line::Opening(self.opening.clone()));
        let asks = self.asks().filter(move |ask| ask.number >= first).flat_map(|ask| {
            let keepers = self.opening.keepers.iter().map(|it| Signer::Keeper(it.name.clone()));
            let signers = keepers.chain(ask.round.map(Signer::Beacon));
            let shares =
                signers.zip(self.signatures(ask.number)).filter_map(|(signer, signature)| {
                    Some(Line::Share { ask: ask.number, signer, signature: (*signature)? })
                });
            [Line::Ask(ask.clone())].into_iter().chain(shares)
        });
        opening.into_iter().chain(asks)
    }
}
