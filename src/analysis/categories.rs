//! Which measures are taken, and which phrases fall in which category.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use foldhash::HashMap;

use crate::measure::{Measure, Unit};
use crate::read::Dialect;
use crate::search::{Matcher, Pattern};
use crate::tree::{LabelCache, NodeId, Tree};

/// The name of the category of whole trees.
pub const WHOLE_TREES: &str = "tree";

/// Where categories found in the trees, and then those of patterns, stand in results.
const LABEL_RANK: u32 = 1 << 20;
const PATTERN_RANK: u32 = 1 << 21;

/// A choice of categories cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    /// Two categories have one name.
    #[error("two categories are called `{0}`; give one of them another name")]
    Repeated(String),
    /// A name or a label is empty.
    #[error("a category is written NAME or NAME=LABEL+LABEL, with commas between categories")]
    Empty,
}

/// The categories of phrases, beside whole trees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Categories {
    /// Those of each file's dialect.
    #[default]
    OfDialect,
    /// One for every base label found.
    Labels,
    /// These names, with their base labels. One without labels is the dialect's category of that name or, failing
    /// that, a base label.
    Named(Vec<(String, Vec<String>)>),
}

/// Parses `labels`, or a list such as `NP,SBAR,WH=WHNP+WHPP`.
impl FromStr for Categories {
    type Err = SelectionError;

    fn from_str(list: &str) -> Result<Self, SelectionError> {
        if list == "labels" {
            return Ok(Self::Labels);
        }
        let mut named: Vec<(String, Vec<String>)> = Vec::new();
        for entry in list.split(',').map(str::trim).filter(|&entry| entry != WHOLE_TREES) {
            let (name, labels): (&str, Vec<String>) = match entry.split_once('=') {
                Some((name, labels)) => (name.trim(), labels.split('+').map(|label| label.trim().to_owned()).collect()),
                None => (entry, Vec::new()),
            };
            if name.is_empty() || labels.iter().any(String::is_empty) {
                return Err(SelectionError::Empty);
            }
            if name == WHOLE_TREES || named.iter().any(|(known, _)| known == name) {
                return Err(SelectionError::Repeated(name.to_owned()));
            }
            named.push((name.to_owned(), labels));
        }
        Ok(Self::Named(named))
    }
}

impl fmt::Display for Categories {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(name, labels): &(String, Vec<String>)| match &labels[..] {
            [] => name.clone(),
            _ => format!("{name}={}", labels.join("+")),
        };
        match self {
            Self::OfDialect => out.write_str("default"),
            Self::Labels => out.write_str("labels"),
            Self::Named(named) if named.is_empty() => out.write_str(WHOLE_TREES),
            Self::Named(named) => out.write_str(&named.iter().map(entry).collect::<Vec<_>>().join(",")),
        }
    }
}

/// What is measured, and on what.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The measures.
    pub measures: Vec<&'static Measure>,
    /// The categories by label.
    pub categories: Categories,
    /// Further categories: the nodes that match each pattern.
    pub patterns: Vec<(String, Pattern)>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { measures: Measure::usual(), categories: Categories::default(), patterns: Vec::new() }
    }
}

impl Selection {
    /// These measures, on whole trees alone.
    pub fn whole_trees(measures: Vec<&'static Measure>) -> Self {
        Self { measures, categories: Categories::Named(Vec::new()), patterns: Vec::new() }
    }

    /// The measures that apply to a category.
    pub fn measures_of(&self, category: &str) -> Vec<&'static Measure> {
        let unit = if category == WHOLE_TREES { Unit::Tree } else { Unit::Phrase };
        self.measures.iter().copied().filter(|measure| measure.applies_to(unit)).collect()
    }

    /// The categories in words, for signatures and for telling whether two profiles agree.
    pub fn describe_categories(&self) -> String {
        let patterns = self.patterns.iter().map(|(name, pattern)| format!(";{name}={pattern}"));
        self.categories.to_string() + &patterns.collect::<String>()
    }
}

/// A category's place in results, and its name.
pub(super) type Key = (u32, String);

/// Sorts one thread's phrases into categories, which it numbers as it meets them. Number 0 is whole trees.
pub(super) struct Classifier<'a> {
    labels: LabelTable<'a>,
    dialect: Option<Arc<Dialect>>,
    recent: LabelCache<(usize, usize)>,
    matcher: Matcher,
}

