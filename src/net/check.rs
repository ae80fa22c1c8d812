//! Checks of gradients against finite differences, for the tests of every model.

use super::{Gradients, Tape, WeightId, Weights};

/// A sound gradient's [`error`] stays below this, given single precision.
pub const TOLERANCE: f64 = 5e-3;

/// The largest gap between a claimed gradient and central differences of the loss, over all weights. Gaps are
/// absolute up to a gradient of 1, and relative beyond.
pub fn error(
    weights: &Weights,
    claimed: impl Fn(WeightId, usize, usize) -> f32,
    loss: impl Fn(&Weights) -> f64,
) -> f64 {
    let (mut moved, mut worst) = (weights.clone(), 0.0_f64);
    for id in (0..weights.matrices.len()).map(WeightId) {
        for (row, numbers) in weights[id].rows().enumerate() {
            for (column, &number) in numbers.iter().enumerate() {
                let claim = f64::from(claimed(id, row, column));
                let mut loss_at = |step: f32| {
                    moved[id].row_mut(row)[column] = number + step;
                    let loss = loss(&moved);
                    moved[id].row_mut(row)[column] = number;
                    loss
                };
                // A long step may cross a ReLU's corner, and a short one drowns in rounding, so the best counts.
                let mut gap = f64::INFINITY;
                for step in [1e-2, 2e-3, 4e-4] {
                    if gap > TOLERANCE / 10.0 {
                        let measured = (loss_at(step) - loss_at(-step)) / f64::from(2.0 * step);
                        gap = gap.min((measured - claim).abs() / claim.abs().max(1.0));
                    }
                }
                worst = worst.max(gap);
            }
        }
    }
    worst
}

/// The [`error`] of the gradient that a tape gives for this forward pass, which must be the same at every call.
pub fn tape_error(weights: &Weights, forward: impl Fn(&mut Tape)) -> f64 {
    let (mut tape, mut gradients) = (Tape::new(weights), Gradients::like(weights));
    forward(&mut tape);
    tape.backward(&mut gradients);
    let loss = |weights: &Weights| {
        let mut tape = Tape::new(weights);
        forward(&mut tape);
        tape.loss()
    };
    error(weights, |id, row, column| gradients.of(id).row(row)[column], loss)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::*;
    use crate::seed::stream;

    const START: Init = Init::Within(0.8);
    const ACTIVATIONS: [Activation; 4] =
        [Activation::Tanh, Activation::Bipolar, Activation::Logistic, Activation::Relu];

    #[test]
    fn every_operation_of_the_tape() {
        for (activation, height) in ACTIVATIONS.into_iter().flat_map(|activation| [(activation, 2), (activation, 5)]) {
            let mut random = stream(1, 0);
            let mut builder = Builder::fresh(&mut random);
            let table = Embedding::new(&mut builder, "table", 6, 3, START);
            let [first, second] = ["first", "second"].map(|name| Dense::new(&mut builder, name, 6, 3, START));
            let error = tape_error(&builder.finish().unwrap(), |tape| {
                let sums = table.sums(tape, (0..2 * height).map(|entry| entry * entry % 6).collect(), 2);
                let plain = table.look_up(tape, 0..height);
                let both = tape.beside(&[sums, plain]);
                let both = tape.dropout(both, 0.3, &mut stream(2, 0));
                let (first, second) = (first.activated(tape, both, activation), second.apply(tape, both));
                let sum = tape.add(first, second);
                let picked = tape.select(sum, [1, 0, 1]);
                tape.cross_entropy(picked, &[0, 2, 1], 0.7);
                tape.squared_error(first, plain, 1.5);
            });
            assert!(error < TOLERANCE, "{activation:?} {height}: {error}");
        }
    }

    #[test]
    fn every_cell_in_both_directions() {
        for cell in [Cell::Simple(Activation::Bipolar), Cell::Gru, Cell::Lstm] {
            for direction in [Direction::Forward, Direction::Backward] {
                let mut random = stream(1, 0);
                let mut builder = Builder::fresh(&mut random);
                let layer = Recurrent::new(&mut builder, "layer", cell, 3, Init::Orthogonal);
                let table = Embedding::new(&mut builder, "table", 5, layer.input_width(), START);
                let error = tape_error(&builder.finish().unwrap(), |tape| {
                    let sums = table.look_up(tape, (0..13).map(|row| row % 5));
                    let states = layer.run(tape, sums, &[2, 5, 1, 0, 3, 2], direction);
                    tape.cross_entropy(states, &(0..13).map(|row| row % 3).collect::<Vec<_>>(), 1.0);
                });
                assert!(error < TOLERANCE, "{cell:?} {direction:?}: {error}");
            }
        }
    }

    #[test]
    fn the_perceptron_and_its_inputs() {
        for (activation, sizes) in ACTIVATIONS.into_iter().zip([&[4, 9, 3][..], &[4, 2, 9, 3], &[4, 5, 3], &[4, 3]]) {
            let mut random = stream(1, 0);
            let mut builder = Builder::fresh(&mut random);
            let input = builder.matrix("input", 1, 4, START);
            let net = Perceptron::new(&mut builder, "net", sizes, activation, START);
            let (weights, target) = (builder.finish().unwrap(), [1.0, -1.0, 0.5]);
            let forward = |weights: &Weights| {
                let mut signals = net.signals();
                signals.layer_mut(0).copy_from_slice(weights[input].row(0));
                net.forward(weights, &mut signals);
                signals
            };
            let (mut stepped, mut signals) = (weights.clone(), forward(&weights));
            assert!(!signals.compare(&target, 10.0) && signals.compare(&target, 0.0));
            net.learn_with_inputs(&mut stepped, &mut signals, 1.0);
            let claimed = |id, row, column: usize| match id == input {
                true => signals.input_gradient()[column],
                false => weights[id].row(row)[column] - stepped[id].row(row)[column],
            };
            let loss = |weights: &Weights| {
                forward(weights).output().iter().zip(target).map(|(x, y)| f64::from(x - y).powi(2) / 2.0).sum()
            };
            assert!(error(&weights, claimed, loss) < TOLERANCE, "{activation:?}");
            assert!(error(&weights, |id, row, column| 1.2 * claimed(id, row, column), loss) > TOLERANCE);
        }
    }
}
