//! `translate`: train a small recurrent net on sentence pairs, run it, or repeat Sumii and Oka's experiments.

mod tables;

use std::io::Write;
use std::num::{NonZeroU16, NonZeroUsize};

use super::{Error, Notes, Result, Tabulated};
use crate::report::Signature;
use crate::seed::DEFAULT_SEED;
use crate::translate::{EXPERIMENTS, Model, Pair, TranslateError, Translator, default_steps, parse_sentences};

impl From<TranslateError> for Error {
    fn from(error: TranslateError) -> Self {
        Self::failed(error)
    }
}

/// `translate train`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainRequest {
    /// The network.
    pub model: Model,
    /// How many pairs to draw and learn from; by default 20,000, or 50 for each pair if that is more.
    pub steps: Option<NonZeroUsize>,
    /// The seed of the weights and the draws.
    pub seed: u64,
}

impl Default for TrainRequest {
    fn default() -> Self {
        Self { model: Model::default(), steps: None, seed: DEFAULT_SEED }
    }
}

impl TrainRequest {
    /// A translator trained on `pairs`, and how many of them and of `test` it translates exactly.
    pub fn run(
        &self,
        pairs: &[Pair],
        test: Option<&[Pair]>,
        progress: impl Fn(String),
    ) -> Result<(Translator, Tabulated)> {
        let steps = self.steps.map_or(default_steps(pairs.len()), NonZeroUsize::get);
        let progress = |done| progress(format!("{done} of {steps} pairs"));
        let translator = Translator::train(pairs, self.model, steps, self.seed, progress)?;
        let mut splits = vec![("train", pairs)];
        if let Some(test) = test {
            splits.push(("test", test));
        }
        let table = tables::scores(&translator, &splits);
        let signature = Signature::default().with("model", self.model).with("steps", steps).with("seed", self.seed);
        Ok((translator, Tabulated { table, signature, notes: Notes::default() }))
    }
}

/// `translate run`: writes a line for each line of the texts, which come with their names.
pub fn run(translator: &Translator, texts: &[(String, String)], out: &mut dyn Write) -> Result<Notes> {
    let mut notes = Notes::default();
    let (mut given, mut right) = (0, 0);
    for (name, text) in texts {
        for sentence in parse_sentences(name, text, |word| translator.knows(word))? {
            if sentence.words.is_empty() {
                writeln!(out)?;
                continue;
            }
            let said = translator.translate(&sentence.words)?;
            if !said.is_finished {
                notes.warn(format!("{name}:{}: no end mark came, so this is cut off", sentence.line));
            }
            if let Some(expected) = &sentence.expected {
                given += 1;
                right += usize::from(said.matches(expected));
            }
            writeln!(out, "{}", said.words.join(" "))?;
        }
    }
    if given > 0 {
        notes.say(format!("{right} of {given} match the translations given"));
    }
    Ok(notes)
}

/// `translate trials`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrialsRequest {
    /// The network.
    pub model: Model,
    /// The experiments' numbers in the paper; all if there is none.
    pub experiment: Vec<String>,
    /// How many nets to train for each; by default as many as in the paper.
    pub trials: Option<NonZeroU16>,
    /// The seed of all trials.
    pub seed: u64,
}

impl Default for TrialsRequest {
    fn default() -> Self {
        Self { model: Model::default(), experiment: Vec::new(), trials: None, seed: DEFAULT_SEED }
    }
}

impl TrialsRequest {
    /// The numbers of the paper's experiments.
    pub fn experiments() -> Vec<&'static str> {
        EXPERIMENTS.iter().map(|experiment| experiment.name).collect()
    }

    /// Runs the experiments.
    pub fn run(&self, progress: impl Fn(String)) -> Result<Tabulated> {
        let known = Self::experiments();
        if let Some(unknown) = self.experiment.iter().find(|name| !known.contains(&name.as_str())) {
            return Err(Error::usage(format!("there is no experiment {unknown}; there are {}", known.join(", "))));
        }
        let mut outcomes = Vec::new();
        for experiment in EXPERIMENTS {
            if self.experiment.is_empty() || self.experiment.iter().any(|name| name == experiment.name) {
                progress(format!("experiment {}", experiment.name));
                let count = self.trials.map_or(experiment.trials, |count| count.get().into());
                outcomes.push(experiment.run(self.model, count, self.seed)?);
            }
        }
        let signature = Signature::default().with("model", self.model).with("seed", self.seed);
        Ok(Tabulated { table: tables::trials(&outcomes), signature, notes: Notes::default() })
    }
}
