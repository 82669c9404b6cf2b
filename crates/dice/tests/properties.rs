//! What holds for all text, and for all text that the grammar can make.

use evenhand_dice::{Dice, Limits, NotationError, Sfc32, printable};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn kind() -> impl Strategy<Value = String> {
    let die = prop_oneof![8 => "[2468]|10|20|%", 1 => r"F|1|6\{[1-6]:[0-3]\}|\[a=2,-1,b#fff\]|\[a\+b=3\{2\},\+1\{[0-3]\},a\]|1000"];
    let modifier = prop_oneof![
        "!!?p?([<>=][1-6])?",
        "(ro?|cs|cf|f)((<|>|=|<>|!=|<=|>=)?[1-6])?",
        "(<|>|=|<>)[1-7]",
        "[kd][hl]?[0-2]?",
        "(min|max)[2-5]|s[ad]?|u",
    ];
    let modifiers = prop_oneof![3 => Just(vec![]), 2 => vec(modifier, 1..3)];
    ("[23]?|4|0|12", die, modifiers)
        .prop_map(|(count, die, modifiers)| format!("{count}d{die}{}", modifiers.concat()))
}

fn query(pool: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let call = r"count\(P,(=|<>|<|>=)(-1|[1-6]|a)\)|(highest|lowest|matches)\(P(,[1-4])?\)|run\(P\)|beats\(P,3d4\)";
    (call, pool).prop_map(|(call, pool)| call.replace('P', &pool))
}

fn notation() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![4 => kind(), 2 => "[0-9]|50|99|100|9999", 1 => query(kind())];
    let body = leaf.prop_recursive(4, 8, 2, |inner| {
        prop_oneof![
            6 => (inner.clone(), r"\+| \+ |-|\*|x|\+-", inner.clone()).prop_map(|(a, sign, b)| a + &sign + &b),
            2 => (r"\(|-\(|abs\(", inner.clone()).prop_map(|(opener, a)| format!("{opener}{a})")),
            1 => ("floor|ceil|round", inner.clone(), inner.clone()).prop_map(|(name, a, b)| format!("{name}({a}/{b})")),
            1 => (inner.clone(), "3|-2|d4|-d6").prop_map(|(a, b)| format!("mod({a},{b})")),
            1 => ("max|min", vec(inner.clone(), 2..4)).prop_map(|(name, list)| format!("{name}({})", list.join(","))),
            2 => (inner.clone(), "=|<>|!=|<|<=|>|>=", inner.clone()).prop_map(|(a, sign, b)| format!("(({a}){sign}{b})")),
            1 => (r"d6>3|not\(d6>3\)|\(d8\)<3( (and|or) d4=1){1,2}", inner.clone(), inner.clone()).prop_map(|(test, a, b)| format!("if({test},{a},{b})")),
            1 => (inner.clone(), r"d[46](k|dl0|!|>3)?|dF|d\[a,b=1\]").prop_map(|(count, die)| format!("(min(abs({count}),3)+1){die}")),
            2 => (vec(("([0-3]#)?", inner.clone()), 1..4), "([kd][hl]?[12]?|dl1dh1)?((>|=|<>)[1-6])?", "G|G|highest\\(G\\)").prop_map(|(members, suffix, form)| {
                let members = Vec::from_iter(members.into_iter().map(|(times, member)| times + &member));
                form.replace('G', &format!("{{{}}}{suffix}", members.join(",")))
            }),
            2 => (inner, "[ab]").prop_map(|(a, label)| format!("{a}[{label}]")),
        ]
    });
    let body = prop_oneof![
        4 => body.clone(),
        1 => (prop_oneof![kind(), r"\{d6,(2#)?d8\}(kh1)?"], prop_oneof![query(Just("@p".into())), r"count\(@p,(=|>)(-?lowest\(@p\)|\(@p>3\)|@p-1)\)"], body).prop_map(|(pool, query, rest)| format!("let @p={pool}; @p*{query}-{rest}")),
    ];
    ("(2#)?", body, "( # x)?").prop_map(|(times, body, label)| times + &body + &label)
}

/// Notation with a few characters put in or taken out.
fn damaged_notation() -> impl Strategy<Value = String> {
    let stray = select(
        "  ()[]{}@;=<#/!,.-+xdkrfL０−［］＃🎲\u{1b}\u{85}\u{202e}`\0".chars().collect::<Vec<_>>(),
    );
    let edits = vec((any::<prop::sample::Index>(), prop::option::of(stray)), 1..4);
    (notation(), edits).prop_map(|(text, edits)| {
        let mut text: Vec<_> = text.chars().collect();
        for (place, stray) in edits {
            match stray {
                Some(stray) => text.insert(place.index(text.len() + 1), stray),
                None if text.is_empty() => {}
                None => drop(text.remove(place.index(text.len()))),
            }
        }
        text.into_iter().collect()
    })
}

