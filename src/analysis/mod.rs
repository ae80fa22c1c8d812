//! The analyses. Each takes any [`TreeSource`](crate::read::TreeSource), works on all threads of rayon's current
//! pool, and gives the same result on any number of them.
//!
//! ```
//! use treeshape::analysis::{Profile, Selection};
//! use treeshape::measure::Measure;
//! use treeshape::read::{ReadOptions, Treebank};
//!
//! let treebank = Treebank::open(["treebanks/japanese.psd"], ReadOptions::default())?;
//! let profile = Profile::of(&treebank, &Selection::default())?;
//! let clauses = profile.category("S").unwrap();
//! assert!(clauses.summary(Measure::named("rogers_j")?).unwrap().mean < 0.0); // left-branching
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod baseline;
mod categories;
pub(crate) mod check;
pub mod compare;
mod corpus;
pub(crate) mod count;
pub mod eval;
pub(crate) mod explain;
pub(crate) mod find;
pub(crate) mod group;
mod profile;
pub(crate) mod rows;
mod sorter;
pub(crate) mod trend;

pub use categories::{Categories, Selection, SelectionError};
pub(crate) use categories::{Classifier, WHOLE_TREES};
pub(crate) use corpus::{Corpus, CorpusError};
pub use group::{BadGrouping, GroupBy};
pub(crate) use profile::{BuiltIn, PartSummary, Profiler};
pub use profile::{CategoryProfile, Different, Profile};

/// The plain mean of some values, if there are any.
pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0_u32, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / f64::from(count))
}
