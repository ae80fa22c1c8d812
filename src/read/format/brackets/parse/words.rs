//! From the tokens under a node to leaves: which of them are words, and which part of each is the word.

use super::super::can_have_lemma;
use super::super::extent::{BLOCK, mask};
use super::super::token::{Escapes, Lexer};
use super::Parser;
use crate::read::Notation;
use crate::read::dialect::is_bracket_word;
use crate::read::error::{FaultKind, Flaw};
use crate::tree::{Kind, Span};

impl<'a> Parser<'a> {
    /// Makes a leaf without a tag of each word of a phrase.
    #[inline(never)]
    pub(super) fn place_bare_words(&mut self, parent: Span) {
        for index in 0..self.words.len() {
            let word = self.words[index];
            // Text copied from a web page is indented with spaces other than ASCII's.
            if self.builder.text(word).trim_start().is_empty() {
                continue;
            }
            let is_null = self.is_null(parent, word);
            self.tally.bare_words += u64::from(!is_null && self.rules.dialect.notation == Notation::Tagged);
            self.leaf(Span::default(), word, is_null);
        }
        self.words.clear();
    }

    /// Takes `(word)` or `(several tokens)` for one word, if that is what comes next.
    pub(super) fn take_word_in_brackets(&mut self, lexer: &mut Lexer<'a>) -> bool {
        let (mut ahead, first) = (*lexer, self.words.len());
        ahead.bump();
        while ahead.next_byte().is_some_and(|byte| byte != b'(' && byte != b')') {
            self.words.push(ahead.atom());
        }
        let is_word = self.words.len() > first && ahead.closes();
        let word = is_word.then(|| self.joined_words(first));
        self.words.truncate(first);
        if let Some(word) = word {
            self.words.push(word);
            self.seen_a_word = true;
            *lexer = ahead;
        }
        is_word
    }

    /// The waiting words from the `first` on as one word, with single spaces whatever the layout was.
    #[inline]
    pub(super) fn joined_words(&mut self, first: usize) -> Span {
        if let [word] = self.words[first..] {
            return word;
        }
        self.tally.joined_leaves += u64::from(!self.rules.dialect.morphemes);
        let words: Vec<&str> = self.words[first..].iter().map(|&word| self.builder.text(word)).collect();
        let joined = words.join(" ");
        self.builder.store(&joined)
    }

    /// A node with a label alone is a mark, as in `(.)`, or a null element. Anything else goes, and is counted.
    pub(super) fn childless_node(&mut self, label: Span) {
        let text = self.builder.text(label);
        let is_mark = is_bracket_word(text) || !(text.is_empty() || text.contains(char::is_alphanumeric));
        if text == "*" || (text.starts_with('*') && self.is_null(label, label)) {
            self.leaf(label, label, true);
        } else if is_mark {
            self.seen_a_word = true;
            self.leaf(label, label, false);
        } else if !text.is_empty() || self.seen_a_word {
            self.tally.childless_nodes += 1;
            self.first_childless.get_or_insert(label.start as usize);
        }
    }

    pub(super) fn tagged_leaf(&mut self, tag: Span, word: Span) -> Result<(), Flaw> {
        let is_null = self.is_null(tag, word);
        if is_null
            && self.rules.guessed
            && self.builder.text(tag) == "-NONE-"
            && self.rules.dialect.name() == "corpussearch"
        {
            return Err(FaultKind::OtherDialect.at(tag.start as usize));
        }
        self.leaf(tag, word, is_null);
        Ok(())
    }

    #[inline]
    fn is_null(&self, tag: Span, word: Span) -> bool {
        let (dialect, word) = (self.rules.dialect, self.builder.text(word));
        dialect.may_be_null(self.text.as_bytes()[tag.start as usize], word.as_bytes()[0])
            && dialect.is_null(self.builder.text(tag), word)
    }

    #[inline]
    fn leaf(&mut self, tag: Span, mut word: Span, is_null: bool) {
        if is_null {
            self.tally.nulls += 1;
            if self.rules.keeps_nulls {
                self.builder.leaf_span(tag, word, Kind::Silent);
            }
            return;
        }
        if self.rules.escapes == Escapes::AfterBackslash {
            word = self.unescaped(word);
        }
        if self.depth >= self.code_depth {
            self.builder.leaf_span(tag, word, Kind::Silent);
        } else {
            word = self.without_lemma(tag, word);
            self.builder.leaf_span(tag, word, Kind::Word);
        }
    }

    /// The word alone, in a file that joins a lemma to each. The empty word of a phrase stays empty.
    #[inline(always)]
    pub(super) fn without_lemma(&mut self, tag: Span, mut word: Span) -> Span {
        if let Some(mark) = self.rules.style.word_ends_at {
            word.end = word.start + self.length_without_lemma(tag, word, mark) as u32;
        }
        word
    }

    #[inline(always)]
    fn length_without_lemma(&mut self, tag: Span, word: Span, mark: u8) -> usize {
        // Nearly always a word is short and has the mark once, which can be seen without a loop.
        let length = word.range().len();
        let block = self.text.as_bytes().get(word.start as usize..).and_then(|rest| rest.first_chunk());
        if let Some(block) = block.filter(|_| length < BLOCK) {
            let inner_bytes = ((1 << length) - 1) >> 1 & !1;
            let marks = mask(block, mark) & inner_bytes | u32::from(length == 0);
            if marks.is_power_of_two() {
                return marks.trailing_zeros() as usize;
            }
        }
        self.length_by_middle_mark(tag, word, mark)
    }

    /// A word and its lemma are about equally long, so of several marks the one nearest to the middle parts them.
    #[inline(never)]
    fn length_by_middle_mark(&mut self, tag: Span, word: Span, mark: u8) -> usize {
        let text = self.builder.text(word).as_bytes();
        if text.is_empty() {
            return 0;
        }
        let marks = (1..text.len() - 1).filter(|&at| text[at] == mark);
        let middle = marks.min_by_key(|&at| (2 * at + 1).abs_diff(text.len()));
        self.words_without_lemma += usize::from(middle.is_none() && can_have_lemma(self.builder.text(tag).as_bytes()));
        middle.unwrap_or(text.len())
    }

    #[inline(never)]
    fn unescaped(&mut self, word: Span) -> Span {
        let text = self.builder.text(word);
        if !text.contains('\\') {
            return word;
        }
        self.builder.store(&text.replace("\\(", "(").replace("\\)", ")"))
    }
}
