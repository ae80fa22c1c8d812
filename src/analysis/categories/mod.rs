//! Which measures are taken, and which phrases fall in which category.

mod classifier;

use std::fmt;
use std::str::FromStr;

pub(crate) use classifier::Classifier;

use crate::measure::{self, Measure, Needs, Unit};
use crate::read::Dialect;
use crate::search::Pattern;
use crate::tree::LabelSeparators;

/// The name of the category of whole trees.
pub const WHOLE_TREES: &str = "tree";

/// In a list of categories, this stands for one of each dependency relation.
const RELATIONS: &str = "relations";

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

/// Parses `labels`, or a list such as `NP,SBAR,WH=WHNP+WHPP`. In a list, `relations` is every dependency relation.
impl FromStr for Categories {
    type Err = SelectionError;

    fn from_str(list: &str) -> Result<Self, SelectionError> {
        if list == "labels" {
            return Ok(Self::Labels);
        }
        let mut named: Vec<(String, Vec<String>)> = Vec::new();
        for entry in list.split(',').map(str::trim).filter(|entry| !Selection::is_reserved(entry)) {
            let (name, labels): (&str, Vec<String>) = match entry.split_once('=') {
                Some((name, labels)) => (name.trim(), labels.split('+').map(|label| label.trim().to_owned()).collect()),
                None => (entry, Vec::new()),
            };
            if name.is_empty() || labels.iter().any(String::is_empty) {
                return Err(SelectionError::Empty);
            }
            if Selection::is_reserved(name) || named.iter().any(|(known, _)| known == name) {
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
    /// The name of the category that pools all words, or all arcs.
    pub(crate) const WORDS: &str = "word";

    /// These measures, on whole trees alone.
    pub fn whole_trees(measures: Vec<&'static Measure>) -> Self {
        Self { measures, categories: Categories::Named(Vec::new()), patterns: Vec::new() }
    }

    /// Whether a name is that of a category which every selection has.
    pub(crate) fn is_reserved(name: &str) -> bool {
        name == WHOLE_TREES || name == Self::WORDS
    }

    /// What a category holds.
    pub(crate) fn unit_of(&self, category: &str) -> Unit {
        match category {
            WHOLE_TREES => Unit::Tree,
            Self::WORDS => Unit::Word,
            _ if self.has_relations() && !self.names().any(|name| name == category) => Unit::Word,
            _ => Unit::Phrase,
        }
    }

    /// The measures that apply to a category.
    pub fn measures_of(&self, category: &str) -> Vec<&'static Measure> {
        self.measures_for(self.unit_of(category))
    }

    pub(crate) fn measures_for(&self, unit: Unit) -> Vec<&'static Measure> {
        self.measures.iter().copied().filter(|measure| measure.applies_to(unit)).collect()
    }

    fn named(&self) -> &[(String, Vec<String>)] {
        match &self.categories {
            Categories::Named(named) => named,
            Categories::OfDialect | Categories::Labels => &[],
        }
    }

    /// The names that were given to categories and patterns.
    fn names(&self) -> impl Iterator<Item = &str> {
        let listed = self.named().iter().map(|(name, _)| name.as_str());
        listed.chain(self.patterns.iter().map(|(name, _)| name.as_str()))
    }

    fn has_relations(&self) -> bool {
        self.named().iter().any(|(name, labels)| name == RELATIONS && labels.is_empty())
    }

    /// The categories that were asked for by name and are not among those `found`, each with the likely reason.
    pub(crate) fn absent_categories(&self, found: &[&str]) -> Vec<(&str, String)> {
        let is_found = |name: &str| match name {
            RELATIONS if self.has_relations() => {
                found.iter().any(|&own| own != Self::WORDS && self.unit_of(own) == Unit::Word)
            }
            _ => found.contains(&name),
        };
        self.names().filter(|name| !is_found(name)).map(|name| (name, self.why_absent(name, found))).collect()
    }

    fn why_absent(&self, name: &str, found: &[&str]) -> String {
        const EMPTY: &str = "no phrase falls in it";
        let Some((_, labels)) = self.named().iter().find(|(own, _)| own == name) else { return EMPTY.to_owned() };
        if name == RELATIONS {
            return "it takes a dependency treebank, and a measure of words such as dependency_distance".to_owned();
        }
        let labels = if labels.is_empty() { &[name.to_owned()][..] } else { labels };
        let separators = LabelSeparators::default();
        if let Some(label) = labels.iter().find(|label| separators.base(label) != *label) {
            let base = separators.base(label);
            let pattern = format!("/^{}/", regex::escape(label).replace(r"\-", "-"));
            return format!(
                "categories go by base label, which is {base} for {label}; for that whole label use --select '{}={pattern}'",
                name.replace('=', "-")
            );
        }
        if found.contains(&Self::WORDS) && name.starts_with(char::is_lowercase) {
            return format!("{EMPTY}; if it is a dependency relation, use --categories {RELATIONS}");
        }
        EMPTY.to_owned()
    }

    /// Says which of the measures that were asked for by name a treebank has no values of, and what they need.
    pub(crate) fn note_on_undefined(&self, has_values: impl Fn(&Measure) -> bool) -> Option<String> {
        // The ready-made sets are for every kind of treebank.
        if self.measures == Measure::usual() || self.measures == Measure::all() {
            return None;
        }
        let is_missing = |measure: &&Measure| measure.needs > Needs::Phrases && !has_values(measure);
        let missing: Vec<&Measure> = self.measures.iter().copied().filter(is_missing).collect();
        let needs = missing.iter().map(|measure| measure.needs).max()?;
        Some(format!("there are no values of {}, which takes {}", measure::names(missing), needs.treebanks()))
    }

    /// The categories in words, for signatures and for telling whether two profiles agree.
    pub fn describe_categories(&self) -> String {
        let patterns = self.patterns.iter().map(|(name, pattern)| format!(";{name}={pattern}"));
        self.categories.to_string() + &patterns.collect::<String>()
    }
}

/// A category's place in results, and its name.
pub(crate) type Key = (u32, String);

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
