//! How each series looks. Any two differ in more than their colour.

use std::fmt;

/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#333333"];

/// A circle, a square, a triangle, a diamond, a triangle on its tip and a cross, each as a path
/// from its centre.
const SHAPES: [&str; 6] = [
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.8 4.4 7.8h-8.8z",
    "m0-4.8 4.4 4.8-4.4 4.8-4.4-4.8z",
    "m0 4.8 4.4-7.8h-8.8z",
    "m-1.4-4.4h2.8v3h3v2.8h-3v3h-2.8v-3h-3v-2.8h3z",
];

/// The look of the series at this place. After the first six, lines are dashed and marks hollow.
#[derive(Clone, Copy, Debug)]
pub struct Look(pub usize);

impl Look {
    pub fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    /// Draws a line through each of the `runs` of points, and a mark on each of `marked`.
    pub fn draw(
        self,
        f: &mut fmt::Formatter<'_>,
        runs: impl IntoIterator<Item: IntoIterator<Item = (f64, f64)>>,
        marked: impl Iterator<Item = (f64, f64)>,
    ) -> fmt::Result {
        let (colour, is_solid) = (self.colour(), self.0 < COLOURS.len());
        let (dashes, fill) = if is_solid { ("none", colour) } else { ("6 4", "#ffffff") };
        write!(f, r#"<g stroke="{colour}" stroke-linejoin="round">"#)?;
        write!(f, r#"<path fill="none" stroke-width="2" stroke-dasharray="{dashes}" d=""#)?;
        for (index, (x, y)) in runs.into_iter().flat_map(|run| run.into_iter().enumerate()) {
            write!(f, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })?;
        }
        write!(f, r#""/><path fill="{fill}" d=""#)?;
        for (x, y) in marked {
            write!(f, "M{x:.1} {y:.1}{}", SHAPES[self.0 % SHAPES.len()])?;
        }
        writeln!(f, r#""/></g>"#)
    }
}
