//! Files of results, tallied for a few rolls. Whatever is read must add up, and read back from CSV.
#![no_main]

use std::sync::LazyLock;

use evenhand_fuzz::check::assert_printable;
use evenhand_records::odds::{Answer, Tally, TallyOptions, Verdict};
use evenhand_records::text::Destination;

static ANSWERS: LazyLock<[Answer; 4]> = LazyLock::new(|| {
    ["1d6", "4dF*400", "1d[Hit=1,Miss]", "2d[Yes,No,Light Side]"]
        .map(|roll| Answer::work_out(&roll.parse().unwrap(), &mut Default::default()).unwrap())
});

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let by_letter = TallyOptions {
        columns: vec!["A".into()],
        counts: Some("B".into()),
        skip: [2].into_iter().collect(),
    };
    for answer in &*ANSWERS {
        for options in [&TallyOptions::default(), &by_letter] {
            match Tally::read_with(answer, file, options) {
                Ok(tally) => check(answer, &tally),
                Err(error) => assert_printable(&error.to_string()),
            }
        }
    }
});

fn check(answer: &Answer, tally: &Tally) {
    assert_printable(&tally.to_string());
    assert_eq!(tally.counts.iter().sum::<u64>(), tally.rolls);
    assert_eq!(tally.rows.iter().map(|row| row.count).sum::<u64>(), tally.rolls);
    assert_eq!(tally.verdict == Verdict::TooFew, tally.rolls < tally.minimum);
    assert!(tally.p.is_none_or(|p| (0.0..=1.0).contains(&p)), "{tally:?}");

    let mut table = Vec::new();
    tally.write_csv(&mut table, Destination::File).unwrap();
    assert_eq!(Tally::read(answer, &table[..], None).unwrap().counts, tally.counts);
}
