//! Frequency tables of labels, tags, rules, words and the like.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use serde::Deserialize;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::rates::{Rates, Spread};
use super::{Amount, GroupCounts, Item, Pass, RATE_BASE, count_words};
use crate::read::{Origin, ReadError, Reading};
use crate::search::relation_of;
use crate::search::rule::push_rule;
use crate::stats::{Additive, Estimate, Jackknife, Neighbours};
use crate::tree::{LabelCache, LabelSeparators, NodeId, Tree};

/// What a frequency table counts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumString, VariantArray, IntoStaticStr, EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// The base labels of phrases, such as NP
    #[default]
    Labels,
    /// The base tags of words, such as NN
    Tags,
    /// Function tags, such as SBJ, and the labels of edges
    Functions,
    /// Each phrase with its children, such as PP -> IN NP
    Rules,
    /// Words and marks, as they are written
    Words,
    /// Dependency relations without their subtypes, such as nsubj
    Relations,
}

/// The number of an item, in the order in which any thread first met it.
type Id = u32;

/// The items of all threads.
#[derive(Default)]
struct Names {
    ids: HashMap<Arc<str>, Id>,
    by_id: Vec<Arc<str>>,
}

/// One thread's view of the [`Names`], which it locks only for an item that is new to it.
struct Numbering<'a> {
    shared: &'a Mutex<Names>,
    known: HashMap<Arc<str>, Id>,
}

impl Numbering<'_> {
    fn id(&mut self, name: &str) -> Id {
        if let Some(&id) = self.known.get(name) {
            return id;
        }
        let mut names = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Names { ids, by_id } = &mut *names;
        let id = *ids.entry(name.into()).or_insert_with_key(|name| {
            by_id.push(name.clone());
            by_id.len() as Id - 1
        });
        self.known.insert(by_id[id as usize].clone(), id);
        id
    }
}

/// The counts of one unit.
#[derive(Default)]
struct UnitCounts {
    words: u64,
    items: HashMap<Id, u64>,
}

impl UnitCounts {
    #[inline]
    fn add(&mut self, id: Id) {
        *self.items.entry(id).or_default() += 1;
    }
}

impl Additive for UnitCounts {
    fn absorb(&mut self, mut other: Self) {
        self.words += other.words;
        if other.items.len() > self.items.len() {
            std::mem::swap(&mut self.items, &mut other.items);
        }
        for (id, count) in other.items {
            *self.items.entry(id).or_default() += count;
        }
    }
}

/// One thread's part of the counting.
struct Counter<'a> {
    numbering: Numbering<'a>,
    /// The separators with which the recent labels were cut.
    separators: LabelSeparators,
    recent_labels: LabelCache<Id>,
    /// Rules by the ids of their labels, which spares spelling each out.
    rules: HashMap<Box<[Id]>, Id>,
    rule: Vec<Id>,
}

impl Counter<'_> {
    fn count(&mut self, kind: Kind, tree: &Tree, counts: &mut UnitCounts) {
        if self.separators != *tree.separators() {
            self.separators = *tree.separators();
            self.recent_labels = LabelCache::default();
        }
        match kind {
            Kind::Labels => tree.phrases().for_each(|phrase| counts.add(self.base_label(tree, phrase))),
            Kind::Tags => tree.leaves().for_each(|leaf| counts.add(self.base_label(tree, leaf))),
            Kind::Rules => tree.phrases().for_each(|phrase| counts.add(self.rule(tree, phrase))),
            Kind::Words => tree.leaves().for_each(|leaf| counts.add(self.numbering.id(tree.word(leaf)))),
            Kind::Functions => {
                for node in tree.nodes() {
                    functions(tree, node).for_each(|function| counts.add(self.numbering.id(function)));
                }
            }
            Kind::Relations if tree.has_heads() => {
                tree.leaves().for_each(|leaf| counts.add(self.numbering.id(tree.base_relation(leaf))));
            }
            Kind::Relations => {}
        }
    }

    #[inline]
    fn base_label(&mut self, tree: &Tree, node: NodeId) -> Id {
        self.recent_labels.get(tree.label_code(node), || self.numbering.id(tree.base_label(node)))
    }

    fn rule(&mut self, tree: &Tree, phrase: NodeId) -> Id {
        self.rule.clear();
        for node in std::iter::once(phrase).chain(tree.children(phrase)) {
            let label = self.base_label(tree, node);
            self.rule.push(label);
        }
        if let Some(&id) = self.rules.get(self.rule.as_slice()) {
            return id;
        }
        let mut text = String::new();
        push_rule(&mut text, tree, phrase);
        *self.rules.entry(self.rule.as_slice().into()).or_insert(self.numbering.id(&text))
    }
}

