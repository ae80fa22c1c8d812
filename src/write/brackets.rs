//! Penn brackets, words alone, and the notation with the label first.

use std::borrow::Cow;
use std::fmt;

use super::Layout;
use crate::read::format::brackets::starts_like_a_comment;
use crate::tree::{NodeId, Step, Tree, is_wrapper_label};

/// The line that stands for a sentence without a parse.
pub const FAILED_PARSE: &[u8] = b"(())\n";

/// The tag of a leaf that has none.
pub const PLACEHOLDER_TAG: &str = "X";

/// Deeper phrases stay on their line, so that the text stays linear in the tree.
const DEEPEST_INDENT: usize = 60;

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

/// Appends an id and the tab that ties it to the tree after it. It is changed if it would pass for a comment or markup.
pub fn push_id(out: &mut Vec<u8>, id: &str) {
    let id = id.replace(['\r', '\n'], " ").replace('<', "[").replace('>', "]");
    if starts_like_a_comment(id.as_bytes()) {
        out.push(b'_');
    }
    push_word(out, &id);
    out.push(b'\t');
}

/// Appends what lies under one node, on one line or indented.
pub fn push_penn(out: &mut Vec<u8>, tree: &Tree, top: NodeId, layout: Layout) {
    let needs_a_wrapper = would_be_unwrapped(tree, top);
    if needs_a_wrapper {
        out.extend_from_slice(b"( ");
    }
    push_brackets(out, tree, top, layout == Layout::Indented);
    if needs_a_wrapper {
        out.push(b')');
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

/// Appends the words under one node, in the order of the sentence.
pub fn push_sentence(out: &mut Vec<u8>, tree: &Tree, top: NodeId) {
    let (inside, mut gap): (_, &[u8]) = (tree.span(top), b"");
    for leaf in tree.leaves_in_order().filter(|&leaf| inside.contains(&tree.span(leaf).start)) {
        out.extend_from_slice(std::mem::replace(&mut gap, b" "));
        push_word(out, tree.word(leaf));
    }
}

pub fn push_sequence(out: &mut Vec<u8>, tree: &Tree, top: NodeId) {
    let mut gap: &[u8] = b"";
    for step in tree.walk(top) {
        match step {
            Step::Leaf(leaf) => {
                out.extend_from_slice(std::mem::replace(&mut gap, b" "));
                push_word(out, tree.word(leaf));
            }
            Step::Open(phrase) => {
                out.extend_from_slice(std::mem::take(&mut gap));
                let label = tree.label(phrase);
                push_word(out, if label.is_empty() { PLACEHOLDER_TAG } else { label });
                out.push(b'(');
            }
            Step::Close(_) => out.push(b')'),
        }
    }
}

/// Penn brackets on one line, or discbracket if the tree has gaps.
impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        let layout = if self.has_gaps() { Layout::Discbracket } else { Layout::Line };
        super::push_subtree(&mut text, self, self.root(), layout);
        out.write_str(&String::from_utf8_lossy(&text))
    }
}
