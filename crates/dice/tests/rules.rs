//! Given values, worked-out counts, comparisons, `let`, `if` and questions about a pool.

mod script;

use evenhand_dice::{
    Dice, DiceBuilder, HoldError, Limit, Limits, NotationError, Problem, Roll, Sfc32, Template,
    Values,
};
use script::Script;

fn sheet() -> Values {
    Values::from_iter([
        ("str", "3"),
        ("Str", "4"),
        ("weak", "-1"),
        ("plus", " +2 "),
        ("size", "8"),
        ("sum", "1+2"),
        ("weapon", "1d8[slashing]"),
        ("pool", "3d6"),
        ("hit", "1d20>=10"),
        ("abilities.dex.mod", "2"),
        ("sneak", "1"),
        ("sneak-attack", "2d6"),
        ("sneak-1", "7"),
        ("筋力", "5"),
        ("other", "@str"),
        ("binds", "let @a=1d6; @a"),
        ("set", "2#1d6"),
        ("labelled", "1d6 # fire"),
        ("escapes", "1)+(2"),
        ("blank", ""),
    ])
}

/// Reads a text with the sheet, both at once and by way of a template.
#[track_caller]
fn parse(text: &str) -> Result<Dice, NotationError> {
    assert!(Dice::parse_strict(text).is_err(), "strict reads {text}");
    let dice = Dice::parse_with(text, &sheet(), &Limits::EVERYDAY);
    match text.parse::<Template>() {
        Ok(template) => assert_eq!(template.with(&sheet()), dice, "{text}"),
        Err(_) => assert!(dice.is_err(), "{text}"),
    }
    dice
}

#[track_caller]
fn reads(rows: &[(&str, &str)]) {
    for (text, written) in rows {
        let dice = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(dice.to_string(), *written);
        assert_eq!(written.parse().as_ref(), Ok(&dice));
        assert_eq!(dice.to_builder().build(), Ok(dice));
    }
}

#[track_caller]
fn refuses(problem: Problem, rows: &[(&str, &str)]) {
    for (text, part) in rows {
        let error = parse(text).expect_err(text);
        assert_eq!((error.kind(), &text[error.span()]), (problem, *part), "{text}: {error}");
    }
}

#[track_caller]
fn hints(rows: &[(&str, &str)]) {
    for (text, suggestion) in rows {
        let error = parse(text).expect_err(text);
        assert_eq!(error.suggestions().first().map(String::as_str), Some(*suggestion), "{error:?}");
    }
}

/// Throws exactly these faces.
#[track_caller]
fn throw(text: &str, faces: &[u32]) -> Roll {
    let (dice, mut script) = (text.parse::<Dice>().unwrap(), Script(faces));
    let roll = dice.roll(&mut script);
    assert_eq!((script.0, roll.total()), (&[][..], dice.total(&mut Script(faces))), "{text}");
    assert!(dice.range().contains(&roll.total()), "{text}");
    roll
}

#[track_caller]
fn totals(rows: &[(&str, &[u32], i64)]) {
    for (text, faces, total) in rows {
        assert_eq!(throw(text, faces).total(), *total, "{text}");
    }
}

#[test]
fn a_given_value_is_as_if_typed_in_brackets() {
    reads(&[
        ("1d20+@str+@Str", "1d20+7"),
        ("1d20-@sum", "1d20-3"),
        ("1d20+@other", "1d20+3"),
        ("1d20*@sum", "1d20*(1+2)"),
        ("1d20-@weak+@plus", "1d20+3"),
        ("@pool+@pool", "6d6"),
        ("@weapon+@abilities.dex.mod", "1d8[slashing]+2"),
        ("if(@hit,highest(@pool),0)", "if(1d20>=10,highest(3d6),0)"),
        ("@pool>=11", "(3d6)>=11"),
        ("ｄ６＋＠筋力", "1d6+5"),
        ("2#1d6[@str]+d[@str,b]+@str # @str", "2#1d6[@str]+1d[@str,b]+3 # @str"),
    ]);
    refuses(Problem::Name, &[("1d20+@STR", "@STR"), ("d6>@no", "@no")]);
    refuses(Problem::Shape, &[("@binds", "@binds"), ("@set", "@set"), ("@labelled", "@labelled")]);
    refuses(Problem::Shape, &[("d6+@blank", "@blank"), ("@str", "@str"), ("8d6//@str", "/@str")]);
    refuses(Problem::Math, &[("d6*@escapes", "@escapes")]);
    let error = "1d20+@str".parse::<Dice>().unwrap_err();
    assert_eq!(error.to_string(), "“@str”: no value is given for @str");
}

