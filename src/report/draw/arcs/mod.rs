//! Dependency trees as words joined by arcs. An arrow leads from each head to its dependent.

pub mod latex;
pub mod svg;
pub mod text;

use std::ops::Range;

use super::lanes::Lanes;
use crate::report::printable;
use crate::tree::{NodeId, Tree};

/// One word of a drawing, with the arc that leads to it.
#[derive(Clone, Debug)]
pub struct Word {
    form: String,
    tag: String,
    relation: String,
    /// The place of its head.
    head: Option<usize>,
    /// A measure's value, or the empty string.
    pub value: String,
    pub marked: bool,
    pub node: NodeId,
}

/// The words of a dependency tree, in the order of the sentence.
pub fn words_of(tree: &Tree) -> Vec<Word> {
    let word = |(node, head)| Word {
        form: printable(tree.word(node)),
        tag: printable(tree.label(node)),
        relation: printable(tree.relation(node)),
        head,
        value: String::new(),
        marked: false,
        node,
    };
    tree.leaves_in_order().zip(tree.head_places()).map(word).collect()
}

/// An arc above a row of words.
struct Arc {
    head: usize,
    dependent: usize,
    /// From 1. An arc is higher than those that it spans.
    level: usize,
}

impl Arc {
    /// The spaces between words that it passes over, each by the word before it.
    fn spaces(&self) -> Range<usize> {
        self.head.min(self.dependent)..self.head.max(self.dependent)
    }
}

/// All arcs, the shortest first.
fn arcs(words: &[Word]) -> Vec<Arc> {
    let arc = |(dependent, word): (usize, &Word)| Some(Arc { head: word.head?, dependent, level: 0 });
    let mut arcs: Vec<Arc> = words.iter().enumerate().filter_map(arc).collect();
    arcs.sort_by_key(|arc| arc.spaces().len());
    let mut lanes = Lanes::default();
    for index in 0..arcs.len() {
        let spaces = arcs[index].spaces();
        let inside =
            arcs[..index].iter().filter(|arc| spaces.start <= arc.spaces().start && arc.spaces().end <= spaces.end);
        let least = 1 + inside.map(|arc| arc.level).max().unwrap_or(0);
        arcs[index].level = lanes.take(spaces, least);
    }
    arcs
}

/// The space after each word: at least `gap`, and enough that each arc is as long as its label needs.
fn spacing(widths: &[f64], arcs: &[Arc], gap: f64, needed: impl Fn(&Arc) -> f64) -> Vec<f64> {
    let mut spaces = vec![gap; widths.len()];
    for arc in arcs {
        let length: f64 = arc.spaces().map(|space| (widths[space] + widths[space + 1]) / 2.0 + spaces[space]).sum();
        let more = (needed(arc) - length).max(0.0) / arc.spaces().len() as f64;
        for space in arc.spaces() {
            spaces[space] += more;
        }
    }
    spaces
}
