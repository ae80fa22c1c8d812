//! Sorts the phrases and words of trees into categories.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Key, LABEL_RANK, PATTERN_RANK, Selection, WHOLE_TREES};
use crate::measure::{Needs, Unit};
use crate::read::{Dialect, Origin};
use crate::search::Selector;
use crate::tree::{LabelCache, NodeId, Tree};

/// One thread's classifier. It numbers categories as it meets them, and number 0 is whole trees.
pub struct Classifier<'a> {
    table: Table<'a>,
    dialect: Option<Arc<Dialect>>,
    recent: LabelCache<Known>,
    selector: Selector<'a>,
    /// The least that a tree must have for its words to be measured, if any are.
    words_need: Option<Needs>,
    has_relations: bool,
}

/// What is known of a base label.
#[derive(Clone, Copy)]
struct Known {
    /// Where its categories start and end in [`Table::lists`].
    start: u32,
    end: u32,
    /// If it has none, its place in [`Table::uncategorised`].
    counter: u32,
}

struct Table<'a> {
    selection: &'a Selection,
    keys: Vec<Key>,
    numbers: HashMap<String, usize>,
    by_label: HashMap<Box<str>, Known>,
    lists: Vec<usize>,
    /// The base labels that fall in no category, each with its number of phrases.
    uncategorised: Vec<(String, u64)>,
    counters: HashMap<Box<str>, u32>,
    by_relation: HashMap<Box<str>, usize>,
    words: Option<usize>,
}

impl<'a> Classifier<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let mut keys = vec![(0, WHOLE_TREES.to_owned())];
        keys.extend((PATTERN_RANK..).zip(selection.patterns.iter().map(|(name, _)| name.clone())));
        let table = Table {
            selection,
            keys,
            numbers: HashMap::default(),
            by_label: HashMap::default(),
            lists: Vec::new(),
            uncategorised: Vec::new(),
            counters: HashMap::default(),
            by_relation: HashMap::default(),
            words: None,
        };
        Self {
            table,
            dialect: None,
            recent: LabelCache::default(),
            selector: Selector::new(&selection.patterns),
            words_need: selection.measures_for(Unit::Word).iter().map(|measure| measure.needs).min(),
            has_relations: selection.has_relations(),
        }
    }

    /// The categories met so far, by their numbers.
    pub fn keys(&self) -> &[Key] {
        &self.table.keys
    }

    /// Calls `found` with each of these phrases, once for each category of its label.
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
            let known =
                self.recent.get(tree.label_code(phrase), || self.table.look_up(tree.base_label(phrase), dialect));
            if known.start == known.end {
                let (_, count) = &mut self.table.uncategorised[known.counter as usize];
                *count += 1;
                continue;
            }
            for &category in &self.table.lists[known.start as usize..known.end as usize] {
                found(phrase, category);
            }
        }
    }

    /// Calls `found` for each phrase that the pattern of a category matches.
    #[inline]
    pub fn select(&mut self, tree: &Tree, origin: Origin, mut found: impl FnMut(NodeId, usize)) {
        self.selector.select(tree, origin, |phrase, pattern| found(phrase, pattern + 1));
    }

    /// Calls `found` for each category of each word that has a value of some measure of words.
    #[inline]
    pub fn classify_words(&mut self, tree: &Tree, mut found: impl FnMut(NodeId, usize)) {
        let Some(needs) = self.words_need.filter(|&needs| needs <= Needs::met_by(tree)) else { return };
        let all_words = match self.table.words {
            Some(number) => number,
            None => self.table.number((0, Selection::WORDS.to_owned())),
        };
        self.table.words = Some(all_words);
        for leaf in tree.leaves() {
            if needs == Needs::Heads && tree.head(leaf).is_none() {
                continue;
            }
            found(leaf, all_words);
            if self.has_relations && tree.has_heads() {
                found(leaf, self.table.of_relation(tree.base_relation(leaf)));
            }
        }
    }

    /// Calls `found` for each member of each category: the root, the phrases, and then the words.
    pub fn members(&mut self, tree: &Tree, origin: Origin, mut found: impl FnMut(NodeId, usize)) {
        found(tree.root(), 0);
        self.classify(tree, &tree.phrases().collect::<Vec<_>>(), &origin.file.dialect, &mut found);
        self.select(tree, origin, &mut found);
        self.classify_words(tree, found);
    }

    /// The base labels that fell in no category since the last call, each with its number of phrases.
    pub fn take_uncategorised(&mut self) -> Vec<(String, u64)> {
        let met = self.table.uncategorised.iter_mut().filter(|(_, count)| *count > 0);
        met.map(|(label, count)| (label.clone(), std::mem::take(count))).collect()
    }

    /// Forgets the categories of the labels met so far, since another dialect may give them others.
    #[cold]
    fn turn_to(&mut self, dialect: &Arc<Dialect>) {
        if self.dialect.is_some() {
            self.table.by_label.clear();
            self.table.lists.clear();
            self.recent = LabelCache::default();
        }
        self.dialect = Some(dialect.clone());
    }
}

impl Table<'_> {
    fn number(&mut self, (rank, name): Key) -> usize {
        let number = *self.numbers.entry(name.clone()).or_insert(self.keys.len());
        match self.keys.get_mut(number) {
            Some((known_rank, _)) => *known_rank = rank.min(*known_rank),
            None => self.keys.push((rank, name)),
        }
        number
    }

    fn look_up(&mut self, label: &str, dialect: &Dialect) -> Known {
        if let Some(&known) = self.by_label.get(label) {
            return known;
        }
        let start = self.lists.len() as u32;
        for (rank, mut name) in self.selection.categories.of_label(label, dialect) {
            // A pattern takes the place of the category whose name it has.
            if self.selection.patterns.iter().any(|(taken, _)| *taken == name) {
                continue;
            }
            if Selection::is_reserved(&name) {
                name = format!("{name} (label)");
            }
            let number = self.number((rank, name));
            self.lists.push(number);
        }
        let mut known = Known { start, end: self.lists.len() as u32, counter: 0 };
        if known.start == known.end {
            known.counter = *self.counters.entry(label.into()).or_insert_with(|| {
                self.uncategorised.push((label.to_owned(), 0));
                self.uncategorised.len() as u32 - 1
            });
        }
        self.by_label.insert(label.into(), known);
        known
    }

    fn of_relation(&mut self, relation: &str) -> usize {
        if let Some(&number) = self.by_relation.get(relation) {
            return number;
        }
        let is_taken = Selection::is_reserved(relation) || self.selection.names().any(|name| name == relation);
        let name = if is_taken || relation.is_empty() { format!("{relation} (relation)") } else { relation.to_owned() };
        let number = self.number((LABEL_RANK, name));
        self.by_relation.insert(relation.into(), number);
        number
    }
}
