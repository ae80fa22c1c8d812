//! A parsed pattern, and what it needs of the trees.

use std::fmt;
use std::str::FromStr;

use super::grammar::patterns;
use super::names::node_names;
use super::syntax::finish;
use super::test::{Cut, Description, Name, Test};
use crate::Located;
use crate::read::Dialect;

/// Matching recurses on the nodes of a pattern, so their number is limited.
const MOST_NODES: usize = 200;

/// A parsed Tregex pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    pub(super) test: Test,
    names: Vec<String>,
    /// What is cut to its base even without `@`.
    pub(super) least_cut: Cut,
}

impl FromStr for Pattern {
    type Err = Box<Located>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse_from("pattern", text, 0)
    }
}

impl Pattern {
    /// Parses the end of a file's text, from an offset on, so that errors point into the file.
    pub(crate) fn parse_from(file: &str, text: &str, start: usize) -> Result<Self, Box<Located>> {
        let fault = |at, message| Box::new(Located::new(file, text, at, message));
        let leftover = "expected a relation such as <, or the end of the pattern";
        let test = finish(file, text, patterns(&text[start..], 0), leftover)?;
        let names = node_names(&test).map_err(|(mention, message)| fault(text.len() - mention.bytes_left, message))?;
        if test.parts().iter().filter(|part| matches!(part, Test::Related { .. })).count() >= MOST_NODES {
            return Err(fault(start, format!("this pattern has more than the limit of {MOST_NODES} nodes")));
        }
        Ok(Self { text: text[start..].to_owned(), test, names, least_cut: Cut::Nothing })
    }

    /// The same pattern for trees as if they had no function tags: `NP` then matches `NP-SBJ` too. Words stay whole.
    #[must_use]
    pub fn on_base_labels(self) -> Self {
        Self { least_cut: Cut::Labels, ..self }
    }

    /// The names that it gives to nodes, as in `NP=subject`, in the order in which they are written.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.test.parts().into_iter().filter_map(|part| match part {
            Test::Described(description) => Some(description),
            _ => None,
        })
    }

    fn labels(&self) -> impl Iterator<Item = &Name> {
        self.descriptions().flat_map(|description| &description.names)
    }

    pub(super) fn names_wrapper(&self) -> bool {
        self.labels().any(Name::names_wrapper)
    }

    /// Whether it asks for a null element of this dialect, and so must see the trees with theirs.
    pub(super) fn names_null(&self, dialect: &Dialect) -> bool {
        let spelled: Vec<&str> = self.labels().flat_map(Name::spelled).collect();
        // Whether `0` is a null depends on its tag, which the pattern most likely names too.
        let is_null = |word: &&str| spelled.iter().any(|tag| dialect.is_null(tag, word));
        self.labels().any(Name::names_usual_null) || spelled.iter().any(is_null)
    }

    /// The same before any file is read: for the dialect that was asked for, or else for any that may be recognised.
    pub(super) fn may_name_null(&self, dialect: Option<&Dialect>) -> bool {
        match dialect {
            Some(dialect) => self.names_null(dialect),
            None => Dialect::built_in_names().filter_map(Dialect::built_in).any(|dialect| self.names_null(&dialect)),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.least_cut == other.least_cut
    }
}
