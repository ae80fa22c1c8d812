//! `fit`: a random-tree model of a treebank.

use super::{Input, Notes, ReadRequest, Result};
use crate::random::{self, Kind, Model};
use crate::read::TreeSource;
use crate::report::Signature;
use crate::seed::DEFAULT_SEED;

/// The flags of `fit`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The model.
    pub model: Kind,
    /// Makes a Yule model stop at exactly the length that was drawn.
    pub exact_length: bool,
    /// The seed of the random choices that fitting a Yule model takes.
    pub seed: u64,
    /// How trees are read and cleaned.
    pub read: ReadRequest,
}

impl Default for Request {
    fn default() -> Self {
        Self { model: Kind::default(), exact_length: false, seed: DEFAULT_SEED, read: ReadRequest::default() }
    }
}

/// The result of `fit`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// The model, ready to be saved or sampled.
    pub model: Model,
    /// What was read and removed.
    pub notes: Notes,
    /// How it was made.
    pub signature: Signature,
}

impl Request {
    /// Fits the model, in one pass.
    pub fn run(&self, input: &Input) -> Result<Fit> {
        let treebank = self.read.open(input)?;
        let mut fitted = random::fit(&treebank, &[self.model], self.seed)?;
        fitted.reading.require_one_scheme()?;
        let mut model = fitted.models.remove(0);
        if self.exact_length {
            model.set_exact_length();
        }
        let signature = Signature::default().with_reading(&fitted.reading, treebank.cleaning()).with("seed", self.seed);
        model.fitted_on = format!("{}: {}; {}", input.name(), model.fitted_on, signature.as_str());
        Ok(Fit { model, notes: Notes::of_reading(input.name(), &fitted.reading), signature })
    }
}
