//! Odds as an SVG chart: which totals are shown, and what the chart says about them.

mod axis;
mod marks;
mod plot;

use std::ops::RangeInclusive;

pub(super) use self::plot::{NARROW_WIDTH, Plot, Series, Style, USUAL_WIDTH, Unit};
use super::comparison::side_by_side;
use super::notes::named_notes;
use super::number::percentage;
use super::{Answer, Chance, Distribution, Error, Measure, Question, sides};

/// No series has more points than this, which is about one for every two pixels.
const MOST_POINTS: i64 = 320;
/// A range of up to this many integers is shown whole.
pub(super) const SHORT_RANGE: u64 = 41;
/// A longer range loses each tail that has less than this chance, and is too low to be seen.
const HIDDEN_TAIL: f64 = 0.0005;
/// A bar this much lower than the highest is about a pixel high.
const HIDDEN_HEIGHT: f64 = 0.004;

/// One chart of all these rolls, as an SVG document of at most about 100 kB.
///
/// It brings its own white background, and has no script, style sheet or link.
///
/// ```
/// use evenhand_records::odds::{Answer, Measure, chart};
///
/// let answer = Answer::work_out(&"2d6".parse()?, &mut Default::default())?;
/// assert!(chart(&[answer], Measure::Exactly)?.starts_with("<svg "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// There are no rolls, or more than [`MOST_ROLLS`](super::MOST_ROLLS).
pub fn chart(answers: &[Answer], measure: Measure) -> Result<String, Error> {
    Ok(plot(answers, measure)?.to_string())
}

/// The same [`chart`], laid out for a phone.
///
/// # Errors
///
/// As for [`chart`].
pub fn narrow_chart(answers: &[Answer], measure: Measure) -> Result<String, Error> {
    Ok(Plot { width: NARROW_WIDTH, ..plot(answers, measure)? }.to_string())
}

fn plot(answers: &[Answer], measure: Measure) -> Result<Plot, Error> {
    if let [answer] = answers
        && let Some(sides) = answer.sides_of_one_die().filter(|it| it.len() < SHORT_RANGE as usize)
    {
        return Ok(plot_of_sides(answer.total(), sides));
    }
    let rolls = side_by_side(answers)?;
    let counts_sides = rolls.iter().all(|roll| roll.side().is_some());
    let counts_successes = answers.iter().all(|answer| answer.dice().counts_successes());
    let (x_title, noun) = match (counts_sides, counts_successes) {
        (true, _) if answers.iter().any(|answer| sides::has_symbols(answer.dice())) => {
            ("Times that the symbol shows", "count")
        }
        (true, _) => ("Dice that show the side", "count"),
        (_, true) => ("Successes", "count"),
        _ => ("Total", "total"),
    };
    let notes = answers.iter().map(|answer| (answer.total().name(), answer.total().notes()));
    let mut plot = plot_of_totals(&rolls, measure, x_title, noun);
    plot.footnotes.extend(named_notes(notes));
    Ok(plot)
}

/// A plot of at least one distribution. `noun` is what one of its totals is called.
pub(super) fn plot_of_totals(
    rolls: &[&Distribution],
    measure: Measure,
    x_title: &str,
    noun: &str,
) -> Plot {
    let shown = rolls.iter().map(|roll| visible_range(roll).into_inner());
    let (low, high) = shown.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    // How many integers one point stands for.
    let stride = (high - low) / MOST_POINTS + 1;

    let series = rolls.iter().map(|roll| {
        let summary = roll.summary();
        let approximate = if summary.exact { "" } else { ", approximate" };
        Series {
            note: match roll.chance_of_yes() {
                Some(yes) => format!("yes {}{approximate}", yes.percentage),
                None => format!("mean {}{approximate}", summary.expected_text),
            },
            name: summary.name,
            points: match measure {
                Measure::Exactly if rolls.len() == 1 => peaks(roll, low..=high, stride),
                Measure::Exactly => with_zeros(&peaks(roll, low..=high, stride), low, stride),
                _ => samples(roll, measure, low..=high, stride),
            },
        }
    });
    let series: Vec<_> = series.collect();

    let title = match measure {
        Measure::Exactly => format!("Chance of each {noun}"),
        _ => format!("Chance of {measure} each {noun}"),
    };
    let style = match rolls[..] {
        [lone] if measure == Measure::Exactly || high.abs_diff(low) < SHORT_RANGE => {
            let chances = lone.ratios(measure, series[0].points.iter().map(|point| point.0));
            Style::Bars(chances.map(|chance| percentage(&chance)).collect())
        }
        _ => Style::Lines,
    };
    Plot {
        width: USUAL_WIDTH,
        title,
        x_title: x_title.to_owned(),
        y_title: "Chance",
        unit: Unit::Chance,
        style,
        categories: Vec::new(),
        series,
        footnotes: hidden_tails(rolls, low, high).into_iter().collect(),
    }
}

