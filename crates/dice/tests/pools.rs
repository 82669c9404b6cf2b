//! Copies, cards, symbols, groups, and the questions that compare pools.

mod script;

use evenhand_dice::{
    Comparison, Dice, DiceBuilder, GroupBuilder, KindBuilder, Limit, Limits, Message,
    NotationError, Problem, Roll, Sfc32, Side, Status, Template, Test, Values,
};
use script::Script;

fn sheet() -> Values {
    Values::from_iter([
        ("none", "0"),
        ("lands", "24"),
        ("spells", "60-@lands"),
        ("str", "3"),
        ("attack", "1d20+@str"),
        ("volley", "{@str#@attack}>=@lands"),
        ("best", "{d6,d8}kh1"),
        ("doubtful", "@str+1d20>=15"),
        ("inner", "2*@doubtful"),
        ("captures", "@d+1"),
        ("x", "1+@y"),
        ("y", "2*@z"),
        ("z", "1d@x"),
    ])
}

#[track_caller]
fn parse(text: &str) -> Result<Dice, NotationError> {
    let dice = Dice::parse_with(text, &sheet(), &Limits::EVERYDAY);
    match text.parse::<Template>() {
        Ok(template) => assert_eq!(template.with(&sheet()), dice, "{text}"),
        Err(_) => assert!(dice.is_err(), "{text}"),
    }
    dice
}

/// Each text is new to the everyday notation, and has this written form.
#[track_caller]
fn reads(rows: &[(&str, &str)]) {
    for (text, written) in rows {
        let dice = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(dice.to_string(), *written);
        assert_eq!(written.parse().as_ref(), Ok(&dice));
        assert_eq!(dice.to_builder().build().map(|it| it.to_string()).as_deref(), Ok(*written));
        assert!(Dice::parse_strict(text).is_err(), "strict reads {text}");
    }
}

#[track_caller]
fn refuses(problem: Problem, texts: &[&str]) {
    for text in texts {
        let error = parse(text).expect_err(text);
        assert_eq!(error.kind(), problem, "{text}: {error}");
    }
}

/// The roll in which the picks are these, each from 0.
fn thrown(text: &str, picks: &[u32]) -> Roll {
    parse(text).unwrap().roll(&mut Script(&Vec::from_iter(picks.iter().map(|pick| pick + 1))))
}

#[test]
fn copies_stand_for_a_side_typed_so_many_times() {
    reads(&[
        ("d[Rain {3} ,Sun{1}]", "1d[Rain{3},Sun]"),
        ("d[Hit=2#2A7{2},Miss{0},+1,x=+4]", "1d[Hit=2#2a7{2},Miss{0},1,x=4]"),
        ("7d[Land{@lands},Spell{ @spells }]u", "7d[Land{24},Spell{36}]u"),
        ("d[a{2},b]+d[a,c{0},a,b]", "2d[a{2},b]"),
        ("d[a{2},b]+d[a,b,a]", "1d[a{2},b]+1d[a,b,a]"),
        ("count(d[a{@none},b{2}],=a)", "count(1d[a{0},b{2}],=a)"),
        ("d[a{999999},b]", "1d[a{999999},b]"),
    ]);
    refuses(
        Problem::Custom,
        &["d[a{1000000},b]", "d[a{0},b]", "d[a{-1},b]", "d[a{},b]", "d[{2},b]"],
    );
    refuses(
        Problem::Custom,
        &["d[a{2}x,b]", "d[a{2}{3},b]", "d[a{@attack},b]", "d[a{99999999999},b]"],
    );
    refuses(Problem::Name, &["d[a{@no},b]"]);
    assert!("d[a{@n},b{@m}]".parse::<Template>().unwrap().names().eq(["n", "m"]));

    for (short, long) in [
        ("3d[a=1{3},b{0},c=5{2}]", "3d[a=1,a=1,a=1,c=5,c=5]"),
        ("3d[1{2},2{3}]ukh2", "3d[1,1,2,2,2]ukh2"),
    ] {
        let (mut left, mut right) = (Sfc32::from_text("twin"), Sfc32::from_text("twin"));
        let [short, long] = [short, long].map(|text| parse(text).unwrap());
        for _ in 0..50 {
            let (first, second) = (short.roll(&mut left), long.roll(&mut right));
            assert!(first.faces().eq(second.faces()));
            assert_eq!(first.throws_text().to_string(), second.throws_text().to_string());
        }
    }
}

