//! The odds against the engine that throws the dice, and against each other.

use std::collections::HashMap;
use std::prelude::v1::*;
use std::{format, vec};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::enumeration::{Counts, enumerate};
use super::random_rule::random_rule;
use super::{each_choice_was_taken_both_ways, with_random_methods};
use crate::odds::big::Big;
use crate::{BigUint, Budget, Dice, Odds, Sfc32};

/// A random roll with more prefixes than this is passed over.
const MOST_PREFIXES: usize = 300;
/// How often the odds of each roll are worked out with methods chosen at random.
const RANDOM_TRIES: u32 = 4;

/// Counts in lowest terms.
fn reduced(counts: impl Iterator<Item = (i64, BigUint)>) -> Counts<i64> {
    super::enumeration::reduced(counts.collect())
}

/// Holds the odds to `expected` in every form of number, by the usual methods and by random ones.
#[track_caller]
fn assert_every_method_gives(dice: &Dice, expected: &Counts<i64>, seed: u32) {
    let odds = dice.odds().unwrap();
    assert_eq!(reduced(odds.counts()), *expected, "{dice}");
    assert_doubles_agree(dice, &odds);
    for attempt in 0..RANDOM_TRIES {
        // A method that does not suit a roll may be refused, but must never be wrong.
        let budget = || Budget::new(20_000_000, 20_000_000);
        with_random_methods(seed * RANDOM_TRIES + attempt, || {
            if let Ok(found) = dice.odds_within(&mut budget()) {
                assert_eq!(reduced(found.counts()), *expected, "{dice}");
            }
            if let Ok(table) = dice.job().total::<Big>(&mut budget()) {
                let counts = table.into_iter().map(|(total, n)| (total, n.into()));
                assert_eq!(reduced(counts), *expected, "{dice} in big integers");
            }
            if let Ok(doubles) = dice.approximate_odds(&mut budget()) {
                assert_same_chances(dice, &doubles, &odds);
            }
        });
    }
}

/// Whether the roll was small enough to check.
#[track_caller]
fn dice_match_engine(dice: &Dice, most_prefixes: usize) -> bool {
    let Some(thrown) = enumerate(most_prefixes, &|script| dice.roll(script), &|roll| roll.total())
    else {
        return false;
    };
    assert_every_method_gives(
        dice,
        &thrown,
        dice.total(&mut Sfc32::from_text("seed")) as u16 as u32,
    );
    true
}

#[track_caller]
fn assert_same_chances(dice: &Dice, doubles: &crate::ApproximateOdds, odds: &Odds) {
    assert_eq!(doubles.probabilities().len(), odds.counts().len(), "{dice}");
    for (found, exact) in doubles.probabilities().zip(odds.probabilities()) {
        assert!(
            found.0 == exact.0 && is_close(found.1, exact.1),
            "{dice}: {found:?} for {exact:?}"
        );
    }
}

fn is_close(found: f64, exact: f64) -> bool {
    (found - exact).abs() <= exact.abs() * 1e-11 + 1e-320
}

#[track_caller]
fn assert_doubles_agree(dice: &Dice, odds: &Odds) {
    let doubles = dice.approximate_odds(&mut Budget::default()).unwrap();
    assert_same_chances(dice, &doubles, odds);
    assert_eq!(doubles.at_least(*odds.range().start()), 1.0, "{dice}");
    let mean = odds.mean().to_f64();
    assert!((doubles.mean() - mean).abs() <= (mean.abs() + odds.spread()) * 1e-11, "{dice}");
    assert!(is_close(doubles.spread(), odds.spread()) || odds.spread() < 1e-150, "{dice}");
}

fn kind(
    count: &'static str,
    die: &'static str,
    number: &'static str,
) -> impl Strategy<Value = String> + use<> {
    let optional = |pattern: &str, share| {
        let pattern = proptest::string::string_regex(&pattern.replace('N', number)).unwrap();
        prop::option::weighted(share, pattern).prop_map(Option::unwrap_or_default)
    };
    let modifiers = [
        optional("ro?(<|>|=|<>)N", 0.25),
        optional("minN|maxN|minNmaxN", 0.2),
        optional("k[hl][123]|d[hl][12]|dl[12]dh[12]", 0.35),
        optional("(<|>|=|<>)N(f(<|>|=)N)?", 0.25),
        optional("!!?p?((<|>|=)N)?", 0.25),
        optional("u", 0.05),
    ];
    (count, die, modifiers)
        .prop_map(|(count, die, rules)| format!("{count}d{die}{}", rules.concat()))
}

