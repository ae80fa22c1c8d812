//! Judges, by layout, which text belongs to a broken tree and where the next tree starts.

use memchr::memchr_iter;

use super::{Halt, Item, LOOKAHEAD, Scan};
use crate::read::error::{FaultKind, Flaw};
use crate::read::format::brackets::between::line_length;
use crate::read::format::brackets::token::{ends_atom, opens_wrapped_tree, wrapper_of};
use crate::tree::Span;

/// Whether the first bracket on the line with which a text starts is a `)`.
pub fn closes_first(text: &[u8]) -> bool {
    text.iter().find(|byte| b"()\r\n".contains(byte)) == Some(&b')')
}

/// Whether the first line of a text is one word, and not a code fence.
fn is_one_word(text: &[u8]) -> bool {
    !text.starts_with(b"```") && !text[..line_length(text)].trim_ascii_end().iter().copied().any(ends_atom)
}

impl Scan<'_> {
    /// Whether the tree here is one of its own by its looks, and not a piece of the one before.
    pub(super) fn looks_like_a_start(&self, id: Span, start: usize) -> bool {
        let (rest, cursor) = (&self.text[start..], &self.cursor);
        if cursor.follows_prose {
            return true;
        }
        let has_id = id.start < id.end;
        let at_margin = cursor.line_is_blank && (has_id || cursor.indent.is_none_or(|indent| self.column() <= indent));
        let Some(usual) = &cursor.wrapper else { return at_margin || !cursor.seen_a_tree };
        if !cursor.recovering {
            return at_margin || wrapper_of(rest) == Some(usual);
        }
        if !at_margin {
            return opens_wrapped_tree(rest, usual) && (cursor.line_is_blank || self.follows_close(start));
        }
        // Where the pieces of a tree stand at the margin too, only a wrapper tells a new one.
        let ahead = &rest[..rest.len().min(LOOKAHEAD)];
        let is_wrapped_later = || self.at_margin(ahead).any(|at| opens_wrapped_tree(&ahead[at..], usual));
        wrapper_of(rest).is_some() || !cursor.margin_inside.unwrap_or_else(is_wrapped_later)
    }

    pub(super) fn follows_close(&self, at: usize) -> bool {
        self.text[..at].trim_ascii_end().last().map_or(self.cursor.starts_after_close, |&byte| byte == b')')
    }

    /// The places in a text at which a `(` stands as far in as trees start.
    pub(super) fn at_margin(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        let indent = self.cursor.indent.unwrap_or(0);
        memchr_iter(b'\n', text).map(move |at| at + 1 + indent).filter(|&at| text.get(at) == Some(&b'('))
    }

    pub(super) fn stray(&mut self) -> Result<(), Halt> {
        let at = self.cursor.at;
        let rest = &self.text[at..];
        if self.syntax.repair && self.drop_surplus_bracket() {
            return Ok(());
        }
        let is_lone_word =
            self.syntax.lone_words && self.cursor.line_is_blank && !self.cursor.recovering && is_one_word(rest);
        if self.syntax.answers && !is_lone_word && self.is_prose(rest) {
            self.pass_over_prose();
            return Ok(());
        }
        if self.cursor.recovering {
            let length = rest.iter().position(|byte| b"(\r\n".contains(byte)).unwrap_or(rest.len());
            self.pass_over(at + length);
            return Ok(());
        }
        let line = &rest[..line_length(rest)];
        if is_lone_word {
            self.push(Span::new(at, at + line.trim_ascii_end().len()), Span::default(), None);
            self.pass_over(at + line.len());
            return Ok(());
        }
        let kind = if rest[0] == b')' { FaultKind::SurplusClose } else { FaultKind::StrayText };
        // A `)` out here shows that what came before is only a part of its tree.
        let broken = self.items.get(self.held.1).copied().filter(|_| closes_first(line));
        self.fault(at, kind.at(at)).inspect_err(|_| self.condemn(broken))?;
        self.condemn(broken);
        self.cursor.recovering = line.iter().any(|byte| b"()".contains(byte));
        self.pass_over(at + if self.cursor.recovering { 1 } else { line.len() });
        Ok(())
    }

    /// Joins the items from `first` on into the fault that was just found.
    fn condemn(&mut self, first: Option<Item>) {
        if let (Some(first), Some(&fault)) = (first, self.items.last()) {
            self.items.truncate(self.held.1);
            self.items.push(Item { text: Span { end: fault.text.end, ..first.text }, flaw: fault.flaw, ..first });
        }
    }

    pub(super) fn fault(&mut self, start: usize, flaw: Flaw) -> Result<(), Halt> {
        // The first line is enough for the parser to find a likelier cause, such as a bracket in a word.
        let first_line = line_length(&self.text[start..self.text.len().min(start + LOOKAHEAD)]);
        self.push(Span::new(start, start + first_line), Span::default(), Some(flaw));
        self.cursor.recovering = true;
        if flaw.kind == FaultKind::TooLarge && self.text[start] != b'(' && !self.syntax.label_first {
            self.pass_over(self.text.len());
        }
        if self.syntax.go_on { Ok(()) } else { Err(Halt::Fault) }
    }

    pub(super) fn pass_over(&mut self, to: usize) {
        self.advance(to);
        self.hold_from_here();
    }
}
