//! What the everyday notation adds to strict, what it still refuses, and its limits.

use evenhand_dice::{Dice, Limit, Limits, Problem};

#[track_caller]
fn reads(text: &str, written: &str) {
    assert!(Dice::parse_strict(text).is_err(), "strict reads {text}");
    for text in [text, written] {
        assert_eq!(
            text.parse::<Dice>().map(|dice| dice.to_string()).as_deref(),
            Ok(written),
            "{text}"
        );
    }
}

#[track_caller]
fn refuses(text: &str, problem: Problem, spanned: &str) {
    let error = text.parse::<Dice>().expect_err(text);
    assert_eq!((error.kind(), &text[error.span()]), (problem, spanned), "{text}");
}

#[test]
fn pasted_text() {
    for minus in "‐‑‒–—―−﹘﹣－➖ー".chars() {
        reads(&format!("d8{minus}2"), "1d8-2");
    }
    reads("３＃（４Ｄ６ＫＨ３＋１０）＊２　＃ 　ｆｉｒｅ−", "3#(4d6kh3+10)*2 # ｆｉｒｅ−");
    reads("ceil(d6÷2)✕3➕1", "ceil(1d6/2)*3+1");
    reads("5d10≥8f≦1ro≠9", "5d10>=8f<=1ro<>9");
    reads("d6\u{200B}+1", "1d6+1");
    reads("［炎］ｄ６｛６：３｝", "1d6{6:3} # 炎");
    reads("ｄ［はい＝−１，いいえ＃fff、２］", "1d[はい=-1,いいえ#fff,２=2]");
    reads("d[a=−１,b]", "1d[a=-1,b]");
    refuses("2d6²", Problem::Shape, "²");
    refuses("２ｄ１　０", Problem::Shape, "０");
    refuses("2d1\u{200B}0", Problem::Shape, "0");
    refuses("２ｄ６＃３", Problem::Label, "＃３");
    refuses("２ｄ６ｋｈ３", Problem::Keep, "ｋｈ３");
}

#[test]
fn chat_and_sheets() {
    for (text, written) in [
        ("/R d8", "1d8"),
        (" /roll 2#d8 # a", "2#1d8 # a"),
        ("!rd8", "1d8"),
        ("\u{FEFF}!ROLL round(d8/2)", "round(1d8/2)"),
        ("/r [[ d8[a]]] // b", "1d8[a] # b"),
        ("[[/r d[a,b]]]", "1d[a,b]"),
        ("d8 // dfghj, 2 more", "1d8 # dfghj, 2 more"),
        ("d[a//b,c]//floor tiles", "1d[a//b,c] # floor tiles"),
        ("+d8+-+2", "1d8-2"),
        ("d8*+-2", "1d8*(-2)"),
        ("d8 - - - 2 + + d4", "1d8+1d4-2"),
    ] {
        reads(text, written);
    }
    reads(&format!("{}d6*2", "-".repeat(1001)), "(-1d6)*2");
    reads(&format!("{}d6*2", "-".repeat(22)), "1d6*2");
    for divisor in ["2", " 2 fire", "(2)", " d4", "dF", "-2", " max(1,2)", ".5"] {
        assert_eq!(format!("8d6//{divisor}").parse::<Dice>().unwrap_err().kind(), Problem::Shape);
    }
    refuses("[[d6]]+2", Problem::Shape, "+2");
    refuses("[[d6#a]]#b", Problem::Label, "#b");
    refuses("d6 //", Problem::Label, "//");
    refuses("/r", Problem::Shape, "");
    refuses("d6+", Problem::Shape, "d6+");
    refuses("d6*", Problem::Math, "d6*");
}

#[test]
fn term_labels() {
    for (text, written) in [
        ("d6 [a] + d6 [ b  c ]", "1d6[a]+1d6[b c]"),
        ("d6+d6[a]+2+d6", "2d6+1d6[a]+2"),
        ("d6[a]+d8+(d8-3)-(-d8)", "1d6[a]+3d8+(-3)"),
        ("(d6+d6)[a]+d6+(2+d6)[b]", "(1d6+1d6)[a]+1d6+(2+1d6)[b]"),
        ("d6+d6+100[a]", "1d6+1d6+100[a]"),
        ("[all] 2d20k[a]", "2d20kh1[a] # all"),
        ("d6[a]*2[b]", "1d6[a]*2[b]"),
        ("2*(d6[a])", "2*(1d6[a])"),
        ("2*(d6[a]*3)", "2*(1d6[a]*3)"),
        ("(d6[a])[b]", "(1d6[a])[b]"),
        ("-(d6[a])", "-(1d6[a])"),
        ("d4+-d6[a]", "1d4+(-1d6[a])"),
        ("d4+(-d6+1)[a]", "1d4+(-1d6+1)[a]"),
        ("d6［a］", "1d6[a]"),
        ("d6［2 hands］", "1d6[2 hands]"),
    ] {
        reads(text, written);
    }
    refuses("d6[a][b]", Problem::Shape, "[b]");
    refuses("d6[3]", Problem::Label, "[3]");
    refuses("d6[a", Problem::Shape, "[a");
    refuses("floor(d6/2[a])", Problem::Fraction, "[a]");
}