#[test]
fn cards_and_custom_dice_take_keeps_and_tests_by_worth() {
    reads(&[
        ("2d[0,1{5},2{2}]ukh1", "2d[0,1{5},2{2}]kh1u"),
        ("d6u", "1d6u"),
        ("4d6udl1", "4d6kh3u"),
        ("3d10u>=7", "3d10>=7u"),
        ("3d[a=-1,b=4,9]>3", "3d[a=-1,b=4,9]>=4"),
        ("matches(3d[4{2},-2]kh2)", "matches(3d[4{2},-2]kh2)"),
    ]);
    refuses(Problem::Custom, &["d[1,2]!", "d[1,2]r1", "d[1,2]min2", "d[1,2]>1f1"]);
    refuses(Problem::Unique, &["4d[a{2},b]u", "2d6u!", "2dFu", "2d[a,b]u+d[a,b]u"]);
    refuses(Problem::Keep, &["2d[a,b]kh1", "{2#d[a,b]}kh1"]);
    refuses(Problem::Successes, &["2d[1,2]>5"]);
    refuses(Problem::Pool, &["count(2d[a=1,b=2]kh1,=a)", "matches(3d[a=1,b=1,c=2]dl1)"]);

    let roll = thrown("3d[big=9,small=1,tie=9]>5kh1", &[0, 1, 2]);
    assert_eq!(roll.to_string(), "3d[big=9,small=1,tie=9]>=6kh1: 1  [big* (small) (tie)]");
    assert_eq!(roll.tally().to_string(), "1 big");
    assert!(roll.markdown(200).ends_with(r"\[big\*, ~~small~~, ~~tie~~\] = **1**"));
    for (text, range) in
        [("3d[5,1{2},-2,9]u", 0..=15), ("3d[5,1{2},-2,9]ukl1", -2..=1), ("3d9ukh2", 5..=17)]
    {
        assert_eq!(parse(text).unwrap().range(), range, "{text}");
    }
}

#[test]
fn a_side_has_symbols() {
    reads(&[
        ("d[Blank, Hit + Edge]", "1d[Blank,Hit+Edge]"),
        ("count(2d[a+b,c],<> a)", "count(2d[a+b,c],<>a)"),
    ]);
    refuses(Problem::Custom, &["d[a+,b]", "d[+a,b]", "d[a+1,b]", "d[a++b,c]", "d[1+2,b]"]);
    refuses(Problem::Pool, &["count(d[a+b,c],=a+b)", "count(d[a+b,c],=d)"]);
    assert!(parse(&format!("d[{},b]", "é".repeat(60))).is_ok());
    refuses(Problem::Custom, &[&format!("d[{},b]", "é".repeat(61))]);

    let die = "3d[Blank,Hit,Hit+Hit,Hit+Edge]";
    assert_eq!(thrown(die, &[0, 2, 3]).tally().to_string(), "1 Blank, 3 Hit, 1 Edge");
    for (question, answer) in [("count(P,=Hit)", 3), ("count(P,<>Edge)", 2), ("matches(P)", 1)] {
        assert_eq!(thrown(&question.replace('P', die), &[0, 2, 3]).total(), answer, "{question}");
    }
}

