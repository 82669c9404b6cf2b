//! The compiled part of the Python package. It only converts: every rule and limit is the core's.
//!
//! The doc comments of classes, methods and functions here are their Python docstrings.

mod arguments;
mod bag;
mod calls;
mod dice;
mod distribution;
mod error;
mod files;
mod key;
mod ledger;
mod lists;
mod long_work;
mod odds;
mod recent;
mod results;
mod roll;
mod saved_circle;
mod stream;
mod tables;

#[pyo3::pymodule]
mod _native {
    use pyo3::exceptions::PyRuntimeError;
    use pyo3::panic::PanicException;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bag::Bag,
        calls::{Circle, calls},
        dice::{Dice, Template},
        distribution::Distribution,
        files::{check, export_calls, export_odds, export_rolls, read_session},
        key::Key,
        ledger::{Ledger, round_after},
        lists::{draw, read_list, read_roster},
        odds::{Odds, chart, compare, odds_of_text},
        roll::{Roll, RollSet, roll, roll_message, roll_set},
        saved_circle::SavedCircle,
        stream::Stream,
        tables::{Book, NamedOdds, game, shelf},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // PyO3 raises a panic as a BaseException, which would pass `except Exception` and end a
        // server. Each extension module has its own copy of the class, so no other is affected.
        let py = module.py();
        py.get_type::<PanicException>().setattr("__bases__", (py.get_type::<PyRuntimeError>(),))
    }
}
