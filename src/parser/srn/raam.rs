//! The thesis's recursive auto-associative memory (its 3.4.2): a net that gives back its own input.
//!
//! The slots hold a phrase's children from right to left, then NIL, and its label last. The first hidden layer is
//! as wide as a slot, and is the phrase's code.

use super::annealing::{Checkpoint, Lesson, anneal};
use super::design::Design;
use super::localist::Localist;
use super::sample::{Alphabet, Node, Phrase, Sample};
use super::teacher::{Coder, Decoder};
use crate::net::{Activation, Builder, Init, Matrix, Perceptron, Signals, Weights};
use crate::seed::Random;

const CODE_LAYER: usize = 1;

pub struct SigmoidRaam {
    net: Perceptron,
    localist: Localist,
}

impl SigmoidRaam {
    pub fn new(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Self {
        let net =
            Perceptron::new(builder, "raam", &design.raam_layers(alphabet), Activation::Bipolar, Init::Within(1.0));
        Self { net, localist: Localist::new(alphabet, design) }
    }

    fn fill_slots(&self, signals: &mut Signals, phrase: &Phrase, codes: &Matrix) {
        let (slots, width) = (signals.layer_mut(0), self.localist.width);
        slots.fill(-1.0);
        for (slot, &child) in phrase.children.iter().rev().enumerate() {
            let slot = &mut slots[slot * width..][..width];
            match child {
                Node::Word(class) => self.localist.mark_word(slot, class),
                Node::Phrase(child) => slot.copy_from_slice(codes.row(child)),
            }
        }
        let last = slots.len() - width;
        self.localist.mark_label(&mut slots[last..], phrase.label);
    }
}

impl Coder for SigmoidRaam {
    fn train(&self, weights: &mut Weights, sample: &Sample, random: &mut Random, checkpoint: Checkpoint) {
        let (mut signals, mut codes) = (self.net.signals(), Matrix::zeros(sample.phrases.len(), self.localist.width));
        // A phrase that was within tolerance still is, until an update or a new tolerance starts the next round.
        // Updates are rare and small phrases common, so remembering this saves many passes and changes nothing.
        let (mut round, mut passed_in, mut tolerance) = (0_u64, vec![0; sample.phrases.len()], f32::NAN);
        let teach = |weights: &mut Weights, lesson: Lesson| {
            if tolerance != lesson.tolerance {
                tolerance = lesson.tolerance;
                round += 1;
            }
            let first_round = round;
            for &number in &sample.sentences[lesson.sentence].phrases {
                if passed_in[number] == round {
                    continue;
                }
                let phrase = &sample.phrases[number];
                self.fill_slots(&mut signals, phrase, &codes);
                self.net.forward(weights, &mut signals);
                codes.row_mut(number).copy_from_slice(signals.layer(CODE_LAYER));
                let is_stale = |child: &Node| matches!(*child, Node::Phrase(child) if passed_in[child] != round);
                if signals.compare_with_input(lesson.tolerance) {
                    self.net.learn(weights, &mut signals, lesson.rate);
                    round += 1;
                } else if !phrase.children.iter().any(is_stale) {
                    passed_in[number] = round;
                }
            }
            round > first_round
        };
        anneal(weights, sample.sentences.len(), random, teach, checkpoint);
    }

    fn codes(&self, weights: &Weights, sample: &Sample) -> Matrix {
        let (mut signals, mut codes) = (self.net.signals(), Matrix::zeros(0, self.localist.width));
        for phrase in &sample.phrases {
            self.fill_slots(&mut signals, phrase, &codes);
            self.net.forward_between(weights, &mut signals, 0, CODE_LAYER);
            codes.push(signals.layer(CODE_LAYER));
        }
        codes
    }

    fn decoder<'a>(&'a self, weights: &'a Weights) -> Decoder<'a> {
        let mut signals = self.net.signals();
        Box::new(move |code| {
            signals.layer_mut(CODE_LAYER).copy_from_slice(code);
            self.net.forward_between(weights, &mut signals, CODE_LAYER, self.net.sizes().len() - 1);
            let mut slots = signals.output().chunks_exact(self.localist.width).rev();
            let label = self.localist.label(slots.next()?)?;
            let children: Vec<_> = slots.filter_map(|slot| self.localist.part(slot)).collect();
            (!children.is_empty()).then_some((label, children))
        })
    }
}