#[test]
fn a_hyphen_subtracts_unless_it_is_part_of_a_given_name() {
    reads(&[
        ("1d8+@sneak-attack", "1d8+2d6"),
        ("1d8+@sneak-attack-1", "1d8+2d6-1"),
        ("1d8+@sneak-1", "1d8+7"),
        ("1d8+@sneak-2", "1d8-1"),
        ("1d8+@sneak - 1", "1d8"),
        ("1d8+@sneak-@str", "1d8-2"),
        ("@str-1d4", "3-1d4"),
        ("let @a=1d6; @a-1-@a", "let @a=1d6; @a-1-@a"),
    ]);
    refuses(Problem::Name, &[("1d8+@rage-damage", "@rage-damage")]);
}

#[test]
fn a_template_lists_the_names_that_it_needs() {
    let text = "let @d=1d@size; @d+@a.b-1+@sneak-attack+5d6>=@t+0*@size";
    // Arithmetic straight after a test's name is refused even before the name has a value.
    assert_eq!(text.parse::<Template>().unwrap_err().part(), ">=@t");
    let template: Template = text.replace("@t+0", "@t f1+0").parse().unwrap();
    assert!(template.names().eq(["size", "a.b", "sneak-attack", "t"]));
    assert!("d6+@level-1st".parse::<Template>().unwrap().names().eq(["level-1st"]));
    assert_eq!(
        ["a.b-c", "a--b", "", "@a", "a b"].map(Values::is_name),
        [true, false, false, false, false]
    );
}

#[test]
fn a_given_whole_number_stands_for_sides_or_a_modifiers_number() {
    reads(&[
        ("2d@size+1", "2d8+1"),
        ("1d@sum", "1d3"),
        ("5d10>=@sum kh@other", "5d10>=3kh3"),
        ("5d10>=@size", "5d10>=8"),
        ("5d10kh@str+2", "5d10kh3+2"),
        ("5d10!>@size r@plus min@str", "5d10!>=9r=2min3"),
        ("(5d10>=@size)+1", "5d10>=8+1"),
        ("count(4dF,=@weak)+highest(4d6,@plus)", "count(4dF,=-1)+highest(4d6,2)"),
    ]);
    refuses(Problem::Successes, &[("5d10>=@pool", ">=@pool"), ("5d10>=@weak", ">=@weak")]);
    refuses(Problem::Successes, &[("5d10>=@size*2", ">=@size"), ("2d6r<@str+2", "r<@str")]);
    refuses(Problem::Name, &[("5d10kh@pool", "kh@pool")]);
    refuses(Problem::Shape, &[("9d10 d@size", "d@size")]);
    hints(&[("1d100<=@size+10", "(1d100)<=@size+10"), ("1d20>=@pool", "(1d20)>=@pool")]);
}

#[test]
fn a_group_takes_a_given_number_to_keep() {
    reads(&[("{d6,d8}kh@sneak+1", "max(1d6,1d8)+1"), ("{d4,d6,d8}dh@plus", "min(1d4,1d6,1d8)")]);
    reads(&[("{d6,d8}kh@sneak>=5", "max(1d6,1d8)>=5"), ("{d4,d6,d8}kh@plus", "{1d4,1d6,1d8}kh2")]);
    refuses(Problem::Successes, &[("{d4,d6,d8}kh@plus>=5", "kh@plus>=5")]);
    refuses(Problem::Keep, &[("{d6,d8}kh@str", "kh@str")]);
    refuses(Problem::Name, &[("{d6,d8}dl@weak", "dl@weak")]);
    refuses(Problem::Name, &[("{d6,d8}kh@pool", "kh@pool"), ("{d6,d8}kh@no", "@no")]);
    refuses(Problem::Name, &[("let @n=d1; {d6,d8}kh@n", "kh@n")]);
}

