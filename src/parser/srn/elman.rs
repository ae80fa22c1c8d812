//! The thesis's simple recurrent network (its 3.4.5), which learns after each word and sends no gradient back in time.
//!
//! Its input is the word, the next word if it looks ahead, and the last hidden layer as context.

use super::annealing::{Checkpoint, Lesson, anneal};
use super::design::Design;
use super::localist::Localist;
use super::reader::{Reader, Reading};
use super::sample::{Alphabet, Node, Sample};
use crate::net::{Activation, Builder, Init, Matrix, Perceptron, Signals, Weights};
use crate::seed::Random;

const HIDDEN_LAYER: usize = 1;

pub struct Elman {
    net: Perceptron,
    localist: Localist,
    words_seen: usize,
}

impl Elman {
    pub fn new(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Self {
        let net = Perceptron::new(builder, "srn", &design.srn_layers(), Activation::Bipolar, Init::Within(1.0));
        Self { net, localist: Localist::new(alphabet, design), words_seen: design.words_seen() }
    }

    /// Reads one word. The context starts at -1, and the last look-ahead is NIL.
    fn step(&self, weights: &Weights, signals: &mut Signals, words: &[usize], place: usize) {
        let (width, input) = (self.localist.width, signals.layer_mut(0));
        input.fill(-1.0);
        for (slot, &class) in words[place..].iter().take(self.words_seen).enumerate() {
            self.localist.mark_word(&mut input[slot * width..], class);
        }
        if place > 0 {
            signals.feed_back(HIDDEN_LAYER);
        }
        self.net.forward(weights, signals);
    }
}

impl Reader for Elman {
    fn train(
        &self,
        weights: &mut Weights,
        sample: &Sample,
        codes: &Matrix,
        random: &mut Random,
        checkpoint: Checkpoint,
    ) {
        let target = |&node: &Node| match node {
            Node::Phrase(phrase) => codes.row(phrase).to_vec(),
            Node::Word(class) => {
                let mut code = vec![-1.0; self.localist.width];
                self.localist.mark_word(&mut code, class);
                code
            }
        };
        let targets = sample.sentences.iter().map(|sentence| sentence.targets.iter().map(target).collect());
        let (targets, mut signals): (Vec<Vec<_>>, _) = (targets.collect(), self.net.signals());
        let teach = |weights: &mut Weights, lesson: Lesson| {
            let mut changed = false;
            for (place, target) in targets[lesson.sentence].iter().enumerate() {
                self.step(weights, &mut signals, &sample.sentences[lesson.sentence].words, place);
                if signals.compare(target, lesson.tolerance) {
                    self.net.learn(weights, &mut signals, lesson.rate);
                    changed = true;
                }
            }
            changed
        };
        anneal(weights, sample.sentences.len(), random, teach, checkpoint);
    }

    fn read(&self, weights: &Weights, words: &[usize]) -> Reading {
        let (mut signals, mut hidden) = (self.net.signals(), Matrix::zeros(0, self.net.sizes()[HIDDEN_LAYER]));
        let output = |place| {
            self.step(weights, &mut signals, words, place);
            hidden.push(signals.layer(HIDDEN_LAYER));
            self.localist.part(signals.output())
        };
        ((0..words.len()).map(output).collect(), hidden)
    }
}
