//! The layers without memory.

use super::product::{add_dots, add_outer_product, add_product, add_scaled};
use super::tape::Back;
use super::{Activation, Builder, Init, Matrix, Tape, Value, WeightId};

/// Below this many rows, transposing a matrix costs more than it saves.
const ROWS_WORTH_TRANSPOSING: usize = 4;

/// `out += slope * transpose(weights)`: the gradient of a product's left side.
pub(super) fn pass_back_to_inputs(back: &mut Back, id: WeightId, slope: &[f32], out: &mut [f32]) {
    let weights = &back.weights[id];
    let rows = slope.chunks_exact(weights.stride());
    if rows.len() >= ROWS_WORTH_TRANSPOSING {
        return add_product(slope, back.transposed(id), out);
    }
    let stride = out.len() / rows.len().max(1);
    rows.enumerate().for_each(|(index, row)| add_dots(row, weights, &mut out[index * stride..]));
}

/// Adds the gradient of a product's right side.
pub(super) fn pass_back_to_weights(back: &mut Back, id: WeightId, inputs: &Matrix, slope: &Matrix) {
    let gradient = back.gradients.whole(id);
    if inputs.height() >= ROWS_WORTH_TRANSPOSING {
        return add_product(inputs.transposed().flat(), slope, gradient.flat_mut());
    }
    (0..inputs.height()).for_each(|row| add_outer_product(inputs.row(row), slope.block(row..row + 1), 1.0, gradient));
}

/// A fully connected layer: the inputs times a matrix, plus a bias.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    /// The matrix, with a row for each input.
    pub(crate) matrix: WeightId,
    /// The bias, as one row.
    pub(crate) bias: WeightId,
}

impl Dense {
    /// Adds the layer's weights to a model.
    pub fn new(builder: &mut Builder, name: &str, inputs: usize, outputs: usize, init: Init) -> Self {
        let matrix = builder.matrix(name, inputs, outputs, init);
        Self { matrix, bias: builder.matrix(&format!("{name}.bias"), 1, outputs, init.of_bias()) }
    }

    /// The layer's sums, with no activation.
    pub fn apply(self, tape: &mut Tape, inputs: Value) -> Value {
        self.run(tape, inputs, None)
    }

    /// The layer's outputs.
    pub fn activated(self, tape: &mut Tape, inputs: Value, activation: Activation) -> Value {
        self.run(tape, inputs, Some(activation))
    }

    fn run(self, tape: &mut Tape, inputs: Value, activation: Option<Activation>) -> Value {
        let (matrix, bias) = (&tape.weights()[self.matrix], &tape.weights()[self.bias]);
        let mut output = bias.select(std::iter::repeat_n(0, tape[inputs].height()));
        assert!(output.height() == 0 || tape[inputs].width() == matrix.height(), "inputs of the layer's width");
        add_product(tape[inputs].flat(), matrix, output.flat_mut());
        if let Some(activation) = activation {
            activation.apply(output.flat_mut());
        }
        let inputs_are_fixed = tape.is_constant(inputs);
        tape.record(output, move |back, output, mut slope| {
            if let Some(activation) = activation {
                activation.pass_back(output.flat(), slope.flat_mut());
            }
            let bias = back.gradients.row(self.bias, 0);
            slope.rows().for_each(|row| add_scaled(bias, 1.0, row));
            pass_back_to_weights(back, self.matrix, back.value(inputs), &slope);
            if !inputs_are_fixed {
                let mut passed = std::mem::take(back.slope(inputs));
                pass_back_to_inputs(back, self.matrix, slope.flat(), passed.flat_mut());
                *back.slope(inputs) = passed;
            }
        })
    }
}

/// A table of learned vectors. A training step visits only the rows that were looked up.
#[derive(Clone, Copy, Debug)]
pub struct Embedding {
    /// The table, with a row for each entry.
    pub table: WeightId,
}

impl Embedding {
    /// Adds the table to a model.
    pub fn new(builder: &mut Builder, name: &str, entries: usize, width: usize, init: Init) -> Self {
        Self { table: builder.matrix(name, entries, width, init) }
    }

    /// The vector of each entry.
    pub fn look_up(self, tape: &mut Tape, entries: impl IntoIterator<Item = usize>) -> Value {
        self.sums(tape, entries.into_iter().collect(), 1)
    }

    /// One row for every `per_row` entries: the sum of their vectors.
    pub fn sums(self, tape: &mut Tape, entries: Vec<usize>, per_row: usize) -> Value {
        let table = &tape.weights()[self.table];
        let mut output = Matrix::zeros(entries.len() / per_row, table.width());
        for (row, group) in entries.chunks_exact(per_row).enumerate() {
            group.iter().for_each(|&entry| add_scaled(output.row_mut(row), 1.0, table.row(entry)));
        }
        tape.record(output, move |back, _, slope| {
            for (row, group) in slope.rows().zip(entries.chunks_exact(per_row)) {
                group.iter().for_each(|&entry| add_scaled(back.gradients.row(self.table, entry), 1.0, row));
            }
        })
    }
}
