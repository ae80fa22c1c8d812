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
mod remarks;
pub(crate) mod report;

use std::sync::Arc;

use serde::Deserialize;

use self::report::{Shown, comparison_report};
use super::analyze::{check_bins, corpus, group_by};
use super::figures::Evidence;
use super::selection::SelectionRequest;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::compare::{CompareError, CompareOptions, Comparison, Subject, compare};
use crate::analysis::{BuiltIn, Corpus, Profile, Profiler};
use crate::measure::Measure;
use crate::read::TreeSource;
use crate::report::Report;
use crate::stats::Unit;

/// The most groups of one treebank. Each takes up to a megabyte, and the number of pairs grows with their square.
const MOST_GROUPS: usize = 1000;

/// How to compare.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Makes a treebank of each value of a key, such as `genre`, or of each bin of a number, such as `year:100`.
    pub by: Option<String>,
    /// What is taken to be independent.
    pub unit: Unit,
    /// Also shows the table of each pair.
    pub pairs: bool,
    /// Also shows every HI's interval, ceiling, p and distances, and resamples the pairs however many there are.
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
            by: None,
            unit: Unit::default(),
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
        let options = self.options()?;
        let mut notes = Notes::default();
        let first_is_one = inputs.first().is_some_and(|first| one_for_each_built_in(first).len() == 1);
        let inputs = Input::distinct(&inputs.iter().flat_map(one_for_each_built_in).collect::<Vec<_>>(), &mut notes)?;
        if inputs.len() < 2 && (self.by.is_none() || inputs.is_empty()) {
            return Err(Error::usage("compare needs two treebanks or more, or one with --by KEY"));
        }
        let opened: Vec<Opened> = inputs.iter().map(|input| self.open(input, &options)).collect::<Result<_>>()?;
        if self.by.is_some() && opened.iter().all(|opened| opened.profile.is_some()) {
            opened[0].corpus.require_trees("--by")?;
        }
        if opened.iter().all(|opened| opened.corpus.trees.is_none()) {
            for (input, profile) in inputs.iter().zip(opened.iter().flat_map(|opened| &opened.profile)) {
                corpus::check_flags(&input.name, profile, &self.read, self.unit)?;
            }
        }
        let subjects =
            inputs.iter().zip(&opened).filter_map(|(input, opened)| Some((input.name.clone(), opened.subject()?)));
        let mut comparison = compare(subjects.collect(), &options)?;
        comparison.first_was_chosen &= first_is_one;
        let mut sources: Vec<(&str, &dyn TreeSource)> = Vec::new();
        for (place, (input, opened)) in inputs.iter().zip(&opened).enumerate() {
            let own = comparison.samples.iter().filter(|sample| sample.subject == place);
            let profiles: Vec<&Profile> = own.map(|sample| &sample.profile).collect();
            corpus::describe(&mut notes, &input.name, &opened.corpus, &profiles, &options.selection);
            if let Some(Subject::Trees(trees)) = opened.subject() {
                sources.push((&input.name, trees));
            }
        }
        let evidence = self.pictures.then(|| figures::gather_evidence(&comparison, &sources)).transpose()?;
        let shown = Shown { pairs: self.pairs, details: self.details, pictures: false };
        Ok(Compared { comparison: Arc::new(comparison), evidence, shown, notes })
    }

    fn open(&self, input: &Input, options: &CompareOptions) -> Result<Opened> {
        let mut corpus = corpus::open(input, &self.read)?;
        if let Some(trees) = corpus.trees.as_mut().filter(|_| self.match_length || self.bins.is_some() || self.pictures)
        {
            trees.spool()?;
        }
        if corpus.trees.is_some() && !corpus.has_profiles() {
            return Ok(Opened { corpus, profile: None });
        }
        if corpus.trees.is_some() && self.by.is_some() {
            corpus.require_trees("--by")?;
        }
        let profiler = Profiler { selection: &options.selection, unit: self.unit, stands_in_for_trees: true };
        let mut profile = corpus.profile(&options.selection, |_, _| {}, |trees| profiler.of(trees))?;
        profile.settle_spread();
        Ok(Opened { corpus, profile: Some(profile) })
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
            by: group_by(self.by.as_deref())?.map(|by| by.at_most(MOST_GROUPS)),
            unit: self.unit,
            resample_all_pairs: self.details,
            seed: self.seed,
            ..CompareOptions::default()
        })
    }
}

/// `@pud` is not one treebank, but many.
fn one_for_each_built_in(input: &Input) -> Vec<Input> {
    let found = match &input.paths[..] {
        [path] if !input.is_named && !path.exists() => BuiltIn::named(&path.to_string_lossy()),
        _ => Vec::new(),
    };
    if found.len() < 2 {
        return vec![input.clone()];
    }
    found.iter().map(|one| Input::paths([format!("@{}", one.name)])).collect()
}

/// One input, of which no tree is read yet unless it has profiles too.
struct Opened {
    corpus: Corpus,
    /// All of it, if a part is known only as a profile.
    profile: Option<Profile>,
}

impl Opened {
    fn subject(&self) -> Option<Subject<'_>> {
        match &self.profile {
            Some(profile) => Some(Subject::Profile(profile)),
            None => Some(Subject::Trees(self.corpus.trees.as_ref()?)),
        }
    }
}

/// The result of [`Request::run`].
pub struct Compared {
    comparison: Arc<Comparison>,
    evidence: Option<Evidence>,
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
        let mut report = self.showing(Shown { pictures: true, ..self.shown });
        figures::illustrate(&mut report, &self.comparison, self.evidence.as_ref());
        report
    }
}
