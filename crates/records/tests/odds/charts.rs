use evenhand_records::odds::{Measure, Sweep, chart};

use crate::{answer, given};

fn svg(rolls: &[&str], measure: Measure) -> String {
    chart(&Vec::from_iter(rolls.iter().map(|roll| answer(roll))), measure).unwrap()
}

/// What a reader sees, in the order drawn.
fn words(svg: &str) -> Vec<&str> {
    let contents = svg.split('>').filter_map(|part| Some(part.split_once('<')?.0.trim()));
    contents.filter(|words| !words.is_empty()).collect()
}

#[test]
fn a_lone_roll_has_labelled_bars() {
    insta::assert_snapshot!(svg(&["2d2"], Measure::Exactly));
}

#[test]
fn several_rolls_have_lines_and_marks() {
    insta::assert_snapshot!(svg(&["1d2", "1d3"], Measure::AtLeast));
}

#[test]
fn a_label_stays_text() {
    let svg = svg(&["1d2 # </text><script>&\u{202e}\u{ffff}"], Measure::Exactly);
    assert!(
        words(&svg).contains(&"1d2 # &lt;/text&gt;&lt;script&gt;&amp;\\u{202e}\u{fffd}"),
        "{svg}"
    );
    assert!(!svg.contains("<script") && !svg.contains(['\u{202e}', '\u{ffff}']), "{svg}");
}

#[test]
fn a_bar_is_not_certain_by_rounding() {
    let svg = svg(&["60d2kh1"], Measure::Exactly);
    assert!(words(&svg).contains(&"&gt;99.999%") && words(&svg).contains(&"&lt;0.001%"), "{svg}");
}

#[test]
fn a_hidden_tail_is_named() {
    let footnote = |roll| words(&svg(&[roll], Measure::Exactly)).last().map(|&it| it.to_owned());
    assert_eq!(footnote("3d6!").unwrap(), "Not shown: totals above 43 (0.039%)");
    assert_eq!(footnote("1d10000").unwrap(), "Total");
}

#[test]
fn any_odds_make_a_small_chart_of_finite_numbers() {
    let rolls =
        ["1d1", "1d1-1", "1d300000", "-1d6*1000000000*1000000", "1d100*1d100", "1d[0,1,1000000]"];
    for measure in [Measure::Exactly, Measure::AtLeast, Measure::AtMost] {
        for rolls in rolls.chunks(1).chain([&rolls[..]]) {
            let svg = svg(rolls, measure);
            assert!(
                svg.len() < 50_000 && !svg.contains("NaN") && !svg.contains("inf"),
                "{rolls:?}"
            );
        }
    }
}

#[test]
fn a_sweep_of_means_can_go_below_zero() {
    let mut sweep = Sweep::new("n", -3..=1, &[]).unwrap();
    sweep.add("1d2+@n", given("1d2+@n")).unwrap();
    let svg = sweep.chart().unwrap();
    assert_eq!(words(&svg)[4..11], ["-2", "-1", "0", "1", "2", "3", "Mean"]);
}

#[test]
fn one_die_of_words_has_a_bar_for_each_side() {
    let svg = svg(&["d[<a>,b,b,b]"], Measure::Exactly);
    assert!(words(&svg).ends_with(&["25%", "75%", "&lt;a&gt;", "b", "Side"]), "{svg}");
}

#[test]
fn a_long_roll_keeps_its_label_in_the_legend() {
    let svg = svg(&[&format!("1d[{}] # sword", ["1,2"; 50].join(","))], Measure::Exactly);
    assert!(
        words(&svg).iter().any(|it| it.starts_with("1d[1,2") && it.ends_with("# sword")),
        "{svg}"
    );
}

#[test]
fn a_line_lies_on_the_axis_over_impossible_totals() {
    for (roll, is_possible) in [
        ("2*1d3", &[true, false, true, false, true][..]),
        ("1d[0,5,6]", &[true, false, false, true, true]),
    ] {
        let svg = svg(&[roll, "1d2"], Measure::Exactly);
        // The first two lines are the legend's.
        let path = svg.split(r#"stroke-dasharray="none" d="M"#).nth(3).unwrap();
        let points = path.split('"').next().unwrap().split('L');
        let heights = Vec::from_iter(points.map(|point| point.split_once(' ').unwrap().1));
        let axis = "374.0";
        assert_eq!(Vec::from_iter(heights.iter().map(|&y| y != axis)), is_possible, "{heights:?}");
    }
}

#[test]
fn a_sweep_may_run_to_either_end_of_the_integers() {
    for values in [i64::MIN..=i64::MIN + 99, i64::MAX - 99..=i64::MAX] {
        let mut sweep = Sweep::new("unused", values, &[]).unwrap();
        sweep.add("1d6", |_| Ok::<_, String>(answer("1d6"))).unwrap();
        assert!(sweep.chart().unwrap().contains("9223372036854775800</text>"));
    }
}
