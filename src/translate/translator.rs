//! A net together with its words: training, translating, saving.

use std::ops::Range;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::network::{END, Lesson, Network};
use super::{MOST_WORDS, Model, Pair, TranslateError};
use crate::net::{Builder, Trainer, Vocabulary, Weights, file};
use crate::saved::{Kind, SavedError};
use crate::seed::{self, Random};

const FILE: Kind = Kind { name: "translator", version: 1 };

/// The end mark's name, which no word can have.
const END_NAME: &str = "<end mark>";

/// How many pairs are learned between two looks at the net, as in the paper.
pub(super) const STEPS_PER_ROUND: usize = 1000;

/// The paper's length of training, in rounds.
pub(super) const ROUNDS: usize = 20;

/// How many pairs to draw from a set of this size: the paper's 20,000, or 50 for each if that is more.
pub fn default_steps(pairs: usize) -> usize {
    (ROUNDS * STEPS_PER_ROUND).max(50 * pairs)
}

/// A word with its accents composed (NFC), so that it is one word however a system saves it.
fn composed(word: &str) -> String {
    word.nfc().collect()
}

/// What a translator said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation<'a> {
    /// The words before the end mark.
    pub words: Vec<&'a str>,
    /// Whether the end mark came. If not, the words are cut off just past twice the longest translation in training.
    pub is_finished: bool,
}

impl Translation<'_> {
    /// Whether it is exactly these words and the end mark.
    pub(crate) fn matches(&self, expected: &[String]) -> bool {
        self.is_finished && self.words.iter().map(|word| composed(word)).eq(expected.iter().map(|word| composed(word)))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Description {
    model: Model,
    /// The end mark, then the words of both languages.
    vocabulary: Vocabulary,
    longest_target: usize,
}

/// A trained net and its vocabulary.
#[derive(Clone, Debug)]
pub struct Translator {
    description: Description,
    network: Network,
    weights: Weights,
}

/// A translator in training.
pub(super) struct Learner {
    pub translator: Translator,
    trainer: Trainer,
    lessons: Vec<Lesson>,
    /// The steps that are still to come.
    steps: Range<usize>,
}

impl Learner {
    pub fn new(pairs: &[Pair], model: Model, steps: usize, random: &mut Random) -> Result<Self, TranslateError> {
        let longest_target = pairs.iter().map(|pair| pair.target.len()).max();
        let longest_target = longest_target.ok_or_else(|| TranslateError::Empty("the training set".to_owned()))?;
        let mut vocabulary = Vocabulary::from_iter([END_NAME]);
        let lesson = |Pair { source, target }: &Pair| Lesson {
            outputs: source.iter().chain(target).map(|word| vocabulary.add(&composed(word))).chain([END]).collect(),
            source_length: source.len(),
        };
        let lessons = pairs.iter().map(lesson).collect();
        let (found, most) = (vocabulary.len() - 1, model.most_words());
        if found > most {
            return Err(TranslateError::TooManyWords { found, model, most });
        }
        let description = Description { model, vocabulary, longest_target };
        let translator = Translator::lay_out(description, Builder::fresh(random)).expect("every layer has units");
        Ok(Self { trainer: Trainer::new(model.optimizer(), &translator.weights), translator, lessons, steps: 0..steps })
    }

    /// Learns from the next round of pairs, drawn with replacement.
    pub fn learn_round(&mut self, random: &mut Random) -> Result<(), TranslateError> {
        let Translator { network, weights, .. } = &mut self.translator;
        let steps = self.steps.end;
        let drawn = self.steps.by_ref().take(STEPS_PER_ROUND).zip(std::iter::from_fn(|| self.lessons.choose(random)));
        let mut losses = drawn.map(|(step, lesson)| network.learn(weights, &mut self.trainer, lesson, [step, steps]));
        if losses.all(f64::is_finite) { Ok(()) } else { Err(TranslateError::Diverged) }
    }
}

impl Translator {
    fn lay_out(description: Description, mut builder: Builder) -> Result<Self, SavedError> {
        let network = Network::new(&mut builder, description.model, description.vocabulary.len());
        Ok(Self { description, network, weights: builder.finish()? })
    }

    /// Trains on `steps` pairs drawn at random. `progress` is told now and then how many are done.
    pub fn train(
        pairs: &[Pair],
        model: Model,
        steps: usize,
        seed: u64,
        progress: impl Fn(usize),
    ) -> Result<Self, TranslateError> {
        let mut random = seed::stream(seed, 0);
        let mut learner = Learner::new(pairs, model, steps, &mut random)?;
        while !learner.steps.is_empty() {
            progress(learner.steps.start);
            learner.learn_round(&mut random)?;
        }
        Ok(learner.translator)
    }

    /// Whether a word was in the training pairs.
    pub fn knows(&self, word: &str) -> bool {
        self.number(word).is_some()
    }

    /// A word's number. A saved translator may have its words in any normal form.
    fn number(&self, word: &str) -> Option<usize> {
        let vocabulary = &self.description.vocabulary;
        let decomposed = || vocabulary.number(&word.nfd().collect::<String>());
        vocabulary.number(word).or_else(|| vocabulary.number(&composed(word))).or_else(decomposed)
    }

    /// Translates a sentence of known words.
    pub fn translate(&self, source: &[impl AsRef<str>]) -> Result<Translation<'_>, TranslateError> {
        let Description { vocabulary, longest_target, .. } = &self.description;
        let number = |word: &str| self.number(word).ok_or_else(|| TranslateError::UnknownWord(word.to_owned()));
        let source = source.iter().map(|word| number(word.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let said = self.network.say(&self.weights, &source, 2 * longest_target.min(&MOST_WORDS) + 1);
        let words: Vec<&str> = said.iter().take_while(|&&word| word != END).map(|&word| &vocabulary[word]).collect();
        Ok(Translation { is_finished: words.len() < said.len(), words })
    }

    /// How many pairs it translates exactly. A source with an unknown word counts as wrong.
    pub fn count_right(&self, pairs: &[Pair]) -> usize {
        pairs.iter().filter(|pair| self.translate(&pair.source).is_ok_and(|said| said.matches(&pair.target))).count()
    }

    /// The bytes of its file.
    pub fn save(&self) -> Vec<u8> {
        file::write(FILE, &self.description, [&self.weights])
    }

    /// Reads what [`Translator::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self, SavedError> {
        let (description, builder) = file::read(FILE, bytes)?;
        Self::lay_out(description, builder)
    }
}
