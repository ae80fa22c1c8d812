//! The statistics of one group of a treebank, which take far less room than its profile.

use super::{Profile, keep_in_order};
use crate::measure::Measure;
use crate::stats::{Summary, Units};

/// The statistics of a part of a treebank: a file, or a group of documents.
#[derive(Clone, Debug)]
pub struct PartSummary {
    /// Its name.
    pub name: String,
    /// The group that a file is in, if the files were grouped too.
    pub group: Option<String>,
    /// Each category's name with its statistics.
    pub categories: Vec<(String, Vec<(&'static Measure, Summary)>)>,
    pub(crate) units: Units,
    /// Its distributions, if they were kept for figures.
    pub profile: Option<Profile>,
}

impl PartSummary {
    /// The statistics of a profile, under a name.
    pub fn of(name: &str, profile: &Profile) -> Self {
        let categories =
            profile.categories.iter().map(|category| (category.name.clone(), category.summaries().collect())).collect();
        Self { name: name.to_owned(), group: None, categories, units: profile.units(), profile: None }
    }

    /// Keeps these measures alone, in this order.
    pub fn keep_measures(&mut self, measures: &[&'static Measure]) {
        for (_, summaries) in &mut self.categories {
            keep_in_order(summaries, measures);
        }
    }
}
