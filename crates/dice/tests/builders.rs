//! Dice built in code are the dice that their text gives, and are refused alike.

use evenhand_dice::{
    Dice, DiceBuilder, Explode, KindBuilder, Limit, Limits, Problem, Side, Sort, Test,
};

fn d(count: u32, sides: u32) -> KindBuilder {
    KindBuilder::numbered(count, sides)
}

fn term(count: u32, sides: u32) -> DiceBuilder {
    d(count, sides).into()
}

#[track_caller]
fn check(builder: impl Into<DiceBuilder>, text: &str) {
    let kind = |error: evenhand_dice::NotationError| error.kind();
    assert_eq!(builder.into().build().map_err(kind), text.parse::<Dice>().map_err(kind), "{text}");
}

#[test]
fn kinds() {
    let six = Test::equal_to(6);
    check(KindBuilder::fate(4).reroll(Test::at_most(-1)).keep_lowest(2), "4dFr<0kl2");
    check(KindBuilder::loaded(2, [2, 0, 4]), "2d3{1:2,2:0,3:4}");
    check(
        KindBuilder::custom(1, [Side::new(" 3 "), Side::new("a").with_colour("#ABC")]),
        "d[3,a#abc]",
    );
    check(KindBuilder::custom(1, [Side::new("a").with_value(-2), Side::new("b")]), "d[a=-2,b]");
    check(d(5, 6).drop_lowest(1).drop_highest(2).min_worth(2).max_worth(5), "5d6dl1dh2min2max5");
    check(d(5, 6).count_successes(Test::at_least(5)).count_failures(Test::equal_to(1)), "5d6>4f1");
    check(
        d(3, 6)
            .unique()
            .mark_successes(six)
            .mark_failures(Test::other_than(6))
            .sort(Sort::Ascending),
        "3d6ucscf!=6s",
    );
    for (how, text) in [
        (Explode::Plain, "d6!"),
        (Explode::Compound, "d6!!"),
        (Explode::Penetrating, "d6!p"),
        (Explode::CompoundPenetrating, "d6!!p"),
    ] {
        check(d(1, 6).explode(how, six), text);
    }
}

#[test]
fn formulas() {
    check(d(1, 6) + d(1, 8) + d(1, 6) + -2, "2d6+d8-2");
    check((-d(1, 6) * 2 - (d(1, 4) - 1)).abs(), "abs(-d6*2-(d4-1))");
    check(
        (d(1, 6) / 2).ceil().max((d(1, 8) / 3).round()).min(0),
        "min(max(ceil(d6/2),round(d8/3)),0)",
    );
    check(term(1, 6).label("a") + term(1, 4).label("b").times(3).term_label("c"), "3#d6+d4[c]#a");
}

#[test]
fn refusals() {
    check(d(10_001, 6), "10001d6");
    check(d(1, 0), "d0");
    check(d(2, 6).keep_highest(1).keep_lowest(1), "2d6khkl");
    check(d(1, 6) / 2, "d6/2");
    check(d(1, 6) * i64::MIN, "d6*-9223372036854775808");
    check(DiceBuilder::from(3), "3");
    check(term(1, 6).times(0), "0#d6");
    check(KindBuilder::loaded(1, [1, 1]), "d2{1:1}");
    assert_eq!(term(1, 6).term_label("a]+9[b").build().unwrap_err().kind(), Problem::Label);
    assert_eq!(
        KindBuilder::custom(1, ["a,b", "c"].map(Side::new)).build().unwrap_err().kind(),
        Problem::Custom
    );

    let deep = (0..65).fold(term(1, 6), |inner, _| inner.abs());
    assert_eq!(deep.build().unwrap_err().limit(), Some(Limit::Depth));
    let long = (0..100_000).fold(term(1, 6), |sum, _| sum * 1);
    assert_eq!(long.build().unwrap_err().kind(), Problem::Math);
    let small = Limits::EVERYDAY.with(Limit::Sides, 20);
    assert_eq!(term(1, 21).build_within(&small).unwrap_err().limit(), Some(Limit::Sides));
}
