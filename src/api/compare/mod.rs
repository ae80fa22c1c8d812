//! `compare`: how far the shapes of treebanks overlap.
//!
//! ```
//! use treeshape::api::{Input, compare};
//!
//! let treebanks = [Input::paths(["treebanks/english.mrg"]), Input::paths(["@keyaki"])];
//! let compared = compare::Request::default().run(&treebanks)?;
//! assert!(compared.comparison().cells[0].hi.unwrap() < 0.5);
//! # Ok::<(), treeshape::api::Error>(())
//! ```

pub(crate) mod figures;
pub(crate) mod report;

use serde::Deserialize;

use self::report::{Shown, comparison_report};
use super::analyze::{check_bins, corpus};
use super::selection::SelectionRequest;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::compare::{CompareError, CompareOptions, Comparison, Subject, compare};
use crate::measure::Measure;
use crate::report::Report;

/// How to compare.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Also shows the table of each pair.
    pub pairs: bool,
    /// Also shows every HI's interval, ceiling, p and distances.
    pub details: bool,
    /// Reweights trees so that all treebanks have the same sentence lengths.
    pub match_length: bool,
    /// Two measures whose joint distribution is compared too.
    pub joint: Vec<String>,
    /// This many equal bins, up to the largest value, instead of the standard ones.
    pub bins: Option<u32>,
    /// A treebank with fewer phrases of a category is left out of it.
    pub min_count: u64,
    /// Also gathers what only [`Outcome::illustrated_report`] needs, such as means by sentence length.
    pub pictures: bool,
    /// The seed of the resampling.
    pub seed: u64,
    /// The measures and categories.
    #[serde(flatten)]
    pub selection: SelectionRequest,
    /// How to read and clean.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl Default for Request {
    fn default() -> Self {
        let CompareOptions { min_count, seed, .. } = CompareOptions::default();
        Self {
            pairs: false,
            details: false,
            match_length: false,
            joint: Vec::new(),
            bins: None,
            min_count,
            pictures: false,
            seed,
            selection: SelectionRequest::default(),
            read: ReadRequest::default(),
        }
    }
}

impl From<CompareError> for Error {
    fn from(error: CompareError) -> Self {
        match error {
            CompareError::Read(error) => error.into(),
            other => Self::failed(other),
        }
    }
}

impl Request {
    /// Compares treebanks, each of which may be trees or profiles.
    pub fn run(&self, inputs: &[Input]) -> Result<Compared> {
        if inputs.len() < 2 {
            return Err(Error::usage("compare needs two treebanks or more"));
        }
        let (options, read) = (self.options()?, self.read.options()?);
        let mut notes = Notes::default();
        let mut corpora = Vec::new();
        for input in Input::distinct(inputs, &mut notes)? {
            let mut corpus = corpus::open(&input, read.clone())?;
            if let Some(trees) = corpus.trees.as_mut().filter(|_| self.match_length || self.bins.is_some()) {
                trees.spool()?;
            }
            let profile = corpus.has_profiles().then(|| corpus.profile(&options.selection, None, None)).transpose()?;
            corpora.push((input.name, corpus, profile));
        }
        let mut subjects = Vec::new();
        for (name, corpus, profile) in &corpora {
            match (profile, &corpus.trees) {
                (Some(profile), _) => subjects.push((name.clone(), Subject::Profile(profile))),
                (None, Some(trees)) => subjects.push((name.clone(), Subject::Trees(trees))),
                (None, None) => return Err(Error::usage(format!("{name} has no files"))),
            }
        }
        let comparison = compare(subjects, &options)?;
        for ((name, corpus, _), sample) in corpora.iter().zip(&comparison.samples) {
            corpus::describe(&mut notes, name, corpus, &sample.profile, &options.selection);
        }
        Ok(Compared { comparison, shown: Shown { pairs: self.pairs, details: self.details, pictures: false }, notes })
    }

    fn options(&self) -> Result<CompareOptions> {
        check_bins(self.bins)?;
        let joint = match &self.joint[..] {
            [] => None,
            [x, y] => Some([Measure::named(x).map_err(Error::usage)?, Measure::named(y).map_err(Error::usage)?]),
            _ => return Err(Error::usage("--joint takes two measures, as in --joint rogers_j,node_level")),
        };
        Ok(CompareOptions {
            selection: self.selection.resolve()?,
            bins: self.bins,
            min_count: self.min_count,
            match_length: self.match_length,
            joint,
            by_length: self.pictures,
            seed: self.seed,
            ..CompareOptions::default()
        })
    }
}

/// The result of [`Request::run`].
pub struct Compared {
    comparison: Comparison,
    shown: Shown,
    notes: Notes,
}

impl Compared {
    /// The samples and their HIs.
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    fn showing(&self, shown: Shown) -> Report {
        Report { preamble: self.notes.lines(), ..comparison_report(&self.comparison, shown) }
    }
}

impl Outcome for Compared {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        self.showing(self.shown)
    }

    fn illustrated_report(&self) -> Report {
        self.showing(Shown { pictures: true, ..self.shown })
    }
}
