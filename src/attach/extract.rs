//! Labelled quadruples from trees with the Penn Treebank's tags.
//!
//! A VP gives one when its verb is followed by an object, and the object's innermost NP directly by a PP. That PP is
//! either inside the object (N) or its sister (V). Later PPs have more than two places to go, and are left out.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Attachment, Example, Quadruple};
use crate::read::{self, Entry, Origin, Reading, TreeSource};
use crate::tree::{NodeId, Tree};
use crate::write::StreamError;

/// The quadruples of a tree, in the order of their VPs.
///
/// ```
/// let tree = "(VP (VBD ate) (NP (JJ hot) (NN soup)) (PP (IN with) (NP (DT a) (NN spoon))))".parse()?;
/// assert_eq!(treeshape::attach::extract(&tree)[0].to_string(), "ate soup with spoon V");
/// # Ok::<(), treeshape::read::ReadError>(())
/// ```
pub fn extract(tree: &Tree) -> Vec<Example> {
    let heads = Heads::of(tree);
    let phrases = tree.phrases().filter(|&phrase| tree.base_label(phrase) == "VP");
    phrases.filter_map(|phrase| heads.example(phrase)).collect()
}

/// Writes a source's quadruples in Ratnaparkhi's format, and counts those labelled N and V.
/// The id is the tree's number from 0, or with `places` its file and line.
pub fn write_examples(
    source: &dyn TreeSource,
    places: bool,
    out: &mut (dyn io::Write + Send),
) -> Result<([u64; 2], Reading), StreamError> {
    let counts: [AtomicU64; 2] = Default::default();
    let render = |(): &mut (), text: &mut Vec<u8>, entry: Entry, origin: Origin| {
        for example in entry.tree().map(extract).unwrap_or_default() {
            let id = if places { one_field(&origin.to_string()) } else { origin.number.to_string() };
            text.extend(format!("{id} {example}\n").bytes());
            counts[example.label as usize].fetch_add(1, Ordering::Relaxed);
        }
    };
    let (_, reading) = read::scan(source, || (), render, |text, _| Ok::<(), StreamError>(out.write_all(&text)?))?;
    out.flush()?;
    Ok((counts.map(AtomicU64::into_inner), reading))
}

fn one_field(text: &str) -> String {
    text.replace(char::is_whitespace, "_")
}

fn is_verb(label: &str) -> bool {
    label.starts_with("VB") || matches!(label, "AUX" | "AUXG")
}

fn is_noun_phrase(label: &str) -> bool {
    matches!(label, "NP" | "WHNP")
}

fn is_preposition(label: &str) -> bool {
    matches!(label, "IN" | "TO")
}

/// The child that heads a phrase, for the kinds of phrase that a quadruple's words come from.
fn head_child(tree: &Tree, phrase: NodeId) -> Option<NodeId> {
    let labelled =
        |wanted: fn(&str) -> bool| tree.children(phrase).filter(move |&child| wanted(tree.base_label(child)));
    match tree.base_label(phrase) {
        "NP" | "WHNP" | "NML" | "NX" => labelled(|label| label.starts_with("NN"))
            .last()
            .or_else(|| labelled(|label| matches!(label, "NML" | "NX")).last())
            .or_else(|| labelled(is_noun_phrase).next())
            .or_else(|| labelled(|label| matches!(label, "CD" | "QP" | "PRP")).last())
            .or_else(|| labelled(|label| label.starts_with(['J', 'V', 'W']) && label != "VP").last())
            .or_else(|| labelled(|label| matches!(label, "DT" | "FW" | "SYM" | "RB" | "ADJP")).last()),
        "QP" => labelled(|label| label == "CD").last().or_else(|| tree.children(phrase).last()),
        "ADJP" => tree.children(phrase).filter(|&child| tree.is_leaf(child)).last(),
        "PP" => labelled(is_preposition).next().or_else(|| {
            // Of several PPs in one, the first speaks for all.
            tree.children(phrase).next().filter(|&first| tree.base_label(first) == "PP")
        }),
        "S" => labelled(|label| matches!(label, "VP" | "S")).next(),
        "VP" => labelled(|label| label == "VP").next().or_else(|| labelled(is_verb).next()),
        _ => None,
    }
}

/// What is worked out once for each node, so that a tree takes linear time.
#[derive(Clone, Copy, Default)]
struct Links {
    head_child: Option<NodeId>,
    head_leaf: Option<NodeId>,
    next_sister: Option<NodeId>,
}

struct Heads<'a> {
    tree: &'a Tree,
    links: Vec<Links>,
}

impl<'a> Heads<'a> {
    fn of(tree: &'a Tree) -> Self {
        let mut links = vec![Links::default(); tree.node_bound()];
        for node in tree.nodes().rev() {
            for (child, next) in tree.children(node).zip(tree.children(node).skip(1)) {
                links[child.index()].next_sister = Some(next);
            }
            let head_child = head_child(tree, node);
            let head_leaf = if tree.is_leaf(node) {
                Some(node)
            } else {
                head_child.and_then(|child| links[child.index()].head_leaf)
            };
            links[node.index()] = Links { head_child, head_leaf, next_sister: None };
        }
        Self { tree, links }
    }

    fn links(&self, node: NodeId) -> Links {
        self.links[node.index()]
    }

    fn later_sisters(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.links(node).next_sister, |&sister| self.links(sister).next_sister)
    }

    /// What comes directly after the innermost NP of an object, and whether that is still inside the object.
    fn after_noun(&self, object: NodeId) -> Option<(NodeId, Attachment)> {
        let mut next = self.links(object).next_sister.map(|sister| (sister, Attachment::Verb));
        let mut head = self.links(object).head_child?;
        while is_noun_phrase(self.tree.base_label(head)) {
            next = self.links(head).next_sister.map(|sister| (sister, Attachment::Noun)).or(next);
            head = self.links(head).head_child?;
        }
        // Some parsers leave the noun flat beside its PP.
        self.later_sisters(head).find(|&sister| !self.tree.is_leaf(sister)).map(|pp| (pp, Attachment::Noun)).or(next)
    }

    fn example(&self, verb_phrase: NodeId) -> Option<Example> {
        let label = |node| self.tree.base_label(node);
        let verb = self.tree.children(verb_phrase).filter(|&child| is_verb(label(child))).last()?;
        let object = self.later_sisters(verb).find(|&sister| label(sister) != "PRT").filter(|&np| label(np) == "NP")?;
        let (pp, attachment) = self.after_noun(object).filter(|&(next, _)| label(next) == "PP")?;
        let preposition = self.links(pp).head_leaf?;
        let complement = self.later_sisters(preposition).find(|&sister| !self.tree.is_leaf(sister));
        let complement = complement.filter(|&phrase| matches!(label(phrase), "NP" | "S"))?;
        let leaves = [verb, self.links(object).head_leaf?, preposition, self.links(complement).head_leaf?];
        Some(Example { words: Quadruple(leaves.map(|leaf| one_field(self.tree.word(leaf)))), label: attachment })
    }
}
