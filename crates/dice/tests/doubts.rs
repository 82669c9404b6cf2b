//! Texts whose writer may have meant something else are refused, and hints keep to what was meant.

use evenhand_dice::{Dice, KindBuilder, Limits, Message, Problem, Side, Template, Values};

#[track_caller]
fn refuses(text: &str, part: &str, suggestions: &[&str]) {
    assert!(Dice::parse_strict(text).is_err(), "strict reads {text}");
    let error = text.parse::<Dice>().expect_err(text);
    assert_eq!(error.part(), part, "{text}");
    assert_eq!(error.suggestions(), suggestions, "{text}");
}

#[test]
fn a_second_meaning_is_refused() {
    refuses("4d6k>3", "k>3", &["4d6k1>3"]);
    refuses("4d6 d <3", "d <3", &["4d6 d1 <3"]);
    refuses("12d6 d8", "d8", &["12d6+d8", "12d6dl8"]);
    refuses("4dFr-1", "r-1", &[]);
    refuses("1d20 SR15", "SR15", &["1d20 # SR15"]);
    refuses("2d6 DR5", "DR5", &["2d6 # DR5"]);
    refuses("[1d20]+5+1d4", "+5+1d4", &[]);
}

#[test]
fn dice_are_never_taken_for_a_drop() {
    refuses("8d6 > 2d6", "> 2d6", &["(8d6) > 2d6"]);
    refuses("8d6>=2d%", ">=2d%", &["(8d6)>=2d%"]);
    assert_eq!(Dice::parse_strict("8d10 d6").unwrap().to_string(), "8d10kh2");
    assert_eq!("8d10 d6".parse::<Dice>().unwrap_err().suggestions(), ["8d10+d6", "8d10dl6"]);
}

#[test]
fn a_hint_makes_no_roll_of_an_unknown_letter() {
    refuses("8d10 t6", "t6", &["8d10>=6"]);
    refuses("8d10! t6 f1", "t6 f1", &["8d10>=6! f1"]);
    refuses("8d10 ie10 t8", "ie10 t8", &["8d10>=8!>=10"]);
    refuses("4d10 e6", "e6", &["4d10!=6", "4d10!>=6"]);
    refuses("4d6mi2ma5+1", "mi2ma5+1", &["4d6min2max5+1"]);
    refuses("5d6!!>=7", "!!>=7", &["5d6>=7!!"]);
    refuses("3t20", "t20", &["3d20"]);
    for (text, part) in
        [("1d20+5 t6", "t6"), ("1d20+5t6", "t6"), ("5 t6", "t6"), ("8d10 t60", "t60")]
    {
        refuses(text, part, &[]);
    }
}

#[test]
fn their_plain_neighbours_are_read() {
    for (text, written) in [
        ("2d20kh>=15", "2d20>=15kh1"),
        ("4d6k1>3", "4d6>=4kh1"),
        ("4d6 d1", "4d6kh3"),
        ("5d10>=8dl1", "5d10>=8kh4"),
        ("12d6 d1", "12d6kh11"),
        ("12d6d8", "12d6kh4"),
        ("12d6 dl8", "12d6kh4"),
        ("4dFr - 1", "4dFr<0-1"),
        ("4dFr-2", "4dFr<0-2"),
        ("4d6r-1", "4d6r<2-1"),
        ("4d6 rkh3", "4d6r<2kh3"),
        ("[a]-1d4", "-1d4 # a"),
        ("\u{200E}d6✖\u{FE0F}2", "1d6*2"),
    ] {
        assert_eq!(text.parse::<Dice>().map(|dice| dice.to_string()).as_deref(), Ok(written));
    }
}

