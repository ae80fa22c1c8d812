//! `attach train` and `attach trials`.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::tables;
use crate::api::{Error, Notes, Result, Tabulated};
use crate::attach::{AttachError, Attacher, Condition, Example, Method, PaperSettings, Start, WordNet};
use crate::report::Signature;
use crate::seed::DEFAULT_SEED;

/// Labelled quadruples. A set that was not given is empty.
#[derive(Clone, Debug, Default)]
pub struct Sets {
    /// Those to learn from.
    pub training: Vec<Example>,
    /// Those on which the paper's nets choose their epoch.
    pub dev: Vec<Example>,
    /// Those to score once training is over.
    pub test: Vec<Example>,
}

/// The kinds of model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ModelName {
    /// Motoki and others' net, which learns its word vectors
    Paper,
    /// The same net with vectors that stay as they start
    Fixed,
    /// Collins and Brooks' backed-off counts
    Backoff,
    /// Several nets, a log-linear model and the back-off together
    #[default]
    Best,
}

/// How the word vectors of the paper's nets start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum StartName {
    /// From similarities in WordNet (the paper's L0)
    Wordnet,
    /// Uniform within 1 (L1)
    Random,
    /// Uniform within 0.001 (L2)
    Small,
}

#[derive(Debug, thiserror::Error)]
#[error("--wordnet names no usable database")]
struct NoWordNet(#[source] AttachError);

fn open_wordnet(folder: Option<&Path>) -> Result<Option<WordNet>> {
    folder.map(WordNet::open).transpose().map_err(|error| Error::failed(NoWordNet(error)))
}

fn epochs_or_usual(epochs: Option<NonZeroU16>) -> usize {
    epochs.map_or(PaperSettings::default().epochs, |epochs| epochs.get().into())
}

/// `attach train`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainRequest {
    /// The model.
    pub model: ModelName,
    /// How the vectors of `paper` and `fixed` start.
    pub start: Option<StartName>,
    /// Their hidden units; 50 by default.
    pub hidden: Option<NonZeroU16>,
    /// Their passes over the training set; 40 by default.
    pub epochs: Option<NonZeroU16>,
    /// The folder of a WordNet database.
    pub wordnet: Option<PathBuf>,
    /// The seed of all random choices.
    pub seed: u64,
}

impl Default for TrainRequest {
    fn default() -> Self {
        Self { model: ModelName::default(), start: None, hidden: None, epochs: None, wordnet: None, seed: DEFAULT_SEED }
    }
}

impl TrainRequest {
    /// Refuses flags that the model would pass over, lest a result be put down to them.
    fn check(&self) -> Result<()> {
        let tunes_net = self.start.is_some() || self.hidden.is_some() || self.epochs.is_some();
        if tunes_net && matches!(self.model, ModelName::Backoff | ModelName::Best) {
            return Err(Error::usage("--start, --hidden and --epochs need --model paper or fixed"));
        }
        match (self.wordnet.is_some(), self.start) {
            (true, _) if self.model == ModelName::Backoff => {
                Err(Error::usage("--model backoff does not use --wordnet"))
            }
            (true, Some(StartName::Random | StartName::Small)) => {
                Err(Error::usage("this --start does not use --wordnet"))
            }
            (false, Some(StartName::Wordnet)) => Err(Error::usage("--start wordnet needs --wordnet")),
            _ => Ok(()),
        }
    }

