//! The layout of a chart, and its SVG.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

pub use super::axis::Unit;
use super::axis::{Scale, round_step};
use super::marks::Look;
use crate::odds::columns::short_name;

pub const USUAL_WIDTH: f64 = 720.0;
/// On a phone, the text of a chart of this width is still large enough to read.
pub const NARROW_WIDTH: f64 = 380.0;
const MARGIN: f64 = 20.0;
const PLOT_HEIGHT: f64 = 280.0;
const LINE_HEIGHT: f64 = 20.0;
/// The width of a character at the usual size. It errs on the wide side, since fonts differ.
const CHARACTER: f64 = 7.6;
/// The width of a character in a footnote.
const SMALL_CHARACTER: f64 = 5.8;
/// The room for the sample of a series in the legend.
const SAMPLE_WIDTH: f64 = 34.0;
const WIDEST_BAR: f64 = 72.0;
/// The least distance between two marks on a line.
const MARK_SPACING: f64 = 14.0;
const INK: &str = "#222222";
const FAINT_INK: &str = "#595959";

/// What a chart shows. It is displayed as SVG.
#[derive(Debug)]
pub struct Plot {
    pub width: f64,
    pub title: String,
    pub x_title: String,
    pub y_title: &'static str,
    pub unit: Unit,
    pub style: Style,
    /// Labels that stand in place of 0, 1, 2 and so on along the bottom.
    pub categories: Vec<String>,
    pub series: Vec<Series>,
    pub footnotes: Vec<String>,
}

#[derive(Debug)]
pub enum Style {
    /// With the text above each bar, series by series. It is left out where the bars are thin.
    Bars(Vec<String>),
    Lines,
    /// A line breaks at each integer that has no point.
    LinesWithBreaks,
}

#[derive(Debug)]
pub struct Series {
    pub name: String,
    /// Follows the name in the legend.
    pub note: String,
    /// From left to right.
    pub points: Vec<(i64, f64)>,
}

/// One series in the legend.
struct Entry {
    x: f64,
    y: f64,
    /// On each line, a part of the name and then a part of the note.
    lines: Vec<(String, String)>,
}

impl Entry {
    fn last_y(&self) -> f64 {
        self.y + (self.lines.len() - 1) as f64 * LINE_HEIGHT
    }
}

/// The rectangle in which the series are drawn.
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    scale: Scale,
    low: i64,
    high: i64,
    /// The least distance between two points of a series, along the bottom.
    gap: i64,
}

impl Frame {
    fn bottom(&self) -> f64 {
        self.top + PLOT_HEIGHT
    }

    /// The pixels from one integer to the next. Half a gap stays free at each end.
    fn unit_width(&self) -> f64 {
        (self.right - self.left) / (self.high - self.low + self.gap) as f64
    }

    fn x(&self, value: i64) -> f64 {
        self.left + ((value - self.low) as f64 + self.gap as f64 / 2.0) * self.unit_width()
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom() - self.scale.place(value) * PLOT_HEIGHT
    }
}

