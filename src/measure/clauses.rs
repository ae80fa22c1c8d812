//! Clauses, and their center embedding.

use crate::read::Dialect;
use crate::tree::{LabelCache, LabelSeparators, NodeId, Tree};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Shell,
    Clause,
    Other,
}

impl Role {
    fn of(base_label: &str, dialect: &Dialect) -> Self {
        if SHELLS.contains(&base_label) {
            Self::Shell
        } else if clause_labels(dialect)(base_label) {
            Self::Clause
        } else {
            Self::Other
        }
    }
}

/// The roles of recent labels, which hold for one dialect and one way to cut labels.
#[derive(Clone, Debug)]
struct Roles {
    dialect: String,
    separators: LabelSeparators,
    recent: LabelCache<Role>,
}

/// The clauses of one tree.
#[derive(Clone, Debug, Default)]
pub struct Clauses {
    /// In preorder.
    clauses: Vec<Clause>,
    /// For each phrase, the number of the nearest clause at or above it.
    nearest: Vec<Option<usize>>,
    roles: Option<Roles>,
    /// Room for the phrases, and then for the leaves.
    nodes: Vec<NodeId>,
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

    fn find(&mut self, tree: &Tree, dialect: &Dialect) {
        let separators = *tree.separators();
        self.roles.take_if(|roles| roles.dialect != dialect.name() || roles.separators != separators);
        let fresh = || Roles { dialect: dialect.name().to_owned(), separators, recent: LabelCache::default() };
        let recent = &mut self.roles.get_or_insert_with(fresh).recent;
        let mut role = |phrase| recent.get(tree.label_code(phrase), || Role::of(tree.base_label(phrase), dialect));

        self.clauses.clear();
        self.nearest.resize(tree.node_bound(), None);
        tree.list_phrases(&mut self.nodes);
        for &phrase in &self.nodes {
            let parent = tree.parent(phrase);
            let above = parent.and_then(|parent| self.nearest[parent.index()]);
            self.nearest[phrase.index()] = above;
            if role(phrase) != Role::Other && parent.is_none_or(|parent| role(parent) != Role::Shell) {
                self.nearest[phrase.index()] = Some(self.clauses.len());
                self.clauses.push(Clause { above, own: Extent::EMPTY, whole: Extent::EMPTY, embedded: 0 });
            }
        }
    }

    fn assign_words(&mut self, tree: &Tree, dialect: &Dialect) {
        let is_punctuation = dialect.punctuation_in(tree);
        // "And" encloses neither of the clauses that it joins.
        let encloses = |leaf| !is_punctuation(leaf) && !tree.is_coordinator(leaf);
        let clause_of = |leaf| self.nearest[tree.parent(leaf)?.index()];
        tree.list_leaves(&mut self.nodes);
        // Only a clause's first and last word matter, so each is sought from its own end.
        for &leaf in &self.nodes {
            let Some(number) = clause_of(leaf) else { continue };
            let (clause, place) = (&mut self.clauses[number], tree.place(leaf));
            clause.whole.add(Extent { first: place, last: place });
            if place < clause.own.first && encloses(leaf) {
                clause.own.first = place;
            }
        }
        for &leaf in self.nodes.iter().rev() {
            let Some(number) = clause_of(leaf) else { continue };
            let (clause, place) = (&mut self.clauses[number], tree.place(leaf));
            if place > clause.own.last && encloses(leaf) {
                clause.own.last = place;
            }
        }
        for number in (0..self.clauses.len()).rev() {
            if let Clause { above: Some(above), whole, .. } = self.clauses[number] {
                self.clauses[above].whole.add(whole);
            }
        }
    }
}
