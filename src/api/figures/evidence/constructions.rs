//! Splits a mean among constructions, in amounts that add up to it.
//!
//! Some measures of a whole tree are sums over its phrases or words, and these split as in `explain`. Any other mean
//! splits by what each tree, phrase or word is itself: by its own rule, or its relation.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::Item;
use crate::analysis::WHOLE_TREES;
use crate::analysis::explain::Examples;
use crate::measure::{Measure, Splitter};
use crate::report::view::Constructions;
use crate::search::rule::push_rule;
use crate::stats::Additive;
use crate::text::printable;
use crate::tree::{NodeId, Tree};

/// Sums are whole numbers of this unit, so that they do not depend on the order of adding.
const UNIT: f64 = 1.0 / (1_u64 << 30) as f64;

/// How many of each group's largest constructions are candidates for the page, and how many it gets in all.
const OF_EACH_GROUP: usize = 16;
const MOST_NAMED: usize = 48;
/// The page has room for this many amounts in a view.
const MOST_AMOUNTS: usize = 3200;

/// A rule with hundreds of children is cut to this many bytes.
const LONGEST_NAME: usize = 120;

/// What each construction adds to the sum of each measure.
#[derive(Default)]
pub struct Ledger {
    /// How many values each measure has.
    counts: Vec<u64>,
    /// By the key of the construction's name.
    accounts: HashMap<u64, Account>,
}

#[derive(Default)]
struct Account {
    name: String,
    sums: Vec<i128>,
    examples: Examples,
}

impl Account {
    fn add(&mut self, column: usize, amount: f64) {
        self.sums[column] += i128::from((amount / UNIT).round() as i64);
    }
}

/// Stands for a construction's name, and is much quicker to look up.
fn key_of(name: &str) -> u64 {
    FixedState::default().hash_one(name)
}

/// Names the constructions of one tree's nodes, each at most once.
#[derive(Default)]
pub struct Namer {
    keys: Vec<Option<u64>>,
    name: String,
    /// The leaves in the order of the sentence, once an example has needed them.
    sentence: Vec<NodeId>,
}

impl Namer {
    pub fn turn_to(&mut self, tree: &Tree) {
        self.sentence.clear();
        self.keys.clear();
        self.keys.resize(tree.node_bound(), None);
    }

    fn name(&mut self, tree: &Tree, node: NodeId) -> &str {
        self.name.clear();
        if !tree.is_leaf(node) {
            push_rule(&mut self.name, tree, node);
        } else if tree.has_heads() {
            self.name.push_str(tree.base_relation(node));
        } else {
            self.name.push_str(tree.base_label(node));
        }
        if self.name.len() > LONGEST_NAME {
            self.name.truncate(self.name.floor_char_boundary(LONGEST_NAME));
            self.name.push('…');
        }
        &self.name
    }

    fn key(&mut self, tree: &Tree, node: NodeId) -> u64 {
        let key = self.keys[node.index()].unwrap_or_else(|| key_of(self.name(tree, node)));
        *self.keys[node.index()].insert(key)
    }
}

impl Ledger {
    /// The account of a node's construction.
    fn account(&mut self, item: &Item, node: NodeId, namer: &mut Namer) -> &mut Account {
        let account = self.accounts.entry(namer.key(item.tree, node)).or_insert_with(|| Account {
            name: namer.name(item.tree, node).to_owned(),
            sums: vec![0; item.values.len()],
            examples: Examples::default(),
        });
        // One example serves all measures, so it cannot go the way of each.
        account.examples.offer(item.tree, item.origin, node, 0.0, &mut namer.sentence);
        account
    }

    fn count(&mut self, item: &Item) {
        self.counts.resize(item.values.len(), 0);
        for (count, value) in self.counts.iter_mut().zip(item.values) {
            *count += u64::from(value.is_some());
        }
    }

    /// Books all the values of a phrase or word to its own construction.
    pub fn add(&mut self, item: &Item, namer: &mut Namer) {
        self.count(item);
        let account = self.account(item, item.node, namer);
        for (column, value) in item.values.iter().enumerate() {
            account.add(column, value.unwrap_or(0.0));
        }
    }

