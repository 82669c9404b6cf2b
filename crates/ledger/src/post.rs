//! Lines as people send them to each other, in a forum or by email.

mod crossed;
mod scan;

use std::fmt::Write;
use std::ops::ControlFlow;

use self::scan::{Found, Post, Stated, Wrapping};
use crate::bls::{Watcher, unwatched};
use crate::error::{ensure, error};
use crate::line::{self, Line};
use crate::transcript::Chain;
use crate::{Added, Ask, Error, ErrorKind, Ledger, Progress, Transcript};

impl Transcript {
    /// The text to publish for some lines: those, and then the [head](Self::head). By that hash,
    /// [`Ledger::add`] can tell whether an ask was altered on its way.
    pub fn post(&self, lines: &[String]) -> String {
        let mut post: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let _ = writeln!(post, "Hash of {}: {}", hashed(self.chain.ask_count()), self.head());
        post
    }
}

/// Whether this is the line with which a [post](Transcript::post) ends. No ledger has such a line.
pub fn ends_post(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ', '\t']);
    line.starts_with("Hash of ask ") || line.starts_with("Hash of the opening:")
}

/// What the hash with this number belongs to.
fn hashed(number: u64) -> String {
    if number == 0 { "the opening".to_owned() } else { format!("ask {number}") }
}

impl Ledger {
    /// Starts a copy of a ledger from a post that has its opening. See [`add`](Self::add).
    ///
    /// # Errors
    ///
    /// The post has no opening, or `add` would refuse it.
    pub fn from_post(text: &str) -> Result<Self, Error> {
        Self::from_post_with(text, unwatched)
    }

    /// The same, with `progress` as in [`read_with`](Self::read_with).
    ///
    /// # Errors
    ///
    /// As for [`from_post`](Self::from_post), or it was stopped.
    pub fn from_post_with(
        text: &str,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        read_either_way(text, |post| {
            let opening = post.lines.iter().find_map(|found| match &found.line {
                Line::Opening(opening) => Some((found.origin, opening)),
                _ => None,
            });
            let Some((origin, opening)) = opening else {
                return Err(error!(
                    Rule,
                    "a new copy of a ledger starts with its opening, and there is none: put the \
                     earlier posts above this one"
                ));
            };
            let mut ledger = Self::new(opening.clone()).map_err(|fault| fault.on_line(origin))?;
            ledger.take(ledger.settled(post)?, &mut progress).map(|_| ledger)
        })
    }

    /// Adds the lines that stand in a post, in whatever order. Prose and `>` marks are passed over,
    /// and curly quotes are made straight. A text that was wrapped is joined up again, if a hash or
    /// a keeper's signature shows that it is then as it was written.
    ///
    /// The text may be a whole thread, oldest post first. Where two asks in it have one number, the
    /// first stands, and [`left_out`](Self::left_out) tells of the other.
    ///
    /// ```
    /// use evenhand_ledger::Ledger;
    ///
    /// let mut ledger =
    ///     Ledger::read(r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}"#)?;
    /// let added = ledger.add("Ana wrote:\n> {“ask”: 1, “by”: “Ana”,\n> “round”: 9, “roll”: “2d6”}")?;
    /// assert_eq!(added.lines, [r#"{"ask": 1, "by": "Ana", "round": 9, "roll": "2d6"}"#]);
    /// # Ok::<(), evenhand_ledger::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The post has no lines, or one is in error or was altered. Nothing is then added, and the
    /// error names the line of the post.
    pub fn add(&mut self, text: &str) -> Result<Added, Error> {
        self.add_with(text, unwatched)
    }

