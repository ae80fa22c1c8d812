//! One line as EVALB reads it: tokens and brackets, with no tree behind them.

use std::ops::Range;

use super::Parameters;
use super::sentence::Complaint;
use crate::read::format::brackets::token::{Escapes, Lexer, is_space};
use crate::score::brackets::{Bracket, Labels, are_alike};
use crate::tree::{LabelCache, Span, label_code};

/// What the parameters make of one label.
#[derive(Clone, Copy)]
struct Meaning {
    as_tag: u32,
    is_deleted_tag: bool,
    deletes_token: bool,
    /// How many of the deleted labels it is like.
    times_deleted: u32,
    has_length: bool,
    is_quote_tag: bool,
    /// The cut label, or [`DELETED`].
    as_bracket: u32,
}

/// The label of a bracket that does not count.
pub const DELETED: u32 = u32::MAX;

/// The parameters with their labels as numbers.
pub struct Vocabulary<'a> {
    pub parameters: &'a Parameters,
    pub labels: Labels,
    pub alike: Vec<(u32, u32)>,
    deleted: Vec<u32>,
    recent: LabelCache<Meaning>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        let mut labels = Labels::default();
        let pairs = parameters.alike_labels.iter().map(|[one, other]| (labels.number(one), labels.number(other)));
        let alike = pairs.flat_map(|(one, other)| [(one, other), (other, one)]).collect();
        // The SPMRL variant cuts these too. So `-NONE-` becomes the empty label, and deletes an unlabelled root.
        let is_spmrl = parameters.spmrl.is_some();
        let deleted = parameters.deleted.iter().map(|label| if is_spmrl { parameters.cut(label) } else { label });
        let deleted = deleted.map(|label| labels.number(label)).collect();
        Self { parameters, labels, alike, deleted, recent: LabelCache::default() }
    }

    #[inline(always)]
    fn meaning(&mut self, line: &[u8], span: Span) -> Meaning {
        let length = (span.end - span.start) as usize;
        let code =
            line[span.start as usize..].first_chunk().filter(|_| length <= 8).map(|text| label_code(text, length));
        // A label is bytes here, and one with 0xFF in it could share a shorter one's code.
        let code = code.filter(|_| length == 0 || line[span.end as usize - 1] != 0xFF);
        self.recent.get(code, || {
            let label = &line[span.range()];
            let is_in = |list: &[Vec<u8>]| list.iter().any(|listed| listed == label);
            let cut = self.labels.number(self.parameters.cut(label));
            let times_deleted = self.deleted.iter().filter(|&&deleted| are_alike(cut, deleted, &self.alike)).count();
            let is_spmrl = self.parameters.spmrl.is_some();
            let whole = self.labels.number(label);
            let is_deleted_tag = self.deleted.contains(&whole);
            Meaning {
                as_tag: if is_spmrl { cut } else { whole },
                is_deleted_tag,
                deletes_token: is_deleted_tag && !is_spmrl,
                times_deleted: times_deleted as u32,
                has_length: !is_in(&self.parameters.without_length),
                is_quote_tag: is_in(&self.parameters.quote_tags),
                as_bracket: if times_deleted > 0 { DELETED } else { cut },
            }
        })
    }
}

#[derive(Clone, Copy)]
pub struct Token {
    pub tag: u32,
    pub word: Span,
}

/// A token, deleted or not, that the quote repair may act on.
#[derive(Clone, Copy)]
pub struct Quote {
    token: Token,
    pub deleted: bool,
    /// How many tokens stand before it.
    pub position: usize,
    /// How many brackets open before it.
    brackets_before: usize,
    offset: usize,
}

#[derive(Default)]
pub struct Line {
    pub tokens: Vec<Token>,
    /// In opening order.
    pub brackets: Vec<Bracket>,
    /// How many of the deleted labels each bracket is like.
    times_deleted: Vec<u32>,
    /// Where in the line each bracket closes.
    closings: Vec<usize>,
    pub quotes: Vec<Quote>,
    /// The number of tokens that count toward Len.
    pub length: usize,
    open: Vec<usize>,
}

