//! One way to check any file, for a person who may not know which sort it is.

mod audit;
mod excerpt;
mod need;
mod sort;

use std::io::Cursor;
use std::ops::ControlFlow;

use evenhand_caller::{Format, Session};
use evenhand_ledger::{self as ledger, Ledger};
use evenhand_records::calls::{self, Declaration, Name, Players};
use evenhand_records::rolls::{self, AuditOptions, SeedChoice};
use evenhand_records::text::read_text;
use serde::{Deserialize, Serialize};

pub use self::audit::{Audit, Outcome, Report};
pub use self::excerpt::Line;
pub use self::need::Need;
pub use self::sort::Sort;
use crate::{Error, ErrorKind, Progress, Result, Watched, ledger_progress};

const UNKNOWN_SORT: &str =
    "this is not an export of rolls, a log of calls, a saved circle, a ledger or a port's vectors";

/// What was declared outside the file, and what may be taken on trust. The default trusts nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CheckOptions {
    /// What the file is, if it should not be told from its fields or columns.
    pub sort: Option<Sort>,
    /// The seed of the rolls, or in digits that of the calls.
    pub seed: Option<String>,
    /// Checks only the rolls that the file gives under `seed`.
    pub only_seed: bool,
    /// Accepts held faces that the same dice did not last show.
    pub trust_holds: bool,
    /// Accepts a seed whose stream starts again, or whose first rolls are not in the file.
    pub allow_restarts: bool,
    /// The session of the calls.
    pub session: Option<Session<Name>>,
    /// The roster of the calls, in place of a session.
    pub players: Option<Vec<String>>,
    /// The format of the calls.
    pub format: Option<Format>,
    /// The length of a relay turn, if it was overridden.
    pub calls_per_caller: Option<u64>,
    /// The call with which a log starts, if that is not 1.
    pub from: Option<u64>,
    /// A hash that was published, which a ledger must have.
    pub includes: Option<String>,
}

/// What [`check`] found.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdict {
    /// The verdict in a word.
    pub outcome: Outcome,
    /// What could still be declared to settle it. A file that differs is not shown to be false
    /// while something is needed.
    pub needs: Option<Need>,
    /// The verdict in plain words, as the command prints it.
    pub text: String,
    /// What even a pass leaves open. A ledger says this in its text.
    pub does_not_prove: Vec<&'static str>,
    /// The line of the first difference.
    pub line: Option<u64>,
    /// The lines around that one.
    pub excerpt: Vec<Line>,
    /// What the file was taken for, and its audit's own findings.
    #[serde(flatten)]
    pub report: Report,
}

/// Checks an export, a log, a saved circle, a ledger or a port's vectors. A file that differs is a
/// verdict. One that cannot be read, or that the options do not fit, is an error.
pub fn check(file: &[u8], options: CheckOptions, progress: Progress<'_>) -> Result<Verdict> {
    let Some(sort) = options.sort.or_else(|| Sort::of(file)) else {
        return check_post(file, &options, progress);
    };
    let has_roster_alone = options.players.is_some();
    let lacks_format = has_roster_alone && options.format.is_none();
    let (audit, spool) = (options.audit(sort)?, Cursor::new(Vec::new()));
    // A ledger's time goes on its signatures, and any other file's on reading it.
    let report = match sort {
        Sort::Ledger => audit.run::<Error>(file, spool, ledger_progress(progress)),
        _ => audit.run(Watched::new(file, progress), spool, |_| ControlFlow::Continue(())),
    };
    let report = match report? {
        Report::Calls(verdict) if sort == Sort::Circle => Report::Circle(verdict),
        report => report,
    };
    let beside_roster = Need::beside_roster(&report, lacks_format).filter(|_| has_roster_alone);
    let verdict = Verdict::of(report, file);
    Ok(Verdict { needs: beside_roster.or(verdict.needs), ..verdict })
}

/// Checks a ledger as it was posted, with prose around its lines.
fn check_post(file: &[u8], options: &CheckOptions, progress: Progress<'_>) -> Result<Verdict> {
    let text = read_text(file, ledger::limits::TEXT_MIB)?;
    ledger::refuse_secret(&text)?;
    let ledger = Ledger::from_post_with(&text, ledger_progress(progress));
    let ledger = ledger.map_err(|error| match error.kind() {
        ledger::ErrorKind::Unreadable => {
            Error { code: Some("unreadable".into()), ..ErrorKind::File.because(UNKNOWN_SORT) }
        }
        // Any other rule is broken by a line. This one is broken by the lack of the opening.
        ledger::ErrorKind::Rule if error.line().is_none() => {
            Error { code: Some("earlierPosts".into()), ..error.into() }
        }
        _ => Error::from(error),
    })?;
    options.admit(Sort::Ledger)?;
    Ok(Verdict::of(Report::Post(ledger.verdict(options.published()?).into()), file))
}

