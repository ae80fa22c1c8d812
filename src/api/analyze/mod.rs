//! `analyze`: the shape of one treebank.
//!
//! ```
//! use treeshape::api::{Input, Outcome, analyze};
//!
//! let analysis = analyze::Request::default().run(&Input::paths(["treebanks/english.mrg"]))?;
//! assert_eq!(analysis.profile().category("tree").unwrap().count, 100);
//! assert_eq!(analysis.report().data.columns[..3], ["category", "measure", "n"]);
//! # Ok::<(), treeshape::api::Error>(())
//! ```

pub(crate) mod corpus;
pub(crate) mod figures;
pub mod report;

use std::io;

use serde::Deserialize;

use self::report::{ProfileReport, profile_report};
use super::selection::SelectionRequest;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::{Corpus, Extremes, FileSummary, Profile, Selection};
use crate::measure::Measure;
use crate::report::Report;
use crate::seed::DEFAULT_SEED;

/// The most equal bins that may be asked for.
const MOST_BINS: u32 = 10_000;

/// What to measure.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Gives the statistics of each file.
    pub by_file: bool,
    /// Takes all measures, so that [`Analysis::save`] writes a profile that is good for any later use.
    pub save: bool,
    /// Histograms have this many equal bins.
    pub bins: Option<u32>,
    /// Also gathers what only [`Outcome::illustrated_report`] needs, such as example trees.
    pub pictures: bool,
    /// The seed of anything random.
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
        Self {
            by_file: false,
            save: false,
            bins: None,
            pictures: false,
            seed: DEFAULT_SEED,
            selection: SelectionRequest::default(),
            read: ReadRequest::default(),
        }
    }
}

/// Refuses a number of bins that no histogram can have.
pub(crate) fn check_bins(bins: Option<u32>) -> Result<()> {
    match bins {
        Some(count) if !(1..=MOST_BINS).contains(&count) => {
            Err(Error::usage(format!("--bins must be from 1 to {MOST_BINS}")))
        }
        _ => Ok(()),
    }
}

impl Request {
    /// Measures trees, profiles, or both together.
    pub fn run(&self, input: &Input) -> Result<Analysis> {
        check_bins(self.bins)?;
        let selection = self.selection.resolve()?;
        let corpus = corpus::open(input, self.read.options()?)?;
        if self.save && corpus.has_profiles() && !Corpus::beyond_profiles(&selection).is_empty() {
            return Err(Error::usage("new categories need the trees, so they cannot be saved from a profile"));
        }
        let measures = if self.save { Measure::all() } else { selection.measures.clone() };
        let taken = Selection { measures, ..selection.clone() };
        let mut extremes = self.pictures.then(Extremes::default);
        let mut files = self.by_file.then(Vec::new);
        let mut profile = corpus.profile(&taken, extremes.as_mut(), files.as_mut())?;

        let mut notes = Notes::default();
        corpus::describe(&mut notes, &input.name, &corpus, &profile, &selection);
        let to_save = self.save.then(|| profile.clone());
        profile.keep_measures(&selection.measures);
        for file in files.iter_mut().flatten() {
            file.keep_measures(&selection.measures);
        }
        let (name, measures) = (input.name.clone(), selection.measures);
        Ok(Analysis { name, profile, to_save, measures, files, extremes, bins: self.bins, seed: self.seed, notes })
    }
}

/// The result of [`Request::run`].
pub struct Analysis {
    name: String,
    profile: Profile,
    /// The profile with all measures, if it was asked for.
    to_save: Option<Profile>,
    measures: Vec<&'static Measure>,
    files: Option<Vec<FileSummary>>,
    extremes: Option<Extremes>,
    bins: Option<u32>,
    seed: u64,
    notes: Notes,
}

impl Analysis {
    /// The distributions of the measures that were asked for.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Writes the profile as a file, with all measures if [`Request::save`] was set.
    pub fn save(&self, out: impl io::Write) -> io::Result<()> {
        self.to_save.as_ref().unwrap_or(&self.profile).save(out)
    }

    fn request_for_report(&self) -> ProfileReport<'_> {
        ProfileReport {
            name: &self.name,
            profile: &self.profile,
            measures: &self.measures,
            by_file: self.files.as_deref(),
            bins: self.bins,
            extremes: self.extremes.as_ref(),
            pictures: false,
        }
    }

    fn signed(&self, report: Report) -> Report {
        Report { preamble: self.notes.lines(), signature: report.signature.with("seed", self.seed), ..report }
    }
}

impl Outcome for Analysis {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        self.signed(profile_report(&self.request_for_report()))
    }

    fn illustrated_report(&self) -> Report {
        self.signed(profile_report(&ProfileReport { pictures: true, ..self.request_for_report() }))
    }
}
