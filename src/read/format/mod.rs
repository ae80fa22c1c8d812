//! The seam between files and trees. A format recognises a file, cuts it into records, and parses one record.
//!
//! Cutting is serial, so it should only find where records end. Parsing runs on any thread. Decoding, cleaning,
//! counting, documents and what happens at a fault are the same for all formats, and are not done here.

pub(crate) mod brackets;
mod conll2012;
mod conllu;
mod discbracket;
mod export;
pub(super) mod json_lines;
mod lines;
mod outline;
mod pieces;
mod xml;

use std::io::{self, Read};
use std::sync::Arc;

use super::document::DocumentStart;
use super::input::{Decoded, Reader};
use super::{Dialect, Fault, InputFile, ReadError, ReadOptions, SourceFile, Tally};
use crate::parallel::JOB_WEIGHT;
use crate::tree::{Dependencies, Span, Tree, TreeBuilder};

/// A file is in the first of these that recognises it.
const FORMATS: &[&dyn Format] = &[
    &json_lines::JsonLines,
    &xml::Tiger,
    &xml::Alpino,
    &export::Export,
    &conll2012::Conll2012,
    &conllu::Conllu,
    &discbracket::Discbracket,
    &brackets::Brackets,
];

/// One way of writing trees in a file.
pub trait Format: Sync {
    /// Whether a file that starts with this text is in this format.
    fn recognises(&self, head: &[u8], options: &ReadOptions) -> bool;

    /// Starts on a file that it recognised.
    fn open(&self, input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError>;
}

/// Opens a file in whichever format it has.
pub fn open(input: &InputFile, options: &ReadOptions) -> Result<Opened, ReadError> {
    let text = input.open_text(options.encoding).and_then(Text::new).map_err(ReadError::io(&input.name))?;
    recognise(&text.head, options).open(input, text, options)
}

fn recognise(head: &[u8], options: &ReadOptions) -> &'static dyn Format {
    *FORMATS.iter().find(|format| format.recognises(head, options)).expect("the last format takes any file")
}

/// The dialect that a finished tree would have if it had been read from a file.
pub fn dialect_suiting(tree: &Tree) -> Arc<Dialect> {
    let name = if tree.has_universal_tags() {
        "conllu"
    } else if tree.has_heads() {
        "conllx"
    } else if tree.may_have_gaps() {
        outline::DIALECT
    } else {
        "penn"
    };
    Dialect::built_in(name).expect("these dialects are built in")
}

/// A file's text, as UTF-8 that is not yet validated.
pub struct Text {
    /// Its start: about as much as one job takes.
    pub head: Vec<u8>,
    /// What follows; `None` if the head is all.
    pub rest: Option<Reader>,
    /// It went through a decoder, which marks bad bytes with U+FFFD.
    pub transcoded: bool,
}

impl Text {
    /// A text that is all in memory.
    fn whole(head: Vec<u8>) -> Self {
        Self { head, rest: None, transcoded: false }
    }

    fn new(Decoded { mut reader, transcoded }: Decoded) -> io::Result<Self> {
        let mut head = Vec::with_capacity(JOB_WEIGHT);
        let is_whole = reader.by_ref().take(JOB_WEIGHT as u64).read_to_end(&mut head)? < JOB_WEIGHT;
        // A wave may hold hundreds of tiny files.
        head.shrink_to_fit();
        if lines::end_in_bare_returns(&head) {
            lines::returns_to_line_feeds(&mut head);
            reader = Box::new(lines::BareReturns(reader));
        }
        Ok(Self { head, rest: (!is_whole).then_some(reader), transcoded })
    }
}

/// What a file turned out to hold.
pub enum Opened {
    /// Trees.
    Trees { dialect: Arc<Dialect>, cutter: Box<dyn Cutter> },
    /// Nothing, for this reason. In a folder it is skipped.
    Blank(&'static str),
    /// Something else, which this names. In a folder it is skipped, unless its name promises trees.
    Other(String),
}

/// Cuts one file into runs of records.
pub trait Cutter: Send {
    /// The next records, of about [`JOB_WEIGHT`] bytes; `None` at the end. Broken text is a record too, which
    /// parses as [`Parsed::Malformed`].
    fn next_records(&mut self) -> io::Result<Option<Box<dyn Records>>>;
}

/// Some consecutive records of one file, each of which stands for one sentence.
pub trait Records: Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// How much work they are, in bytes of text.
    fn weight(&self) -> usize;

    /// The line on which one of them opens, from 1.
    fn line(&self, index: usize) -> u64;

    /// The records among them with which the file says that a document starts, in order.
    fn document_starts(&self) -> &[DocumentStart] {
        &[]
    }

    /// Parses one of them, and counts what it leaves out.
    fn parse<'a>(&'a self, index: usize, context: Context, room: &'a mut Room, tally: &mut Tally) -> Parsed<'a>;
}

/// What parsing needs to know beside the record.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub file: &'a SourceFile,
    pub options: &'a ReadOptions,
}

/// What one record holds, before the optional cleaning.
pub enum Parsed<'a> {
    Tree(&'a Tree),
    /// A failed parse.
    Failed,
    /// A tree with no leaf left.
    Empty,
    Malformed(Box<Fault>),
}

/// One thread's memory for parsing, reused from record to record.
#[derive(Debug, Default)]
pub struct Room {
    bitmap: brackets::Bitmap,
    pub builder: TreeBuilder,
    pub words: Vec<Span>,
    dependencies: Dependencies,
    field_ends: Vec<u32>,
    outline: outline::Outline,
}

impl Room {
    /// The tree that was built.
    pub fn finish(&mut self) -> Parsed<'_> {
        self.builder.finish().map_or(Parsed::Empty, Parsed::Tree)
    }
}