impl CheckOptions {
    fn audit(self, sort: Sort) -> Result<Audit> {
        self.admit(sort)?;
        Ok(match sort {
            Sort::Rolls => Audit::Rolls(self.for_rolls()?),
            Sort::Calls | Sort::Circle => {
                Audit::Calls { from: self.from.unwrap_or(1), declared: Box::new(self.for_calls()?) }
            }
            Sort::Ledger => Audit::Ledger(self.published()?),
            Sort::Vectors => Audit::Vectors,
        })
    }

    /// Refuses what was declared and would not be compared, lest a pass seem to confirm it.
    fn admit(&self, sort: Sort) -> Result<()> {
        let is_of_calls = matches!(sort, Sort::Calls | Sort::Circle);
        let declared = [
            ("seed", self.seed.is_some(), is_of_calls || sort == Sort::Rolls),
            ("session", self.session.is_some(), is_of_calls),
            ("roster", self.players.is_some(), is_of_calls),
            ("format", self.format.is_some(), is_of_calls),
            ("calls per caller", self.calls_per_caller.is_some(), is_of_calls),
            ("first call", self.from.is_some(), is_of_calls),
            ("hash", self.includes.is_some(), sort == Sort::Ledger),
        ];
        match declared.into_iter().find(|&(_, is_given, fits)| is_given && !fits) {
            Some((part, ..)) => Err(ErrorKind::Argument.because(format_args!(
                "this is {}, which has no {part} to compare",
                sort.in_words()
            ))),
            None => Ok(()),
        }
    }

    fn for_rolls(self) -> Result<AuditOptions> {
        let seed = match (self.seed, self.only_seed) {
            (Some(seed), false) => SeedChoice::Declared(seed),
            (Some(seed), true) => SeedChoice::Only(seed),
            (None, false) => SeedChoice::FromFile,
            (None, true) => {
                return Err(ErrorKind::Argument.because("to check one seed alone, give it"));
            }
        };
        Ok(AuditOptions {
            seed,
            trust_holds: self.trust_holds,
            allow_restarts: self.allow_restarts,
        })
    }

    fn for_calls(self) -> Result<Declaration> {
        let players = match (self.session, self.players) {
            (Some(_), Some(_)) => {
                return Err(ErrorKind::Argument.because("give a session or a roster, not both"));
            }
            (session, roster) => session.map(Players::Session).or(roster.map(Players::Roster)),
        };
        let seed = self.seed.as_deref().map(calls::parse_seed).transpose();
        let seed = seed.map_err(|error| ErrorKind::Argument.because(error))?;
        Ok(Declaration {
            players,
            seed,
            format: self.format,
            calls_per_caller: self.calls_per_caller,
        })
    }

    fn published(&self) -> Result<Option<ledger::Hash>> {
        Ok(self.includes.as_deref().map(|hash| hash.trim().parse()).transpose()?)
    }
}

impl Verdict {
    fn of(report: Report, file: &[u8]) -> Self {
        let line_of = |fault: &Option<ledger::Error>| Some(fault.as_ref()?.line()? as u64);
        let (text, does_not_prove, line) = match &report {
            Report::Rolls(verdict) => (
                verdict.to_string(),
                rolls::Verdict::LIMITS.to_vec(),
                verdict.first_difference.as_ref().map(|difference| difference.line),
            ),
            Report::Calls(verdict) | Report::Circle(verdict) => (
                verdict.to_string(),
                verdict.does_not_prove.clone(),
                verdict.first_difference.as_ref().and_then(|difference| difference.line),
            ),
            Report::Ledger(it) => (it.to_string(), Vec::new(), line_of(&it.first_difference)),
            Report::Post(it) => (it.to_string(), Vec::new(), line_of(&it.first_difference)),
            Report::Vectors(report) => (
                report.to_string(),
                vec![
                    "Anything about a game. Each case starts its seed afresh, and only shows how a program works.",
                    "That the program is right on cases which the file leaves out.",
                ],
                report.differences().first().map(|difference| difference.line() as u64),
            ),
        };
        let excerpt = line.map(|line| excerpt::excerpt(file, line)).unwrap_or_default();
        let (outcome, needs) = (report.outcome(), Need::of(&report));
        Self { outcome, needs, text, does_not_prove, line, excerpt, report }
    }
}
