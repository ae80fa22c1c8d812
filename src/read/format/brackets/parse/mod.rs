//! Parses one tree in round brackets, and leaves out what is no part of the sentence as it goes.
//!
//! The builder is the only stack, so depth costs nothing. A node is not given to it until its second
//! item shows whether it is a leaf or a phrase.

mod plain;

use super::extent::closing;
use super::token::{Lexer, opens_wrapped_tree};
use crate::read::error::{FaultKind, Flaw};
use crate::read::{Dialect, Notation, ReadOptions, Tally};
use crate::tree::{Kind, Span, TreeBuilder, is_wrapper_label};

/// How trees are to be parsed.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub dialect: &'a Dialect,
    /// The dialect was recognised, so the marks of another one are a fault.
    pub guessed: bool,
    pub keep_silent: bool,
    /// Whether the dialect is one that [`plain`] knows.
    is_plain: bool,
}

impl<'a> Rules<'a> {
    pub fn new(dialect: &'a Dialect, options: &ReadOptions) -> Self {
        Self {
            dialect,
            guessed: options.dialect.is_none(),
            keep_silent: options.cleaning.keep_silent,
            is_plain: dialect.notation == Notation::Tagged && dialect.ignored_nodes.is_empty() && !dialect.escapes,
        }
    }
}

/// Parses `text` into `builder`, and says whether it is a failed parse. `words` is only room to work in.
pub fn parse(
    text: &str,
    rules: Rules,
    builder: &mut TreeBuilder,
    words: &mut Vec<Span>,
    tally: &mut Tally,
) -> Result<bool, Flaw> {
    builder.start_in(text, rules.dialect.separators);
    words.clear();
    let mut parser = Parser {
        text,
        rules,
        builder,
        words,
        tally,
        depth: 0,
        wrapper: None,
        undecided: None,
        lost_a_child: false,
        code_depth: usize::MAX,
        seen_a_word: false,
        empty_brackets: false,
        bracket_as_word: None,
    };
    parser.run()?;
    match parser.bracket_as_word {
        Some(at) if parser.seen_a_word => Err(FaultKind::BracketInWord.at(at)),
        _ => Ok(parser.empty_brackets && !parser.seen_a_word),
    }
}

struct Parser<'a> {
    text: &'a str,
    rules: Rules<'a>,
    builder: &'a mut TreeBuilder,
    /// The words of the innermost node that are not yet placed.
    words: &'a mut Vec<Span>,
    tally: &'a mut Tally,
    depth: usize,
    wrapper: Option<Span>,
    /// The label of the innermost node, while that may still turn out to be a leaf.
    undecided: Option<Span>,
    lost_a_child: bool,
    /// The depth of the `CODE` node whose leaves are being kept as silent ones.
    code_depth: usize,
    seen_a_word: bool,
    empty_brackets: bool,
    /// The place of `(TAG ()`, which is a failed parse if the tree has no words, and else a `(` meant as a word.
    bracket_as_word: Option<usize>,
}

impl<'a> Parser<'a> {
    fn run(&mut self) -> Result<(), Flaw> {
        let mut lexer = Lexer::new(self.text.as_bytes(), self.rules.dialect.escapes);
        let labelled = self.rules.dialect.notation != Notation::Unlabelled;
        while let Some(byte) = lexer.next_byte() {
            match byte {
                b'(' if self.rules.is_plain && self.take_plain_nodes(&mut lexer)? => {}
                b'(' => self.open(&mut lexer, labelled)?,
                b')' => {
                    lexer.bump();
                    self.close()?;
                    if self.depth == 0 {
                        return Ok(());
                    }
                    if labelled && !lexer.at_token_end() {
                        return Err(FaultKind::BracketInWord.at(lexer.offset() - 1));
                    }
                }
                _ => {
                    self.words.push(lexer.atom());
                    self.seen_a_word = true;
                    if labelled && lexer.peek() == Some(b'(') {
                        return Err(FaultKind::BracketInWord.at(lexer.offset()));
                    }
                }
            }
        }
        Err(FaultKind::Unclosed.at(0))
    }

    #[inline]
    fn open(&mut self, lexer: &mut Lexer<'a>, labelled: bool) -> Result<(), Flaw> {
        let at = lexer.offset();
        let mut span = Span::default();
        if labelled {
            span = lexer.open();
        } else {
            lexer.bump();
        }
        let label = lexer.bytes(span);
        if self.depth <= 1 || self.is_special(label) {
            return self.open_special(lexer, at, span);
        }
        self.descend(span);
        Ok(())
    }

    /// A quick test that lets most nodes pass by [`Parser::open_special`].
    #[inline]
    fn is_special(&self, label: &[u8]) -> bool {
        label == b"CODE" || is_wrapper_label(label) || !self.rules.dialect.ignored_nodes.is_empty()
    }

    #[inline]
    fn descend(&mut self, label: Span) {
        self.become_phrase();
        (self.undecided, self.lost_a_child) = (Some(label), false);
        self.depth += 1;
    }

