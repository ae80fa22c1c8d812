//! Parses one tree in round brackets, and leaves out what is no part of the sentence as it goes.
//!
//! The builder is the only stack, so depth costs nothing. A node is not given to it until its second
//! item shows whether it is a leaf or a phrase.

mod bitmap;
mod plain;
mod special;
mod words;

pub use bitmap::Bitmap;

use super::token::{Escapes, Lexer};
use super::{Style, square};
use crate::read::error::{FaultKind, Flaw};
use crate::read::format::Room;
use crate::read::{Dialect, Notation, ReadOptions, Tally};
use crate::tree::{Span, TreeBuilder};

/// How trees are to be parsed.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    dialect: &'a Dialect,
    style: Style,
    escapes: Escapes,
    /// The dialect was recognised, so the marks of another one are a fault.
    guessed: bool,
    /// Whether null elements, and the leaves of `CODE` nodes, stay as silent leaves.
    keeps_nulls: bool,
    keeps_code: bool,
    /// Whether the dialect is one that [`plain`] knows.
    is_plain: bool,
    /// Whether the end of the text closes what is still open.
    pub closes_at_end: bool,
}

impl<'a> Rules<'a> {
    pub fn new(dialect: &'a Dialect, style: Style, options: &ReadOptions) -> Self {
        let escapes = Escapes::of(dialect);
        let has_plain_leaves = dialect.notation == Notation::Tagged && !dialect.words_in_brackets;
        Self {
            dialect,
            style,
            escapes,
            guessed: options.dialect.is_none(),
            keeps_nulls: options.cleaning.keep_silent || options.cleaning.keep_nulls,
            keeps_code: options.cleaning.keep_silent,
            is_plain: has_plain_leaves
                && dialect.ignored_nodes.is_empty()
                && escapes == Escapes::None
                && !style.is_square,
            closes_at_end: false,
        }
    }
}

/// What a parse found, beside the tree in the builder.
#[derive(Debug, Default)]
pub struct Found {
    /// The text is a failed parse, such as `(())`.
    pub is_failed: bool,
    /// The place of the first node that went for having no child.
    pub first_childless: Option<usize>,
}

/// Parses `text` into the room's builder.
pub fn parse(text: &str, rules: Rules, room: &mut Room, tally: &mut Tally) -> Result<Found, Flaw> {
    if rules.style.is_square {
        room.builder.start_in(&square::exchanged(text), rules.dialect.separators);
    } else {
        room.builder.start_in(text, rules.dialect.separators);
    }
    room.words.clear();
    if rules.is_plain {
        room.bitmap.trace(text.as_bytes());
    }
    let before = *tally;
    let mut parser = Parser {
        text,
        rules,
        bitmap: &room.bitmap,
        builder: &mut room.builder,
        words: &mut room.words,
        tally,
        depth: 0,
        wrapper: None,
        wrappers: 0,
        undecided: None,
        lost_a_child: false,
        code_depth: usize::MAX,
        seen_a_word: false,
        empty_brackets: false,
        bracket_as_word: None,
        first_childless: None,
        words_without_lemma: 0,
    };
    parser.run()?;
    if let Some(at) = parser.bracket_as_word.filter(|_| parser.seen_a_word) {
        return Err(FaultKind::BracketInWord.at(at));
    }
    let found =
        Found { is_failed: parser.empty_brackets && !parser.seen_a_word, first_childless: parser.first_childless };
    // The file's first trees had lemmas, but it may be several files in one.
    let lacking = parser.words_without_lemma;
    if lacking > 0 && room.builder.finish().is_some_and(|tree| lacking * 2 > tree.leaf_count()) {
        *tally = before;
        return parse(text, Rules { style: Style { word_ends_at: None, ..rules.style }, ..rules }, room, tally);
    }
    Ok(found)
}

struct Parser<'a> {
    text: &'a str,
    rules: Rules<'a>,
    /// Only for a plain dialect.
    bitmap: &'a Bitmap,
    builder: &'a mut TreeBuilder,
    /// The words of the innermost node that are not yet placed.
    words: &'a mut Vec<Span>,
    tally: &'a mut Tally,
    depth: usize,
    /// The label of the outermost wrapper, and how many wrappers are open.
    wrapper: Option<Span>,
    wrappers: usize,
    /// The label of the innermost node, while that may still turn out to be a leaf.
    undecided: Option<Span>,
    lost_a_child: bool,
    /// The depth of the `CODE` node whose leaves are being kept as silent ones.
    code_depth: usize,
    seen_a_word: bool,
    empty_brackets: bool,
    /// The place of `(TAG ()`, which is a failed parse if the tree has no words, and else a `(` meant as a word.
    bracket_as_word: Option<usize>,
    first_childless: Option<usize>,
    words_without_lemma: usize,
}

