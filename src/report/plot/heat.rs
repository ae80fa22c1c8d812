//! Heat maps. Their one scale goes from light to dark, so it survives greyscale.

use super::Panel;
use super::axes::{Axis, Frame};
use crate::report::font;
use crate::report::svg::{Canvas, INK, Point, Type};
use crate::report::table::fixed;

const CELL: Point = (54.0, 25.0);
const LABEL: f64 = 11.5;
const LONGEST_LABEL: f64 = 220.0;

/// The colour of a value from 0 to 1.
fn shade(value: f64) -> String {
    const STOPS: [[f64; 3]; 3] = [[246.0, 250.0, 253.0], [104.0, 170.0, 212.0], [6.0, 46.0, 98.0]];
    let place = value.clamp(0.0, 1.0) * 2.0;
    let (from, share) = if place < 1.0 { (0, place) } else { (1, place - 1.0) };
    let [red, green, blue] =
        [0, 1, 2].map(|part| (STOPS[from][part] * (1.0 - share) + STOPS[from + 1][part] * share) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A table of values from 0 to 1.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// The names of the rows.
    pub rows: Vec<String>,
    /// The names of the columns.
    pub columns: Vec<String>,
    /// The values, row by row.
    pub values: Vec<Vec<Option<f64>>>,
}

fn widest(names: &[String]) -> f64 {
    names.iter().map(|name| font::width(name, LABEL)).fold(0.0, f64::max).min(LONGEST_LABEL)
}

impl Matrix {
    fn slanted(&self) -> bool {
        widest(&self.columns) > CELL.0 - 4.0
    }

    fn corner(&self) -> Point {
        let overhang = if self.slanted() { widest(&self.columns) * 0.8 - CELL.0 / 2.0 } else { 0.0 };
        (widest(&self.rows).max(overhang) + 18.0, 28.0)
    }

    pub(super) fn size(&self) -> Point {
        let ((left, top), below) = (self.corner(), if self.slanted() { widest(&self.columns) * 0.6 } else { 0.0 });
        (left + CELL.0 * self.columns.len() as f64 + 14.0, top + CELL.1 * self.rows.len() as f64 + below + 30.0)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (left, top) = self.corner();
        let corner = |row: usize, column: usize| (left + CELL.0 * column as f64, top + CELL.1 * row as f64);
        for (row, (name, values)) in self.rows.iter().zip(&self.values).enumerate() {
            canvas.text(
                (left - 7.0, corner(row, 0).1 + 16.0),
                name,
                Type::new(LABEL, "end").fitted(name, LONGEST_LABEL),
            );
            for (column, value) in values.iter().enumerate() {
                let (Some(value), (x, y)) = (*value, corner(row, column)) else { continue };
                canvas.block((x, y), (x + CELL.0 - 1.0, y + CELL.1 - 1.0), &shade(value));
                let colour = if value > 0.55 { "#FFFFFF" } else { INK };
                canvas.text(
                    (x + CELL.0 / 2.0, y + 16.0),
                    &fixed(value, 2),
                    Type { colour, ..Type::new(LABEL, "middle") },
                );
            }
        }
        let label =
            if self.slanted() { Type { turn: 35.0, ..Type::new(LABEL, "end") } } else { Type::new(LABEL, "middle") };
        for (column, name) in self.columns.iter().enumerate() {
            let (x, y) = corner(self.rows.len(), column);
            canvas.text((x + CELL.0 / 2.0, y + 14.0), name, label.fitted(name, LONGEST_LABEL));
        }
    }
}

/// A distribution over two measures.
#[derive(Clone, Debug)]
pub struct Density {
    /// For x and y: the range shown, and whether the values are whole numbers.
    pub axes: [(std::ops::Range<f64>, bool); 2],
    /// The size of a cell.
    pub cell: (f64, f64),
    /// The lower corner of each occupied cell, and the percentage in it.
    pub cells: Vec<((f64, f64), f64)>,
    /// The percentage that is drawn darkest.
    pub darkest: f64,
}

impl Density {
    pub(super) fn draw(&self, canvas: &mut Canvas, panel: &Panel, (width, height): Point) {
        const KEY: f64 = 46.0;
        const STEPS: u32 = 24;
        let [x, y] = self.axes.clone().map(|(range, whole)| Axis { range, whole });
        let frame = Frame::draw(canvas, panel, (width - KEY, height), &x, &y);
        // The square root keeps rare cells visible beside common ones.
        let tone = |root: f64| shade(0.06 + 0.94 * root);
        for &((left, low), percentage) in
            self.cells.iter().filter(|((left, low), _)| *left < x.range.end && *low < y.range.end)
        {
            let colour = tone((percentage / self.darkest).sqrt());
            canvas.block(frame.at(left, low + self.cell.1), frame.at(left + self.cell.0, low), &colour);
        }
        let (top, (right, bottom)) = (frame.top_left.1, frame.bottom_right);
        let level = |root: f64| bottom - root * (bottom - top);
        for step in 0..STEPS {
            let [low, high] = [step, step + 1].map(|step| f64::from(step) / f64::from(STEPS));
            canvas.block((right + 8.0, level(high)), (right + 16.0, level(low)), &tone(high));
        }
        for root in [0.0, 0.5, 1.0] {
            let text = format!("{:.1}%", self.darkest * root * root);
            canvas.text((right + 19.0, level(root) + 3.0), &text, Type::new(9.0, "start"));
        }
    }
}