#[track_caller]
fn assert_same_dice(a: &Dice, b: &Dice) {
    let (mut left, mut right) = (Sfc32::from_text("same"), Sfc32::from_text("same"));
    for _ in 0..5 {
        let (first, second) = (a.roll(&mut left), b.roll(&mut right));
        assert_eq!(first.total(), second.total(), "{a} and {b}");
        assert!(first.faces().eq(second.faces()), "{a} and {b}");
        assert!(first.terms().eq(second.terms()), "{a} and {b}");
    }
}

fn check_dice(dice: &Dice) {
    let reread: Dice = dice.to_string().parse().unwrap_or_else(|error| panic!("{dice}: {error}"));
    assert_eq!(&reread, dice);
    assert_same_dice(dice, &reread);
    assert_eq!(dice.to_builder().build().as_ref(), Ok(dice));
    let (mut recorded, mut unrecorded) = (Sfc32::from_text("twin"), Sfc32::from_text("twin"));
    for length in [0, 12, 40] {
        let mut faces = Vec::new();
        let total = dice.total_with_faces(&mut recorded.clone(), |face| faces.push(face));
        let roll = dice.roll(&mut recorded);
        assert!(roll.total() == total && roll.faces().eq(faces), "{roll}");
        assert_eq!((roll.total(), &recorded), (dice.total(&mut unrecorded), &unrecorded));
        assert!(dice.range().contains(&roll.total()), "{roll}");
        assert!(roll.throws().map(|throw| throw.face()).eq(roll.faces()), "{roll}");
        let (line, short, total) =
            (roll.to_string(), roll.text_within(length), roll.total().to_string());
        assert_eq!(printable(&line), line);
        assert!(roll.is_words() || short.contains(&total), "{short}");
        assert!(
            roll.is_words() || short.encode_utf16().count() <= length.max(total.len()),
            "{short}"
        );
        assert_eq!(short == line, line.encode_utf16().count() <= length, "{short}");
    }
}

fn check_refusal(
    text: &str,
    error: &NotationError,
    parse: fn(&str) -> Result<Dice, NotationError>,
) {
    assert!(text.get(error.span()).is_some(), "{error:?}");
    assert!(error.annotated().to_string().lines().all(|line| printable(line) == line), "{error:?}");
    let quoted: Vec<_> = error.hint().unwrap_or("").split('`').skip(1).step_by(2).collect();
    assert_eq!(quoted, error.suggestions());
    assert!(quoted.iter().all(|suggestion| parse(suggestion).is_ok()), "{error:?}");
}

fn check(text: &str) {
    let everyday = text.parse::<Dice>();
    match &everyday {
        Ok(dice) => check_dice(dice),
        Err(error) => check_refusal(text, error, str::parse),
    }
    match Dice::parse_strict(text) {
        Ok(strict) => {
            // Everyday may doubt the text, but never reads it as another roll.
            let stored = |text: &str| Dice::parse_stored(text, &Limits::EVERYDAY).unwrap();
            assert_eq!(everyday.unwrap_or_else(|_| stored(text)), strict);
            assert_same_dice(&strict, &stored(text));
            assert_eq!(stored(&strict.to_string()), strict);
        }
        Err(error) => check_refusal(text, &error, Dice::parse_strict),
    }
}

#[test]
fn equal_dice_are_the_same_roll_however_spelled() {
    ["0-0-0-2d6", "(0-5)*d6", "d6*2+(d4-(1+2)+d8)", "2*(3*(d6*4))", "9*(9*0)*d6"]
        .into_iter()
        .for_each(check);
    let dice = ["d6+d6", "2d6", "0-0-d6", "-d6", "2d6#a"].map(|text| text.parse::<Dice>().unwrap());
    assert_eq!(std::collections::HashSet::from(dice.clone()).len(), 3);
    assert_ne!(dice[0], dice[4]);
    let [strict, everyday] = [Dice::parse_strict("150+2d6").unwrap(), "150+2d6".parse().unwrap()];
    assert_eq!(strict.hold(&[None; 2]).unwrap(), everyday.hold(&[None; 2]).unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn generated_notation(text in notation()) {
        check(&text);
    }

    #[test]
    fn damaged(text in damaged_notation()) {
        check(&text);
    }

    #[test]
    fn any_text(text in ".{0,30}") {
        check(&text);
    }
}
