//! Plots with a named row for each thing: dots with their intervals, and horizontal bars.

use super::Panel;
use super::axis::Axis;
use super::chart::{BOTTOM, Chart, TOP, Upright};
use super::style::Styles;
use crate::report::font;
use crate::report::svg::{Canvas, GREY, INK, Point, Stroke, Type};

/// With more rows than this, they are set closer, and the axis is repeated above them.
pub const MANY_ROWS: usize = 40;

/// A longer name loses its middle.
const LONGEST_NAME: f64 = 260.0;

/// One dot or bar.
#[derive(Clone, Debug)]
pub struct RowMark {
    /// The name of its row. Rows stand in the order in which they first appear.
    pub row: String,
    /// Its name in the legend; empty for none.
    pub series: String,
    /// Where it stands or ends.
    pub value: f64,
    /// The ends of the value's interval.
    pub interval: Option<(f64, f64)>,
}

impl RowMark {
    /// A mark in no series.
    pub fn new(row: impl Into<String>, value: f64, interval: Option<(f64, f64)>) -> Self {
        Self { row: row.into(), series: String::new(), value, interval }
    }

    /// Puts it in a series. The marks of one row stand one under another, each in its series' style.
    #[must_use]
    pub fn in_series(self, series: impl Into<String>) -> Self {
        Self { series: series.into(), ..self }
    }

    fn extent(&self) -> [f64; 3] {
        let (low, high) = self.interval.unwrap_or((self.value, self.value));
        [low, self.value, high]
    }
}

pub fn widest_name(names: &[String], size: f64) -> f64 {
    names.iter().map(|name| font::width(name, size)).fold(0.0, f64::max).min(LONGEST_NAME)
}

pub fn draw_name(canvas: &mut Canvas, place: Point, name: &str, set_as: Type) {
    canvas.text(place, &font::shortened(name, set_as.size, LONGEST_NAME), set_as);
}

/// Each name once, in the order in which they first appear.
pub fn distinct<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().filter(|name| seen.insert(*name)).cloned().collect()
}

/// The rows of a panel.
pub struct Rows {
    pub names: Vec<String>,
    /// The height of one.
    pitch: f64,
}

impl Rows {
    /// Rows for this many marks, one under another.
    pub fn for_marks(names: Vec<String>, series: usize) -> Self {
        let least: f64 = if names.len() > MANY_ROWS { 11.0 } else { 18.0 };
        Self { names, pitch: least.max(8.0 * series as f64 + 3.0) }
    }

    pub fn for_ridges(names: Vec<String>) -> Self {
        let pitch = (420.0 / names.len() as f64).clamp(18.0, 32.0);
        Self { names, pitch }
    }

    fn name_size(&self) -> f64 {
        if self.names.len() > MANY_ROWS { 9.0 } else { 11.5 }
    }

    fn top_axis(&self) -> f64 {
        if self.names.len() > MANY_ROWS { 18.0 } else { 0.0 }
    }

    /// The height of their panel.
    pub fn height(&self) -> f64 {
        TOP + self.top_axis() + self.pitch * self.names.len().max(1) as f64 + BOTTOM
    }

    /// The room that their names need.
    pub fn gutter(&self) -> f64 {
        widest_name(&self.names, self.name_size()) + 6.0
    }

    /// Draws their names, which end at `right`, for a panel that starts at `top`.
    pub fn draw_names(&self, canvas: &mut Canvas, (right, top): Point) {
        for (row, name) in self.names.iter().enumerate() {
            let middle = top + TOP + self.top_axis() + self.pitch * (row as f64 + 0.5);
            draw_name(canvas, (right, middle + self.name_size() * 0.35), name, Type::new(self.name_size(), "end"));
        }
    }

    /// The top of the row of this name, on the upright axis of their chart.
    pub fn top_of(&self, name: &str) -> Option<f64> {
        self.names.iter().position(|known| known == name).map(|row| row as f64)
    }

    /// Their chart, with a line at 0 if the axis passes through it.
    pub fn chart(&self, panel: &Panel, width: f64, x: &Axis) -> Chart {
        let count = self.names.len().max(1);
        let chart = Chart::new(panel, (width, self.height()), x, &Upright::Rows { count, top_axis: self.top_axis() });
        if x.range.start < -0.03 * x.length() && x.range.end > 0.0 && !x.whole {
            chart.path(vec![(0.0, 0.0), (0.0, count as f64)], Stroke { colour: GREY, width: 0.8, dashes: "" });
        }
        chart
    }

    /// Each mark with the middle of its lane, and the height of a lane. A row has a lane for each series.
    fn lanes<'a>(&self, marks: &'a [RowMark]) -> (Vec<(&'a RowMark, f64)>, f64) {
        let series = distinct(marks.iter().map(|mark| &mark.series));
        let height = 0.76 / series.len() as f64;
        let placed = |mark: &'a RowMark| {
            let lane = series.iter().position(|name| *name == mark.series)?;
            Some((mark, self.top_of(&mark.row)? + 0.12 + height * (lane as f64 + 0.5)))
        };
        (marks.iter().filter(|mark| mark.value.is_finite()).filter_map(placed).collect(), height)
    }
}

pub fn draw_dots(panel: &Panel, width: f64, marks: &[RowMark], rows: &Rows, styles: &Styles) -> Canvas {
    let x = Axis::around(marks.iter().flat_map(RowMark::extent)).widened(0.02);
    let chart = rows.chart(panel, width, &x);
    // A faint line leads the eye from a name to its dots.
    for row in 0..rows.names.len() {
        let middle = row as f64 + 0.5;
        let guide = Stroke { colour: "#EAEAEA", width: 0.6, dashes: "" };
        chart.path(vec![(x.range.start, middle), (x.range.end, middle)], guide);
    }
    let has_intervals = marks.iter().any(|mark| mark.interval.is_some());
    for (mark, y) in rows.lanes(marks).0 {
        let style = styles.get(&mark.series);
        if let Some((low, high)) = mark.interval {
            chart.whisker((low, y), (high, y), style.colour());
        }
        let place = chart.at((mark.value, y));
        style.marker(&mut chart.canvas(), place, 2.6);
        // Among dots with intervals, a bare one would look the most certain of all.
        if has_intervals && mark.interval.is_none() {
            chart.canvas().disc(place, 1.6, "#FFFFFF");
        }
    }
    chart.finish()
}

pub fn draw_bars(panel: &Panel, width: f64, marks: &[RowMark], rows: &Rows, styles: &Styles) -> Canvas {
    let chart = rows.chart(panel, width, &Axis::around(marks.iter().flat_map(RowMark::extent).chain([0.0])));
    let (lanes, height) = rows.lanes(marks);
    for (mark, y) in lanes {
        let (style, top, bottom) = (styles.get(&mark.series), y - height / 2.0, y + height / 2.0);
        chart.fill(vec![(0.0, top), (mark.value, top), (mark.value, bottom), (0.0, bottom)], style.colour(), 0.5);
        if let Some((low, high)) = mark.interval {
            chart.whisker((low, y), (high, y), INK);
        }
        if !mark.series.is_empty() {
            style.marker(&mut chart.canvas(), chart.at((mark.value, y)), 2.4);
        }
    }
    chart.finish()
}
