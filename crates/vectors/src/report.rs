//! What a check found, as values, text and JSON.

use std::fmt;

use evenhand_dice::printable;
use serde::{Serialize, Serializer};

use crate::{Bug, Layer};

/// How many further differences, and how many skipped things, the text lists.
const MOST_LISTED: usize = 10;

/// The outcome of [`check`](crate::check).
///
/// It displays as a few lines in which the file's own text is printable. It is serialised as
/// `{"ok", "checked", "firstDifference", "layers", "differences", "skipped"}`.
///
/// ```
/// let report = evenhand_vectors::check(r#"{"cases": {"one": {"seed": 0, "uint32": [1144304738]}}}"#)?;
/// assert!(report.ok());
/// assert_eq!(report.to_string(), "ok: 1 case agrees\n\nstream     1 of 1 agree");
/// # Ok::<(), evenhand_vectors::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "VectorsReport", with = "ReportFields<'static>")
)]
pub struct Report {
    pub(crate) checked: usize,
    pub(crate) layers: Vec<Tally>,
    pub(crate) differences: Vec<Difference>,
    pub(crate) skipped: Vec<Skipped>,
}

impl Report {
    /// Whether there was a case to check, and every one agrees.
    pub fn ok(&self) -> bool {
        self.checked > 0 && self.differences.is_empty()
    }

    /// How many cases were checked, whether they agree or not.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// The layers that the file covers, lowest first.
    pub fn layers(&self) -> &[Tally] {
        &self.layers
    }

    /// One difference for each case that fails, lowest layer first.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// The cases, sections and fields that were not checked.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }
}

/// How one layer fared. A case with values of several layers counts in each, up to its difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LayerTally"))]
pub struct Tally {
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    layer: Layer,
    pub(crate) agree: usize,
    pub(crate) differ: usize,
}

impl Tally {
    pub(crate) fn new(layer: Layer) -> Self {
        Self { layer, agree: 0, differ: 0 }
    }

    /// The layer.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// How many cases agree in it.
    pub fn agree(&self) -> usize {
        self.agree
    }

    /// How many cases differ in it.
    pub fn differ(&self) -> usize {
        self.differ
    }
}

/// The first thing wrong with a case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "VectorDifference"))]
pub struct Difference {
    pub(crate) case: String,
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub(crate) layer: Layer,
    pub(crate) line: usize,
    pub(crate) detail: String,
    #[serde(serialize_with = "with_note")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<LikelyBug>"))]
    pub(crate) likely_bug: Option<Bug>,
}

impl Difference {
    /// The case's `id`, its key in `cases`, or else its path, such as `rolls[3]`.
    pub fn case(&self) -> &str {
        &self.case
    }

    /// The layer of the value that differs, or of the likely bug if that is lower.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The line of the value in the file, or of the case if it lacks the value.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The field with both its values, or why the case cannot be recomputed.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// A bug with which a port gives the file's values from the file's inputs.
    pub fn likely_bug(&self) -> Option<Bug> {
        self.likely_bug
    }
}

/// A known porting bug, and what it is.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct LikelyBug {
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    flag: Bug,
    note: &'static str,
}

fn with_note<S: Serializer>(bug: &Option<Bug>, serializer: S) -> Result<S::Ok, S::Error> {
    bug.map(|flag| LikelyBug { flag, note: flag.note() }).serialize(serializer)
}

/// A case, section or field that was not checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Skipped {
    pub(crate) name: String,
    pub(crate) reason: &'static str,
}

impl Skipped {
    /// Its key or path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why it was not checked.
    pub fn reason(&self) -> &str {
        self.reason
    }
}

#[derive(Serialize)]
#[serde(rename = "VectorsReport", rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ReportFields<'a> {
    ok: bool,
    checked: usize,
    first_difference: Option<&'a Difference>,
    layers: &'a [Tally],
    differences: &'a [Difference],
    skipped: &'a [Skipped],
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { checked, layers, differences, skipped } = self;
        let (ok, first_difference) = (self.ok(), differences.first());
        ReportFields { ok, checked: *checked, first_difference, layers, differences, skipped }
            .serialize(serializer)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.checked, self.differences.len()) {
            (0, _) => write!(f, "FAILED: nothing to check")?,
            (1, 0) => write!(f, "ok: 1 case agrees")?,
            (checked, 0) => write!(f, "ok: {checked} cases agree")?,
            (1, _) => write!(f, "FAILED: 1 case differs")?,
            (checked, 1) => write!(f, "FAILED: 1 of {checked} cases differs")?,
            (checked, differ) => write!(f, "FAILED: {differ} of {checked} cases differ")?,
        }
        if !self.skipped.is_empty() {
            write!(f, ", {} skipped", self.skipped.len())?;
        }
        if let Some(Difference { case, layer, line, detail, likely_bug }) = self.differences.first()
        {
            write!(f, "\n\nlowest layer that differs: {layer}")?;
            write!(f, "\n  case {}, line {line}\n  {}", printable(case), printable(detail))?;
            if let Some(bug) = likely_bug {
                write!(f, "\n  likely bug: {bug}. {}", bug.note())?;
            }
        }
        for (index, Tally { layer, agree, differ }) in self.layers.iter().enumerate() {
            let gap = if index == 0 { "\n\n" } else { "\n" };
            write!(f, "{gap}{layer:<10} {agree} of {} agree", agree + differ)?;
        }
        let others = self.differences.iter().skip(1).map(|other| {
            let bug = other.likely_bug.map(|bug| format!(" (likely {bug})")).unwrap_or_default();
            format!("{}, line {}: {}{bug}", other.case, other.line, other.detail)
        });
        list(f, "other differences", others)?;
        list(f, "skipped", self.skipped.iter().map(|s| format!("{}: {}", s.name, s.reason)))
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    lines: impl ExactSizeIterator<Item = String>,
) -> fmt::Result {
    let count = lines.len();
    if count > 0 {
        write!(f, "\n\n{heading}:")?;
    }
    lines.take(MOST_LISTED).try_for_each(|line| write!(f, "\n  {}", printable(&line)))?;
    if count > MOST_LISTED {
        write!(f, "\n  … and {} more", count - MOST_LISTED)?;
    }
    Ok(())
}