#[test]
fn counts_and_sides_are_worked_out_first() {
    reads(&[
        ("(3-1)d8+1d8", "3d8"),
        ("1d(4+2)!", "1d6!"),
        ("(floor(@str/2))d6", "1d6"),
        ("(4/2)d(12/2){6:3}", "2d6{6:3}"),
        ("(if(@str>=5 or 1=1,2,9))dF", "2dF"),
        ("((3>2)[level])d1+d4[a]", "1d1+1d4[a]"),
        ("(0)d6", "0d6"),
        ("(if(@str=3,2,6/(@str-3)))d(6/(3>2))", "2d6"),
        ("@str d6", "3d6"),
    ]);
    assert!(parse("(1+1)d6").unwrap().hold(&[None, Some(3)]).is_ok());
    refuses(
        Problem::Count,
        &[("(3/2)d6", "(3/2)"), ("(1-2)d6", "(1-2)"), ("(10001)d6", "(10001)")],
    );
    refuses(Problem::Sides, &[("1d(7/2)", "d(7/2)"), ("1d(0)", "d(0)"), ("1d(1d6)", "d(1d6)")]);
    refuses(Problem::Sides, &[("let @s=6; 1d@s", "d@s")]);
    refuses(Problem::Zero, &[("(1/0)d6", "(1/0)d6")]);
}

#[test]
fn a_rolled_count_must_suit_every_number_within_its_bounds() {
    reads(&[
        ("(d4)d6+(d4)d6", "(1d4)d6+(1d4)d6"),
        ("(20d6>=3)d6>=4", "(20d6>=3)d6>=4"),
        ("(d4+1)d6k2", "(1d4+1)d6kh2"),
        ("(d4+1)d6d1", "(1d4+1)d6dl1"),
        ("(d4+2)d6dh1dl1", "(1d4+2)d6dl1dh1"),
        ("(d4+2)d6u", "(1d4+2)d6u"),
        ("let @n=d4; (@n)d[a,b]", "let @n=1d4; (@n)d[a,b]"),
    ]);
    refuses(
        Problem::Count,
        &[("(d4/2)d6", "(d4/2)"), ("(d4-2)d6", "(d4-2)"), ("(d10001)d6", "(d10001)")],
    );
    refuses(
        Problem::Count,
        &[("(if(1>2,-1,d4))d6", "(if(1>2,-1,d4))"), ("let @n=dF; (@n)d6", "(@n)")],
    );
    refuses(Problem::Count, &[("(d6000)d6+(d6000)d6", "(d6000)d6")]);
    refuses(Problem::Keep, &[("(d4)d6k2", "k2"), ("(d4)d6dl1", "dl1"), ("(d4-1)d6kh1", "kh1")]);
    refuses(Problem::Unique, &[("(2d4)d6u", "u")]);
    refuses(Problem::Sides, &[("(4d6)d1", "d1"), ("(4d6)d(1)", "d(1)")]);
    refuses(Problem::Times, &[("300#(d9999)d6", "300#")]);
    totals(&[
        ("1d8+(1d4)d6", &[8, 2, 5, 6], 19),
        ("(1d4-1)d6", &[1], 0),
        ("(1d4+1)d6kh2", &[3, 1, 6, 2, 5], 11),
        ("(1d4+1)d6kl2", &[1, 4, 6], 10),
        ("(1d4+1)d6dl1", &[3, 1, 6, 2, 5], 13),
    ]);
}

#[test]
fn a_test_that_does_not_follow_a_kind_compares_totals() {
    reads(&[
        ("(3d6) <= 11", "(3d6)<=11"),
        ("1d20+5>=15", "(1d20+5)>=15"),
        ("(2d6)>1d12", "(2d6)>1d12"),
        ("(2d6)!=7", "(2d6)<>7"),
        ("(2*d6)≥1+d4", "(2*1d6)>=1+1d4"),
        ("d6*2<0", "1d6*2<0"),
        ("5<=(1d20<=15)", "5<=(1d20<=15)"),
        ("((d6)<3)=((d6)<3)", "((1d6)<3)=((1d6)<3)"),
        ("((d6)<3)*5", "((1d6)<3)*5"),
        ("max((d6)>3,d6>3 or d6>3)", "max((1d6)>3,1d6>=4 or 1d6>=4)"),
    ]);
    totals(&[
        ("(3d6)<=11", &[3, 4, 4], 1),
        ("(3d6)<11", &[3, 4, 4], 0),
        ("(2d6)>1d12", &[3, 4, 6], 1),
        ("1d6/2>1", &[3], 1),
        ("1d6/2=1", &[3], 0),
    ]);
    refuses(Problem::Condition, &[("5<=1d20<=15", "<=15"), ("1<(d6)<5", "<5")]);
    refuses(Problem::Successes, &[("8d6>2d6", ">2d6"), ("let @t=d6; 8d6>@t", ">@t")]);
    refuses(Problem::Shape, &[("8d6>d6", ">d6"), ("d20>=(5+5)", ">=(5+5)"), ("3>2", "3>2")]);
    hints(&[
        ("8d6>2d6", "(8d6)>2d6"),
        ("3d6<=11", "(3d6)<=11"),
        ("3d6!=11", "(3d6)!=11"),
        ("1d20+1d4>=15 # hit", "(1d20+1d4)>=15 # hit"),
        ("let @t=d6; if(d4>1 and 8d6>@t,1,0)", "let @t=d6; if(d4>1 and (8d6)>@t,1,0)"),
        ("(2d6)=>7", "(2d6)>=7"),
    ]);
    assert_eq!(parse("5<=3d6<=15").unwrap_err().suggestions(), [""; 0]);
}