impl Line {
    pub fn read(&mut self, text: &[u8], vocabulary: &mut Vocabulary, complaints: &mut Vec<Complaint>) {
        self.tokens.clear();
        self.brackets.clear();
        self.closings.clear();
        self.times_deleted.clear();
        self.quotes.clear();
        self.open.clear();
        self.length = 0;
        let (mut lexer, mut depth) = (Lexer::new(text, Escapes::None), 0_i64);
        while let Some(byte) = lexer.next_byte() {
            if byte != b'(' && byte != b')' {
                return complaints.push(Complaint::Unreadable);
            }
            lexer.bump();
            if byte == b')' {
                if depth < 0 {
                    complaints.push(Complaint::TooManyClosed);
                }
                depth -= 1;
                // A surplus one closes the first bracket again.
                let closed = self.open.pop().unwrap_or(0);
                if let Some(bracket) = self.brackets.get_mut(closed) {
                    bracket.end = self.tokens.len() as i32;
                    self.closings[closed] = self.closings[closed].min(lexer.offset());
                }
                continue;
            }
            let meaning = vocabulary.meaning(text, lexer.atom());
            let mut ahead = lexer;
            if ahead.peek().is_some_and(is_space) && ahead.next_byte() != Some(b'(') {
                let word = ahead.atom();
                match ahead.peek() {
                    Some(b')') => {
                        self.add_token(text, meaning, word);
                        ahead.bump();
                        lexer = ahead;
                        continue;
                    }
                    Some(b'(') => {}
                    _ => {
                        let rest = vocabulary.parameters.spmrl.as_ref().map(|_| text[word.end as usize..].to_vec());
                        complaints.push(Complaint::TooManyElements { rest });
                    }
                }
            }
            self.open.push(self.brackets.len());
            self.brackets.push(Bracket::new(self.tokens.len() as i32, -1, meaning.as_bracket));
            self.closings.push(usize::MAX);
            self.times_deleted.push(meaning.times_deleted);
            depth += 1;
        }
        if depth != 0 {
            complaints.push(Complaint::Unbalanced);
        }
    }

    #[inline]
    fn add_token(&mut self, text: &[u8], meaning: Meaning, word: Span) {
        let token = Token { tag: meaning.as_tag, word };
        self.length += usize::from(meaning.has_length);
        if meaning.is_quote_tag && matches!(&text[word.range()], b"'" | b"\"" | b"/") {
            let (position, brackets_before, offset) = (self.tokens.len(), self.brackets.len(), word.start as usize);
            self.quotes.push(Quote { token, deleted: meaning.is_deleted_tag, position, brackets_before, offset });
        }
        if !meaning.deletes_token {
            self.tokens.push(token);
        }
    }

    /// What the SPMRL variant takes for the number of gold's brackets when there is no parse. By a fault of its own,
    /// it counts each bracket once more for every deleted label that the bracket does not have.
    pub fn brackets_missed(&self, parameters: &Parameters) -> usize {
        let with_words =
            self.brackets.iter().zip(&self.times_deleted).filter(|(bracket, _)| bracket.start != bracket.end);
        with_words.map(|(_, &times)| 1 + parameters.deleted.len() - times as usize).sum()
    }

    /// The quotes that are at this position. Positions never fall from one quote to the next.
    pub fn quotes_at(&self, position: usize) -> Range<usize> {
        self.quotes.partition_point(|quote| quote.position < position)
            ..self.quotes.partition_point(|quote| quote.position <= position)
    }

    /// Puts a deleted quote back among the tokens.
    pub fn restore(&mut self, index: usize) {
        let Quote { token, position, brackets_before, offset, .. } = self.quotes[index];
        self.tokens.insert(position.min(self.tokens.len()), token);
        for (place, (bracket, &closing)) in self.brackets.iter_mut().zip(&self.closings).enumerate() {
            bracket.start += i32::from(place >= brackets_before);
            bracket.end += i32::from(closing > offset);
        }
        self.quotes[index..].iter_mut().for_each(|quote| quote.position += 1);
    }
}
