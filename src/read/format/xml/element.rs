//! The tags and attributes of one sentence, as the XML library reads them.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::read::format::pieces::{Problem, span_in};
use crate::tree::{Span, TreeBuilder};

pub fn not_xml(at: usize, error: &impl Display) -> Problem {
    Problem::new(at, format!("this is not well-formed XML: {error}"))
}

/// An opening tag.
pub struct Element<'a> {
    record: &'a str,
    tag: BytesStart<'a>,
    /// Where it is in the record.
    pub at: usize,
    /// It closes itself, so no [`Tag::Close`] follows.
    pub is_empty: bool,
}

pub enum Tag<'a> {
    Open(Element<'a>),
    Close,
}

/// Goes through the tags of a record.
pub struct Tags<'a> {
    record: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    pub depth: usize,
}

impl<'a> Tags<'a> {
    pub fn new(record: &'a str) -> Self {
        Self { record, reader: Reader::from_str(record), depth: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Tag<'a>>, Problem> {
        loop {
            let (record, at) = (self.record, self.reader.buffer_position() as usize);
            let event = self.reader.read_event().map_err(|error| not_xml(at, &error))?;
            return Ok(Some(match event {
                Event::Start(tag) => {
                    self.depth += 1;
                    Tag::Open(Element { record, tag, at, is_empty: false })
                }
                Event::Empty(tag) => Tag::Open(Element { record, tag, at, is_empty: true }),
                Event::End(_) => {
                    self.depth -= 1;
                    Tag::Close
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => {
                    let help = "a closing tag is missing, or the file was cut short";
                    return Err(Problem::new(0, "this element is never closed").with_help(help));
                }
                _ => continue,
            }));
        }
    }
}

impl Element<'_> {
    #[inline]
    pub fn name(&self) -> &str {
        self.tag.name().0
    }

    /// The values of these attributes in the text of a builder that was started with the record.
    // Inlined, the names are constants and are compared without a call.
    #[inline(always)]
    pub fn attributes<const N: usize>(
        &self,
        names: [&str; N],
        builder: &mut TreeBuilder,
    ) -> Result<[Option<Span>; N], Problem> {
        let mut values = [None; N];
        // The library's check for repeated attributes takes time for each pair of them.
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| not_xml(self.at, &error))?;
            let Some(index) = names.iter().position(|&name| name == attribute.key.0) else { continue };
            let value = match &attribute.value {
                Cow::Borrowed(raw) if !raw.bytes().any(|byte| byte == b'&') => span_in(self.record, raw),
                raw => builder.store(&unescape(raw).map_err(|error| not_xml(self.at, &error))?),
            };
            if values[index].replace(value).is_some() {
                return Err(self.problem(format!("this element has `{}` twice", names[index])));
            }
        }
        Ok(values)
    }

    /// The value of an attribute that the element cannot do without.
    #[inline]
    pub fn require(&self, name: &str, value: Option<Span>) -> Result<Span, Problem> {
        let value = value.filter(|value| !value.range().is_empty());
        value.ok_or_else(|| self.problem(format!("this <{}> has no `{name}`", self.name())))
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(self.at, message)
    }
}
