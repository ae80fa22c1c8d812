//! The brackets of gold and of a parse, parted into those that they share and those that are wrong.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::movers::is_coordination;
use super::span::Span;
use crate::Tree;
use crate::tree::NodeId;

/// The tree that has a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Gold,
    Parse,
}

/// A bracket that only one side has.
#[derive(Clone, Copy, Debug)]
pub struct Wrong<'a> {
    pub side: Side,
    pub node: NodeId,
    pub label: &'a str,
    /// Its words. Repairs shift those of the parse's brackets.
    pub span: Span,
    /// The child that has its label, if it only adjoins phrases to that child, as in `(NP (NP ..) (PP ..))`.
    pub host: Option<Span>,
    /// Its parent, if that has the same label.
    pub like_parent: Option<Span>,
}

impl Wrong<'_> {
    /// The words that it adjoins to its host.
    pub fn adjunct(&self) -> Option<Span> {
        self.span.difference(self.host?)
    }

    /// The words that its parent adjoins to it.
    pub fn adjunct_beside(&self) -> Option<Span> {
        self.span.difference(self.like_parent?)
    }
}

pub struct Comparison<'a> {
    /// The spans of the matched brackets, in preorder.
    pub shared: Vec<Span>,
    pub wrong: Vec<Wrong<'a>>,
}

impl<'a> Comparison<'a> {
    pub fn of(gold: &'a Tree, parse: &'a Tree, label: impl Fn(&'a Tree, NodeId) -> Option<&'a str>) -> Self {
        let label = &label;
        let brackets = |tree: &'a Tree| {
            tree.phrases().filter_map(move |node| Some((node, label(tree, node)?, Span::of(tree, node))))
        };
        // How many more of each bracket gold has than the parse.
        let mut surplus = HashMap::<(&str, Span), isize>::default();
        surplus.reserve(gold.phrase_count());
        for (tree, step) in [(gold, 1), (parse, -1)] {
            for (_, label, span) in brackets(tree) {
                *surplus.entry((label, span)).or_default() += step;
            }
        }
        let mut comparison = Self { shared: Vec::new(), wrong: Vec::new() };
        for (side, tree, step) in [(Side::Gold, gold, 1), (Side::Parse, parse, -1)] {
            for (node, own_label, span) in brackets(tree) {
                let unmatched = surplus.entry((own_label, span)).or_default();
                if unmatched.signum() == step {
                    *unmatched -= step;
                    let is_alike = |other| !tree.is_leaf(other) && label(tree, other) == Some(own_label);
                    let host = host_of(tree, node, is_alike).map(|host| Span::of(tree, host));
                    let parent = tree.parent(node).filter(|&parent| is_alike(parent));
                    let like_parent = parent.map(|parent| Span::of(tree, parent));
                    comparison.wrong.push(Wrong { side, node, label: own_label, span, host, like_parent });
                } else if side == Side::Gold {
                    comparison.shared.push(span);
                }
            }
        }
        comparison
    }
}

/// The first or last child of a phrase, if it is like the phrase and has other phrases adjoined to it.
/// A word before the last child is no adjunct but a head, as in `(VP (MD will) (VP ..))`.
fn host_of(tree: &Tree, phrase: NodeId, is_alike: impl Fn(NodeId) -> bool) -> Option<NodeId> {
    let first = tree.children(phrase).next()?;
    let last = tree.children(phrase).last()?;
    let has_adjunct = tree.children(phrase).skip(1).any(|child| !tree.is_leaf(child));
    let is_first_conjunct = tree.base_label(first) == tree.base_label(phrase) && is_coordination(tree, phrase);
    if (is_alike(first) && has_adjunct) || is_first_conjunct {
        Some(first)
    } else if is_alike(last) && !tree.is_leaf(first) && first != last {
        Some(last)
    } else {
        None
    }
}

/// Groups wrong brackets that overlap or touch. No repair reaches from one group into another.
pub fn stretches(mut wrong: Vec<Wrong>) -> Vec<Vec<Wrong>> {
    wrong.sort_by_key(|bracket| (bracket.span.start, Reverse(bracket.span.end)));
    let mut stretches: Vec<Vec<Wrong>> = Vec::new();
    let mut reach = 0;
    for bracket in wrong {
        match stretches.last_mut() {
            Some(stretch) if bracket.span.start <= reach => stretch.push(bracket),
            _ => stretches.push(vec![bracket]),
        }
        reach = reach.max(bracket.span.end);
    }
    stretches
}
