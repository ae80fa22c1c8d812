//! `count`: frequency tables, and the rates and ratios of patterns, by group and with intervals.
//!
//! ```
//! use treeshape::api::{Input, count};
//!
//! let mut request = count::Request::default();
//! request.pattern = ["all=@NP", "modified=@NP < @PP", "share=modified / all"].map(String::from).into();
//! let counts = request.run(&Input::paths(["treebanks/english.mrg"]))?;
//! let share = &counts.groups[0].items[2];
//! assert!(matches!(share.amount, count::Amount::Ratio(Some(ratio)) if ratio.value < 0.5));
//! # Ok::<(), treeshape::api::Error>(())
//! ```

mod figures;
mod report;
mod trend;

use std::path::Path;

use serde::Deserialize;

use super::analyze::{check_trend, group_by};
use super::search::warn_of_never_found;
use super::{Error, Input, Notes, ReadRequest, Result};
pub use crate::analysis::count::{Amount, GroupCounts, Item, Kind};
use crate::analysis::count::{Definitions, Pass, count_matches, frequencies};
use crate::analysis::trend::Trends;
use crate::read::{Cleaning, InputFile, Reading, TreeSource, read_text};
use crate::report::Signature;
use crate::search::read_nulls_for;
use crate::stats::{Unit, Units};

/// What to count.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The kind of frequency table. With neither this nor patterns, it is that of labels.
    pub what: Option<Kind>,
    /// Definitions, each `NAME=PATTERN` or `NAME=FORMULA`. They come after those of `patterns`.
    pub pattern: Vec<String>,
    /// A file of definitions, or `l2sca`.
    pub patterns: Option<String>,
    /// The key whose values are the groups, such as `file` or `year:100`.
    pub by: Option<String>,
    /// Gives each item's slope against this key, which must be a number.
    pub trend: Option<String>,
    /// Keeps only the items of a frequency table that are among this many most frequent in all groups together.
    pub top: Option<usize>,
    /// Keeps null elements in the trees. A pattern that names one sees them anyway.
    pub keep_nulls: bool,
    /// Patterns match labels and tags without their function tags.
    pub base_labels: bool,
    /// What is taken to be independent.
    pub unit: Unit,
    /// How the trees are read.
    #[serde(flatten)]
    pub read: ReadRequest,
}

/// What was counted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counts {
    /// The treebank's name.
    pub name: String,
    /// Each group, or one for the whole treebank. With a trend, each document.
    pub groups: Vec<GroupCounts>,
    /// The kind of frequency table; `None` for patterns.
    pub kind: Option<Kind>,
    /// The key of the groups.
    pub by: Option<String>,
    /// How many items of a frequency table people are shown, if they said.
    top: Option<usize>,
    trends: Option<Trends>,
    /// The definitions that were given as flags.
    definitions: Vec<String>,
    signature: Signature,
    notes: Notes,
}

impl Request {
    /// Counts in one pass over the trees.
    pub fn run(&self, input: &Input) -> Result<Counts> {
        check_trend(self.trend.as_deref(), self.unit)?;
        let by = group_by(self.by.as_deref())?;
        let trends = self.trend.as_ref().map(|key| Trends::new(key, by.as_ref()));
        let parts = trends.as_ref().map(Trends::runs).or(by.clone());
        let (definitions, description) = self.definitions()?;
        let mut options = self.read.options()?;
        read_nulls_for(&definitions.patterns, self.keep_nulls, &mut options);
        let treebank = input.treebank(options)?;
        let pass = Pass { source: &treebank, by: parts.as_ref(), unit: self.unit, keep_nulls: self.keep_nulls };

        let kind = self.kind();
        let mut cleaning = treebank.cleaning();
        let (groups, reading, notes) = if let Some(kind) = kind {
            let (mut groups, reading) = frequencies(pass, kind)?;
            if groups.iter().all(|group| group.items.is_empty()) {
                return Err(Error::failed(format!("the trees of {} have no {description}", input.name())));
            }
            if let Some(top) = self.top {
                report::keep_most_frequent(&mut groups, top);
            }
            let notes = self.account(input, reading.clone());
            (groups, reading, notes)
        } else {
            let matched = count_matches(pass, &definitions)?;
            let mut notes = self.account(input, matched.reading.clone());
            if matched.saw_nulls && !self.keep_nulls {
                notes.say("the patterns that name a null element saw the trees with theirs, and the others without");
            }
            self.warn_of_never_found(&matched.never_found, &mut notes);
            cleaning = Cleaning { keep_nulls: self.keep_nulls, ..cleaning };
            (matched.groups, matched.reading, notes)
        };

        let mut signature = Signature::default().with_reading(&reading, cleaning).with("count", description);
        if let Some(by) = &by {
            signature = signature.with("by", by);
        }
        if trends.is_none() {
            signature = signature.with("unit", Units::signature_of_several(groups.iter().map(|group| &group.units)));
        }
        let (name, by, definitions) = (input.name().to_owned(), by.map(|by| by.key), self.pattern.clone());
        let mut counts = Counts { name, groups, kind, by, top: self.top, trends: None, definitions, signature, notes };
        counts.trends = trends.map(|trends| trend::fitted(trends, &counts)).transpose()?;
        Ok(counts)
    }