    /// The same, with `progress` as in [`read_with`](Self::read_with).
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add), or it was stopped. Nothing is then added.
    pub fn add_with(
        &mut self,
        text: &str,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Added, Error> {
        read_either_way(text, |post| self.take(self.settled(post)?, &mut progress))
    }

    /// Which asks of the latest post that was added were left out, because they crossed with an
    /// earlier ask of that post. Show it to whoever added the post. It is a note of the
    /// [`verdict`](Self::verdict) too, but is not stored in the ledger's text.
    pub fn left_out(&self) -> Option<&str> {
        self.0.left_out.as_deref()
    }

    /// As [`add`](Self::add), but where an ask of the post has crossed with one of the ledger's, the
    /// post's stands. The ledger's asks from that number on are taken out with their shares, and
    /// returned. A key that signed one of them must then [abandon](crate::Key::abandon) it.
    ///
    /// # Errors
    ///
    /// Those of `add`, or an ask that would be taken out has its result. Nothing is then changed.
    pub fn add_over_crossed(&mut self, text: &str) -> Result<(Added, Vec<Ask>), Error> {
        self.add_over_crossed_with(text, unwatched)
    }

    /// The same, with `progress` as in [`read_with`](Self::read_with).
    ///
    /// # Errors
    ///
    /// As for [`add_over_crossed`](Self::add_over_crossed), or it was stopped. Nothing is then
    /// changed.
    pub fn add_over_crossed_with(
        &mut self,
        text: &str,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(Added, Vec<Ask>), Error> {
        read_either_way(text, |post| {
            let post = self.settled(post)?;
            let crossed = post.lines.iter().find_map(|found| match &found.line {
                Line::Ask(ask) if self.chain.ask(ask.number)? != ask => Some(ask.number),
                _ => None,
            });
            let Some(first) = crossed else {
                return Ok((self.take(post, &mut progress)?, Vec::new()));
            };
            let dropped: Vec<_> = self.asks().filter(|ask| ask.number >= first).cloned().collect();
            for &Ask { number, .. } in &dropped {
                ensure!(
                    self.chain.is_waiting(number),
                    Rule,
                    "the asks cross, but ask {number} has its result, and stays"
                );
            }
            let mut shorter = self.before(first)?;
            let added = shorter.take(post, &mut progress)?;
            *self = shorter;
            Ok((added, dropped))
        })
    }

    /// The ledger without the asks from this number on. The signatures that stay have been checked.
    fn before(&self, first_dropped: u64) -> Result<Self, Error> {
        let kept = line::numbered(self.text()).map(|(_, text)| text).filter(|text| {
            !matches!(Line::read(text), Ok(Some(line)) if line.ask_number() >= first_dropped)
        });
        Transcript::read(&kept.flat_map(|line| [line, "\n"]).collect::<String>()).map(Self)
    }

    fn settled(&self, mut post: Post) -> Result<Settled, Error> {
        let left_out = crossed::settle(&mut post, &self.chain)?;
        let Post { mut lines, hashes } = post;
        lines.sort_by_key(|it| (it.line.ask_number(), matches!(it.line, Line::Share { .. })));
        Ok(Settled { lines, hashes, left_out })
    }

    fn take(&mut self, post: Settled, progress: Watcher<'_>) -> Result<Added, Error> {
        let Settled { lines, hashes, left_out } = post;
        let guesses = lines.iter().filter(|found| found.is_guess);
        let guesses: Vec<_> = guesses.map(|it| (it.origin, it.line.ask_number())).collect();
        self.0.all_or_nothing(|transcript| {
            let lines = lines.into_iter().map(|found| (Some(found.origin), found.line));
            let added = transcript.push_checked(lines, progress)?;
            check_unaltered(&hashes, &guesses, &added, &transcript.chain)?;
            transcript.left_out = left_out;
            Ok(added)
        })
    }
}

/// A post in which no two asks cross.
struct Settled {
    /// In an order that a ledger takes. In the post, a reply may have stood above what it answers.
    lines: Vec<Found>,
    hashes: Vec<Stated>,
    left_out: Option<String>,
}

/// Tries a post as if it was wrapped between words, and then as if it was wrapped anywhere.
fn read_either_way<T>(
    text: &str,
    mut take: impl FnMut(Post) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut attempt = |wrapping| take(Post::scan(text, wrapping)?);
    let is_stop = |error: &Error| error.kind() == ErrorKind::Stopped;
    match attempt(Wrapping::BetweenWords) {
        Err(first) if !is_stop(&first) => attempt(Wrapping::Anywhere)
            .map_err(|second| if is_stop(&second) { second } else { first }),
        outcome => outcome,
    }
}

/// Compares the hashes that a post states, and requires proof for each new line that was guessed at.
/// A guess is a line of the post, and the number of the ask there.
fn check_unaltered(
    hashes: &[Stated],
    guesses: &[(usize, u64)],
    added: &Added,
    chain: &Chain,
) -> Result<(), Error> {
    for &Stated { number, hash, .. } in hashes {
        ensure!(
            chain.hash(number) == Some(hash),
            Altered,
            "the post gives a hash of {} that its lines do not lead to: a line is missing, or was \
             altered on its way",
            hashed(number)
        );
    }
    // A hash vouches for its ask and all earlier ones, and so does a keeper's signature on it.
    let keepers = chain.opening().keepers.len();
    let is_signed = |&ask: &u64| chain.signatures(ask)[..keepers].iter().any(Option::is_some);
    let last_signed = (1..=chain.ask_count()).rev().find(is_signed);
    let vouched = hashes.iter().map(|stated| stated.number).max().max(last_signed);
    let is_new = |number| number == 0 || added.asks.binary_search(&number).is_ok();
    match guesses.iter().find(|&&(_, number)| Some(number) > vouched && is_new(number)) {
        Some(&(origin, number)) => Err(error!(
            Altered,
            "a text in {} was wrapped or had its apostrophes curled, and nothing shows how it was \
             written: paste its hash too, or have it sent as a file or a block of code",
            hashed(number)
        )
        .on_line(origin)),
        None => Ok(()),
    }
}
