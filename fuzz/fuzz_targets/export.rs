//! Exports of rolls, in CSV and JSON. An input that is notation is exported, and must then verify.
#![no_main]

use evenhand_dice::{Dice, Limit, Limits, Sfc32};
use evenhand_fuzz::check::assert_printable;
use evenhand_records::rolls::{AuditOptions, Export, Occasion, SeedChoice, audit};
use evenhand_records::text::Destination;

const SMALL: Limits = Limits::EVERYDAY.with(Limit::Dice, 20).with(Limit::Times, 5);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes)
        && let Some((notation, seed)) = text.split_once('\n')
        && let Ok(dice) = Dice::parse_within(notation, &SMALL)
    {
        assert_rolls_verify(&dice, seed);
    } else {
        assert_audits_agree(bytes);
    }
});

fn assert_rolls_verify(dice: &Dice, seed: &str) {
    let set = dice.roll_set(&mut Sfc32::from_text(seed));
    let [mut json, mut lines, mut table] = [const { Vec::new() }; 3];
    let csv = Export::csv(&mut table, Destination::File).unwrap();
    for mut export in [Export::json(&mut json), Export::json_lines(&mut lines), csv] {
        export.write(Occasion { at: 0, seed: Some(seed) }, set.rolls()).unwrap();
        export.finish().unwrap();
    }
    let options = AuditOptions { seed: SeedChoice::Declared(seed.into()), ..Default::default() };
    for file in [json, lines, table] {
        let verdict = audit(&file[..], &options).unwrap();
        assert!(verdict.ok, "{verdict} for {}", String::from_utf8_lossy(&file));
    }
}

/// Whatever passes with nothing taken on trust also passes with the options that trust.
fn assert_audits_agree(file: &[u8]) {
    let passes = |trusts| {
        let options =
            AuditOptions { trust_holds: trusts, allow_restarts: trusts, ..Default::default() };
        let verdict = audit(file, &options);
        assert_printable(&verdict.as_ref().map_or_else(ToString::to_string, ToString::to_string));
        verdict.is_ok_and(|verdict| verdict.ok)
    };
    assert!(passes(false) <= passes(true));
}
