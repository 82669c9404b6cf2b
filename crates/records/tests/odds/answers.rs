use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use evenhand_dice::{Budget, Dice};
use evenhand_records::odds::{
    Answer, Comparison, Error, Format, Measure, Question, Report, Request, Sweep, write_csv,
    write_json,
};
use evenhand_records::text::Destination;
use serde_json::{Value, json};

use crate::{answer, approximate, given};

fn json_of(answer: Answer, request: &Request) -> Value {
    let mut bytes = Vec::new();
    write_json(&mut bytes, [Ok::<_, ()>(Report::new(answer, request).unwrap())]).unwrap();
    serde_json::from_slice::<Value>(&bytes).unwrap()["odds"][0].take()
}

fn csv_of(answer: Answer, request: &Request) -> String {
    let (mut bytes, report) = (Vec::new(), Report::new(answer, request).unwrap());
    write_csv(&mut bytes, request, [report], Destination::File).unwrap();
    String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
}

#[test]
fn only_the_certain_is_100_percent_and_only_the_impossible_0() {
    for (notation, at_most, percentage) in [
        ("1d6", 0, "0%"),
        ("1d6", 6, "100%"),
        ("1d200001", 1, "<0.001%"),
        ("1d200000", 1, "0.001%"),
        ("1d2000", 1998, "99.9%"),
        ("1d2000", 1999, "99.95%"),
        ("1d100000", 99_999, "99.999%"),
        ("1d200000", 199_999, ">99.999%"),
        ("2000d2kl1", 1, ">99.999%"),
        ("2000d2kh1", 1, "<0.001%"),
    ] {
        let chance = answer(notation).total().chance(Question::at_most(at_most));
        assert_eq!(chance.percentage, percentage, "{notation} at most {at_most}");
    }
}

#[test]
fn a_chance_too_small_for_a_double_is_not_shown_as_0_percent() {
    let answer = approximate("700d7");
    let rows: Vec<_> = answer.total().rows().collect();
    let texts = |place: usize| {
        [&rows[place].exactly, &rows[place].at_least, &rows[place].at_most]
            .map(|it| &*it.percentage)
    };
    assert_eq!(rows[0].exactly.probability, 0.0);
    assert_eq!(texts(0), ["<0.001%", "100%", "<0.001%"]);
    assert_eq!(texts(1), ["<0.001%", ">99.999%", "<0.001%"]);
    assert_eq!(texts(rows.len() - 1), ["<0.001%", "<0.001%", "100%"]);
    assert_eq!(answer.total().chance(Question::at_most(699)).percentage, "0%");
}

#[test]
fn rows_agree_with_the_dice_library() {
    for notation in ["4d6dl1", "1d6*3-1d4", "2d4!", "3dF"] {
        let answer = answer(notation);
        let odds = answer.total().exact().unwrap();
        assert_eq!(answer.total().rows().count(), odds.counts().len());
        for row in answer.total().rows() {
            let expected =
                [odds.chance(row.total), odds.at_least(row.total), odds.at_most(row.total)];
            let found = [row.exactly, row.at_least, row.at_most];
            assert_eq!(found.map(|it| it.probability), expected.map(|it| it.to_f64()));
        }
    }
}

#[test]
fn luck_is_put_in_words() {
    for (notation, total, text) in [
        ("2d6", 2, "the lowest possible total, in 2.78% of rolls"),
        ("1d20", 20, "the highest possible total, in 5% of rolls"),
        ("1d20", 6, "25% of rolls are lower, and 70% are higher"),
        ("1d1", 1, "the only possible total"),
        ("1d6*2", 3, "this total cannot be thrown"),
        ("1d6", i64::MIN, "this total cannot be thrown"),
    ] {
        assert_eq!(answer(notation).total().luck(total).text, text);
    }
}

#[test]
fn a_long_range_that_is_mostly_impossible_lists_only_its_possible_totals() {
    let request = Request { cumulative: true, ..Request::new(Format::Json) };
    let long = json_of(answer("1d2*100000"), &request);
    let possible = json!({
        "totals": [100_000, 200_000], "probabilities": [0.5, 0.5], "atLeast": [1, 0.5],
        "atMost": [0.5, 1], "outcomes": "2", "counts": ["1", "1"],
    });
    assert_eq!((&long["possible"], long.get("probabilities")), (&possible, None));
    let short = json_of(answer("1d2*2"), &request);
    assert_eq!((&short["atLeast"], short.get("possible")), (&json!([1, 0.5, 0.5]), None));

    let lines = |notation| csv_of(answer(notation), &Request::new(Format::Csv)).lines().count();
    assert_eq!([lines("1d2*100000"), lines("1d2*99999")], [3, 100_001]);
}