#[test]
fn and_or_and_if_take_only_conditions() {
    reads(&[
        ("d20>=10 AND 2d20kh1>=15", "1d20>=10 and 2d20>=15kh1"),
        ("(d6>3 or d6>4) and (d6>5 and d6>=8!!)", "(1d6>=4 or 1d6>=5) and 1d6>=6 and 1d6>=8!!"),
        ("let @c=(d6>3); let @e=@c; if((@e),1,2)", "let @c=1d6>=4; let @e=@c; if(@e,1,2)"),
        ("if((d4)d20kh1>=15,1,2)", "if((1d4)d20>=15kh1,1,2)"),
    ]);
    for number in
        ["3d6>=5", "d6", "1", "d6>=5f1", "d6>=5!", "d6>=5!p", "(d6>=5)+0", "if(d6>3,d6>3,d6>3)"]
    {
        let [first, left, right] = [
            format!("if({number},1,d6)"),
            format!("{number} and d6>3"),
            format!("d6>3 or {number}"),
        ];
        refuses(Problem::Condition, &[(&first, number), (&left, number), (&right, number)]);
        assert!(parse(&first).unwrap_err().hint().is_some());
    }
    refuses(Problem::Math, &[("if(d6>3,1)", "if("), ("if(d6>3,1,2,3)", "if(")]);
    hints(&[("2d6 and 1d8", "2d6+1d8"), ("if(3d6>=5,1,0)", "if((3d6)>=5,1,0)")]);
    totals(&[
        ("d6>3 and d6>3", &[1, 6], 0),
        ("d6>3 or d6>3", &[6, 1], 1),
        ("d6>3 or d6>3 and d6>3", &[6, 1, 1], 1),
    ]);
}

#[test]
fn a_let_is_thrown_once_and_an_if_throws_one_arm() {
    let attack = "let @d = 1d20; if(@d = 20, 4d6+4, if(@d+7 >= 16, 2d6+4, 0))";
    reads(&[
        (attack, "let @d=1d20; if(@d=20,4d6+4,if((@d+7)>=16,2d6+4,0))"),
        ("2#[a] LET@b=d6+d6;@b", "2#let @b=1d6+1d6; @b # a"),
    ]);
    totals(&[
        (attack, &[20, 1, 2, 3, 4], 14),
        (attack, &[9, 1, 2], 7),
        (attack, &[8], 0),
        ("let @a=d6; let @b=d8+@a; d4*100+@b*10+@a", &[1, 2, 3], 331),
        ("floor(if(d6>3,d6/2,1))+if(if(d6>3,0,1)=1,d4,d8)", &[4, 5, 1, 3], 5),
    ]);
    refuses(Problem::Name, &[("let @a=d6; let @a=d6; @a", "@a"), ("let @a=d6; d6", "@a")]);
    refuses(Problem::Name, &[("let @str=d6; @str", "@str"), ("let @a=@b; let @b=d6; @a", "@b")]);
    refuses(Problem::Fraction, &[("let @a=d6/2; floor(@a)", "@a")]);
    refuses(Problem::Shape, &[("let @a=d6 @a", "@a"), ("(let @a=d6; @a)", "let @a=d6; @a)")]);
    refuses(Problem::Zero, &[("let @a=dF; floor(1/@a)", "let @a=dF; floor(1/@a)")]);
}

