//! Whatever we export passes its own audit, in every format.

use evenhand_dice::{Limits, Roll};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Every sort of die and modifier, and sides that a spreadsheet or a reader of CSV could mistake.
const TERMS: [&str; 36] = [
    "d20",
    "5d6",
    "20d6",
    "4d6dl1",
    "4d6dl1dh1",
    "4d6sd",
    "3d6!ro",
    "3d6!!p",
    "2d6min3max5",
    "3dF",
    "3d6cs cf",
    "3d6u",
    "0d6",
    "d1",
    "d%",
    "d6{6:3}",
    "(5d10>7f1)",
    "(1d20>=15)",
    "(1d3-1)d6",
    "floor(4d20/3)",
    "if(1d2=1,2d6[a],0)",
    "2d[Yes,No]",
    "d[Hit=2#A0F,3,No]",
    "d['-a,@b,-c]",
    "2d[01,1/2,true,a  b]",
    "d[é \"x\",\\ y,→,a;b]",
    "7d[Land{24},Spell{36}]u",
    "2d[a{999999},b,c{0}]",
    "3d[01=1,1/2=2{2},c]ukh1",
    "2d[Blank,Hit+Hit,-Hit+Edge]",
    "d[A side of sixty characters is the longest that a die can get,b]",
    "{d6,2#d8,d10}kh2",
    "{d6,7,8}kh2",
    "({2#{2#2d4u,d6!}kl1,0#d4}>=3)",
    "{2#d[a,b]}",
    "beats(3d6,2d6)",
];

const LABELS: [&str; 6] = ["a", "=x", "'+y", "a, \"b\"", "notation", "🎲"];
const SEEDS: [&str; 10] = ["table", "", "007", " a ", "=a", "'=a", "'a", "a,\"b\"\r\n", "-3", "\t"];

fn any_dice() -> impl Strategy<Value = Dice> {
    let term = (select(&TERMS[..]), select(&["", "", "", "[fire]"][..]));
    let terms = prop::collection::vec((select(&["+", "+", "-", "*"][..]), term), 1..3);
    let parts = (select(&["", "", "2#", "6#"][..]), terms, prop::option::of(select(&LABELS[..])));
    parts.prop_filter_map("the parts must go together", |(times, terms, label)| {
        let body = terms.iter().map(|(sign, (dice, label))| format!("{sign}{dice}{label}"));
        let (body, label) = (String::from_iter(body), label.map(|label| format!(" # {label}")));
        let body = body.trim_start_matches(['+', '*']);
        let text = format!("{times}{body}{}", label.unwrap_or_default());
        Dice::parse_stored(&text, &Limits::EVERYDAY).ok()
    })
}

/// What is thrown, how often in place of its `n#`, when, and which dice are then held.
type Turn = (Dice, Option<u32>, i64, Option<u128>);

fn any_turn() -> impl Strategy<Value = Turn> {
    let at = prop_oneof![Just(AT), -2 * AT..100 * AT, -9..9i64];
    (any_dice(), prop::option::of(1..4u32), at, any::<Option<u128>>())
}

/// Each turn is taken twice in a row, as by somebody who repeats a roll.
fn play(turns: &[Turn], stream: &mut Sfc32) -> Vec<(i64, Vec<Roll>)> {
    let mut history = Vec::new();
    for (dice, times, at, held) in turns.iter().flat_map(|turn| [turn; 2]) {
        let rolls = Vec::from_iter((0..times.unwrap_or(dice.times())).map(|_| dice.roll(stream)));
        let last = rolls.last().unwrap();
        let mask = |bits| Vec::from_iter((0..last.faces().len()).map(|die| bits >> die & 1 == 1));
        let hold = held.and_then(|bits: u128| last.hold(&mask(bits)).ok());
        history.push((*at, rolls));
        history.extend(hold.map(|hold| (*at, vec![hold.roll(stream)])));
    }
    history
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn every_export_passes(seed in select(&SEEDS[..]), turns in prop::collection::vec(any_turn(), 1..4)) {
        let history = play(&turns, &mut Sfc32::from_text(seed));
        let [mut json, mut lines, mut table] = [const { Vec::new() }; 3];
        let csv = Export::csv(&mut table, Destination::File)?;
        for mut export in [Export::json(&mut json), Export::json_lines(&mut lines), csv] {
            for (at, rolls) in &history {
                export.write(Occasion { at: *at, seed: Some(seed) }, rolls)?;
                export.end_line()?;
            }
            export.finish()?;
        }
        let rolls = history.iter().map(|(_, rolls)| rolls.len() as u64).sum();
        for file in [&json, &lines, &table] {
            assert_passes(&verdict_with(file, &declared(seed)), rolls);
        }
        assert_passes(&verdict(&json), rolls);
    }
}

#[test]
fn every_term_is_read() {
    for term in TERMS {
        Dice::parse_stored(term, &Limits::EVERYDAY).unwrap();
    }
}

#[test]
#[ignore = "it writes and reads 38 MB, which is slow without --release"]
fn the_largest_roll_passes() {
    let mut file = Vec::new();
    write(Export::json(&mut file), "table", &["10000d1000000ro<999999!>=2cs>1"]);
    assert!(file.len() > 36 << 20);
    assert_passes(&verdict(file), 1);
}
