//! A verdict in plain words (`docs/ledger.md`, What a ledger proves).

use std::fmt;

use super::{Owed, Standing, Verdict};
use crate::Opening;
use crate::wording::{asks, counted, listed, name};

pub fn summary<D, A>(verdict: &Verdict<D, A>) -> String {
    if let Some(difference) = &verdict.first_difference {
        return format!("not verified: {difference}");
    }
    let draws = counted(verdict.checked, "draw");
    match (verdict.standing(), verdict.vouched) {
        (Standing::Ok, _) => format!("ok: {draws} checked, and the ledger has the published hash"),
        (Standing::Waiting, _) => {
            format!("waiting: {draws} checked, but no result yet for {}", asks(&verdict.waiting))
        }
        (_, None) => format!("consistent: {draws} checked, but no published hash was compared"),
        (_, Some(0)) => {
            format!("unconfirmed: {draws} checked, but the published hash covers no draw")
        }
        (_, Some(ask)) => format!(
            "unconfirmed: {draws} checked, but the published hash covers no draw after ask {ask}"
        ),
    }
}

pub fn notes<D, A>(verdict: &Verdict<D, A>) -> Vec<String> {
    let Some(opening) = &verdict.opening else { return Vec::new() };
    if let Some(difference) = &verdict.first_difference {
        return vec![match difference.line() {
            Some(_) => format!(
                "The lines before it are right, and have {}. No later line was checked.",
                counted(verdict.checked, "draw")
            ),
            None => "This is another ledger, or asks were changed or taken out, or your copy ends \
                     before that ask."
                .to_owned(),
        }];
    }
    let mut notes: Vec<_> = verdict.owed.iter().map(debt).collect();
    notes.extend([vouching(verdict), trust(opening)]);
    if !opening.keepers.is_empty() {
        notes.push(
            "That holds if no key was copied or restored, and no ask abandoned. The ledger does \
             not show who holds a key."
                .to_owned(),
        );
    }
    notes.push(
        "A ledger cannot show who typed an ask, or its purpose beyond its label. It may also go on \
         past this copy."
            .to_owned(),
    );
    notes
}

fn debt(Owed { keeper, asks: owed, skipped }: &Owed) -> String {
    let (owed, has_skipped, skipped) = (asks(owed), !skipped.is_empty(), asks(skipped));
    match (keeper.as_deref().map(name), has_skipped) {
        (Some(who), false) => format!("{who} owes a share for {owed}."),
        (Some(who), true) => {
            format!("{who} owes a share for {owed}, and skipped {skipped} but signed a later one.")
        }
        (None, false) => format!("The beacon's share is missing for {owed}."),
        (None, true) => format!(
            "The beacon's share is missing for {owed}. It was skipped for {skipped}, though a \
             later ask has it."
        ),
    }
}

fn vouching<D, A>(verdict: &Verdict<D, A>) -> String {
    let last = verdict.last_ask();
    let risk = format!(
        "could have been chosen for its result. Compare the hash of ask {last}, from the place \
         where the asks were published."
    );
    match verdict.vouched {
        None => "Whoever made this file could have made others, and chosen among them. Compare a \
                 hash from the place where the asks were published."
            .to_owned(),
        Some(ask) if ask == last => "The published hash vouches for the whole ledger.".to_owned(),
        Some(0) => format!("The published hash vouches only for the opening, so any ask {risk}"),
        Some(ask) => {
            format!("The published hash vouches only as far as ask {ask}, so any later one {risk}")
        }
    }
}

fn trust(opening: &Opening) -> String {
    let keepers = listed(opening.keepers.iter().map(|keeper| name(&keeper.name)));
    let late = "its ask was published only after its round was due, or drand itself was broken";
    let check = "The file cannot show when an ask was published, so check that yourself.";
    let unless = "For what was published, nobody could choose or foresee a result unless";
    match (opening.keepers.len(), opening.beacon) {
        (0, _) => format!("{unless} {late}. {check}"),
        (1, false) => format!(
            "You must still trust {keepers}, the only signer, who could foresee and so choose a \
             result, but cannot rewrite what was published."
        ),
        (_, false) => format!("{unless} {keepers} colluded."),
        (count, true) => format!(
            "{unless} two things both happened. First, {keepers} {}. Second, {late}. {check}",
            if count == 1 { "cheated" } else { "colluded" }
        ),
    }
}

impl<Draws, Asks> fmt::Display for Verdict<Draws, Asks>
where
    for<'a> &'a Asks: IntoIterator<Item: fmt::Display>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        if let Some(opening) = self.opening.as_ref().filter(|_| self.first_difference.is_none()) {
            write!(f, "\n\n{opening}")?;
            (&self.asks).into_iter().try_for_each(|entry| write!(f, "\n{entry}"))?;
            writeln!(f)?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
