//! Roster files. Whatever names they hold, the logs that we write for them must verify.
#![no_main]

use evenhand_fuzz::calls::assert_logs_verify;
use evenhand_fuzz::check::assert_printable;
use evenhand_records::calls::{Players, read_roster};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match read_roster(bytes) {
        Ok(names) => assert_logs_verify(Players::Roster(names)),
        Err(error) => assert_printable(&error.to_string()),
    }
});