fn formula(kind: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = String> {
    prop_oneof![4 => kind, 1 => "[0-3]|7|1000000"].prop_recursive(3, 4, 2, |inner| {
        let pair = (inner.clone(), inner.clone());
        prop_oneof![
            5 => (pair.clone(), "[-+*+]").prop_map(|((a, b), sign)| format!("({a}{sign}{b})")),
            1 => (pair.clone(), "max|min").prop_map(|((a, b), name)| format!("{name}({a},{b})")),
            2 => (pair.clone(), "floor|ceil|round").prop_map(|((a, b), name)| format!("{name}({a}/{b})")),
            2 => (pair, r"(max|min)\(A/2,B\)|abs\(A/3-B/2\)\*2|-\(A/B\)\*6|A/2\+B").prop_map(
                |((a, b), text)| format!("round({})", text.replace('A', &a).replace('B', &b))
            ),
            1 => (inner, r"-\(A\)|abs\(A-4\)|\(A\)\[x\]").prop_map(|(a, text)| text.replace('A', &a)),
        ]
    })
}

/// Runs `check` on seeded rolls that read, until it has taken on `cases` of them.
fn for_rolls(cases: usize, texts: impl Strategy<Value = String>, check: impl Fn(&Dice) -> bool) {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() };
    let mut runner = TestRunner::new(config);
    let rolls =
        (0..100 * cases).filter_map(|_| texts.new_tree(&mut runner).ok()?.current().parse().ok());
    assert_eq!(rolls.filter(|dice| check(dice)).take(cases).count(), cases);
}

const SMALL_DICE: &str =
    r"[12234]|[234]|F|3\{1:0\}|3\{2:2\}|4\{2:0,4:4\}|\[-2,x,5\]|\[1,1000000000\]";

#[test]
fn small_kinds_match_every_sequence_of_picks() {
    for_rolls(300, kind("[0-4]|[12]", SMALL_DICE, "[1-4]"), |dice| {
        dice_match_engine(dice, MOST_PREFIXES)
    });
}

#[test]
fn small_formulas_match_every_sequence_of_picks() {
    let kinds = prop_oneof![2 => "[12]d[234F]", 1 => kind("[12]", SMALL_DICE, "[1-3]")];
    for_rolls(200, formula(kinds), |dice| dice_match_engine(dice, MOST_PREFIXES));
}

#[test]
fn rules_that_meet_match_every_sequence_of_picks() {
    for text in [
        "2d2r!!",
        "1d2r2!",
        "1d3ro=3!pmin2",
        "1d3!pmax1",
        "1d3!<2",
        "1d3{3:0}!",
        "2d2!!pkl1",
        "3d2!!dl1dh1",
        "3d2=3f>4!!kh2",
        "2d3>=2f<1!p",
        "6d4dl2dh1<>2f2",
        "round(1d6/(1d2-3))+ceil((1d6-3)/1d4)",
        "let @n=1d2; let @a=(@n)d3; let @b=1d4; (@a>@b)+@a*@b+@n*(@b=2)",
        "1d2=2f<>2!p",
        "1d4=4f0!p",
        "1d6>2!p",
        "1d6<2!p",
        "2d4r<3kh1",
        "5d3dl2dh1",
        "5d3dl1dh2=2",
        "4d4kh3<>2f2",
        "4dFro<0kl2",
        "4d4u",
        "(max(1d2,2))d3kh2",
        "count((1d1+1)d3kl2,>1)",
        "3d4u",
        "2d12min3max9>4",
        "1d12*2+1d6*3-1d4*2",
        "2d6[a]+1d4[b]-2[c]",
        "floor(12/(1d4-5))",
        "(1d6*2+1)*1d6",
        "1d6*(1d6*2+1)",
        "floor(abs(1d2-3/2)*1d4)",
        "floor(max(1d6/4,2/1d3,1d2)*3)",
    ] {
        assert!(dice_match_engine(&text.parse().unwrap(), usize::MAX));
    }
}

/// A question about the pool `P`.
const QUESTION: &str =
    r"count\(P,(<|>|=|<>)[0-3]\)|(highest|lowest|matches)\(P(,[1-4])?\)|run\(P\)";

