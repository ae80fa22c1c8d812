//! Discbracket: brackets in which each word has its place before it, so that a phrase may have gaps.

use super::brackets::{PLACEHOLDER_TAG, with_escaped_brackets};
use crate::tree::{NodeId, Step, Tree};

/// Appends what lies under a node inside a `ROOT`, with its words numbered from 0.
pub fn push_subtree(out: &mut Vec<u8>, tree: &Tree, top: NodeId) {
    let mut places: Vec<usize> = tree.places(top).collect();
    places.sort_unstable();
    let is_wrapper = |phrase| phrase == tree.root() && tree.root_is_wrapper();
    out.extend_from_slice(b"(ROOT");
    for step in tree.walk(top) {
        match step {
            Step::Open(phrase) | Step::Close(phrase) if is_wrapper(phrase) => {}
            Step::Open(phrase) => {
                out.extend_from_slice(b" (");
                push_token(out, tree.label(phrase));
            }
            Step::Close(_) => out.push(b')'),
            Step::Leaf(leaf) => {
                let (tag, number) = (tree.label(leaf), places.partition_point(|&place| place < tree.place(leaf)));
                out.extend_from_slice(b" (");
                push_token(out, if tag.is_empty() { PLACEHOLDER_TAG } else { tag });
                out.push(b' ');
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                out.push(b'=');
                push_token(out, tree.word(leaf));
                out.push(b')');
            }
        }
    }
    out.push(b')');
}

/// Other readers of the format end a word at a space, so spaces become `_`.
fn push_token(out: &mut Vec<u8>, text: &str) {
    out.extend(with_escaped_brackets(text).bytes().map(|byte| if byte.is_ascii_whitespace() { b'_' } else { byte }));
}
