//! What the formats other than brackets share: reading a file piece by piece in flat memory, the size limit, and
//! placing a fault in the file. A format supplies only a [`Cut`] and a [`Parse`].

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::{Context, Cutter, Opened, Parsed, Records, Room, Text};
use crate::Located;
use crate::located::count_characters;
use crate::parallel::JOB_WEIGHT;
use crate::read::document::DocumentStart;
use crate::read::input::{Reader, validate};
use crate::read::{Dialect, Fault, FaultKind, ReadOptions, TREE_LIMIT, Tally};
use crate::text::BYTE_ORDER_MARK;
use crate::tree::Span;

/// How much of an oversized record is kept, so that the mark which ends it is not cut in two.
const OVERLAP: usize = 64;

/// What is wrong with a record, and where in it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: FaultKind,
    pub at: usize,
    pub message: String,
    pub help: String,
}

impl Problem {
    #[cold]
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { kind: FaultKind::Record, at, message: message.into(), help: String::new() }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    fn of_encoding(at: usize) -> Self {
        let (message, help) = FaultKind::Encoding.explain();
        Self { kind: FaultKind::Encoding, ..Self::new(at, message).with_help(help) }
    }

    fn of_size() -> Self {
        let message = format!("this sentence is longer than the limit of {} MiB", TREE_LIMIT >> 20);
        Self { kind: FaultKind::TooLarge, ..Self::new(0, message).with_help("most likely what ends it is missing") }
    }
}

/// The start of a text, with its length in bytes.
pub enum Piece {
    /// One sentence.
    Record(usize),
    /// Blank lines, comments or a header.
    Filler(usize),
    /// Text that belongs nowhere. It counts as a malformed tree.
    Broken(usize, Problem),
}

impl Piece {
    fn length(&self) -> usize {
        let (Self::Record(length) | Self::Filler(length) | Self::Broken(length, _)) = self;
        *length
    }
}

/// Finds where records end. It sees a file from start to end, on one thread.
pub trait Cut: Send + 'static {
    /// The piece with which `text` starts. `None` asks for more text, and is no answer if `is_last`.
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece>;

    /// The document that starts with the record just cut, if one does.
    fn take_document_start(&mut self) -> Option<DocumentStart> {
        None
    }

    /// Why the file cannot end here, if it cannot.
    fn take_last_problem(&mut self) -> Option<Problem> {
        None
    }
}

/// What a sound record holds.
pub enum Built {
    /// What is now in the room's builder.
    Tree,
    FailedParse,
}

/// Turns one record into a tree, on any thread.
pub trait Parse: Clone + Send + Sync + 'static {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem>;
}

/// The user's dialect, or else this built-in one.
pub fn dialect_or(built_in: &str, options: &ReadOptions) -> Arc<Dialect> {
    options.dialect.clone().or_else(|| Dialect::built_in(built_in)).expect("formats name only built-in dialects")
}

/// Starts on a file.
pub fn open(text: Text, dialect: Arc<Dialect>, cut: impl Cut, parser: impl Parse) -> Opened {
    let Text { head: buffer, rest: reader, transcoded } = text;
    let place = Place { line: 1, column: 0 };
    let cutter = PieceCutter { cut, parser, reader, buffer, transcoded, place, passing: Passing::Nothing };
    Opened::Trees { dialect, cutter: Box::new(cutter) }
}

/// Where `part`, which is a slice of `record`, stands in it.
#[inline]
pub fn span_in(record: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - record.as_ptr().addr();
    Span::new(start, start + part.len())
}

/// A line from 1, and the number of characters passed on it.
#[derive(Clone, Copy)]
struct Place {
    line: u64,
    column: u64,
}

impl Place {
    fn pass(&mut self, text: &[u8]) {
        match memchr::memrchr(b'\n', text) {
            Some(last) => {
                self.line += memchr::memchr_iter(b'\n', text).count() as u64;
                self.column = count_characters(&text[last + 1..]);
            }
            None => self.column += count_characters(text),
        }
    }
}

/// What is left of a record that has been reported as too long, and must not be counted again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Nothing,
    /// The next piece, whatever it looks like.
    NextPiece,
    /// Broken text that comes before the next record.
    BrokenText,
}

struct PieceCutter<C, P> {
    cut: C,
    parser: P,
    /// `None` once it has run dry.
    reader: Option<Reader>,
    /// What has been read and not yet cut, and the place at which it starts.
    buffer: Vec<u8>,
    place: Place,
    transcoded: bool,
    passing: Passing,
}

