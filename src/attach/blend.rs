//! The best model: several nets with learned vectors, a log-linear model and the back-off, averaged.
//!
//! The nets generalise to words used alike; the other two remember exact combinations, which the nets blur.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::backoff::Backoff;
use super::features::{Features, Traits};
use super::lexicon::{Lexicon, Part, UNKNOWN};
use super::{Attachment, Example, Guess, Quadruple, WordNet};
use crate::net::{
    Activation, Builder, Dense, Embedding, Init, Optimizer, Schedule, Tape, Trainer, Value, Weights, softmax, trials,
};
use crate::saved::SavedError;
use crate::seed::Random;

const NETS: usize = 4;
const WIDTH: usize = 16;
const HIDDEN: usize = 64;

/// The share of traits, and of the hidden layer's inputs, that a net does not see in a training step.
const DROPOUT: f32 = 0.3;

/// The shares in the average. The nets have the rest.
const LINEAR_SHARE: f64 = 0.6;
const BACKOFF_SHARE: f64 = 0.15;
const NET_SHARE: f64 = (1.0 - LINEAR_SHARE - BACKOFF_SHARE) / NETS as f64;

const BATCH: usize = 32;

/// A small training set gets more epochs, so that there are at least this many steps.
const LEAST_STEPS: usize = 200;

#[derive(Clone, Copy, Debug)]
enum Layers {
    /// A weight for each combination of traits.
    Linear(Embedding),
    /// Each word is the sum of its traits' vectors, and a hidden layer sees all four.
    Net { vectors: Embedding, hidden: Dense, output: Dense },
}

impl Layers {
    /// Member 0 is the log-linear model.
    fn new(builder: &mut Builder, member: usize, features: &Features) -> Self {
        let [traits, combinations] = features.sizes();
        if member == 0 {
            return Self::Linear(Embedding::new(builder, "combinations", combinations, 2, Init::Zero));
        }
        Self::Net {
            vectors: Embedding::new(builder, &format!("vectors.{member}"), traits, WIDTH, Init::Within(0.05)),
            hidden: Dense::new(builder, &format!("hidden.{member}"), 4 * WIDTH, HIDDEN, Init::Glorot),
            output: Dense::new(builder, &format!("output.{member}"), HIDDEN, 2, Init::Glorot),
        }
    }

    /// The scores of N and V for each case of a batch. With `noise`, which training gives, inputs are dropped out.
    fn scores(self, tape: &mut Tape, batch: &[&Case], mut noise: Option<&mut Random>) -> Value {
        let (vectors, hidden, output) = match self {
            Self::Linear(weights) => {
                let entries = batch.iter().flat_map(|case| &case.combinations).copied().collect();
                return weights.sums(tape, entries, batch[0].combinations.len());
            }
            Self::Net { vectors, hidden, output } => (vectors, hidden, output),
        };
        let words = [0, 1, 2, 3].map(|slot| {
            let mut entries: Vec<usize> = batch.iter().flat_map(|case| &case.traits[slot]).copied().collect();
            if let Some(random) = noise.as_mut().filter(|_| Part::OF_SLOT[slot] != Part::Preposition) {
                for entry in &mut entries {
                    if random.random::<f32>() < DROPOUT {
                        *entry = UNKNOWN;
                    }
                }
            }
            vectors.sums(tape, entries, batch[0].traits[slot].len())
        });
        let mut inputs = tape.beside(&words);
        if let Some(random) = noise {
            inputs = tape.dropout(inputs, DROPOUT, random);
        }
        let hidden = hidden.activated(tape, inputs, Activation::Relu);
        output.apply(tape, hidden)
    }

    fn train(self, weights: &mut Weights, cases: &[Case], examples: &[Example], random: &mut Random) {
        let (optimizer, peak, epochs) = match self {
            // The more combinations a case has, the further one step moves its score.
            Self::Linear(_) => (Optimizer::SGD.with_decay(0.003), 4.0 / (cases[0].combinations.len() as f32).sqrt(), 8),
            Self::Net { .. } => (Optimizer::ADAM.with_decay(0.1), 0.004, 10),
        };
        let (mut trainer, schedule) =
            (Trainer::new(optimizer, weights), Schedule { peak, rise_until: 0.02, fall_from: 0.02 });
        let per_epoch = cases.len().div_ceil(BATCH);
        let epochs = epochs.max(LEAST_STEPS.div_ceil(per_epoch));
        let mut order: Vec<usize> = (0..cases.len()).collect();
        for epoch in 0..epochs {
            order.shuffle(random);
            for (step, chosen) in (epoch * per_epoch..).zip(order.chunks(BATCH)) {
                let (batch, labels): (Vec<_>, Vec<_>) =
                    chosen.iter().map(|&index| (&cases[index], examples[index].label as usize)).unzip();
                trainer.step(weights, schedule.rate(step, epochs * per_epoch), |tape| {
                    let scores = self.scores(tape, &batch, Some(random));
                    tape.cross_entropy(scores, &labels, 1.0 / BATCH as f32);
                });
            }
        }
    }
}

