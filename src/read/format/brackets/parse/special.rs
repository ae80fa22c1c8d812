//! The nodes that are no part of the sentence: wrappers, ids, `CODE` and metadata.

use super::super::extent::closing;
use super::super::token::{Lexer, label_over_bracket, opens_wrapped_tree};
use super::Parser;
use crate::read::Notation;
use crate::read::error::{FaultKind, Flaw};
use crate::tree::{Span, is_wrapper_label};

/// How many wrappers without a label may be nested. Each costs a pass over the tree.
const NESTED_WRAPPERS: usize = 8;

impl<'a> Parser<'a> {
    /// A quick test that lets most nodes pass by [`Parser::open_special`].
    #[inline]
    pub(super) fn may_be_special(&self, label: &[u8]) -> bool {
        self.depth <= self.wrappers.max(1) || label == b"CODE" || is_wrapper_label(label) || self.is_ignored(label)
    }

    fn is_ignored(&self, label: &[u8]) -> bool {
        self.rules.dialect.ignored_nodes.iter().any(|ignored| ignored.as_bytes() == label)
    }

    /// Whether the innermost open node is a wrapper.
    #[inline]
    pub(super) fn in_wrapper(&self) -> bool {
        self.depth == self.wrappers && self.wrappers > 0
    }

    /// Opens the node whose bracket is `at`, and whose label the lexer has just passed.
    pub(super) fn open_special(&mut self, lexer: &mut Lexer<'a>, at: usize, span: Span) -> Result<(), Flaw> {
        let label = lexer.bytes(span);
        if self.in_wrapper() && self.rules.guessed && self.marks_other_dialect(label, *lexer) {
            return Err(FaultKind::OtherDialect.at(at));
        }
        let is_metadata = self.in_wrapper() && matches!(label, b"ID" | b"METADATA" | b"VERSION");
        if is_metadata || (label == b"CODE" && !self.rules.keeps_code) || self.is_ignored(label) {
            return self.pass_over_node(lexer, at, span);
        }

        let has_labels = self.rules.dialect.notation != Notation::Unlabelled;
        let repeats_wrapper = self.wrapper.is_some_and(|wrapper| lexer.bytes(wrapper) == label);
        if has_labels && repeats_wrapper && self.seen_a_word && opens_wrapped_tree(&self.text.as_bytes()[at..], label) {
            return Err(FaultKind::RunsOn.at(0));
        }
        if label.is_empty() && lexer.next_byte() == Some(b')') {
            self.empty_brackets = true;
            if self.undecided.is_some_and(|parent| parent.start < parent.end) && self.words.is_empty() {
                self.bracket_as_word = self.bracket_as_word.or(Some(at));
            }
        }
        let is_wrapper =
            is_wrapper_label(label) && (self.depth == 0 || (has_labels && self.in_wrapper() && self.wraps_again(at)));
        self.descend(span);
        if is_wrapper {
            self.wrappers += 1;
            self.wrapper.get_or_insert(span);
            if self.wrappers == 1 || !label.is_empty() {
                self.builder.set_wrapper_label(span);
            }
        } else if label == b"CODE" {
            self.code_depth = self.code_depth.min(self.depth);
        }
        Ok(())
    }

    /// Whether a wrapper's child that has a wrapper's label is one too. Without a label it must be the only child,
    /// and lead to a labelled phrase; otherwise it is a phrase of a tree without labels.
    fn wraps_again(&self, at: usize) -> bool {
        let text = self.text.as_bytes();
        match label_over_bracket(&text[at..]) {
            None => false,
            Some(([_, ..], _)) => true,
            Some(_) if self.seen_a_word || self.wrappers >= NESTED_WRAPPERS => false,
            Some(first) => {
                let mut chain = std::iter::successors(Some(first), |(_, inside)| label_over_bracket(inside));
                let after = closing(text, at, self.rules.escapes).map(|end| text[end..].trim_ascii_start());
                after.is_some_and(|after| after.starts_with(b")") || after.starts_with(b"(ID"))
                    && chain.any(|(label, _)| !label.is_empty())
            }
        }
    }

    /// Whether a wrapper's child shows that the tree is not in the dialect of the file's first trees.
    fn marks_other_dialect(&self, label: &[u8], mut lexer: Lexer<'a>) -> bool {
        let dialect = self.rules.dialect.name();
        match label {
            b"ID" if dialect == "penn" => {
                !self.rules.style.has_ids && (self.text.contains("(IP") || self.text.contains("(CP"))
            }
            b"ID" => dialect == "greynir",
            b"META" => dialect != "greynir" && self.first_word_of(&mut lexer, "ID-CORPUS").is_some(),
            _ => false,
        }
    }

    /// Passes over a node with all that it holds, but takes the tree's id from it.
    fn pass_over_node(&mut self, lexer: &mut Lexer<'a>, at: usize, span: Span) -> Result<(), Flaw> {
        let end = closing(self.text.as_bytes(), at, self.rules.escapes).ok_or(FaultKind::Unclosed.at(0))?;
        let label = lexer.bytes(span);
        if self.in_wrapper() && label == b"ID" {
            self.builder.set_id(self.text[lexer.offset()..end - 1].trim_ascii());
        } else {
            self.tally.ignored_nodes += 1;
            if self.in_wrapper()
                && let Some(id) = self.first_word_of(lexer, "ID-CORPUS")
            {
                self.builder.set_id(id);
            }
        }
        if label == b"CODE" && self.words.is_empty() {
            self.become_phrase();
        }
        self.lost_a_child = true;
        lexer.seek(end);
        if self.depth == 0 {
            // The whole tree is this node; its last bracket ends the parse.
            (self.depth, self.undecided) = (1, Some(span));
            lexer.seek(end - 1);
        }
        Ok(())
    }

    /// The word of the next node, if that has this tag.
    fn first_word_of(&self, lexer: &mut Lexer<'a>, tag: &str) -> Option<&'a str> {
        let label = (lexer.next_byte()? == b'(').then(|| lexer.open())?;
        lexer.next_byte();
        (lexer.bytes(label) == tag.as_bytes()).then(|| &self.text[lexer.atom().range()])
    }
}
