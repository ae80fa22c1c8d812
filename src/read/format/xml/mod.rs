//! Treebanks in XML. Each sentence's element is cut out of the file, and then parsed by itself.
//!
//! Only XML's own five entities and character references are known, so nothing outside the file is ever loaded.

mod alpino;
mod cut;
mod element;
mod tiger;

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::Reader;
use quick_xml::events::Event;

pub use alpino::Alpino;
pub use tiger::Tiger;

use super::pieces::{self, Parse, dialect_or};
use super::{Opened, Text, outline};
use crate::read::input::Decoded;
use crate::read::{InputFile, ReadError, ReadOptions};
use crate::text::{BYTE_ORDER_MARK, without_byte_order_mark};
use cut::{Sentences, Vocabulary};

/// Whether a file starts with markup and has this text near its start.
fn is_xml_with(head: &[u8], text: &str) -> bool {
    let head = without_byte_order_mark(head).trim_ascii_start();
    head.starts_with(b"<") && memchr::memmem::find(head, text.as_bytes()).is_some()
}

fn open(
    input: &InputFile,
    mut text: Text,
    options: &ReadOptions,
    vocabulary: Vocabulary,
    parser: impl Parse,
) -> Result<Opened, ReadError> {
    // A byte-order mark and the user's flag both count for more than the declaration.
    let is_settled = text.transcoded || options.encoding.is_some() || text.head.starts_with(BYTE_ORDER_MARK);
    if !is_settled && let Some(encoding) = declared_encoding(&text.head) {
        text = decode(text, encoding).map_err(ReadError::io(&input.name))?;
    }
    Ok(pieces::open(text, dialect_or(outline::DIALECT, options), Sentences::new(vocabulary), parser))
}

/// The encoding that a file declares, unless it is UTF-8. One whose declaration reads as ASCII is not in UTF-16.
fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(head.trim_ascii_start()).read_event() else { return None };
    let encoding = Encoding::for_label_no_replacement(declaration.encoding()?.ok()?.as_bytes())?;
    (encoding != encoding_rs::UTF_8 && encoding.is_ascii_compatible()).then_some(encoding)
}

fn decode(text: Text, encoding: &'static Encoding) -> io::Result<Text> {
    let bytes = Cursor::new(text.head).chain(text.rest.unwrap_or_else(|| Box::new(io::empty())));
    let reader = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes));
    Text::new(Decoded { reader, transcoded: true })
}