#[test]
fn questions_look_at_the_worths_of_kept_dice() {
    totals(&[
        ("count(4d6,>=5)", &[5, 6, 1, 4], 2),
        ("count(2d6,<9)+count(2d6,!=1)*10", &[1, 2, 1, 2], 12),
        ("count(4d6kh2,=1)", &[1, 1, 1, 4], 1),
        ("count(2d6r1min3,=3)", &[1, 2, 3], 2),
        ("count(2dF,=-1)", &[1, 3], 1),
        ("count(1d6!,>=1)", &[6, 6, 2], 3),
        ("lowest(1d6!p)", &[6, 1], 0),
        ("highest(2d6!!)", &[6, 2, 5], 8),
        ("highest(4d6,2)*10+lowest(4d6,2)", &[6, 6, 1, 2, 3, 1, 5, 6], 63),
        ("highest(3d6>=5)", &[1, 4, 2], 4),
        ("highest(2d6,3)+matches(2d6,2)", &[1, 2, 3, 3], 0),
        ("let @p=(5d6); matches(@p)*10+matches((@p),2)", &[2, 5, 2, 5, 2], 32),
        ("let @p=3d6>=5; @p*10+run(@p)", &[5, 4, 6], 23),
        ("run(6d6)", &[1, 3, 4, 4, 5, 1], 3),
        ("run(0d6)+lowest((1d4-1)d6)", &[1], 0),
        ("matches(3d[a=1,b=1,a=2])", &[1, 2, 3], 2),
        ("count(3d[Hit=1,Miss,Hit=2],=Hit)", &[1, 2, 3], 2),
        ("count(3d[Hit (x2),Miss], <> Hit (x2) )", &[1, 2, 2], 2),
        ("count(2d[1=5,x=1],=1)", &[2, 2], 2),
    ]);
    reads(&[(
        "count(2d[@str,b],=@str)+count(d[1,3],=@str)",
        "count(2d[@str,b],=@str)+count(1d[1,3],=3)",
    )]);
    reads(&[("HIGHEST((3d6),1)+count(3d6,>4)", "highest(3d6)+count(3d6,>=5)")]);
    for text in ["run(2d6+1)", "run(d6[a])", "highest(2d6,0)", "count(2d6,=a)", "count(2d[a,b],=c)"]
    {
        refuses(Problem::Pool, &[(text, text)]);
    }
    refuses(Problem::Pool, &[("let @a=d6+d8; run(@a)", "run(@a)"), ("count(2d6)", ")")]);
    refuses(Problem::Pool, &[("let @k=d2; highest(2d6,@k)", "highest(2d6,@k)")]);
    assert!(!parse("count(2d[a,b],=a)").unwrap().is_words_only());
}

#[test]
fn a_record_holds_only_what_was_thrown() {
    let roll = throw("let @d=1d20; if(@d=20,4d6[crit],2d6[hit])+(1d2)d4", &[7, 3, 4, 2, 1, 1]);
    let throws: Vec<_> =
        roll.throws().map(|throw| (throw.kind(), throw.die(), throw.sides())).collect();
    assert_eq!(throws, [(0, 0, 20), (2, 1, 6), (2, 2, 6), (3, 3, 2), (4, 4, 4), (4, 5, 4)]);
    assert!(roll.subtotals().eq([Some(7), None, Some(7), Some(2), Some(2)]));
    assert_eq!(
        roll.to_string(),
        "let @d=1d20; if(@d=20,4d6[crit],2d6[hit])+(1d2)d4: 9  let @d=[7]; if(@d=20,…,[3 4])+([2])d[1 1]  (hit: 7)"
    );
    assert_eq!(throw("(d4+1)d6dl1", &[2, 3, 1, 2]).throws_text().to_string(), "2 3 (1) 2");
}

#[test]
fn a_rule_makes_a_formula() {
    for text in ["let @a=d6; @a+d6", "(d6+d6)>3", "highest(d6)+d6", "(d1)d6", "if(d6>3,d6,0)"] {
        let dice = parse(text).unwrap();
        assert_eq!((dice.kinds().len(), dice.bonus()), (2, None), "{text}");
        assert_eq!(dice.hold(&[None; 2]), Err(HoldError::NotHoldable), "{text}");
        assert!(!dice.is_strict(), "{text}");
    }
}

