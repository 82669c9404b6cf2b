//! The limits of the notation, by name.

use evenhand_dice::{Limit, Limits};

use crate::{ErrorKind, Result};

const NAMES: [(Limit, &str); 12] = [
    (Limit::Length, "length"),
    (Limit::Depth, "depth"),
    (Limit::Times, "times"),
    (Limit::Dice, "dice"),
    (Limit::SetThrows, "setThrows"),
    (Limit::Kinds, "kinds"),
    (Limit::Sides, "sides"),
    (Limit::Number, "number"),
    (Limit::CustomSides, "customSides"),
    (Limit::LabelLength, "labelLength"),
    (Limit::MessageLength, "messageLength"),
    (Limit::Rolls, "rolls"),
];

/// The name of every limit, in camel case.
pub fn limit_names() -> Vec<&'static str> {
    NAMES.map(|(_, name)| name).into()
}

/// The name of a limit, in camel case.
pub fn limit_name(limit: Limit) -> Option<&'static str> {
    NAMES.iter().find(|&&(named, _)| named == limit).map(|&(_, name)| name)
}

/// The limit with this name, in camel case or in snake case.
fn limit_named(name: &str) -> Result<Limit> {
    let joined = name.replace('_', "");
    let found = NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(&joined));
    found.map(|&(limit, _)| limit).ok_or_else(|| {
        let known = limit_names().join(", ");
        ErrorKind::Argument.because(format_args!("there is no limit “{name}”, only {known}"))
    })
}

/// The everyday limits, with the named ones lowered.
pub fn limits_of(lowered: impl IntoIterator<Item = (impl AsRef<str>, u32)>) -> Result<Limits> {
    lowered.into_iter().try_fold(Limits::EVERYDAY, |limits, (name, value)| {
        Ok(limits.with(limit_named(name.as_ref())?, value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_named_in_either_case() {
        let limits = limits_of([("set_throws", 5), ("labelLength", 6)]).unwrap();
        assert_eq!((limits.get(Limit::SetThrows), limits.get(Limit::LabelLength)), (5, 6));
        assert_eq!(limits_of([("die", 1)]).unwrap_err().kind, ErrorKind::Argument);
    }
}
