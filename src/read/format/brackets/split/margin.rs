//! Notices that a tree has swallowed the next one: a `)` is missing, and a later surplus one hid that.
//!
//! The sign is a line inside the tree that starts in column 1 just as the file's trees do. In a file without any
//! indentation the pieces of a tree start there too, so those are weighed against it.

use memchr::memchr2_iter;

use super::super::between::{Opening, line_length, opening};
use super::super::extent::closing;
use super::super::token::{Escapes, Lexer, is_space, label_over_bracket, opens_wrapped_tree};
use super::Scan;
use crate::tree::label_code;

/// The labels with which the file's latest trees have started.
#[derive(Clone, Copy, Debug)]
pub struct Roots([u64; 16]);

impl Roots {
    pub const NONE: Self = Self([0; 16]);

    fn code(label: &[u8]) -> u64 {
        let mut start = [0; 8];
        let length = label.len().min(start.len());
        start[..length].copy_from_slice(&label[..length]);
        label_code(&start, length)
    }

    fn has(&self, label: &[u8]) -> bool {
        self.0.contains(&Self::code(label))
    }

    pub fn add(&mut self, label: &[u8]) {
        if !is_aside(label) && !self.has(label) {
            self.0.rotate_right(1);
            self.0[0] = Self::code(label);
        }
    }
}

/// Nodes that annotators often leave in column 1.
fn is_aside(label: &[u8]) -> bool {
    matches!(label, b"ID" | b"CODE")
}

/// The label of the tree that begins at `start` and has its first bracket at `bracket`.
pub fn root_label(text: &[u8], start: usize, bracket: usize) -> &[u8] {
    if start < bracket {
        return &text[start..bracket];
    }
    let mut lexer = Lexer::new(&text[bracket..], Escapes::None);
    let label = lexer.open();
    lexer.bytes(label)
}

/// What a line inside a tree looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Indented,
    /// It starts as the file's trees do.
    Start,
    /// It is a whole phrase, so it could be a tree with a new label or a piece of this one.
    Phrase,
    /// It can only be a piece of a tree.
    Piece,
    /// It is blank, a comment or an id.
    Neutral,
}

/// Each line but the first, with its offset.
fn later_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    memchr2_iter(b'\n', b'\r', text).map(move |end| (end + 1, &text[end + 1..][..line_length(&text[end + 1..])]))
}

impl Scan<'_> {
    fn kind_of(&self, line: &[u8]) -> Line {
        if line.first().is_none_or(|&byte| is_space(byte)) {
            return if line.trim_ascii().is_empty() { Line::Neutral } else { Line::Indented };
        }
        let (start, bracket) = match opening(line, self.syntax.label_first) {
            Opening::Tree { start, bracket, .. } => (start, bracket),
            Opening::Stray if self.syntax.answers && !line.starts_with(b")") => return Line::Start,
            Opening::Stray => return Line::Piece,
            Opening::Filler(_) | Opening::EndlessBlock => return Line::Neutral,
        };
        let label = root_label(line, start, bracket);
        let is_over_bracket = start < bracket || label_over_bracket(&line[bracket..]).is_some();
        if self.cursor.roots.has(label)
            && (!label.is_empty() || is_over_bracket || line[bracket + 1..].trim_ascii().is_empty())
        {
            Line::Start
        } else if is_aside(label) {
            Line::Neutral
        } else if is_over_bracket && closing(line, bracket, self.syntax.escapes).is_some() {
            Line::Phrase
        } else {
            Line::Piece
        }
    }

    /// Whether the tree in this stretch of text holds the start of another.
    pub(super) fn runs_on(&mut self, start: usize, end: usize) -> bool {
        let tree = &self.text[start..end];
        let uses_column_one =
            memchr2_iter(b'\n', b'\r', tree).any(|at| tree.get(at + 1).is_some_and(|&byte| !is_space(byte)));
        if uses_column_one && self.has_start_in_column_one(tree) {
            self.cursor.suspect_until = end;
            return true;
        }
        let mut margin_inside = false;
        if let Some(wrapper) = &self.cursor.wrapper
            && (uses_column_one || self.cursor.indent > Some(0))
        {
            // A wrapper over a phrase is no piece of a tree, however the file is indented.
            for at in self.at_margin(tree) {
                if self.follows_close(start + at) && opens_wrapped_tree(&tree[at..], wrapper) {
                    return true;
                }
                margin_inside = true;
            }
        }
        self.cursor.margin_inside = Some(margin_inside || self.cursor.margin_inside == Some(true));
        false
    }

    fn has_start_in_column_one(&mut self, tree: &[u8]) -> bool {
        let (mut indented, mut unindented, mut starts, mut pieces) = (0, 0, 0, 0);
        let mut previous = &tree[..line_length(tree)];
        for (_, line) in later_lines(tree) {
            let kind = self.kind_of(line);
            match kind {
                Line::Neutral => continue,
                Line::Indented => indented += 1,
                Line::Start | Line::Phrase | Line::Piece => {
                    // A tree that only lacks a `)` still ends in one.
                    let goes_on = !previous.trim_ascii_end().ends_with(b")");
                    unindented += 1;
                    starts += usize::from(kind == Line::Start);
                    pieces += usize::from(kind == Line::Piece || goes_on);
                }
            }
            previous = line;
        }
        let lacks_indentation = indented * 4 < unindented;
        self.cursor.is_unindented |= lacks_indentation && (starts == 0 || pieces * 4 >= unindented);
        starts > 0 && !(lacks_indentation && self.cursor.is_unindented)
    }

    /// Where the next line that starts as a tree does begins, before `limit`.
    pub(super) fn next_start(&self, from: usize, limit: usize) -> Option<usize> {
        let found = later_lines(&self.text[from..limit]).find(|(_, line)| self.kind_of(line) == Line::Start);
        found.map(|(at, _)| from + at)
    }
}
