//! The plots of a trend: a point for each document, and the fitted line with its band.

use crate::analysis::trend::{Series, Trend, TrendLine, Trends};
use crate::api::figures::MOST_NAMED;
use crate::report::plot::{FEWEST_RIDGES, Line, LineKind, RowMark};
use crate::report::{Figure, Panel, Plot};
use crate::stats::Estimate;

/// The band is drawn through this many steps.
const STEPS: u32 = 24;

/// The fitted line between two keys, as far as it stays among the values that are possible. Its band adds the errors
/// of the mean and of the slope as independent ones.
fn fit(line: &TrendLine, first: f64, last: f64) -> Line {
    let half = |interval: Option<(f64, f64)>| interval.map(|(low, high)| (high - low) / 2.0);
    let keys = (0..=STEPS).map(|step| first + (last - first) * f64::from(step) / f64::from(STEPS));
    let whole_line = keys.map(|key| (key, line.mean.value + line.slope.value * (key - line.mean_key)));
    let points: Vec<(f64, f64)> = whole_line.filter(|(_, value)| line.range.contains(value)).collect();
    let interval = |&(key, value): &(f64, f64)| {
        let reach = half(line.mean.interval)?.hypot(half(line.slope.interval)? * (key - line.mean_key));
        Estimate { value, interval: Some((value - reach, value + reach)) }.within(line.range.clone()).interval
    };
    let intervals = points.iter().map(interval).collect();
    Line { kind: LineKind::Fit, ..Line::curve("fitted line", points).with_intervals(intervals) }
}

/// A trend's documents and its fitted line.
fn lines(trend: &Trend, series: &Series) -> Option<[Line; 2]> {
    let points = trend.means(series);
    let keys = || points.iter().map(|(key, _)| *key);
    let mut fit = fit(trend.line(series)?, keys().reduce(f64::min)?, keys().reduce(f64::max)?);
    let mut documents = Line { kind: LineKind::Points, ..Line::curve("document", points) };
    if let Some(group) = &trend.group {
        [documents.name, fit.name] = [group.clone(), group.clone()];
    }
    Some([documents, fit])
}

/// The trends that have a slope: one for the whole treebank, or one for each group.
pub struct Sloped<'a> {
    pub key: &'a str,
    pub each: Vec<&'a Trend>,
}

impl<'a> Sloped<'a> {
    pub fn of(trends: &'a Trends) -> Self {
        Self { key: &trends.key, each: trends.each.iter().filter(|trend| !trend.lines.is_empty()).collect() }
    }

    pub fn are_many(&self) -> bool {
        self.each.len() >= FEWEST_RIDGES
    }

    pub fn how_to_read(&self) -> &'static str {
        if self.are_many() {
            "Dots are each group's slope, with its 95% interval. A hollow dot has too few documents for one."
        } else {
            "Each point is a document. Lines weight them by their size, and shading is their 95% interval."
        }
    }

    /// Their lines or, if they are many, a row for each slope.
    pub fn panel(&self, series: &Series, title: &str, axis: &str) -> Option<Panel> {
        if !self.are_many() {
            let drawn: Vec<Line> = self.each.iter().filter_map(|trend| lines(trend, series)).flatten().collect();
            let title = match self.each[..] {
                [only] => format!("{title}: slope {:.1e}", only.line(series)?.slope.value).replace(" -", " −"),
                _ => title.to_owned(),
            };
            return (!drawn.is_empty()).then(|| Panel::new(title, self.key, axis, Plot::Lines(drawn)));
        }
        let mark = |trend: &&Trend| {
            let slope = trend.line(series)?.slope;
            Some(RowMark::new(trend.group.as_ref()?, slope.value, slope.interval))
        };
        let marks: Vec<RowMark> = self.each.iter().filter_map(mark).collect();
        let axis = format!("Change for each unit of {}", self.key);
        (1..=MOST_NAMED).contains(&marks.len()).then(|| Panel::new(title, axis, "", Plot::Dots(marks)))
    }

    pub fn figure(&self, name: &str, title: String, about: &str, panels: Vec<Panel>) -> Option<Figure> {
        let mut figure = Figure::new(name, title, panels).with_subtitle(format!("{about} {}", self.how_to_read()));
        if self.are_many() {
            figure = figure.with_rows(self.each.iter().filter_map(|trend| trend.group.clone()).collect());
        }
        (!figure.panels.is_empty()).then_some(figure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_and_band_of_a_share_stay_between_0_and_1() {
        let around = |value: f64| Estimate { value, interval: Some((value - 0.25, value + 0.25)) };
        let (slope, mean) = (around(0.25), around(0.5));
        let drawn =
            fit(&TrendLine { series: Vec::new(), slope, p: None, mean_key: 0.0, mean, range: 0.0..=1.0 }, -3.0, 3.0);
        assert_eq!([drawn.points[0], drawn.points[drawn.points.len() - 1]], [(-2.0, 0.0), (2.0, 1.0)]);
        assert_eq!(drawn.intervals[0], Some((0.0, 0.25_f64.hypot(0.5))));
    }
}
