//! Discbracket: a tree on each line, in brackets, with each word's place before it, as in `(VB 0=is)`.

use super::lines::{first_lines, is_blank, length_until, next_line, number};
use super::outline::{self, Outline, Phrase, WRAPPER, Word};
use super::pieces::{self, Built, Cut, Parse, Piece, Problem, dialect_or, span_in};
use super::{Context, Format, Opened, Room, Text};
use crate::read::{InputFile, ReadError, ReadOptions, Tally};
use crate::tree::{Span, TreeBuilder};

/// How much of a file is looked at to recognise it.
const SAMPLE: usize = 8 << 10;

#[derive(Clone)]
pub struct Discbracket;

/// An id such as `#12` only looks like a comment, and must not hide the tree after its tab.
fn is_comment(line: &[u8]) -> bool {
    [&b"#"[..], b";;", b"%%"].iter().any(|mark| line.starts_with(mark)) && memchr::memmem::find(line, b"\t(").is_none()
}

impl Format for Discbracket {
    /// Most words must have a place, since one word such as `2=3` can stand in any treebank.
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        let sample = &head[..head.len().min(SAMPLE)];
        if !sample.contains(&b'=') {
            return false;
        }
        let (mut placed, mut plain) = (0, 0);
        for line in first_lines(sample).filter(|line| !is_comment(line)) {
            if placed + plain == 0 && line.starts_with(b"{") {
                return false;
            }
            for token in line.split(u8::is_ascii_whitespace).filter(|token| token.ends_with(b")") && token[0] != b'(') {
                let place = token.iter().position(|&byte| byte == b'=').and_then(|end| number(&token[..end]));
                placed += usize::from(place.is_some());
                plain += usize::from(place.is_none());
            }
        }
        placed > plain && [b" 0=", b" 1="].iter().any(|first| memchr::memmem::find(sample, *first).is_some())
    }

    fn open(&self, _input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let trees = Trees { blank_lines_fail: options.blank_lines_fail };
        Ok(pieces::open(text, dialect_or(outline::DIALECT, options), trees, Discbracket))
    }
}

struct Trees {
    blank_lines_fail: bool,
}

impl Cut for Trees {
    /// A tree is one line, and the indented lines after it while a bracket is open.
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece> {
        let first = next_line(text, is_last)?;
        if is_comment(first) || (is_blank(first) && !self.blank_lines_fail) {
            return Some(Piece::Filler(first.len()));
        }
        let count = |bracket, line| memchr::memchr_iter(bracket, line).count() as i64;
        let mut open = count(b'(', first) - count(b')', first);
        if open <= 0 {
            return Some(Piece::Record(first.len()));
        }
        let rest = length_until(&text[first.len()..], is_last, |line| {
            let goes_on = open > 0 && matches!(line[0], b' ' | b'\t' | b')');
            if goes_on {
                open += line.iter().map(|&byte| i64::from(byte == b'(') - i64::from(byte == b')')).sum::<i64>();
            }
            !goes_on
        })?;
        Some(Piece::Record(first.len() + rest))
    }
}

impl Parse for Discbracket {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let Room { builder, outline, .. } = room;
        outline.start(record, context, builder);
        let (before, tree) = record.split_at(record.find('(').unwrap_or(record.len()));
        if !before.trim().is_empty() && (tree.is_empty() || !before.contains('\t')) {
            return Err(Problem::new(0, "text outside any tree")
                .with_help("a comment starts with # and an id is followed by a tab"));
        }
        if tree.bytes().all(|byte| byte.is_ascii_whitespace() || matches!(byte, b'(' | b')')) {
            return Ok(Built::FailedParse);
        }
        builder.set_id(before.trim());
        let mut reader = TreeReader { record, rest: tree };
        reader.read(outline, builder)?;
        // A comment may follow a tab.
        let after = reader.rest.split('\t').next().unwrap_or_default().trim_ascii();
        if !after.is_empty() {
            return Err(Problem::new(span_in(record, after).start as usize, "the tree has ended before this")
                .with_help("it has a `)` too many or lacks a `(`; each tree has a line of its own"));
        }
        let built = outline.build_with_gaps(context, builder, tally)?;
        match outline.words.windows(2).find(|pair| pair[1].place != pair[0].place + 1) {
            Some(pair) => Err(Problem::new(pair[1].at, format!("no word has the place {}", pair[0].place + 1))),
            None => Ok(built),
        }
    }
}

struct TreeReader<'a> {
    record: &'a str,
    rest: &'a str,
}

impl<'a> TreeReader<'a> {
    fn offset(&self) -> usize {
        self.record.len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Reads up to the bracket that closes the first.
    fn read(&mut self, outline: &mut Outline, builder: &mut TreeBuilder) -> Result<(), Problem> {
        let (start, mut parent) = (self.offset(), WRAPPER);
        loop {
            self.rest = self.rest.trim_ascii_start();
            let at = self.offset();
            match self.rest.bytes().next() {
                Some(b'(') => {
                    let label = self.label();
                    if self.rest.starts_with(['(', ')']) || self.rest.is_empty() {
                        parent = outline.add_phrase(Phrase { label, parent, at, ..Phrase::default() });
                    } else {
                        let (place, form) = self.placed_word(builder)?;
                        outline.words.push(Word { tag: label, form, parent, place, at, ..Word::default() });
                    }
                }
                Some(b')') => {
                    self.take(1);
                    parent = outline.phrases[parent as usize].parent;
                }
                Some(_) => return Err(Problem::new(at, "this word has no tag of its own")),
                None => return Err(Problem::new(start, "this tree is never closed").with_help("a `)` is missing")),
            }
            if parent == WRAPPER {
                return Ok(());
            }
        }
    }

    /// Passes an opening bracket, its label, and the space after that.
    fn label(&mut self) -> Span {
        self.take(1);
        let ends_label = |byte: u8| byte.is_ascii_whitespace() || matches!(byte, b'(' | b')');
        // The German tag of brackets and quotes holds a bracket itself.
        let length = if self.rest.starts_with("$( ") { Some(2) } else { self.rest.bytes().position(ends_label) };
        let label = self.take(length.unwrap_or(self.rest.len()));
        self.rest = self.rest.trim_ascii_start();
        span_in(self.record, label)
    }

    /// Passes `3=word)`. The word may be a bracket itself.
    fn placed_word(&mut self, builder: &mut TreeBuilder) -> Result<(u32, Span), Problem> {
        let at = self.offset();
        let digits = self.take(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let Some(place) = number(digits.as_bytes()).filter(|_| self.rest.starts_with('=')) else {
            return Err(Problem::new(at, "this word has no place").with_help("discbracket writes a leaf as (NN 3=owl)"));
        };
        self.take(1);
        let end = self.rest.bytes().skip(1).position(|byte| matches!(byte, b'(' | b')')).map(|end| end + 1);
        let Some(end) = end.filter(|&end| self.rest.as_bytes()[end] == b')') else {
            return Err(
                Problem::new(at, "this leaf is not closed after its word").with_help("write -LRB- for ( in a word")
            );
        };
        let word = self.take(end).trim_ascii_end();
        self.take(1);
        // These are disco-dop's escapes.
        if word.contains("RB#") {
            return Ok((place, builder.store(&word.replace("#LRB#", "(").replace("#RRB#", ")"))));
        }
        if word.is_empty() {
            return Err(Problem::new(at, "this word is empty"));
        }
        Ok((place, span_in(self.record, word)))
    }
}