    /// The notes on what was read. The reader counts null elements as removed even where they are kept.
    fn account(&self, input: &Input, mut reading: Reading) -> Notes {
        if self.keep_nulls {
            reading.tally.nulls = 0;
        }
        Notes::of_reading(input.name(), &reading)
    }

    /// The kind of frequency table, unless patterns are counted.
    fn kind(&self) -> Option<Kind> {
        (self.pattern.is_empty() && self.patterns.is_none()).then(|| self.what.unwrap_or_default())
    }

    /// The patterns and formulas, and what a signature calls all that is counted.
    fn definitions(&self) -> Result<(Definitions, String)> {
        let mut definitions = Definitions::default();
        if let Some(kind) = self.kind() {
            return Ok((definitions, <&str>::from(kind).to_owned()));
        }
        if self.what.is_some() || self.top.is_some() {
            return Err(Error::usage("--what and --top are for frequency tables, and cannot go with patterns"));
        }
        // The checksum tells apart two sets of definitions that have the same names.
        let mut checksum = flate2::Crc::new();
        if let Some(name) = &self.patterns {
            let (file, text) = self.read_patterns(name)?;
            definitions.add_file(&file, &text, self.base_labels).map_err(Error::failed)?;
            text.split_whitespace().for_each(|piece| checksum.update(piece.as_bytes()));
        }
        for text in &self.pattern {
            definitions.add_one(text, self.base_labels).map_err(Error::usage)?;
            checksum.update(text.as_bytes());
        }
        let description = match &self.patterns {
            Some(name) if self.pattern.is_empty() && Definitions::built_in(name).is_some() => name.to_lowercase(),
            _ => format!("patterns.{:08x}{}", checksum.sum(), if self.base_labels { ",base-labels" } else { "" }),
        };
        Ok((definitions, description))
    }

    /// The name and the text of a file of patterns.
    fn read_patterns(&self, name: &str) -> Result<(String, String)> {
        if let Some(text) = Definitions::built_in(name) {
            return Ok((name.to_owned(), text.to_owned()));
        }
        let path = Path::new(name);
        // The treebank's encoding is no guide to that of a file which the user typed.
        Ok((InputFile::named(path).name, read_text(path, None)?))
    }

    fn warn_of_never_found(&self, descriptions: &[String], notes: &mut Notes) {
        let is_built_in = self.patterns.as_deref().and_then(Definitions::built_in).is_some();
        if !is_built_in {
            return warn_of_never_found(descriptions, notes);
        }
        // A short essay may well lack some of the labels of l2sca, but not all finite verbs or all clauses.
        let is_in_a_flag = |description: &&String| self.pattern.iter().any(|text| text.contains(*description));
        let of_flags: Vec<String> = descriptions.iter().filter(is_in_a_flag).cloned().collect();
        warn_of_never_found(&of_flags, notes);
        if descriptions.iter().any(|description| ["S|SINV|SQ", "MD|VBZ|VBP|VBD"].contains(&description.as_str())) {
            notes.warn("l2sca needs the Penn Treebank's labels, but these trees have no S or no finite verb");
        }
    }
}
