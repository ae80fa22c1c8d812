//! Baselines for dependency trees: each real tree with its words in another order.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use rand::RngExt;
use rand::seq::SliceRandom;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::read::{Batch, Batches, Cleaning, Entry, Origin, ReadError, Scratch, SourceFile, Tally, TreeSource};
use crate::seed::{self, Random};
use crate::tree::{NodeId, Tree, TreeBuilder, transform};

/// The ways to put the words of a dependency tree in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum WordOrder {
    /// Dependency trees with their words in any order, all equally likely
    RandomOrder,
    /// Dependency trees with each head shuffled among its dependents, so that no arcs cross
    RandomProjective,
    /// Dependency trees in the order that has the shortest arcs without crossings
    ShortestProjective,
}

impl WordOrder {
    /// A dependency tree in this order.
    fn apply<'a>(self, tree: &Tree, random: &mut Random, into: &'a mut TreeBuilder) -> &'a Tree {
        if self == Self::RandomOrder {
            let mut places: Vec<usize> = (0..tree.leaf_count()).collect();
            places.shuffle(random);
            return transform::reorder(tree, |leaf| places[tree.place(leaf)], into);
        }
        let mut starts = vec![0; tree.node_bound()];
        // For each phrase, whether it stands after the word on which it depends.
        let mut follows_head = vec![random.random(); tree.node_bound()];
        let mut children = Vec::new();
        for phrase in tree.phrases() {
            children.clear();
            children.extend(tree.children(phrase));
            // This also breaks the ties of the shortest order, so that it favours no relation or side.
            children.shuffle(random);
            let head = tree.head_child(phrase);
            if let (Self::ShortestProjective, Some(head)) = (self, head) {
                children = shortest_order(tree, head, &children, follows_head[phrase.index()]);
            }
            let (mut start, mut is_past_head) = (starts[phrase.index()], false);
            for &child in &children {
                starts[child.index()] = start;
                follows_head[child.index()] = is_past_head;
                start += tree.span(child).len();
                is_past_head |= Some(child) == head;
            }
        }
        transform::reorder(tree, |leaf| starts[leaf.index()], into)
    }
}

/// Gildea and Temperley (2007): from the outside in, the dependents go by falling size to alternate sides. The largest
/// goes to the side where the head's own arc does not pass over it.
fn shortest_order(tree: &Tree, head: NodeId, children: &[NodeId], follows_own_head: bool) -> Vec<NodeId> {
    let mut dependents: Vec<NodeId> = children.iter().copied().filter(|&child| child != head).collect();
    dependents.sort_by_key(|&dependent| Reverse(tree.span(dependent).len()));
    let largest_side = dependents.iter().copied().step_by(2);
    let other_side = dependents.iter().copied().skip(1).step_by(2);
    let mut order: Vec<NodeId> = largest_side.chain([head]).chain(other_side.rev()).collect();
    if follows_own_head {
        order.reverse();
    }
    order
}

/// Every tree of a source, reordered so many times. Each copy keeps its origin, since it is no new sentence.
pub struct Reordered<'a> {
    pub source: &'a dyn TreeSource,
    pub order: WordOrder,
    pub rounds: u64,
    pub seed: u64,
}

impl TreeSource for Reordered<'_> {
    fn batches(&self) -> Batches<'_> {
        Box::new(self.source.batches().flat_map(move |batch| -> Batches<'_> {
            let real: Arc<dyn Batch> = match batch {
                Ok(batch) => batch.into(),
                Err(error) => return Box::new(std::iter::once(Err(error))),
            };
            Box::new((0..self.rounds).map(move |round| {
                let trees = (0..real.count()).map(|_| OnceLock::new()).collect();
                let seed = seed::hash(self.seed, round);
                Ok(Box::new(Round { real: real.clone(), order: self.order, seed, trees }) as Box<dyn Batch>)
            }))
        }))
    }

    fn cleaning(&self) -> Cleaning {
        self.source.cleaning()
    }

    fn filter(&self) -> Option<String> {
        self.source.filter()
    }
}

/// One reordering of one batch.
struct Round<'a> {
    real: Arc<dyn Batch + 'a>,
    order: WordOrder,
    seed: u64,
    /// The new trees are lent from here, since the scratch holds the real ones.
    trees: Vec<OnceLock<Tree>>,
}

impl Batch for Round<'_> {
    fn file(&self) -> &Arc<SourceFile> {
        self.real.file()
    }

    fn count(&self) -> usize {
        self.real.count()
    }

    fn weight(&self) -> usize {
        self.real.weight()
    }

    fn origin(&self, index: usize) -> Origin<'_> {
        self.real.origin(index)
    }

    fn entry<'a>(&'a self, index: usize, scratch: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError> {
        let entry = self.real.entry(index, scratch, tally)?;
        let Entry::Tree(tree) = entry else { return Ok(entry) };
        let origin = self.origin(index);
        if !tree.has_heads() {
            origin.refuse("this is no dependency tree, so a baseline of word order cannot use it");
            return Ok(entry);
        }
        let mut random = seed::stream(self.seed, origin.number);
        let reorder = || self.order.apply(tree, &mut random, &mut TreeBuilder::new()).clone();
        Ok(Entry::Tree(self.trees[index].get_or_init(reorder)))
    }
}
