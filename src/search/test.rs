//! A pattern as it was parsed: a test of one node, made of smaller tests.

use super::java_regex::JavaRegex;
use super::relation::Relation;
use crate::tree::LabelSeparators;

/// The label that the wrapper shows.
pub(crate) const WRAPPER_LABEL: &str = "ROOT";
/// The labels by which a pattern names the wrapper, beside `_ROOT_`.
const WRAPPER_NAMES: [&str; 3] = [WRAPPER_LABEL, "TOP", "VROOT"];

const NULL_TAG: &str = "-NONE-";

/// One of the alternatives in a [`Description`].
#[derive(Clone, Debug)]
pub(super) enum Name {
    /// `__`
    Any,
    /// `_ROOT_`
    Wrapper,
    Exact(String),
    Regex(JavaRegex),
}

impl Name {
    /// Whether it asks for the wrapper. A regex must spell out the name, so that `/./` does not.
    pub fn names_wrapper(&self) -> bool {
        match self {
            Self::Any => false,
            Self::Wrapper => true,
            Self::Exact(label) => WRAPPER_NAMES.contains(&label.as_str()),
            Self::Regex(regex) => WRAPPER_NAMES.iter().any(|name| regex.spells(name) && regex.accepts(name)),
        }
    }

    /// Whether it asks for what is a null element in most treebanks: `-NONE-`, or a trace with stars.
    pub fn names_usual_null(&self) -> bool {
        match self {
            Self::Any | Self::Wrapper => false,
            Self::Exact(text) => text == NULL_TAG || text.starts_with('*'),
            Self::Regex(regex) => {
                let has_star = [r"\*", "[*]", r"\Q*"].iter().any(|star| regex.spells(star));
                has_star || (regex.spells("NONE") && regex.accepts(NULL_TAG))
            }
        }
    }

    /// The labels or words that it spells out in full.
    pub fn spelled(&self) -> Vec<&str> {
        match self {
            Self::Any | Self::Wrapper => Vec::new(),
            Self::Exact(text) => vec![text],
            Self::Regex(regex) => {
                let pieces = regex.source().split(['^', '$', '|', '(', ')']);
                pieces.filter(|piece| !piece.is_empty() && regex.accepts(piece)).collect()
            }
        }
    }

    /// Whether the wrapper has this name, in a pattern that sees it.
    pub fn fits_wrapper(&self) -> bool {
        self.names_wrapper() || matches!(self, Self::Regex(regex) if regex.accepts(WRAPPER_LABEL))
    }
}

/// Which texts are cut to their base before they are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cut {
    Nothing,
    /// Labels and tags, but not words.
    Labels,
    /// `@`
    All,
}

impl Cut {
    pub fn apply<'a>(self, text: &'a str, is_word: bool, separators: &LabelSeparators) -> &'a str {
        match (self, is_word) {
            (Self::Nothing, _) | (Self::Labels, true) => text,
            (Self::All, true) => separators.base_of_word(text),
            (Self::Labels | Self::All, false) => separators.base(text),
        }
    }
}

/// The labels or words that a node may have, such as `@NP|PP`.
#[derive(Clone, Debug)]
pub(super) struct Description {
    /// As it was written.
    pub text: String,
    pub names: Vec<Name>,
    pub cut: Cut,
}

/// The name of a node, at one place in a pattern.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub name: String,
    /// How many bytes of the pattern are left at that place.
    pub bytes_left: usize,
}

/// A test of a node.
#[derive(Clone, Debug)]
pub(super) enum Test {
    Described(Description),
    IsWord,
    /// `=name` after a description. It always holds.
    Named(Mention),
    /// `=name` alone
    SameAs(Mention),
    /// `~name`
    LabelledLike(Mention, Cut),
    /// `#1%name` after a regex: these groups hold the same text as all others of their variable.
    Groups {
        regex: JavaRegex,
        cut: Cut,
        variables: Vec<(usize, String)>,
    },
    /// It stands in a relation to a node that passes `other`. All nodes on a chain between them pass `through`.
    Related {
        relation: Relation,
        through: Option<Box<Test>>,
        other: Box<Test>,
    },
    Not(Box<Test>),
    Optional(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    pub fn related(relation: Relation, other: Self) -> Self {
        Self::Related { relation, through: None, other: Box::new(other) }
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// `__`
    pub fn any_node() -> Self {
        Self::Described(Description { text: "__".to_owned(), names: vec![Name::Any], cut: Cut::Nothing })
    }

    /// This test and all within it.
    pub fn parts(&self) -> Vec<&Self> {
        let (mut parts, mut waiting) = (Vec::new(), vec![self]);
        while let Some(test) = waiting.pop() {
            parts.push(test);
            match test {
                Self::Related { through, other, .. } => {
                    waiting.push(other);
                    waiting.extend(through.as_deref());
                }
                Self::Not(inner) | Self::Optional(inner) => waiting.push(inner),
                Self::All(tests) | Self::Any(tests) => waiting.extend(tests.iter().rev()),
                _ => {}
            }
        }
        parts
    }
}