#[test]
fn a_hint_loses_no_dice() {
    refuses(
        "d8 + 3 slashing + 2d6 fire # a",
        "slashing + 2d6 fire",
        &["d8 + 3 [slashing] + 2d6 [fire] # a"],
    );
    refuses("d20 advantage + 5", "advantage + 5", &[]);
    refuses("4d6 drop lowest", "drop lowest", &[]);
    refuses("7 (2d6+3)", "(2d6+3)", &["(2d6+3)"]);
    refuses("d6+1 000", "000", &[]);
    refuses("d20=>10", "=>10", &["d20>=10"]);
    refuses("d20=<10", "=<10", &["d20<=10"]);
    refuses("d20==20", "==20", &["d20=20"]);
    refuses("d6 (d4)", "(d4)", &[]);
    refuses("2d0", "d0", &[]);
    refuses("d20 // 2nd attack", "/ 2nd attack", &["d20 # 2nd attack"]);
    refuses("4d6e6", "e6", &["4d6!=6"]);
}

#[test]
fn an_unclosed_custom_die_is_blamed_with_its_count() {
    let error = Dice::parse_strict("(2d8/8d[)").unwrap_err();
    assert_eq!((error.kind().name(), error.part()), ("shape", "8d[)"));
}

/// The text is refused when typed, and is read when stored.
#[track_caller]
fn doubts(text: &str, part: &str, meanings: &[&str]) {
    let error = text.parse::<Dice>().expect_err(text);
    assert_eq!(error.part(), part, "{text}");
    assert_eq!(error.suggestions(), meanings, "{text}");
    assert!(text.parse::<Template>().is_err(), "{text}");
    Dice::parse_stored(text, &Limits::EVERYDAY).expect(text);
}

#[test]
fn a_test_that_could_be_of_the_total_is_refused() {
    doubts("5+1d20>=15", ">=15", &["(5+1d20)>=15", "5+(1d20>=15)"]);
    doubts("1d4 + 1d20 >= 15", ">= 15", &["(1d4 + 1d20) >= 15", "1d4 + (1d20 >= 15)"]);
    doubts("2+3d6>=5 # a", ">=5", &["(2+3d6)>=5 # a", "2+(3d6>=5) # a"]);
    doubts("2*1d6>5", ">5", &["(2*1d6)>5", "2*(1d6>5)"]);
    doubts("1d100<=45+10", "<=45", &["(1d100)<=45+10", "(1d100<=45)+10"]);
    doubts("2d20kh1>=15-2", ">=15", &["(2d20kh1)>=15-2", "(2d20kh1>=15)-2"]);
    doubts("max(1,5+d20>9)", ">9", &["max(1,(5+d20)>9)", "max(1,5+(d20>9))"]);
    let values = Values::new().with("hit", "5+1d20>=15");
    let error = Dice::parse_with("2*@hit", &values, &Limits::EVERYDAY).unwrap_err();
    assert_eq!((error.kind(), error.part()), (Problem::Successes, "@hit"));
}

#[test]
fn the_keeps_explosions_and_weights_of_other_rollers_are_refused() {
    doubts("1d4+1d10 k1", "k1", &["max(1d4,1d10)", "1d4+1d10"]);
    doubts("d4 + d6 + d8kl+2", "kl", &["min(d4,d6,d8)+2", "d4 + d6 + d8+2"]);
    doubts("2d6+2d8 k2", "k2", &["{2#d6,2#d8}k2", "2d6+2d8"]);
    doubts("1d8x3=8", "x3=8", &["1d8!=8", "1d8*3=8"]);
    doubts("6x 4d6kh3+1", "x", &["6#4d6kh3+1", "6*4d6kh3+1"]);
    let values = Values::new().with("n", 3);
    let error = Dice::parse_with("1d8x@n=8", &values, &Limits::EVERYDAY).unwrap_err();
    assert_eq!(error.suggestions(), ["1d8!=8", "1d8*@n=8"]);
    let rain = "d[Rain{3},Sun]";
    doubts("d[Rain:3,Sun:1]", "d[Rain:3,Sun:1]", &[rain, "d[Rain=3,Sun=1]"]);
    doubts("d[Rain^3,Sun]", "d[Rain^3,Sun]", &[rain, "d[Rain=3,Sun]"]);
    doubts("d[01-75 Rain,76-00 Sun]", "d[01-75 Rain,76-00 Sun]", &[rain]);
    doubts("2d[1-2 Rain,3 Snow]", "d[1-2 Rain,3 Snow]", &["2d[Rain{2},Snow]"]);
    assert!(KindBuilder::custom(1, ["Rain:3", "Sun"].map(Side::new)).build().is_err());
}