/// Any kind, whose count may be rolled.
fn pool() -> impl Strategy<Value = String> {
    const WORDS: &str = r"\[a,b,a\]|\[a=1,b=2,a=3,b=2\]|\[1,2,4\]";
    prop_oneof![
        6 => kind(r"[0-4]|[23]|\(1d[23]\)|\(1d3-1\)|\(1d2\+2\)", SMALL_DICE, "[1-4]"),
        1 => kind(r"[1-4]|\(1d3\)", WORDS, "1"),
    ]
}

#[test]
fn questions_match_every_sequence_of_picks() {
    let rolls = prop_oneof![
        1 => pool(),
        2 => (pool(), QUESTION).prop_map(|(pool, question)| question.replace('P', &pool)),
        4 => (pool(), [QUESTION; 2], "@p|0").prop_map(|(pool, [a, b], total)| {
            format!("let @p={pool}; {a}+20*{b}+400*{total}").replace('P', "@p")
        }),
    ];
    for_rolls(400, rolls, |dice| dice_match_engine(dice, MOST_PREFIXES));
}

/// Two named pools of any sort, which are compared with each other and asked about besides.
#[test]
fn pools_that_meet_match_every_sequence_of_picks() {
    let kinds = r"[12]d[23]|3d3(dl1|kl2|u)|\(1d3-1\)d[23]u?|1d3!p|2d\[1\{2\},3,-1\]u?(kh1)?";
    let groups = r"\{d2,(2#)?d3(-1)?\}(k[hl]1|dl1|>=2)?";
    let pool = || prop_oneof![2 => kinds, 1 => groups];
    let meeting =
        r"beats\([AB],[AB]\)|beats\(A,2d2\)|count\([AB],(>|=|<=)(highest|lowest)\([AB]\)\)";
    let besides = r"0|A|B|run\(B\)|matches\(A\)|lowest\(B,2\)|\{2#beats\(d2,A\)\}";
    let rolls =
        ([pool(), pool()], [meeting; 2], besides).prop_map(|([a, b], [first, second], more)| {
            let total = format!("{first}+10*{second}+100*{more}");
            format!("let A={a}; let B={b}; {total}").replace('A', "@a").replace('B', "@b")
        });
    for_rolls(300, rolls, |dice| dice_match_engine(dice, MOST_PREFIXES));
}

/// Checks so many random rules, and gives how many of them had each number of names.
fn check_random_rules(cases: usize, most_prefixes: usize) -> [usize; 11] {
    let (mut rng, mut by_names) = (Sfc32::from_text("rules"), [0; 11]);
    while by_names.iter().sum::<usize>() < cases {
        let (text, names) = random_rule(&mut rng);
        if text.parse().is_ok_and(|dice| dice_match_engine(&dice, most_prefixes)) {
            by_names[names] += 1;
        }
    }
    by_names
}

#[test]
fn random_rules_match_every_sequence_of_picks_by_every_method() {
    let by_names = check_random_rules(700, 100);
    assert!(by_names.iter().all(|&rules| rules >= 10), "{by_names:?}");
    for text in ["9d3+8d2r1-1d4", "9d3r1dl1", "12d[1,2,9]*3", "6d4dl1dh2", "1d6*1d4+1d3*100"] {
        let dice: Dice = text.parse().unwrap();
        let usual = reduced(dice.odds().unwrap().counts());
        (0..10).for_each(|seed| assert_every_method_gives(&dice, &usual, seed));
    }
    assert!(each_choice_was_taken_both_ways());
}

/// This takes several minutes, so it is built only with `--release`.
#[test]
#[cfg(not(debug_assertions))]
fn a_million_random_rules_match_every_sequence_of_picks() {
    std::println!("{:?}", check_random_rules(1_000_000, 60));
}

#[test]
fn names_that_share_names_keep_their_dice() {
    let text = "let @a=1; let @b=@a; let @x=1d2; let @w=@x+@b; let @c=@b+@w; @a+@w+@c";
    let odds = text.parse::<Dice>().unwrap().odds().unwrap();
    assert_eq!(Vec::from_iter(odds.probabilities()), [(6, 0.5), (8, 0.5)]);
}

