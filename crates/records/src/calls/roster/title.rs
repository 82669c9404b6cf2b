//! Telling the names of a list from a title above them, or totals below (`docs/caller.md`, Rosters).
//!
//! The signs are not proof. So a list that shows them is refused, and not read from its second line,
//! since dropping a name would change every call.

/// The most lines that a title may have above a blank line.
const MOST_TITLE_LINES: usize = 3;

/// How many lines are enough to show what the names are like.
const LINES_SEEN: usize = 100;

/// What a title may have that names seldom do.
const MARKS: [fn(&str) -> bool; 3] =
    [|line| line.ends_with(':'), |line| line.starts_with('#'), has_number];

/// Whether the first of these trimmed lines, which is not empty, stands out from the rest as a title
/// does, or opens a block of code.
pub(super) fn starts_with_title<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let lines: Vec<_> = lines.take(LINES_SEEN).collect();
    let blocks: Vec<_> = lines.split(|line| line.is_empty()).filter(|it| !it.is_empty()).collect();
    // In a list that is double spaced, a blank line sets nothing apart.
    let (top, is_set_apart) = match blocks[..] {
        [top, [_, _, ..], ..] if top.len() <= MOST_TITLE_LINES => (top, true),
        [top, ..] => (&top[..1], false),
        [] => return false,
    };
    let names = || lines[top.len()..].iter().copied().filter(|line| !line.is_empty());
    let only_top_has = |mark: fn(&str) -> bool| top.iter().copied().any(mark) && !names().any(mark);
    let differs_in_words = match top {
        [line] => has_several_words(line) || names().all(has_several_words),
        _ => top.iter().copied().all(has_several_words) && !names().any(has_several_words),
    };
    is_fence(lines[0])
        || lines.get(1).is_some_and(|line| is_underline(line))
        || MARKS.into_iter().any(only_top_has)
        || only_top_has(has_letter) && names().count() > 1
        || is_set_apart && differs_in_words
}

/// Whether the trimmed lines above a heading could be a list of their own. Under a heading that
/// `is_doubtful`, one that could itself be a name or head a part of the list, less will do.
pub(super) fn could_be_names(lines: &[&str], is_doubtful: bool) -> bool {
    let is_list = lines.len() >= MOST_TITLE_LINES && !lines.iter().copied().any(is_marked);
    let lone_words = lines.iter().filter(|line| !has_several_words(line)).count();
    if is_doubtful {
        is_list || lines.len() > MOST_TITLE_LINES || lone_words > 0
    } else {
        is_list && lone_words == lines.len()
    }
}

/// Whether a line has any sign of a title.
pub(super) fn is_marked(line: &str) -> bool {
    is_underline(line) || MARKS.iter().any(|mark| mark(line))
}

/// Whether a line opens or closes a block of code, as around a list that was pasted from a chat.
pub(super) fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// Whether a cell is `Total`, perhaps with its number.
pub(super) fn is_total(cell: &str) -> bool {
    let mut words = cell.split([' ', ':']).filter(|word| !word.is_empty());
    let is_label = |word: &str| ["total", "totals"].iter().any(|it| word.eq_ignore_ascii_case(it));
    words.next().is_some_and(is_label) && words.next().is_none_or(|word| !has_letter(word))
}

fn has_letter(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

fn has_several_words(line: &str) -> bool {
    line.contains(char::is_whitespace)
}

/// As `Class 4B` has, and the names `R2D2` and `4` have not.
fn has_number(line: &str) -> bool {
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    has_several_words(line) && line.split_whitespace().any(is_number)
}

fn is_underline(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|c| matches!(c, '-' | '=' | '_' | '*'))
}