#[test]
fn a_message_makes_no_label_of_a_doubtful_part() {
    for text in [
        "5+1d20 >= 15 attack",
        "1d100 <= 45 + 10 spot hidden",
        "1d4+1d10 k1",
        "1d4+1d10 k",
        "1d4+1d10 kh attack",
        "1d8x3 = 8",
        "/roll 6x 4d6kh3 abilities",
        "I see [[d[Rain:3,Sun]]]",
    ] {
        assert!(text.parse::<Message>().is_err(), "{text}");
    }
}

#[test]
fn weights_are_doubted_however_they_are_spelled() {
    for text in [
        "d[Rain:0.75,Sun:.25]",
        "d[Rain^1.5,Sun^0.5]",
        "d[Rain 75%,Sun 25%]",
        "d[Rain｛３｝,Sun]",
        "d[75% Rain,25% Sun]",
        "d[Rain (75%),Sun (25%)]",
        "d[Rain 1-3,Sun 4]",
        "d[Rain:1-3,Sun:4]",
        "d[Rain (1–3),Sun (4)]",
        "d[1..3 Rain,4 Sun]",
        "d[1 to 3: Rain,4: Sun]",
    ] {
        let error = text.parse::<Dice>().expect_err(text);
        assert_eq!((error.part(), error.suggestions()[0].as_str()), (text, "d[Rain{3},Sun]"));
    }
    doubts("d[1-2 10 gold,3 gem]", "d[1-2 10 gold,3 gem]", &["d[10 gold{2},gem]"]);
    for text in [
        "d[Level 1-4,Level 5-10]",
        "d[25% off,75% off]",
        "d[10% off,20% more]",
        "d[1-5,6]",
        "d[1 Rain,2 Sun]",
        "d[1-4 rats,2-8 bats]",
    ] {
        text.parse::<Dice>().expect(text);
    }
}

#[test]
fn a_given_keep_is_doubted_as_a_typed_one_is() {
    let values = Values::new().with("n", 1);
    let read = |text| Dice::parse_with(text, &values, &Limits::EVERYDAY);
    assert_eq!(read("1d4+1d10k@n").unwrap_err().suggestions(), ["max(1d4,1d10)", "1d4+1d10"]);
    assert_eq!(read("2d20kh@n>=15+5").unwrap_err().part(), ">=15");
    assert_eq!(read("2d20dl@n>=15+5").unwrap_err().part(), ">=15");
    assert_eq!(read("1d4+2d10k@n").unwrap().to_string(), "1d4+2d10kh1");
}

#[test]
fn a_refused_modifier_is_not_called_a_word() {
    assert_eq!("2d6+1d8 k2".parse::<Dice>().unwrap_err().hint(), None);
}

#[test]
fn what_is_in_no_doubt_is_written_as_it_was_typed() {
    for text in [
        "5d10>=8+1",
        "1d8>=5+1d10>=5",
        "1d4+5d10>=8f=1",
        "(1d20>=15)+5",
        "1d4+(3d6>=5)",
        "(1d20>=11)*2d6",
        "1d[12:30,Noon]",
        "1d[1-2 days,1 week]",
        "1d[HP:3=3,Miss]",
    ] {
        assert_eq!(text.parse::<Dice>().expect(text).to_string(), text);
    }
}

#[test]
fn each_spelling_of_a_stored_roll_is_kept() {
    let stored = |text| Dice::parse_stored(text, &Limits::EVERYDAY).unwrap();
    for text in ["1d20>=15+5", "(1d20>=15)+5", "1d4+1d20>=15", "1d8*3", "1d[Rain:3,Sun]"] {
        assert_eq!(stored(text).to_string(), text);
    }
    assert_eq!(stored("1d20>=15+5"), stored("(1d20>=15)+5"));
    assert_eq!(Dice::parse_strict("5+(1d20>=15)").unwrap().to_string(), "1d20>=15+5");
    let template = Template::parse_stored("@n+1d20>=15", &Limits::EVERYDAY).unwrap();
    assert_eq!(template.with(&Values::new().with("n", 5)), Ok(stored("1d20>=15+5")));
}