fn plot_of_sides(die: &Distribution, sides: Vec<(&str, Chance)>) -> Plot {
    let points = (0..).zip(sides.iter().map(|(_, chance)| chance.probability)).collect();
    let labels = sides.into_iter().map(|(side, chance)| (side.to_owned(), chance.percentage));
    let (categories, percentages) = labels.unzip();
    Plot {
        width: USUAL_WIDTH,
        title: "Chance of each side".to_owned(),
        x_title: "Side".to_owned(),
        y_title: "Chance",
        unit: Unit::Chance,
        style: Style::Bars(percentages),
        categories,
        series: vec![Series { name: die.name().to_owned(), note: String::new(), points }],
        footnotes: die.notes().to_vec(),
    }
}

/// The range, less any long tail that would only squeeze the rest.
fn visible_range(roll: &Distribution) -> RangeInclusive<i64> {
    if roll.width() <= SHORT_RANGE {
        return roll.range();
    }
    let peak = roll.probabilities().map(|(_, chance)| chance).fold(0.0, f64::max);
    let (mut below, mut visible) = (0.0, None);
    for (total, chance) in roll.probabilities() {
        let tail = f64::min(below + chance, 1.0 - below);
        if tail >= HIDDEN_TAIL || chance >= peak * HIDDEN_HEIGHT {
            visible.get_or_insert((total, total)).1 = total;
        }
        below += chance;
    }
    visible.map_or(roll.range(), |(low, high)| low..=high)
}

/// The likeliest of every `stride` totals, which is the outline that drawing them all would give.
fn peaks(roll: &Distribution, shown: RangeInclusive<i64>, stride: i64) -> Vec<(i64, f64)> {
    let column = |total: i64| (total - shown.start()) / stride;
    let mut points: Vec<(i64, f64)> = Vec::new();
    for point in roll.probabilities().filter(|(total, _)| shown.contains(total)) {
        match points.last_mut().filter(|last| column(last.0) == column(point.0)) {
            Some(last) if point.1 > last.1 => *last = point,
            Some(_) => {}
            None => points.push(point),
        }
    }
    points
}

/// Adds a point of no chance at each end of every gap, so that a line lies on the axis over totals
/// that cannot be thrown. Each point stands for `stride` totals, counted from `low`.
fn with_zeros(peaks: &[(i64, f64)], low: i64, stride: i64) -> Vec<(i64, f64)> {
    let column = |total: i64| (total - low) / stride;
    let mut points = Vec::from_iter(peaks.first().copied());
    for pair in peaks.windows(2) {
        let (first, last) = (column(pair[0].0) + 1, column(pair[1].0) - 1);
        if first <= last {
            points.extend([first, last].map(|empty| (low + empty * stride, 0.0)));
        }
        points.push(pair[1]);
    }
    points.dedup();
    points
}

/// A cumulative chance at every `stride` integers, and at the last.
fn samples(
    roll: &Distribution,
    measure: Measure,
    shown: RangeInclusive<i64>,
    stride: i64,
) -> Vec<(i64, f64)> {
    let (mut low, mut high) = shown.into_inner();
    // A line ends where it reaches zero, or the lines of several rolls would pile up on the axis.
    match measure {
        Measure::AtMost => low = low.max(roll.range().start() - 1),
        _ => high = high.min(roll.range().end() + 1),
    }
    let totals = (0..=MOST_POINTS).map(|point| low + point * stride);
    let totals = totals.take_while(|&total| total < high).chain([high]);
    totals.clone().zip(roll.ratios(measure, totals).map(|chance| chance.to_f64())).collect()
}

/// A footnote on the totals that lie outside the chart, if any do.
fn hidden_tails(rolls: &[&Distribution], low: i64, high: i64) -> Option<String> {
    let tails =
        [("below", low, Question::at_most(low - 1)), ("above", high, Question::at_least(high + 1))];
    let tails = tails.into_iter().filter_map(|(word, edge, question)| {
        let chances = rolls.iter().map(|roll| roll.ratio(question));
        let greatest = chances.max().filter(|chance| chance.numerator().bits() > 0)?;
        let bound = if rolls.len() > 1 { " or less" } else { "" };
        Some(format!("{word} {edge} ({}{bound})", percentage(&greatest)))
    });
    let tails = tails.collect::<Vec<_>>().join(" and ");
    (!tails.is_empty()).then(|| format!("Not shown: totals {tails}"))
}
