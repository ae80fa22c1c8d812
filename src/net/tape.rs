//! Backpropagation: a forward pass records how to undo each of its steps, and the backward pass replays them.

use std::ops::Index;

use rand::Rng;

use super::product::add_scaled;
use super::{Gradients, Matrix, WeightId, Weights};
use crate::seed::Random;

/// A matrix that was computed on a [`Tape`]. Index the tape with it to see the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(usize);

impl Value {
    /// One of its rows.
    #[inline]
    pub(crate) fn row(self, index: usize) -> Row {
        Row { of: self, index }
    }
}

/// One row of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    of: Value,
    index: usize,
}

/// What a step sees while it passes its gradient back.
pub(super) struct Back<'a> {
    pub(crate) weights: &'a Weights,
    pub gradients: &'a mut Gradients,
    values: &'a [Matrix],
    slopes: Vec<Option<Matrix>>,
    transposes: Vec<Option<Matrix>>,
}

impl<'a> Back<'a> {
    pub fn value(&self, value: Value) -> &'a Matrix {
        &self.values[value.0]
    }

    /// The gradient of a value, to add to.
    pub fn slope(&mut self, value: Value) -> &mut Matrix {
        self.slopes[value.0].get_or_insert_with(|| self.values[value.0].zeros_like())
    }

    pub fn add(&mut self, value: Value, slope: Matrix) {
        match &mut self.slopes[value.0] {
            Some(sum) => add_scaled(sum.flat_mut(), 1.0, slope.flat()),
            none => *none = Some(slope),
        }
    }

    /// A weight matrix transposed, which is done once however often the pass has used it.
    pub(crate) fn transposed(&mut self, id: WeightId) -> &Matrix {
        self.transposes[id.0].get_or_insert_with(|| self.weights[id].transposed())
    }
}

/// Takes a step's own output and its gradient.
type Undo = Box<dyn FnOnce(&mut Back, &Matrix, Matrix)>;

/// One forward pass through a model, and the sum of its losses.
pub struct Tape<'a> {
    weights: &'a Weights,
    values: Vec<Matrix>,
    steps: Vec<Option<Undo>>,
    losses: Vec<(Value, Matrix)>,
    loss: f64,
}

