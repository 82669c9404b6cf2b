//! From the time that a person names to a round of the beacon.

use anyhow::{Context, Result};
use evenhand_ledger::{Round, Timing};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp, ZonedDateTime, civil};

#[derive(Debug, clap::Args)]
#[group(multiple = false)]
pub struct TimeArgs {
    /// Draw with the beacon's first round after this time: 2030-05-01T18:00Z, or in your own time
    /// zone '2030-05-01 18:00'
    #[arg(long, value_name = "TIME", value_parser = time)]
    at: Option<Timestamp>,
    /// The same, so long from now: 10m, 2h or 3d
    #[arg(long = "in", value_name = "SPAN", value_parser = span)]
    span: Option<SignedDuration>,
    /// Draw with this round of the beacon
    #[arg(long, value_name = "N")]
    round: Option<u64>,
}

impl TimeArgs {
    /// Reads the clock, so call it after any wait.
    pub fn timing(&self) -> Result<Timing> {
        let now = Timestamp::now();
        let later = self.span.map(|span| now.checked_add(span).ok().context("--in is too long"));
        let round = match later.transpose()?.or(self.at) {
            Some(time) => Some(Round::first_after(time.as_second())?),
            None => self.round.map(Round::new).transpose()?,
        };
        Ok(Timing { now: now.as_second() + 1, round })
    }
}

/// Months and years are refused, since their length varies.
fn span(text: &str) -> Result<SignedDuration> {
    let span = text.parse::<Span>();
    span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()))
        .context("write it in minutes, hours, days or weeks, as 10m, 2h, 3d or 1w")
}

/// A local time that the clocks skip or repeat is refused.
fn time(text: &str) -> Result<Timestamp> {
    if text.ends_with(']') {
        return Ok(text.parse::<ZonedDateTime>()?.timestamp());
    }
    text.parse().or_else(|_| {
        let local: civil::DateTime =
            text.parse().context("write it as 2030-05-01T18:00Z, or as '2030-05-01 18:00'")?;
        let zone = TimeZone::try_system().context("your time zone is unknown; add Z for UTC")?;
        Ok(zone.to_ambiguous_timestamp(local).unambiguous()?)
    })
}