/// The function tags of a phrase, without its indices, or the label of the edge above a leaf.
fn functions(tree: &Tree, node: NodeId) -> impl Iterator<Item = &str> {
    let tags = match tree.is_leaf(node) {
        _ if tree.has_heads() => "",
        true => relation_of(tree, node),
        false => &tree.label(node)[tree.base_label(node).len()..],
    };
    tags.split(|character: char| !character.is_alphanumeric())
        .filter(|tag| !tag.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The frequency table of each group. An item that a group lacks has no row there.
pub fn frequencies(pass: Pass, kind: Kind) -> Result<(Vec<GroupCounts>, Reading), ReadError> {
    let shared = Mutex::default();
    let new_counter = || Counter {
        numbering: Numbering { shared: &shared, known: HashMap::default() },
        separators: LabelSeparators::default(),
        recent_labels: LabelCache::default(),
        rules: HashMap::default(),
        rule: Vec::new(),
    };
    let add = |counter: &mut Counter, counts: &mut UnitCounts, tree: &Tree, origin: Origin| {
        counts.words += count_words(tree, &origin.file.dialect);
        counter.count(kind, tree, counts);
    };
    let mut groups = Vec::new();
    let (_, reading) = pass.run(new_counter, add, |group, units, counts| {
        let words = counts.iter().map(|unit| unit.words).sum();
        groups.push(GroupCounts::new(group, units, words, table(&counts, units.neighbours(), &shared)));
    })?;
    Ok((groups, reading))
}

/// An item's rate by the plain jackknife, for units that are few and whose order matters.
fn rate_in_stretches(id: Id, units: &[UnitCounts]) -> Option<Estimate> {
    let pair =
        |unit: &UnitCounts| (RATE_BASE * unit.items.get(&id).map_or(0.0, |&count| count as f64), unit.words as f64);
    let rate = Jackknife::ratio(units.iter().map(pair))?.allowing_for(Neighbours::MayBeAlike);
    Some(rate.estimate().within(0.0..=f64::INFINITY))
}

fn table(units: &[UnitCounts], neighbours: Neighbours, names: &Mutex<Names>) -> Vec<Item> {
    let words: Vec<u64> = units.iter().map(|unit| unit.words).collect();
    let (rates, all_words) = (Rates::new(&words), words.iter().sum::<u64>() as f64);
    let mut spreads: HashMap<Id, Spread> = HashMap::default();
    for (number, unit) in units.iter().enumerate() {
        for (&id, &count) in &unit.items {
            rates.add(spreads.entry(id).or_default(), number, count);
        }
    }
    let names = names.lock().unwrap_or_else(PoisonError::into_inner);
    let mut named: Vec<(&str, Id, &Spread)> =
        spreads.iter().map(|(&id, spread)| (&*names.by_id[id as usize], id, spread)).collect();
    // A node without a label is no item.
    named.retain(|(name, ..)| !name.is_empty());
    named.sort_unstable_by_key(|&(name, _, spread)| (Reverse(spread.count), name));
    let item = |(name, id, spread): (&str, Id, &Spread)| {
        let rate = match neighbours {
            Neighbours::Unrelated => rates.of(spread),
            Neighbours::MayBeAlike => rate_in_stretches(id, units),
        };
        let count = spread.count as f64;
        Item {
            name: name.to_owned(),
            amount: Amount::Count { count, rate },
            sides: [RATE_BASE * count, all_words],
            range: 0.0..=f64::INFINITY,
        }
    };
    named.into_iter().map(item).collect()
}
