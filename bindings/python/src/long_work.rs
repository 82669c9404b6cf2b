//! Work that lets other threads run, and stops on Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::OrRaise;

/// Looking for a signal takes the GIL, which can mean a wait of 5 ms for another thread.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Is called now and then by the work, which must stop if it breaks. The share done is not used.
pub type Progress<'a> = &'a mut (dyn FnMut(f64) -> ControlFlow<()> + Send + Sync);

/// Does the work without the GIL. If a signal's handler raises, so does this.
pub fn stoppable<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Progress) -> evenhand_api::Result<T> + Send,
) -> PyResult<T> {
    let (mut raised, mut last_look) = (None, Instant::now());
    let mut progress = |_| {
        if raised.is_none() && last_look.elapsed() >= BETWEEN_LOOKS {
            raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            last_look = Instant::now();
        }
        if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let result = py.detach(|| work(&mut progress));
    raised.map_or_else(|| result.or_raise(), Err)
}
