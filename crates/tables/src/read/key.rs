//! The key of one row (`docs/tables.md`, "Keys").

use evenhand_dice::Formula;

pub(super) const DASHES: [char; 10] = ['-', '‐', '‑', '‒', '–', '—', '―', '−', '﹣', '－'];

/// Past any total, and far enough from the ends of `i64` to count on from.
pub(super) const ENDLESS: i64 = 1 << 60;

pub(super) enum Key {
    /// Ranges from the first to the second. One that descends is refused later.
    Numbers(Vec<(i64, i64)>),
    Condition(Formula),
    Else,
    Never,
}

/// A cell without any emphasis or code mark around the whole of it.
pub(super) fn unmarked(mut cell: &str) -> &str {
    let inside = |cell, mark| str::strip_prefix(cell, mark)?.strip_suffix(mark);
    while let Some(inner) = ['*', '_', '`'].into_iter().find_map(|mark| inside(cell, mark)) {
        cell = inner.trim();
    }
    cell
}

/// A name alone is a key only if `names_hold`, which takes a block that can bind it to a condition.
pub(super) fn read(cell: &str, names_hold: bool) -> Option<Key> {
    let cell = unmarked(cell);
    if cell.contains('@') {
        let key = cell.parse::<Formula>().ok().filter(|key| !key.has_dice())?;
        return (key.is_comparison() || names_hold && key.is_name()).then_some(Key::Condition(key));
    }
    if cell.eq_ignore_ascii_case("else") {
        return Some(Key::Else);
    }
    if cell.strip_prefix(DASHES) == Some("") {
        return Some(Key::Never);
    }
    let cell = cell.strip_suffix(['.', ':']).unwrap_or(cell);
    cell.split(',').map(|item| range(item.trim())).collect::<Option<_>>().map(Key::Numbers)
}

fn range(item: &str) -> Option<(i64, i64)> {
    // A sign, what to add to its number, and whether it goes up. `>=` must be tried before `>`.
    let signs = [
        (">=", 0, true),
        ("≥", 0, true),
        (">", 1, true),
        ("<=", 0, false),
        ("≤", 0, false),
        ("<", -1, false),
    ];
    let open = |bound, is_upward| if is_upward { (bound, ENDLESS) } else { (-ENDLESS, bound) };
    for (sign, step, is_upward) in signs {
        if let Some(rest) = item.strip_prefix(sign) {
            return Some(open(whole(rest)? + step, is_upward));
        }
    }
    let (first, rest) = number(item)?;
    let rest = rest.trim_start().to_lowercase();
    match rest.as_str() {
        "" => Some((first, first)),
        "+" | "or more" | "or higher" => Some(open(first, true)),
        "or less" | "or fewer" | "or lower" => Some(open(first, false)),
        _ => match rest.strip_prefix(DASHES) {
            Some("") => Some(open(first, false)),
            last => {
                Some((first, whole(last.or(rest.strip_prefix("to")).or(rest.strip_prefix(".."))?)?))
            }
        },
    }
}

fn whole(text: &str) -> Option<i64> {
    number(text.trim_start()).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number)
}

/// The number that a text opens with, and the rest.
fn number(text: &str) -> Option<(i64, &str)> {
    let (sign, text) = match text.strip_prefix(DASHES) {
        Some(magnitude) => (-1, magnitude),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let magnitude = match digits {
        "00" => 100,
        "000" => 1000,
        _ => digits.parse().ok().filter(|&magnitude| magnitude < ENDLESS)?,
    };
    Some((sign * magnitude, rest))
}
