//! What the words of a heading, a title or a total mean. The words themselves are in `words.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::names::folded;

/// A text that is longer than this is a remark, and not a heading.
const LONGEST_HEADING_BYTES: usize = 200;

/// What a word means. The top of `words.txt` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Word {
    Name,
    Whole,
    Full,
    Given,
    First,
    Family,
    Last,
    Second,
    Handle,
    Person,
    People,
    Tickets,
    Other,
    Total,
    Filler,
}

static WORDS: LazyLock<HashMap<String, Word>> = LazyLock::new(|| {
    let lines = include_str!("words.txt").lines().filter(|line| !line.starts_with('#'));
    let mut known = HashMap::new();
    for (meaning, list) in lines.filter_map(|line| line.split_once(':')) {
        let meaning = Word::deserialize(StrDeserializer::<Error>::new(meaning));
        let meaning = meaning.expect("the tests read every line of words.txt");
        known.extend(list.split_whitespace().map(|word| (folded(word), meaning)));
    }
    known
});

/// What a heading says that its column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    WholeName,
    /// The whole name, or the part that no other column has.
    Name,
    GivenName,
    FamilyName,
    SecondFamilyName,
    /// People, as under `Student`, but perhaps by their numbers.
    Person,
    Handle,
    /// A name of some sort that is not known, as under `Stage name`.
    SomeName,
    /// Something that is known not to be the names.
    Other,
}

impl Holds {
    /// How plainly a heading means names, from 0, if it does at all.
    pub fn plainness(self) -> Option<u8> {
        match self {
            Self::Other => None,
            Self::SomeName => Some(0),
            Self::Person | Self::Handle => Some(1),
            _ => Some(2),
        }
    }
}

/// What a column with this heading holds, if its words tell.
pub(super) fn holds(heading: &str) -> Option<Holds> {
    if heading.len() > LONGEST_HEADING_BYTES {
        return None;
    }
    let heading = folded(heading);
    // What is in brackets is a remark, as in `Name (optional)`, unless it says which part of a name.
    let is_part = |holds: &Holds| matches!(holds, Holds::GivenName | Holds::FamilyName);
    match (holds_as_folded(heading.split('(').next()?), holds_as_folded(&heading)) {
        (Some(Holds::Name), Some(part)) if is_part(&part) => Some(part),
        (holds, _) => holds,
    }
}

fn holds_as_folded(heading: &str) -> Option<Holds> {
    let meanings = Vec::from_iter(words(heading).flat_map(meanings));
    let has = |word| meanings.contains(&Some(word));
    let is_other = has(Word::Other) || has(Word::Tickets);
    let (given, family) =
        (has(Word::Given) || has(Word::First), has(Word::Family) || has(Word::Last));
    // In `Nom et prénom` the plain word is the other part, but in `Surname / Family name` it is not.
    let has_plain_name = has(Word::Name) && !has(Word::First) && !has(Word::Last);
    Some(if meanings.contains(&None) || has(Word::Total) {
        match words(heading).last() {
            _ if is_other => return None,
            Some("username" | "nickname") => Holds::Handle,
            _ if words(heading).any(|word| word == "name") => Holds::SomeName,
            _ => return None,
        }
    } else if is_other {
        Holds::Other
    } else if has(Word::Handle) {
        Holds::Handle
    } else if given && family || has_plain_name && (given || family) {
        Holds::WholeName
    } else if family {
        if has(Word::Second) { Holds::SecondFamilyName } else { Holds::FamilyName }
    } else if has(Word::Whole) || has(Word::Full) && (given || has(Word::Name)) {
        Holds::WholeName
    } else if given {
        Holds::GivenName
    } else if has(Word::Name) {
        Holds::Name
    } else if has(Word::Person) || has(Word::People) {
        Holds::Person
    } else {
        return None;
    })
}

/// Whether nobody could be called this, as somebody could be called `Nome` or `Student`.
pub(super) fn is_surely_heading(heading: &str) -> bool {
    let heading = folded(heading);
    let is_sure = |word: &str| word.contains("name") || WORDS.get(word) == Some(&Word::Whole);
    words(&heading).any(is_sure)
}

/// Whether a text has a word that titles have and names do not, as `Chess club members` has.
pub(super) fn speaks_of_people(text: &str) -> bool {
    let is_telling = |word: &str| {
        matches!(word, "name" | "names")
            || matches!(WORDS.get(word), Some(Word::People | Word::Tickets))
    };
    words(&folded(text)).any(is_telling) || holds(text) == Some(Holds::Other)
}

/// Whether a heading has a word for a family name, and none that makes it somebody else's.
pub(super) fn speaks_of_family_names(heading: &str) -> bool {
    let meanings = Vec::from_iter(words(&folded(heading)).map(|word| WORDS.get(word).copied()));
    let has = |word| meanings.contains(&Some(word));
    (has(Word::Family) || has(Word::Last) && has(Word::Name)) && !has(Word::Other)
}

/// Whether a heading has a word for several tickets, as `Tickets bought` has.
pub(super) fn speaks_of_tickets(heading: &str) -> bool {
    words(&folded(heading)).any(|word| WORDS.get(word) == Some(&Word::Tickets))
}

/// Whether a folded text is only known words and numbers, and names a total, several people or a
/// numbered group, as `Grand Total`, `Girls` and `Class 4B` do.
pub(super) fn is_label(folded: &str) -> bool {
    let (mut is_of_many, mut is_group, mut has_number) = (false, false, false);
    for word in words(folded) {
        match WORDS.get(word) {
            Some(Word::Total | Word::People) => is_of_many = true,
            Some(Word::Other | Word::Tickets) => is_group = true,
            Some(_) => {}
            None if word.starts_with(|c: char| c.is_ascii_digit()) => has_number = true,
            None => return false,
        }
    }
    is_of_many || is_group && has_number
}

fn words(folded: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c == ' ' || c.is_ascii_punctuation() || matches!(c, '¿' | '・');
    folded.split(is_gap).filter(|word| !word.is_empty())
}

/// The meaning of a word, or of both halves of one such as `firstname` or `学生姓名`.
fn meanings(word: &str) -> Vec<Option<Word>> {
    let meaning = |word: &str| WORDS.get(word).copied();
    let halves = word.char_indices().map(|(at, _)| [meaning(&word[..at]), meaning(&word[at..])]);
    let mut halves = halves.filter(|halves| {
        use Word::{First, Full, Last, Name, Person, Whole};
        matches!(halves, [Some(Person | First | Last | Full), Some(Name | Whole)])
    });
    match meaning(word) {
        None => halves.next().map_or(vec![None], Vec::from),
        known => vec![known],
    }
}
