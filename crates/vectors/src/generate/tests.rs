//! The proof of the flags: each wrong port fills in our inputs, and its files are checked.

use super::*;
use crate::{Difference, Layer, check};

/// The differences in all the files that a port makes, lowest layer first. Cases that its bug cannot
/// touch are left out, to save time.
fn differences(port: Port, bug: Option<Bug>) -> Vec<Difference> {
    let case = |entry: &Entry<'_>| {
        if bug.is_some_and(|bug| entry.kind.suspects().all(|suspect| suspect != bug)) {
            return UNTOUCHED.to_owned();
        }
        format!("{{\"id\":{},{}", quoted(&entry.name()), &solved(entry, Some(port))[1..])
    };
    let reports = INPUTS.map(|(_, inputs)| check(&rewrite(inputs, case)).unwrap());
    let all = reports.iter().flat_map(|report| report.differences());
    let mut all: Vec<_> = all.filter(|found| found.case() != "untouched").cloned().collect();
    all.sort_by_key(Difference::layer);
    all
}

const UNTOUCHED: &str = r#"{"id": "untouched"}"#;

#[test]
fn a_port_with_no_bug_agrees_with_our_crates() {
    assert_eq!(differences(Port::default(), None), []);
}

#[test]
fn each_wrong_port_fails_exactly_the_cases_with_its_flag_and_is_named() {
    let files = generate();
    let entries: Vec<_> = files.iter().flat_map(|f| contents(f.text()).unwrap().entries).collect();
    let ids: BTreeSet<_> = entries.iter().map(Entry::name).collect();
    assert_eq!(ids.len(), entries.len(), "ids are unique");

    for &bug in Bug::ALL {
        let has_flag = |entry: &&Entry<'_>| {
            entry
                .node
                .fields()
                .items("flags")
                .iter()
                .any(|f| f.string() == Some(bug.to_string().into()))
        };
        let flagged: BTreeSet<_> = entries.iter().filter(has_flag).map(Entry::name).collect();
        for (variant, port) in Port::variants(bug).enumerate() {
            let found = differences(port, Some(bug));
            let first = found.first().unwrap_or_else(|| panic!("no case catches {port:?}"));
            assert_eq!(first.likely_bug(), Some(bug), "{port:?}: {first:?}");
            // The hash shifts and multiplies too.
            let is_in_hash = first.layer() == Layer::SeedHash && bug.layer() == Layer::Stream;
            assert!(first.layer() == bug.layer() || is_in_hash, "{port:?}: {first:?}");
            if variant == 0 {
                let failing: BTreeSet<_> = found.iter().map(|it| it.case().to_owned()).collect();
                assert_eq!(failing, flagged);
            }
        }
    }
}
