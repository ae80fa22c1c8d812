//! What language models write around their trees, and how they miscount the brackets at a tree's end.

use memchr::{memchr_iter, memrchr};

use super::super::between::{is_phrase_at, line_length};
use super::super::extent::closing;
use super::super::token::Lexer;
use super::recover::closes_first;
use super::{Halt, LOOKAHEAD, Scan};
use crate::tree::Span;

impl Scan<'_> {
    /// Whether the text here, which is no tree, is prose and not the rest of a tree that closed early.
    pub(super) fn is_prose(&self, line: &[u8]) -> bool {
        let begins_line = self.cursor.line_is_blank && self.column() == 0;
        !line.starts_with(b")") && (begins_line || !(closes_first(line) || self.cursor.recovering))
    }

    /// Whether the bracket here opens a remark, `(Note: ..)`, and not a tree.
    pub(super) fn is_remark(&self, bracket: usize) -> bool {
        let ahead = &self.text[bracket..self.text.len().min(bracket + LOOKAHEAD)];
        let Some(end) = closing(ahead, 0, self.syntax.escapes) else { return false };
        let mut lexer = Lexer::new(ahead, self.syntax.escapes);
        let label = lexer.open();
        self.syntax.has_wrappers
            && !ahead[1..end].contains(&b'(')
            && lexer.bytes(label).iter().any(u8::is_ascii_lowercase)
    }

    /// Passes over the rest of the line, or up to a tree on it.
    pub(super) fn pass_over_prose(&mut self) {
        let (at, rest) = (self.cursor.at, &self.text[self.cursor.at..]);
        let line = &rest[..line_length(rest)];
        // A phrase in the middle of a sentence is only mentioned.
        let is_mentioned = |bracket: usize| {
            let follows_word = line[..bracket].trim_ascii_end().last().is_some_and(u8::is_ascii_alphabetic);
            let end = closing(line, bracket, self.syntax.escapes);
            follows_word && end.is_some_and(|end| line[end..].iter().any(u8::is_ascii_alphabetic))
        };
        let first_phrase = memchr_iter(b'(', line).find(|&bracket| is_phrase_at(&rest[bracket..]));
        let tree = first_phrase.filter(|&bracket| bracket > 0 && !is_mentioned(bracket));
        self.advance(at + tree.unwrap_or(line.len()));
        self.cursor.passed.prose_lines += 1;
        self.cursor.follows_prose = tree.is_some();
    }

    /// Drops the `)` here if it follows a whole tree.
    pub(super) fn drop_surplus_bracket(&mut self) -> bool {
        let at = self.cursor.at;
        if self.text[at] != b')' || !self.follows_close(at) {
            return false;
        }
        let [tree] = &mut self.items[self.held.1..] else { return false };
        if tree.flaw.is_some() {
            return false;
        }
        tree.is_repaired = true;
        self.advance(at + 1);
        true
    }

    /// Takes an unclosed tree as far as the next one, and leaves it to the parser to close.
    pub(super) fn take_unclosed(&mut self, id: Span, start: usize) -> Result<(), Halt> {
        let limit = match self.next_start(start, self.text.len()) {
            Some(next) => next,
            None if self.may_grow(start) => return Err(Halt::Starved),
            None => self.text.len(),
        };
        // The tree ends with its last `)`, unless it was cut off in the middle of a node.
        let text = &self.text[start..limit];
        let mut length = memrchr(b')', text).map_or(0, |at| at + 1);
        if text[length..].contains(&b'(') {
            length = text.trim_ascii_end().len();
        }
        self.push(Span::new(start, start + length), id, None).is_repaired = true;
        self.advance(start + length);
        Ok(())
    }
}
