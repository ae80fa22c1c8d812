//! The nodes of a file's first trees, as they are written, for the questions that tell its dialect.

use super::super::extent::closing;
use super::super::split::Item;
use super::super::token::{Escapes, Lexer};
use crate::tree::{LabelSeparators, is_wrapper_label};

/// How many trees are looked at, and how many brackets: few while all is plain, and more once something is odd.
const TREES: usize = 100;
const PLAIN_BRACKETS: usize = 1000;
const BRACKETS: usize = 3000;

/// One pair of brackets. Whatever comes first in it is called its label, though it may be a word.
#[derive(Clone, Copy, Default)]
pub struct Node<'a> {
    pub label: &'a [u8],
    pub first_word: &'a [u8],
    /// How many words and brackets it holds directly.
    pub words: usize,
    pub nodes: usize,
    pub parent: Option<usize>,
    pub depth: usize,
    /// Which of the sample's trees it is in.
    pub tree: usize,
}

impl Node<'_> {
    pub fn children(&self) -> usize {
        self.words + self.nodes
    }

    /// Whether it is `(TAG word)`.
    pub fn is_tagged_word(&self) -> bool {
        self.words == 1 && self.nodes == 0 && !self.label.is_empty()
    }

    /// Whether it has a word beside a bracket, under a label.
    pub fn is_mixed(&self) -> bool {
        self.words > 0 && self.nodes > 0 && !self.label.is_empty()
    }

    /// Whether its label is written as labels are, and as few words are: with early capitals.
    pub fn has_label_in_capitals(&self) -> bool {
        let has_early_small_letter = self.label.iter().take(2).any(u8::is_ascii_lowercase);
        self.label.iter().any(u8::is_ascii_uppercase) && !has_early_small_letter && self.label != b"I"
    }

    /// Whether its label is well known as that of phrases.
    pub fn has_phrase_label(&self) -> bool {
        let separators = LabelSeparators::default();
        // LaTeX's qtree writes a dot before each label.
        let label = str::from_utf8(self.label).unwrap_or_default().trim_start_matches('.');
        let is_known = |label: &str| label == "X" || separators.is_phrase_label(separators.base(label));
        is_known(label) || (label.starts_with(char::is_lowercase) && is_known(&label.to_ascii_uppercase()))
    }

    fn is_plain(&self) -> bool {
        let is_list = matches!(self.label, [_, .., b',']) && self.label != b"$,";
        !is_list && (self.is_tagged_word() || (self.words == 0 && (self.nodes > 0 || self.label.is_empty())))
    }
}

/// The first trees, without their `CODE` and `ID` nodes.
#[derive(Default)]
pub struct Sample<'a> {
    /// In the order in which they open.
    pub nodes: Vec<Node<'a>>,
    pub trees: usize,
    /// Whether a wrapper has an `(ID ..)`.
    pub has_ids: bool,
    /// Whether some node is neither a tagged word nor a phrase of nodes.
    pub is_odd: bool,
}

impl<'a> Sample<'a> {
    pub fn new(head: &'a [u8], items: &[Item], escapes: Escapes) -> Self {
        let mut sample = Self { nodes: Vec::with_capacity(PLAIN_BRACKETS * 2), ..Self::default() };
        for item in items.iter().filter(|item| item.flaw.is_none()).take(TREES) {
            if sample.nodes.len() < if sample.is_odd { BRACKETS } else { PLAIN_BRACKETS } {
                sample.add_tree(&head[item.text.range()], escapes);
            }
        }
        sample
    }

    fn add_tree(&mut self, text: &'a [u8], escapes: Escapes) {
        let (mut lexer, mut open) = (Lexer::new(text, escapes), None::<usize>);
        while let Some(byte) = lexer.next_byte() {
            let is_bracket = matches!(byte, b'(' | b')') && !lexer.at_escaped_bracket();
            if !is_bracket {
                let word = lexer.atom();
                let is_indentation = lexer.peek() == Some(b'(') && lexer.is_wide_space(word);
                if let Some(node) = open.filter(|_| !is_indentation).map(|index| &mut self.nodes[index]) {
                    node.first_word = if node.words == 0 { lexer.bytes(word) } else { node.first_word };
                    node.words += 1;
                }
            } else if byte == b')' {
                lexer.bump();
                let Some(index) = open else { break };
                self.is_odd |= !self.nodes[index].is_plain();
                open = self.nodes[index].parent;
            } else {
                let (at, label) = (lexer.offset(), lexer.open());
                let label = lexer.bytes(label);
                let parent = open.map(|index| &mut self.nodes[index]);
                let is_id =
                    label == b"ID" && parent.as_ref().is_some_and(|it| it.depth == 0 && is_wrapper_label(it.label));
                self.has_ids |= is_id;
                if is_id || label == b"CODE" {
                    lexer.seek(closing(text, at, escapes).unwrap_or(text.len()));
                    continue;
                }
                let depth = parent.map_or(0, |parent| {
                    parent.nodes += 1;
                    parent.depth + 1
                });
                if self.nodes.len() >= 2 * BRACKETS {
                    break;
                }
                self.nodes.push(Node { label, parent: open, depth, tree: self.trees, ..Node::default() });
                open = Some(self.nodes.len() - 1);
            }
        }
        self.trees += 1;
    }

    pub fn parent(&self, node: &Node) -> Option<&Node<'a>> {
        node.parent.map(|index| &self.nodes[index])
    }

    pub fn has(&self, test: impl Fn(&Node<'a>) -> bool) -> bool {
        self.nodes.iter().any(test)
    }

    pub fn count(&self, test: impl Fn(&Node<'a>) -> bool) -> usize {
        self.nodes.iter().filter(|node| test(node)).count()
    }

    /// The number of words directly under such nodes.
    pub fn words_under(&self, test: impl Fn(&Node<'a>) -> bool) -> usize {
        self.nodes.iter().filter(|node| node.words > 0 && test(node)).map(|node| node.words).sum()
    }

    /// The number of trees that have such a node.
    pub fn trees_with(&self, test: impl Fn(&Node<'a>) -> bool) -> usize {
        self.nodes.chunk_by(|one, other| one.tree == other.tree).filter(|tree| tree.iter().any(&test)).count()
    }
}
