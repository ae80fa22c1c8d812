//! Motoki and others' net: a logistic perceptron over four word vectors, which are learned along with its weights.

use rand::seq::SliceRandom;

use super::eigenmap::eigenmap;
use super::lexicon::{Lexicon, Numbers, Part, UNKNOWN};
use super::{Accuracy, AttachError, Attachment, Example, Guess, WordNet};
use crate::net::{Activation, Best, Builder, Init, Matrix, Perceptron, Signals, Vocabulary, WeightId, Weights};
use crate::saved::SavedError;
use crate::seed::Random;

const WIDTH: usize = 7;
const RATE: f32 = 0.3;

/// The root mean square of the random start, to which WordNet's is scaled.
const START_SIZE: f64 = 0.577;

/// How the vectors of verbs and nouns start. Those of prepositions always start as [`Start::Random`].
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// The paper's L0: from similarities in WordNet, or as `Random` for words that it lacks.
    WordNet(&'a WordNet),
    /// The paper's L1: uniform within 1.
    Random,
    /// The paper's L2: uniform within 0.001.
    Small,
}

impl Start<'_> {
    /// Its name in tables and signatures.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::WordNet(_) => "wordnet",
            Self::Random => "random",
            Self::Small => "small",
        }
    }
}

/// The choices that the paper's experiments vary.
#[derive(Clone, Copy, Debug)]
pub struct PaperSettings<'a> {
    /// Whether the vectors are learned, or stay as they start.
    pub learns_vectors: bool,
    /// How they start.
    pub start: Start<'a>,
    /// The number of hidden units.
    pub hidden: usize,
    /// The number of passes over the training set.
    pub epochs: usize,
}

impl Default for PaperSettings<'_> {
    fn default() -> Self {
        Self { learns_vectors: true, start: Start::Small, hidden: 50, epochs: 40 }
    }
}

impl PaperSettings<'_> {
    /// The name of the model: `paper` or `fixed`.
    pub(crate) fn name(&self) -> &'static str {
        if self.learns_vectors { "paper" } else { "fixed" }
    }
}

#[derive(Clone, Debug)]
pub(super) struct PaperNet {
    perceptron: Perceptron,
    /// The vectors of each part. That of the unknown word stays zero.
    tables: [WeightId; 3],
    pub weights: Weights,
}

impl PaperNet {
    pub fn lay_out(mut builder: Builder, lexicon: &Lexicon, hidden: usize, start: Start) -> Result<Self, SavedError> {
        let sizes = [4 * WIDTH, hidden, 1];
        let perceptron = Perceptron::new(&mut builder, "layer", &sizes, Activation::Logistic, Init::Within(1.0));
        let tables = Part::ALL.map(|part| {
            let bound = if matches!(start, Start::Small) && part != Part::Preposition { 0.001 } else { 1.0 };
            builder.matrix(&part.to_string(), lexicon.size(part), WIDTH, Init::Within(bound))
        });
        Ok(Self { perceptron, tables, weights: builder.finish()? })
    }

    /// The net at the epoch that does best on `dev`, or at the last if that is empty; and that epoch, from 1.
    pub fn train(
        [training, dev]: [&[Example]; 2],
        lexicon: &Lexicon,
        settings: &PaperSettings,
        random: &mut Random,
    ) -> Result<(Self, usize), AttachError> {
        let net = Self::lay_out(Builder::fresh(random), lexicon, settings.hidden, settings.start);
        let mut net = net.ok().filter(|_| settings.epochs > 0).ok_or(AttachError::NothingToTrain)?;
        for (part, table) in Part::ALL.into_iter().zip(net.tables) {
            net.weights[table].row_mut(UNKNOWN).fill(0.0);
            if let Start::WordNet(wordnet) = settings.start {
                place_by_wordnet(&mut net.weights[table], part, lexicon, wordnet, random);
            }
        }
        let numbered = |example: &Example| (lexicon.numbers(&example.words), example.label);
        let [mut training, dev] = [training, dev].map(|examples| examples.iter().map(numbered).collect::<Vec<_>>());
        let (mut signals, mut best, mut best_epoch) = (net.signals(), Best::default(), settings.epochs);
        for epoch in 1..=settings.epochs {
            training.shuffle(random);
            training.iter().for_each(|&(words, label)| net.learn(words, label, settings.learns_vectors, &mut signals));
            let accuracy = Accuracy::of(dev.iter().map(|&(words, label)| (net.guess(words, &mut signals), label)));
            if !dev.is_empty() && best.offer(accuracy.right, &net.weights) {
                best_epoch = epoch;
            }
        }
        if let Some((_, weights)) = best.into_inner() {
            net.weights = weights;
        }
        Ok((net, best_epoch))
    }

    pub fn signals(&self) -> Signals {
        self.perceptron.signals()
    }

    pub fn vector(&self, part: Part, word: usize) -> &[f32] {
        self.weights[self.tables[part as usize]].row(word)
    }

    pub fn guess(&self, words: Numbers, signals: &mut Signals) -> Guess {
        for (slot, inputs) in signals.layer_mut(0).as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            inputs.copy_from_slice(self.vector(Part::OF_SLOT[slot], words[slot]));
        }
        self.perceptron.forward(&self.weights, signals);
        Guess { verb_probability: signals.output()[0].into() }
    }

    fn learn(&mut self, words: Numbers, label: Attachment, learns_vectors: bool, signals: &mut Signals) {
        self.guess(words, signals);
        signals.compare(&[f32::from(label == Attachment::Verb)], 0.0);
        if !learns_vectors {
            return self.perceptron.learn(&mut self.weights, signals, RATE);
        }
        self.perceptron.learn_with_inputs(&mut self.weights, signals, RATE);
        for (slot, slopes) in signals.input_gradient().as_chunks::<WIDTH>().0.iter().enumerate() {
            let vector = self.weights[self.tables[Part::OF_SLOT[slot] as usize]].row_mut(words[slot]);
            vector.iter_mut().zip(slopes).for_each(|(x, slope)| *x = (*x - RATE * slope).clamp(-1.0, 1.0));
        }
    }
}

/// Sets the vectors of the words that WordNet has, by the classes of their commonest sense.
fn place_by_wordnet(table: &mut Matrix, part: Part, lexicon: &Lexicon, wordnet: &WordNet, random: &mut Random) {
    let mut names = Vocabulary::default();
    let classify = |(number, word)| {
        let sense = wordnet.senses(part, word).into_iter().next()?;
        // Verbs have hundreds of separate hierarchies, which the field and a common top hold together.
        let broad = ["top".to_owned(), format!("field {}", sense.field)];
        let classes = broad.into_iter().chain(sense.path.iter().map(usize::to_string));
        Some((number, classes.map(|class| names.add(&class)).collect()))
    };
    let (numbers, classes): (Vec<usize>, Vec<Vec<usize>>) = lexicon.words(part).filter_map(classify).unzip();
    for (number, point) in numbers.into_iter().zip(eigenmap(&classes, WIDTH, random).rows()) {
        table.row_mut(number).iter_mut().zip(point).for_each(|(x, y)| *x = (START_SIZE * y).clamp(-1.0, 1.0) as f32);
    }
}
