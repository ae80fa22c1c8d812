//! The tokens of bracketed text, parsed with nom. Only ASCII white space and brackets end a token.

use nom::bytes::complete::{take_till, take_while};
use nom::{IResult, Parser};

use crate::tree::{Span, is_wrapper_label};

const SPACE: u8 = 1;
const BRACKET: u8 = 2;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut control = b'\t';
    while control <= b'\r' {
        classes[control as usize] = SPACE;
        control += 1;
    }
    classes[b' ' as usize] = SPACE;
    classes[b'(' as usize] = BRACKET;
    classes[b')' as usize] = BRACKET;
    classes
};

#[inline]
pub fn is_space(byte: u8) -> bool {
    CLASSES[usize::from(byte)] == SPACE
}

#[inline]
pub fn ends_atom(byte: u8) -> bool {
    CLASSES[usize::from(byte)] != 0
}

#[inline]
fn space(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    take_while(is_space).parse(input)
}

#[inline]
fn atom(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    take_till(ends_atom).parse(input)
}

/// A position in a text. An *atom* is a label or a word.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    escapes: bool,
}

impl<'a> Lexer<'a> {
    #[inline]
    pub fn new(text: &'a [u8], escapes: bool) -> Self {
        Self { text, rest: text, escapes }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    #[inline]
    pub fn seek(&mut self, offset: usize) {
        self.rest = &self.text[offset..];
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    /// Steps over the byte that was just peeked at.
    #[inline]
    pub fn bump(&mut self) {
        self.rest = &self.rest[1..];
    }

    /// Skips white space and peeks at what follows.
    #[inline]
    pub fn next_byte(&mut self) -> Option<u8> {
        self.advance(space);
        self.peek()
    }

    /// The atom that starts here, which may be empty.
    #[inline]
    pub fn atom(&mut self) -> Span {
        let start = self.offset();
        self.advance(atom);
        while self.escapes
            && self.text[start..self.offset()].ends_with(b"\\")
            && matches!(self.peek(), Some(b'(' | b')'))
        {
            self.bump();
            self.advance(atom);
        }
        Span::new(start, self.offset())
    }

    /// Steps over the `(` that was just peeked at, and gives the label after it, which may be empty.
    #[inline]
    pub fn open(&mut self) -> Span {
        self.bump();
        self.advance(space);
        self.atom()
    }

    #[inline]
    pub fn bytes(&self, span: Span) -> &'a [u8] {
        &self.text[span.range()]
    }

    #[inline]
    fn advance(&mut self, parser: impl Fn(&[u8]) -> IResult<&[u8], &[u8], ()>) {
        if let Ok((rest, _)) = parser(self.rest) {
            self.rest = rest;
        }
    }
}

/// The label of the bracket with which `text` starts, if another bracket follows it at once.
pub fn label_over_bracket(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut lexer = Lexer::new(text, false);
    let label = (lexer.peek()? == b'(').then(|| lexer.open())?;
    (lexer.next_byte()? == b'(').then(|| (lexer.bytes(label), lexer.rest))
}

/// The label of the wrapper with which `text` starts.
#[inline]
pub fn wrapper_of(text: &[u8]) -> Option<&[u8]> {
    label_over_bracket(text).map(|(label, _)| label).filter(|label| is_wrapper_label(label))
}

/// Whether `text` starts as a whole tree in this wrapper does: the wrapper, then a labelled phrase.
pub fn opens_wrapped_tree(text: &[u8], wrapper: &[u8]) -> bool {
    label_over_bracket(text).is_some_and(|(label, rest)| {
        label == wrapper && label_over_bracket(rest).is_some_and(|(inner, _)| !inner.is_empty())
    })
}
