//! Scores one pair of lines as EVALB does.

use std::io::Write;

use super::Parameters;
use super::line::{DELETED, Line, Vocabulary};
use crate::score::brackets::{Bracket, Crossings, are_alike, claim, shared_spans};

/// One of EVALB's error messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Complaint {
    Lengths(usize, usize),
    Words(Vec<u8>, Vec<u8>),
    Unbalanced,
    TooManyClosed,
    TooManyElements,
    Unreadable,
    TooManyLines(&'static str),
}

impl Complaint {
    pub fn text(&self) -> Vec<u8> {
        match self {
            Self::Lengths(gold, test) => format!("Length unmatch ({gold}|{test})").into(),
            Self::Words(gold, test) => [b"Words unmatch (", &gold[..], b"|", test, b")"].concat(),
            Self::Unbalanced => "Bracketing is unbalanced (too many open bracket)".into(),
            Self::TooManyClosed => "Bracketing unbalance (too many close bracket)".into(),
            Self::TooManyElements => "More than two elements in a bracket".into(),
            Self::Unreadable => "Reading sentence".into(),
            Self::TooManyLines(side) => format!("Number of lines unmatch (too many lines in {side} file)").into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Valid,
    Error,
    Skipped,
}

/// One sentence's figures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub length: usize,
    pub status: Status,
    pub matched: usize,
    pub gold: usize,
    pub test: usize,
    pub crossing: usize,
    pub words: usize,
    pub right_tags: usize,
}

pub struct SentenceScorer<'a> {
    vocabulary: Vocabulary<'a>,
    gold: Line,
    test: Line,
    crossings: Crossings,
}

impl<'a> SentenceScorer<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        Self {
            vocabulary: Vocabulary::new(parameters),
            gold: Line::default(),
            test: Line::default(),
            crossings: Crossings::default(),
        }
    }

    /// The row of two lines, unless one is missing. `complaints` must come empty.
    pub fn score(&mut self, gold: Option<&[u8]>, test: Option<&[u8]>, complaints: &mut Vec<Complaint>) -> Option<Row> {
        if let Some(gold) = gold {
            self.gold.read(gold, &mut self.vocabulary, complaints);
        }
        let Some((gold, test)) = gold.zip(test) else {
            complaints.push(Complaint::TooManyLines(if gold.is_some() { "gold" } else { "test" }));
            return None;
        };
        self.test.read(test, &mut self.vocabulary, complaints);
        let blank = Row { length: self.gold.length, ..Row::default() };
        if self.test.tokens.is_empty() {
            return Some(Row { status: Status::Skipped, ..blank });
        }
        let difference = self.difference(gold, test);
        let row = if difference.is_none() { self.count(blank) } else { blank };
        complaints.extend(difference);
        Some(Row { status: if complaints.is_empty() { Status::Valid } else { Status::Error }, ..row })
    }

    /// How the two sides' words differ, after the quote repair.
    fn difference(&mut self, gold: &[u8], test: &[u8]) -> Option<Complaint> {
        if self.gold.tokens.len() != self.test.tokens.len() {
            self.repair_quotes();
        }
        let (golds, tests) = (&self.gold.tokens, &self.test.tokens);
        if golds.len() != tests.len() {
            return Some(Complaint::Lengths(golds.len(), tests.len()));
        }
        let alike = &self.vocabulary.parameters.alike_words;
        let are_alike = |one, other| {
            alike.iter().any(|[first, second]| [first, second] == [one, other] || [second, first] == [one, other])
        };
        let mut words =
            golds.iter().zip(tests).map(|(one, other)| (&gold[one.word.range()], &test[other.word.range()]));
        words
            .find(|&(one, other)| one != other && !are_alike(one, other))
            .map(|(one, other)| Complaint::Words(one.to_vec(), other.to_vec()))
    }

    /// Where one side deleted a quote that the other kept under another tag, puts it back.
    fn repair_quotes(&mut self) {
        for in_test in 0..self.test.quotes.len() {
            let position = self.test.quotes[in_test].position;
            for in_gold in self.gold.quotes_at(position) {
                match (self.gold.quotes[in_gold], self.test.quotes[in_test].deleted) {
                    (quote, _) if quote.position != position => break,
                    (quote, false) if quote.deleted => self.gold.restore(in_gold),
                    (quote, true) if !quote.deleted => self.test.restore(in_test),
                    _ => {}
                }
            }
        }
    }

    fn count(&mut self, blank: Row) -> Row {
        for brackets in [&mut self.gold.brackets, &mut self.test.brackets] {
            brackets.retain(|bracket| (bracket.start != bracket.end) & (bracket.label != DELETED));
            // Only unclosed brackets can be out of order.
            brackets.sort_by_key(Bracket::order);
        }
        let (Self { gold, test, vocabulary: Vocabulary { parameters, alike, .. }, crossings }, mut matched) = (self, 0);
        shared_spans(&mut gold.brackets, &mut test.brackets, |golds, tests| {
            matched += if parameters.labelled { claim(golds, tests, alike) } else { golds.len().min(tests.len()) };
        });
        Row {
            matched,
            gold: gold.brackets.len(),
            test: test.brackets.len(),
            crossing: crossings.count(&gold.brackets, &test.brackets, gold.tokens.len()),
            words: gold.tokens.len(),
            right_tags: gold
                .tokens
                .iter()
                .zip(&test.tokens)
                .filter(|(one, other)| are_alike(one.tag, other.tag, alike))
                .count(),
            ..blank
        }
    }

    /// Lists the last pair's brackets, with a star on those that found no match.
    pub fn push_trace(&self, out: &mut Vec<u8>) {
        for (name, side) in [("gold", &self.gold), ("test", &self.test)] {
            out.extend_from_slice(format!("      {name}:").as_bytes());
            for bracket in &side.brackets {
                let Some(label) = self.vocabulary.labels.names.get(bracket.label as usize) else { continue };
                let star = if bracket.matched || !self.vocabulary.parameters.labelled { "" } else { "*" };
                let _ = write!(out, " {star}{}[{},{}]", String::from_utf8_lossy(label), bracket.start, bracket.end);
            }
            out.push(b'\n');
        }
    }
}
