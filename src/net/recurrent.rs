//! A recurrent layer over many sequences at once, with backpropagation through time.

use std::cmp::Reverse;
use std::ops::Range;

use super::cell::{self, Cell, State};
use super::layers::{pass_back_to_inputs, pass_back_to_weights};
use super::product::{add_product, add_scaled};
use super::tape::Back;
use super::{Builder, Init, Matrix, Tape, Value, WeightId};

/// The order in which a sequence is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From its first row to its last.
    Forward,
    /// From its last row to its first.
    Backward,
}

/// For each time, the rows that are read then, longest sequence first: those that go on are always the first.
fn timetable(lengths: &[usize], direction: Direction) -> Vec<Vec<usize>> {
    let place = |end: &mut usize, &length| Some(std::mem::replace(end, *end + length)..*end);
    let mut sequences: Vec<Range<usize>> = lengths.iter().scan(0, place).collect();
    sequences.sort_by_key(|rows| Reverse(rows.len()));
    let at = |time: usize| {
        let going = sequences.iter().take_while(|rows| rows.len() > time);
        going
            .map(|rows| if direction == Direction::Forward { rows.start + time } else { rows.end - 1 - time })
            .collect()
    };
    (0..sequences.first().map_or(0, Range::len)).map(at).collect()
}

/// A recurrent layer whose state starts at zero.
///
/// It holds only the recurrent matrix. Its input is the sums that a [`Dense`](super::Dense) layer or an
/// [`Embedding`](super::Embedding) of [`Recurrent::input_width`] makes of each step's input.
#[derive(Clone, Copy, Debug)]
pub struct Recurrent {
    cell: Cell,
    units: usize,
    matrix: WeightId,
}

/// What the backward pass needs besides the outputs.
struct Trace {
    times: Vec<Vec<usize>>,
    gates: Matrix,
    memory: Matrix,
}

impl Recurrent {
    /// Adds the layer's weights to a model.
    pub fn new(builder: &mut Builder, name: &str, cell: Cell, units: usize, init: Init) -> Self {
        Self { cell, units, matrix: builder.matrix(name, units, units.saturating_mul(cell.gates()), init) }
    }

    /// How many sums it takes at each step.
    pub fn input_width(self) -> usize {
        self.units.saturating_mul(self.cell.gates())
    }

    /// The state at each row of `sums`, which holds sequences of these lengths one after another.
    pub fn run(self, tape: &mut Tape, sums: Value, lengths: &[usize], direction: Direction) -> Value {
        let (times, mut gates) = (timetable(lengths, direction), tape[sums].clone());
        assert_eq!((gates.height(), gates.width()), (lengths.iter().sum(), self.input_width()));
        let [mut output, mut memory] = [gates.height(); 2].map(|height| Matrix::zeros(height, self.units));
        let [mut last_output, mut last_memory] = [lengths.len(); 2].map(|height| Matrix::zeros(height, self.units));
        let mut fed_back = Matrix::zeros(lengths.len(), self.input_width());
        for (time, rows) in times.iter().enumerate() {
            if time > 0 {
                let fed_back = fed_back.block_mut(0..rows.len());
                fed_back.fill(0.0);
                add_product(last_output.block(0..rows.len()), &tape.weights()[self.matrix], fed_back);
            }
            for (sequence, &row) in rows.iter().enumerate() {
                let last = State { output: last_output.row(sequence), memory: last_memory.row(sequence) };
                let next = State { output: output.row_mut(row), memory: memory.row_mut(row) };
                cell::forward(self.cell, gates.row_mut(row), fed_back.row(sequence), last, next);
                last_output.row_mut(sequence).copy_from_slice(output.row(row));
                last_memory.row_mut(sequence).copy_from_slice(memory.row(row));
            }
        }
        tape.record(output, move |back, output, slope| {
            let by_sums = self.pass_back(back, Trace { times, gates, memory }, output, &slope);
            back.add(sums, by_sums);
        })
    }

    fn pass_back(self, back: &mut Back, trace: Trace, output: &Matrix, slope: &Matrix) -> Matrix {
        let Trace { times, mut gates, memory } = trace;
        let state = |row| State { output: output.row(row), memory: memory.row(row) };
        let zeros = vec![0.0; self.units];
        let sequences = times.first().map_or(0, Vec::len);
        let [mut by_output, mut by_memory] = [sequences; 2].map(|height| Matrix::zeros(height, self.units));
        // These two are in the order of this pass, so that each time is one block.
        let (mut last_outputs, mut by_fed_back, mut done) = (output.zeros_like(), gates.zeros_like(), 0);
        for (time, rows) in times.iter().enumerate().rev() {
            for (sequence, &row) in rows.iter().enumerate() {
                let last = match time {
                    0 => State { output: &zeros[..], memory: &zeros[..] },
                    _ => state(times[time - 1][sequence]),
                };
                last_outputs.row_mut(done + sequence).copy_from_slice(last.output);
                add_scaled(by_output.row_mut(sequence), 1.0, slope.row(row));
                let by = State { output: by_output.row_mut(sequence), memory: by_memory.row_mut(sequence) };
                let fed_back = by_fed_back.row_mut(done + sequence);
                cell::backward(self.cell, gates.row_mut(row), fed_back, [last, state(row)], by);
            }
            if time > 0 {
                let block = by_fed_back.block(done..done + rows.len());
                pass_back_to_inputs(back, self.matrix, block, by_output.block_mut(0..rows.len()));
            }
            done += rows.len();
        }
        pass_back_to_weights(back, self.matrix, &last_outputs, &by_fed_back);
        gates
    }
}
