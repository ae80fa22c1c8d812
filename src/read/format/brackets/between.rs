//! What may stand between trees: comments, markup, and an id before a tree.

use memchr::{memchr, memchr2, memmem};

use super::extent::closing;
use super::token::{Escapes, ends_atom, is_space, label_over_bracket};
use crate::text::BYTE_ORDER_MARK;

const LINE_COMMENTS: [&[u8]; 4] = [b"#", b";", b"%%", b"*x*"];
const BLOCKS: [(&[u8], &[u8]); 4] = [(b"/*", b"*/"), (b"/~*", b"*~/"), (b"<!--", b"-->"), (b"<HEADER>", b"</HEADER>")];

/// What a text starts with.
#[derive(Debug, PartialEq, Eq)]
pub enum Opening {
    /// This many bytes that mean nothing.
    Filler(usize),
    /// A tree that begins at `start` and has its first bracket at `bracket`, after an id of `id` bytes.
    Tree { id: usize, start: usize, bracket: usize },
    /// A block comment without its end.
    EndlessBlock,
    /// Anything else.
    Stray,
}

/// Whether a line that starts so could be passed over, with any tree on it.
pub fn starts_like_a_comment(text: &[u8]) -> bool {
    let marks = LINE_COMMENTS.into_iter().chain(BLOCKS.map(|(begin, _)| begin));
    marks.chain([BYTE_ORDER_MARK]).any(|mark| text.starts_with(mark))
}

/// The length of the first line, without its end.
pub fn line_length(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// Tells what a text starts with. It must not start with white space.
#[inline]
pub fn opening(text: &[u8], label_first: bool) -> Opening {
    if text.starts_with(b"(") {
        Opening::Tree { id: 0, start: 0, bracket: 0 }
    } else {
        other_opening(text, label_first)
    }
}

fn other_opening(text: &[u8], label_first: bool) -> Opening {
    if text.starts_with(BYTE_ORDER_MARK) {
        return Opening::Filler(BYTE_ORDER_MARK.len());
    }
    if LINE_COMMENTS.iter().any(|mark| text.starts_with(mark)) {
        return numbered_tree(text).unwrap_or_else(|| Opening::Filler(line_length(text)));
    }
    if let Some((begin, end)) = BLOCKS.iter().find(|(begin, _)| text.starts_with(begin)) {
        let inside = memmem::find(&text[begin.len()..], end);
        return inside.map_or(Opening::EndlessBlock, |inside| Opening::Filler(begin.len() + inside + end.len()));
    }
    if text.starts_with(b"<") {
        return markup_length(text).map_or(Opening::Stray, Opening::Filler);
    }
    prefixed_tree(text, label_first).unwrap_or(Opening::Stray)
}

/// The text from the first thing that is no white space, comment or markup.
pub fn after_filler(mut text: &[u8]) -> &[u8] {
    loop {
        text = &text[text.iter().take_while(|&&byte| is_space(byte)).count()..];
        match opening(text, false) {
            Opening::Filler(length) => text = &text[length..],
            _ => return text,
        }
    }
}

/// Whether a text starts with a wrapper or a label in capitals over another bracket, as no aside in prose does.
pub fn is_phrase_at(text: &[u8]) -> bool {
    label_over_bracket(text).is_some_and(|(label, _)| {
        label.first().is_none_or(u8::is_ascii_uppercase) && !label.get(1).is_some_and(u8::is_ascii_lowercase)
    })
}

/// How many trees a comment or a header holds.
pub fn count_trees(mut text: &[u8]) -> u32 {
    let mut trees = 0;
    while let Some(start) = memchr::memchr_iter(b'(', text).find(|&at| is_phrase_at(&text[at..])) {
        let Some(end) = closing(text, start, Escapes::None) else { break };
        trees += u32::from(text[start..end].iter().any(u8::is_ascii_uppercase));
        text = &text[end..];
    }
    trees
}

/// `#12 (S ..)` starts as a comment does, but is a number and its tree.
fn numbered_tree(text: &[u8]) -> Option<Opening> {
    let line = &text[..line_length(text)];
    let bracket = memchr(b'(', line)?;
    let id = line[..bracket].trim_ascii_end();
    let is_id = id.len() > 1 && !id.iter().any(|&byte| is_space(byte));
    // Any two of these tell it from a comment.
    let signs =
        [id.iter().any(u8::is_ascii_digit), line[id.len()..bracket].contains(&b'\t'), is_phrase_at(&line[bracket..])];
    let is_tree = line.starts_with(b"#") && is_id && signs.into_iter().filter(|&sign| sign).count() >= 2;
    is_tree.then_some(Opening::Tree { id: id.len(), start: bracket, bracket })
}

/// A tag, with the text after it if a closing tag on the same line ends that, as in `<DATE> 1996 </DATE>`.
fn markup_length(text: &[u8]) -> Option<usize> {
    let until = |from: usize, wanted| {
        memchr::memchr3(wanted, b'\n', b'\r', &text[from..]).map(|at| from + at).filter(|&at| text[at] == wanted)
    };
    let tag = until(0, b'>')? + 1;
    let next = text[tag..].iter().find(|&&byte| byte != b' ' && byte != b'\t');
    if next.is_some_and(|byte| !b"(<\r\n".contains(byte)) {
        let holds_tree =
            |end: usize| memchr::memchr_iter(b'(', &text[..end]).any(|at| label_over_bracket(&text[at..end]).is_some());
        return until(tag, b'<').filter(|&at| text[at..].starts_with(b"</") && !holds_tree(at)).or(Some(tag));
    }
    Some(tag)
}

/// `id<TAB>(..)`, and where the label comes first, `S(..)` and the thesis's `e1,2,S(..)`.
fn prefixed_tree(text: &[u8], label_first: bool) -> Option<Opening> {
    let bracket = text.iter().position(|byte| b"()\r\n".contains(byte)).filter(|&at| text[at] == b'(')?;
    let mut start = bracket;
    if label_first {
        start = text[..bracket].iter().rposition(|&byte| ends_atom(byte) || byte == b',').map_or(0, |at| at + 1);
        if start == bracket {
            return None;
        }
    }
    let prefix = &text[..start];
    let id = prefix.iter().rposition(|&byte| !is_space(byte)).map_or(0, |at| at + 1);
    if prefix.is_empty() || prefix[id..].contains(&b'\t') {
        Some(Opening::Tree { id, start, bracket })
    } else if label_first && prefix.ends_with(b",") && !prefix.contains(&b' ') {
        Some(Opening::Tree { id: memchr(b',', prefix)?, start, bracket })
    } else {
        None
    }
}
