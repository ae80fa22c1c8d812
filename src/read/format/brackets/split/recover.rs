//! Judges, by layout, which text belongs to a broken tree and where the next tree starts.

use memchr::memchr_iter;

use super::{Halt, Item, LOOKAHEAD, Scan};
use crate::read::error::{FaultKind, Flaw};
use crate::read::format::brackets::between::line_length;
use crate::read::format::brackets::token::{ends_atom, opens_wrapped_tree, wrapper_of};
use crate::tree::Span;

impl Scan<'_> {
    /// Whether the tree here is one of its own by its looks, and not a piece of the one before.
    pub(super) fn looks_like_a_start(&self, id: Span, start: usize) -> bool {
        let (rest, cursor) = (&self.text[start..], &self.cursor);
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

    fn follows_close(&self, at: usize) -> bool {
        self.text[..at].trim_ascii_end().last().map_or(self.cursor.starts_after_close, |&byte| byte == b')')
    }

    /// The places in a text at which a `(` stands as far in as trees start.
    fn at_margin(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        let indent = self.cursor.indent.unwrap_or(0);
        memchr_iter(b'\n', text).map(move |at| at + 1 + indent).filter(|&at| text.get(at) == Some(&b'('))
    }

    /// Whether another wrapped tree begins a line inside this one: a `)` is missing, and a later surplus one hid it.
    pub(super) fn runs_on(&mut self, start: usize, end: usize) -> bool {
        let Some(wrapper) = &self.cursor.wrapper else { return false };
        let (tree, mut margin_inside) = (&self.text[start..end], false);
        let runs_on = self.at_margin(tree).any(|at| {
            margin_inside = true;
            self.follows_close(start + at) && opens_wrapped_tree(&tree[at..], wrapper)
        });
        if !runs_on {
            self.cursor.margin_inside = Some(margin_inside || self.cursor.margin_inside == Some(true));
        }
        runs_on
    }

    pub(super) fn stray(&mut self) -> Result<(), Halt> {
        let at = self.cursor.at;
        let rest = &self.text[at..];
        if self.cursor.recovering {
            let length = rest.iter().position(|byte| b"(\r\n".contains(byte)).unwrap_or(rest.len());
            self.pass_over(at + length);
            return Ok(());
        }
        let line = &rest[..line_length(rest)];
        let word = line.trim_ascii_end();
        if self.syntax.lone_words && self.cursor.line_is_blank && !word.iter().copied().any(ends_atom) {
            self.push(Span::new(at, at + word.len()), Span::default(), None);
            self.pass_over(at + line.len());
            return Ok(());
        }
        let closes_first = line.iter().find(|byte| b"()".contains(byte)) == Some(&b')');
        let kind = if rest[0] == b')' { FaultKind::SurplusClose } else { FaultKind::StrayText };
        // A `)` out here shows that what came before is only a part of its tree.
        let broken = self.items.get(self.held.1).copied().filter(|_| closes_first);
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
