//! Builds a tree from nodes that name their parents, in which a phrase's words need not be side by side.

use super::columns::{NONE, WordNote};
use super::{Kind, NodeId, Span, TreeBuilder};

/// The node above all that has no other parent.
pub const WRAPPER: u32 = 0;

#[derive(Clone, Copy, Debug)]
struct Link {
    label: Span,
    word: Span,
    kind: Kind,
    /// A leaf's place in the sentence.
    place: u32,
    parent: u32,
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
}

/// Phrases in any order and leaves in the order of the sentence. Their spans point into a builder's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    nodes: Vec<Link>,
    leaves: Vec<u32>,
    notes: Vec<WordNote>,
}

impl Links {
    /// Starts a tree that has only its [`WRAPPER`].
    pub fn start(&mut self) {
        self.nodes.clear();
        self.leaves.clear();
        self.notes.clear();
        self.add(Span::default(), Span::default(), Kind::Phrase, NONE);
    }

    /// Adds a phrase and returns its number. Phrases and leaves are numbered together, from 1.
    #[inline]
    pub fn phrase(&mut self, label: Span, parent: u32) -> u32 {
        self.add(label, Span::default(), Kind::Phrase, parent)
    }

    /// Adds the next word of the sentence and returns its number.
    #[inline]
    pub fn leaf(&mut self, tag: Span, word: Span, kind: Kind, parent: u32) -> u32 {
        let leaf = self.add(tag, word, kind, parent);
        self.leaves.push(leaf);
        leaf
    }

    /// Annotates the newest word. Either every word has a note or none has.
    #[inline]
    pub(super) fn annotate(&mut self, note: WordNote) {
        self.notes.push(note);
    }

    /// Annotates the newest word with the label of the edge above it.
    #[inline]
    pub fn label_edge(&mut self, label: Span) {
        self.annotate(WordNote { head: NONE, relation: label, line: Span::default() });
    }

    #[inline]
    pub fn set_parent(&mut self, node: u32, parent: u32) {
        self.nodes[node as usize].parent = parent;
    }

    #[inline]
    fn add(&mut self, label: Span, word: Span, kind: Kind, parent: u32) -> u32 {
        let place = self.leaves.len() as u32;
        let (first_child, last_child, next_sibling) = (NONE, NONE, NONE);
        self.nodes.push(Link { label, word, kind, place, parent, first_child, last_child, next_sibling });
        self.nodes.len() as u32 - 1
    }

    /// Lists each phrase's children in the order of their first words, by climbing from each word in turn until
    /// a phrase that an earlier word has reached. A phrase without words is never listed.
    fn list_children(&mut self) {
        for &leaf in &self.leaves {
            let mut child = leaf;
            while child != WRAPPER {
                let parent = self.nodes[child as usize].parent;
                let previous = std::mem::replace(&mut self.nodes[parent as usize].last_child, child);
                if previous != NONE {
                    self.nodes[previous as usize].next_sibling = child;
                    break;
                }
                self.nodes[parent as usize].first_child = child;
                child = parent;
            }
        }
    }

    /// Writes the nodes into a builder that has just been started. There must be no cycle.
    pub fn build(&mut self, into: &mut TreeBuilder) {
        self.list_children();
        into.tree.columns.leaves.resize(self.leaves.len(), NodeId(0));
        let (mut inside, mut next) = (WRAPPER, self.nodes[WRAPPER as usize].first_child);
        while next != NONE || inside != WRAPPER {
            if next == NONE {
                into.close();
                let closed = &self.nodes[inside as usize];
                (inside, next) = (closed.parent, closed.next_sibling);
                continue;
            }
            let node = &self.nodes[next as usize];
            if node.kind == Kind::Phrase {
                into.open_span(node.label);
                (inside, next) = (next, node.first_child);
            } else {
                into.tree.columns.leaves[node.place as usize] = NodeId(into.tree.node_bound() as u32);
                into.tree.columns.places.push(node.place);
                into.leaf_span(node.label, node.word, node.kind);
                next = node.next_sibling;
            }
        }
        let columns = &mut into.tree.columns;
        if columns.places.is_sorted() {
            columns.places.clear();
        }
        std::mem::swap(&mut columns.notes, &mut self.notes);
    }
}

/// A node that is its own ancestor, if there is one among `count`. `visits` is room to work in.
pub(crate) fn find_cycle(
    count: usize,
    parent: impl Fn(usize) -> Option<usize>,
    visits: &mut Vec<u32>,
) -> Option<usize> {
    // Each climb marks its path with its start, and ends at the first node that has a mark.
    visits.clear();
    visits.resize(count, NONE);
    for start in 0..count {
        let mut next = Some(start);
        while let Some(node) = next {
            match visits[node] {
                NONE => visits[node] = start as u32,
                visitor if visitor == start as u32 => return Some(node),
                _ => break,
            }
            next = parent(node);
        }
    }
    None
}
