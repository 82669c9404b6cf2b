//! Dice built in code are the dice that their text gives, and are refused alike.

use evenhand_dice::{
    Binary, Comparison, Dice, DiceBuilder, Explode, Form, Keep, KindBuilder, Limit, Limits,
    Problem, Question, Side, Sort, Test, Unary, Values,
};

fn d(count: u32, sides: u32) -> KindBuilder {
    KindBuilder::numbered(count, sides)
}

fn term(count: u32, sides: u32) -> DiceBuilder {
    d(count, sides).into()
}

#[track_caller]
fn check(builder: impl Into<DiceBuilder>, text: &str) {
    assert_eq!(builder.into().build(), Ok(text.parse::<Dice>().expect(text)), "{text}");
}

#[track_caller]
fn check_refused(builder: impl Into<DiceBuilder>, text: &str) {
    let (built, parsed) = (builder.into().build(), text.parse::<Dice>());
    assert_eq!(built.expect_err(text).kind(), parsed.expect_err(text).kind(), "{text}");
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
    check((d(1, 6) - 4).modulo(d(1, 3)), "mod(d6-4,d3)");
    check(term(1, 6).label("a") + term(1, 4).label("b").times(3).term_label("c"), "3#d6+d4[c]#a");
}

#[test]
fn rules() {
    let name = DiceBuilder::name;
    let hits = || term(1, 20).compare(Comparison::AtLeast, 10);
    check(hits().and(hits()).or(hits()), "(d20)>=10 and (d20)>=10 or (d20)>=10");
    check(!hits(), "not((d20)>=10)");
    check(hits().then_else(d(2, 6), 0) + 1, "if((d20)>=10,2d6,0)+1");
    check_refused(term(2, 6).then_else(1, 0), "if(2d6,1,0)");
    check(d(0, 6).with_count(d(1, 4) + 1).keep_highest(2), "(d4+1)d6kh2");
    check(KindBuilder::with_sides(0, DiceBuilder::from(4) + 2).with_count(3), "3d6");
    check(term(1, 6).max_of([2.into(), term(1, 4)]), "max(d6,2,d4)");
    let pair = name("a").ask(Question::Matches(2)) + name("b");
    check(
        pair.with_let("a", d(5, 6)).with_let("b", name("a")),
        "let @a=5d6; let @b=@a; matches(@a,2)+@b",
    );
    assert_eq!(name("a b").with_let("a b", d(1, 6)).build().unwrap_err().kind(), Problem::Name);
    // Written out, this would count the worth 1 and not the text.
    let ones =
        DiceBuilder::from(KindBuilder::custom(2, [Side::new("1").with_value(5), Side::new("b")]));
    let error = ones.ask(Question::CountText("1".into())).build().unwrap_err();
    assert!(error.to_string().ends_with("would be read as another roll"), "{error}");

    let given =
        (d(1, 20) + name("str")).build_with(&Values::new().with("str", 3), &Limits::EVERYDAY);
    assert_eq!(given.unwrap().to_string(), "1d20+3");
}

#[test]
fn dice_go_back_to_a_builder() {
    let builder = |text: &str| text.parse::<Dice>().unwrap().to_builder();
    check(builder("2#d20+5 # hit") + 2, "2#d20+7 # hit");
    check(builder("2d8kh1[a]+(d4)d6+3").multiply_dice(2), "4d8kh2[a]+(2d4)d6+3");
    check(
        builder("let @a=d6; @a*@a") - builder("let @b=d[x,y]; @b"),
        "let @a=d6; let @b=d[x,y]; @a*@a-@b",
    );
}

#[test]
fn dice_show_what_they_hold() {
    let dice: Dice = "5d10>7f2!!pro1k3min2sd-dF*max(d6{6:3},1,d[a,b])".parse().unwrap();
    let [pool, fate, loaded, custom] = dice.kinds() else { panic!("{dice}") };
    assert_eq!((pool.counts(), pool.sides(), pool.keep()), (5..=5, 10, Keep::Highest(3)));
    assert_eq!(pool.explosion(), Some((Explode::CompoundPenetrating, Test::equal_to(10))));
    assert_eq!((pool.reroll(), pool.rerolls_once()), (Some(Test::at_most(1)), true));
    assert_eq!((pool.min_worth(), pool.max_worth(), pool.fumble()), (Some(2), None, None));
    let success = pool.success().unwrap();
    assert_eq!((success.comparison(), success.number()), (Comparison::AtLeast, 8));
    assert!(fate.is_fate() && loaded.weights().unwrap().eq([1, 1, 1, 1, 1, 3]));
    assert_eq!(custom.custom_sides().unwrap()[1].text(), "b");

    let Form::Binary(Binary::Subtract, _, product) = dice.formula().form() else {
        panic!("{dice}")
    };
    assert_eq!(
        format!("{product:?}"),
        "Binary(Multiply, Kind(1), List(Max, [Kind(2), Number(1), Kind(3)]))"
    );
    let negated: Dice = "0-d6".parse().unwrap();
    assert!(matches!(negated.formula().form(), Form::Unary(Unary::Negate, _)));
    let facts =
        |text: &str| text.parse::<Dice>().map(|dice| (dice.bonus(), dice.is_strict())).unwrap();
    assert_eq!(
        ["d6-2", "11d6", "d6*2", "d6[a]"].map(facts),
        [(Some(-2), true), (Some(0), false), (None, true), (None, false)]
    );
}

#[test]
fn every_type_can_cross_threads() {
    use evenhand_dice::*;
    fn shared<T: Send + Sync>() {}
    shared::<(Dice, Template, Values, Roll, Set, Summary, Hold, DiceBuilder, KindBuilder, Limits)>(
    );
    shared::<(Kind, Side, Test, Keep, Question, Expression, Form, Piece, Throw, Term)>();
    shared::<(NotationError, HoldError, Message, Reply, SideTally)>();
    #[cfg(feature = "system-rng")]
    shared::<(SystemRng, SystemRngError)>();
}

#[test]
fn refusals() {
    check_refused(d(10_001, 6), "10001d6");
    check_refused(d(1, 0), "d0");
    check_refused(d(2, 6).keep_highest(1).keep_lowest(1), "2d6khkl");
    check_refused(d(1, 6) / 2, "d6/2");
    check_refused(d(1, 6) * i64::MIN, "d6*-9223372036854775808");
    check_refused(DiceBuilder::from(3), "3");
    check_refused(term(1, 6).times(0), "0#d6");
    check_refused(KindBuilder::loaded(1, [1, 1]), "d2{1:1}");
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
