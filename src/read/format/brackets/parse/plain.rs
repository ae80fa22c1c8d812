//! The quick way through most of a treebank: `(LABEL (`, `(TAG word)` and `)`, well inside a tree.
//! It stops before anything else, which the general parser then takes.

use super::Parser;
use crate::read::error::Flaw;
use crate::read::format::brackets::token::{Lexer, ends_atom};
use crate::tree::{Kind, Span, label_code};

const CODE: u64 = label_code(b"CODE    ", 4);
const NONE: u64 = label_code(b"-NONE-  ", 6);
const EMPTY: u64 = label_code(b"        ", 0);

impl<'a> Parser<'a> {
    /// Takes plain nodes for as long as they come, and says whether there was any.
    pub(super) fn take_plain_nodes(&mut self, lexer: &mut Lexer<'a>) -> Result<bool, Flaw> {
        if self.depth < 2 || self.code_depth != usize::MAX || !self.words.is_empty() {
            return Ok(false);
        }
        let (text, dialect, start) = (self.text.as_bytes(), self.rules.dialect, lexer.offset());
        let code_of = |label: Span| {
            Some(label_code(text[label.start as usize..].first_chunk()?, (label.end - label.start) as usize))
        };
        let wrapper = self.wrapper.and_then(code_of).unwrap_or(EMPTY);
        let (mut ahead, mut done) = (Lexer::new(text, false), start);
        ahead.seek(start);
        while self.depth > 1 {
            match ahead.next_byte() {
                Some(b'(') => {
                    ahead.bump();
                    let label = ahead.atom();
                    let Some(code) =
                        code_of(label).filter(|&code| (code != CODE) & (code != EMPTY) & (code != wrapper))
                    else {
                        break;
                    };
                    if self.undecided.is_some() {
                        self.become_phrase();
                    }
                    if ahead.next_byte() == Some(b'(') {
                        if text.get(ahead.offset() + 1).is_none_or(|&byte| ends_atom(byte)) {
                            break;
                        }
                        self.builder.open_span(label);
                        self.depth += 1;
                    } else {
                        let word = ahead.atom();
                        if word.start == word.end || !ahead.closes() {
                            break;
                        }
                        self.seen_a_word = true;
                        if (code == NONE) | dialect.may_be_null(text[word.start as usize]) {
                            self.tagged_leaf(label, word)?;
                        } else {
                            self.builder.leaf_span(label, word, Kind::Word);
                        }
                    }
                }
                _ if ahead.closes() => {
                    self.close_phrase();
                    self.depth -= 1;
                }
                _ => break,
            }
            done = ahead.offset();
        }
        lexer.seek(done);
        Ok(done > start)
    }
}