    /// Books each value of a whole tree to the nodes that it is a sum over, or else to the root.
    pub fn add_tree(&mut self, item: &Item, splitters: &mut [Option<Splitter>], namer: &mut Namer) {
        self.count(item);
        let mut entries: Vec<(NodeId, usize, f64)> = Vec::with_capacity(splitters.len() * item.tree.phrase_count());
        for (column, (splitter, value)) in splitters.iter_mut().zip(item.values).enumerate() {
            let Some(value) = *value else { continue };
            if let Some(splitter) = splitter {
                splitter.split(item.tree, item.node, |node, amount| entries.push((node, column, amount)));
            } else {
                entries.push((item.node, column, value));
            }
        }
        entries.retain(|&(.., amount)| amount != 0.0);
        // Each account is looked up once, however many measures it adds to.
        entries.sort_unstable_by_key(|(node, ..)| node.index());
        for of_node in entries.chunk_by(|one, other| one.0 == other.0) {
            let account = self.account(item, of_node[0].0, namer);
            for &(_, column, amount) in of_node {
                account.add(column, amount);
            }
        }
    }

    /// What a sum adds to the mean of its measure.
    fn share(&self, column: usize, sum: i128) -> f64 {
        sum as f64 * UNIT / self.counts[column].max(1) as f64
    }

    /// The constructions that add or take the most, with their amounts.
    fn largest(&self, column: usize) -> Vec<(&str, f64)> {
        let mut sums: Vec<(&str, i128)> =
            self.accounts.values().map(|account| (account.name.as_str(), account.sums[column])).collect();
        if sums.len() > OF_EACH_GROUP {
            sums.select_nth_unstable_by_key(OF_EACH_GROUP, |&(name, sum)| (Reverse(sum.abs()), name));
            sums.truncate(OF_EACH_GROUP);
        }
        sums.into_iter().filter(|(_, sum)| *sum != 0).map(|(name, sum)| (name, self.share(column, sum))).collect()
    }

    /// The amounts of these constructions, and last the mean.
    fn amounts(&self, column: usize, names: &[&str]) -> Vec<f64> {
        let named =
            names.iter().map(|&name| self.accounts.get(&key_of(name)).map_or(0, |account| account.sums[column]));
        let total = self.accounts.values().map(|account| account.sums[column]).sum();
        named.chain([total]).map(|sum| self.share(column, sum)).collect()
    }
}

impl Additive for Ledger {
    fn absorb(&mut self, other: Self) {
        self.counts.absorb(other.counts);
        self.accounts.absorb(other.accounts);
    }
}

impl Additive for Account {
    fn absorb(&mut self, other: Self) {
        self.name = other.name;
        self.sums.absorb(other.sums);
        self.examples.absorb(other.examples);
    }
}

fn how_to_read(category: &str, measure: &Measure) -> String {
    let how = match category {
        WHOLE_TREES if Splitter::new(measure).is_some() => {
            format!(
                "A tree's value is a sum over its parts. For all of them, run: treeshape explain --measure {}",
                measure.name
            )
        }
        WHOLE_TREES => {
            "Trees are told apart by their top rule. Each kind adds its share of the trees times its mean.".to_owned()
        }
        _ => "Each kind adds its share of the category times its own mean.".to_owned(),
    };
    format!("The amounts add up to the mean. {how}")
}

/// The constructions that matter most in some groups. Each group has its ledger and the measure's column in it, or none.
pub fn largest(ledgers: &[Option<(&Ledger, usize)>], category: &str, measure: &Measure) -> Option<Constructions> {
    let present: Vec<(&Ledger, usize)> = ledgers.iter().flatten().copied().collect();
    let mut weights: BTreeMap<&str, f64> = BTreeMap::new();
    for (ledger, column) in &present {
        for (name, amount) in ledger.largest(*column) {
            *weights.entry(name).or_default() += amount.abs();
        }
    }
    let mut ranked: Vec<(&str, f64)> = weights.into_iter().collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let room = MOST_NAMED.min(MOST_AMOUNTS / ledgers.len().max(1));
    let names: Vec<&str> = ranked.into_iter().take(room).map(|(name, _)| name).collect();
    let example = |name: &&str| {
        let found = present.iter().find_map(|(ledger, _)| ledger.accounts.get(&key_of(name)));
        found.map(|account| printable(&account.examples.best(0.0))).unwrap_or_default()
    };
    (!names.is_empty()).then(|| Constructions {
        examples: names.iter().map(example).collect(),
        amounts: ledgers.iter().map(|ledger| ledger.map(|(ledger, column)| ledger.amounts(column, &names))).collect(),
        names: names.iter().map(|name| printable(name)).collect(),
        note: how_to_read(category, measure),
    })
}