impl Display for Plot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let legend = self.legend();
        let frame = self.frame(legend.last().map_or(0.0, Entry::last_y) + 36.0);
        let width = self.width;
        let (foot, footnotes) = (frame.bottom() + self.slant(&frame) + 56.0, self.footnote_lines());
        let height = foot + footnotes.len() as f64 * LINE_HEIGHT;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">"#
        )?;
        let names: Vec<_> = self.series.iter().map(|series| short_name(&series.name)).collect();
        writeln!(f, "<title>{}: {}</title>", escaped(&self.title), escaped(&names.join(", ")))?;
        writeln!(f, r##"<rect width="{width}" height="{height}" rx="8" fill="#ffffff"/>"##)?;
        text(f, (MARGIN, 32.0), r#"font-size="17" font-weight="bold""#, &self.title)?;
        self.draw_legend(f, &legend)?;
        self.draw_upright_axis(f, &frame)?;
        for (index, series) in self.series.iter().enumerate() {
            match &self.style {
                Style::Bars(labels) => {
                    let labels = labels.iter().skip(index * series.points.len());
                    draw_bars(f, &frame, series, labels, (index, self.series.len()))?;
                }
                _ => self.draw_line(f, &frame, series, Look(index))?,
            }
        }
        self.draw_bottom_axis(f, &frame)?;
        let style = format!(r#"font-size="11" fill="{FAINT_INK}""#);
        for (index, line) in footnotes.iter().enumerate() {
            text(f, (MARGIN, foot + 6.0 + index as f64 * LINE_HEIGHT), &style, line)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Plot {
    /// The entries of the legend. They flow like words in a paragraph.
    fn legend(&self) -> Vec<Entry> {
        let room = self.width - 2.0 * MARGIN - SAMPLE_WIDTH;
        let (mut x, mut y) = (MARGIN, 58.0);
        let entries = self.series.iter().map(|series| {
            let name = short_name(&series.name);
            let width = SAMPLE_WIDTH + width(&name) + width(&series.note);
            if x > MARGIN && x + width > self.width - MARGIN {
                (x, y) = (MARGIN, y + LINE_HEIGHT);
            }
            let entry = Entry { x, y, lines: legend_lines(&name, &series.note, room) };
            (x, y) = (x + width + MARGIN, entry.last_y());
            entry
        });
        entries.collect()
    }

    /// The footnotes, broken into lines that fit the chart.
    fn footnote_lines(&self) -> Vec<String> {
        let room = ((self.width - 2.0 * MARGIN) / SMALL_CHARACTER) as usize;
        let mut lines: Vec<String> = Vec::new();
        for footnote in &self.footnotes {
            for (index, word) in footnote.split(' ').enumerate() {
                match lines.last_mut() {
                    Some(line) if index > 0 && line.width() + word.width() < room => {
                        line.extend([" ", word]);
                    }
                    _ => lines.push(word.to_owned()),
                }
            }
        }
        lines
    }

    fn frame(&self, top: f64) -> Frame {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let scale = Scale::new(points().map(|point| point.1), self.unit);
        let widest_label = scale.ticks.iter().map(|(_, label)| width(label)).fold(0.0, f64::max);
        let low = points().map(|point| point.0).min().unwrap_or(0);
        let high = points().map(|point| point.0).max().unwrap_or(0);
        let neighbours = self.series.iter().flat_map(|series| series.points.windows(2));
        let gap = neighbours.map(|pair| pair[1].0 - pair[0].0).min().unwrap_or(1);
        // Where one point stands for many totals, two points can be closer than the rest.
        let gap = gap.max((high - low) / super::MOST_POINTS + 1);
        Frame {
            left: MARGIN + 26.0 + widest_label,
            right: self.width - MARGIN,
            top,
            scale,
            low,
            high,
            gap,
        }
    }

    fn draw_legend(&self, f: &mut Formatter<'_>, legend: &[Entry]) -> fmt::Result {
        for (index, &Entry { x, y, ref lines }) in legend.iter().enumerate() {
            let (look, middle) = (Look(index), y - 4.5);
            let ends = [(x, middle), (x + 26.0, middle)];
            match self.style {
                Style::Bars(_) => {
                    let (colour, top) = (look.colour(), middle - 6.0);
                    writeln!(f, r#"<path fill="{colour}" d="M{x:.1} {top}h26v12h-26z"/>"#)?;
                }
                _ => look.draw(f, [ends], [(x + 13.0, middle)].into_iter())?,
            }
            for (line, (name, note)) in lines.iter().enumerate() {
                writeln!(
                    f,
                    r#"<text x="{:.1}" y="{}">{}<tspan dx="7" fill="{FAINT_INK}">{}</tspan></text>"#,
                    x + SAMPLE_WIDTH,
                    y + line as f64 * LINE_HEIGHT,
                    escaped(name),
                    escaped(note)
                )?;
            }
        }
        Ok(())
    }

    fn draw_line(
        &self,
        f: &mut Formatter<'_>,
        frame: &Frame,
        series: &Series,
        look: Look,
    ) -> fmt::Result {
        let place = |&(x, y): &(i64, f64)| (frame.x(x), frame.y(y));
        // A mark would make an impossible total look like one that can be thrown.
        let is_gap = |point: &(i64, f64)| {
            self.unit == Unit::Chance
                && point.1 == 0.0
                && ![series.points.first(), series.points.last()].contains(&Some(point))
        };
        let is_crowded = frame.gap as f64 * frame.unit_width() < MARK_SPACING;
        let spacing = if is_crowded { 3.0 * MARK_SPACING } else { 0.0 };
        let mut free_from = 0.0;
        let marked =
            series.points.iter().filter(|point| !is_gap(point)).map(place).filter(|&(x, _)| {
                let is_free = x >= free_from;
                if is_free {
                    free_from = x + spacing;
                }
                is_free
            });
        let joins_all = matches!(self.style, Style::Lines);
        let runs = series.points.chunk_by(|left, right| joins_all || left.0 + 1 == right.0);
        look.draw(f, runs.map(|run| run.iter().map(place)), marked)
    }

    fn draw_upright_axis(&self, f: &mut Formatter<'_>, frame: &Frame) -> fmt::Result {
        for (value, label) in &frame.scale.ticks {
            let y = frame.y(*value);
            rule(f, "#e2e2e2", format_args!("M{:.1} {y:.1}H{}", frame.left, frame.right))?;
            text(f, (frame.left - 7.0, y + 4.5), r#"text-anchor="end""#, label)?;
        }
        // A quarter turn about the origin takes (-y, x) to (x, y).
        let place = (-(frame.top + PLOT_HEIGHT / 2.0), MARGIN + 10.0);
        text(f, place, r#"text-anchor="middle" transform="rotate(-90)""#, self.y_title)
    }

    fn draw_bottom_axis(&self, f: &mut Formatter<'_>, frame: &Frame) -> fmt::Result {
        let (bottom, slant) = (frame.bottom(), self.slant(frame));
        rule(f, FAINT_INK, format_args!("M{:.1} {bottom}H{}", frame.left, frame.right))?;
        for (value, label) in self.bottom_ticks(frame) {
            let x = frame.x(value);
            rule(f, FAINT_INK, format_args!("M{x:.1} {bottom}v5"))?;
            if slant > 0.0 {
                let (x, y) = (x + 4.0, bottom + 16.0);
                let turned = format!(r#"text-anchor="end" transform="rotate(-60 {x:.1} {y})""#);
                text(f, (x, y), &turned, &label)?;
                continue;
            }
            // A long label at the end must stay on the page.
            let x = x.min(self.width - width(&label) / 2.0);
            text(f, (x, bottom + 20.0), r#"text-anchor="middle""#, &label)?;
        }
        let middle = frame.left.midpoint(frame.right);
        text(
            f,
            (middle, bottom + slant + 42.0),
            r#"text-anchor="middle""#,
            &short_name(&self.x_title),
        )
    }

    /// The height that the categories take, if they are too wide to stand side by side.
    fn slant(&self, frame: &Frame) -> f64 {
        let widest = self.categories.iter().map(|it| width(&short_name(it))).fold(0.0, f64::max);
        if widest > frame.unit_width() { (widest * 0.85).round() } else { 0.0 }
    }

    fn bottom_ticks(&self, frame: &Frame) -> Vec<(i64, String)> {
        if !self.categories.is_empty() {
            return (0..).zip(self.categories.iter().map(|label| short_name(label))).collect();
        }
        let label_room = width(&frame.low.to_string()).max(width(&frame.high.to_string())) + 12.0;
        let least_step = label_room / frame.unit_width();
        let ticks: Vec<_> = match &self.series[..] {
            [lone] if frame.gap > 1 && frame.gap as f64 >= least_step => {
                lone.points.iter().map(|point| point.0).collect()
            }
            _ => {
                let step = round_step(if least_step > 1.0 { 1.5 * least_step } else { 1.0 });
                let multiples = frame.low.div_euclid(step)..=frame.high.div_euclid(step);
                let values = multiples.filter_map(|multiple| multiple.checked_mul(step));
                values.filter(|&value| value >= frame.low).collect()
            }
        };
        ticks.into_iter().map(|value| (value, value.to_string())).collect()
    }
}

/// A name and its note on one line if they fit, and otherwise each on lines of its own.
fn legend_lines(name: &str, note: &str, room: f64) -> Vec<(String, String)> {
    if width(name) + width(note) <= room {
        return vec![(name.to_owned(), note.to_owned())];
    }
    let names = broken(name, room).into_iter().map(|line| (line, String::new()));
    names.chain(broken(note, room).into_iter().map(|line| (String::new(), line))).collect()
}

/// Lines that fit the room. They break anywhere, since a formula has no spaces.
fn broken(words: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for character in words.chars() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line}{character}")) <= room => line.push(character),
            _ => lines.push(character.into()),
        }
    }
    lines
}

/// Draws one of `count` series, whose bars stand side by side.
fn draw_bars<'a>(
    f: &mut Formatter<'_>,
    frame: &Frame,
    series: &Series,
    labels: impl Iterator<Item = &'a String>,
    (index, count): (usize, usize),
) -> fmt::Result {
    let room = frame.gap as f64 * frame.unit_width() / count as f64;
    // Spaces between very thin bars would only shimmer.
    let bar = if room < 4.0 { room + 0.4 } else { (room * 0.8).min(WIDEST_BAR) };
    let middle = |value| frame.x(value) + (index as f64 - (count - 1) as f64 / 2.0) * bar;
    write!(f, r#"<path fill="{}" d=""#, Look(index).colour())?;
    for &(value, chance) in &series.points {
        let (left, top) = (middle(value) - bar / 2.0, frame.y(chance));
        write!(f, "M{left:.1} {}V{top:.1}h{bar:.1}V{0}z", frame.bottom())?;
    }
    writeln!(f, r#""/>"#)?;
    if room < 36.0 {
        return Ok(());
    }
    for (&(value, chance), label) in series.points.iter().zip(labels) {
        text(
            f,
            (middle(value), frame.y(chance) - 5.0),
            r#"font-size="11" text-anchor="middle""#,
            label,
        )?;
    }
    Ok(())
}

fn rule(f: &mut Formatter<'_>, colour: &str, path: fmt::Arguments<'_>) -> fmt::Result {
    writeln!(f, r#"<path stroke="{colour}" d="{path}"/>"#)
}

fn text(f: &mut Formatter<'_>, (x, y): (f64, f64), attributes: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escaped(words))
}

fn width(words: &str) -> f64 {
    words.width() as f64 * CHARACTER
}

/// Printable text as the content of an element. XML has no way to write the two noncharacters.
fn escaped(words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    words.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
