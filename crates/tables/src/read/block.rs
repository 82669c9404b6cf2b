//! The statements of a dice block (`docs/tables.md`, "What a table throws").

use evenhand_dice::Values;

use crate::error::{Cause, Result};
use crate::table::{Given, Let, find};

const MOST_STATEMENTS: usize = 200;

#[derive(Default)]
pub(super) struct Block {
    pub givens: Vec<Given>,
    pub lets: Vec<Let>,
}

impl Block {
    pub fn of(lines: &[(u64, String)]) -> Result<Self> {
        let mut block = Self::default();
        for (line, text) in lines {
            block
                .add(text.trim().trim_end_matches(';'), *line)
                .map_err(|error| error.on_line(*line))?;
        }
        Ok(block)
    }

    fn add(&mut self, text: &str, line: u64) -> Result<()> {
        if text.is_empty() || text.starts_with('#') {
            return Ok(());
        }
        if self.givens.len() + self.lets.len() == MOST_STATEMENTS {
            return Err(Cause::Limit("200 statements for a table").into());
        }
        let malformed = || Cause::Statement(text.into());
        let (word, rest) = text.split_once('@').ok_or_else(malformed)?;
        let is_let = word.trim_end().eq_ignore_ascii_case("let");
        // A roll has a label of its own after a `#`, and may have one inside braces.
        let rest = if is_let { rest } else { rest.split('#').next().unwrap_or(rest) };
        let (name, value) =
            rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value.trim())));
        let name =
            Some(name.trim_end()).filter(|name| Values::is_name(name)).ok_or_else(malformed)?;
        match value {
            Some(_) if is_let && find(&self.lets, name).is_some() => {
                return Err(Cause::Twice(name.into()).into());
            }
            Some(value) if is_let => {
                self.lets.push(Let { name: name.into(), formula: value.parse()?, line })
            }
            _ if !word.trim_end().eq_ignore_ascii_case("given") => return Err(malformed().into()),
            _ if self.givens.iter().any(|given| given.name == name) => {
                return Err(Cause::Twice(name.into()).into());
            }
            _ => {
                let default =
                    value.map(|value| whole_number(value).ok_or_else(malformed)).transpose()?;
                self.givens.push(Given { name: name.into(), default });
            }
        }
        Ok(())
    }
}

/// A number that could be typed in a roll.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let most = evenhand_dice::Limits::EVERYDAY.get(evenhand_dice::Limit::Number);
    let number: i64 = text.trim().replace('−', "-").parse().ok()?;
    (number.unsigned_abs() <= most.into()).then_some(number)
}