/// Three attacking armies against two, to the end. Each round has its own dice.
#[test]
fn a_battle_written_out_round_by_round_has_its_published_odds() {
    let mut text = "let @a0=3; let @d0=2; ".to_owned();
    for round in 0..4 {
        let lets = "let @pN=(max(1,min(3,@aN)))d6; let @qN=(max(1,min(2,@dN)))d6; \
            let @nN=max(0,min(2,@aN,@dN)); \
            let @wN=(@nN>0 and highest(@pN)>highest(@qN))+(@nN>1 and highest(@pN,2)>highest(@qN,2)); \
            let @dM=@dN-@wN; let @aM=@aN-@nN+@wN; ";
        text += &lets.replace('N', &round.to_string()).replace('M', &(round + 1).to_string());
    }
    let odds = (text + "@a4>@d4").parse::<Dice>().unwrap().odds().unwrap();
    assert_eq!(format!("{:.4}", odds.chance(1).to_f64()), "0.6560");
}

#[test]
fn joint_odds_match_every_sequence_of_picks() {
    let lets = "let @p=(1d2+1)d3; let @a=highest(@p); let @b=(@a)d2; let @c=1d2; let @e=@b-@c;";
    let with = |total: &str| format!("{lets} 0*(@a+@e+run(@p))+{total}").parse::<Dice>().unwrap();
    let (names, dice) = (["b", "p", "c", "b"], with("@e*@a"));
    let packed = with("@b+100*@p+10000*@c+1000000*(@e*@a+10)");
    let unpack =
        |n: i64| vec![n % 100, n / 100 % 100, n / 10_000 % 100, n % 100, n / 1_000_000 - 10];
    let thrown = enumerate(usize::MAX, &|script| packed.roll(script), &|roll| unpack(roll.total()));

    let odds = dice.joint_odds(&names, &mut Budget::default()).unwrap();
    let found = odds.counts().map(|(row, count)| (row.to_vec(), count.clone()));
    assert_eq!(Some(found.collect()), thrown);
    let unknown = dice.joint_odds(&["a", "z"], &mut Budget::default()).unwrap_err();
    assert_eq!(unknown, crate::OddsError::UnknownName { index: 1 });
}

#[test]
fn chains_in_pools_match_every_sequence_of_picks() {
    for pool in
        ["2d2!", "2d3!p", "1d3!>1", "(1d2)d2!!", "2d3!pmin2", "1d4r1!p", "2d3{1:0}!", "3d2!!dl1"]
    {
        for asked in [
            "@p+100*matches(@p,2)+9999*run(@p)",
            "highest(@p,2)*20+lowest(@p)",
            "count(@p,<2)",
            "count(@p,=0)-count(@p,>1)",
            "count(@p,>99)",
        ] {
            let dice = format!("let @p={pool}; {asked}").parse().unwrap();
            assert!(dice_match_engine(&dice, usize::MAX));
        }
    }
}

#[test]
fn held_dice_match_every_sequence_of_picks() {
    for (text, faces) in [
        ("5d6", &[Some(6), None, None, Some(4), None][..]),
        ("2d6+3", &[Some(1), Some(2)]),
        ("2dF+2d[a=7,b=-5,c]+1d3{2:2}-4", &[Some(-1), None, Some(2), None, None]),
        ("2d4[a]+500+1d3[b]", &[None, Some(3), None]),
    ] {
        let hold = text.parse::<Dice>().unwrap().hold(faces).unwrap();
        let odds = hold.odds().unwrap();
        let thrown = enumerate(usize::MAX, &|script| hold.roll(script), &|roll| roll.total());
        assert_eq!(Some(reduced(odds.counts())), thrown, "{text}");
        assert_eq!(hold.approximate_odds(&mut Budget::default()).unwrap().range(), odds.range());
    }
}

/// These are too large to enumerate, so the methods check each other.
#[test]
fn larger_rolls_agree_by_every_method_and_keep_to_their_range() {
    let dice = r"[2-9]|12|20|F|6\{[1-6]:[0-9]\}|\[[0-9],-[1-9],[1-9]{3}\]";
    let kinds = || kind("[1-9]|[1-6][0-9]", dice, "[1-7]");
    for_rolls(120, prop_oneof![kinds(), formula(kinds())], |dice| {
        let Ok(odds) = dice.odds_within(&mut Budget::new(1_000_000, Budget::BYTES)) else {
            return false;
        };
        assert_every_method_gives(dice, &reduced(odds.counts()), odds.counts().len() as u32);
        let (range, bounds) = (odds.range(), dice.range());
        assert!(bounds.contains(range.start()) && bounds.contains(range.end()), "{dice}");
        assert!(range == bounds || dice.to_string().contains("abs"), "{dice}");
        let mut rng = Sfc32::from_text("range");
        for total in (0..20).map(|_| dice.total(&mut rng)) {
            assert!(*odds.chance(total).numerator() > 0.into(), "{total} on {dice}");
        }
        true
    });
}

