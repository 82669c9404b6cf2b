//! Conformance files, through `verify port`'s checker and the comparison of two versions.
#![no_main]

use evenhand_fuzz::check::assert_printable;
use evenhand_vectors::{changes, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(report) = check(text) {
        assert_printable(&report.to_string());
        assert_eq!(serde_json::to_value(&report).unwrap()["ok"], report.ok());
        assert!(report.differences().is_empty() || !report.ok());
        let lines = 1..=text.split(['\n', '\r']).count();
        assert!(report.differences().iter().all(|found| lines.contains(&found.line())));
    }
    if let Ok(changes) = changes(text, text) {
        assert!(changes.is_empty(), "{changes:?}");
    }
});
