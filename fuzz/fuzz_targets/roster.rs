//! Lists of people. No line is told twice, and the logs that we write for the names must verify.
#![no_main]

use evenhand_fuzz::calls::assert_logs_verify;
use evenhand_fuzz::check::assert_printable;
use evenhand_records::calls::Players;
use evenhand_records::lists::{Options, read_list};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let overruled = Options {
        columns: vec!["2".into(), "1".into()],
        skip: [2].into_iter().collect(),
        keep: [3].into_iter().collect(),
        ..Options::default()
    };
    for options in [Options::default(), overruled] {
        match read_list(bytes, &options) {
            Ok(list) => {
                assert_printable(&list.account.to_string());
                let mut told = list.lines;
                told.extend(list.account.left_out.iter().map(|left_out| left_out.line));
                told.sort_unstable();
                assert!(told.is_sorted_by(|one, next| one < next));
                assert!(list.tickets.is_none_or(|tickets| tickets.len() == list.names.len()));
                assert_logs_verify(Players::Roster(list.names));
            }
            Err(error) => assert_printable(&error.to_string()),
        }
    }
});
