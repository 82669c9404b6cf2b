//! A bar on the terminal while a long ledger's signatures are checked.

use std::ops::ControlFlow;

use evenhand_ledger::Progress;

use crate::terminal::progress_bar;

const TEMPLATE: &str = "checking signatures {wide_bar} {pos}/{len}";

/// The bar appears once the check proves to take more than one step, and goes when this is dropped.
/// It is drawn only if standard error is a terminal.
pub fn bar() -> impl FnMut(Progress) -> ControlFlow<()> {
    let mut bar = None;
    move |Progress { done, total }| {
        if done > 0 {
            let start = || progress_bar(TEMPLATE, total as u64);
            bar.get_or_insert_with(start).set_position(done as u64);
        }
        ControlFlow::Continue(())
    }
}