#[test]
fn a_counted_symbol_cannot_spoil_the_written_form() {
    reads(&[("[x] count(d[a/b,é],=a/b)", "count(1d[a/b,é],=a/b) # x")]);
    // Once written out, the brace would hide the label, and the slashes would open one.
    refuses(Problem::Shape, &["[x] count(d[a｛,b],=a｛)"]);
    let values = Values::new().with("v", "count(d[a//b,c],=a//b)");
    let error = Dice::parse_with("@v", &values, &Limits::EVERYDAY).unwrap_err();
    assert!(error.to_string().contains("written out in full"), "{error}");
}

#[test]
fn a_group_is_a_pool_of_its_members_totals() {
    reads(&[
        ("{d6, 2 # d8,d10} k2", "{1d6,2#1d8,1d10}kh2"),
        ("{d6,d6}", "{1d6,1d6}"),
        ("{1#d6,d8}kh1>=5", "{1#1d6,1d8}kh1>=5"),
        ("{d4,d6,d8}dl1dh1>=5", "({1d4,1d6,1d8}dl1dh1)>=5"),
        ("{3#1d20+5}>14", "{3#1d20+5}>=15"),
        ("{3#d20}!=1", "{3#1d20}<>1"),
        ("{3#d20}>=15+1", "({3#1d20}>=15)+1"),
        ("{@none#d6,@str#d8}dl1 # pool", "{0#1d6,3#1d8}kh2 # pool"),
        ("2#{2#{2#d6}kh1}", "2#{2#{2#1d6}kh1}"),
        ("if({2#d20}kh1>=15,1,0)", "if({2#1d20}kh1>=15,1,0)"),
        ("highest({d6,d8}dl1)", "highest({1d6,1d8}kh1)"),
        ("let @p=@best; @p+run(@p)", "let @p={1d6,1d8}kh1; @p+run(@p)"),
        ("let @p=@best; @p+@best>5", "let @p=max(1d6,1d8); (@p+max(1d6,1d8))>5"),
        ("({1,2#3}kh2+count({1,5},>2))d6", "7d6"),
    ]);
    refuses(Problem::Math, &["{2d6}", "{2d6}kh1", "{d6,d8", "{2#d6*1000000000*1000000}"]);
    refuses(Problem::Keep, &["{d6,d8}kh3", "{2#d6}dl2", "{d6,d8}k0"]);
    refuses(Problem::Fraction, &["floor({d6/2,d8})"]);
    refuses(Problem::Successes, &["{2#d6}>2d6", "5+{2#d20}>=15", "let @a=d6; {2#d6}>@a"]);
    refuses(Problem::Shape, &["{2#d6}>=-1", "{2#d6}>=5kh1"]);
    refuses(Problem::Count, &["{10001#1}+d6", "{101#100d6}", "{200#{200#1}}+d6"]);
    refuses(Problem::Times, &["let @a=5000d6; {5000#highest(@a)}", "300#{5000#d6}"]);
    refuses(Problem::Pool, &["highest(max(d6,d8))", "count({d[a,b],d[a,c]},=a)"]);
}

#[test]
fn a_test_is_written_with_a_number_that_can_be_typed() {
    reads(&[
        ("3d[-1,0,1]<0", "3d[-1,0,1]<0"),
        ("{2#dF}<@none", "{2#1dF}<0"),
        ("{2#dF}<1", "{2#1dF}<=0"),
        ("{2#d6}>1000000000", "{2#1d6}>1000000000"),
        ("count(4dF,<0)", "count(4dF,<=-1)"),
        ("count(4d6,>1000000000)", "count(4d6,>1000000000)"),
        ("count(4d6,<-1000000000)", "count(4d6,<-1000000000)"),
    ]);
}

#[test]
fn a_group_keeps_the_best_or_the_worst_as_a_kind_does() {
    reads(&[("{3#d6}b2", "{3#1d6}kh2"), ("{d4,d6,d8}W2>=3", "{1d4,1d6,1d8}kl2>=3")]);
    let message: Message = "{d6,d8} bless".parse().unwrap();
    assert_eq!(message.dice()[0].to_string(), "{1d6,1d8} # bless");
}

