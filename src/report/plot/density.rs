//! A distribution over two measures, as shaded cells.

use std::ops::Range;

use super::Panel;
use super::axis::Axis;
use super::chart::{Chart, Upright};
use super::shade::{Shade, draw_key};
use crate::report::svg::{Canvas, Point};

/// The room for the key.
const KEY: f64 = 46.0;

/// A distribution over two measures.
#[derive(Clone, Debug)]
pub struct Density {
    /// For x and y: the range shown, and whether the values are whole numbers.
    pub axes: [(Range<f64>, bool); 2],
    /// The size of a cell.
    pub cell: (f64, f64),
    /// The lower corner of each occupied cell, and the percentage in it.
    pub cells: Vec<((f64, f64), f64)>,
    /// The percentage that is drawn darkest.
    pub darkest: f64,
}

impl Density {
    pub(super) fn draw(&self, panel: &Panel, (width, height): Point) -> Canvas {
        let [x, y] = self.axes.clone().map(|(range, whole)| Axis { range, whole });
        let chart = Chart::new(panel, (width - KEY, height), &x, &Upright::Values(y.clone()));
        for &((left, low), percentage) in &self.cells {
            if left < x.range.end && low < y.range.end {
                // The square root keeps rare cells visible beside common ones, and none is as light as the paper.
                let shade = Shade::of((percentage / self.darkest).sqrt()).max(Shade(3));
                chart.block((left, low), (left + self.cell.0, low + self.cell.1), &shade.colour());
            }
        }
        let (top, (right, bottom)) = (chart.top_left.1, chart.bottom_right);
        let labels = [0.0, 0.25, 1.0].map(|share| format!("{:.1}%", self.darkest * share));
        draw_key(&mut chart.canvas(), (right + 8.0, top), bottom - top, labels);
        chart.finish()
    }
}