/// A quadruple as the members see it.
struct Case {
    traits: Traits,
    combinations: Vec<usize>,
}

impl Case {
    fn new(traits: Traits, features: &Features) -> Self {
        Self { combinations: features.combinations(&traits), traits }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Blend {
    pub features: Features,
    backoff: Backoff,
    members: Vec<Layers>,
    /// One set for each member after training, and one for all after loading.
    pub weights: Vec<Weights>,
}

impl Blend {
    pub fn train(examples: &[Example], lexicon: &Lexicon, wordnet: Option<WordNet>, seed: u64) -> Self {
        let (features, traits) = Features::of(examples, lexicon, wordnet);
        let cases: Vec<Case> = traits.into_iter().map(|traits| Case::new(traits, &features)).collect();
        let train_member = |member, random: &mut Random| {
            let mut builder = Builder::fresh(random);
            let layers = Layers::new(&mut builder, member, &features);
            let mut weights = builder.finish().expect("every layer has units");
            layers.train(&mut weights, &cases, examples, random);
            (layers, weights)
        };
        let (members, weights) = trials::run(1 + NETS, seed, train_member).into_iter().unzip();
        Self { features, backoff: Backoff::count(examples, lexicon), members, weights }
    }

    pub fn load(
        mut builder: Builder,
        examples: &[Example],
        lexicon: &Lexicon,
        wordnet: Option<WordNet>,
    ) -> Result<Self, SavedError> {
        let (features, _) = Features::of(examples, lexicon, wordnet);
        let members = (0..=NETS).map(|member| Layers::new(&mut builder, member, &features)).collect();
        Ok(Self { features, backoff: Backoff::count(examples, lexicon), members, weights: vec![builder.finish()?] })
    }

    fn members(&self) -> impl Iterator<Item = (Layers, &Weights)> {
        self.members.iter().copied().zip(self.weights.iter().cycle())
    }

    pub fn guesses(&self, lexicon: &Lexicon, batch: &[impl AsRef<Quadruple>]) -> Vec<Guess> {
        let case = |words: &Quadruple| Case::new(self.features.traits(lexicon, words), &self.features);
        let cases: Vec<Case> = batch.iter().map(|words| case(words.as_ref())).collect();
        let cases: Vec<&Case> = cases.iter().collect();
        let backed_off = |words: &Quadruple| self.backoff.verb_probability(lexicon.numbers(words));
        let mut sums: Vec<f64> = batch.iter().map(|words| BACKOFF_SHARE * backed_off(words.as_ref())).collect();
        for (layers, weights) in self.members() {
            let share = if matches!(layers, Layers::Linear(_)) { LINEAR_SHARE } else { NET_SHARE };
            let mut tape = Tape::new(weights);
            let scores = layers.scores(&mut tape, &cases, None);
            for (sum, scores) in sums.iter_mut().zip(tape[scores].rows()) {
                let mut probabilities = [scores[0], scores[1]];
                softmax(&mut probabilities);
                *sum += share * f64::from(probabilities[Attachment::Verb as usize]);
            }
        }
        sums.into_iter().map(|sum| Guess { verb_probability: sum.min(1.0) }).collect()
    }

    /// A word's vectors in all the nets, end to end.
    pub fn vector(&self, lexicon: &Lexicon, part: Part, word: &str) -> Vec<f32> {
        let (traits, mut joined) = (self.features.of_word(lexicon, part, word), Vec::new());
        for (layers, weights) in self.members() {
            if let Layers::Net { vectors, .. } = layers {
                let mut tape = Tape::new(weights);
                let sum = vectors.sums(&mut tape, traits.clone(), traits.len());
                joined.extend_from_slice(tape[sum].row(0));
            }
        }
        joined
    }
}
