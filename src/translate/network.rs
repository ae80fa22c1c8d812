//! The two nets, and how each learns from one pair. Words are numbers here.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::net::{
    Activation, Builder, Cell, Dense, Direction, Init, Matrix, Optimizer, Recurrent, Schedule, Tape, Trainer, Value,
    Weights, argmax,
};

/// The number of the end mark.
pub(super) const END: usize = 0;

const PAPER_RATE: f32 = 0.1;

/// At a constant rate, the net never settles on more than a few dozen unrelated pairs.
const IMPROVED_RATE: Schedule = Schedule { peak: 0.02, rise_until: 0.0, fall_from: 0.0 };
const IMPROVED_DECAY: f32 = 0.01;
const IMPROVED_UNITS: usize = 128;

/// The gradient of a pair with more outputs than this grows about with their square, so its rate is cut to match.
const SHORT_PAIR: f32 = 10.0;

/// Which net translates.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    VariantArray,
    IntoStaticStr,
    EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Sumii and Oka's: a hidden unit for each word, squared error, an update after each word
    Paper,
    /// 128 units with an orthogonal start, a softmax, weight decay, an update after each pair
    #[default]
    Improved,
}

impl Model {
    /// The largest joint vocabulary that it takes.
    pub(crate) fn most_words(self) -> usize {
        match self {
            Self::Paper => 500,
            Self::Improved => 10_000,
        }
    }

    pub(super) fn optimizer(self) -> Optimizer {
        match self {
            Self::Paper => Optimizer::SGD,
            Self::Improved => Optimizer::SGD.with_decay(IMPROVED_DECAY),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Paper { "paper" } else { "improved" })
    }
}

/// A pair as the net meets it.
pub(super) struct Lesson {
    /// What it is to say: the source, the translation and the end mark.
    pub outputs: Vec<usize>,
    /// How many of those are the source, which it also hears.
    pub source_length: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Network {
    pub model: Model,
    words: usize,
    input: Dense,
    context: Recurrent,
    output: Dense,
}

impl Network {
    pub fn new(builder: &mut Builder, model: Model, words: usize) -> Self {
        let (units, activation, [input, context, output]) = match model {
            Model::Paper => (words, Activation::Bipolar, [Init::Within(1.0); 3]),
            Model::Improved => (IMPROVED_UNITS, Activation::Tanh, [Init::Within(0.3), Init::Orthogonal, Init::Glorot]),
        };
        Self {
            model,
            words,
            input: Dense::new(builder, "input", words, units, input),
            context: Recurrent::new(builder, "context", Cell::Simple(activation), units, context),
            output: Dense::new(builder, "output", units, words, output),
        }
    }

    /// The hidden layer at each of `times` steps: first the source is heard, then nothing.
    fn states(&self, tape: &mut Tape, source: &[usize], times: usize) -> Value {
        let mut inputs = Matrix::zeros(times, self.words);
        source.iter().take(times).enumerate().for_each(|(time, &word)| inputs.row_mut(time)[word] = 1.0);
        let inputs = tape.constant(inputs);
        let sums = self.input.apply(tape, inputs);
        self.context.run(tape, sums, &[times], Direction::Forward)
    }

    /// Learns from one pair, as step `step` of `steps`, and returns its loss.
    pub fn learn(
        &self,
        weights: &mut Weights,
        trainer: &mut Trainer,
        lesson: &Lesson,
        [step, steps]: [usize; 2],
    ) -> f64 {
        let (source, outputs) = (&lesson.outputs[..lesson.source_length], &lesson.outputs);
        if self.model == Model::Improved {
            let cut = (SHORT_PAIR / outputs.len() as f32).min(1.0).powi(2);
            return trainer.step(weights, cut * IMPROVED_RATE.rate(step, steps), |tape| {
                let states = self.states(tape, source, outputs.len());
                let scores = self.output.apply(tape, states);
                tape.cross_entropy(scores, outputs, 1.0);
            });
        }
        // Each word's error goes back through the whole pair so far; with one step back almost nothing is learned.
        let learn_word = |(time, &word): (usize, &usize)| {
            trainer.step(weights, PAPER_RATE, |tape| {
                let states = self.states(tape, source, time + 1);
                let last = tape.select(states, [time]);
                let said = self.output.activated(tape, last, Activation::Bipolar);
                let mut wanted = Matrix::zeros(1, self.words);
                wanted.row_mut(0).fill(-1.0);
                wanted.row_mut(0)[word] = 1.0;
                let wanted = tape.constant(wanted);
                tape.squared_error(said, wanted, 1.0);
            })
        };
        outputs.iter().enumerate().map(learn_word).sum()
    }

    /// The strongest output at each of `times` steps after the source.
    pub fn say(&self, weights: &Weights, source: &[usize], times: usize) -> Vec<usize> {
        let mut tape = Tape::new(weights);
        let states = self.states(&mut tape, source, source.len() + times);
        let scores = self.output.apply(&mut tape, states);
        tape[scores].rows().skip(source.len()).map(argmax).collect()
    }
}
