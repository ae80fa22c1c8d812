//! Finds the elements of sentences in an XML file, and passes over what stands around them.

use memchr::{memchr, memmem};
use quick_xml::events::Event;
use quick_xml::{Error, Reader};

use crate::read::format::pieces::{Cut, Piece, Problem};

/// The names of a format's elements.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    pub sentence: &'static str,
    /// Those that hold a tree, and so must not be passed over where they stand outside a sentence.
    pub parts: &'static [&'static str],
}

pub struct Sentences {
    vocabulary: Vocabulary,
    /// How many elements around the sentences are open.
    depth: usize,
}

/// Whether a text starts with this name and no more of one.
fn starts_with_name(text: &[u8], name: &str) -> bool {
    let after = text.strip_prefix(name.as_bytes()).and_then(<[u8]>::first);
    after.is_some_and(|byte| byte.is_ascii_whitespace() || matches!(byte, b'>' | b'/'))
}

/// The length up to the next `<` after the first byte; `None` if more text is needed.
fn length_to_next_tag(text: &[u8], is_last: bool) -> Option<usize> {
    memchr(b'<', &text[1..]).map(|at| at + 1).or(is_last.then_some(text.len()))
}

impl Cut for Sentences {
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece> {
        if text[0] != b'<' {
            return Some(Piece::Filler(length_to_next_tag(text, true)?));
        }
        // No tag holds a `<`, so a lost quote or `>` cannot take the rest of the file with it.
        let tag = &text[..length_to_next_tag(text, is_last)?];
        let Vocabulary { sentence, parts } = self.vocabulary;
        if starts_with_name(&tag[1..], sentence) {
            let is_empty = tag.trim_ascii_end().ends_with(b"/>");
            return Some(Piece::Record(if is_empty { tag.len() } else { self.sentence_length(text, is_last)? }));
        }
        if parts.iter().any(|part| starts_with_name(&tag[1..], part)) {
            let problem = Problem::new(0, format!("this element stands outside any <{sentence}>"));
            return Some(Piece::Broken(self.sentence_length(text, is_last)?, problem));
        }
        let may_hold_tags = matches!(tag.get(1), Some(b'!' | b'?'));
        if may_hold_tags { self.markup(text, is_last) } else { self.markup(tag, true) }
    }

    fn take_last_problem(&mut self) -> Option<Problem> {
        let is_open = std::mem::take(&mut self.depth) > 0;
        is_open.then(|| Problem::new(0, "the file ends inside an element").with_help("it may have been cut short"))
    }
}

impl Sentences {
    pub fn new(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, depth: 0 }
    }

    /// The length up to the end of a sentence's element or, if that is missing, up to the next sentence.
    fn sentence_length(&mut self, text: &[u8], is_last: bool) -> Option<usize> {
        let (name, mut comment_end) = (self.vocabulary.sentence, 0);
        for at in memchr::memchr_iter(b'<', text).skip(1) {
            let tag = &text[at + 1..];
            match tag.first() {
                _ if at < comment_end => {}
                Some(b'/') if starts_with_name(&tag[1..], name) => {
                    let Some(end) = memchr(b'>', tag) else { break };
                    return Some(at + 1 + end + 1);
                }
                Some(b'!') if tag.starts_with(b"!--") => {
                    comment_end = memmem::find(tag, b"-->").map_or(text.len(), |end| at + end)
                }
                Some(&first) if first == name.as_bytes()[0] && starts_with_name(tag, name) => return Some(at),
                _ => {}
            }
        }
        if is_last {
            // The sentence's own fault tells that the file was cut short.
            self.depth = 0;
        }
        is_last.then_some(text.len())
    }

    /// A tag, comment or declaration between sentences.
    fn markup(&mut self, text: &[u8], is_whole: bool) -> Option<Piece> {
        let mut reader = Reader::from_reader(text);
        reader.config_mut().allow_unmatched_ends = true;
        match reader.read_event() {
            Ok(Event::Start(_)) => self.depth += 1,
            Ok(Event::End(_)) => self.depth = self.depth.saturating_sub(1),
            Ok(_) => {}
            Err(Error::Syntax(_)) if !is_whole => return None,
            Err(error) => {
                let length =
                    if matches!(error, Error::Syntax(_)) { text.len() } else { length_to_next_tag(text, true)? };
                return Some(Piece::Broken(length, super::element::not_xml(0, &error)));
            }
        }
        Some(Piece::Filler((reader.buffer_position() as usize).max(1)))
    }
}
