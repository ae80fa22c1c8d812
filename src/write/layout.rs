//! The choice among the ways to write a tree.

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::brackets::{push_penn, push_sentence, push_sequence};
use super::{conllu, discbracket};
use crate::tree::{NodeId, Tree};

/// The ways to write a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Penn brackets on one line.
    #[default]
    #[strum(to_string = "lines", serialize = "line")]
    Line,
    /// Penn brackets, with each phrase on a line of its own.
    Indented,
    /// The words alone.
    #[strum(to_string = "sentences", serialize = "sentence")]
    Sentence,
    /// The label before its bracket, and no tags: `S(NP(N) VP(Vi) .)`.
    Sequence,
    /// Brackets with each word's place, which keep gaps: `(VP (V 0=woke) (PRT 2=up))`.
    Discbracket,
    /// CoNLL-U, for dependency trees.
    Conllu,
}

impl Layout {
    /// Whether it writes each phrase's words side by side, even where the sentence has them apart.
    pub(crate) fn closes_gaps(self) -> bool {
        matches!(self, Self::Line | Self::Indented | Self::Sequence)
    }
}

/// Appends a whole tree and a line break.
pub fn push_tree(out: &mut Vec<u8>, tree: &Tree, layout: Layout) {
    push_subtree(out, tree, tree.root(), layout);
    out.push(b'\n');
}

/// Appends what lies under one node. CoNLL-U can only write the whole sentence.
pub fn push_subtree(out: &mut Vec<u8>, tree: &Tree, top: NodeId, layout: Layout) {
    match layout {
        Layout::Line | Layout::Indented => push_penn(out, tree, top, layout),
        Layout::Sentence => push_sentence(out, tree, top),
        Layout::Sequence => push_sequence(out, tree, top),
        Layout::Discbracket => discbracket::push_subtree(out, tree, top),
        Layout::Conllu => conllu::push_sentence(out, tree),
    }
}
