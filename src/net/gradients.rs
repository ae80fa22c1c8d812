//! The gradient of a loss by each weight.

use std::ops::Range;

use super::product::add_scaled;
use super::{Matrix, WeightId, Weights};

/// The gradient of one matrix. It knows which rows are in use, so that a step does not visit a whole vocabulary.
#[derive(Clone, Debug)]
pub(super) struct Gradient {
    pub matrix: Matrix,
    all_used: bool,
    is_used: Vec<bool>,
    used: Vec<usize>,
}

impl Gradient {
    /// The rows that may differ from zero.
    pub fn used_rows(&self) -> impl Iterator<Item = Range<usize>> {
        let some = if self.all_used { &[][..] } else { &self.used };
        self.all_used.then_some(0..self.matrix.height()).into_iter().chain(some.iter().map(|&row| row..row + 1))
    }

    fn rows_mut(&mut self, rows: Range<usize>) -> &mut [f32] {
        if rows.len() == self.matrix.height() {
            self.all_used = true;
        } else if !std::mem::replace(&mut self.is_used[rows.start], true) {
            self.used.push(rows.start);
        }
        self.matrix.block_mut(rows)
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.all_used) {
            self.matrix.flat_mut().fill(0.0);
        }
        for row in self.used.drain(..) {
            self.is_used[row] = false;
            self.matrix.row_mut(row).fill(0.0);
        }
    }

    /// Adds another gradient, and clears that one.
    pub fn absorb(&mut self, other: &mut Self) {
        other.used_rows().for_each(|rows| add_scaled(self.rows_mut(rows.clone()), 1.0, other.matrix.block(rows)));
        other.clear();
    }
}

/// A number for each of a model's weights, to which backward passes add.
#[derive(Clone, Debug)]
pub struct Gradients(pub(super) Vec<Gradient>);

impl Gradients {
    /// Zeros in the shape of these weights.
    pub fn like(weights: &Weights) -> Self {
        let zero = |matrix: &Matrix| Gradient {
            matrix: matrix.zeros_like(),
            all_used: false,
            is_used: vec![false; matrix.height()],
            used: Vec::new(),
        };
        Self(weights.matrices.iter().map(zero).collect())
    }

    /// The gradient of one matrix.
    #[cfg(test)]
    pub fn of(&self, id: WeightId) -> &Matrix {
        &self.0[id.0].matrix
    }

    pub(super) fn whole(&mut self, id: WeightId) -> &mut Matrix {
        self.0[id.0].all_used = true;
        &mut self.0[id.0].matrix
    }

    pub(super) fn row(&mut self, id: WeightId, row: usize) -> &mut [f32] {
        self.0[id.0].rows_mut(row..row + 1)
    }
}
