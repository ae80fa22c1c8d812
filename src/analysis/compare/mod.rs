//! Compares treebanks by histogram intersection (HI).
//!
//! ```
//! use treeshape::analysis::compare::{CompareOptions, Subject, compare};
//! use treeshape::read::{ReadOptions, Treebank};
//!
//! let english = Treebank::open(["treebanks/english.mrg"], ReadOptions::default())?;
//! let japanese = Treebank::open(["treebanks/japanese.psd"], ReadOptions::default())?;
//! let subjects = vec![("en".into(), Subject::Trees(&english)), ("ja".into(), Subject::Trees(&japanese))];
//! let comparison = compare(subjects, &CompareOptions::default())?;
//! let branching = &comparison.cells[0];
//! assert!(branching.hi.unwrap() < branching.ceiling.unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod judge;
mod lengths;
mod sample;

pub use judge::{Cell, Quantity};
pub use lengths::LengthMatch;
pub use sample::Sample;
pub(super) use sample::{Layout, Mark, Sampled};

use super::{Different, Profile, Selection};
use crate::measure::Measure;
use crate::read::{ReadError, TreeSource};
use crate::seed::{self, DEFAULT_SEED};

/// Why treebanks cannot be compared.
#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    /// One cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// Two were cleaned or sorted into categories differently.
    #[error(transparent)]
    Different(#[from] Different),
    /// No sentence length occurs in all of them.
    #[error("the treebanks have no sentence length in common, so their lengths cannot be matched")]
    NoCommonLength,
}

/// One of the things compared.
pub enum Subject<'a> {
    /// Trees. With `bins` or `match_length` they are read twice.
    Trees(&'a dyn TreeSource),
    /// Distributions alone.
    Profile(&'a Profile),
}

/// How to compare.
#[derive(Clone, Debug)]
pub struct CompareOptions {
    /// The measures and categories.
    pub selection: Selection,
    /// This many equal bins, up to the bound or the largest value, instead of the standard ones.
    pub bins: Option<u32>,
    /// A treebank with fewer phrases of a category is left out of it.
    pub min_count: u64,
    /// Reweights trees so that all treebanks have the same sentence lengths.
    pub match_length: bool,
    /// Also compares the joint distribution of these two.
    pub joint: Option<[&'static Measure; 2]>,
    /// Also gathers each measure's mean by sentence length.
    pub by_length: bool,
    /// Compares the first with each other one, instead of all together and each pair.
    pub against_first: bool,
    /// The seed of the resampling.
    pub seed: u64,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            bins: None,
            min_count: 30,
            match_length: false,
            joint: None,
            by_length: false,
            against_first: false,
            seed: DEFAULT_SEED,
        }
    }
}

/// The result of [`compare`].
pub struct Comparison {
    /// What was gathered from each treebank, in the order given.
    pub samples: Vec<Sample>,
    /// Every HI, by category, then by measure, then by group.
    pub cells: Vec<Cell>,
    /// The categories that any treebank has, in order.
    pub categories: Vec<String>,
    /// How it was made.
    pub options: CompareOptions,
    pub(crate) layout: Layout,
}

impl Comparison {
    /// The names of a cell's treebanks, joined with `+`.
    pub fn names(&self, members: &[usize]) -> String {
        members.iter().map(|&member| self.samples[member].name.as_str()).collect::<Vec<_>>().join("+")
    }

    /// The treebanks that have enough phrases of a category.
    pub fn members(&self, category: &str) -> Vec<usize> {
        (0..self.samples.len())
            .filter(|&member| self.samples[member].count(category) >= self.options.min_count.max(1))
            .collect()
    }
}

/// Compares named treebanks.
pub fn compare(subjects: Vec<(String, Subject)>, options: &CompareOptions) -> Result<Comparison, CompareError> {
    check_alike(&subjects, &options.selection)?;
    let sources = || {
        subjects.iter().map(|(_, subject)| match subject {
            Subject::Trees(source) => Some(*source),
            Subject::Profile(_) => None,
        })
    };
    let mut surveys = Vec::new();
    if options.bins.is_some() {
        for (_, subject) in &subjects {
            surveys.push(match subject {
                Subject::Trees(source) => Profile::of(*source, &options.with_joint_measures())?,
                Subject::Profile(profile) => Profile::clone(profile),
            });
        }
    }
    let layout = Layout::new(options, surveys);
    let mut matches = if options.match_length { lengths::match_lengths(sources())? } else { Vec::new() }.into_iter();
    let mut samples = Vec::new();
    for (index, (name, subject)) in (0..).zip(subjects) {
        let length_match = matches.next().flatten();
        samples.push(match subject {
            Subject::Trees(source) => {
                Sample::gather(name, source, &layout, length_match, seed::hash(options.seed, index))?
            }
            Subject::Profile(profile) => Sample::of_profile(name, profile.clone()),
        });
    }
    Ok(Comparison::of(samples, layout))
}

impl CompareOptions {
    fn with_joint_measures(&self) -> Selection {
        let mut selection = self.selection.clone();
        selection.measures.extend(self.joint.into_iter().flatten());
        selection
    }
}

fn check_alike(subjects: &[(String, Subject)], selection: &Selection) -> Result<(), CompareError> {
    let settings = |subject: &Subject| match subject {
        Subject::Trees(source) => Profile {
            cleaning: source.cleaning(),
            category_choice: selection.describe_categories(),
            ..Profile::default()
        },
        Subject::Profile(profile) => Profile {
            cleaning: profile.cleaning,
            category_choice: profile.category_choice.clone(),
            ..Profile::default()
        },
    };
    for pair in subjects.windows(2) {
        if let Some(difference) = settings(&pair[0].1).difference(&settings(&pair[1].1)) {
            return Err(Different { names: [pair[0].0.clone(), pair[1].0.clone()], difference }.into());
        }
    }
    Ok(())
}
