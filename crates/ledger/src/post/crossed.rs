//! A thread in which two asks got the same number (`docs/ledger.md`, Asks that cross).
//!
//! The ask that comes first stands. The other is left out, with the asks that built on it and the
//! shares on them. No line says what it builds on, but each post ends with a hash, which does.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::scan::{Found, Post};
use crate::error::error;
use crate::line::{Line, Signer};
use crate::transcript::Chain;
use crate::wording::{clipped, listed, name};
use crate::{Ask, Error, Hash};

/// How many left-out asks of one number a later post is tried against. It bounds the work.
const MOST_TRIED: usize = 8;

/// Takes out of a thread whatever crossed with an earlier ask of it, and says so in words.
pub fn settle(thread: &mut Post, chain: &Chain) -> Result<Option<String>, Error> {
    if first_clash(thread).is_none() {
        return Ok(None);
    }
    // The ledger supplies only the asks from before the thread's, so it has no say in a crossing.
    let first = asks(&thread.lines).map(|(_, ask)| ask.number).min().unwrap_or(1);
    let standing = (0..first).map_while(|number| chain.hash(number)).collect();
    let mut history = History { standing, ..History::default() };

    let mut lines = std::mem::take(&mut thread.lines).into_iter();
    let mut taken = 0;
    for mut stated in std::mem::take(&mut thread.hashes) {
        let mut post: Vec<_> = lines.by_ref().take(stated.lines_above - taken).collect();
        taken = stated.lines_above;
        let stands = history.sift(&mut post, stated.hash);
        thread.lines.extend(post);
        stated.lines_above = thread.lines.len();
        thread.hashes.extend(stands.then_some(stated));
    }
    thread.lines.extend(lines);

    if let Some((number, earlier, later)) = first_clash(thread) {
        return Err(error!(
            Rule,
            "this ask {number} differs from the one on line {earlier}, and no hash shows which \
             other lines go with each. Paste every post whole, with its last line, which starts \
             \"Hash of\". Or delete the post that was published later"
        )
        .on_line(later));
    }
    history.crossings.iter().try_for_each(|crossing| crossing.check(chain))?;
    Ok(history.in_words())
}

/// Each ask among the lines, after the line of the thread on which it starts.
fn asks(lines: &[Found]) -> impl Iterator<Item = (usize, &Ask)> {
    lines.iter().filter_map(|found| match &found.line {
        Line::Ask(ask) => Some((found.origin, ask)),
        _ => None,
    })
}

/// The number and the lines of the first two asks that have one number and differ.
fn first_clash(thread: &Post) -> Option<(u64, usize, usize)> {
    let mut seen = HashMap::new();
    asks(&thread.lines).find_map(|(origin, ask)| {
        let (earlier_origin, earlier) = *seen.entry(ask.number).or_insert((origin, ask));
        (earlier != ask).then_some((ask.number, earlier_origin, origin))
    })
}

/// An ask that came after another with its number.
struct Crossing {
    number: u64,
    origin: usize,
    /// The keepers who have a share on it.
    signers: HashSet<String>,
}

impl Crossing {
    /// An ask that every keeper signed has a result, or will have. Leaving it out would hide that.
    fn check(&self, chain: &Chain) -> Result<(), Error> {
        let Self { number, origin, signers } = self;
        if chain.opening().keepers.iter().any(|keeper| !signers.contains(&keeper.name)) {
            return Ok(());
        }
        let fault = error!(
            Rule,
            "a different ask {number} comes before this one, which cannot be left out because it \
             could have a result too. If the posts are not oldest first, put them in that order. \
             If they are, somebody had a second try at this draw: ask them why. To check either \
             try alone, delete the posts of the other"
        );
        Err(fault.on_line(*origin))
    }
}

/// What the posts so far have shown.
#[derive(Default)]
struct History {
    /// The hashes of the opening and of the asks that stand, by number.
    standing: Vec<Hash>,
    /// The hashes of the asks that are left out, by number.
    left_out: HashMap<u64, Vec<Hash>>,
    /// For each of those, the place in `crossings` of the one that it is or builds on.
    crossing_of: HashMap<Hash, usize>,
    crossings: Vec<Crossing>,
    /// Each ask that is left out, in words.
    descriptions: Vec<String>,
}

impl History {
    /// Takes the lines that do not stand out of one post, and tells whether its hash stands.
    fn sift(&mut self, post: &mut Vec<Found>, head: Hash) -> bool {
        let in_order: BTreeMap<_, _> = asks(post).map(|found| (found.1.number, found)).collect();
        let in_order: Vec<_> = in_order.into_values().collect();
        if let Some(mut previous) = self.start_of(&in_order, head) {
            for (origin, ask) in in_order {
                previous = self.place(ask, origin, previous);
            }
        }
        let Some(&place) = self.crossing_of.get(&head) else { return true };
        let crossing = &mut self.crossings[place];
        for found in &*post {
            if let Line::Share { ask, signer: Signer::Keeper(keeper), .. } = &found.line
                && *ask == crossing.number
            {
                crossing.signers.insert(keeper.clone());
            }
        }
        // The post may also hold shares on asks from before the crossing, and those stand.
        post.retain(|found| found.line.ask_number() < crossing.number);
        false
    }

    /// The hash on which a post's asks must have been built, for them to lead to its head.
    fn start_of(&self, asks: &[(usize, &Ask)], head: Hash) -> Option<Hash> {
        let before = asks.first()?.1.number.checked_sub(1)?;
        let left_out = self.left_out.get(&before).into_iter().flatten().rev().take(MOST_TRIED);
        let mut starts = self.standing_hash(before).into_iter().chain(left_out.copied());
        starts.find(|&start| asks.iter().fold(start, |hash, (_, ask)| ask.hash_after(hash)) == head)
    }

    fn standing_hash(&self, number: u64) -> Option<Hash> {
        self.standing.get(usize::try_from(number).ok()?).copied()
    }

    /// Notes whether an ask that builds on `previous` stands, and gives its hash.
    fn place(&mut self, ask: &Ask, origin: usize, previous: Hash) -> Hash {
        let (number, hash) = (ask.number, ask.hash_after(previous));
        if self.standing_hash(number) == Some(hash) || self.crossing_of.contains_key(&hash) {
            return hash;
        }
        if self.standing.last() == Some(&previous) {
            self.standing.push(hash);
            return hash;
        }
        let place = self.crossing_of.get(&previous).copied().unwrap_or_else(|| {
            self.crossings.push(Crossing { number, origin, signers: HashSet::new() });
            self.crossings.len() - 1
        });
        self.crossing_of.insert(hash, place);
        self.left_out.entry(number).or_default().push(hash);
        let (by, what) = (name(&ask.by), clipped(&ask.request.to_string(), 100));
        self.descriptions.push(format!("ask {number} by {by} on line {origin} ({what})"));
        hash
    }

    fn in_words(&self) -> Option<String> {
        (!self.descriptions.is_empty()).then(|| {
            format!(
                "Asks crossed in the posts, and the one that came first stands. Left out: {}. \
                 If a keeper had signed that, the others could work out its result, and so had a \
                 second try. Check that the posts were in the order of publishing.",
                listed(self.descriptions.iter())
            )
        })
    }
}