#[test]
fn wider_rules() {
    for (text, written) in [
        ("0d6+d1", "0d6+1d1"),
        ("3d6k3+3d6dl0", "6d6"),
        ("5d6dh2d1", "5d6dl1dh2"),
        ("5d6k3>3", "5d6>=4kh3"),
        ("5d6k3!!p", "5d6!!pkh3"),
        ("d6+d8+d6+100", "1d6+1d8+1d6+100"),
        ("4d6rkh3", "4d6r<2kh3"),
        ("4d6rok3", "4d6ro<2kh3"),
        ("4d6skx2", "4d6kh1sa*2"),
        ("d%x2", "1d100*2"),
        ("4dFro", "4dFro<0"),
        ("d20!cs", "1d20!cs=20"),
        ("3d6=6f1!", "3d6=6f=1!"),
        ("2d1000000u+d1000000!", "2d1000000u+1d1000000!"),
        ("d[1000000000,-1000000000]", "1d[1000000000,-1000000000]"),
        ("max(1,2,3,4,d6)", "max(1,2,3,4,1d6)"),
        ("floor(d6/1000000000/1000000000)", "floor(1d6/1000000000/1000000000)"),
    ] {
        reads(text, written);
    }
    for (text, problem, spanned) in [
        ("d0", Problem::Sides, "d0"),
        ("3d6k4", Problem::Keep, "k4"),
        ("0d6k0", Problem::Keep, "k0"),
        ("4d6dl2dh2", Problem::Keep, "dh2"),
        ("4d6dl1dl1", Problem::Twice, "dl1"),
        ("4d6dl1dh1dl1", Problem::Twice, "dl1"),
        ("4d6kh3dh1", Problem::Twice, "dh1"),
        ("4d6!k4", Problem::Explode, "!"),
        ("4dFr0", Problem::Reroll, "r0"),
        ("3d6=6f<=6!", Problem::Successes, "f<=6"),
        ("3d6>6!", Problem::Successes, ">6"),
        ("4d6 row", Problem::Shape, "row"),
        ("4d6 rkh", Problem::Shape, "rkh"),
        ("4d6 rod 2", Problem::Shape, "rod 2"),
        ("4d6d[a,b]", Problem::Shape, "d[a,b]"),
        ("d6+1000000001", Problem::Bonus, "1000000001"),
        ("1000000001", Problem::Shape, "1000000001"),
        ("floor(d6/1000000000/1000000000/2)", Problem::Math, "floor(d6/1000000000/1000000000/2)"),
    ] {
        refuses(text, problem, spanned);
    }
}

#[test]
fn totals_stay_within_what_json_holds() {
    let largest = "d2*67108864*67108864";
    assert_eq!(largest.parse::<Dice>().unwrap().range(), 1 << 52..=1 << 53);
    assert_eq!(format!("-{largest}").parse::<Dice>().unwrap().range(), -1 << 53..=-1 << 52);
    for text in
        [format!("{largest}+1"), format!("-1-{largest}"), format!("({largest})*({largest})")]
    {
        let error = text.parse::<Dice>().unwrap_err();
        assert!(error.to_string().ends_with("past the limit of 2^53"), "{error}");
    }
    for text in [
        "d1000000!*d1000000!*80",
        "5000d1000*5000d1000*400",
        "d[1,1000000000]*1000000000",
        "floor(d6/(1/1000000000/1000000000))",
        // A name and an answer count for their own size, however few dice are typed.
        "let @a=d6*100000; @a*@a*@a",
        "let @p=2d1000000>1; highest(@p)*highest(@p)*highest(@p)",
        "let @p=9999d[a,b]; run(@p)+matches(@p)*matches(@p)*matches(@p)*matches(@p)",
        // Both ends are multiples of 2^64.
        "floor(d2*65536/(1/16777216/16777216))",
        // The numerator would pass 128 bits.
        "floor(d6*1000000000*1000000/999999999*999999999*(1000000000*1000000))",
    ] {
        refuses(text, Problem::Math, text);
    }
}

