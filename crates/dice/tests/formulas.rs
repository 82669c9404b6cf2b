//! Formulas that use the results of earlier rolls, and messages with blanks.

use evenhand_dice::{Dice, Formula, Insert, Limits, Message, Names, Sfc32, Thrown, Values, Worked};

/// `@p` is a result, and `@n` is 2.
struct Known(Thrown, Values);

impl Names for Known {
    fn result(&self, name: &str) -> Option<&Thrown> {
        (name == "p").then_some(&self.0)
    }

    fn number(&self, name: &str) -> Option<i64> {
        (name == "n").then_some(2)
    }

    fn values(&self) -> &Values {
        &self.1
    }
}

fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

/// With 1, 2, 1 and 5 as `@p`.
fn worked(text: &str) -> Result<String, String> {
    let roll = "4d6".parse::<Dice>().unwrap().roll(&mut Sfc32::from_text("table"));
    let values = Values::new().with("p", 100).with("n", 100).with("axe", "1d8+@p");
    match formula(text).work_out(&Known(Thrown::of(&roll), values)) {
        Ok(Worked::Dice(dice)) => Ok(dice.to_string()),
        Ok(Worked::Value(value)) => Ok(format!("{} {:?}", value.total(), value.holds())),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn results_and_answers_are_typed_in_as_numbers() {
    for (text, expected) in [
        ("@p+@n", "11 None"),
        ("matches(@p) = @n", "1 Some(true)"),
        ("highest(@p,@n) > 2", "0 Some(false)"),
        ("(count(@p,>=@n))d4+@p", "2d4+9"),
        ("@axe", "1d8+100"),
    ] {
        assert_eq!(worked(text).as_deref(), Ok(expected), "{text}");
    }
    for text in ["@other", "@p/2", "highest(@n)", "(@p*10000)d6"] {
        assert!(worked(text).is_err(), "{text}");
    }
    assert!("3#1d6".parse::<Formula>().is_err());
}

#[test]
fn a_given_number_past_the_limit_is_refused() {
    struct Given(i64);
    impl Names for Given {
        fn number(&self, _: &str) -> Option<i64> {
            Some(self.0)
        }
    }
    for number in [i64::MIN, i64::MAX, (1 << 53) + 1] {
        for text in ["@n", "-@n", "abs(@n)", "@n*@n*@n", "1d6+@n", "1d6-@n", "(@n)d6", "4d6kh@n"] {
            assert!(formula(text).work_out(&Given(number)).is_err(), "{text} with {number}");
        }
    }
    assert!(formula("-@n").work_out(&Given(1 << 53)).is_ok());
    assert!(formula("@n*@n*@n").work_out(&Given(1 << 53)).is_err());
}

#[test]
fn counts_of_a_result_can_stand_inside_one_another() {
    let nested = |pool| format!("count({pool},>").repeat(40) + "@a" + &")".repeat(40);
    let written = format!("let @a=1d6; {}", nested("{2#1,1#2,1#5}"));
    assert_eq!(worked(&format!("let @a=1d6; {}", nested("@p"))), Ok(written));
}

#[test]
fn a_formula_tells_what_it_reads() {
    let texts = |parts: Vec<Formula>| Vec::from_iter(parts.iter().map(Formula::to_string));
    let attack = formula("if(@p>3,count(@q,=1),1d6+@p)");
    assert!(attack.names().eq(["p", "q", "p"]));
    assert!(attack.has_dice() && attack.dice().is_none() && !attack.is_comparison());
    assert_eq!(texts(attack.parts(&|name| name == "p")), ["@p>3", "@p"]);
    let sum = formula("2*@p-1+@p-@q+@p");
    assert_eq!(texts(sum.parts(&|name| name == "p")), ["2*@p-1+@p", "@p"]);
    assert_eq!(texts(attack.questions()), ["count(@q,=1)"]);
    assert!(formula("(@p)").is_name() && formula("@p>1 or @p<0").is_comparison());
    assert_eq!(formula("@p+1").size(), 4);
}

#[cfg(feature = "odds")]
#[test]
fn the_results_of_a_roll_give_the_odds_of_the_same_rule() {
    use std::collections::BTreeMap;

    use evenhand_dice::{BigUint, Needs, Ratio};

    for pool in ["3d4", "4d3kh2", "{1d4,1d6}", "3d4>=3", "(1d2)d4", "3d[a=1,b=1,c=3]"] {
        for text in ["@p", "count(@p,>=@n)*@p", "matches(@p)+run(@p)", "count(@p,>lowest(@p))"] {
            let (dice, mut needs) = (pool.parse::<Dice>().unwrap(), Needs::default());
            let values = Values::new().with("n", 2);
            formula(text).add_needs(("p", &dice), &values, &|name| name == "n", &mut needs);
            let mut counts = BTreeMap::<i64, BigUint>::new();
            for (result, count) in dice.results(&needs, &mut Default::default()).unwrap() {
                let worked = formula(text).work_out(&Known(result, Values::new())).unwrap();
                let Worked::Value(value) = worked else { panic!("{text} has no dice") };
                *counts.entry(value.total()).or_default() += count;
            }
            let rule = format!("let @p = {pool}; {text}");
            let odds = Dice::parse_with(&rule, &values, &Limits::EVERYDAY).unwrap().odds().unwrap();
            let all: BigUint = counts.values().sum();
            for (total, count) in counts {
                assert_eq!(Ratio::new(count, all.clone()), odds.chance(total), "{rule}: {total}");
            }
        }
    }
}

#[test]
fn blanks_are_filled_in_their_turn() {
    let (text, is_blank) = ("[[1d6]] [[?]] [[1d8]]", &mut |inside: &str| inside == "?");
    let message = Message::parse_with_blanks(text, &Values::new(), &Limits::EVERYDAY, is_blank);
    let (message, mut stream) = (message.unwrap(), Sfc32::from_text("table"));
    assert_eq!(&text[message.blanks()[0].clone()], "[[?]]");
    assert!(message.roll(&mut stream.clone()).to_string().starts_with("1 [[?]] "));

    let reply = message.roll_and_fill(&mut stream, |_, rng| {
        let rolls = vec!["1d4".parse::<Dice>()?.roll(rng)];
        Ok::<_, evenhand_dice::NotationError>(Insert { text: "*".into(), rolls, workings: vec![] })
    });
    let reply = reply.unwrap();
    assert!(reply.rolls().map(|roll| roll.dice().to_string()).eq(["1d6", "1d4", "1d8"]));
    assert!(reply.markdown(2000).contains(r" **\*** "));
}
