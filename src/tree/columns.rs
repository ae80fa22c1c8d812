//! What only some trees have: the places of words that a gap has moved, and the heads and relations of words.
//!
//! Every column is empty in a tree read from plain brackets, so such a tree pays nothing for them.

use std::ops::Range;

use super::{NodeId, Span, Tree};

/// Stands for a missing head, parent or sibling.
pub(super) const NONE: u32 = u32::MAX;

/// What a treebank says of one word besides its tag.
#[derive(Clone, Copy, Debug)]
pub(super) struct WordNote {
    /// The place of its head, or [`NONE`].
    pub head: u32,
    pub relation: Span,
    /// Its line in a CoNLL file, so that lemmas and features can be written again.
    pub line: Span,
}

/// A written token that stands for several words, as French `au` does for `à le`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Multiword {
    pub places: Span,
    pub form: Span,
}

/// How the phrases of a dependency tree get their labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labelling {
    /// S, NP, PP and so on, from universal tags and relations.
    Universal,
    /// The tag of the head, for treebanks with tags of their own.
    HeadTag,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// The place of each leaf, in preorder. Empty when the leaves are in the order of the sentence.
    pub places: Vec<u32>,
    /// The leaf at each place. Empty when all other columns are.
    pub leaves: Vec<NodeId>,
    /// By place.
    pub notes: Vec<WordNote>,
    pub multiwords: Vec<Multiword>,
    /// Present in a dependency tree.
    pub labelling: Option<Labelling>,
    pub source: Option<Source>,
}

/// The comments and rows from which a dependency tree was read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub record: Span,
    /// No word has been removed or moved since.
    pub is_unchanged: bool,
}

impl Source {
    pub fn changed(self) -> Self {
        Self { is_unchanged: false, ..self }
    }
}

impl Columns {
    #[inline]
    pub fn clear(&mut self) {
        self.places.clear();
        self.leaves.clear();
        self.notes.clear();
        self.multiwords.clear();
        self.labelling = None;
        self.source = None;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }
}

impl Tree {
    /// Whether the words of some phrase are not side by side, so that [`Tree::leaves`] is not the sentence's order.
    #[inline]
    pub fn has_gaps(&self) -> bool {
        !self.columns.places.is_empty()
    }

    /// Whether the tree comes from a notation that can write gaps, even if it has none itself.
    #[inline]
    pub fn may_have_gaps(&self) -> bool {
        !self.columns.is_empty()
    }

    /// A leaf's place in the sentence, counted from 0. For a phrase, that of its first word.
    #[inline]
    pub fn place(&self, node: NodeId) -> usize {
        let position = self.node(node).leaves.start;
        self.columns.places.get(position as usize).copied().unwrap_or(position) as usize
    }

    /// The places of the words under a node. They ascend unless the tree [has gaps](Tree::has_gaps).
    #[inline]
    pub fn places(&self, node: NodeId) -> impl Iterator<Item = usize> + Clone {
        self.span(node).map(|position| self.columns.places.get(position).map_or(position, |&place| place as usize))
    }

    /// The leaves in the order of the sentence.
    #[inline]
    pub fn leaves_in_order(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        self.leaves().map(|leaf| self.columns.leaves.get(self.span(leaf).start).copied().unwrap_or(leaf))
    }

    /// Whether this is a dependency tree.
    #[inline]
    pub fn has_heads(&self) -> bool {
        self.columns.labelling.is_some()
    }

    /// Whether this is a dependency tree with the tags of Universal Dependencies, in which punctuation is `PUNCT`.
    #[inline]
    pub fn has_universal_tags(&self) -> bool {
        self.columns.labelling == Some(Labelling::Universal)
    }

    /// The word on which a word depends; `None` for a root, for a phrase, and in a tree without heads.
    #[inline]
    pub fn head(&self, leaf: NodeId) -> Option<NodeId> {
        self.columns.leaves.get(self.note(leaf)?.head as usize).copied()
    }

    /// For each place in the sentence, the place of that word's head. It is empty in a tree without heads.
    #[inline]
    pub fn head_places(&self) -> impl ExactSizeIterator<Item = Option<usize>> + Clone {
        let notes = if self.has_heads() { &self.columns.notes[..] } else { &[] };
        notes.iter().map(|note| (note.head != NONE).then_some(note.head as usize))
    }

    /// A word's full relation to its head, such as `nsubj:pass`, or the label of the edge above it in a treebank
    /// with gaps, such as `HD`. It is empty where there is none.
    #[inline]
    pub fn relation(&self, leaf: NodeId) -> &str {
        self.note(leaf).map_or("", |note| &self.text[note.relation.range()])
    }

    /// A word's relation without its subtype: `nsubj` for `nsubj:pass`.
    #[inline]
    pub fn base_relation(&self, leaf: NodeId) -> &str {
        without_subtype(self.relation(leaf))
    }

    /// The child that the treebank itself marks as a phrase's head: the word on which the others depend, or the
    /// child on an `HD` edge. `None` in a tree from plain brackets.
    pub fn head_child(&self, phrase: NodeId) -> Option<NodeId> {
        if self.columns.notes.is_empty() {
            return None;
        }
        if !self.has_heads() {
            return self.children(phrase).find(|&child| self.edge_label(child).eq_ignore_ascii_case("HD"));
        }
        // Several roots stand side by side, and none of them heads the others.
        if phrase == NodeId(0) {
            return None;
        }
        let inside = phrase.0..self.node(phrase).after;
        let depends_inside = |leaf| self.head(leaf).is_some_and(|head| inside.contains(&head.0));
        self.children(phrase).find(|&child| self.is_leaf(child) && !depends_inside(child))
    }

    /// The tokens that stand for several words, in order, each with the places of its words.
    pub fn multiword_tokens(&self) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
        self.columns.multiwords.iter().map(|token| (token.places.range(), &self.text[token.form.range()]))
    }

    /// The comments and rows of a CoNLL file from which the tree was read, and whether they still describe it.
    pub(crate) fn source(&self) -> Option<(&str, bool)> {
        self.columns.source.map(|source| (&self.text[source.record.range()], source.is_unchanged))
    }

    /// A word's row in the tree's [source](Tree::source).
    pub(crate) fn source_row(&self, leaf: NodeId) -> Option<&str> {
        self.columns.source?;
        Some(&self.text[self.note(leaf)?.line.range()])
    }

    /// A leaf's relation, or else a node's last function tag.
    fn edge_label(&self, node: NodeId) -> &str {
        if !self.relation(node).is_empty() {
            return self.relation(node);
        }
        self.label(node).rsplit_once('-').map_or("", |(_, function)| function)
    }

    #[inline]
    pub(super) fn note(&self, leaf: NodeId) -> Option<&WordNote> {
        if !self.is_leaf(leaf) {
            return None;
        }
        self.columns.notes.get(self.place(leaf))
    }
}

#[inline]
pub(super) fn without_subtype(relation: &str) -> &str {
    relation.bytes().position(|byte| byte == b':').map_or(relation, |colon| &relation[..colon])
}
