//! What a recurrent layer's units do in one step, forward and backward.

use multiversion::multiversion;

use super::Activation;
use super::activation::{logistic, tanh};

/// The kind of a recurrent layer's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Elman's: an activation of the input and the last state.
    Simple(Activation),
    /// The gated recurrent unit, with the reset gate applied after the recurrent matrix.
    Gru,
    /// Long short-term memory, with a forget gate that starts mostly open.
    Lstm,
}

impl Cell {
    /// How many sums each unit needs.
    pub(super) fn gates(self) -> usize {
        match self {
            Self::Simple(_) => 1,
            Self::Gru => 3,
            Self::Lstm => 4,
        }
    }
}

/// The layer's state in one sequence at one time. An LSTM's memory is its cells; a GRU notes there what it reset.
#[derive(Clone, Copy)]
pub(super) struct State<Numbers> {
    pub output: Numbers,
    pub memory: Numbers,
}

#[inline(always)]
fn split<const N: usize>(numbers: &[f32], units: usize) -> [&[f32]; N] {
    std::array::from_fn(|gate| &numbers[gate * units..][..units])
}

#[inline(always)]
fn split_mut<const N: usize>(mut numbers: &mut [f32], units: usize) -> [&mut [f32]; N] {
    std::array::from_fn(|_| numbers.split_off_mut(..units).expect("a sum for each gate"))
}

/// One step. `gates` comes in as the sums of the input, and is left as the backward step needs it.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn forward(cell: Cell, gates: &mut [f32], fed_back: &[f32], last: State<&[f32]>, next: State<&mut [f32]>) {
    let units = next.output.len();
    let (output, memory) = (next.output, &mut next.memory[..units]);
    let (last_output, last_memory) = (&last.output[..units], &last.memory[..units]);
    let open = |gates: &mut [f32], fed_back: &[f32], shift: f32| {
        gates.iter_mut().zip(fed_back).for_each(|(gate, more)| *gate = logistic(*gate + more + shift));
    };
    match cell {
        Cell::Simple(activation) => {
            output.iter_mut().zip(gates.iter().zip(fed_back)).for_each(|(sum, (input, more))| *sum = input + more);
            activation.apply(output);
        }
        Cell::Gru => {
            open(&mut gates[..2 * units], fed_back, 0.0);
            memory.copy_from_slice(&fed_back[2 * units..][..units]);
            let [keep, reset, fresh] = split_mut(gates, units);
            for unit in 0..units {
                fresh[unit] = tanh(fresh[unit] + reset[unit] * memory[unit]);
                output[unit] = fresh[unit] + keep[unit] * (last_output[unit] - fresh[unit]);
            }
        }
        Cell::Lstm => {
            let ([forget, write, show, fresh], more) = (split_mut(gates, units), split::<4>(fed_back, units));
            open(forget, more[0], 1.0);
            open(write, more[1], 0.0);
            open(show, more[2], 0.0);
            fresh.iter_mut().zip(more[3]).for_each(|(sum, more)| *sum = tanh(*sum + more));
            for unit in 0..units {
                memory[unit] = forget[unit] * last_memory[unit] + write[unit] * fresh[unit];
                output[unit] = show[unit] * tanh(memory[unit]);
            }
        }
    }
}

/// One step back. `gates` turns into the gradient of the input's sums, and `fed_back` gets that of the recurrent sums.
/// `slope` comes in as the gradient of this state, and is left as what reaches the last state past the recurrent matrix.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn backward(
    cell: Cell,
    gates: &mut [f32],
    fed_back: &mut [f32],
    [last, this]: [State<&[f32]>; 2],
    slope: State<&mut [f32]>,
) {
    let units = this.output.len();
    let (by_output, by_memory) = (&mut slope.output[..units], &mut slope.memory[..units]);
    let (last_output, last_memory, memory) = (&last.output[..units], &last.memory[..units], &this.memory[..units]);
    match cell {
        Cell::Simple(activation) => {
            gates.copy_from_slice(by_output);
            activation.pass_back(this.output, gates);
        }
        Cell::Gru => {
            let [keep, reset, fresh] = split_mut(gates, units);
            let by_reset_sum = &mut fed_back[2 * units..][..units];
            for unit in 0..units {
                let (by, k, r, f) = (by_output[unit], keep[unit], reset[unit], fresh[unit]);
                let by_fresh_sum = by * (1.0 - k) * (1.0 - f * f);
                keep[unit] = by * (last_output[unit] - f) * k * (1.0 - k);
                reset[unit] = by_fresh_sum * memory[unit] * r * (1.0 - r);
                (fresh[unit], by_reset_sum[unit], by_output[unit]) = (by_fresh_sum, by_fresh_sum * r, by * k);
            }
            return fed_back[..2 * units].copy_from_slice(&gates[..2 * units]);
        }
        Cell::Lstm => {
            let [forget, write, show, fresh] = split_mut(gates, units);
            for unit in 0..units {
                let (f, w, s, new, shown) = (forget[unit], write[unit], show[unit], fresh[unit], tanh(memory[unit]));
                let by = by_memory[unit] + by_output[unit] * s * (1.0 - shown * shown);
                forget[unit] = by * last_memory[unit] * f * (1.0 - f);
                write[unit] = by * new * w * (1.0 - w);
                show[unit] = by_output[unit] * shown * s * (1.0 - s);
                fresh[unit] = by * w * (1.0 - new * new);
                by_memory[unit] = by * f;
            }
        }
    }
    fed_back.copy_from_slice(gates);
    by_output.fill(0.0);
}
