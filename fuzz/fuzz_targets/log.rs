//! Logs of calls and saved circles, against a declared session and against their own.
#![no_main]

use evenhand_fuzz::check::assert_printable;
use evenhand_records::calls::{Declaration, Players, verify};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let players = Some(Players::Roster(["Ana", "Bo", "Cy", "Di"].map(String::from).into()));
    let declared = Declaration { players, seed: Some(7), ..Declaration::default() };
    for declared in [declared, Declaration::default()] {
        match verify(bytes, declared, 1) {
            Ok(verdict) => {
                let text = verdict.to_string();
                assert_printable(&text);
                assert_eq!(
                    text.starts_with("ok"),
                    verdict.ok && !verdict.consistency_only,
                    "{text}"
                );
                assert!(!verdict.ok || verdict.checked > 0, "{text}");
                serde_json::to_string(&verdict).unwrap();
            }
            Err(error) => assert_printable(&error.to_string()),
        }
    }
});
