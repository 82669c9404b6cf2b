//! Dice notation as arguments, for every command that takes a roll.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ffi::OsString;
use std::sync::OnceLock;

use evenhand_dice::{Dice, Limits, Values};

use crate::refusals::Refusal;

/// No real argument can hold this.
const SHIELD: &str = "\0";

#[derive(Debug, clap::Args)]
pub struct NotationArgs {
    /// Read only Korokoro's notation, with its limits and its refusals
    #[arg(long, conflicts_with = "given")]
    strict: bool,
    #[command(flatten)]
    pub given: GivenArgs,
}

#[derive(Debug, clap::Args)]
pub struct GivenArgs {
    /// Give @NAME a value: a whole number, or a roll such as 1d8+@str. Repeat it for each name
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
    given: Vec<(String, String)>,
    #[arg(skip)]
    values: OnceLock<Values>,
}

impl GivenArgs {
    /// The values of `--set`. Where a name is given twice, the last one counts.
    pub fn values(&self) -> &Values {
        self.values.get_or_init(|| self.given.iter().cloned().collect())
    }

    /// The same names and values, in the order typed.
    pub fn in_order(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut seen = HashSet::new();
        let names = self.given.iter().map(|(name, _)| &**name).filter(move |&it| seen.insert(it));
        names.filter_map(|name| Some((name, self.values().get(name)?)))
    }
}

impl NotationArgs {
    pub fn parse(&self, input: &str) -> Result<Dice, Box<Refusal>> {
        self.parse_with(input, self.given.values())
    }

    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// Reads a roll with these values in place of those of `--set`.
    pub fn parse_with(&self, input: &str, values: &Values) -> Result<Dice, Box<Refusal>> {
        let dice = if self.strict {
            Dice::parse_strict(input)
        } else {
            Dice::parse_with(input, values, &Limits::EVERYDAY)
        };
        dice.map_err(|error| Box::new(Refusal::of_notation(input, &error)))
    }
}

fn name_and_value(pair: &str) -> Result<(String, String), &'static str> {
    let (name, value) = pair.split_once('=').ok_or("expected NAME=VALUE, such as str=3")?;
    let name = name.trim();
    let name = name.strip_prefix('@').unwrap_or(name);
    if !Values::is_name(name) {
        return Err("a name has letters, digits, `_` and `.`, with single `-` between them");
    }
    Ok((name.to_owned(), value.trim().to_owned()))
}

/// Hides the minus sign of notation such as `-1d6+10` from clap, which could take such a value
/// only by taking every later option as notation too. [`unshield`] is the matching value parser.
pub fn shield_minus_signs(
    args: impl Iterator<Item = OsString>,
    definition: impl FnOnce() -> clap::Command,
) -> Vec<OsString> {
    let mut args: Vec<_> = args.collect();
    let is_notation =
        |arg: &OsString| matches!(arg.as_encoded_bytes(), [b'-', b'0'..=b'9' | b'(', ..]);
    if !args.iter().any(is_notation) {
        return args;
    }
    let definition = definition();
    let paths: [&[&str]; 4] = [&["roll"], &["odds"], &["tally"], &["ledger", "ask"]];
    let path = paths.into_iter().find(|path| args.iter().skip(1).take(path.len()).eq(*path));
    let find =
        |path: &[&str]| path.iter().try_fold(&definition, |it, name| it.find_subcommand(name));
    let Some(command) = path.and_then(find) else { return args };
    let with_values = command.get_arguments().filter(|option| option.get_action().takes_values());
    let spellings = with_values.flat_map(|option| {
        [
            option.get_long().map(|long| format!("--{long}")),
            option.get_short().map(|short| format!("-{short}")),
        ]
    });
    let spellings: Vec<_> = spellings.flatten().map(OsString::from).collect();
    let mut rest = args.iter_mut();
    while let Some(arg) = rest.next() {
        if spellings.contains(arg) {
            rest.next();
        } else if is_notation(arg) {
            *arg = [SHIELD.as_ref(), arg.as_os_str()].into_iter().collect();
        }
    }
    args
}

pub fn unshield(arg: &str) -> Result<String, Infallible> {
    Ok(arg.strip_prefix(SHIELD).unwrap_or(arg).to_owned())
}
