//! Yule models: a tree grows from one leaf, by replacing a leaf with a phrase of leaves again and again.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Counter, Frequencies, conditional};
use super::slots::Slots;
use super::{Kind, LABEL, MOST_LEAVES, Sampler, TAG, WORD};
use crate::seed::Random;
use crate::tree::{NodeId, Tree, TreeBuilder};

/// After this many unary steps in a row the next one must grow, so that a treebank of chains cannot stall a tree.
const MOST_UNARY_STEPS: u32 = 64;

#[derive(Default)]
pub struct Evidence {
    /// By the leaf count before a step, and the position or the arity of that step.
    positions: Counter<(u32, u32)>,
    arities: Counter<(u32, u32)>,
    slots: Slots,
    /// For each phrase, its children that are still phrases.
    unshrunk: Vec<u32>,
    ready: Vec<NodeId>,
}

impl Evidence {
    /// Undoes a tree: a phrase of leaves alone is picked uniformly and shrunk to a leaf, until none is left.
    pub fn add(&mut self, tree: &Tree, random: &mut Random) {
        self.slots.reset(tree.leaf_count());
        self.unshrunk.resize(tree.node_bound(), 0);
        for phrase in tree.phrases() {
            self.unshrunk[phrase.index()] = tree.children(phrase).filter(|&child| !tree.is_leaf(child)).count() as u32;
            if self.unshrunk[phrase.index()] == 0 {
                self.ready.push(phrase);
            }
        }
        let mut leaves = tree.leaf_count() as u32;
        while !self.ready.is_empty() {
            let phrase = self.ready.swap_remove(random.random_range(0..self.ready.len()));
            // A shrunk phrase stands in the slot of its first leaf.
            for child in tree.children(phrase).skip(1) {
                self.slots.strike(tree.span(child).start);
            }
            leaves -= tree.arity(phrase) as u32 - 1;
            *self.positions.entry((leaves, self.slots.rank(tree.span(phrase).start))).or_default() += 1;
            *self.arities.entry((leaves, tree.arity(phrase) as u32)).or_default() += 1;
            if let Some(parent) = tree.parent(phrase) {
                self.unshrunk[parent.index()] -= 1;
                if self.unshrunk[parent.index()] == 0 {
                    self.ready.push(parent);
                }
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Yule {
    pub exact_length: bool,
    lengths: Frequencies<u32>,
    arities: Frequencies<u32>,
    /// Where these two have no entry, arities come from the whole treebank and positions are uniform.
    arities_by_leaf_count: BTreeMap<u32, Frequencies<u32>>,
    positions_by_leaf_count: BTreeMap<u32, Frequencies<u32>>,
}

impl Yule {
    pub fn new<'a>(parts: impl Iterator<Item = &'a Evidence> + Clone, lengths: Frequencies<u32>, kind: Kind) -> Self {
        let counts = |of: fn(&Evidence) -> &Counter<(u32, u32)>| {
            parts.clone().flat_map(of).map(|(&(leaves, outcome), &count)| (leaves, outcome, count))
        };
        let mut yule = Self {
            exact_length: false,
            lengths,
            arities: counts(|part| &part.arities).map(|(_, arity, count)| (arity, count)).collect(),
            arities_by_leaf_count: BTreeMap::new(),
            positions_by_leaf_count: BTreeMap::new(),
        };
        if kind == Kind::BinaryYule {
            yule.exact_length = true;
            yule.arities = Frequencies::from_iter([(2, 1)]);
        }
        if matches!(kind, Kind::YuleArity | Kind::YuleUniformArity) {
            yule.arities_by_leaf_count = conditional(counts(|part| &part.arities));
        }
        if matches!(kind, Kind::Yule | Kind::YuleArity) {
            yule.positions_by_leaf_count = conditional(counts(|part| &part.positions));
        }
        yule
    }

    pub fn sampler(&self) -> Option<YuleSampler> {
        let arities = |counts: &Frequencies<u32>| counts.numbers(1..=MOST_LEAVES);
        let positions = self
            .positions_by_leaf_count
            .iter()
            .map(|(&leaves, counts)| Some((leaves, counts.numbers(0..=leaves.checked_sub(1)?)?)));
        Some(YuleSampler {
            exact_length: self.exact_length,
            lengths: self.lengths.numbers(1..=MOST_LEAVES)?,
            // A treebank of bare leaves has no arities.
            arities: if self.arities.0.is_empty() { None } else { Some(arities(&self.arities)?) },
            local_arities: self
                .arities_by_leaf_count
                .iter()
                .map(|(&leaves, counts)| Some((leaves, arities(counts)?)))
                .collect::<Option<_>>()?,
            positions: positions.collect::<Option<_>>()?,
        })
    }
}

pub struct YuleSampler {
    exact_length: bool,
    lengths: Choice<u32>,
    arities: Option<Choice<u32>>,
    local_arities: foldhash::HashMap<u32, Choice<u32>>,
    positions: foldhash::HashMap<u32, Choice<u32>>,
}

impl YuleSampler {
    /// An arity from `least` to `most`, if one was ever seen.
    fn arity(&self, leaves: u32, least: u32, most: u32, random: &mut Random) -> Option<u32> {
        self.local_arities.get(&leaves).into_iter().chain(&self.arities).find_map(|choice| {
            let run = choice.values.partition_point(|&arity| arity < least)
                ..choice.values.partition_point(|&arity| arity <= most);
            (!run.is_empty()).then(|| *choice.draw_among(run, random))
        })
    }

    /// The position and arity of each step, and the leaves at the end.
    fn steps(&self, random: &mut Random) -> (Vec<(u32, u32)>, usize) {
        let (length, mut leaves, mut unary_run) = (*self.lengths.draw(random), 1, 0);
        let mut steps = Vec::with_capacity(length as usize);
        while leaves < length || steps.is_empty() {
            let position = match self.positions.get(&leaves) {
                Some(choice) => *choice.draw(random),
                None => random.random_range(0..leaves),
            };
            // The arity that would give the tree just its length.
            let filling = length - leaves + 1;
            let least = if unary_run < MOST_UNARY_STEPS { 1 } else { 2 };
            let most = if self.exact_length { filling } else { u32::MAX };
            let arity = match self.arity(leaves, least, most, random) {
                Some(arity) => arity,
                None if filling > 1 => filling,
                None => break,
            };
            steps.push((position, arity));
            leaves += arity - 1;
            unary_run = if arity == 1 { unary_run + 1 } else { 0 };
        }
        (steps, leaves as usize)
    }
}

impl Sampler for YuleSampler {
    /// The steps are played backward over the final leaves, which tells each phrase's first and last leaf.
    fn grow(&self, random: &mut Random, builder: &mut TreeBuilder) {
        #[derive(Clone, Copy)]
        struct Leaf {
            opening: u32,
            closing: u32,
            /// The next slot that is not struck out.
            next: usize,
        }
        let (steps, count) = self.steps(random);
        let mut leaves: Vec<_> = (1..=count).map(|next| Leaf { opening: 0, closing: 0, next }).collect();
        let mut slots = Slots::default();
        slots.reset(count);
        for &(position, arity) in steps.iter().rev() {
            let first = slots.select(position);
            let mut end = leaves[first].next;
            for _ in 1..arity {
                slots.strike(end);
                end = leaves[end].next;
            }
            leaves[first].next = end;
            leaves[first].opening += 1;
            leaves[end - 1].closing += 1;
        }
        for leaf in leaves {
            for _ in 0..leaf.opening {
                builder.open(LABEL);
            }
            builder.leaf(TAG, WORD);
            for _ in 0..leaf.closing {
                builder.close();
            }
        }
    }
}
