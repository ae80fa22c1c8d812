//! Context-free grammars, whose trees can be listed or sampled as a [`TreeSource`](crate::read::TreeSource).
//!
//! A terminal is its own tag, as in `(NP (N N))`. The length of a tree is its number of words without full stops.
//!
//! ```
//! use treeshape::grammar::Grammar;
//!
//! let grammar = Grammar::parse("example", "S -> a b | a S b")?;
//! let (trees, _) = treeshape::read::collect(&grammar.list(3..=6)?)?;
//! assert_eq!(trees.len(), 2);
//! assert_eq!(trees[0].to_string(), "(S (a a) (S (a a) (b b)) (b b))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checks;
mod counts;
mod notation;
mod trees;

use std::path::Path;

use self::trees::{LONGEST, MOST_TREES, MOST_WORDS};

use crate::Located;
use crate::read::{self, ReadError};
use crate::text::grouped;

/// The word that lengths leave out.
const FULL_STOP: &str = ".";

const BUILT_IN: [(&str, &str); 3] = [
    ("anbn", include_str!("../../treebanks/grammars/anbn.cfg")),
    ("english", include_str!("../../treebanks/grammars/english.cfg")),
    ("japanese", include_str!("../../treebanks/grammars/japanese.cfg")),
];

/// Why a grammar cannot be read, or its trees cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GrammarError {
    /// A name is neither that of a built-in grammar nor that of a file.
    #[error("`{0}` is neither a grammar file nor one of anbn, english, japanese")]
    Unknown(String),
    /// The file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The rules have a fault.
    #[error(transparent)]
    Text(#[from] Box<Located>),
    /// No tree has a length that was asked for.
    #[error("the grammar has no tree of {least} to {most} words")]
    NoTrees {
        /// The least length asked for.
        least: usize,
        /// The greatest.
        most: usize,
    },
    /// There are too many trees to list.
    #[error(
        "the listing is too large: by length {length} it has more than {} trees or {} words",
        grouped(MOST_TREES),
        grouped(MOST_WORDS)
    )]
    TooMany {
        /// The length at which the limit is passed.
        length: usize,
    },
    /// Counting the trees would take too long.
    #[error("this grammar's trees can be counted only up to {0} words; ask for shorter ones")]
    TooLong(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Symbol {
    Word(usize),
    Phrase(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Rule {
    label: usize,
    children: Vec<Symbol>,
}

/// A context-free grammar with no empty rule, and only so many trees of each length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grammar {
    labels: Vec<String>,
    words: Vec<String>,
    rules: Vec<Rule>,
    start: usize,
    /// The labels, each after those that can span all of its length.
    order: Vec<usize>,
}

impl Grammar {
    /// `anbn`, `english` or `japanese`.
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(Self::parse(name, text).expect("the built-in grammars are sound"))
    }

    /// The built-in grammar of this name, or else the one in this file.
    pub fn load(name: &str) -> Result<Self, GrammarError> {
        match Self::built_in(name) {
            Some(grammar) => Ok(grammar),
            None if name != "-" && !Path::new(name).exists() => Err(GrammarError::Unknown(name.to_owned())),
            None => Self::parse(name, &read::read_text(Path::new(name), None)?),
        }
    }

    /// Reads NLTK's notation, in which quotes are optional: a symbol with no rule is a word. `file` is for messages.
    pub fn parse(file: &str, text: &str) -> Result<Self, GrammarError> {
        let grammar = notation::parse(text).and_then(|(grammar, places)| checks::checked(grammar, &places));
        Ok(grammar.map_err(|flaw| Box::new(Located::new(file, text, flaw.at, flaw.message).with_help(flaw.help)))?)
    }

    /// Its labels and then its words.
    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().chain(&self.words).map(String::as_str)
    }

    /// The labels that no tree has, which are most likely misspelt.
    pub fn unused_labels(&self) -> Vec<&str> {
        let (rules, mut is_used, mut waiting) =
            (self.rules_by_label(), vec![false; self.labels.len()], vec![self.start]);
        while let Some(label) = waiting.pop() {
            if !std::mem::replace(&mut is_used[label], true) {
                waiting.extend(rules[label].iter().flat_map(|&rule| self.rules[rule].phrases()));
            }
        }
        self.labels.iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(label, _)| label.as_str()).collect()
    }

    /// A warning about those labels, if there are any, for the grammar of this name.
    pub(crate) fn misspelling(&self, name: &str) -> Option<String> {
        let unused = self.unused_labels();
        let (first, others) = unused.split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(" and {} more labels", others.len()) };
        Some(format!("{name}: no tree can use the rules of `{first}`{more}; is a name misspelt?"))
    }

    fn rules_by_label(&self) -> Vec<Vec<usize>> {
        let mut rules = vec![Vec::new(); self.labels.len()];
        self.rules.iter().enumerate().for_each(|(number, rule)| rules[rule.label].push(number));
        rules
    }

    fn word_length(&self, word: usize) -> usize {
        usize::from(self.words[word] != FULL_STOP)
    }
}

impl Rule {
    /// The labels among its children.
    fn phrases(&self) -> impl Iterator<Item = usize> {
        self.children.iter().filter_map(|&child| if let Symbol::Phrase(label) = child { Some(label) } else { None })
    }
}

/// The number of a tree's words without full stops.
#[cfg(feature = "models")]
pub(crate) fn length(tree: &crate::Tree) -> usize {
    tree.words().filter(|&word| word != FULL_STOP).count()
}

/// A fault in a grammar's text, and its offset.
#[derive(Debug)]
struct Flaw {
    at: usize,
    message: String,
    help: &'static str,
}

impl Flaw {
    fn new(at: usize, message: impl Into<String>, help: &'static str) -> Self {
        Self { at, message: message.into(), help }
    }
}
