//! Logs of calls, in CSV and JSON, against a declared session and against their own.
#![no_main]

use evenhand_fuzz::command::{Input, evenhand, in_text_and_json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let log = Input::new(bytes);
    let verify = ["verify", "calls", log.path()];
    in_text_and_json(&[&verify[..], &["--players", "Ana,Bo,Cy,Di", "--seed", "7"]].concat());
    if bytes.contains(&b'{') {
        evenhand(&verify).ok();
    }
});