impl<'a> Tape<'a> {
    /// Starts a pass.
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, values: Vec::new(), steps: Vec::new(), losses: Vec::new(), loss: 0.0 }
    }

    /// The weights in use.
    pub(crate) fn weights(&self) -> &'a Weights {
        self.weights
    }

    pub(super) fn record(&mut self, output: Matrix, undo: impl FnOnce(&mut Back, &Matrix, Matrix) + 'static) -> Value {
        self.steps.push(Some(Box::new(undo)));
        self.values.push(output);
        Value(self.values.len() - 1)
    }

    pub(super) fn add_loss(&mut self, loss: f64, slopes: impl IntoIterator<Item = (Value, Matrix)>) {
        self.loss += loss;
        self.losses.extend(slopes);
    }

    pub(super) fn is_constant(&self, value: Value) -> bool {
        self.steps[value.0].is_none()
    }

    /// Numbers that are not learned: inputs and targets.
    pub fn constant(&mut self, numbers: Matrix) -> Value {
        self.steps.push(None);
        self.values.push(numbers);
        Value(self.values.len() - 1)
    }

    /// The numbers in a row.
    pub(crate) fn numbers(&self, row: Row) -> &[f32] {
        self[row.of].row(row.index)
    }

    /// Computes numbers that no gradient will pass through, and frees all that was needed on the way.
    pub(crate) fn aside(&mut self, compute: impl FnOnce(&mut Self) -> Value) -> Matrix {
        let length = self.values.len();
        let value = compute(self);
        let numbers = if value.0 < length { self[value].clone() } else { std::mem::take(&mut self.values[value.0]) };
        self.values.truncate(length);
        self.steps.truncate(length);
        numbers
    }

    /// The sum of two values of one shape.
    pub(crate) fn add(&mut self, first: Value, second: Value) -> Value {
        let mut output = self[first].clone();
        assert_eq!((output.height(), output.width()), (self[second].height(), self[second].width()));
        add_scaled(output.flat_mut(), 1.0, self[second].flat());
        self.record(output, move |back, _, slope| {
            back.add(first, slope.clone());
            back.add(second, slope);
        })
    }

    /// Makes each new row by setting `per_row` of these rows side by side. All new rows must come out equally wide.
    pub(crate) fn join(&mut self, parts: Vec<Row>, per_row: usize) -> Value {
        let width = parts.iter().take(per_row).map(|part| self[part.of].width()).sum();
        let mut output = Matrix::zeros(parts.len() / per_row, width);
        for (index, group) in parts.chunks_exact(per_row).enumerate() {
            let mut rest = output.row_mut(index);
            for numbers in group.iter().map(|&part| self.numbers(part)) {
                rest.split_off_mut(..numbers.len()).expect("rows of one width").copy_from_slice(numbers);
            }
        }
        self.record(output, move |back, _, slope| {
            for (mut rest, group) in slope.rows().zip(parts.chunks_exact(per_row)) {
                for part in group {
                    let target = back.slope(part.of).row_mut(part.index);
                    add_scaled(target, 1.0, rest);
                    rest = &rest[target.len()..];
                }
            }
        })
    }

    /// Some rows of a value, in this order.
    pub(crate) fn select(&mut self, value: Value, rows: impl IntoIterator<Item = usize>) -> Value {
        let rows: Vec<usize> = rows.into_iter().collect();
        let output = self[value].select(rows.iter().copied());
        self.record(output, move |back, _, slope| {
            let target = back.slope(value);
            rows.iter().zip(slope.rows()).for_each(|(&row, slope)| add_scaled(target.row_mut(row), 1.0, slope));
        })
    }

    /// Values of one height, side by side.
    pub(crate) fn beside(&mut self, values: &[Value]) -> Value {
        let rows = 0..self[values[0]].height();
        self.join(rows.flat_map(|row| values.iter().map(move |value| value.row(row))).collect(), values.len())
    }

    /// Zeroes this share of the numbers, rounded to 256ths, and scales the rest up to keep their mean.
    pub(crate) fn dropout(&mut self, value: Value, share: f32, random: &mut Random) -> Value {
        let cut = (share * 256.0).round() as u8;
        if cut == 0 {
            return value;
        }
        let mut output = self[value].clone();
        let mut dice = vec![0; output.flat().len()];
        random.fill_bytes(&mut dice);
        let scale = 256.0 / (256.0 - f32::from(cut));
        let thin = move |matrix: &mut Matrix| {
            matrix.flat_mut().iter_mut().zip(&dice).for_each(|(x, &die)| *x *= if die < cut { 0.0 } else { scale });
        };
        thin(&mut output);
        self.record(output, move |back, _, mut slope| {
            thin(&mut slope);
            back.add(value, slope);
        })
    }

    /// The sum of the losses so far.
    pub fn loss(&self) -> f64 {
        self.loss
    }

    /// Adds the gradient of the loss to `gradients`, and returns the loss.
    pub(crate) fn backward(self, gradients: &mut Gradients) -> f64 {
        let (slopes, transposes) = (vec![None; self.values.len()], vec![None; self.weights.matrices.len()]);
        let mut back = Back { weights: self.weights, gradients, values: &self.values, slopes, transposes };
        self.losses.into_iter().for_each(|(value, slope)| back.add(value, slope));
        for (index, step) in self.steps.into_iter().enumerate().rev() {
            if let (Some(undo), Some(slope)) = (step, back.slopes[index].take()) {
                undo(&mut back, &self.values[index], slope);
            }
        }
        self.loss
    }
}

impl Index<Value> for Tape<'_> {
    type Output = Matrix;

    #[inline]
    fn index(&self, value: Value) -> &Matrix {
        &self.values[value.0]
    }
}
