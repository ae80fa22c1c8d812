//! A trained model of any kind: training it, asking it, saving it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::backoff::Backoff;
use super::blend::Blend;
use super::lexicon::{Lexicon, Part, UNKNOWN};
use super::paper::PaperNet;
use super::{Accuracy, AttachError, Attachment, Example, PaperSettings, Quadruple, Start, WordNet};
use crate::net::file;
use crate::parallel;
use crate::saved::{Kind, SavedError};
use crate::seed::{self, Random};

/// Version 2 keeps WordNet's exceptions apart from its base forms.
const FILE: Kind = Kind { name: "pp-attacher", version: 2 };

/// How many quadruples a thread takes at a time.
const BATCH: usize = 256;

/// The kinds of model, with what each needs besides the training set.
#[derive(Clone, Copy, Debug)]
pub enum Method<'a> {
    /// Motoki and others' net, at the epoch that does best on these examples; at the last if there are none.
    Paper(PaperSettings<'a>, &'a [Example]),
    /// Collins and Brooks' back-off.
    Backoff,
    /// Nets, a log-linear model and the back-off together, with WordNet's classes if it is given.
    Best(Option<&'a WordNet>),
}

/// A model's answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The probability that the PP belongs to the verb.
    pub verb_probability: f64,
}

impl Guess {
    /// The likelier attachment. A tie goes to the noun.
    pub fn attachment(self) -> Attachment {
        if self.verb_probability > 0.5 { Attachment::Verb } else { Attachment::Noun }
    }

    /// The probability of that attachment.
    pub fn probability(self) -> f64 {
        self.verb_probability.max(1.0 - self.verb_probability)
    }
}

/// A word whose vector is near another's.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour<'a> {
    /// Their part of speech.
    pub(crate) part: Part,
    /// The word, in the first form that training met.
    pub word: &'a str,
    /// The Euclidean distance between the two vectors.
    pub distance: f32,
}

#[derive(Clone, Debug)]
enum Model {
    Paper { net: PaperNet, hidden: usize, epoch: usize },
    Backoff { counts: Backoff, training: Vec<Example> },
    Best { blend: Box<Blend>, training: Vec<Example> },
}

