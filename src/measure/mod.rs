//! The measures of shape.
//!
//! [`Shapes`] makes one linear pass over a tree and leaves a few counts at every node. Each [`Measure`] of phrases
//! is a formula over those counts.
//!
//! ```
//! use treeshape::measure::{Measure, Shapes};
//!
//! let tree: treeshape::Tree = "(S (N owls) (VP (V hunt) (N mice)))".parse()?;
//! let mut shapes = Shapes::default();
//! shapes.compute(&tree);
//! let branching = Measure::named("corrected_colless")?;
//! assert_eq!(branching.of(&shapes[tree.root()]), 1.0); // wholly right-branching
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A measure that needs more has a pass of its own, so that the first pass stays fast. A [`Measurer`] takes any
//! measure at any node, runs each pass only when it is asked for, and says where a measure is undefined.

mod clauses;
mod contributions;
mod dependency;
mod embedding;
mod gaps;
mod items;
mod measurer;
mod shape;
mod table;
mod words;

pub(crate) use contributions::{Parts, Splitter};
pub(crate) use items::Items;
pub use measurer::{Measured, Measurer};
pub use shape::{Shape, Shapes};
pub use table::MEASURES;

use crate::read::Dialect;
use crate::stats::Scale;
use crate::tree::{NodeId, Tree};

/// The measures whose time can grow with the square of the length are undefined past this many words.
const LONGEST_FOR_QUADRATIC: usize = 10_000;

/// What goes under a table that has `max_center_embedding`, since readers take it for the classic sense.
pub(crate) const CENTER_EMBEDDING_NOTE: &str = "max_center_embedding counts phrases of any kind; the classic sense, of clauses in clauses, is clause_center_embedding.";

/// A name that is not that of a measure.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a measure; the measures are {names}", names = names(MEASURES))]
pub struct UnknownMeasure(pub String);

/// The names of some measures, as a list for a message.
pub(crate) fn names<'a>(measures: impl IntoIterator<Item = &'a Measure>) -> String {
    measures.into_iter().map(|measure| measure.name).collect::<Vec<_>>().join(", ")
}

/// What has a value of a measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A whole tree.
    Tree,
    /// A phrase.
    Phrase,
    /// A word.
    Word,
}

/// What a tree must record for a measure to be defined on it. A tree that has one of these has those before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub(crate) enum Needs {
    /// Phrases, which every tree has.
    Phrases,
    /// The places of its words, apart from its phrases, as in formats that allow gaps.
    Places,
    /// The head of each word, as in dependency treebanks.
    Heads,
}

impl Needs {
    /// The most that a tree has.
    #[inline]
    pub(crate) fn met_by(tree: &Tree) -> Self {
        if tree.has_heads() {
            Self::Heads
        } else if tree.may_have_gaps() {
            Self::Places
        } else {
            Self::Phrases
        }
    }

    /// The treebanks that have it, for messages.
    pub(crate) fn treebanks(self) -> &'static str {
        match self {
            Self::Phrases => "any treebank",
            Self::Places => "a dependency treebank, or one in a format that allows gaps",
            Self::Heads => "a dependency treebank",
        }
    }
}

/// How a measure is worked out.
#[derive(Debug)]
enum Formula {
    /// From the counts at a node, one node at a time or many at once.
    OfShape { one: fn(&Shape) -> f64, many: fn(&[Shape], &mut Vec<f64>) },
    /// From a pass of its own.
    OfPass(fn(&mut Measured, NodeId) -> Option<f64>),
}

/// One entry of [`MEASURES`].
#[derive(Debug)]
pub struct Measure {
    /// Its name in flags and columns.
    pub name: &'static str,
    /// Its name in figures.
    pub title: &'static str,
    /// A line on how to read it.
    pub description: &'static str,
    /// The values that it takes.
    pub scale: Scale,
    /// What it describes; see also [`Measure::applies_to`].
    pub unit: Unit,
    /// What a tree must record.
    pub(crate) needs: Needs,
    /// What a lower value means, and what a higher one does.
    pub ends: [&'static str; 2],
    /// Whether it is a measure of phrases that looks only inside them, and so describes whole trees too.
    inside: bool,
    formula: Formula,
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        // Every measure is an entry of the one static table.
        std::ptr::eq(self, other)
    }
}

