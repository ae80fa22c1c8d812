//! Training steps, the rate at each, and keeping the best weights.

use super::{Gradients, Matrix, Optimizer, Tape, Weights};
use crate::parallel;

/// Takes training steps on one model.
#[derive(Clone, Debug)]
pub struct Trainer {
    optimizer: Optimizer,
    memory: Vec<[Matrix; 2]>,
    /// One for each share of a batch.
    gradients: Vec<Gradients>,
    steps: u64,
}

impl Trainer {
    /// A trainer for these weights.
    pub fn new(optimizer: Optimizer, weights: &Weights) -> Self {
        let memory = weights.matrices.iter().map(|matrix| optimizer.memory_for(matrix)).collect();
        Self { optimizer, memory, gradients: vec![Gradients::like(weights)], steps: 0 }
    }

    /// One step down the loss that `forward` leaves on the tape, which is returned.
    pub fn step(&mut self, weights: &mut Weights, rate: f32, forward: impl FnOnce(&mut Tape)) -> f64 {
        let mut tape = Tape::new(weights);
        forward(&mut tape);
        let loss = tape.backward(&mut self.gradients[0]);
        self.steps += 1;
        for ((matrix, gradient), memory) in
            weights.matrices.iter_mut().zip(&mut self.gradients[0].0).zip(&mut self.memory)
        {
            self.optimizer.update(matrix, gradient, memory, rate, self.steps);
            gradient.clear();
        }
        loss
    }

    /// One step on a batch whose shares are worked on side by side. They are added up in their own order, so the
    /// threads change nothing.
    pub(crate) fn shared_step<Share: Sync>(
        &mut self,
        weights: &mut Weights,
        rate: f32,
        shares: &[Share],
        forward: impl Fn(&mut Tape, &Share) + Sync,
    ) -> f64 {
        self.gradients.resize_with(shares.len().max(self.gradients.len()), || Gradients::like(weights));
        let work = |(share, gradients): (&Share, &mut Gradients)| {
            let mut tape = Tape::new(weights);
            forward(&mut tape, share);
            tape.backward(gradients)
        };
        let losses = parallel::map(shares.iter().zip(&mut self.gradients), work);
        self.steps += 1;
        let mut by_matrix: Vec<Vec<_>> = weights.matrices.iter().map(|_| Vec::new()).collect();
        for gradients in &mut self.gradients {
            by_matrix.iter_mut().zip(&mut gradients.0).for_each(|(parts, part)| parts.push(part));
        }
        let jobs = weights.matrices.iter_mut().zip(by_matrix).zip(&mut self.memory);
        parallel::map(jobs, |((matrix, mut parts), memory)| {
            let sum = parts.remove(0);
            parts.into_iter().for_each(|part| sum.absorb(part));
            self.optimizer.update(matrix, sum, memory, rate, self.steps);
            sum.clear();
        });
        losses.iter().sum()
    }
}

/// A learning rate that rises in a line, stays, and falls in a line to zero at the end of training.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// The highest rate.
    pub peak: f32,
    /// The share of training after which it is reached.
    pub rise_until: f32,
    /// The share of training after which it falls.
    pub fall_from: f32,
}

impl Schedule {
    /// The rate at one of `steps` steps, counted from 0.
    pub fn rate(self, step: usize, steps: usize) -> f32 {
        let done = (step as f32 + 0.5) / steps as f32;
        self.peak * (done / self.rise_until).min((1.0 - done) / (1.0 - self.fall_from)).clamp(0.0, 1.0)
    }
}

/// The weights that have scored highest so far.
#[derive(Clone, Debug)]
pub struct Best<Score>(Option<(Score, Weights)>);

impl<Score> Default for Best<Score> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Score: PartialOrd> Best<Score> {
    /// Keeps a copy of these weights if they beat all before them, and says whether they did.
    pub fn offer(&mut self, score: Score, weights: &Weights) -> bool {
        let is_best = self.0.as_ref().is_none_or(|(best, _)| score > *best);
        if is_best {
            self.0 = Some((score, weights.clone()));
        }
        is_best
    }

    /// The best score and its weights, if any were offered.
    pub fn into_inner(self) -> Option<(Score, Weights)> {
        self.0
    }
}