struct LabelTable<'a> {
    selection: &'a Selection,
    keys: Vec<Key>,
    numbers: HashMap<String, usize>,
    /// For each base label met, where its categories start and end in `lists`.
    by_label: HashMap<Box<str>, (usize, usize)>,
    lists: Vec<usize>,
}

impl<'a> Classifier<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let mut keys = vec![(0, WHOLE_TREES.to_owned())];
        keys.extend((PATTERN_RANK..).zip(selection.patterns.iter().map(|(name, _)| name.clone())));
        let labels = LabelTable {
            selection,
            keys,
            numbers: HashMap::default(),
            by_label: HashMap::default(),
            lists: Vec::new(),
        };
        Self { labels, dialect: None, recent: LabelCache::default(), matcher: Matcher::default() }
    }

    pub fn keys(&self) -> &[Key] {
        &self.labels.keys
    }

    /// Calls `found` for each category of each of these phrases, and then for each phrase that a pattern matches.
    #[inline(always)]
    pub fn classify(
        &mut self,
        tree: &Tree,
        phrases: &[NodeId],
        dialect: &Arc<Dialect>,
        mut found: impl FnMut(NodeId, usize),
    ) {
        if !self.dialect.as_ref().is_some_and(|last| Arc::ptr_eq(last, dialect)) {
            self.turn_to(dialect);
        }
        for &phrase in phrases {
            let (start, end) =
                self.recent.get(tree.label_code(phrase), || self.labels.look_up(tree.base_label(phrase), dialect));
            for &category in &self.labels.lists[start..end] {
                found(phrase, category);
            }
        }
        for (category, (_, pattern)) in (1..).zip(&self.labels.selection.patterns) {
            for phrase in self.matcher.phrases(pattern, tree) {
                found(phrase, category);
            }
        }
    }

    /// Forgets the categories of the labels met so far, since another dialect may give them others.
    #[cold]
    fn turn_to(&mut self, dialect: &Arc<Dialect>) {
        if self.dialect.is_some() {
            self.labels.by_label.clear();
            self.labels.lists.clear();
            self.recent = LabelCache::default();
        }
        self.dialect = Some(dialect.clone());
    }
}

impl LabelTable<'_> {
    fn look_up(&mut self, label: &str, dialect: &Dialect) -> (usize, usize) {
        if let Some(&list) = self.by_label.get(label) {
            return list;
        }
        let start = self.lists.len();
        for (rank, mut name) in self.selection.categories.of_label(label, dialect) {
            // A pattern takes the place of the category whose name it has.
            if self.selection.patterns.iter().any(|(taken, _)| *taken == name) {
                continue;
            }
            if name == WHOLE_TREES {
                name = format!("{name} (label)");
            }
            let number = *self.numbers.entry(name.clone()).or_insert(self.keys.len());
            match self.keys.get_mut(number) {
                Some((known_rank, _)) => *known_rank = rank.min(*known_rank),
                None => self.keys.push((rank, name)),
            }
            self.lists.push(number);
        }
        *self.by_label.entry(label.into()).or_insert((start, self.lists.len()))
    }
}

impl Categories {
    /// The categories in which a base label falls.
    pub(super) fn of_label(&self, label: &str, dialect: &Dialect) -> Vec<Key> {
        let has = |labels: &[String]| labels.iter().any(|known| known == label);
        match self {
            Self::OfDialect => (1..)
                .zip(dialect.categories())
                .filter(|(_, category)| has(&category.labels))
                .map(|(rank, category)| (rank, category.name.clone()))
                .collect(),
            Self::Labels if label.is_empty() => Vec::new(),
            Self::Labels => vec![(LABEL_RANK, label.to_owned())],
            Self::Named(named) => {
                let holds = |name: &str, labels: &[String]| {
                    if !labels.is_empty() {
                        return has(labels);
                    }
                    match dialect.categories().iter().find(|own| own.name == name) {
                        Some(own) => has(&own.labels),
                        None => name == label,
                    }
                };
                (1..)
                    .zip(named)
                    .filter(|(_, (name, labels))| holds(name, labels))
                    .map(|(rank, (name, _))| (rank, name.clone()))
                    .collect()
            }
        }
    }
}