impl<'a> Parser<'a> {
    fn run(&mut self) -> Result<(), Flaw> {
        let mut lexer = Lexer::new(self.text.as_bytes(), self.rules.escapes);
        let has_labels = self.rules.dialect.notation != Notation::Unlabelled;
        while let Some(byte) = lexer.next_byte() {
            match byte {
                b'(' if self.rules.is_plain && self.take_plain_nodes(&mut lexer)? => {}
                b'(' if self.rules.dialect.words_in_brackets
                    && self.depth > 0
                    && self.take_word_in_brackets(&mut lexer) => {}
                b'(' if !lexer.at_escaped_bracket() => self.open(&mut lexer, has_labels)?,
                b')' if !lexer.at_escaped_bracket() => {
                    lexer.bump();
                    self.close()?;
                    if self.depth == 0 {
                        return Ok(());
                    }
                    if has_labels && !lexer.at_token_end() && !lexer.skip_wide_space() {
                        return Err(FaultKind::BracketInWord.at(lexer.offset() - 1));
                    }
                }
                _ => {
                    let word = lexer.atom();
                    self.words.push(word);
                    self.seen_a_word = true;
                    if has_labels && lexer.peek() == Some(b'(') && !lexer.is_wide_space(word) {
                        return Err(FaultKind::BracketInWord.at(lexer.offset()));
                    }
                }
            }
        }
        if !self.rules.closes_at_end {
            return Err(FaultKind::Unclosed.at(0));
        }
        while self.depth > 0 {
            self.close()?;
        }
        Ok(())
    }

    #[inline]
    fn open(&mut self, lexer: &mut Lexer<'a>, has_labels: bool) -> Result<(), Flaw> {
        let at = lexer.offset();
        let mut label = Span::default();
        if has_labels {
            label = lexer.open();
        } else {
            lexer.bump();
        }
        // LaTeX's qtree writes a dot before each label.
        if self.rules.style.is_square && matches!(lexer.bytes(label), [b'.', b'A'..=b'Z' | b'a'..=b'z', ..]) {
            label.start += 1;
        }
        if self.may_be_special(lexer.bytes(label)) {
            return self.open_special(lexer, at, label);
        }
        self.descend(label);
        Ok(())
    }

    #[inline]
    fn descend(&mut self, label: Span) {
        self.become_phrase();
        (self.undecided, self.lost_a_child) = (Some(label), false);
        self.depth += 1;
    }

    /// The innermost node is a phrase, so each of its words is a leaf without a tag.
    #[inline]
    fn become_phrase(&mut self) {
        let label = self.undecided.take();
        if let Some(label) = label
            && !self.in_wrapper()
        {
            self.builder.open_span(label);
        }
        if !self.words.is_empty() {
            self.place_bare_words(label.unwrap_or_default());
        }
    }

    #[inline]
    fn close(&mut self) -> Result<(), Flaw> {
        let dialect = self.rules.dialect;
        let is_one_leaf = dialect.notation == Notation::Tagged && (self.words.len() == 1 || !dialect.words_in_brackets);
        match self.undecided {
            Some(label) if self.words.is_empty() => {
                if !self.lost_a_child && !self.in_wrapper() {
                    self.childless_node(label);
                }
            }
            Some(tag) if is_one_leaf => {
                let word = self.joined_words(0);
                self.tagged_leaf(tag, word)?;
                self.words.clear();
            }
            _ => {
                self.become_phrase();
                if !self.in_wrapper() {
                    self.close_phrase();
                }
            }
        }
        self.undecided = None;
        if self.depth == self.code_depth {
            self.code_depth = usize::MAX;
        }
        self.depth -= 1;
        self.wrappers = self.wrappers.min(self.depth);
        Ok(())
    }

    #[inline(always)]
    fn close_phrase(&mut self) {
        if !self.builder.close() && self.seen_a_word {
            self.tally.emptied_phrases += 1;
        }
    }
}
