//! A short real sentence for each construction.

use crate::read::Origin;
use crate::stats::Additive;
use crate::tree::{NodeId, Tree};

/// A sentence of this many words makes the best example.
const BEST_LENGTH: usize = 6;

/// Of a longer sentence than this, only the words near the two ends of the construction are shown.
const LONGEST_WHOLE: usize = 10;
const NEAR: usize = 2;

struct Example {
    /// How far it is from the best length, and then its place in the source. The lowest is kept.
    rank: (usize, u64),
    text: String,
}

/// The best example that lowers the measure, the best that leaves it, and the best that raises it.
#[derive(Default)]
pub struct Examples([Option<Example>; 3]);

fn slot(amount: f64) -> usize {
    usize::from(amount >= 0.0) + usize::from(amount > 0.0)
}

impl Examples {
    /// `sentence` is room for the tree's leaves, and must be empty or hold them.
    #[inline]
    pub fn offer(&mut self, tree: &Tree, origin: Origin, node: NodeId, amount: f64, sentence: &mut Vec<NodeId>) {
        let rank = (tree.leaf_count().abs_diff(BEST_LENGTH), origin.number);
        let best = &mut self.0[slot(amount)];
        if best.as_ref().is_none_or(|best| rank < best.rank) {
            if sentence.is_empty() {
                sentence.extend(tree.leaves_in_order());
            }
            *best = Some(Example { rank, text: marked(tree, node, sentence) });
        }
    }

    /// One that goes the same way as the construction's whole contribution, if there is one.
    pub fn best(&self, contribution: f64) -> String {
        let fitting = self.0[slot(contribution)].as_ref();
        fitting.or_else(|| self.0.iter().flatten().next()).map(|example| example.text.clone()).unwrap_or_default()
    }
}

impl Additive for Examples {
    fn absorb(&mut self, other: Self) {
        for (own, rival) in self.0.iter_mut().zip(other.0) {
            if let Some(rival) = rival
                && own.as_ref().is_none_or(|own| rival.rank < own.rank)
            {
                *own = Some(rival);
            }
        }
    }
}

/// The sentence with a phrase in square brackets, or with a word in those and its head in curly ones.
fn marked(tree: &Tree, node: NodeId, sentence: &[NodeId]) -> String {
    let head = tree.head(node);
    let other_end = match head {
        Some(head) => tree.place(head),
        None if tree.has_gaps() => tree.places(node).max().unwrap_or(0),
        None => tree.span(node).end - 1,
    };
    let reach = if sentence.len() > LONGEST_WHOLE { NEAR } else { LONGEST_WHOLE };
    let near = |place: usize| place.saturating_sub(reach)..sentence.len().min(place + reach + 1);
    let (one, other) = (near(tree.place(node).min(other_end)), near(tree.place(node).max(other_end)));
    let shown = one.clone().chain(one.end.max(other.start)..other.end);

    let mut text = String::with_capacity(80);
    let (mut is_open, mut expected) = (false, 0);
    for place in shown {
        let leaf = sentence[place];
        let is_inside = tree.span(node).contains(&tree.span(leaf).start);
        if is_open && !is_inside {
            text.push(']');
        }
        if !text.is_empty() {
            text.push(' ');
        }
        if place > expected {
            text.push_str("… ");
        }
        if is_inside && !is_open {
            text.push('[');
        }
        if Some(leaf) == head {
            text.extend(["{", tree.word(leaf), "}"]);
        } else {
            text.push_str(tree.word(leaf));
        }
        (is_open, expected) = (is_inside, place + 1);
    }
    if is_open {
        text.push(']');
    }
    if expected < sentence.len() {
        text.push_str(" …");
    }
    text
}
