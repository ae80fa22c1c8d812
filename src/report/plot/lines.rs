//! Curves, paths and scattered points, with their intervals.

use super::Panel;
use super::axis::Axis;
use super::chart::{Chart, Upright};
use super::style::{Style, Styles};
use crate::report::svg::{Canvas, Point, Stroke, Type};

/// A curve has markers on this many points at most.
const MOST_MARKERS: usize = 14;

/// How the points of a [`Line`] are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Joined, with markers on some. Intervals make a band.
    Curve,
    /// Joined, without markers, as a fitted line is. Intervals make a band.
    Fit,
    /// Markers alone.
    Points,
    /// A thin grey line in the background, such as a trajectory through other series' points.
    Trace,
}

/// One series of points.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its name in the legend; empty for none.
    pub name: String,
    /// How it is shown.
    pub kind: LineKind,
    /// The points, in order.
    pub points: Vec<(f64, f64)>,
    /// A text beside each of the first points; empty for none.
    pub labels: Vec<String>,
    /// The lower and upper end of the interval of each of the first points.
    pub intervals: Vec<Option<(f64, f64)>>,
}

impl Line {
    /// A curve through these points.
    pub fn curve(name: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), kind: LineKind::Curve, points, labels: Vec::new(), intervals: Vec::new() }
    }

    /// Gives each point its interval.
    #[must_use]
    pub fn with_intervals(self, intervals: Vec<Option<(f64, f64)>>) -> Self {
        Self { intervals, ..self }
    }

    fn finite_points(&self) -> Vec<(f64, f64)> {
        self.points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
    }

    /// Draws a band over each run of points with intervals, or a whisker for a point that stands alone.
    fn draw_intervals(&self, chart: &Chart, style: Style) {
        let ends = |(&(x, _), interval): (&(f64, f64), &Option<(f64, f64)>)| {
            let (low, high) = (*interval)?;
            [x, low, high].iter().all(|value| value.is_finite()).then_some([(x, low), (x, high)])
        };
        let spans: Vec<_> = self.points.iter().zip(&self.intervals).map(ends).collect();
        for run in spans.split(Option::is_none) {
            let run: Vec<_> = run.iter().flatten().collect();
            if run.len() < 2 {
                for [low, high] in run {
                    chart.whisker(*low, *high, style.colour());
                }
            } else {
                let (lower, upper) = (run.iter().map(|[low, _]| *low), run.iter().map(|[_, high]| *high));
                chart.fill(lower.chain(upper.rev()).collect(), style.colour(), 0.2);
            }
        }
    }

    fn draw(&self, chart: &Chart, style: Style) {
        let points = self.finite_points();
        match self.kind {
            LineKind::Curve | LineKind::Fit => chart.path(points.clone(), style.stroke()),
            LineKind::Trace => chart.path(points.clone(), Stroke { colour: "#BBBBBB", width: 0.7, dashes: "" }),
            LineKind::Points => {}
        }
        if matches!(self.kind, LineKind::Curve | LineKind::Points) {
            let step = if self.kind == LineKind::Curve { points.len().div_ceil(MOST_MARKERS).max(1) } else { 1 };
            for &point in points.iter().step_by(step) {
                style.marker(&mut chart.canvas(), chart.at(point), 2.7);
            }
        }
        for (&point, label) in points.iter().zip(&self.labels) {
            let (x, y) = chart.at(point);
            let (shift, anchor) = if x > chart.bottom_right.0 - 40.0 { (-5.0, "end") } else { (5.0, "start") };
            chart.canvas().text((x + shift, y - 5.0), label, Type::new(9.5, anchor));
        }
    }
}

/// The horizontal and upright axes that hold these lines and their intervals.
pub fn axes<'a>(series: impl Iterator<Item = &'a Line>) -> [Axis; 2] {
    let (mut across, mut up) = (Vec::new(), Vec::new());
    for line in series {
        for (x, y) in line.finite_points() {
            across.push(x);
            up.push(y);
        }
        up.extend(line.intervals.iter().flatten().flat_map(|&(low, high)| [low, high]));
    }
    [Axis::around(across), Axis::around(up)]
}

pub fn draw(panel: &Panel, size: Point, series: &[Line], [x, y]: [Axis; 2], styles: &Styles) -> Canvas {
    let chart = Chart::new(panel, size, &x, &Upright::Values(y));
    for line in series {
        line.draw_intervals(&chart, styles.get(&line.name));
    }
    for line in series {
        line.draw(&chart, styles.get(&line.name));
    }
    chart.finish()
}
