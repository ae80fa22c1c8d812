//! Lays two tokenisations of one text along a common ruler, so that their words and brackets can be compared.
//!
//! Each token that counts gets a stretch of the ruler. Where both sides have the same characters, the ruler is those
//! of them that count. A word that only one side has gets a stretch of its own, which nothing on the other side ends in.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::spelling::{outline, push_characters};

/// The most tokens that go through a diff, whose time grows with their square if they all differ.
const MOST_DIFFED: usize = 10_000;

/// From this many words on, two sides that share under a third of them are taken for different sentences.
const TELLING_LENGTH: usize = 4;

/// A stretch of the ruler.
pub type Stretch = Range<i32>;

/// What a token is to the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It counts, and a parse must have it.
    Word,
    /// It counts if the parse has it.
    Symbol,
    /// It does not count.
    Punctuation,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub role: Role,
}

/// The first token of each side at which two texts part. It is the number of tokens if a side has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    pub gold: usize,
    pub test: usize,
}

/// The stretch of each token of the two sides; `None` for one that does not count.
#[derive(Debug, Default)]
pub struct Ruler {
    pub gold: Vec<Option<Stretch>>,
    pub test: Vec<Option<Stretch>>,
    /// Where words are dropped, added or changed.
    pub changes: Vec<Parting>,
    length: i32,
}

impl Ruler {
    /// Lays out two sides that have the same characters or, with `allow_changes`, mostly the same words.
    pub fn new(gold: &[Token], test: &[Token], allow_changes: bool) -> Result<Self, Parting> {
        let mut ruler = Self::default();
        if gold.iter().map(|token| token.text).eq(test.iter().map(|token| token.text)) {
            ruler.lay_same_tokens(gold);
            return Ok(ruler);
        }
        let Err(parting) = ruler.lay_characters(gold, test) else { return Ok(ruler) };
        if gold.len().max(test.len()) > MOST_DIFFED {
            return Err(parting);
        }
        let shared_words = ruler.lay_diff(gold, test);
        let shorter = ruler.gold.iter().flatten().count().min(ruler.test.iter().flatten().count());
        let is_another_sentence = shorter >= TELLING_LENGTH && 3 * shared_words < shorter;
        match ruler.changes.first() {
            Some(&first) if !allow_changes || is_another_sentence => Err(first),
            _ => Ok(ruler),
        }
    }

    /// Gold alone, for a failed parse.
    pub fn of_gold(gold: &[Token]) -> Self {
        let mut ruler = Self::default();
        ruler.lay_same_tokens(gold);
        ruler.test.clear();
        ruler
    }

    fn advance(&mut self, by: usize) -> Stretch {
        let start = self.length;
        self.length += by as i32;
        start..self.length
    }

    fn lay_same_tokens(&mut self, gold: &[Token]) {
        for token in gold {
            let stretch = (token.role != Role::Punctuation).then(|| self.advance(1));
            self.gold.push(stretch.clone());
            self.test.push(stretch);
        }
    }

    /// Lays out tokens with the same characters, but for symbols that only gold has. An error changes nothing.
    fn lay_characters(&mut self, gold: &[Token], test: &[Token]) -> Result<(), Parting> {
        let (mut text, mut test_ends) = (String::new(), Vec::new());
        for token in test {
            push_characters(token.text, &mut text);
            test_ends.push(text.len());
        }
        // For each byte of the text that gold has matched so far, and for their end, the place on the ruler.
        let mut marks = vec![self.length];
        let (mut stretches, mut word, mut length) = (Vec::new(), String::new(), self.length);
        let parting = |gold, matched| Parting { gold, test: test_ends.partition_point(|&end| end <= matched) };
        for (place, token) in gold.iter().enumerate() {
            word.clear();
            push_characters(token.text, &mut word);
            let matched = marks.len() - 1;
            let is_there = text[matched..].starts_with(&word);
            match (is_there, token.role) {
                (false, Role::Word) => return Err(parting(place, matched)),
                (false, _) => stretches.push(None),
                (true, Role::Punctuation) => {
                    marks.resize(marks.len() + word.len(), length);
                    stretches.push(None);
                }
                (true, _) => {
                    let end = length + word.len() as i32;
                    marks.extend(length + 1..=end);
                    stretches.push(Some(length..end));
                    length = end;
                }
            }
        }
        if marks.len() - 1 < text.len() {
            return Err(parting(gold.len(), marks.len() - 1));
        }
        self.gold.extend(stretches);
        let mut start = 0;
        for end in test_ends {
            self.test.push(Some(marks[start]..marks[end]).filter(|stretch| !stretch.is_empty()));
            start = end;
        }
        self.length = length;
        Ok(())
    }

    /// Lays out any tokens, and returns how many of gold's that count are unchanged.
    fn lay_diff(&mut self, gold: &[Token], test: &[Token]) -> usize {
        let outlines = |tokens: &[Token]| tokens.iter().map(|token| outline(token.text)).collect::<Vec<_>>();
        let mut shared_words = 0;
        for step in similar::capture_diff_slices(Algorithm::Myers, &outlines(gold), &outlines(test)) {
            // A deletion has no reliable place on the other side, so only the lengths are taken.
            let here = Parting { gold: self.gold.len(), test: self.test.len() };
            let golds = &gold[here.gold..][..step.old_range().len()];
            let tests = &test[here.test..][..step.new_range().len()];
            if step.tag() == DiffTag::Equal {
                self.lay_same_tokens(golds);
            } else if self.lay_characters(golds, tests).is_err() {
                self.changes.push(here);
                self.lay_changed_words(golds, tests);
                continue;
            }
            shared_words += self.gold[here.gold..].iter().flatten().count();
        }
        shared_words
    }

    /// Words that take the place of others pair in order, and the last of the fewer stands for all that are left.
    fn lay_changed_words(&mut self, gold: &[Token], test: &[Token]) {
        let counts = |token: &Token| token.role != Role::Punctuation;
        let [gold_words, test_words] = [gold, test].map(|tokens| tokens.iter().filter(|token| counts(token)).count());
        let whole = self.advance(gold_words.max(test_words));
        for (tokens, words, stretches) in [(gold, gold_words, &mut self.gold), (test, test_words, &mut self.test)] {
            let mut start = whole.start;
            for token in tokens {
                if counts(token) {
                    let is_last = start + 1 == whole.start + words as i32;
                    stretches.push(Some(start..if is_last { whole.end } else { start + 1 }));
                    start += 1;
                } else {
                    stretches.push(None);
                }
            }
        }
    }
}