#[test]
fn limits_cover_nesting_and_values() {
    let nested = |depth| format!("{}d6{}", "if(d2=1,0,".repeat(depth), ")".repeat(depth));
    assert!(nested(64).parse::<Dice>().is_ok());
    assert_eq!(nested(65).parse::<Dice>().unwrap_err().limit(), Some(Limit::Depth));

    let limit = |text: &str, value: String, limits: Limits| {
        Dice::parse_with(text, &Values::new().with("x", value), &limits).unwrap_err().limit()
    };
    let shallow = Limits::EVERYDAY.with(Limit::Depth, 2);
    assert_eq!(limit("(@x)", "(d6)".into(), shallow), Some(Limit::Depth));
    assert_eq!(limit("d6+@x+@x", "1+".repeat(600) + "1", Limits::EVERYDAY), Some(Limit::Length));
    assert_eq!(limit("d6+@x", "1".repeat(10_000_000), Limits::EVERYDAY), Some(Limit::Length));
    assert_eq!(limit("@x+@x", "6000d6".into(), Limits::EVERYDAY), Some(Limit::Dice));
}

#[test]
fn the_longest_rolls_need_little_stack() {
    let texts = [format!("d2{}", "*1".repeat(998)), format!("d2{}", "[a]*1".repeat(399))];
    let work = move || {
        for text in texts {
            let roll = throw(&text, &[2]);
            assert_eq!((roll.total(), roll.to_string().len() > text.len()), (2, true));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_remainder_has_the_sign_of_its_divisor() {
    for (text, face, total, range) in [
        ("mod(d20,6)", 14, 2, 0..=5),
        ("mod(-d20,6)", 14, 4, 0..=5),
        ("mod(d20,-6)", 14, -4, -5..=0),
        ("mod(-d20,-6)", 12, 0, -5..=0),
        ("mod(17,d6+1)", 4, 2, 0..=6),
        ("floor(mod(d20/2,2)*2)", 7, 3, 0..=4),
        ("(mod(-5,3))d6", 4, 4, 1..=6),
    ] {
        let roll = throw(text, &[face]);
        assert_eq!((roll.total(), roll.dice().range()), (total, range), "{text}");
    }
    for (text, problem) in [
        ("mod(d6,0)", Problem::Zero),
        ("mod(d6,d4-2)", Problem::Zero),
        ("mod(d6/2,2)", Problem::Fraction),
        ("mod(d6)", Problem::Math),
        ("mod(d6,2,3)", Problem::Math),
    ] {
        assert_eq!(text.parse::<Dice>().unwrap_err().kind(), problem, "{text}");
    }
    assert_eq!(Dice::parse_strict("mod(1d6,2)").unwrap_err().kind(), Problem::Shape);
}

#[test]
fn not_turns_a_condition_over() {
    for (text, face, total) in [
        ("not(d20>=10)", 9, 1),
        ("not(d20>=10)", 10, 0),
        ("not(not((d20)>9))", 10, 1),
        ("let @d=d20; if(not(@d=1 or @d=2) and @d<5,7,8)", 3, 7),
        ("(1+not(2>1))d6", 4, 4),
    ] {
        assert_eq!(throw(text, &[face]).total(), total, "{text}");
    }
    let error = "not(2d6)".parse::<Dice>().unwrap_err();
    assert_eq!((error.kind(), error.part()), (Problem::Condition, "2d6"));
    assert_eq!(Dice::parse_strict("not(1d6>3)").unwrap_err().kind(), Problem::Shape);
}

#[test]
fn the_deepest_rolls_fit_an_ordinary_stack() {
    let nested =
        |opener: &str, levels| format!("{}d2{}", opener.repeat(levels), ")".repeat(levels));
    let work = move || {
        let dice: Dice = nested("0>1 or 1>0 and 9>1+1*(", 64).parse().unwrap();
        assert_eq!(dice.roll(&mut Sfc32::from_text("deep")).total(), 1);
        assert_eq!(dice.to_builder().build(), Ok(dice));
        assert!(nested("--------------------(", 64).parse::<Dice>().is_err());
        let built = (0..100_000).fold(DiceBuilder::from(1), |inner, _| inner.abs());
        assert_eq!(built.build().unwrap_err().limit(), Some(Limit::Depth));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}