#[test]
fn a_long_notation_on_every_row_is_refused_before_it_is_written() {
    let padded = format!("1d1000000+1d[0,{}] # {}", ["0"; 400].join(","), "é".repeat(200));
    let refusal = Report::new(answer(&padded), &Request::new(Format::Csv)).unwrap_err();
    assert!(matches!(refusal, Error::Output(cost) if cost.seconds() > Some(4)), "{refusal}");
}

#[test]
fn every_question_is_answered() {
    let questions = vec![Question::at_least(3), Question::at_least(4), Question::at_most(1)];
    let request = |format| Request { questions: questions.clone(), ..Request::new(format) };
    assert_eq!(
        csv_of(answer("-1d4+5"), &request(Format::Csv)),
        "notation,at_least,at_most,chance,numerator,denominator\n\
         '-1d4+5,3,,0.5,1,2\n'-1d4+5,4,,0.25,1,4\n'-1d4+5,,1,0.25,1,4\n"
    );
    let last = json!({
        "measure": "at-most", "total": 1, "numerator": "1", "denominator": "4", "probability": 0.25,
    });
    assert_eq!(json_of(answer("1d4"), &request(Format::Json))["chances"][2], last);
}

#[test]
fn the_cost_in_a_refusal_is_enough() {
    for notation in ["200d100", "2d100000", "3d100r<50!>50", "1d300*1d300", "30d100kh15"] {
        let (dice, steps, bytes) = (notation.parse::<Dice>().unwrap(), 100_000, 50_000);
        let cost =
            Answer::work_out(&dice, &mut Budget::new(steps, bytes)).unwrap_err().cost().unwrap();
        let mut raised = Budget::new(cost.steps.unwrap_or(steps), cost.bytes.unwrap_or(bytes));
        assert_eq!(Answer::work_out(&dice, &mut raised).err(), None, "{notation} with {cost:?}");
    }
}

#[test]
fn cancelled_work_is_not_tried_again_in_doubles() {
    let flag = AtomicBool::new(true);
    let answer =
        Answer::work_out(&"9d9".parse().unwrap(), &mut Budget::default().with_cancel_flag(&flag));
    assert_eq!(answer.unwrap_err(), Error::Cancelled);

    // A flag would stop a second attempt too. This stops only the first.
    let mut replies = [ControlFlow::Break(())].into_iter();
    let mut stop_once = |_| replies.next().unwrap_or(ControlFlow::Continue(()));
    let mut budget = Budget::default().with_stoppable_progress(&mut stop_once);
    let answer = Answer::work_out(&"500d20".parse().unwrap(), &mut budget);
    assert_eq!(answer.err(), Some(Error::Cancelled));
}

fn compared(answers: &[Answer]) -> Comparison {
    Comparison::new(answers, Measure::Exactly, Request::ROWS, Budget::STEPS).unwrap()
}

#[test]
fn contests_agree_with_the_odds_of_the_difference() {
    let rolls = ["2d6", "1d12", "1d4*3", "1d4!-2"];
    let contests = compared(&rolls.map(answer)).contests;
    assert_eq!(contests.len(), 6);
    for contest in contests {
        let difference = answer(&format!("({})-({})", rolls[contest.first], rolls[contest.second]));
        let luck = difference.total().luck(0);
        assert_eq!(
            [contest.first_wins, contest.tie, contest.second_wins],
            [luck.higher, luck.same, luck.lower]
        );
    }
}

#[test]
fn a_contest_in_doubles_is_never_certain_by_rounding() {
    let contest = |other| compared(&[approximate("700d7"), answer(other)]).contests.remove(0);
    assert_eq!(contest("1d2+699").first_wins.percentage, ">99.999%");
    assert_eq!(contest("1d699").first_wins.percentage, "100%");
}

#[test]
fn a_comparison_keeps_within_its_limits() {
    let new =
        |answers: &[Answer], steps| Comparison::new(answers, Measure::AtLeast, usize::MAX, steps);
    assert_eq!(new(&[], Budget::STEPS), Err(Error::Rolls(0)));
    assert_eq!(new(&vec![answer("1d2"); 13], Budget::STEPS), Err(Error::Rolls(13)));
    let answers = ["1d100", "1d50"].map(answer);
    let needed = new(&answers, 1000).unwrap_err().cost().unwrap().steps.unwrap();
    let whole = new(&answers, needed).unwrap();
    assert_eq!((whole.rows.len(), whole.has_more_rows), (100, false));
    assert!(compared(&answers).has_more_rows);
}