impl Measure {
    /// How many of [`MEASURES`] are Ishii and Miyao's thirteen, and how many of those they use for whole trees' shape.
    const PAPER: usize = 13;
    const MAIN: usize = 6;

    /// The measure with this name. The paper's spelling "Colles" is understood too.
    pub fn named(name: &str) -> Result<&'static Self, UnknownMeasure> {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let is_it = |measure: &&Self| measure.name == wanted || measure.name.replace("colless", "colles") == wanted;
        MEASURES.iter().find(is_it).ok_or_else(|| UnknownMeasure(name.to_owned()))
    }

    /// What `--measures all` takes: the measures of trees, phrases and arcs. [`MEASURES`] has those of words too.
    pub fn all() -> Vec<&'static Self> {
        MEASURES.iter().filter(|measure| measure.unit != Unit::Word || measure.needs == Needs::Heads).collect()
    }

    /// The default set: the paper's thirteen, and the measures of gaps and dependencies but the slow Omega. Those are
    /// undefined on plain brackets, so each kind of treebank gets the set that suits it.
    pub fn usual() -> Vec<&'static Self> {
        let more = MEASURES.iter().filter(|measure| measure.needs > Needs::Phrases && measure.name != "omega");
        Self::paper().into_iter().chain(more).collect()
    }

    /// What `measure --per word` takes: the measures of words, and two of phrases that say where a word stands.
    pub(crate) fn of_words() -> Vec<&'static Self> {
        let own = MEASURES.iter().filter(|measure| measure.unit == Unit::Word);
        let shared =
            MEASURES.iter().filter(|measure| ["node_depth", "outside_center_embedding"].contains(&measure.name));
        own.chain(shared).collect()
    }

    /// The thirteen of Ishii and Miyao's paper.
    pub fn paper() -> Vec<&'static Self> {
        MEASURES[..Self::PAPER].iter().collect()
    }

    /// The six of branching, center embedding, flatness and height.
    pub fn main() -> Vec<&'static Self> {
        MEASURES[..Self::MAIN].iter().collect()
    }

    /// Whether it describes such units. A measure that looks only inside a phrase describes whole trees too.
    pub fn applies_to(&self, unit: Unit) -> bool {
        self.unit == unit || (unit == Unit::Tree && self.inside)
    }

    /// Whether some trees or words have no value of it. The measures that follow from a [`Shape`] always have one.
    #[inline]
    pub(crate) fn may_be_undefined(&self) -> bool {
        matches!(self.formula, Formula::OfPass(_))
    }

    /// Whether it needs more of a [`Shape`] than the paper's measures do.
    pub(crate) fn needs_whole_shape(&self) -> bool {
        !self.may_be_undefined() && !MEASURES[..Self::PAPER].contains(self)
    }

    /// Its value on a whole tree, unless it is undefined there or is no measure of whole trees.
    pub fn of_tree(&self, tree: &Tree, dialect: &Dialect) -> Option<f64> {
        if !self.applies_to(Unit::Tree) {
            return None;
        }
        Measurer::default().start(tree, dialect).value(self, tree.root())
    }

    /// Its value at one node. That is NaN for a measure that needs more than a [`Shape`], which a [`Measurer`] takes.
    #[inline]
    pub fn of(&self, shape: &Shape) -> f64 {
        match self.formula {
            Formula::OfShape { one, .. } => one(shape),
            Formula::OfPass(_) => f64::NAN,
        }
    }

    /// Replaces `values` with its value at each of many nodes, which is faster than one by one.
    fn of_each(&self, shapes: &[Shape], values: &mut Vec<f64>) {
        values.clear();
        match self.formula {
            Formula::OfShape { many, .. } => many(shapes, values),
            Formula::OfPass(_) => values.resize(shapes.len(), f64::NAN),
        }
    }
}
