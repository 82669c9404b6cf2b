//! Dice notation through the odds, on a small budget. Fractions, doubles and throws must agree.
#![no_main]

use evenhand_dice::{ApproximateOdds, BigUint, Budget, Dice, Odds, Sfc32};

const LOOSE: [&str; 5] = ["abs", "highest", "lowest", "matches", "run"];

fn budget() -> Budget<'static> {
    Budget::new(300_000, 1_000_000)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(dice) = text.parse::<Dice>() else { return };
    let Ok(doubles) = dice.approximate_odds(&mut budget()) else { return };
    check_doubles(&dice, &doubles);
    if let Ok(exact) = dice.odds_within(&mut budget()) {
        check_exact(&exact, &doubles);
    }
});

#[track_caller]
fn assert_near(left: f64, right: f64, scale: f64) {
    assert!((left - right).abs() <= 1e-9 * scale, "{left} is not {right}");
}

fn check_doubles(dice: &Dice, odds: &ApproximateOdds) {
    let (range, bounds) = (odds.range(), dice.range());
    assert!(bounds.contains(range.start()) && bounds.contains(range.end()));
    // The bounds are wider than the range only under `abs` or a rule.
    let text = dice.to_string();
    let may_be_wider = text.contains(['<', '=', '>', '@'])
        || text.contains(")d")
        || LOOSE.iter().any(|name| text.contains(name));
    assert!(range == bounds || may_be_wider, "{range:?} is not {bounds:?}");

    let (totals, chances): (Vec<_>, Vec<_>) = odds.probabilities().unzip();
    assert!(totals.is_sorted_by(|a, b| a < b));
    assert_eq!(totals[0]..=totals[totals.len() - 1], range);
    assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{chances:?}");
    assert_near(chances.iter().sum(), 1.0, 1.0);

    let mut rng = Sfc32::from_text("odds");
    for _ in 0..8 {
        let total = dice.total(&mut rng);
        assert!(odds.chance(total) > 1e-14, "{total} was thrown against all odds");
    }
    assert!(range.contains(&odds.quantile(1, 2).unwrap()) && !odds.modes().is_empty());
}

fn check_exact(exact: &Odds, doubles: &ApproximateOdds) {
    assert_eq!(&exact.counts().map(|(_, count)| count).sum::<BigUint>(), exact.outcomes());
    assert!(exact.counts().all(|(_, count)| count > BigUint::ZERO));
    assert_eq!(exact.counts().len(), doubles.probabilities().len());
    for (exact, double) in exact.probabilities().zip(doubles.probabilities()) {
        assert_eq!(exact.0, double.0);
        assert_near(exact.1, double.1, 1.0);
    }

    let (least, greatest) = exact.range().into_inner();
    let scale = least.abs().max(greatest.abs()).max(1) as f64;
    assert_near(exact.mean().to_f64(), doubles.mean(), scale);
    assert_near(exact.spread(), doubles.spread(), scale);
    let median = exact.quantile(1, 2).unwrap();
    assert!(exact.at_most(median).to_f64() >= 0.5 && exact.at_least(median).to_f64() >= 0.5);
    assert_near(exact.at_least(median).to_f64(), doubles.at_least(median), 1.0);
    assert!(exact.modes().iter().all(|mode| doubles.modes().contains(mode)));
}
