//! Tells from the start of a file how its trees are written, or that it holds something other than trees.

mod dialect;
mod foreign;
mod sample;

use std::sync::Arc;

use memchr::memmem;

use super::Style;
use super::between::{Opening, after_filler, opening};
use super::split::{Item, Syntax};
use super::token::{Escapes, Lexer};
use crate::read::error::FaultKind;
use crate::read::{Dialect, ReadOptions};
use crate::saved;
use crate::text::without_byte_order_mark;
use sample::Sample;

/// Why a file's trees cannot be read.
pub enum Refusal {
    /// It holds something else, which this names.
    Other(String),
    /// Its dialect must be named, for this reason.
    Unclear(&'static str),
}

/// The start of a file, and what a first scan found in it.
pub struct Head<'a> {
    pub text: &'a [u8],
    pub items: Vec<Item>,
    pub syntax: Syntax,
    /// Whether it is the whole file.
    pub is_whole: bool,
}

/// The syntax in which to look for a file's first trees, which may be before its dialect is known.
pub fn first_syntax(head: &[u8], options: &ReadOptions) -> Syntax {
    let syntax = match &options.dialect {
        Some(dialect) => Syntax::of(dialect, options),
        None => Syntax { escapes: escapes_in(head), label_first: starts_with_label(head), ..Syntax::asked_by(options) },
    };
    Syntax { go_on: true, keep_blank_lines: false, lone_words: false, ..syntax }
}

fn escapes_in(head: &[u8]) -> Escapes {
    let has = |mark: &str| memmem::find(head, mark.as_bytes()).is_some();
    if memchr::memchr(b'\\', head).is_some() && (has("ID-CORPUS") || has("(grm \\")) {
        Escapes::AfterBackslash
    } else if memmem::find_iter(head, "/SS").any(|at| matches!(head[..at].last(), Some(b'(' | b')'))) {
        Escapes::BeforeTag
    } else {
        Escapes::None
    }
}

/// Whether the first thing after comments is like `S(`, with a capital, which rules out most program text.
fn starts_with_label(head: &[u8]) -> bool {
    let mut text = after_filler(head);
    // A failed parse looks the same in every notation.
    while let Some(rest) = text.strip_prefix(b"(())") {
        text = after_filler(rest);
    }
    matches!(opening(text, true), Opening::Tree { start, bracket, .. } if start < bracket && text[start].is_ascii_uppercase())
}

impl Head<'_> {
    fn is_sound(&self) -> bool {
        !self.items.is_empty() && self.items.iter().take(2).all(|item| item.flaw.is_none())
    }

    /// What the file holds, if its first items are broken for a reason that has a name.
    pub fn other_content(&self) -> Option<String> {
        if self.is_sound() {
            return None;
        }
        let start = &self.text[..self.text.len().min(64 << 10)];
        if let Some(kind) = saved::kind_named_in(start) {
            return Some(format!("it is a saved {kind}"));
        }
        if let Some(name) = foreign::name_of(start) {
            return Some(format!("it is {name}"));
        }
        let is_binary = start.contains(&0) && self.items.first().is_none_or(|item| item.flaw.is_some());
        is_binary.then(|| "it is binary, or UTF-16 without a byte-order mark (--encoding utf-16le)".to_owned())
    }

    /// Whether the first item is a tree, sound or not, and not prose such as `(c) 2001`.
    pub fn opens_with_tree(&self) -> bool {
        let is_stray = |item: &Item| item.flaw.is_some_and(|flaw| flaw.kind == FaultKind::StrayText);
        let [first, rest @ ..] = &self.items[..] else { return false };
        let is_aside = !self.text[first.text.range()][1..].contains(&b'(') && rest.first().is_some_and(is_stray);
        !is_stray(first) && !is_aside
    }

    /// The dialect, unless the options name one, and how this file uses it.
    pub fn recognise(&self, options: &ReadOptions, is_psd: bool) -> Result<(Arc<Dialect>, Style), Refusal> {
        let other = |name: &str| Refusal::Other(format!("it is {name}"));
        let sample = Sample::new(self.text, &self.items, self.syntax.escapes);
        if let Some(name) = foreign::name_of(self.doubtful_text(&sample)) {
            return Err(other(name));
        }
        if self.items.windows(2).take(100).any(|pair| self.are_ranked_parses(&pair[0], &pair[1])) {
            return Err(other(foreign::N_BEST));
        }
        let dialect = match &options.dialect {
            Some(dialect) => dialect.clone(),
            None if sample.has_slash_categories() => return Err(other(foreign::CCG)),
            None => {
                let name = match self.syntax {
                    Syntax { label_first: true, .. } if options.symbols.is_empty() => self.sequence(),
                    Syntax { label_first: true, .. } => Ok("sequence"),
                    Syntax { escapes: Escapes::BeforeTag, .. } => Ok("sejong"),
                    _ => sample.dialect(is_psd),
                };
                Dialect::built_in(name.map_err(Refusal::Unclear)?).expect("only built-in dialects are recognised")
            }
        };
        let word_ends_at = dialect.word_ends_at.filter(|&mark| sample.has_lemmas_after(mark));
        Ok((dialect, Style { word_ends_at, has_ids: sample.has_ids, is_square: false }))
    }

    /// As much of the start as could be another notation. Most files are plain from their first byte, and are spared
    /// the table.
    fn doubtful_text(&self, sample: &Sample) -> &[u8] {
        let start_of =
            |index: usize| self.items.get(index).map_or(self.text.len(), |item| item.text.start as usize + 1);
        let preface = self.text[..start_of(0).saturating_sub(1)].trim_ascii();
        let is_odd = self.syntax.label_first || (sample.is_odd && !sample.is_greynir());
        if is_odd || !without_byte_order_mark(preface).is_empty() {
            &self.text[..start_of(if is_odd { 3 } else { 1 }).min(self.text.len())]
        } else {
            &[]
        }
    }

    /// In `sequence`, spaces part the children. With commas or quotes it is some program's notation.
    fn sequence(&self) -> Result<&'static str, &'static str> {
        let is_punctuated = |item: &Item| {
            let text = &self.text[item.text.range()];
            text.windows(2)
                .any(|pair| matches!(pair, b"('" | b"(\"" | b")," | b")|" | b"([" | [b'a'..=b'z' | b'A'..=b'Z', b',' | b'=']))
        };
        let sample = &self.items[..self.items.len().min(100)];
        if sample.iter().filter(|item| is_punctuated(item)).count() * 2 > sample.len() {
            return Err(
                "its labels stand before their brackets, as in sequence, but more than spaces part the children",
            );
        }
        Ok("sequence")
    }

    /// Whether two trees have log probabilities for ids, and the same words.
    fn are_ranked_parses(&self, first: &Item, second: &Item) -> bool {
        let has_score = |item: &Item| matches!(self.text[item.id.range()], [b'-', b'0'..=b'9', ..]);
        has_score(first) && has_score(second) && self.words_of(first) == self.words_of(second)
    }

    fn words_of(&self, item: &Item) -> Vec<&[u8]> {
        let (mut lexer, mut words) = (Lexer::new(&self.text[item.text.range()], Escapes::None), Vec::new());
        while let Some(byte) = lexer.next_byte() {
            match byte {
                b'(' => _ = lexer.open(),
                b')' => lexer.bump(),
                _ => {
                    let word = lexer.atom();
                    words.push(lexer.bytes(word));
                }
            }
        }
        words
    }
}
