//! Square brackets, `[S [NP owls] [VP hunt]]`, are read by exchanging them with round ones.
//!
//! The exchange keeps every offset and undoes itself, so words and messages get their own characters back.

use std::io::{self, Read};

use super::between::{Opening, after_filler, opening};
use super::extent::closing;
use super::token::Escapes;
use crate::read::format::Text;
use crate::read::input::Reader;

/// How much text is enough to see a first tree.
const LOOKED_AT: usize = 16 << 10;

pub fn exchange(text: &mut [u8]) {
    for byte in text {
        *byte = match *byte {
            b'[' => b'(',
            b']' => b')',
            b'(' => b'[',
            b')' => b']',
            other => other,
        };
    }
}

pub fn exchanged(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    exchange(&mut bytes);
    String::from_utf8(bytes).expect("only ASCII characters changed")
}

/// Whether a text opens with square brackets inside square brackets, and without the commas of a list.
pub fn opens_with_tree(head: &[u8]) -> bool {
    let text = after_filler(head);
    if matches!(opening(text, false), Opening::Tree { .. }) {
        return false;
    }
    let mut text = text[..text.len().min(LOOKED_AT)].to_vec();
    exchange(&mut text);
    let Opening::Tree { bracket, .. } = opening(&text, false) else { return false };
    let tree = &text[bracket + 1..closing(&text, bracket, Escapes::None).unwrap_or(text.len())];
    let is_list = tree.windows(2).any(|pair| matches!(pair, b"\"," | b"'," | b")," | b"({" | b"'["));
    tree.contains(&b'(') && tree.iter().any(u8::is_ascii_whitespace) && !is_list
}

/// The same text in round brackets.
pub fn rounded(mut text: Text) -> Text {
    exchange(&mut text.head);
    text.rest = text.rest.map(|reader| Box::new(Exchanging(reader)) as Reader);
    text
}

struct Exchanging(Reader);

impl Read for Exchanging {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        exchange(&mut buffer[..length]);
        Ok(length)
    }
}
