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
    /// The SPMRL variant first shows the `rest` of the line.
    TooManyElements {
        rest: Option<Vec<u8>>,
    },
    Unreadable,
    TooManyLines(&'static str),
}

impl Complaint {
    /// What goes to standard error for this line of the files.
    pub fn message(&self, line: u64) -> Vec<u8> {
        let before = match self {
            Self::TooManyElements { rest: Some(rest) } => [b"debug djam: q= ", &rest[..], b"\n"].concat(),
            _ => Vec::new(),
        };
        [&before[..], format!("{line} : ").as_bytes(), &self.text(), b"\n"].concat()
    }

    fn text(&self) -> Vec<u8> {
        match self {
            Self::Lengths(gold, test) => format!("Length unmatch ({gold}|{test})").into(),
            Self::Words(gold, test) => [b"Words unmatch (", &gold[..], b"|", test, b")"].concat(),
            Self::Unbalanced => "Bracketing is unbalanced (too many open bracket)".into(),
            Self::TooManyClosed => "Bracketing unbalance (too many close bracket)".into(),
            Self::TooManyElements { .. } => "More than two elements in a bracket".into(),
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
    /// Without a parse, but counted, as the SPMRL variant does on request.
    Unparsed,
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

/// What a pair of lines prints.
pub enum Said {
    Row(Row),
    Complaint(Complaint),
}

pub struct SentenceScorer<'a> {
    vocabulary: Vocabulary<'a>,
    gold: Line,
    test: Line,
    crossings: Crossings,
    complaints: Vec<Complaint>,
}

impl<'a> SentenceScorer<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        Self {
            vocabulary: Vocabulary::new(parameters),
            gold: Line::default(),
            test: Line::default(),
            crossings: Crossings::default(),
            complaints: Vec::new(),
        }
    }

    /// Adds to `said` what two lines print, in order. A line is `None` if its file has run out.
    pub fn score(&mut self, gold: Option<&[u8]>, test: Option<&[u8]>, said: &mut Vec<Said>) {
        if let Some(gold) = gold {
            self.gold.read(gold, &mut self.vocabulary, &mut self.complaints);
        }
        let Some((gold, test)) = gold.zip(test) else {
            self.complaints.push(Complaint::TooManyLines(if gold.is_some() { "gold" } else { "test" }));
            return said.extend(self.complaints.drain(..).map(Said::Complaint));
        };
        self.test.read(test, &mut self.vocabulary, &mut self.complaints);
        let status = if self.complaints.is_empty() { Status::Valid } else { Status::Error };
        said.extend(self.complaints.drain(..).map(Said::Complaint));
        let blank = Row { length: self.gold.length, status, ..Row::default() };
        if self.test.tokens.is_empty() {
            return said.push(Said::Row(self.row_without_parse(blank)));
        }
        if self.gold.tokens.len() != self.test.tokens.len() {
            self.repair_quotes();
        }
        let in_error = Said::Row(Row { status: Status::Error, ..blank });
        let (golds, tests) = (self.gold.tokens.len(), self.test.tokens.len());
        if golds != tests {
            let complaint = Said::Complaint(Complaint::Lengths(golds, tests));
            if self.vocabulary.parameters.spmrl.is_none() {
                return said.extend([complaint, in_error]);
            }
            // The SPMRL variant counts the sentence before it complains, so as valid and as a complete match.
            // If gold has only one word, it does not complain, and goes on to count the sentence a second time.
            said.push(Said::Row(blank));
            if golds > 1 {
                return said.push(complaint);
            }
        }
        match self.other_word(gold, test) {
            Some(complaint) => said.extend([Said::Complaint(complaint), in_error]),
            None => said.push(Said::Row(self.count(blank))),
        }
    }

    fn row_without_parse(&self, blank: Row) -> Row {
        let parameters = self.vocabulary.parameters;
        if parameters.spmrl.as_ref().is_some_and(|spmrl| spmrl.counts_skipped) {
            let (gold, words) = (self.gold.brackets_missed(parameters), self.gold.tokens.len());
            Row { status: Status::Unparsed, gold, words, ..blank }
        } else {
            Row { status: Status::Skipped, ..blank }
        }
    }

    /// The first word in which the two sides differ.
    fn other_word(&self, gold: &[u8], test: &[u8]) -> Option<Complaint> {
        let (golds, tests) = (&self.gold.tokens, &self.test.tokens);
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
        let (Self { gold, test, vocabulary: Vocabulary { parameters, alike, .. }, crossings, .. }, mut matched) =
            (self, 0);
        shared_spans(&mut gold.brackets, &mut test.brackets, |golds, tests| {
            matched += if parameters.labelled { claim(golds, tests, alike) } else { golds.len().min(tests.len()) };
        });
        Row {
            matched,
            gold: gold.brackets.len(),
            test: test.brackets.len(),
            crossing: crossings.count(&gold.brackets, &test.brackets, gold.tokens.len().max(test.tokens.len())),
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