/// A question about a pool makes the odds walk its faces. Its total alone is found by other methods,
/// so each checks the other.
#[test]
fn larger_pools_have_the_same_total_by_the_walk() {
    let counts = r"[2-9]|[1-4][0-9]|\([1-3]d6\+[0-4]\)";
    for_rolls(
        150,
        kind(counts, r"[2-9]|20|F|6\{[1-6]:[0-9]\}|\[[0-9],-[1-9],999\]", "[1-7]"),
        |dice| {
            let walked: Dice = format!("let @p={dice}; @p+0*highest(@p)").parse().unwrap();
            let Ok(walked) = walked.odds_within(&mut Budget::new(2_000_000, Budget::BYTES)) else {
                return false;
            };
            let odds = dice.odds().unwrap();
            let scaled = |a: &Odds, b: &Odds| -> Vec<_> {
                a.counts().map(|(t, n)| (t, n * b.outcomes())).collect()
            };
            assert_eq!(scaled(&walked, &odds), scaled(&odds, &walked), "{dice}");
            true
        },
    );
}

#[test]
fn tails_keep_their_digits_in_doubles() {
    for text in [
        "900d6",
        "3000d2",
        "60d6!",
        "4d30r<15!>15",
        "300d6kh150",
        "400d3dl190dh190",
        "60d140u",
        "3d20r1!!kh2",
        "600d100kh1+600d100kh1",
        "70d8dl2dh1",
        "30d10r1dl1dh2",
        "30d4dl1dh1",
        "900d10dl200dh300<=7",
        "12d6+2d20kh1",
        "33d4*2+3d12kl1*2",
        "70d4-4d20kh1",
        "80d12+2d8kl1",
        "150d6+3d12kh1",
        "40d[1,1,2,3,5,8]+30d6r2+20d4",
        "highest(400d20,3)+lowest(30d40u,2)",
        "let @p=12d6!; count(@p,>=5)*100+highest(@p,9)",
        "let @n=3d6; (@n)d20kh2+(@n)d30u+(@n*9)d4",
    ] {
        let dice: Dice = text.parse().unwrap();
        assert_doubles_agree(&dice, &dice.odds().unwrap());
    }
}

#[test]
fn seeded_rolls_pass_a_chi_square_test() {
    const ROLLS: f64 = 20_000.0;
    for text in [
        "1d100",
        "40d6+10d8",
        "4d6kh3",
        "30d10dl5dh10",
        "3d6!",
        "4d10!!p>8r1kh2",
        "8d10>=7f1!",
        "12d10ro<3kh6>=8",
        "6d20min5max15",
        "5d20u",
        "4d6{1:0,6:5}",
        "3d[1,5,5,1000000000]",
        "floor(2d20/1d4)-max(1d8,1d6*2)",
    ] {
        let (dice, mut rng) = (text.parse::<Dice>().unwrap(), Sfc32::from_text("chi-square"));
        let mut seen = HashMap::<i64, f64>::new();
        for _ in 0..ROLLS as u32 {
            *seen.entry(dice.total(&mut rng)).or_default() += 1.0;
        }
        // Neighbouring totals share a bin until it expects enough rolls for the test to hold.
        let mut bins = vec![(0.0, 0.0)];
        for (total, chance) in dice.odds().unwrap().probabilities() {
            let (observed, expected) = bins.pop_if(|bin| bin.1 < 20.0).unwrap_or_default();
            bins.push((observed + seen.remove(&total).unwrap_or(0.0), expected + chance * ROLLS));
        }
        assert!(seen.is_empty(), "{text} threw impossible totals: {seen:?}");
        bins.retain(|&(_, expected)| expected >= 5.0);
        let statistic: f64 = bins.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
        let freedom = bins.len() as f64 - 1.0;
        assert!(statistic < freedom + 4.5 * (2.0 * freedom).sqrt(), "{text}: {statistic}");
    }
}

#[test]
fn keeps_that_drop_at_both_ends_agree_in_floating_point() {
    for die in ["d2", "d6", "dF", "d6ro1", "d4!!", "d8min3", "d10>=7f1"] {
        for (count, lowest, highest) in [(3, 1, 1), (9, 1, 4), (12, 5, 2), (21, 10, 10)] {
            let dice: Dice = format!("{count}{die}dl{lowest}dh{highest}").parse().unwrap();
            assert_doubles_agree(&dice, &dice.odds().unwrap());
        }
    }
}