    fn open_special(&mut self, lexer: &mut Lexer<'a>, at: usize, span: Span) -> Result<(), Flaw> {
        let (label, dialect) = (lexer.bytes(span), self.rules.dialect);
        let in_wrapper = self.in_wrapper();
        let is_id = in_wrapper && label == b"ID";
        if in_wrapper && self.rules.guessed {
            let greynir_mark = label == b"META" && self.first_word_of(&mut lexer.clone(), "ID-CORPUS").is_some();
            if (is_id && ["penn", "greynir"].contains(&dialect.name())) || (greynir_mark && dialect.name() != "greynir")
            {
                return Err(FaultKind::OtherDialect.at(at));
            }
        }
        if is_id
            || (in_wrapper && matches!(label, b"METADATA" | b"VERSION"))
            || (label == b"CODE" && !self.rules.keep_silent)
            || dialect.ignored_nodes.iter().any(|ignored| ignored.as_bytes() == label)
        {
            let end = closing(self.text.as_bytes(), at, dialect.escapes).ok_or(FaultKind::Unclosed.at(0))?;
            if is_id {
                self.builder.set_id(self.text[lexer.offset()..end - 1].trim_ascii());
            } else {
                self.tally.ignored_nodes += 1;
                if let Some(id) = in_wrapper.then(|| self.first_word_of(lexer, "ID-CORPUS")).flatten() {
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
            return Ok(());
        }
        if self.depth == 0 && is_wrapper_label(label) {
            self.wrapper = Some(span);
            self.builder.set_wrapper_label(span);
        } else if self.wrapper.is_some_and(|wrapper| lexer.bytes(wrapper) == label)
            && self.seen_a_word
            && dialect.notation != Notation::Unlabelled
            && opens_wrapped_tree(&self.text.as_bytes()[at..], label)
        {
            return Err(FaultKind::RunsOn.at(0));
        }
        if label.is_empty() && lexer.next_byte() == Some(b')') {
            self.empty_brackets = true;
            if self.undecided.is_some_and(|parent| parent.start < parent.end) && self.words.is_empty() {
                self.bracket_as_word = self.bracket_as_word.or(Some(at));
            }
        }
        self.descend(span);
        if label == b"CODE" {
            self.code_depth = self.code_depth.min(self.depth);
        }
        Ok(())
    }

    /// The word of the next node, if that has this tag.
    fn first_word_of(&self, lexer: &mut Lexer<'a>, tag: &str) -> Option<&'a str> {
        let label = (lexer.next_byte()? == b'(').then(|| lexer.open())?;
        lexer.next_byte();
        (lexer.bytes(label) == tag.as_bytes()).then(|| &self.text[lexer.atom().range()])
    }

    fn in_wrapper(&self) -> bool {
        self.depth == 1 && self.wrapper.is_some()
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

    #[inline(never)]
    fn place_bare_words(&mut self, parent: Span) {
        for index in 0..self.words.len() {
            let word = self.words[index];
            let null = self.is_null(parent, word);
            self.tally.bare_words += u64::from(!null && self.rules.dialect.notation == Notation::Tagged);
            self.leaf(Span::default(), word, null);
        }
        self.words.clear();
    }

    #[inline]
    fn close(&mut self) -> Result<(), Flaw> {
        match (self.undecided, &self.words[..]) {
            (Some(tag), &[first, ..]) if self.rules.dialect.notation == Notation::Tagged => {
                let word = if self.words.len() == 1 { first } else { self.join_words() };
                self.tagged_leaf(tag, word)?;
                self.words.clear();
                self.undecided = None;
            }
            (Some(label), []) => {
                let counts = !self.lost_a_child && !self.in_wrapper() && (label.start < label.end || self.seen_a_word);
                self.tally.childless_nodes += u64::from(counts);
                self.undecided = None;
            }
            _ => {
                self.become_phrase();
                if !self.in_wrapper() {
                    self.close_phrase();
                }
            }
        }
        if self.depth == self.code_depth {
            self.code_depth = usize::MAX;
        }
        self.depth -= 1;
        Ok(())
    }

    #[inline(always)]
    fn close_phrase(&mut self) {
        if !self.builder.close() && self.seen_a_word {
            self.tally.emptied_phrases += 1;
        }
    }

    fn tagged_leaf(&mut self, tag: Span, word: Span) -> Result<(), Flaw> {
        if self.rules.guessed && self.is_none_tag(tag) && self.rules.dialect.name() == "corpussearch" {
            return Err(FaultKind::OtherDialect.at(tag.start as usize));
        }
        self.leaf(tag, word, self.is_null(tag, word));
        Ok(())
    }

    /// Several tokens under one tag are one word, with single spaces whatever the layout was.
    #[inline(never)]
    fn join_words(&mut self) -> Span {
        self.tally.joined_leaves += 1;
        let words: Vec<&str> = self.words.iter().map(|word| &self.text[word.range()]).collect();
        self.builder.store(&words.join(" "))
    }

    #[inline(never)]
    fn unescaped(&mut self, word: Span) -> Span {
        let text = self.builder.text(word);
        if !text.contains('\\') {
            return word;
        }
        self.builder.store(&text.replace("\\(", "(").replace("\\)", ")"))
    }

    #[inline]
    fn is_none_tag(&self, tag: Span) -> bool {
        &self.text.as_bytes()[tag.range()] == b"-NONE-"
    }

    #[inline]
    fn is_null(&self, tag: Span, word: Span) -> bool {
        let (dialect, word) = (self.rules.dialect, self.builder.text(word));
        dialect.may_be_null(self.text.as_bytes()[tag.start as usize], word.as_bytes()[0])
            && dialect.is_null(&self.text[tag.range()], word)
    }

    #[inline]
    fn leaf(&mut self, tag: Span, mut word: Span, null: bool) {
        self.tally.nulls += u64::from(null);
        if null && !self.rules.keep_silent {
            return;
        }
        if self.rules.dialect.escapes {
            word = self.unescaped(word);
        }
        let silent = null || self.depth >= self.code_depth;
        self.builder.leaf_span(tag, word, if silent { Kind::Silent } else { Kind::Word });
    }
}
