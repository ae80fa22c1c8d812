//! The account of what was read and what was removed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Entry, SourceFile};
use crate::text::{counted, grouped};

macro_rules! tally {
    ($($(#[$doc:meta])* $field:ident: $one:literal, $many:literal;)*) => {
        /// Counts from reading. They add up across threads and files.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Tally {
            $($(#[$doc])* pub $field: u64,)*
        }

        impl Tally {
            /// Adds the counts of another part of the input.
            pub(crate) fn merge(&mut self, other: &Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)*
            }

            /// Each count with the words for one and for many of what it counts.
            fn counts(&self) -> Vec<(u64, &'static str, &'static str)> {
                vec![$((self.$field, $one, $many),)*]
            }
        }
    };
}

tally! {
    /// Trees that came through cleaning.
    trees: "tree", "trees";
    /// Their leaves.
    leaves: "leaf", "leaves";
    /// Their phrases.
    phrases: "phrase", "phrases";
    /// Words that stood beside phrases in a tagged treebank. Each became a leaf.
    bare_words: "word without a tag", "words without a tag";
    /// Leaves with several tokens under their tag.
    joined_leaves: "leaf of several tokens", "leaves of several tokens";
    /// Trees whose last brackets were mended on request.
    repaired: "repaired tree", "repaired trees";
    /// Failed parses, such as `(())`.
    failed: "failed parse", "failed parses";
    /// Trees with no leaf left.
    empty: "empty tree", "empty trees";
    /// Trees that were too short or too long.
    filtered: "tree outside the lengths asked for", "trees outside the lengths asked for";
    /// Malformed trees that were passed over.
    malformed: "malformed tree", "malformed trees";
    /// Trees that stood in comments, and so were not read.
    commented_trees: "tree in a comment", "trees in comments";
    /// Prose and code fences that were passed over on request.
    prose_lines: "line of prose", "lines of prose";
    /// Null elements.
    nulls: "null element", "null elements";
    /// `CODE` nodes, and those that the dialect ignores.
    ignored_nodes: "CODE or metadata node", "CODE or metadata nodes";
    /// Nodes written without a child.
    childless_nodes: "childless node", "childless nodes";
    /// Phrases that lost all their leaves.
    emptied_phrases: "emptied phrase", "emptied phrases";
    /// Punctuation removed on request.
    punctuation: "punctuation mark", "punctuation marks";
    /// Unary phrases collapsed on request.
    unary_phrases: "unary phrase", "unary phrases";
}

impl Tally {
    /// How many of [`Tally::counts`] are of things kept; the rest are of things removed.
    const KEPT: usize = 6;

    /// Counts an entry and hands it back.
    pub(crate) fn count<'a>(&mut self, entry: Entry<'a>) -> Entry<'a> {
        match entry {
            Entry::Tree(tree) => {
                self.trees += 1;
                self.leaves += tree.leaf_count() as u64;
                self.phrases += tree.phrase_count() as u64;
            }
            Entry::Failed => self.failed += 1,
            Entry::Empty => self.empty += 1,
            Entry::Filtered => self.filtered += 1,
            Entry::Malformed(_) => self.malformed += 1,
        }
        entry
    }

    /// What was kept, in words.
    pub(crate) fn describe_kept(&self) -> String {
        describe(&self.counts()[..Self::KEPT])
    }

    /// What was removed, in words.
    pub(crate) fn describe_removed(&self) -> String {
        describe(&self.counts()[Self::KEPT..])
    }
}

fn describe(counts: &[(u64, &str, &str)]) -> String {
    let parts: Vec<_> =
        counts.iter().filter(|(count, ..)| *count > 0).map(|&(count, one, many)| counted(count, one, many)).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

/// A note for the summary if many of the phrases, counted here by base label, fall in no category.
pub fn note_on_uncategorised(labels: &BTreeMap<String, u64>, phrases: u64) -> Option<String> {
    /// Clauses such as SBAR and CP have no category, so a treebank that fits its dialect has up to three in ten.
    const MANY: f64 = 1.0 / 3.0;
    const NAMED: usize = 5;
    let mut commonest: Vec<(&String, &u64)> = labels.iter().filter(|(label, _)| !label.is_empty()).collect();
    let share = commonest.iter().map(|(_, count)| **count).sum::<u64>() as f64 / phrases.max(1) as f64;
    if share < MANY {
        return None;
    }
    commonest.sort_by_key(|(_, count)| Reverse(**count));
    let named: Vec<String> =
        commonest.iter().take(NAMED).map(|(label, count)| format!("{label} ({})", grouped(**count))).collect();
    Some(format!(
        "{:.0}% of the phrases fall in no category, most often {}; name them with --categories or a dialect file",
        share * 100.0,
        named.join(", ")
    ))
}

/// What a whole pass over a source met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// The counts.
    pub tally: Tally,
    /// The files that were read.
    pub files: u64,
    /// The names of their dialects, sorted.
    pub dialects: Vec<String>,
    /// The files of folders that were passed over, each with the reason.
    #[serde(skip)]
    pub skipped_files: Vec<(String, String)>,
    /// Which documents were kept, unless all were.
    #[serde(skip)]
    pub filter: Option<String>,
}

impl Reading {
    /// Takes note of a file at its first batch.
    pub(crate) fn meet(&mut self, file: &SourceFile) {
        match &file.skipped {
            Some(why) => self.skipped_files.push((file.name.clone(), why.clone())),
            None => {
                self.files += 1;
                self.add_dialect(file.dialect.name());
            }
        }
    }

    /// Adds the account of another source.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.files = self.files.saturating_add(other.files);
        other.dialects.iter().for_each(|name| self.add_dialect(name));
        self.skipped_files.extend_from_slice(&other.skipped_files);
        self.filter = self.filter.take().or_else(|| other.filter.clone());
    }

    fn add_dialect(&mut self, name: &str) {
        if let Err(place) = self.dialects.binary_search_by(|known| known.as_str().cmp(name)) {
            self.dialects.insert(place, name.to_owned());
        }
    }
}
