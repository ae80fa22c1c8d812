//! Penn brackets, words alone, and the notation with the label first.

use std::borrow::Cow;
use std::fmt;

use crate::tree::{NodeId, Step, Tree, is_wrapper_label};

/// The line that stands for a sentence without a parse.
pub const FAILED_PARSE: &[u8] = b"(())\n";

/// The tag of a leaf that has none.
const PLACEHOLDER_TAG: &str = "X";

/// Deeper phrases stay on their line, so that the text stays linear in the tree.
const DEEPEST_INDENT: usize = 60;

/// The ways to write a tree.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Penn brackets on one line.
    #[default]
    #[strum(to_string = "lines", serialize = "line")]
    #[serde(rename = "lines", alias = "line")]
    Line,
    /// Penn brackets, with each phrase on a line of its own.
    Indented,
    /// The words alone.
    #[strum(to_string = "sentences", serialize = "sentence")]
    #[serde(rename = "sentences", alias = "sentence")]
    Sentence,
    /// The label before its bracket, and no tags: `S(NP(N) VP(Vi) .)`.
    Sequence,
}

/// A text with -LRB- and -RRB- for its brackets, as words and labels are written.
#[inline]
pub fn with_escaped_brackets(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| matches!(byte, b'(' | b')')) {
        return text.into();
    }
    text.replace('(', "-LRB-").replace(')', "-RRB-").into()
}

// A mere hint leaves a call for each word, which slows the writing of trees by a twentieth.
#[inline(always)]
fn push_word(out: &mut Vec<u8>, word: &str) {
    out.extend_from_slice(with_escaped_brackets(word).as_bytes());
}

/// Appends an id and the tab that ties it to the tree after it.
pub fn push_id(out: &mut Vec<u8>, id: &str) {
    // An id that starts like a comment or markup would hide its tree from readers.
    if ["#", ";;", "%%", "*x*", "/*", "/~*", "\u{FEFF}"].iter().any(|mark| id.starts_with(mark)) {
        out.push(b'_');
    }
    push_word(out, &id.replace(['\r', '\n'], " ").replace('<', "[").replace('>', "]"));
    out.push(b'\t');
}

/// Appends a whole tree and a line break.
pub fn push_tree(out: &mut Vec<u8>, tree: &Tree, layout: Layout) {
    push_subtree(out, tree, tree.root(), layout);
    out.push(b'\n');
}

/// Appends what lies under one node.
pub fn push_subtree(out: &mut Vec<u8>, tree: &Tree, top: NodeId, layout: Layout) {
    match layout {
        Layout::Line | Layout::Indented if would_be_unwrapped(tree, top) => {
            out.extend_from_slice(b"( ");
            push_brackets(out, tree, top, layout == Layout::Indented);
            out.push(b')');
        }
        Layout::Line | Layout::Indented => push_brackets(out, tree, top, layout == Layout::Indented),
        Layout::Sentence | Layout::Sequence => push_words(out, tree, top, layout == Layout::Sequence),
    }
}

/// Whether a reader would take a phrase for a wrapper and change it. It then needs a wrapper of its own.
fn would_be_unwrapped(tree: &Tree, top: NodeId) -> bool {
    !tree.is_leaf(top)
        && is_wrapper_label(tree.label(top).as_bytes())
        && (tree.arity(top) == 1 || tree.children(top).any(|child| tree.label(child) == "ID"))
}

fn push_brackets(out: &mut Vec<u8>, tree: &Tree, top: NodeId, indented: bool) {
    let (mut depth, mut after_phrase) = (0, false);
    for step in tree.walk(top) {
        let (Step::Open(node) | Step::Leaf(node)) = step else {
            out.push(b')');
            (depth, after_phrase) = (depth - 1, true);
            continue;
        };
        let is_leaf = step == Step::Leaf(node);
        if (1..=DEEPEST_INDENT).contains(&depth) && indented && (after_phrase || !is_leaf) {
            out.push(b'\n');
            out.resize(out.len() + 2 * depth, b' ');
        } else if depth > 0 {
            out.push(b' ');
        }
        out.push(b'(');
        let label = tree.label(node);
        push_word(out, if is_leaf && label.is_empty() { PLACEHOLDER_TAG } else { label });
        if is_leaf {
            out.push(b' ');
            push_word(out, tree.word(node));
            out.push(b')');
        }
        (depth, after_phrase) = (depth + usize::from(!is_leaf), false);
    }
}

fn push_words(out: &mut Vec<u8>, tree: &Tree, top: NodeId, with_phrases: bool) {
    let mut gap: &[u8] = b"";
    for step in tree.walk(top) {
        match step {
            Step::Leaf(leaf) => {
                out.extend_from_slice(std::mem::replace(&mut gap, b" "));
                push_word(out, tree.word(leaf));
            }
            Step::Open(phrase) if with_phrases => {
                out.extend_from_slice(std::mem::take(&mut gap));
                let label = tree.label(phrase);
                push_word(out, if label.is_empty() { PLACEHOLDER_TAG } else { label });
                out.push(b'(');
            }
            Step::Close(_) if with_phrases => out.push(b')'),
            Step::Open(_) | Step::Close(_) => {}
        }
    }
}

/// Penn brackets on one line.
impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        push_subtree(&mut text, self, self.root(), Layout::Line);
        out.write_str(&String::from_utf8_lossy(&text))
    }
}
