//! The papers' layered net, which learns from one example at a time by plain gradient descent on squared error.
//!
//! It needs no [`Tape`](super::Tape) and allocates nothing, since a trial takes millions of tiny steps.

use std::array::from_fn;

use multiversion::multiversion;

use super::matrix::LANES;
use super::product::{Layer, add_dots, add_outer_product, add_scaled, row_through_layer};
use super::{Activation, Builder, Dense, Init, Matrix, Weights};

/// Fully connected layers with one activation throughout.
#[derive(Clone, Debug)]
pub struct Perceptron {
    sizes: Vec<usize>,
    layers: Vec<Dense>,
    activation: Activation,
}

/// The activity of every layer of a [`Perceptron`] for one example. Layer 0 is the input.
#[derive(Clone, Debug)]
pub struct Signals {
    values: Vec<Matrix>,
    slopes: Vec<Matrix>,
}

/// Works in whole vectors, the last of which overlaps the one before, since a loop's remainder is slow.
#[multiversion(targets("x86_64+avx2+fma"))]
fn note_errors(output: &[f32], target: &[f32], tolerance: f32, errors: &mut [f32]) -> bool {
    let error = |found: f32, wanted: f32| if (found - wanted).abs() > tolerance { found - wanted } else { 0.0 };
    let Some(last) = output.len().checked_sub(LANES) else {
        errors
            .iter_mut()
            .zip(output.iter().zip(target))
            .for_each(|(slot, (&found, &wanted))| *slot = error(found, wanted));
        return errors.iter().any(|&error| error != 0.0);
    };
    let mut missed = [0; LANES];
    for start in (0..output.len().div_ceil(LANES)).map(|vector| last.min(vector * LANES)) {
        let (found, wanted) = (&output[start..][..LANES], &target[start..][..LANES]);
        let noted: [f32; LANES] = from_fn(|lane| error(found[lane], wanted[lane]));
        errors[start..][..LANES].copy_from_slice(&noted);
        missed = from_fn(|lane| missed[lane] | noted[lane].to_bits());
    }
    missed != [0; LANES]
}

impl Signals {
    /// One layer's activity.
    #[inline]
    pub fn layer(&self, layer: usize) -> &[f32] {
        self.values[layer].row(0)
    }

    /// One layer's activity, to set.
    #[inline]
    pub fn layer_mut(&mut self, layer: usize) -> &mut [f32] {
        self.values[layer].row_mut(0)
    }

    /// The last layer's activity.
    #[inline]
    pub fn output(&self) -> &[f32] {
        self.layer(self.values.len() - 1)
    }

    /// Copies a layer's activity to the end of the input, as an Elman net's context.
    #[inline]
    pub fn feed_back(&mut self, layer: usize) {
        let (input, later) = self.values.split_at_mut(1);
        let (input, context) = (input[0].row_mut(0), later[layer - 1].row(0));
        let start = input.len() - context.len();
        input[start..].copy_from_slice(context);
    }

    /// Notes the error of each output that is further than `tolerance` from its target, and says if there is one.
    #[inline]
    pub fn compare(&mut self, target: &[f32], tolerance: f32) -> bool {
        let last = self.values.len() - 1;
        note_errors(self.values[last].row(0), target, tolerance, self.slopes[last].row_mut(0))
    }

    /// Like [`Signals::compare`], for a net whose target is its own input.
    #[inline]
    pub fn compare_with_input(&mut self, tolerance: f32) -> bool {
        let last = self.values.len() - 1;
        note_errors(self.values[last].row(0), self.values[0].row(0), tolerance, self.slopes[last].row_mut(0))
    }

    /// The gradient by the inputs, after [`Perceptron::learn_with_inputs`].
    pub fn input_gradient(&self) -> &[f32] {
        self.slopes[0].row(0)
    }
}

impl Perceptron {
    /// Adds layers of these sizes, input first, to a model.
    pub fn new(builder: &mut Builder, name: &str, sizes: &[usize], activation: Activation, init: Init) -> Self {
        let layer = |(number, pair): (usize, &[usize])| {
            Dense::new(builder, &format!("{name}.{}", number + 1), pair[0], pair[1], init)
        };
        Self { sizes: sizes.to_vec(), layers: sizes.windows(2).enumerate().map(layer).collect(), activation }
    }

    /// The number of units in each layer.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Room for one example.
    pub fn signals(&self) -> Signals {
        let values: Vec<_> = self.sizes.iter().map(|&size| Matrix::zeros(1, size)).collect();
        Signals { slopes: values.clone(), values }
    }

    /// Computes all layers from the input.
    #[inline]
    pub fn forward(&self, weights: &Weights, signals: &mut Signals) {
        self.forward_between(weights, signals, 0, self.layers.len());
    }

    /// Computes the layers after `from`, up to and including `to`.
    #[inline]
    pub fn forward_between(&self, weights: &Weights, signals: &mut Signals, from: usize, to: usize) {
        for (below, layer) in self.layers.iter().enumerate().take(to).skip(from) {
            let (inputs, outputs) = signals.values.split_at_mut(below + 1);
            let (matrix, bias) = (&weights[layer.matrix], weights[layer.bias].flat());
            let layer = Layer { matrix, bias, activation: self.activation };
            row_through_layer(inputs[below].row(0), layer, outputs[0].flat_mut());
        }
    }

    /// One step down the gradient of half the squared errors that [`Signals::compare`] noted.
    pub fn learn(&self, weights: &mut Weights, signals: &mut Signals, rate: f32) {
        self.descend(weights, signals, rate, 1);
    }

    /// Like [`Perceptron::learn`], and leaves the [gradient by the inputs](Signals::input_gradient).
    pub fn learn_with_inputs(&self, weights: &mut Weights, signals: &mut Signals, rate: f32) {
        self.descend(weights, signals, rate, 0);
    }

    fn descend(&self, weights: &mut Weights, signals: &mut Signals, rate: f32, lowest_slope: usize) {
        for (below, layer) in self.layers.iter().enumerate().rev() {
            let (lower, upper) = signals.slopes.split_at_mut(below + 1);
            let slope = upper[0].flat_mut();
            self.activation.pass_back(signals.values[below + 1].flat(), slope);
            if below >= lowest_slope {
                lower[below].flat_mut().fill(0.0);
                add_dots(slope, &weights[layer.matrix], lower[below].flat_mut());
            }
            add_outer_product(signals.values[below].row(0), slope, -rate, &mut weights[layer.matrix]);
            add_scaled(weights[layer.bias].flat_mut(), -rate, slope);
        }
    }
}
