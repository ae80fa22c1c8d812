//! Histograms, each drawn as one outline: laid over each other, or as ridges in a row each.

use super::Panel;
use super::axis::Axis;
use super::chart::{Chart, Upright};
use super::rows::Rows;
use super::style::Styles;
use crate::report::svg::{Canvas, GREY, INK, Point, Stroke, Type};
use crate::report::table::in_text;

/// One histogram, on bins of equal width.
#[derive(Clone, Debug)]
pub struct Bars {
    /// Its name in the legend; empty for none.
    pub name: String,
    /// The lower edge of the first bin.
    pub start: f64,
    /// The width of a bin.
    pub width: f64,
    /// The percentage in each bin. What is missing from 100 lies off the axis.
    pub percentages: Vec<f64>,
    /// Whether the values are whole numbers.
    pub whole: bool,
    /// The mean of the values.
    pub mean: f64,
    /// The ends of the mean's interval.
    pub interval: Option<(f64, f64)>,
}

impl Bars {
    fn edge(&self, bin: usize) -> f64 {
        self.start + self.width * bin as f64
    }

    /// The percentage that lies beyond its bins.
    pub(crate) fn beyond(&self) -> f64 {
        100.0 - self.percentages.iter().sum::<f64>()
    }

    fn peak(&self) -> f64 {
        self.percentages.iter().copied().fold(0.01, f64::max)
    }

    /// Its corners, with each percentage at the height that `level` gives.
    fn outline(&self, level: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        let (mut points, mut height) = (vec![(self.start, level(0.0))], 0.0);
        for (bin, &next) in self.percentages.iter().chain(&[0.0]).enumerate() {
            if next != height || bin == self.percentages.len() {
                points.extend([(self.edge(bin), level(height)), (self.edge(bin), level(next))]);
            }
            height = next;
        }
        points
    }
}

fn common_axis(series: &[Bars]) -> Axis {
    let start = series.iter().map(|bars| bars.start).reduce(f64::min).unwrap_or(0.0);
    let end = series.iter().map(|bars| bars.edge(bars.percentages.len())).reduce(f64::max).unwrap_or(1.0);
    Axis { range: start..end, whole: series.iter().all(|bars| bars.whole) }.widened(0.015)
}

/// Says how much lies beyond the axis, in the series where that is most.
fn note_overflow(chart: &Chart, series: &[Bars], baseline: f64) {
    let beyond = series.iter().map(Bars::beyond).fold(0.0, f64::max);
    if beyond >= 0.05 {
        let small = Type { colour: GREY, ..Type::new(9.0, "end") };
        chart.canvas().text((chart.bottom_right.0, baseline), &format!("{beyond:.1}% off the axis"), small);
    }
}

pub fn draw_overlay(panel: &Panel, size: Point, series: &[Bars], styles: &Styles) -> Canvas {
    let (x, alone) = (common_axis(series), series.len() == 1);
    // Above the bars each mean has a lane of its own, so that near ones do not hide each other.
    let tallest = series.iter().map(Bars::peak).fold(0.01, f64::max);
    let (lane, lanes) = (tallest * 0.065, series.len().max(2) as f64);
    let ceiling = tallest + lane * (lanes + 0.6);
    let chart = Chart::new(panel, size, &x, &Upright::Values(Axis { range: 0.0..ceiling, whole: false }));

    let opacity = if alone { 0.45 } else { 0.36 / series.len() as f64 };
    for bars in series {
        chart.fill(bars.outline(|percentage| percentage), styles.get(&bars.name).colour(), opacity);
    }
    for bars in series {
        let stroke = Stroke { width: if alone { 0.8 } else { 1.2 }, ..styles.get(&bars.name).stroke() };
        chart.path(bars.outline(|percentage| percentage), stroke);
    }
    for (place, bars) in series.iter().enumerate().filter(|(_, bars)| bars.mean <= x.range.end) {
        let (style, level) = (styles.get(&bars.name), ceiling - lane * (place as f64 + 0.6));
        chart.path(vec![(bars.mean, level), (bars.mean, 0.0)], Stroke { width: 0.7, dashes: "4 3", ..style.stroke() });
        let (low, high) = bars.interval.unwrap_or((bars.mean, bars.mean));
        if bars.interval.is_some() {
            chart.whisker((low, level), (high, level), style.colour());
        }
        style.marker(&mut chart.canvas(), chart.at((bars.mean, level)), 2.8);
        if alone {
            let is_far_right = bars.mean > x.range.start + 0.6 * x.length();
            let (end, shift, anchor) = if is_far_right { (low, -7.0, "end") } else { (high, 7.0, "start") };
            let (at, y) = chart.at((end, level));
            chart.canvas().text(
                (at + shift, y + 3.5),
                &format!("mean {}", in_text(bars.mean, 2)),
                Type::new(10.5, anchor),
            );
        }
    }
    note_overflow(&chart, series, chart.at((x.range.end, tallest)).1 + 10.0);
    chart.finish()
}

/// Each ridge is scaled to its own peak, with its mean and that mean's interval on its base.
pub fn draw_ridges(panel: &Panel, width: f64, series: &[Bars], rows: &Rows, styles: &Styles) -> Canvas {
    let (x, style) = (common_axis(series), styles.get(""));
    let chart = rows.chart(panel, width, &x);
    for bars in series {
        let Some(top) = rows.top_of(&bars.name) else { continue };
        let (base, peak) = (top + 0.8, bars.peak());
        let outline = bars.outline(|percentage| base - 0.74 * percentage / peak);
        chart.fill(outline.clone(), style.colour(), 0.35);
        chart.path(outline, Stroke { width: 0.6, ..style.stroke() });
        if let Some((low, high)) = bars.interval {
            chart.whisker((low, base), (high, base), INK);
        }
        if bars.mean <= x.range.end {
            chart.canvas().disc(chart.at((bars.mean, base)), 2.3, INK);
        }
    }
    note_overflow(&chart, series, chart.top_left.1 + 7.0);
    chart.finish()
}
