//! The split model: unlabelled, grown from the top, with exact lengths.
//!
//! A phrase's state is its leaves, its arity and its role among its siblings. The model is the distribution of all
//! its children's states together, given its own. In files a state is written `7/2 last`, and a leaf `1/0`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::choice::{Choice, Counter, Frequencies, conditional, count};
use super::{LABEL, MOST_LEAVES, Sampler, TAG, WORD, roomy};
use crate::seed::Random;
use crate::tree::{NodeId, Tree, TreeBuilder};

const ROLES: [&str; 5] = ["root", "only", "first", "middle", "last"];

/// The most unary phrases that are drawn freely for one tree; none in a treebank can have more.
const MOST_UNARY: u32 = MOST_LEAVES / 2;

/// Leaves and arity.
type Size = [u32; 2];

/// A size and a place in [`ROLES`].
type State = (Size, usize);

const LEAF: Size = [1, 0];

fn role(place: usize, siblings: usize) -> usize {
    match place {
        _ if siblings == 1 => 1,
        0 => 2,
        _ if place + 1 < siblings => 3,
        _ => 4,
    }
}

#[derive(Default)]
pub struct Evidence {
    roots: Counter<Size>,
    /// The parent's size, its role in the place of a size, and then its children's sizes.
    splits: Counter<Vec<Size>>,
    key: Vec<Size>,
    roles: Vec<u32>,
}

impl Evidence {
    pub fn add(&mut self, tree: &Tree) {
        let size = |node: NodeId| [tree.span(node).len() as u32, tree.arity(node) as u32];
        *self.roots.entry(size(tree.root())).or_default() += 1;
        self.roles.resize(tree.node_bound(), 0);
        self.roles[tree.root().index()] = 0;
        for phrase in tree.phrases() {
            self.key.clear();
            self.key.extend([size(phrase), [self.roles[phrase.index()], 0]]);
            for (place, child) in tree.children(phrase).enumerate() {
                self.roles[child.index()] = role(place, tree.arity(phrase)) as u32;
                self.key.push(size(child));
            }
            count(&mut self.splits, &self.key);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    roots: Frequencies<String>,
    children: BTreeMap<String, Frequencies<String>>,
}

fn write_sizes(sizes: &[Size]) -> String {
    sizes.iter().map(|[leaves, arity]| format!("{leaves}/{arity}")).collect::<Vec<_>>().join(" ")
}

fn read_size(text: &str) -> Option<Size> {
    let (leaves, arity) = text.split_once('/')?;
    Some([leaves.parse().ok().filter(|leaves| (1..=MOST_LEAVES).contains(leaves))?, arity.parse().ok()?])
}

impl Split {
    pub fn new<'a>(parts: impl Iterator<Item = &'a Evidence> + Clone) -> Self {
        let split = |(key, &count): (&Vec<Size>, &u64)| {
            let (parent, [role, _], children) = (key[0], key[1], &key[2..]);
            (format!("{} {}", write_sizes(&[parent]), ROLES[role as usize]), write_sizes(children), count)
        };
        Self {
            roots: parts
                .clone()
                .flat_map(|part| &part.roots)
                .map(|(&size, &count)| (write_sizes(&[size]), count))
                .collect(),
            children: conditional(parts.flat_map(|part| &part.splits).map(split)),
        }
    }

    pub fn sampler(&self) -> Option<SplitSampler> {
        let read_state = |text: &String| {
            let (size, role) = text.split_once(' ')?;
            Some((read_size(size)?, ROLES.iter().position(|known| *known == role)?))
        };
        let states: Vec<State> = self.children.keys().map(read_state).collect::<Option<_>>()?;
        let places: foldhash::HashMap<State, usize> = states.iter().copied().zip(0..).collect();
        let node = |size: Size, role: usize| {
            if size == LEAF { Some(Node::Leaf) } else { places.get(&(size, role)).copied().map(Node::Phrase) }
        };
        let splits = |(&([leaves, arity], own_role), counts): (&State, &Frequencies<String>)| {
            let choice = counts.choice(|text| {
                let sizes: Vec<Size> = text.split(' ').map(read_size).collect::<Option<_>>()?;
                let total: u64 = sizes.iter().map(|&[leaves, _]| u64::from(leaves)).sum();
                if sizes.len() != arity as usize || total != u64::from(leaves) {
                    return None;
                }
                let child = |(place, &size)| node(size, role(place, sizes.len()));
                sizes.iter().enumerate().map(child).collect::<Option<Vec<_>>>()
            })?;
            // Only a unary phrase that is an only child can have a child in its own state.
            let own = node([leaves, arity], own_role)?;
            let way_out = choice.values.iter().position(|children| children[..] != [own])?;
            Some((choice, way_out))
        };
        Some(SplitSampler {
            roots: self.roots.choice(|text| node(read_size(text)?, 0))?,
            splits: states.iter().zip(self.children.values()).map(splits).collect::<Option<_>>()?,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Leaf,
    /// A place in [`SplitSampler::splits`].
    Phrase(usize),
    Close,
}

pub struct SplitSampler {
    roots: Choice<Node>,
    /// For each state, the choice of children, and one of them that ends a unary chain.
    splits: Vec<(Choice<Vec<Node>>, usize)>,
}

impl Sampler for SplitSampler {
    fn grow(&self, random: &mut Random, builder: &mut TreeBuilder) {
        let (mut pending, mut unary) = (roomy(&[*self.roots.draw(random)]), 0);
        while let Some(node) = pending.pop() {
            match node {
                Node::Leaf => builder.leaf(TAG, WORD),
                Node::Close => _ = builder.close(),
                Node::Phrase(state) => {
                    let (choice, way_out) = &self.splits[state];
                    let children = if unary < MOST_UNARY { choice.draw(random) } else { &choice.values[*way_out] };
                    unary += u32::from(children.len() == 1);
                    builder.open(LABEL);
                    pending.push(Node::Close);
                    pending.extend(children.iter().rev());
                }
            }
        }
    }
}
