//! What must hold for logs of calls.

use evenhand_records::calls::{CallRange, Declaration, Players, verify};
use evenhand_records::text::Destination;

/// Whatever logs we write for these players must verify against them.
pub fn assert_logs_verify(players: Players) {
    let declared = Declaration { players: Some(players), seed: Some(7), ..Declaration::default() };
    let Ok(session) = declared.clone().into_session() else { return };
    let calls = CallRange::new(session, 1, 24).unwrap();
    let (mut csv, mut json) = (Vec::new(), Vec::new());
    calls.clone().write_csv(&mut csv, Destination::File).unwrap();
    calls.clone().write_json(&mut json).unwrap();
    for log in [csv, json] {
        let verdict = verify(&log[..], declared.clone(), 1).unwrap();
        assert_eq!((verdict.ok, verdict.checked), (calls.last_index() > 0, calls.last_index()));
    }
}
