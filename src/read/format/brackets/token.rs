//! The tokens of bracketed text, parsed with nom. Only ASCII white space and brackets end a token.

use nom::bytes::complete::{take_till, take_while};
use nom::{IResult, Parser};
use wide::u8x16;

use crate::read::Dialect;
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

type Parsed<'a> = IResult<&'a [u8], &'a [u8], ()>;

/// One bit for each of sixteen bytes that is white space, and one for each that is a bracket.
#[inline(always)]
pub fn classify(block: &[u8; 16]) -> (u32, u32) {
    let (bytes, splat) = (u8x16::from_array(*block), u8x16::splat);
    let from_tab = bytes - splat(b'\t');
    let spaces = bytes.simd_eq(splat(b' ')) | from_tab.min(splat(b'\r' - b'\t')).simd_eq(from_tab);
    (spaces.to_bitmask(), (bytes | splat(1)).simd_eq(splat(b')')).to_bitmask())
}

/// Tokens are short and of all lengths, so a loop over their bytes would mispredict its end each time. This parser
/// finds the end within sixteen bytes at once, and leaves only longer tokens to the loop in `rest`.
#[inline(always)]
fn up_to<'a>(input: &'a [u8], ends: impl Fn((u32, u32)) -> u32, rest: fn(&'a [u8]) -> Parsed<'a>) -> Parsed<'a> {
    match input.first_chunk().map(|block| ends(classify(block)).trailing_zeros() as usize) {
        Some(length @ 0..16) => Ok((&input[length..], &input[..length])),
        _ => rest(input),
    }
}

#[inline(always)]
fn space(input: &[u8]) -> Parsed<'_> {
    // Most often there is one space or none, which is quicker to see directly.
    let (skipped, rest) = input.split_at(usize::from(input.first() == Some(&b' ')));
    if !rest.first().is_some_and(|&byte| is_space(byte)) {
        return Ok((rest, skipped));
    }
    let mut rest = rest;
    while rest.first_chunk().is_some_and(|block| classify(block).0 == 0xFFFF) {
        rest = &rest[16..];
    }
    let (rest, _) = up_to(rest, |(spaces, _)| !spaces, |input| take_while(is_space).parse(input))?;
    Ok((rest, &input[..input.len() - rest.len()]))
}

#[inline(always)]
fn atom(input: &[u8]) -> Parsed<'_> {
    up_to(input, |(spaces, brackets)| spaces | brackets, |input| take_till(ends_atom).parse(input))
}

/// How a dialect shows that a bracket is a character of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Escapes {
    #[default]
    None,
    /// Greynir's `\(`
    AfterBackslash,
    /// Sejong's `(/SS`
    BeforeTag,
}

impl Escapes {
    pub fn of(dialect: &Dialect) -> Self {
        if dialect.morphemes {
            Self::BeforeTag
        } else if dialect.escapes {
            Self::AfterBackslash
        } else {
            Self::None
        }
    }

    /// Whether the bracket at this place is a character of a word.
    #[inline]
    pub fn hide(self, text: &[u8], bracket: usize) -> bool {
        match self {
            Self::None => false,
            Self::AfterBackslash => text[..bracket].ends_with(b"\\"),
            Self::BeforeTag => text[bracket + 1..].starts_with(b"/S"),
        }
    }
}

/// Whether a byte can start the UTF-8 of white space other than ASCII's, such as U+00A0 or U+3000.
fn may_start_wide_space(byte: u8) -> bool {
    matches!(byte, 0xC2 | 0xE1..=0xE3)
}

/// A position in a text. An *atom* is a label or a word.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    escapes: Escapes,
}

impl<'a> Lexer<'a> {
    #[inline]
    pub fn new(text: &'a [u8], escapes: Escapes) -> Self {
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
    #[inline(always)]
    pub fn next_byte(&mut self) -> Option<u8> {
        self.advance(space);
        self.peek()
    }

    /// The atom that starts here, which may be empty.
    #[inline(always)]
    pub fn atom(&mut self) -> Span {
        let start = self.offset();
        self.advance(atom);
        if self.escapes != Escapes::None {
            self.rest = Self::past_escapes(self.text, self.rest, self.escapes);
        }
        Span::new(start, self.offset())
    }

    fn past_escapes(text: &[u8], mut rest: &'a [u8], escapes: Escapes) -> &'a [u8] {
        while let [b'(' | b')', after @ ..] = rest
            && escapes.hide(text, text.len() - rest.len())
        {
            rest = atom(after).map_or(after, |(rest, _)| rest);
        }
        rest
    }

    /// Whether the bracket that was just peeked at starts a word.
    #[inline]
    pub fn at_escaped_bracket(&self) -> bool {
        self.escapes == Escapes::BeforeTag && self.escapes.hide(self.text, self.offset())
    }

    /// Whether an atom is only white space other than ASCII's.
    pub fn is_wide_space(&self, atom: Span) -> bool {
        str::from_utf8(self.bytes(atom)).is_ok_and(|text| text.trim_start().is_empty())
    }

    /// Steps over white space other than ASCII's, and says whether there was any.
    #[cold]
    pub fn skip_wide_space(&mut self) -> bool {
        let (start, mut ahead) = (self.offset(), *self);
        let atom = ahead.atom();
        let text = str::from_utf8(self.bytes(atom)).unwrap_or_default();
        self.seek(start + text.len() - text.trim_start().len());
        self.offset() > start
    }

    /// Steps over a `)` that no word follows at once, if one comes next.
    #[inline(always)]
    pub fn closes(&mut self) -> bool {
        self.peek() == Some(b')') && {
            self.bump();
            self.at_token_end()
        }
    }

    /// Whether a token could not go on here.
    #[inline(always)]
    pub fn at_token_end(&self) -> bool {
        self.peek().is_none_or(ends_atom)
    }

    /// Steps over the `(` that was just peeked at, and gives the label after it, which may be empty.
    #[inline(always)]
    pub fn open(&mut self) -> Span {
        self.bump();
        self.advance(space);
        let label = self.atom();
        let bytes = self.bytes(label);
        if !bytes.is_ascii() && bytes.iter().copied().any(may_start_wide_space) {
            return self.label_before_wide_space(label);
        }
        label
    }

    /// Words may hold any white space but ASCII's. Labels hold none: `(N\u{3000}猫)` is a tag and a word.
    #[cold]
    fn label_before_wide_space(&mut self, mut atom: Span) -> Span {
        self.seek(atom.start as usize);
        while self.skip_wide_space() {
            self.advance(space);
        }
        atom = self.atom();
        if let Some(length) = str::from_utf8(self.bytes(atom)).ok().and_then(|text| text.find(char::is_whitespace)) {
            atom.end = atom.start + length as u32;
            self.seek(atom.end as usize);
            self.skip_wide_space();
        }
        atom
    }

    #[inline]
    pub fn bytes(&self, span: Span) -> &'a [u8] {
        &self.text[span.range()]
    }

    #[inline(always)]
    fn advance(&mut self, parser: impl Fn(&[u8]) -> Parsed) {
        if let Ok((rest, _)) = parser(self.rest) {
            self.rest = rest;
        }
    }
}

/// The label of the bracket with which `text` starts, if another bracket follows it at once.
pub fn label_over_bracket(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut lexer = Lexer::new(text, Escapes::None);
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
