//! The SRN with backpropagation through time, with simple or gated units.
//!
//! One softmax says which word it puts out, or that it puts out a tree; a linear layer gives that tree's code.

use rand::seq::IndexedRandom;

use super::annealing::Checkpoint;
use super::design::{Design, Srn};
use super::reader::{Reader, Reading};
use super::sample::{Alphabet, Node, Sample, Sentence};
use super::teacher::Part;
use crate::net::{
    Activation, Builder, Cell, Dense, Direction, Embedding, Init, Matrix, Optimizer, Recurrent, Schedule, Tape,
    Trainer, Value, Weights, argmax,
};
use crate::seed::Random;

const STEPS: usize = 20_000;
const SENTENCES_PER_STEP: usize = 2;
const SCHEDULE: Schedule = Schedule { peak: 0.005, rise_until: 0.0, fall_from: 0.5 };
const OPTIMIZER: Optimizer = Optimizer::ADAM.with_decay(0.01);

/// What half the code's squared error counts beside the choice's cross-entropy.
const ERROR_WEIGHT: f32 = 0.3;

pub struct Unrolled {
    /// The vectors of each class as the word, then as the next word, and last that of NIL.
    inputs: Embedding,
    units: Recurrent,
    choice: Dense,
    code: Dense,
    classes: usize,
    words_seen: usize,
}

impl Unrolled {
    pub fn new(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Self {
        let (classes, hidden) = (alphabet.classes.len(), design.hidden);
        let cell = if design.srn == Srn::Gated { Cell::Gru } else { Cell::Simple(Activation::Tanh) };
        let small = Init::Within(0.3 / (hidden as f32).sqrt());
        let units = Recurrent::new(builder, "srn.recurrent", cell, hidden, small);
        Self {
            inputs: Embedding::new(builder, "srn.inputs", 2 * classes + 1, units.input_width(), small),
            units,
            choice: Dense::new(builder, "srn.choice", hidden, classes + 1, small),
            code: Dense::new(builder, "srn.code", hidden, design.code_width, small),
            classes,
            words_seen: design.words_seen(),
        }
    }

    fn states(&self, tape: &mut Tape, sentences: &[&[usize]]) -> Value {
        let mut entries = Vec::new();
        for words in sentences {
            for (place, &class) in words.iter().enumerate() {
                let next = self.classes + words.get(place + 1).unwrap_or(&self.classes);
                entries.extend(&[class, next][..self.words_seen]);
            }
        }
        let sums = self.inputs.sums(tape, entries, self.words_seen);
        self.units.run(tape, sums, &sentences.iter().map(|words| words.len()).collect::<Vec<_>>(), Direction::Forward)
    }

    pub(super) fn add_loss(&self, tape: &mut Tape, sentences: &[&Sentence], codes: &Matrix) {
        let states = self.states(tape, &sentences.iter().map(|sentence| &sentence.words[..]).collect::<Vec<_>>());
        let (mut choices, mut tree_rows, mut wanted) = (Vec::new(), Vec::new(), Matrix::zeros(0, codes.width()));
        for (row, &target) in sentences.iter().flat_map(|sentence| &sentence.targets).enumerate() {
            choices.push(match target {
                Node::Word(class) => class,
                Node::Phrase(phrase) => {
                    tree_rows.push(row);
                    wanted.push(codes.row(phrase));
                    self.classes
                }
            });
        }
        let scores = self.choice.apply(tape, states);
        tape.cross_entropy(scores, &choices, 1.0);
        let at_trees = tape.select(states, tree_rows);
        let (found, wanted) = (self.code.apply(tape, at_trees), tape.constant(wanted));
        tape.squared_error(found, wanted, ERROR_WEIGHT);
    }
}

impl Reader for Unrolled {
    fn train(
        &self,
        weights: &mut Weights,
        sample: &Sample,
        codes: &Matrix,
        random: &mut Random,
        checkpoint: Checkpoint,
    ) {
        let mut trainer = Trainer::new(OPTIMIZER, weights);
        for step in 0..STEPS {
            let drawn: Vec<_> = (0..SENTENCES_PER_STEP).filter_map(|_| sample.sentences.choose(random)).collect();
            trainer.step(weights, SCHEDULE.rate(step, STEPS), |tape| self.add_loss(tape, &drawn, codes));
        }
        checkpoint(weights, true);
    }

    fn read(&self, weights: &Weights, words: &[usize]) -> Reading {
        let mut tape = Tape::new(weights);
        let states = self.states(&mut tape, &[words]);
        let (scores, codes) = (self.choice.apply(&mut tape, states), self.code.apply(&mut tape, states));
        let part = |(choice, code): (usize, &[f32])| {
            Some(if choice == self.classes { Part::Code(code.to_vec()) } else { Part::Word(choice) })
        };
        (tape[scores].rows().map(argmax).zip(tape[codes].rows()).map(part).collect(), tape[states].clone())
    }
}
