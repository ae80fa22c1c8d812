//! The rules that turn a gradient into a change of the weights.

use multiversion::multiversion;

use super::Matrix;
use super::gradients::Gradient;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;

/// Running means below this count as zero, before they become denormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-30;

/// A rule for one step. Rows of an embedding that a step did not use are left as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optimizer {
    adaptive: bool,
    decay: f32,
}

impl Optimizer {
    /// Plain gradient descent.
    pub const SGD: Self = Self { adaptive: false, decay: 0.0 };

    /// Adam, with its usual constants.
    pub const ADAM: Self = Self { adaptive: true, decay: 0.0 };

    /// Also shrinks the weights by this share of the rate at each step, as AdamW does.
    #[must_use]
    pub const fn with_decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    /// What it remembers of a matrix: the running means of the gradient and of its square.
    pub(super) fn memory_for(self, matrix: &Matrix) -> [Matrix; 2] {
        std::array::from_fn(|_| if self.adaptive { matrix.zeros_like() } else { Matrix::default() })
    }

    /// Takes step number `step`, counted from 1, on one matrix.
    pub(super) fn update(
        self,
        matrix: &mut Matrix,
        gradient: &Gradient,
        memory: &mut [Matrix; 2],
        rate: f32,
        step: u64,
    ) {
        let keep = 1.0 - rate * self.decay;
        let seen = |decay: f32| 1.0 - decay.powf(step as f32);
        let corrected_rate = rate * seen(SQUARE_DECAY).sqrt() / seen(MEAN_DECAY);
        for rows in gradient.used_rows() {
            let (weights, slopes) = (matrix.block_mut(rows.clone()), gradient.matrix.block(rows.clone()));
            if self.adaptive {
                let [means, squares] = memory.each_mut().map(|matrix| matrix.block_mut(rows.clone()));
                adam(weights, slopes, means, squares, keep, corrected_rate);
            } else {
                descend(weights, slopes, keep, rate);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn descend(weights: &mut [f32], slopes: &[f32], keep: f32, rate: f32) {
    weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight = keep * *weight - rate * slope);
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn adam(weights: &mut [f32], slopes: &[f32], means: &mut [f32], squares: &mut [f32], keep: f32, rate: f32) {
    let flushed = |x: f32| if x.abs() < NEGLIGIBLE { 0.0 } else { x };
    for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares)) {
        *mean = flushed(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope);
        *square = flushed(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope);
        *weight = keep * *weight - rate * *mean / (square.sqrt() + EPSILON);
    }
}
