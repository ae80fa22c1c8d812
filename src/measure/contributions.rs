//! Several measures of a tree are sums over its phrases or its arcs, and so split exactly among them.

use super::embedding::Embedding;
use super::shape::lean;
use super::{MEASURES, Measure, dependency};
use crate::tree::{NodeId, Tree};

/// Among what a measure splits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    Phrases,
    /// The words that have a head.
    Arcs,
}

#[derive(Clone, Copy, Debug)]
enum Terms {
    CorrectedColless,
    EqualWeightsColless,
    RogersJ,
    AspectRatio,
    CenterEmbedding,
    /// A value of each arc, averaged within each tree.
    MeanOfArcs(fn(&Tree, NodeId) -> Option<f64>),
    /// The same, pooled over all trees.
    EachArc(fn(&Tree, NodeId) -> Option<f64>),
}

/// Splits one measure. Reuse it from tree to tree.
#[derive(Clone, Debug)]
pub struct Splitter {
    terms: Terms,
    /// For each node, the embedding of the path to it, and whether it is on the way to the most embedded leaf.
    paths: Vec<(Embedding, bool)>,
}

impl Splitter {
    /// `None` if the measure is no such sum.
    pub fn new(measure: &Measure) -> Option<Self> {
        let terms = match measure.name {
            "corrected_colless" => Terms::CorrectedColless,
            "equal_weights_colless" => Terms::EqualWeightsColless,
            "rogers_j" => Terms::RogersJ,
            "aspect_ratio" => Terms::AspectRatio,
            "max_center_embedding" => Terms::CenterEmbedding,
            "mean_dependency_distance" => Terms::MeanOfArcs(dependency::distance),
            "head_initial_share" => Terms::MeanOfArcs(dependency::head_initial),
            "dependency_distance" => Terms::EachArc(dependency::distance),
            "head_initial" => Terms::EachArc(dependency::head_initial),
            _ => return None,
        };
        Some(Self { terms, paths: Vec::new() })
    }

    /// The measures that can be split.
    pub fn measures() -> impl Iterator<Item = &'static Measure> {
        MEASURES.iter().filter(|measure| Self::new(measure).is_some())
    }

    pub fn parts(&self) -> Parts {
        match self.terms {
            Terms::MeanOfArcs(_) | Terms::EachArc(_) => Parts::Arcs,
            _ => Parts::Phrases,
        }
    }

    /// Tells `add` what each phrase or arc under `top` adds to the measure there, even if that is 0.
    ///
    /// Returns how many values the amounts add up to: 1, or 0 where the measure is undefined, or the number of arcs
    /// for a measure of words.
    pub fn split(&mut self, tree: &Tree, top: NodeId, mut add: impl FnMut(NodeId, f64)) -> u64 {
        let leaves = tree.span(top).len() as f64;
        let arcs = |value: fn(&Tree, NodeId) -> Option<f64>| {
            tree.subtree(top).filter_map(move |node| Some((node, value(tree, node)?)))
        };
        match self.terms {
            Terms::MeanOfArcs(value) => {
                let count = arcs(value).count();
                for (leaf, value) in arcs(value) {
                    add(leaf, value / count as f64);
                }
                return u64::from(count > 0);
            }
            Terms::EachArc(value) => return arcs(value).map(|(leaf, value)| add(leaf, value)).count() as u64,
            Terms::CenterEmbedding => self.mark_most_embedded_path(tree, top),
            _ => {}
        }
        for phrase in tree.subtree(top).filter(|&node| !tree.is_leaf(node)) {
            let own_leaves = tree.span(phrase).len() as f64;
            let amount = match self.terms {
                Terms::AspectRatio => 1.0 / leaves,
                Terms::CenterEmbedding => self.count_on_step_out_of(tree, phrase),
                // A phrase this short does not lean.
                _ if own_leaves < 3.0 => 0.0,
                Terms::CorrectedColless => 2.0 * lean(tree, phrase) / ((leaves - 1.0) * (leaves - 2.0)),
                Terms::EqualWeightsColless => lean(tree, phrase) / (own_leaves - 2.0) / (leaves - 2.0),
                _ => sign(lean(tree, phrase)) / (leaves - 2.0),
            };
            add(phrase, amount);
        }
        1
    }

    fn mark_most_embedded_path(&mut self, tree: &Tree, top: NodeId) {
        self.paths.resize(tree.node_bound(), (Embedding::NONE, false));
        self.paths[top.index()] = (Embedding::NONE, true);
        let mut deepest: Option<(NodeId, u32)> = None;
        for node in tree.subtree(top).skip(1) {
            let Some(parent) = tree.parent(node) else { continue };
            let (span, around) = (tree.span(node), tree.span(parent));
            let (above, _) = self.paths[parent.index()];
            let path = above.step(span.start > around.start, span.end < around.end);
            self.paths[node.index()] = (path, false);
            if tree.is_leaf(node) && deepest.is_none_or(|(_, count)| path.count() > count) {
                deepest = Some((node, path.count()));
            }
        }
        let upward = std::iter::successors(deepest.map(|(leaf, _)| leaf), |&node| tree.parent(node));
        for node in upward.take_while(|&node| node != top) {
            let (_, is_on_the_way) = &mut self.paths[node.index()];
            *is_on_the_way = true;
        }
    }

    fn count_on_step_out_of(&self, tree: &Tree, phrase: NodeId) -> f64 {
        let (before, true) = self.paths[phrase.index()] else { return 0.0 };
        let next =
            tree.children(phrase).map(|child| self.paths[child.index()]).find(|&(_, is_on_the_way)| is_on_the_way);
        next.map_or(0.0, |(after, _)| f64::from(after.count() - before.count()))
    }
}

/// Unlike `signum`, this is 0 at 0.
fn sign(value: f64) -> f64 {
    f64::from(i32::from(value > 0.0) - i32::from(value < 0.0))
}
