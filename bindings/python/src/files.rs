//! Files that the command reads and writes too.

use evenhand_api::{self as api, CheckOptions, HistoryEntry};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Object, list, milliseconds, whole, word};
use crate::error::OrRaise;
use crate::long_work::stoppable;
use crate::odds::odds_of_each;
use crate::results::{class, plain, result};
use crate::roll::{Roll, RollSet};

/// Checks an export of rolls, a log of calls, a saved circle, a ledger or a port's vectors.
///
/// `file` is a Path, or the file's bytes or text. A file that differs gives a verdict, and one
/// that cannot be read raises. A pass is "ok" only against a `seed`, a `session` or a ledger's
/// published hash (`includes`), and is otherwise "consistent". `sort` overrules what the file is
/// taken for.
///
/// For rolls, `only_seed` checks just those under `seed`. `trust_holds` accepts held faces that
/// the dice did not last show, and `allow_restarts` a stream that starts again or late. For calls,
/// `players`, `format` and `calls_per_caller` stand in for a session, and `start` is the call with
/// which the log begins.
#[pyfunction]
#[pyo3(signature = (
    file, *, sort=None, seed=None, only_seed=false, trust_holds=false, allow_restarts=false,
    session=None, players=None, format=None, calls_per_caller=None, start=None, includes=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn check<'py>(
    file: &Object<'py>,
    sort: Option<&str>,
    seed: Option<&Object>,
    only_seed: bool,
    trust_holds: bool,
    allow_restarts: bool,
    session: Option<&Object>,
    players: Option<&Object>,
    format: Option<&str>,
    #[pyo3(from_py_with = whole)] calls_per_caller: Option<u64>,
    #[pyo3(from_py_with = whole)] start: Option<u64>,
    includes: Option<String>,
) -> PyResult<Object<'py>> {
    let seed_text = |seed: &Object| match seed.is_instance_of::<PyString>() {
        true => seed.extract(),
        false => whole(seed).map(|seed: i64| seed.to_string()),
    };
    let options = CheckOptions {
        sort: sort.map(|sort| word("sort", sort)).transpose()?,
        seed: seed.map(seed_text).transpose()?,
        only_seed,
        trust_holds,
        allow_restarts,
        session: session.map(|session| arguments::plain("session", session)).transpose()?,
        players: players.map(list).transpose()?,
        format: format.map(|format| word("format", format)).transpose()?,
        calls_per_caller,
        from: start,
        includes,
    };
    let (py, file) = (file.py(), arguments::file(file)?);
    let file = file.as_bytes();
    result(py, "Verdict", &stoppable(py, |progress| api::check(file, options, progress))?)
}

/// The session in a session file, a JSON log or a saved circle.
#[pyfunction]
pub fn read_session<'py>(file: &Object<'py>) -> PyResult<Object<'py>> {
    plain(file.py(), &api::read_session(arguments::file(file)?.as_bytes()).or_raise()?)
}

/// An export of rolls, as "json" or "csv", which `check` and `evenhand verify rolls` read.
///
/// Each entry of `history` is a `Roll`, a `RollSet` or a `Play`, its datetime, and its stream's seed
/// or None.
#[pyfunction]
#[pyo3(signature = (history, *, format="json"))]
pub fn export_rolls(history: &Object, format: &str) -> PyResult<String> {
    let (play, mut entries) = (class(history.py(), "Play")?, Vec::new());
    for (thrown, at, seed) in list::<(Object, Object, Option<String>)>(history)? {
        let at = milliseconds(&at)?;
        let mut add = |rolls| entries.push(HistoryEntry { rolls, at, seed: seed.clone() });
        if let Ok(set) = thrown.cast::<RollSet>() {
            add(set.get().0.rolls().to_vec());
            continue;
        }
        let rolls = if thrown.is_instance(&play)? {
            list(&thrown.getattr("rolls")?)?
        } else {
            vec![thrown]
        };
        for roll in rolls {
            add(vec![roll.cast::<Roll>()?.get().0.clone()]);
        }
    }
    let format = word("format", format)?;
    history.py().detach(|| api::export_rolls(&entries, format)).or_raise()
}

/// A log of `count` calls from call `start` on, as "json" or "csv".
#[pyfunction]
#[pyo3(signature = (session, *, count, start=1, format="json"))]
pub fn export_calls(
    session: &Object,
    #[pyo3(from_py_with = whole)] count: u64,
    #[pyo3(from_py_with = whole)] start: u64,
    format: &str,
) -> PyResult<String> {
    let (py, format) = (session.py(), word("format", format)?);
    let session = arguments::plain("session", session)?;
    py.detach(|| api::export_calls(session, start, count, format)).or_raise()
}

/// The odds of several rolls, as "json" or "csv". Each is an `Odds`, a `Dice` or a text.
#[pyfunction]
#[pyo3(signature = (rolls, *, format="json"))]
pub fn export_odds(rolls: &Object, format: &str) -> PyResult<String> {
    let (py, format, rolls) = (rolls.py(), word("format", format)?, odds_of_each(rolls)?);
    py.detach(|| api::Odds::export(&rolls, format)).or_raise()
}