#[test]
fn each_limit_admits_its_value_and_names_itself() {
    type Sized = fn(usize) -> String;
    let texts: [(Limit, Sized); 9] = [
        (Limit::Length, |n| format!("d6{}", "　".repeat(n - 2))),
        (Limit::Depth, |n| format!("{}d6{}", "(".repeat(n), ")".repeat(n))),
        (Limit::Times, |n| format!("{n}#d6")),
        (Limit::Dice, |n| format!("d4+{}d6", n - 1)),
        (Limit::Kinds, |n| vec!["d6"; n].join("*0+")),
        (Limit::Sides, |n| format!("d{n}")),
        (Limit::Number, |n| format!("d6*{n}")),
        (Limit::CustomSides, |n| format!("d[{}]", vec!["a"; n].join(","))),
        (Limit::LabelLength, |n| format!("d6[{}]", "é".repeat(n))),
    ];
    for (limit, text) in texts {
        let highest = Limits::default().get(limit);
        // A thousand sides take more than the limit on length.
        let values = if limit == Limit::CustomSides { [5, 990] } else { [5, highest] };
        for value in values {
            let limits = Limits::EVERYDAY.with(limit, value);
            assert_eq!(Dice::parse_within(&text(value as usize), &limits).err(), None, "{limit:?}");
            let error = Dice::parse_within(&text(value as usize + 1), &limits).unwrap_err();
            assert_eq!(error.limit(), Some(limit), "{error}");
            assert!(error.to_string().contains(&format!("limit of {value} ")), "{error}");
        }
        assert_eq!(Limits::EVERYDAY.with(limit, u32::MAX).get(limit), highest);
    }
}

#[test]
fn brackets_side_by_side_add_no_depth() {
    reads(&format!("d6{}", "+(1)".repeat(70)), "1d6+70");
}

#[test]
fn a_set_is_limited_by_the_throws_to_be_expected() {
    for (dice, most_times) in
        [("10000d6", 200), ("10000d6!", 166), ("9999dFro<0", 150), ("10000d4{1:0,2:0,4:3}ro3!", 19)]
    {
        assert!(format!("{most_times}#{dice}").parse::<Dice>().is_ok(), "{dice}");
        let error = format!("{}#{dice}", most_times + 1).parse::<Dice>().unwrap_err();
        assert_eq!(error.limit(), Some(Limit::SetThrows));
        assert!(error.to_string().ends_with("limit of 2000000 throws in a set"));
    }
    let few = Limits::EVERYDAY.with(Limit::SetThrows, 5);
    assert!(Dice::parse_within("9d6", &few).is_ok());
    assert_eq!(Dice::parse_within("2#3d6", &few).unwrap_err().limit(), Some(Limit::SetThrows));
}

#[test]
fn what_could_not_be_stored_is_refused() {
    let long = format!("d%cs*1{}", "+1".repeat(997));
    let deep = format!("{}d6{}", "---abs(".repeat(20), ")".repeat(20));
    let deep = format!("{}{deep}{}", "abs(".repeat(10), ")".repeat(10));
    for (text, limit) in [(long, Limit::Length), (deep, Limit::Depth)] {
        let error = text.parse::<Dice>().unwrap_err();
        assert_eq!(error.limit(), Some(limit));
        assert!(error.to_string().contains("written out in full"));
    }
}

#[test]
fn refusals_as_users_see_them() {
    let texts = [
        "6 3d6",
        "d8 d12 2d4",
        "2d8 1d4",
        "d20,d20",
        "d20+2 fire bolt",
        "2d6 ! fire",
        "attack d20+2",
        "5d8 - h",
        "2W10+1",
        "4d6e",
        "4d6x",
        "4d6x>=5",
        "4d8!k2",
        "3d8!p7",
        "d20rr1",
        "d6r<5",
        "2d6>=13",
        "8d6>2d6",
        "5<=d20<=15",
        "2d6 or d8",
        "d20+@str",
        "floor(7/2)d6",
        "[half] 9d6/2 ",
        "/r 9d6 // 2",
        "(d4)d1",
        "2(d6)",
        "(d6+1",
        "2d00",
        "2d10>",
        "4d8>9!",
        "",
        "２ｄ６＋火の玉？",
        "d6\u{1b}[2J",
        "d6 # a\u{7}",
        "d6 \u{202e}a`b",
    ];
    let mut report = String::new();
    let long = format!("{0}?{0}", "d6+".repeat(30));
    let errors = texts
        .into_iter()
        .chain([&*long])
        .map(str::parse::<Dice>)
        .chain([Dice::parse_strict("20d6")]);
    for error in errors.map(Result::unwrap_err) {
        report += &format!("{}: {}\n", error.kind(), error.annotated());
    }
    insta::assert_snapshot!(report);
}
