//! A table of values from 0 to 1 as shaded cells, perhaps ordered by clustering.

use std::collections::BTreeMap;

use super::dendrogram::Dendrogram;
use super::rows::{draw_name, widest_name};
use super::shade::{Shade, draw_key};
use crate::report::svg::{Canvas, Point, Type};
use crate::report::table::in_text;

const TOP: f64 = 28.0;
/// The room for the key of a clustered matrix.
const KEY: f64 = 62.0;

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

/// How alike each two things are, in the order of their clusters and beside their tree.
#[derive(Clone, Debug)]
pub struct Clusters {
    matrix: Matrix,
    tree: Dendrogram,
    /// The value that is drawn lightest.
    lightest: f64,
    distance_name: String,
}

/// The sizes that suit a matrix's number of columns.
struct Sizes {
    cell: Point,
    name: f64,
    /// The size of the numbers in the cells, if they fit.
    number: Option<f64>,
}

impl Clusters {
    /// `likeness` takes two places in `names`, the lower first, and gives a value from 0 to 1. A pair without one
    /// counts as the least alike.
    pub fn new(names: &[String], likeness_name: &str, likeness: impl Fn(usize, usize) -> Option<f64>) -> Self {
        let between =
            |one: usize, other: usize| if one == other { None } else { likeness(one.min(other), one.max(other)) };
        let pairs = (0..names.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let least = pairs.filter_map(|(one, other)| between(one, other)).fold(1.0, f64::min);
        let tree = Dendrogram::of(names.len(), |one, other| 1.0 - between(one, other).unwrap_or(least));
        let ordered: Vec<String> = tree.order.iter().map(|&thing| names[thing].clone()).collect();
        let row = |&one: &usize| tree.order.iter().map(|&other| between(one, other)).collect();
        Self {
            matrix: Matrix { rows: ordered.clone(), columns: ordered, values: tree.order.iter().map(row).collect() },
            tree,
            lightest: ((least * 10.0).floor() / 10.0).min(0.9),
            distance_name: format!("1 − {likeness_name}"),
        }
    }

    pub(super) fn size(&self) -> Point {
        let (width, height) = self.matrix.size();
        (width + self.tree.width() + KEY, height)
    }

    pub(super) fn draw(&self) -> Canvas {
        let mut canvas = self.matrix.draw(self.lightest);
        let ((_, top), (right, bottom)) = self.matrix.corners();
        self.tree.draw(&mut canvas, (right + 4.0, top), self.matrix.sizes().cell.1, &self.distance_name);
        let labels = [self.lightest, (self.lightest + 1.0) / 2.0, 1.0].map(|value| in_text(value, 2));
        draw_key(&mut canvas, (right + self.tree.width() + 24.0, top + 4.0), (bottom - top - 8.0).min(140.0), labels);
        canvas
    }
}

impl Matrix {
    fn sizes(&self) -> Sizes {
        match self.columns.len() {
            0..=9 => Sizes { cell: (50.0, 25.0), name: 11.5, number: Some(11.5) },
            10..=26 => Sizes { cell: (29.0, 21.0), name: 11.5, number: Some(9.5) },
            27..=60 => Sizes { cell: (14.0, 14.0), name: 10.5, number: None },
            _ => Sizes { cell: (10.0, 10.0), name: 8.5, number: None },
        }
    }

    /// The degrees by which the names of the columns are turned.
    fn slant(&self) -> f64 {
        let Sizes { cell, name, number } = self.sizes();
        match number {
            None => 90.0,
            Some(_) if widest_name(&self.columns, name) > cell.0 - 5.0 => 40.0,
            Some(_) => 0.0,
        }
    }

    /// The top left and bottom right corners of the cells.
    fn corners(&self) -> (Point, Point) {
        let Sizes { cell, name, .. } = self.sizes();
        let slanted_name = widest_name(&self.columns, name) * self.slant().to_radians().cos() - cell.0 / 2.0;
        let left = widest_name(&self.rows, name).max(slanted_name).ceil() + 18.0;
        ((left, TOP), (left + cell.0 * self.columns.len() as f64, TOP + cell.1 * self.rows.len() as f64))
    }

    pub(super) fn size(&self) -> Point {
        let (_, (right, bottom)) = self.corners();
        let below = widest_name(&self.columns, self.sizes().name) * self.slant().to_radians().sin();
        (right + 14.0, bottom + below + 30.0)
    }

    /// Draws it with shades that run from `lightest` to 1.
    pub(super) fn draw(&self, lightest: f64) -> Canvas {
        let mut canvas = Canvas::default();
        self.draw_cells(&mut canvas, lightest);
        let (Sizes { cell, name: size, .. }, ((left, top), (_, bottom))) = (self.sizes(), self.corners());
        for (row, name) in self.rows.iter().enumerate() {
            let baseline = top + cell.1 * (row as f64 + 0.5) + size * 0.3;
            draw_name(&mut canvas, (left - 7.0, baseline), name, Type::new(size, "end"));
        }
        let turn = self.slant();
        let (anchor, shift) =
            if turn == 0.0 { ("middle", (0.0, 14.0)) } else { ("end", (size * 0.3, 14.0 - turn / 10.0)) };
        for (column, name) in self.columns.iter().enumerate() {
            let place = (left + cell.0 * (column as f64 + 0.5) + shift.0, bottom + shift.1);
            draw_name(&mut canvas, place, name, Type { turn, ..Type::new(size, anchor) });
        }
        canvas
    }

    fn draw_cells(&self, canvas: &mut Canvas, lightest: f64) {
        let (Sizes { cell, number: number_size, .. }, ((left, top), _)) = (self.sizes(), self.corners());
        let mut by_shade: BTreeMap<Shade, Vec<(Point, f64)>> = BTreeMap::new();
        for (row, values) in self.values.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                let Some(value) = *value else { continue };
                let shade = Shade::of((value - lightest) / (1.0 - lightest));
                let corner = (left + cell.0 * column as f64, top + cell.1 * row as f64);
                by_shade.entry(shade).or_default().push((corner, value));
            }
        }
        let gap = if number_size.is_some() { 1.0 } else { 0.0 };
        for (shade, cells) in by_shade {
            canvas.blocks(cells.iter().map(|(corner, _)| *corner), (cell.0 - gap, cell.1 - gap), &shade.colour());
            let Some(size) = number_size else { continue };
            for ((x, y), value) in cells {
                let place = (x + (cell.0 - gap) / 2.0, y + cell.1 / 2.0 + size * 0.3);
                canvas.text(place, &in_text(value, 2), Type { colour: shade.ink(), ..Type::new(size, "middle") });
            }
        }
    }
}
