//! The linear RAAM: a code is its rule's vector plus a matrix times each child's code, with no squashing.
//!
//! A softmax finds the rule again, and an affine map each child's code. The gradient goes through whole trees.

use foldhash::HashMap;
use rand::seq::IndexedRandom;

use super::annealing::Checkpoint;
use super::design::{Design, Raam};
use super::sample::{Alphabet, Node, Phrase, Rule, Sample, Sentence};
use super::teacher::{Coder, Decoder, Part};
use crate::net::{Builder, Dense, Embedding, Init, Matrix, Optimizer, Schedule, Tape, Trainer, Value, Weights, argmax};
use crate::seed::Random;

#[derive(Clone, Copy)]
struct Recipe {
    steps: usize,
    sentences: usize,
    rate: f32,
    /// What half the children's squared error counts beside the rule's cross-entropy.
    error_weight: f32,
}

const PER_SLOT: Recipe = Recipe { steps: 30_000, sentences: 1, rate: 0.003, error_weight: 100.0 };
const PER_RULE: Recipe = Recipe { steps: 100_000, sentences: 4, rate: 0.02, error_weight: 30.0 };

/// The maps from a child's code into its parent's, and back.
#[derive(Clone, Copy)]
struct Slot {
    pack: Dense,
    unpack: Dense,
}

pub struct LinearRaam {
    rules: Vec<Rule>,
    /// For each rule, the slots of those children that are phrases.
    slots: Vec<Vec<Slot>>,
    vectors: Embedding,
    classifier: Dense,
    width: usize,
    recipe: Recipe,
}

impl LinearRaam {
    pub fn new(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Self {
        let (width, rules, per_rule) = (design.code_width, alphabet.rules.clone(), design.raam == Raam::PerRule);
        // From a start near zero the maps use few directions, and such maps hold for deeper trees.
        let small = Init::Within(0.05 / (width as f32).sqrt());
        let mut made = HashMap::<String, Slot>::default();
        let mut slot = |rule: usize, from_right: usize| {
            let name = if per_rule { format!("raam.{rule}.{from_right}") } else { format!("raam.{from_right}") };
            *made.entry(name).or_insert_with_key(|name| {
                let [pack, unpack] =
                    ["pack", "unpack"].map(|way| Dense::new(builder, &format!("{name}.{way}"), width, width, small));
                Slot { pack, unpack }
            })
        };
        let slots_of = |(number, rule): (usize, &Rule)| {
            let places =
                rule.children.iter().rev().enumerate().rev().filter(|(_, child)| matches!(child, Node::Phrase(_)));
            places.map(|(from_right, _)| slot(number, from_right)).collect()
        };
        Self {
            slots: rules.iter().enumerate().map(slots_of).collect(),
            vectors: Embedding::new(builder, "raam.rules", rules.len(), width, Init::Within(1.5)),
            classifier: Dense::new(builder, "raam.classifier", width, rules.len(), Init::Glorot),
            recipe: if per_rule { PER_RULE } else { PER_SLOT },
            rules,
            width,
        }
    }

    /// The children that are phrases, with their slots.
    fn children<'a>(&'a self, phrase: &'a Phrase) -> impl Iterator<Item = (usize, &'a Slot)> {
        let phrases = phrase
            .children
            .iter()
            .filter_map(|&child| if let Node::Phrase(child) = child { Some(child) } else { None });
        phrases.zip(&self.slots[phrase.rule])
    }

    fn encode(&self, tape: &mut Tape, phrase: &Phrase, code_of: impl Fn(usize) -> Value) -> Value {
        let vector = self.vectors.look_up(tape, [phrase.rule]);
        self.children(phrase).fold(vector, |sum, (child, slot)| {
            let packed = slot.pack.apply(tape, code_of(child));
            tape.add(sum, packed)
        })
    }

    pub(super) fn add_loss(&self, tape: &mut Tape, sample: &Sample, sentence: &Sentence) {
        let mut codes = HashMap::<usize, Value>::default();
        for &number in &sentence.phrases {
            let phrase = &sample.phrases[number];
            let code = self.encode(tape, phrase, |child| codes[&child]);
            let scores = self.classifier.apply(tape, code);
            tape.cross_entropy(scores, &[phrase.rule], 1.0);
            for (child, slot) in self.children(phrase) {
                let unpacked = slot.unpack.apply(tape, code);
                tape.squared_error(unpacked, codes[&child], self.recipe.error_weight);
            }
            codes.insert(number, code);
        }
    }
}

impl Coder for LinearRaam {
    fn train(&self, weights: &mut Weights, sample: &Sample, random: &mut Random, checkpoint: Checkpoint) {
        let Recipe { steps, sentences, rate, .. } = self.recipe;
        let schedule = Schedule { peak: rate, rise_until: 0.0, fall_from: 0.5 };
        let mut trainer = Trainer::new(Optimizer::ADAM, weights);
        for step in 0..steps {
            trainer.step(weights, schedule.rate(step, steps), |tape| {
                let drawn = (0..sentences).filter_map(|_| sample.sentences.choose(random));
                drawn.for_each(|sentence| self.add_loss(tape, sample, sentence));
            });
        }
        checkpoint(weights, true);
    }

    fn codes(&self, weights: &Weights, sample: &Sample) -> Matrix {
        let (mut tape, mut codes) = (Tape::new(weights), Vec::new());
        for phrase in &sample.phrases {
            let code = tape.aside(|tape| self.encode(tape, phrase, |child| codes[child]));
            codes.push(tape.constant(code));
        }
        Matrix::from_rows(self.width, codes.iter().map(|&code| tape[code].row(0)))
    }

    fn decoder<'a>(&'a self, weights: &'a Weights) -> Decoder<'a> {
        Box::new(move |code| {
            let mut tape = Tape::new(weights);
            let code = tape.constant(Matrix::from_rows(self.width, [code]));
            let scores = self.classifier.apply(&mut tape, code);
            let rule = argmax(tape[scores].row(0));
            let mut slots = self.slots[rule].iter();
            let part = |&child: &Node| match child {
                Node::Word(class) => Some(Part::Word(class)),
                Node::Phrase(_) => {
                    let unpacked = slots.next()?.unpack.apply(&mut tape, code);
                    Some(Part::Code(tape[unpacked].row(0).to_vec()))
                }
            };
            Some((self.rules[rule].label, self.rules[rule].children.iter().map(part).collect::<Option<_>>()?))
        })
    }
}
