//! Curves, paths and scattered points.

use super::Panel;
use super::axes::{Axis, Frame};
use super::style::Styles;
use crate::report::svg::{Canvas, Point, Stroke, Type};

/// How the points of a [`Line`] are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Joined, with markers on some.
    Curve,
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
}

impl Line {
    /// A curve through these points.
    pub fn curve(name: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), kind: LineKind::Curve, points, labels: Vec::new() }
    }
}

pub fn draw(canvas: &mut Canvas, panel: &Panel, size: Point, series: &[Line], styles: &Styles) {
    let is_finite = |(x, y): &&(f64, f64)| x.is_finite() && y.is_finite();
    let all = series.iter().flat_map(|line| &line.points).filter(is_finite);
    let (x, y) = (Axis::around(all.clone().map(|point| point.0)), Axis::around(all.map(|point| point.1)));
    let frame = Frame::draw(canvas, panel, size, &x, &y);
    for line in series {
        let style = styles.get(&line.name);
        let places: Vec<Point> = line.points.iter().filter(is_finite).map(|&(x, y)| frame.at(x, y)).collect();
        match line.kind {
            LineKind::Curve => {
                canvas.line(&places, style.stroke());
                places.iter().step_by(places.len().div_ceil(14).max(1)).for_each(|&at| style.marker(canvas, at, 2.8));
            }
            LineKind::Points => places.iter().for_each(|&at| style.marker(canvas, at, 3.0)),
            LineKind::Trace => canvas.line(&places, Stroke { colour: "#AAAAAA", width: 0.7, dashes: "" }),
        }
        for (&(x, y), label) in places.iter().zip(&line.labels).filter(|(_, label)| !label.is_empty()) {
            let (shift, anchor) = if x > frame.bottom_right.0 - 40.0 { (-5.0, "end") } else { (5.0, "start") };
            canvas.text((x + shift, y - 5.0), label, Type::new(9.5, anchor));
        }
    }
}
