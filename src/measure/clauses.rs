//! Clauses, and their center embedding.

use crate::read::Dialect;
use crate::tree::{NodeId, Tree};

/// Clauses that are one with a clause directly under them. The last three are Alpino's.
const SHELLS: [&str; 6] = ["SBAR", "SBARQ", "CP", "WHREL", "WHSUB", "WHQ"];

/// Beside the shells and the category S, these are clauses.
const INVERTED: [&str; 2] = ["SINV", "SQ"];

/// A test for the base labels of clauses.
pub fn clause_labels(dialect: &Dialect) -> impl Fn(&str) -> bool {
    let category = dialect.categories().iter().find(|category| category.name == "S");
    move |label| {
        let is_of_category = category.map_or(label == "S", |category| category.labels.iter().any(|own| own == label));
        is_of_category || SHELLS.contains(&label) || INVERTED.contains(&label)
    }
}

/// The first and last place of some words.
#[derive(Clone, Copy, Debug)]
struct Extent {
    first: usize,
    last: usize,
}

impl Extent {
    const EMPTY: Self = Self { first: usize::MAX, last: 0 };

    fn add(&mut self, other: Self) {
        *self = Self { first: self.first.min(other.first), last: self.last.max(other.last) };
    }
}

#[derive(Clone, Copy, Debug)]
struct Clause {
    /// The number of the next clause above.
    above: Option<usize>,
    /// The words that belong to it, and all the leaves under it.
    own: Extent,
    whole: Extent,
    /// The embedded clauses on the path to it, itself included.
    embedded: u32,
}

/// The clauses of one tree.
#[derive(Clone, Debug, Default)]
pub struct Clauses {
    /// In preorder.
    clauses: Vec<Clause>,
    /// For each phrase, the number of the nearest clause at or above it.
    nearest: Vec<Option<usize>>,
}

impl Clauses {
    /// The most embedded clauses on one path. One is embedded if words of the next clause above stand on both sides.
    pub fn center_embedding(&mut self, tree: &Tree, dialect: &Dialect) -> u32 {
        self.find(tree, dialect);
        if self.clauses.len() < 2 {
            return 0;
        }
        self.assign_words(tree, dialect);
        let mut most = 0;
        for number in 0..self.clauses.len() {
            let Clause { above: Some(above), whole, .. } = self.clauses[number] else { continue };
            let Clause { own, embedded, .. } = self.clauses[above];
            self.clauses[number].embedded = embedded + u32::from(own.first < whole.first && own.last > whole.last);
            most = most.max(self.clauses[number].embedded);
        }
        most
    }

    fn around(&self, tree: &Tree, node: NodeId) -> Option<usize> {
        self.nearest[tree.parent(node)?.index()]
    }

    fn find(&mut self, tree: &Tree, dialect: &Dialect) {
        let is_clause = clause_labels(dialect);
        let is_shell = |phrase| SHELLS.contains(&tree.base_label(phrase));
        self.clauses.clear();
        self.nearest.resize(tree.node_bound(), None);
        for phrase in tree.phrases() {
            let above = self.around(tree, phrase);
            self.nearest[phrase.index()] = above;
            if is_clause(tree.base_label(phrase)) && !tree.parent(phrase).is_some_and(is_shell) {
                self.nearest[phrase.index()] = Some(self.clauses.len());
                self.clauses.push(Clause { above, own: Extent::EMPTY, whole: Extent::EMPTY, embedded: 0 });
            }
        }
    }

    fn assign_words(&mut self, tree: &Tree, dialect: &Dialect) {
        let is_punctuation = dialect.punctuation_in(tree);
        for leaf in tree.leaves() {
            let Some(number) = self.around(tree, leaf) else { continue };
            let here = Extent { first: tree.place(leaf), last: tree.place(leaf) };
            self.clauses[number].whole.add(here);
            // "And" encloses neither of the clauses that it joins.
            if !is_punctuation(leaf) && !tree.is_coordinator(leaf) {
                self.clauses[number].own.add(here);
            }
        }
        for number in (0..self.clauses.len()).rev() {
            if let Clause { above: Some(above), whole, .. } = self.clauses[number] {
                self.clauses[above].whole.add(whole);
            }
        }
    }
}
