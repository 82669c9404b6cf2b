//! What odds answer, and what their budget refuses.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use evenhand_dice::{ApproximateOdds, BigUint, Budget, Dice, Odds, OddsError};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[track_caller]
fn odds(text: &str) -> Odds {
    dice(text).odds().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
fn doubles(text: &str) -> ApproximateOdds {
    dice(text).approximate_odds(&mut Budget::default()).unwrap()
}

#[test]
fn chances_are_exact_fractions() {
    for (text, total, [exactly, at_least, at_most]) in [
        ("2d6", 7, ["1/6", "7/12", "7/12"]),
        ("2d6", 1, ["0/1", "1/1", "0/1"]),
        ("2d6", i64::MAX, ["0/1", "0/1", "1/1"]),
        ("2d6", i64::MIN, ["0/1", "1/1", "0/1"]),
        ("-1d6*2", -5, ["0/1", "1/3", "2/3"]),
        ("2d20kh1", 20, ["39/400", "39/400", "1/1"]),
        ("1d6!", 66, ["1/362797056", "1/362797056", "1/1"]),
        ("1d2r", 1, ["1/2048", "1/1", "1/2048"]),
        ("0d6+2", 2, ["1/1", "1/1", "1/1"]),
        ("10000d1", 10_000, ["1/1", "1/1", "1/1"]),
        ("6#1d[1,1000000000]", 1_000_000_000, ["1/2", "1/2", "1/1"]),
        (
            "(2d[999999999,1000000000]-2d[999999999,1000000000])*1000000000*1000000",
            0,
            ["3/8", "11/16", "11/16"],
        ),
    ] {
        let (odds, doubles) = (odds(text), doubles(text));
        let found = [odds.chance(total), odds.at_least(total), odds.at_most(total)];
        assert_eq!(
            found.each_ref().map(ToString::to_string),
            [exactly, at_least, at_most],
            "{text}"
        );
        let near = [doubles.chance(total), doubles.at_least(total), doubles.at_most(total)];
        for (near, exact) in near.into_iter().zip(found) {
            assert!((near - exact.to_f64()).abs() <= near * 1e-14, "{text}");
        }
    }
}

#[test]
fn means_spreads_and_modes() {
    for (text, mean, variance, modes) in [
        ("1d4", "5/2", "5/4", &[1, 2, 3, 4][..]),
        ("3d6-20", "-19/2", "35/4", &[-10, -9]),
        ("4dF", "0/1", "8/3", &[0]),
        ("5d1", "5/1", "0/1", &[5]),
        ("40d6", "140/1", "350/3", &[140]),
        ("1001d6", "7007/2", "35035/12", &[3503, 3504]),
        ("20d9*1000000000", "100000000000/1", "400000000000000000000/3", &[100_000_000_000]),
        (
            "1d2+9000000*1000000000",
            "18000000000000003/2",
            "1/4",
            &[9_000_000_000_000_001, 9_000_000_000_000_002],
        ),
        ("50d100u", "2525/1", "63125/3", &[2525]),
    ] {
        let (odds, doubles) = (odds(text), doubles(text));
        assert_eq!(
            [odds.mean().to_string(), odds.variance().to_string()],
            [mean, variance],
            "{text}"
        );
        assert_eq!(odds.spread(), odds.variance().to_f64().sqrt(), "{text}");
        assert!((doubles.spread() - odds.spread()).abs() <= odds.spread() * 1e-12, "{text}");
        assert_eq!([odds.modes(), doubles.modes()], [modes, modes], "{text}");
    }
}

#[test]
fn quantiles_are_the_least_totals_that_reach_a_share() {
    for (text, (numerator, denominator), total) in [
        ("1d10", (0, 1), Some(1)),
        ("1d10", (1, 10), Some(1)),
        ("1d10", (11, 100), Some(2)),
        ("1d10", (7, 10), Some(7)),
        ("1d10", (71, 100), Some(8)),
        ("1d10", (11, 10), None),
        ("1d10", (0, 0), None),
        ("1d6*10", (1, 2), Some(30)),
        ("1001d6", (1, 2), Some(3503)),
        ("1001d6", (0, 7), Some(1001)),
        ("1001d6", (u64::MAX, u64::MAX), Some(6006)),
    ] {
        assert_eq!(odds(text).quantile(numerator, denominator), total, "{text}");
        assert_eq!(doubles(text).quantile(numerator, denominator), total, "{text}");
    }
}

#[test]
fn weights_are_whole_on_both_sides_of_each_machine_word() {
    for count in [62, 63, 64, 65, 116, 117, 127, 128, 129, 177, 178, 349, 350] {
        let all = BigUint::from(2u8).pow(count);
        for rule in ["", "kh1", "dl1", "dl1dh1", ">1", "min2"] {
            let odds = odds(&format!("{count}d2{rule}"));
            assert_eq!(*odds.outcomes(), if rule == "min2" { 1u8.into() } else { all.clone() });
        }
        assert_eq!(odds(&format!("{count}d2kh1")).counts().last(), Some((2, all - 1u8)));
    }
    assert_eq!(odds("3d6u").outcomes().to_string(), "20");
    assert_eq!(odds("33d67u").outcomes().to_string(), "14226520737620288370");
    assert_eq!(odds("34d68u").outcomes().to_string(), "28453041475240576740");
}

/// The standard library reads a decimal as its nearest double.
#[test]
fn doubles_are_the_nearest_however_long_the_weights() {
    // The last two have chances halfway between two doubles, or just past half of the least.
    for text in ["25d6", "1100d2", "450d6", "30d10!", "61d2", "max(1075d2kl1,1200d2kl1)"] {
        let odds = odds(text);
        let scale = BigUint::from(10u8).pow(1200);
        for ((_, count), (total, chance)) in odds.counts().zip(odds.probabilities()) {
            let decimal = format!("{}e-1200", count * &scale / odds.outcomes());
            assert_eq!(chance, decimal.parse::<f64>().unwrap(), "{total} on {text}");
        }
    }
    assert_eq!(odds("-1000d6").mean().to_f64(), -3500.0);
    assert_eq!(odds("40d2*20000*1000000000").variance().to_f64(), 4e27);
    assert_eq!(odds("800d2kh1").spread(), 0.5f64.powi(400));
    assert_eq!(odds("1200d2kh1").spread(), 0.5f64.powi(600));
}

#[test]
fn ratios_compare_by_value() {
    let (sixth, other_sixth) = (odds("1d6").chance(1), odds("2d6").chance(7));
    assert_eq!(sixth, other_sixth);
    assert_ne!(sixth, odds("2d6").chance(6));
    assert!(odds("-1d6").mean() < sixth && sixth < odds("1d5").chance(1));
    assert_eq!(other_sixth.denominator().to_string(), "36");
    assert_eq!(other_sixth.reduced().denominator().to_string(), "6");
}

#[test]
fn large_and_sparse_rolls_are_exact_by_default() {
    for (text, range, totals) in [
        ("100d1000", 100..=100_000, 99_901),
        ("10d1000kh5", 5..=5000, 4996),
        ("1d1000*1d1000", 1..=1_000_000, 248_083),
        ("10d100!", 10..=11_000, 10_991),
        ("1d6*1000000000", 1_000_000_000..=6_000_000_000, 6),
        ("1000d[1,1000000000]", 1000..=1_000_000_000_000, 1001),
        ("50d[1,1000,1000000000]", 50..=50_000_000_000, 1326),
        ("1d100*1000000000+1d100", 1_000_000_001..=100_000_000_100, 10_000),
        ("300d6+300d8-300d10", -2400..=3900, 6301),
        ("1000d1000000>=500001", 0..=1000, 1001),
        ("floor(1d200/abs(1d200-300))", 0..=2, 3),
        ("floor(1d200/abs(1d200+99))", 0..=2, 3),
        ("floor(1d100/2+1d100/2+1d100/2+1d100/2+1d100/2+1d100/2)", 3..=300, 298),
    ] {
        let odds = odds(text);
        assert_eq!((odds.range(), odds.counts().len()), (range, totals), "{text}");
    }
}

#[test]
fn rolls_far_past_the_budget_are_refused_at_once() {
    for text in [
        "10000d1000000",
        "10000d1000000r<500000!>500000",
        "10000d1000000!!kh5000",
        "10000d1000000dl100dh100",
        "10000d1000000u",
        "1d1000000!",
        "10d1000000",
    ] {
        let mut budget = Budget::default();
        assert!(dice(text).odds_within(&mut budget).is_err(), "{text}");
        assert!(dice(text).approximate_odds(&mut budget).is_err(), "{text}");
        assert!(Budget::STEPS - budget.steps_left() <= Budget::STEPS / 10_000, "{text}");
    }
}

#[test]
fn large_keeps_fit_the_default_budget() {
    for text in ["234d10r1kl119", "3000d6dl1", "3d100000kh2"] {
        assert_eq!(odds(text).range(), dice(text).range(), "{text}");
    }
    assert_eq!(doubles("40d100dl10dh10").range(), 20..=2000);
}

#[test]
fn the_heaviest_strict_rolls_fit_the_default_budget_in_doubles() {
    let million = "((1d1000r<400-500)*1990+1d999r<200)";
    let custom = "d[1,17,333,4099,9999,-9999,-5000,-777,2048,6001,12,7777,-3131,-8080,555,909]";
    for text in [
        "10d97{1:3,3:5,5:7,60:3,62:5,64:99}r<48!p<>50".to_owned(),
        format!("floor({million}/7+1-1)"),
        format!("floor(5{custom}/1d5r)"),
    ] {
        let dice = Dice::parse_strict(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let mut budget = Budget::new(Budget::STEPS / 2, Budget::BYTES);
        assert_eq!(dice.approximate_odds(&mut budget).err(), None, "{text}");
    }
}

#[test]
fn a_refusal_names_what_would_be_enough() {
    for text in ["400d6r1", "2d50000", "1d3000!", "1d300*1d300", "60d20kh30", "40d400u"] {
        let dice = dice(text);
        let mut budget = Budget::new(u64::MAX, Budget::BYTES);
        dice.odds_within(&mut budget).unwrap();
        let steps = u64::MAX - budget.steps_left();
        let error = dice.odds_within(&mut Budget::new(steps / 2, Budget::BYTES)).unwrap_err();
        assert!(error.steps_needed() >= Some(steps) && error.bytes_needed().is_none(), "{text}");

        let error = dice.odds_within(&mut Budget::new(u64::MAX, 100_000)).unwrap_err();
        let mut budget = Budget::new(steps + steps / 2, error.bytes_needed().unwrap());
        assert_eq!(dice.odds_within(&mut budget).err(), None, "{text}");
        assert!(dice.odds_within(&mut budget).is_err(), "the steps were used up");
        budget.add_steps(steps + 1);
        assert_eq!(dice.odds_within(&mut budget).err(), None, "{text}");
    }

    let messages = [
        OddsError::Steps { needed: 2_345_000_000, budget: Budget::STEPS },
        OddsError::Memory { needed: 150_000_001, budget: Budget::BYTES },
    ];
    assert_eq!(
        messages.map(|error| error.to_string()),
        [
            "the odds need about 2.3e9 steps, past the budget of 1.0e9",
            "the odds need about 151 MB, past the budget of 150 MB"
        ]
    );
}

#[test]
fn a_refusal_names_each_resource_that_is_short() {
    let error = dice("4d1000000").odds().unwrap_err();
    assert_eq!(error.steps_needed(), None);
    assert!(error.bytes_needed() > Some(Budget::BYTES));

    let error = dice("10000d10000").odds().unwrap_err();
    assert!(error.steps_needed().is_some() && error.bytes_needed().is_some());
}

#[test]
fn work_can_be_cancelled() {
    let mut reports = 0;
    let mut stop = |_| {
        reports += 1;
        if reports < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut budget = Budget::default().with_stoppable_progress(&mut stop);
    assert_eq!(dice("500d20").odds_within(&mut budget).unwrap_err(), OddsError::Cancelled);
    assert_eq!(reports, 3);

    // Work that would take minutes reports often enough to be stopped at once.
    for text in ["300d100r1dl100", "run(300d300)"] {
        let mut stop = |_| ControlFlow::Break(());
        let mut budget = Budget::new(u64::MAX, u64::MAX).with_stoppable_progress(&mut stop);
        assert_eq!(dice(text).odds_within(&mut budget).unwrap_err(), OddsError::Cancelled);
    }

    let flag = AtomicBool::new(true);
    let mut budget = Budget::default().with_cancel_flag(&flag);
    let work = move || dice("500d20").approximate_odds(&mut budget).unwrap_err();
    let error = std::thread::scope(|scope| scope.spawn(work).join().unwrap());
    assert_eq!(error, OddsError::Cancelled);
}

#[test]
fn steps_can_be_spent_on_other_work() {
    let mut budget = Budget::new(10, 0);
    assert_eq!(budget.spend(4), Ok(()));
    assert_eq!(budget.spend(7), Err(OddsError::Steps { needed: 7, budget: 6 }));
    assert_eq!(budget.spend(6), Ok(()));
}

#[test]
fn accepted_work_stays_within_its_memory() {
    for text in [
        "600d6",
        "2d40000",
        "40d6!",
        "1d3000!",
        "100d20r1+100d8",
        "20d200u",
        "3d9000kh2",
        "60d6dl5dh5",
        "200d10dl50dh50<=7",
        "150d6+2d20kh1",
        "20d100r1kh9",
        "1d300*1d300",
        "60d6*60d6",
        "floor(1d200/1d200+1d3/7)",
        "max(1d30000,200d6)",
        "abs(1d50000-20000)",
        "abs(1d400-200)*1d200",
        "max(1d200*2,1d200*2+1)*1d100",
        "40d[1,1000,1000000000]",
        "80d8r1dl2dh1",
        "(20d6)d10",
        "(1d30+3)d6dl1",
        "3d9000dl1dh1",
        "let @p=(1d3-1)d[1000000000,999999999]; @p+matches(@p)",
        "let @p=(1d2*30)d3min2; @p+highest(@p)",
        "let @p=9d9; @p+10*matches(@p)+run(@p)",
        "let @a=1d60; let @b=1d60; @a*@b+@a*1d20+@b",
    ] {
        let dice = dice(text);
        for is_exact in [true, false] {
            let run = |bytes| {
                let mut budget = Budget::new(u64::MAX, bytes);
                if is_exact {
                    dice.odds_within(&mut budget).map(drop)
                } else {
                    dice.approximate_odds(&mut budget).map(drop)
                }
            };
            let mut bytes = 20_000;
            let mut is_done = false;
            while !is_done {
                bytes += bytes / 4;
                let peak = allocation_counter::measure(|| is_done = run(bytes).is_ok()).bytes_max;
                assert!(
                    peak <= bytes + bytes / 10,
                    "{text} took {peak} of {bytes} bytes, exact: {is_exact}"
                );
            }
        }
    }
}

#[test]
fn progress_rises_to_one() {
    for text in ["900d20", "60d20dl20dh20", "100d900u", "1d999*1d999", "run(30d60)"] {
        let mut shares = Vec::new();
        let mut note = |share| shares.push(share);
        dice(text).odds_within(&mut Budget::default().with_progress(&mut note)).unwrap();
        assert!(shares.is_sorted() && (3..=1001).contains(&shares.len()), "{text}: {shares:?}");
        assert_eq!(shares.last(), Some(&1.0), "{text}");
    }
}

#[test]
fn known_games_have_their_known_odds() {
    let risk = "let @a=3d6; let @b=2d6; (highest(@a)>highest(@b))+(highest(@a,2)>highest(@b,2))";
    for (text, counts) in [(risk, &[2275u32, 2611, 2890][..]), ("run(5d6)=5", &[157, 5])] {
        let found: Vec<_> = odds(text).counts().map(|(_, count)| count).collect();
        assert_eq!(found, counts.iter().map(|&count| count.into()).collect::<Vec<BigUint>>());
    }
}

/// `let`s for so many names, and a sum of `term` for each name `A` and the name `B` before it.
fn with_names(count: usize, value: &str, term: &str) -> String {
    let names: Vec<_> =
        ('a'..='z').chain('A'..='Z').map(|name| format!("@{name}")).take(count).collect();
    let lets: String = names.iter().map(|name| format!("let {name}={value}; ")).collect();
    let term =
        |pair: &[String]| term.replace('A', "\0").replace('B', &pair[0]).replace('\0', &pair[1]);
    lets + &names.windows(2).map(term).collect::<Vec<_>>().join("+")
}

#[test]
fn names_multiply_the_work_only_where_they_meet() {
    for (text, mean) in [
        // Each name meets only the next, only the first, or none.
        (with_names(40, "1d6", "(A>B)"), "65/4"),
        (with_names(30, "1d6", "(A>B)").replace('+', "*") + "*0", "0/1"),
        (with_names(20, "1d20", "if(B=20,2d6,if(B>10,1d6,0))") + "+0*@t", "1463/40"),
        (with_names(20, "1d6", "(A>@a)+(A=6)"), "133/12"),
        (with_names(21, "1d6", "B") + "+@u+(@a=6)+(@k=6)+(@u=6)", "74/1"),
        ("let @a=9d99; let @b=9d99; let @c=@a+@b; @c+(@c>=0)".to_owned(), "901/1"),
    ] {
        let odds = dice(&text).odds_within(&mut Budget::new(200_000_000, Budget::BYTES));
        assert_eq!(odds.unwrap().mean().to_string(), mean, "{text}");
    }
}

#[test]
fn rules_past_the_budget_are_refused_early() {
    for text in [
        "let @a=1d999; let @b=1d999; let @c=1d999; (@a*@b*@c>@a)+(@b*@c>@c)",
        "run(10000d1000)",
        "count(10000d6!,>=5)",
        "(1d999)d1000",
    ] {
        let mut budget = Budget::new(10_000_000, Budget::BYTES);
        let error = dice(text).odds_within(&mut budget).unwrap_err();
        assert!(error.steps_needed() >= Some(20_000_000), "{text}: {error}");
        assert!(budget.steps_left() > 2_000_000, "{text}");
    }
}

#[test]
fn a_refused_rule_asks_for_enough() {
    for text in [
        "run(24d60)",
        "highest(20d6!,3)",
        "matches(24d24,3)",
        "let @p=12d14; @p+10*matches(@p)+run(@p)",
        "let @a=1d50; let @b=1d50; let @c=1d50; (@a*@b*@c>@a)+(@b*@c>@c)",
        "let @a=1d150; let @b=1d150; @a*@b+@a+@b",
    ] {
        let (steps, bytes) = (2_000_000, 500_000);
        let error = dice(text).odds_within(&mut Budget::new(steps, bytes)).unwrap_err();
        let (steps, bytes) =
            (error.steps_needed().unwrap_or(steps), error.bytes_needed().unwrap_or(bytes));
        let second = dice(text).odds_within(&mut Budget::new(steps, bytes));
        assert_eq!(second.err(), None, "{text}: {error}");
    }
}

#[test]
fn the_longest_formula_needs_no_deep_stack() {
    let text = format!("floor(1d6{})", "/1".repeat(990));
    assert_eq!(odds(&text).range(), 1..=6);

    // Each of these names is read once, deep inside the next.
    let deep = |n| format!("let @a{n}={}@a{}{}; ", "(1-1*".repeat(60), n - 1, ")".repeat(60));
    let lets: String = (1..=5).map(deep).collect();
    assert_eq!(odds(&format!("let @a0=1d2; {lets}@a5")).range(), 1..=2);

    let lets: String = (1..=80).map(|n| format!("let @a{n}=@a{0}*0*@a{0}; ", n - 1)).collect();
    assert_eq!(odds(&format!("let @a0=1d6; {lets}@a80")).range(), 0..=0);
}
