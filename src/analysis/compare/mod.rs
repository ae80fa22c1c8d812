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

mod by_length;
mod comparison;
mod gather;
mod judge;
mod layout;
mod lengths;
mod sample;
mod topic;
mod unit_counts;

pub use comparison::Comparison;
pub(crate) use judge::MOST_RESAMPLED;
pub use layout::Quantity;
pub(crate) use lengths::LengthMatch;
pub use sample::Sample;
pub use topic::Cell;

use self::layout::Layout;
use self::sample::Weights;
use super::{Different, GroupBy, Profile, Profiler, Selection};
use crate::measure::Measure;
use crate::read::{ReadError, TreeSource};
use crate::seed::DEFAULT_SEED;
use crate::stats::Unit;

/// Why treebanks cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// Grouping left nothing to compare with.
    #[error("all documents are in the one group `{0}`, so there is nothing to compare")]
    OneGroup(String),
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
    /// Makes each group of each subject that has trees a treebank of its own.
    pub by: Option<GroupBy>,
    /// What is taken to be independent.
    pub unit: Unit,
    /// Resamples each pair even if there are more than a dozen treebanks.
    pub resample_all_pairs: bool,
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
            by: None,
            unit: Unit::default(),
            resample_all_pairs: false,
            seed: DEFAULT_SEED,
        }
    }
}

/// Compares named treebanks.
pub fn compare(subjects: Vec<(String, Subject)>, options: &CompareOptions) -> Result<Comparison, CompareError> {
    check_alike(&subjects, &options.selection)?;
    let layout = lay_out(&subjects, options)?;
    let sources: Vec<_> = subjects.iter().map(|(_, subject)| subject.trees()).collect();
    let weights = if options.match_length {
        lengths::match_lengths(&sources, options.by.as_ref())?
    } else {
        vec![Weights::new(); subjects.len()]
    };
    let has_one_source = sources.iter().flatten().count() == 1;
    let mut samples = Vec::new();
    for (place, ((name, subject), weights)) in subjects.into_iter().zip(weights).enumerate() {
        let mut found = match subject {
            Subject::Trees(source) => Sample::gather(source, &layout, &weights)?,
            Subject::Profile(profile) => vec![Sample::of_profile(String::new(), profile.clone())],
        };
        for sample in &mut found {
            sample.subject = place;
            if sample.name.is_empty() {
                sample.name.clone_from(&name);
            } else if !has_one_source {
                sample.name = format!("{name}/{}", sample.name);
            }
        }
        samples.extend(found);
    }
    match &samples[..] {
        [only] if options.by.is_some() => Err(CompareError::OneGroup(only.name.clone())),
        _ => Ok(Comparison::of(samples, layout)),
    }
}

impl<'a> Subject<'a> {
    fn trees(&self) -> Option<&'a dyn TreeSource> {
        match self {
            Self::Trees(source) => Some(*source),
            Self::Profile(_) => None,
        }
    }
}

impl CompareOptions {
    fn with_joint_measures(&self) -> Selection {
        let mut selection = self.selection.clone();
        let further = self.joint.into_iter().flatten().filter(|measure| !self.selection.measures.contains(measure));
        selection.measures.extend(further);
        selection
    }
}

/// Equal bins reach to the largest value, which takes a first pass to find.
fn lay_out(subjects: &[(String, Subject)], options: &CompareOptions) -> Result<Layout, ReadError> {
    let mut layout = Layout::new(options);
    if options.bins.is_none() {
        return Ok(layout);
    }
    let selection = options.with_joint_measures();
    for (_, subject) in subjects {
        match (subject, &options.by) {
            (Subject::Profile(profile), _) => layout.survey(profile),
            (Subject::Trees(source), None) => layout.survey(&Profile::of(*source, &selection)?),
            (Subject::Trees(source), Some(by)) => {
                Profiler::new(&selection).by_group(*source, by, |_, profile| {
                    layout.survey(profile);
                    Ok(())
                })?;
            }
        }
    }
    Ok(layout)
}

fn check_alike(subjects: &[(String, Subject)], selection: &Selection) -> Result<(), Different> {
    let settings = |subject: &Subject| match subject {
        Subject::Trees(source) => Profile::empty(source.cleaning(), selection),
        Subject::Profile(profile) => profile.settings(),
    };
    for [(name, subject), (next_name, next)] in subjects.array_windows() {
        if let Some(difference) = settings(subject).difference(&settings(next)) {
            return Err(Different { names: [name.clone(), next_name.clone()], difference });
        }
    }
    Ok(())
}