    fn paper_settings<'a>(&self, wordnet: Option<&'a WordNet>) -> PaperSettings<'a> {
        let start = match (wordnet, self.start) {
            (Some(wordnet), _) => Start::WordNet(wordnet),
            (None, Some(StartName::Random)) => Start::Random,
            (None, None) if self.model == ModelName::Fixed => Start::Random,
            (None, _) => Start::Small,
        };
        PaperSettings {
            learns_vectors: self.model == ModelName::Paper,
            start,
            hidden: self.hidden.map_or(PaperSettings::default().hidden, |units| units.get().into()),
            epochs: epochs_or_usual(self.epochs),
        }
    }

    /// A trained model, and its accuracy on each set.
    pub fn run(&self, sets: &Sets) -> Result<(Attacher, Tabulated)> {
        self.check()?;
        let wordnet = open_wordnet(self.wordnet.as_deref())?;
        let method = match self.model {
            ModelName::Backoff => Method::Backoff,
            ModelName::Best => Method::Best(wordnet.as_ref()),
            ModelName::Paper | ModelName::Fixed => Method::Paper(self.paper_settings(wordnet.as_ref()), &sets.dev),
        };
        let attacher = Attacher::train(&sets.training, &method, self.seed)?;
        let mut splits = Vec::new();
        for (name, examples) in [("train", &sets.training), ("dev", &sets.dev), ("test", &sets.test)] {
            if !examples.is_empty() {
                splits.push((name, attacher.accuracy(examples)));
            }
        }
        let (mut table, mut notes) = (tables::accuracy(&splits), Notes::default());
        match attacher.epoch() {
            Some(_) if sets.dev.is_empty() => {
                notes.warn("without --dev the last epoch is kept, which is seldom the best")
            }
            Some(epoch) => table.note(format!("Epoch {epoch} was chosen on dev, which flatters that figure.")),
            None => {}
        }
        Ok((attacher, Tabulated { table, signature: signature(&method).with("seed", self.seed), notes }))
    }
}

fn signature(method: &Method) -> Signature {
    let model = |name| Signature::default().with("model", name);
    match method {
        Method::Paper(net, _) => {
            model(net.name()).with("start", net.start.name()).with("hidden", net.hidden).with("epochs", net.epochs)
        }
        Method::Backoff => model("backoff"),
        Method::Best(wordnet) => model("best").with("wordnet", if wordnet.is_some() { "yes" } else { "no" }),
    }
}

/// `attach trials`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrialsRequest {
    /// Only experiment 1 (the starts) or 2 (hidden units).
    pub experiment: Option<u8>,
    /// How many nets to train for each row; 5 by default.
    pub trials: Option<NonZeroU16>,
    /// Their passes over the training set; 40 by default.
    pub epochs: Option<NonZeroU16>,
    /// The folder of a WordNet database. Without it, the start from WordNet is left out.
    pub wordnet: Option<PathBuf>,
    /// The seed of all trials.
    pub seed: u64,
}

impl Default for TrialsRequest {
    fn default() -> Self {
        Self { experiment: None, trials: None, epochs: None, wordnet: None, seed: DEFAULT_SEED }
    }
}

impl TrialsRequest {
    const USUAL_TRIALS: usize = 5;

    /// Repeats Motoki and others' experiments. All three sets are needed.
    pub fn run(&self, sets: &Sets, progress: impl Fn(String)) -> Result<Tabulated> {
        if sets.dev.is_empty() || sets.test.is_empty() {
            return Err(Error::usage("the trials need --dev and --test"));
        }
        let wordnet = open_wordnet(self.wordnet.as_deref())?;
        let epochs = epochs_or_usual(self.epochs);
        let count = self.trials.map_or(Self::USUAL_TRIALS, |count| count.get().into());
        let mut conditions = Condition::all(wordnet.as_ref(), epochs);
        conditions.retain(|condition| self.experiment.is_none_or(|number| number == condition.experiment));
        if conditions.is_empty() {
            return Err(Error::usage("--experiment is 1 or 2"));
        }
        let mut outcomes = Vec::new();
        for condition in &conditions {
            progress(format!("row {} of {}", outcomes.len() + 1, conditions.len()));
            outcomes.push(condition.run([&sets.training, &sets.dev, &sets.test], count, self.seed)?);
        }
        let signature = Signature::default().with("epochs", epochs).with("seed", self.seed);
        Ok(Tabulated { table: tables::trials(&outcomes), signature, notes: Notes::default() })
    }
}