#[test]
fn a_sweep_has_a_row_for_each_value() {
    let mut sweep = Sweep::new("n", 1..=3, &[]).unwrap();
    sweep.add("(@n)d6", given("(@n)d6")).unwrap();
    assert_eq!(sweep.add("refused", |given| Err::<Answer, _>(given[0].1)), Err(1));
    assert_eq!(
        sweep.to_string(),
        "     (@n)d6\n  n    mean\n  1     3.5\n  2       7\n  3    10.5\n"
    );
    for (low, high) in [(2, 1), (0, 1000), (i64::MIN, i64::MAX)] {
        assert_eq!(Sweep::new("n", low..=high, &[]), Err(Error::SweepRange));
    }
}

#[test]
fn a_refused_value_leaves_the_rest_of_a_sweep() {
    let mut sweep = Sweep::new("n", -1..=1, &[]).unwrap();
    sweep.add("d", given("d(abs(@n))")).unwrap();
    let note = "d: Refused where n is 0: “d(abs(@n))”: a die needs at least one side";
    let table = "            d\n   n     mean\n  -1        1\n   0  refused\n   1        1\n";
    assert_eq!(sweep.to_string(), format!("{table}  {note}\n"));
    // The line has no piece that passes over the refused value.
    let svg = sweep.chart().unwrap();
    let line = svg.split(r#"stroke-dasharray="none" d=""#).nth(2).unwrap().split('"').next();
    assert_eq!(line.map(|it| (it.matches('M').count(), it.contains('L'))), Some((2, false)));

    let mut sweep = Sweep::new("n", 0..=99, &[]).unwrap();
    let odds_for =
        |it: &[(&str, i64)]| if it[0].1 == 0 { Ok(answer("d2")) } else { Err(it[0].1 / 2) };
    sweep.add("d", odds_for).unwrap();
    assert_eq!(sweep.notes()[1], "d: Refused where n is 2, and in 1 more: 1");
    assert_eq!(sweep.notes()[5..], ["d: Refused in 90 more, for other causes."]);
}

#[test]
fn a_sweep_knows_each_side_by_its_text() {
    let mut sweep = Sweep::new("n", 0..=1, &[]).unwrap();
    let odds_for = |it: &[(&str, i64)]| {
        let answer = answer(["d[a,b{3}]", "d[c,a]"][it[0].1 as usize]);
        Ok::<_, String>(answer.distributions().to_vec())
    };
    sweep.add("d", odds_for).unwrap();
    let mut csv = Vec::new();
    sweep.write_csv(&mut csv, Destination::File).unwrap();
    let expected = "n,a in d: mean,b in d: mean,c in d: mean\r\n0,0.25,0.75,\r\n1,0.5,,0.5\r\n";
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}

#[test]
fn a_grid_has_the_odds_of_each_pair() {
    let questions = [Question::exactly(3), Question::at_most(2)];
    let mut grid = Sweep::new("n", 1..=3, &questions).unwrap().across("s", 2..=5).unwrap();
    grid.add("roll", given("(@n)d(@s)")).unwrap();
    assert_eq!(grid.columns.len(), 8);
    for (column, n) in grid.columns.iter().flat_map(|column| [1, 2, 3].map(|n| (column, n))) {
        let alone = answer(&format!("{n}d{}", column.across.unwrap()));
        let chance = alone.total().chance(column.question.unwrap());
        assert_eq!(column.figures[n - 1].value, Some(chance.probability));
    }
    let across = |high| Sweep::new("n", 1..=100, &[]).unwrap().across("s", 1..=high).map(drop);
    assert_eq!([across(100), across(101)], [Ok(()), Err(Error::SweepPairs(10_100))]);
}

#[test]
fn a_side_with_no_copies_has_no_bar() {
    let report = Report::new(answer("d[a{0},b{2}]"), &Request::new(Format::Text)).unwrap();
    assert_eq!(report.to_string().lines().nth(1), Some("  a       0%"));
}

#[test]
fn dice_that_show_words_have_the_odds_of_each_side() {
    let text = |roll| Report::new(answer(roll), &Request::new(Format::Text)).unwrap().to_string();
    assert_eq!(
        text("d[Yes,No,No,No]"),
        format!(
            "1d[Yes,No,No,No]\n  Yes      25%  {}\n  No       75%  {}\n",
            "#".repeat(10),
            "#".repeat(30)
        )
    );
    let sides = &json_of(answer("2d[a,b]+1d[a,a]+1d[b,c,c]"), &Request::new(Format::Json))["sides"];
    let found =
        [0, 1, 2].map(|it| json!([sides[it]["side"], sides[it]["min"], sides[it]["expected"]]));
    assert_eq!(json!(found), json!([["a", 1, 2], ["b", 0, 4.0 / 3.0], ["c", 0, 2.0 / 3.0]]));
    assert_eq!(sides[0]["probabilities"], json!([0.25, 0.5, 0.25]));
    let request = Request { questions: vec![Question::at_least(1)], ..Request::new(Format::Csv) };
    assert!(csv_of(answer("3d[a,b]"), &request).ends_with("\"b in 3d[a,b]\",1,0.875,7,8\n"));
}

#[test]
fn words_under_a_rule_have_the_odds_of_each_side() {
    for (roll, expected) in [
        ("(1d4)d[Ruby,Opal]", &[("Ruby", 1.25), ("Opal", 1.25)][..]),
        ("2*d[a,b]-d[a,c]", &[("a", 1.0), ("b", 0.5), ("c", 0.5)]),
        ("if(1d4=1,d[Ruby,Opal],d[Vase,Opal])", &[("Ruby", 0.125), ("Opal", 0.5), ("Vase", 0.375)]),
        ("let @w=d[a,b]; if(count(@w,=a)=1,@w,d[b,c])", &[("a", 0.5), ("b", 0.25), ("c", 0.25)]),
    ] {
        let answer = answer(roll);
        let sides = answer.distributions().iter();
        let means = sides.map(|odds| (odds.side().unwrap(), odds.summary().expected));
        assert_eq!(Vec::from_iter(means), expected, "{roll}");
    }
}

#[test]
fn a_set_is_headed_as_one_roll() {
    let report = |format| Report::new(answer("6#1d2 # luck"), &Request::new(format)).unwrap();
    let note = "These are the odds of one roll, not of all 6.";
    let text = report(Format::Text).to_string();
    assert!(text.starts_with("1d2 # luck\n  range 1 to 2") && text.contains(note), "{text}");
    let mut json = Vec::new();
    evenhand_records::odds::write_json(&mut json, [Ok::<_, ()>(report(Format::Json))]).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(json["odds"][0]["notation"], "6#1d2 # luck");
    assert_eq!(json["odds"][0]["notes"][0], note);
}

#[test]
fn the_sides_of_one_roll_have_no_contest() {
    let answers = [answer("3d[Hit,Miss]"), answer("1d4")];
    let comparison = Comparison::new(&answers, Measure::Exactly, 40, u64::MAX).unwrap();
    assert!(comparison.contests.iter().map(|it| (it.first, it.second)).eq([(0, 2), (1, 2)]));
}

#[test]
fn a_cap_that_is_often_reached_is_named() {
    for (notation, chance) in [
        ("1d10!>=2", Some(" in 34.9% ")),
        ("1d2!", None),
        ("2d2!", Some(" in 0.195% ")),
        ("1d2!+1d2!!", Some(" in 0.195% ")),
        ("100d6!", None),
        // Three throws in four end on a 2.
        ("1d2ro1!", Some(" in 5.63% ")),
        ("1d2{2:3}!", Some(" in 5.63% ")),
        ("(1d2)d2!", Some(" in up to 0.195% ")),
    ] {
        let notes = answer(notation).total().summary().notes;
        assert_eq!(notes.len(), usize::from(chance.is_some()), "{notation}");
        assert!(chance.is_none_or(|chance| notes[0].contains(chance)), "{notation}: {notes:?}");
    }
}

#[test]
fn the_cap_is_named_wherever_the_figures_are() {
    let answers = [answer("1d10!>=2"), answer("1d6")];
    let mut sweep = Sweep::new("n", 2..=9, &[]).unwrap();
    sweep.add("1d10!>=@n", given("1d10!>=@n")).unwrap();
    let question = Request { questions: vec![Question::at_least(9)], ..Request::new(Format::Text) };
    for shown in [
        Report::new(answers[0].clone(), &question).unwrap().to_string(),
        Comparison::new(&answers, Measure::Exactly, 40, u64::MAX).unwrap().to_string(),
        evenhand_records::odds::chart(&answers, Measure::Exactly).unwrap(),
        sweep.to_string(),
        sweep.chart().unwrap(),
    ] {
        assert_eq!(shown.matches("10 extra dice in 34.9%").count(), 1, "{shown}");
    }
}
