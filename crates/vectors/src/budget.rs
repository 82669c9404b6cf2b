//! The work that one file may ask for, in steps of a few nanoseconds.

use std::cell::{Cell, RefCell};
use std::io;

use evenhand_dice::{Budget as OddsBudget, OddsError};
use serde::Serialize;

/// Steps for making one item of a list, before it is written out.
pub(crate) const ITEM: u64 = 20;
/// Steps for each byte of expected JSON, which is written and then compared.
const BYTE: u64 = 8;

const SPENT: &str = "this would take the file past its limit of work; shrink or split it";

pub(crate) struct Budget {
    steps: Cell<u64>,
    odds: RefCell<OddsBudget<'static>>,
    /// Odds that are refused pay nothing, though pricing them takes time.
    odds_refusals: Cell<u32>,
}

impl Budget {
    /// For recomputing a file.
    pub fn whole() -> Self {
        Self::new(1 << 30)
    }

    /// For trying the wrong ports on its differences.
    pub fn for_diagnosis() -> Self {
        Self::new(1 << 28)
    }

    fn new(steps: u64) -> Self {
        // A step of the odds is about a nanosecond.
        Self {
            steps: steps.into(),
            odds: OddsBudget::new(3 * steps, OddsBudget::BYTES).into(),
            odds_refusals: 100.into(),
        }
    }

    /// Works out odds, which pay for themselves.
    pub fn odds<T>(
        &self,
        work: impl FnOnce(&mut OddsBudget<'_>) -> Result<T, OddsError>,
    ) -> Result<T, String> {
        let refusals_left = self.odds_refusals.get().checked_sub(1).ok_or(SPENT)?;
        work(&mut self.odds.borrow_mut()).map_err(|refusal| {
            self.odds_refusals.set(refusals_left);
            refusal.to_string()
        })
    }

    /// Pays for `count` things of `steps` each, before they are done. A refusal costs nothing, so
    /// that one huge case does not stop the small ones after it.
    pub fn spend(&self, count: u64, steps: u64) -> Result<(), String> {
        self.steps.set(self.steps.get().checked_sub(count.saturating_mul(steps)).ok_or(SPENT)?);
        Ok(())
    }

    /// Pays for work that is already done, and could not be priced beforehand.
    pub fn settle(&self, count: u64, steps: u64) -> Result<(), String> {
        self.spend(count, steps).inspect_err(|_| self.steps.set(0))
    }

    /// Writes JSON, paying as it goes, since a short case can repeat a long id many times.
    pub fn write(&self, value: &impl Serialize) -> Result<String, String> {
        let mut text = Paying { budget: self, bytes: Vec::new() };
        serde_json::to_writer(&mut text, value).map_err(|_| SPENT)?;
        Ok(String::from_utf8(text.bytes).expect("serde_json writes UTF-8"))
    }
}

struct Paying<'a> {
    budget: &'a Budget,
    bytes: Vec<u8>,
}

impl io::Write for Paying<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.settle(bytes.len() as u64, BYTE).map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