#[test]
fn misplaced_copies_and_repeats_are_named() {
    for (text, cause) in [
        ("d[a{2}=3,b]", "copies come last"),
        ("d[a=3{2}#fff,b]", "copies come last"),
        ("{d4#d6}", "repeated by one number"),
        ("{(1+1)#d6,d8}", "repeated by one number"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_record_shows_each_repeat_and_what_its_group_dropped() {
    let roll = thrown("{d6,2#d8+1,7}kh2", &[5, 7, 1]);
    assert_eq!(roll.to_string(), "{1d6,2#1d8+1,7}kh2: 16  {[(6)],[8]+1,[(2)]+1,7}kh2");
    assert!(roll.throws().map(|throw| (throw.kind(), throw.die())).eq([(0, 0), (1, 1), (1, 2)]));
    assert!(roll.subtotals().eq([Some(6), Some(10)]));

    let roll = thrown("{2#if(d2=1,2d4u,0)}", &[1, 0, 3, 0]);
    assert_eq!(roll.to_string(), "{2#if(1d2=1,2d4u,0)}: 5  {if([2],…,0),if([1*],[4 1],…)}");
    // Of equal members, the later is dropped.
    let statuses = Vec::from_iter(thrown("{3#d4}dl1dh1", &[1; 3]).throws().map(|it| it.status()));
    assert_eq!(statuses, [Status::Kept, Status::Dropped, Status::Dropped]);
    assert_eq!(thrown("{2#d[Sun,Rain]}", &[1, 0]).markdown(25), "**1 Sun, 1 Rain**");
}

#[test]
fn a_count_takes_a_value_and_beats_pairs_dice_off() {
    reads(&[
        ("let @b=3d6;count(4d6, > highest(@b))", "let @b=3d6; count(4d6,>highest(@b))"),
        ("let @t=d6; count(4d6,=(@t>3))", "let @t=1d6; count(4d6,=(@t>3))"),
        ("count(4d6,>=@str+1)+count(dF,=+1)", "count(4d6,>=4)+count(1dF,=1)"),
        ("let @t=d6; count(d[@t,b],=@t)+@t", "let @t=1d6; count(1d[@t,b],=@t)+@t"),
        ("count(d[2d6,b],=2d6)", "count(1d[2d6,b],=2d6)"),
        ("beats(3d6, {d6,d8})", "beats(3d6,{1d6,1d8})"),
    ]);
    refuses(
        Problem::Pool,
        &["count(4d6,>1d6)", "count(4d6,>3/2)", "beats(3d6,4)", "beats(d6+1,d6)"],
    );
    refuses(Problem::Fraction, &["let @t=d6; count(4d6,>@t/2)"]);
    refuses(Problem::Zero, &["let @t=dF; count(4d6,>floor(6/@t))"]);
    refuses(Problem::Shape, &["let @t=d6; @t+count(d[@t,b],=(@t))"]);
    assert_eq!(thrown("beats(3d6,2d6)", &[0, 5, 3, 3, 2]).total(), 2);
    assert_eq!(thrown("beats(3d6,2d6)", &[0, 5, 3, 3, 5]).total(), 0);
    assert_eq!(thrown("let @p=4d6; count(@p,=highest(@p))", &[4, 0, 4, 2]).total(), 2);
}

#[test]
fn a_value_may_use_other_values_but_not_in_a_circle() {
    reads(&[("@attack+@attack", "2d20+6"), ("@volley", "{3#1d20+3}>=24")]);
    refuses(Problem::Successes, &["@inner"]);
    refuses(Problem::Name, &["let @d=d6; @d+@captures"]);
    let error = parse("d6+@x").unwrap_err();
    assert_eq!(error.part(), "@x");
    assert!(error.to_string().ends_with("in a circle: @x uses @y uses @z uses @x"), "{error}");

    // Typed in, these would come to 2^60 terms.
    let doubling = (0..60).map(|n| (format!("v{n}"), format!("@v{0}+@v{0}", n + 1)));
    let values = Values::from_iter(doubling).with("v60", 1);
    let built = (DiceBuilder::name("v0") + KindBuilder::numbered(1, 6))
        .build_with(&values, &Limits::EVERYDAY);
    for result in [Dice::parse_with("d6+@v0", &values, &Limits::EVERYDAY), built] {
        assert_eq!(result.unwrap_err().limit(), Some(Limit::Length));
    }
}

#[test]
fn hints_name_groups() {
    let error = parse("(2d4,d8)k2").unwrap_err();
    assert_eq!(error.suggestions(), ["{2d4,d8}k2", "{2#d4,d8}k2"]);
    assert_eq!(parse("{2#d6}>2d6").unwrap_err().suggestions(), ["({2#d6})>2d6"]);
}

#[test]
fn a_message_finds_the_end_of_a_group() {
    for (text, written) in [
        ("{d6, 2#d8, highest(2d4)}kh2 Cortex", "{1d6,2#1d8,highest(2d4)}kh2 # Cortex"),
        ("/r {3#d20+5} damage", "{3#1d20+5} # damage"),
        ("I draw [[7d[Land{24},Spell{36}]u]]", "7d[Land{24},Spell{36}]u"),
    ] {
        assert_eq!(text.parse::<Message>().unwrap().dice()[0].to_string(), written);
    }
    assert!("{3#d20+5}>=15 adv".parse::<Message>().is_err());
}

#[test]
fn the_builders_make_pools() {
    let deck = [Side::new("Land").with_copies(24), Side::new("Spell").with_copies(36)];
    let die = |sides| KindBuilder::numbered(1, sides);
    let best = || GroupBuilder::new().member(die(6)).member(die(8)).keep_highest(1);
    let above = DiceBuilder::from(die(6)).count_by(Comparison::Greater, DiceBuilder::name("t"));
    for (built, written) in [
        (KindBuilder::custom(7, deck).unique().build(), "7d[Land{24},Spell{36}]u"),
        (best().build(), "max(1d6,1d8)"),
        (best().count_successes(Test::at_least(5)).build(), "{1#1d6,1d8}kh1>=5"),
        (DiceBuilder::from(best()).beats(die(4)).build(), "beats({1d6,1d8}kh1,1d4)"),
        (above.with_let("t", die(4)).build(), "let @t=1d4; count(1d6,>@t)"),
    ] {
        assert_eq!(built.unwrap().to_string(), written);
    }
    assert!(GroupBuilder::new().build().is_err());
}

#[cfg(feature = "odds")]
#[test]
fn pools_have_their_published_odds() {
    let ranks = "2{4},3{4},4{4},5{4},6{4},7{4},8{4},9{4},10{4},J{4},Q{4},K{4},A{4}";
    for (text, total, chance) in [
        // Poker: 624 hands of four of a kind, and 3,744 full houses, in 2,598,960.
        (format!("matches(5d[{ranks}]u)"), 4, "1/4165"),
        (format!("let @h=5d[{ranks}]u; matches(@h)=3 and matches(@h,2)=2"), 1, "6/4165"),
        // Risk: three dice against two win both pairs 2,890 times in 7,776.
        ("beats(3d6,2d6)".into(), 2, "1445/3888"),
        ("let @a=3d6; let @d=2d6; beats(@a,@d)-beats(@d,@a)+0*@a".into(), 2, "1445/3888"),
        ("d[900{900},95{95},5{5}]".into(), 5, "1/200"),
        ("count(2d[Blank{999998},Win{2}]u,=Win)".into(), 2, "1/499999500000"),
    ] {
        assert_eq!(
            parse(&text).unwrap().odds().unwrap().chance(total).to_string(),
            chance,
            "{text}"
        );
    }
}
