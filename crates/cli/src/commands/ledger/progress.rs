//! A bar on the terminal while a long ledger's signatures are checked.

use std::ops::ControlFlow;

use evenhand_ledger::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The bar appears once the check proves to take more than one step, and goes when this is dropped.
/// It is drawn only if standard error is a terminal.
pub fn bar() -> impl FnMut(Progress) -> ControlFlow<()> {
    let mut bar = None;
    move |Progress { done, total }| {
        if done > 0 {
            bar.get_or_insert_with(|| start(total)).set_position(done as u64);
        }
        ControlFlow::Continue(())
    }
}

fn start(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("checking signatures {wide_bar} {pos}/{len}");
    ProgressBar::new(total as u64)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear)
}
