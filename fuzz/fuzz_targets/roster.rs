//! Roster files. Whatever names they hold, the logs that we write for them must verify.
#![no_main]

use evenhand_fuzz::command::{Input, assert_calls_verify};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_calls_verify(&["--roster", Input::new(bytes).path(), "--seed", "7"]);
});
