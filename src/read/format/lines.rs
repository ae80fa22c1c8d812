//! Helpers for the formats that are written in lines.

use std::io::{self, Read};

use super::pieces::Piece;
use crate::text::without_byte_order_mark;

/// Whether a file's lines end in a carriage return alone, as some spreadsheets on the Mac still save them.
pub fn end_in_bare_returns(head: &[u8]) -> bool {
    memchr::memchr(b'\n', head).is_none() && memchr::memchr_iter(b'\r', head).nth(1).is_some()
}

pub fn returns_to_line_feeds(text: &mut [u8]) {
    for byte in text.iter_mut().filter(|byte| **byte == b'\r') {
        *byte = b'\n';
    }
}

/// Reads such a file with line feeds.
pub struct BareReturns<R>(pub R);

impl<R: Read> Read for BareReturns<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        returns_to_line_feeds(&mut buffer[..length]);
        Ok(length)
    }
}

/// The lines at the start of a file that are not blank, without the space around them.
pub fn first_lines(head: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    without_byte_order_mark(head).split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

/// The first line of a text with its line break; `None` if more of it may follow.
#[inline]
pub fn next_line(text: &[u8], is_last: bool) -> Option<&[u8]> {
    match memchr::memchr(b'\n', text) {
        Some(end) => Some(&text[..=end]),
        None => is_last.then_some(text),
    }
}

#[inline]
pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(u8::is_ascii_whitespace)
}

/// The length of the lines before the first one that `stops` accepts, or of all; `None` if more text is needed.
#[inline]
pub fn length_until(text: &[u8], is_last: bool, mut stops: impl FnMut(&[u8]) -> bool) -> Option<usize> {
    let mut length = 0;
    loop {
        let line = next_line(&text[length..], is_last)?;
        if line.is_empty() || stops(line) {
            return Some(length);
        }
        length += line.len();
    }
}

/// A sentence as the CoNLL formats write it: comments, and then rows up to a blank line.
pub struct Block<'a> {
    pub comments: &'a [u8],
    pub piece: Piece,
}

/// The block or the blank line with which a text starts. `ends_rows` can name other lines that end a block.
#[inline]
pub fn next_block(text: &[u8], is_last: bool, ends_rows: impl Fn(&[u8]) -> bool) -> Option<Block<'_>> {
    let comments = &text[..length_until(text, is_last, |line| line[0] != b'#')?];
    let rest = &text[comments.len()..];
    let piece = match length_until(rest, is_last, |line| is_blank(line) || ends_rows(line))? {
        0 => Piece::Filler(comments.len() + next_line(rest, is_last)?.len()),
        rows => Piece::Record(comments.len() + rows),
    };
    Some(Block { comments, piece })
}

/// A small number in decimal digits alone.
#[inline]
pub fn number(digits: &[u8]) -> Option<u32> {
    if !(1..=9).contains(&digits.len()) {
        return None;
    }
    digits.iter().try_fold(0, |value, digit| digit.is_ascii_digit().then(|| 10 * value + u32::from(digit - b'0')))
}