/// What a file holds besides weights. Counts and features are made again from the training set, which is smaller.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Description<'a> {
    Paper { lexicon: Cow<'a, Lexicon>, hidden: usize, epoch: usize },
    Backoff { training: Cow<'a, [Example]> },
    Best { training: Cow<'a, [Example]>, wordnet: Cow<'a, Option<WordNet>> },
}

/// A trained model of PP attachment.
#[derive(Clone, Debug)]
pub struct Attacher {
    lexicon: Lexicon,
    model: Model,
}

impl Attacher {
    /// Trains a model.
    pub fn train(training: &[Example], method: &Method, seed: u64) -> Result<Self, AttachError> {
        if training.is_empty() {
            return Err(AttachError::Empty { file: "the training set".to_owned(), what: "quadruples" });
        }
        let lexicon = Lexicon::of(training);
        let model = match *method {
            Method::Paper(settings, dev) => {
                return Self::train_paper([training, dev], lexicon, &settings, &mut seed::stream(seed, 0));
            }
            Method::Backoff => Model::Backoff { counts: Backoff::count(training, &lexicon), training: training.into() },
            Method::Best(wordnet) => {
                let blend = Box::new(Blend::train(training, &lexicon, wordnet.cloned(), seed));
                Model::Best { blend, training: training.into() }
            }
        };
        Ok(Self { lexicon, model })
    }

    pub(super) fn train_paper(
        sets: [&[Example]; 2],
        lexicon: Lexicon,
        settings: &PaperSettings,
        random: &mut Random,
    ) -> Result<Self, AttachError> {
        let (net, epoch) = PaperNet::train(sets, &lexicon, settings, random)?;
        Ok(Self { lexicon, model: Model::Paper { net, hidden: settings.hidden, epoch } })
    }

    /// The epoch at which the paper's net was kept, from 1.
    pub(crate) fn epoch(&self) -> Option<usize> {
        if let Model::Paper { epoch, .. } = self.model { Some(epoch) } else { None }
    }

    /// The answer for each quadruple. Unknown words are welcome.
    pub fn predict<Words: AsRef<Quadruple> + Sync>(&self, quadruples: &[Words]) -> Vec<Guess> {
        let predict_batch = |batch: &[Words]| -> Vec<Guess> {
            let numbers = batch.iter().map(|words| self.lexicon.numbers(words.as_ref()));
            match &self.model {
                Model::Paper { net, .. } => {
                    let mut signals = net.signals();
                    numbers.map(|words| net.guess(words, &mut signals)).collect()
                }
                Model::Backoff { counts, .. } => {
                    numbers.map(|words| Guess { verb_probability: counts.verb_probability(words) }).collect()
                }
                Model::Best { blend, .. } => blend.guesses(&self.lexicon, batch),
            }
        };
        parallel::map(quadruples.chunks(BATCH), predict_batch).concat()
    }

    /// How many examples it gets right.
    pub fn accuracy(&self, examples: &[Example]) -> Accuracy {
        Accuracy::of(self.predict(examples).into_iter().zip(examples.iter().map(|example| example.label)))
    }

    /// The words of a quadruple of which training met no form in that part of speech.
    pub(crate) fn unknown_words<'a>(&self, words: &'a Quadruple) -> Vec<&'a str> {
        let numbered = words.0.iter().zip(self.lexicon.numbers(words));
        numbered.filter(|&(_, number)| number == UNKNOWN).map(|(word, _)| word.as_str()).collect()
    }

    fn vector(&self, part: Part, word: &str) -> Result<Vec<f32>, AttachError> {
        match &self.model {
            Model::Paper { net, .. } => Ok(net.vector(part, self.lexicon.number(part, word)).to_vec()),
            Model::Backoff { .. } => Err(AttachError::NoVectors),
            Model::Best { blend, .. } => Ok(blend.vector(&self.lexicon, part, word)),
        }
    }

    /// The `count` words nearest to a word, nearest first, in each part of speech in which it was met.
    pub fn neighbours(&self, word: &str, count: usize) -> Result<Vec<Neighbour<'_>>, AttachError> {
        let known = Part::ALL.map(|part| (part, self.lexicon.number(part, word)));
        if known.iter().all(|&(_, number)| number == UNKNOWN) {
            return Err(AttachError::UnknownWord(word.to_owned()));
        }
        let mut nearest = Vec::new();
        for (part, own_number) in known.into_iter().filter(|&(_, number)| number != UNKNOWN) {
            let (own, mut others) = (self.vector(part, word)?, Vec::new());
            for (_, word) in self.lexicon.words(part).filter(|&(number, _)| number != own_number) {
                let squares: f32 = own.iter().zip(self.vector(part, word)?).map(|(x, y)| (x - y).powi(2)).sum();
                others.push(Neighbour { part, word, distance: squares.sqrt() });
            }
            others.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            nearest.extend(others.into_iter().take(count));
        }
        Ok(nearest)
    }

    /// The bytes of its file.
    pub fn save(&self) -> Vec<u8> {
        match &self.model {
            &Model::Paper { ref net, hidden, epoch } => {
                let lexicon = Cow::Borrowed(&self.lexicon);
                file::write(FILE, &Description::Paper { lexicon, hidden, epoch }, [&net.weights])
            }
            Model::Backoff { training, .. } => {
                file::write(FILE, &Description::Backoff { training: training.into() }, [])
            }
            Model::Best { blend, training } => {
                let wordnet = Cow::Borrowed(&blend.features.wordnet);
                file::write(FILE, &Description::Best { training: training.into(), wordnet }, &blend.weights)
            }
        }
    }

    /// Reads what [`Attacher::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self, SavedError> {
        let (description, builder) = file::read(FILE, bytes)?;
        let lexicon = match &description {
            Description::Paper { lexicon, .. } => Lexicon::clone(lexicon),
            Description::Backoff { training } | Description::Best { training, .. } => Lexicon::of(training),
        };
        let model = match description {
            Description::Paper { hidden, epoch, .. } => {
                Model::Paper { net: PaperNet::lay_out(builder, &lexicon, hidden, Start::Random)?, hidden, epoch }
            }
            Description::Backoff { training } => {
                Model::Backoff { counts: Backoff::count(&training, &lexicon), training: training.into_owned() }
            }
            Description::Best { training, wordnet } => {
                let blend = Box::new(Blend::load(builder, &training, &lexicon, wordnet.into_owned())?);
                Model::Best { blend, training: training.into_owned() }
            }
        };
        Ok(Self { lexicon, model })
    }
}
