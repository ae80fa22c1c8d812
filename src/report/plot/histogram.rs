//! Histograms, each drawn as one outline, with a dashed line at its mean.

use super::Panel;
use super::axes::{Axis, Frame};
use super::style::Styles;
use crate::report::svg::{Canvas, GREY, INK, Point, Stroke, Type};
use crate::report::table::fixed;

/// One histogram, on bins of equal width.
#[derive(Clone, Debug)]
pub struct Bars {
    /// Its name in the legend; empty for none.
    pub name: String,
    /// The lower edge of the first bin.
    pub start: f64,
    /// The width of a bin.
    pub width: f64,
    /// The percentage in each bin. What is missing from 100 lies beyond the last.
    pub percentages: Vec<f64>,
    /// Whether the values are whole numbers.
    pub whole: bool,
    /// The mean of the values.
    pub mean: f64,
}

impl Bars {
    fn edge(&self, bin: usize) -> f64 {
        self.start + self.width * bin as f64
    }

    fn outline(&self, frame: &Frame) -> Vec<Point> {
        let (mut points, mut height) = (vec![frame.at(self.start, 0.0)], 0.0);
        for (bin, &next) in self.percentages.iter().chain(&[0.0]).enumerate() {
            if next != height || bin == self.percentages.len() {
                points.extend([frame.at(self.edge(bin), height), frame.at(self.edge(bin), next)]);
            }
            height = next;
        }
        points
    }
}

pub fn draw(canvas: &mut Canvas, panel: &Panel, size: Point, series: &[Bars], styles: &Styles) {
    let Some(first) = series.first() else { return };
    let largest = |value: &dyn Fn(&Bars) -> f64| series.iter().map(value).fold(f64::MIN, f64::max);
    let end = largest(&|bars| bars.edge(bars.percentages.len()));
    let margin = (end - first.start) * 0.015;
    let x = Axis { range: first.start - margin..end + margin, whole: first.whole };
    let tallest = largest(&|bars| bars.percentages.iter().copied().fold(0.01, f64::max));
    let frame = Frame::draw(canvas, panel, size, &x, &Axis { range: 0.0..tallest * 1.16, whole: false });
    let ((left, top), (right, bottom)) = (frame.top_left, frame.bottom_right);

    let alone = series.len() == 1;
    for bars in series {
        let opacity = if alone { 0.45 } else { 0.36 / series.len() as f64 };
        canvas.polygon(&bars.outline(&frame), styles.get(&bars.name).colour(), opacity);
    }
    for bars in series {
        let style = styles.get(&bars.name);
        canvas.line(&bars.outline(&frame), Stroke { width: if alone { 0.8 } else { 1.2 }, ..style.stroke() });
    }
    for bars in series.iter().filter(|bars| bars.mean <= x.range.end) {
        let (style, (at, _)) = (styles.get(&bars.name), frame.at(bars.mean, 0.0));
        let colour = if alone { INK } else { style.colour() };
        canvas.line(&[(at, top + 3.0), (at, bottom)], Stroke { colour, width: 1.1, dashes: "5 3" });
        if alone {
            let (shift, anchor) = if at > left + 0.65 * (right - left) { (-5.0, "end") } else { (5.0, "start") };
            let text = format!("mean {}", fixed(bars.mean, 2).replace('-', "−"));
            canvas.text((at + shift, top + 12.0), &text, Type::new(10.5, anchor));
        } else {
            style.marker(canvas, (at, top + 4.0), 3.5);
        }
    }
    let beyond = largest(&|bars| 100.0 - bars.percentages.iter().sum::<f64>());
    if beyond >= 0.05 {
        canvas.text(
            (right, top + 30.0),
            &format!("{beyond:.1}% beyond →"),
            Type { colour: GREY, ..Type::new(9.0, "end") },
        );
    }
}