impl<C: Cut, P: Parse> PieceCutter<C, P> {
    /// Reads a job's worth, or doubles the buffer, so that a long record is not scanned again and again.
    fn read_more(&mut self) -> io::Result<()> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        let wanted = JOB_WEIGHT.max(self.buffer.len().min(TREE_LIMIT.saturating_sub(self.buffer.len())));
        self.buffer.reserve_exact(wanted);
        if reader.take(wanted as u64).read_to_end(&mut self.buffer)? < wanted {
            self.reader = None;
        }
        Ok(())
    }

    /// Cuts all whole pieces from the buffer, and returns the length of them.
    fn cut_buffer(&mut self, records: &mut PieceRecords<P>) -> usize {
        let mut start = 0;
        while start < self.buffer.len() {
            let text = &self.buffer[start..];
            // Files that were joined with `cat` can each have brought their mark.
            if text.starts_with(BYTE_ORDER_MARK) {
                start += BYTE_ORDER_MARK.len();
                continue;
            }
            let (piece, goes_on) = match self.cut.next_piece(text, self.reader.is_none()) {
                Some(piece) => (piece, false),
                None if text.len() > TREE_LIMIT => (Piece::Broken(text.len() - OVERLAP, Problem::of_size()), true),
                None => break,
            };
            let (length, was_passing) = (piece.length(), self.passing);
            self.passing = match piece {
                _ if goes_on => Passing::NextPiece,
                Piece::Filler(_) if was_passing != Passing::Nothing => Passing::BrokenText,
                _ => Passing::Nothing,
            };
            let item = |problem: Option<Problem>| Item {
                text: start..start + length,
                place: self.place,
                problem: problem.map(Box::new),
            };
            let item = match piece {
                Piece::Record(_) if was_passing != Passing::NextPiece => {
                    Some(item((length > TREE_LIMIT).then(Problem::of_size)))
                }
                Piece::Broken(_, problem) if was_passing == Passing::Nothing => Some(item(Some(problem))),
                _ => None,
            };
            if let Some(item) = item {
                if let Some(document) = self.cut.take_document_start() {
                    records.documents.push(DocumentStart { index: records.items.len(), ..document });
                }
                records.items.push(item);
            }
            self.place.pass(&text[..length]);
            start += length;
        }
        start
    }
}

impl<C: Cut, P: Parse> Cutter for PieceCutter<C, P> {
    fn next_records(&mut self) -> io::Result<Option<Box<dyn Records>>> {
        let (parser, transcoded) = (self.parser.clone(), self.transcoded);
        let mut records =
            PieceRecords { parser, transcoded, text: Vec::new(), items: Vec::new(), documents: Vec::new() };
        loop {
            let length = self.cut_buffer(&mut records);
            if self.reader.is_none()
                && let Some(problem) = self.cut.take_last_problem()
            {
                records.items.push(Item { text: length..length, place: self.place, problem: Some(Box::new(problem)) });
            }
            if !records.items.is_empty() {
                let rest = self.buffer.split_off(length);
                records.text = std::mem::replace(&mut self.buffer, rest);
                return Ok(Some(Box::new(records)));
            }
            if self.reader.is_none() {
                return Ok(None);
            }
            self.buffer.drain(..length);
            self.read_more()?;
        }
    }
}

struct Item {
    text: Range<usize>,
    place: Place,
    problem: Option<Box<Problem>>,
}

struct PieceRecords<P> {
    parser: P,
    transcoded: bool,
    text: Vec<u8>,
    items: Vec<Item>,
    documents: Vec<DocumentStart>,
}

impl<P> PieceRecords<P> {
    fn locate(&self, item: &Item, problem: Problem, file: &str) -> Fault {
        let mut place = Located::new(file, &self.text[item.text.clone()], problem.at, problem.message);
        if place.line == 1 {
            place.column += item.place.column;
        }
        place.line += item.place.line - 1;
        Fault { kind: problem.kind, place: place.with_help(problem.help) }
    }
}

impl<P: Parse> Records for PieceRecords<P> {
    fn count(&self) -> usize {
        self.items.len()
    }

    fn weight(&self) -> usize {
        self.text.len() + self.items.len() * size_of::<Item>()
    }

    fn line(&self, index: usize) -> u64 {
        self.items[index].place.line
    }

    fn document_starts(&self) -> &[DocumentStart] {
        &self.documents
    }

    fn parse<'a>(&'a self, index: usize, context: Context, room: &'a mut Room, tally: &mut Tally) -> Parsed<'a> {
        let item = &self.items[index];
        let built = match (validate(&self.text[item.text.clone()], self.transcoded), item.problem.as_deref()) {
            // An oversized record is cut off anywhere, even inside a character.
            (_, Some(problem)) if problem.kind == FaultKind::TooLarge => Err(problem.clone()),
            (Err(at), _) => Err(Problem::of_encoding(at)),
            (Ok(_), Some(problem)) => Err(problem.clone()),
            (Ok(record), None) => self.parser.parse(record, context, room, tally),
        };
        match built {
            Ok(Built::Tree) => room.finish(),
            Ok(Built::FailedParse) => Parsed::Failed,
            Err(problem) => Parsed::Malformed(Box::new(self.locate(item, problem, &context.file.name))),
        }
    }
}
