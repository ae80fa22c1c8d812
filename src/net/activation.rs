//! Activation functions and the softmax.

use multiversion::multiversion;

/// Ten terms of Lambert's continued fraction, which vectorises where the library's tanh does not. It is within 4e-6.
#[inline(always)]
pub(super) fn tanh(x: f32) -> f32 {
    let x = x.clamp(-7.0, 7.0);
    let square = x * x;
    let fourth = square * square;
    let above = (654_729_075.0 + 91_891_800.0 * square) + fourth * ((2_837_835.0 + 25_740.0 * square) + 55.0 * fourth);
    let below = (654_729_075.0 + 310_134_825.0 * square)
        + fourth * ((18_918_900.0 + 315_315.0 * square) + fourth * (1_485.0 + square));
    x * above / below
}

#[inline(always)]
pub(super) fn logistic(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// What a unit does to the sum of its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// The hyperbolic tangent.
    Tanh,
    /// The papers' bipolar sigmoid: (1 - e^-x) / (1 + e^-x), which is tanh(x/2).
    Bipolar,
    /// 1 / (1 + e^-x).
    Logistic,
    /// The larger of x and 0.
    Relu,
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn apply(activation: Activation, sums: &mut [f32]) {
    activation.apply_inline(sums);
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn pass_back(activation: Activation, outputs: &[f32], gradient: &mut [f32]) {
    let pairs = gradient.iter_mut().zip(outputs);
    match activation {
        Activation::Tanh => pairs.for_each(|(slope, y)| *slope *= 1.0 - y * y),
        Activation::Bipolar => pairs.for_each(|(slope, y)| *slope *= 0.5 * (1.0 - y * y)),
        Activation::Logistic => pairs.for_each(|(slope, y)| *slope *= y * (1.0 - y)),
        Activation::Relu => pairs.for_each(|(slope, &y)| *slope = if y > 0.0 { *slope } else { 0.0 }),
    }
}

impl Activation {
    /// Turns sums into outputs.
    #[inline]
    pub(crate) fn apply(self, sums: &mut [f32]) {
        apply(self, sums);
    }

    /// The same, with the instructions of the function that calls it.
    #[inline(always)]
    pub(super) fn apply_inline(self, sums: &mut [f32]) {
        let sums = sums.iter_mut();
        match self {
            Self::Tanh => sums.for_each(|x| *x = tanh(*x)),
            Self::Bipolar => sums.for_each(|x| *x = tanh(0.5 * *x)),
            Self::Logistic => sums.for_each(|x| *x = logistic(*x)),
            Self::Relu => sums.for_each(|x| *x = x.max(0.0)),
        }
    }

    /// Turns the gradient of these outputs into that of their sums.
    #[inline]
    pub(super) fn pass_back(self, outputs: &[f32], gradient: &mut [f32]) {
        pass_back(self, outputs, gradient);
    }
}

/// Turns scores into probabilities, and returns the logarithm of what it divided their exponentials by.
pub fn softmax(scores: &mut [f32]) -> f32 {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // The floor keeps out denormal numbers, which are slow on many processors.
    scores.iter_mut().for_each(|score| *score = (*score - top).max(-40.0).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    top + total.ln()
}

/// The place of the first of the largest scores; 0 if there is none.
pub fn argmax(scores: &[f32]) -> usize {
    let better = |best: (usize, f32), (place, &score)| if score > best.1 { (place, score) } else { best };
    scores.iter().enumerate().fold((0, f32::NEG_INFINITY), better).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fraction_is_close_to_tanh_and_stays_within_one() {
        for x in (-2000..2000).map(|step| step as f32 / 100.0).chain([f32::MAX, f32::MIN]) {
            assert!((tanh(x) - x.tanh()).abs() < 4e-6 && tanh(x).abs() <= 1.0, "{x}");
        }
    }
}
