//! What a spreadsheet does to the cells of an export when it opens and saves it.

/// What becomes of `→` when a file is saved in, or was opened as, an encoding that lacks it.
const DAMAGED_ARROWS: [&str; 3] = ["?", "->", "â†’"];

/// How many leading zeros are tried before a seed that is a number.
const MOST_LOST_ZEROS: usize = 8;

/// No number or date in a cell is longer than this.
const MOST_VALUE_BYTES: usize = 40;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether the text could be a number, a date or a time in some language. Dates have few and short
/// words.
pub fn is_value(text: &str) -> bool {
    is_digits_with(text, |word| {
        word.chars().count() <= 4 || MONTHS.iter().any(|month| word.starts_with(month))
    })
}

/// Whether the text is short, has a digit, and has no words but those allowed, in lower case.
fn is_digits_with(text: &str, is_allowed: impl Fn(&str) -> bool) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    text.len() <= MOST_VALUE_BYTES
        && text.contains(|c: char| c.is_ascii_digit())
        && words.all(|word| is_allowed(&word.to_lowercase()))
}

fn is_truth_value(text: &str) -> bool {
    text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a seed that a file gives could be what a spreadsheet made of another.
pub fn may_have_rewritten(seed: &str) -> bool {
    is_digits_with(seed, |word| word == "e" || MONTHS.contains(&word))
        || is_truth_value(seed)
        || seed.contains('?')
}

/// Other texts that a spreadsheet, or a person, may have saved as this one.
pub fn spellings_before(text: &str) -> Vec<String> {
    if text.trim() != text {
        return vec![text.trim().to_owned()];
    }
    if is_truth_value(text) {
        let lower = text.to_lowercase();
        return vec![format!("{}{}", &text[..1], &lower[1..]), lower];
    }
    if text.len() > MOST_VALUE_BYTES || number(text).is_none() {
        return Vec::new();
    }
    let whole = text.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(text);
    let padded = (0..=MOST_LOST_ZEROS).map(|zeros| format!("{}{whole}", "0".repeat(zeros)));
    let with_zero = format!("{text}{}", if text.contains(['.', ',']) { "0" } else { ".0" });
    padded.chain([with_zero, format!("+{text}")]).filter(|spelling| spelling != text).collect()
}

/// Whether `cell` is the text `written` with its arrows damaged.
pub fn has_damaged_arrows(written: &str, cell: &str) -> bool {
    let is_damaged =
        |arrow: &&str| written.replace('→', arrow).split_whitespace().eq(cell.split_whitespace());
    written.contains('→') && DAMAGED_ARROWS.iter().any(is_damaged)
}

/// Whether `written` is a number in brackets, as a lone dropped die is, and `cell` is what a
/// spreadsheet makes of that: a debt.
pub fn is_taken_for_debt(written: &str, cell: &str) -> bool {
    let dropped = written.strip_prefix('(').and_then(|rest| number(rest.strip_suffix(')')?));
    dropped.is_some_and(|dropped| dropped > 0.0 && number(cell) == Some(-dropped))
}

/// Whether a spreadsheet that took `written` for a value could have saved it as `cell`.
pub fn could_rewrite(written: &str, cell: &str) -> bool {
    match (number(written), number(cell)) {
        (Some(written), cell) => cell == Some(written),
        _ if is_truth_value(written) => written.eq_ignore_ascii_case(cell),
        _ => is_digits_with(written, |word| MONTHS.contains(&word)) && is_value(cell),
    }
}
