//! Files of text, in chunks that threads can parse apart.

use std::io::{BufRead, BufReader, Read};

use super::raw::{self, Habits};
use super::{Content, Sentences};
use crate::Located;
use crate::parallel::JOB_WEIGHT;
use crate::read::{self, InputFile, ReadError};

/// The longest line, in bytes. At most it is half a million words, which take a gigabyte to parse.
const LONGEST_LINE: usize = 1 << 20;

/// A chunk of raw text ends at a blank line. If none comes within this many bytes, it ends with a sentence;
/// and within [`LONGEST_LINE`], with any line.
const PATIENCE: usize = 16 << 10;

/// Some whole lines of a file and, if it is raw, whole paragraphs.
pub struct Chunk {
    pub file: String,
    pub first_line: u64,
    pub text: String,
    pub is_raw: bool,
}

/// The chunks of all files, in order.
pub fn chunks<'a>(input: &'a Sentences, habits: &'a Habits) -> impl Iterator<Item = Result<Chunk, ReadError>> + Send {
    let mut files = input.treebank.files().iter();
    let mut open: Option<TextFile> = None;
    let mut next = move || loop {
        if let Some(file) = &mut open
            && let Some(chunk) = file.next_chunk(habits)?
        {
            return Ok(Some(chunk));
        }
        let Some(file) = files.next() else { return Ok(None) };
        open = Some(TextFile::open(file, input)?);
    };
    std::iter::from_fn(move || next().transpose())
}

struct TextFile<'a> {
    name: &'a str,
    reader: BufReader<Box<dyn Read + Send>>,
    transcoded: bool,
    /// `None` until its first chunk has shown it.
    is_raw: Option<bool>,
    /// The number of the line with which `bytes` starts.
    line: u64,
    bytes: Vec<u8>,
}

impl<'a> TextFile<'a> {
    fn open(file: &'a InputFile, input: &Sentences) -> Result<Self, ReadError> {
        let text = file.open_text(input.treebank.options.encoding).map_err(ReadError::io(&file.name))?;
        Ok(Self {
            name: &file.name,
            reader: BufReader::new(text.reader),
            transcoded: text.transcoded,
            is_raw: input.content.map(|content| content == Content::Raw),
            line: 1,
            bytes: Vec::new(),
        })
    }

    fn fault(&self, at: usize, message: &str, help: &str) -> ReadError {
        let mut place = Located::new(self.name, &self.bytes, at, message).with_help(help);
        place.line += self.line - 1;
        ReadError::Text(Box::new(place))
    }

    /// Reads to the end of the present line, and gives what that added.
    fn finish_line(&mut self) -> Result<&[u8], ReadError> {
        let (start, before) = (memchr::memrchr(b'\n', &self.bytes).map_or(0, |at| at + 1), self.bytes.len());
        let mut rest = self.reader.by_ref().take((start + LONGEST_LINE + 1 - before) as u64);
        rest.read_until(b'\n', &mut self.bytes).map_err(ReadError::io(self.name))?;
        if self.bytes.len() - start > LONGEST_LINE && self.bytes.last() != Some(&b'\n') {
            let help = "put each sentence or paragraph on a line of its own";
            return Err(self.fault(start, "this line is longer than the limit of 1 MiB", help));
        }
        Ok(&self.bytes[before..])
    }

    fn finish_paragraph(&mut self) -> Result<(), ReadError> {
        let start = self.bytes.len();
        loop {
            let added = self.bytes.len() - start;
            let line = self.finish_line()?.trim_ascii();
            if line.is_empty() || (added > PATIENCE && line.ends_with(b".")) || added > LONGEST_LINE {
                return Ok(());
            }
        }
    }

    fn text(&self) -> Result<&str, ReadError> {
        let help = "name the file's encoding with --encoding, such as latin1, shift_jis or utf-16le";
        let text = read::validate(&self.bytes, self.transcoded).and_then(|text| text.find('\0').map_or(Ok(text), Err));
        text.map_err(|at| self.fault(at, "these bytes are not valid text", help))
    }

    fn next_chunk(&mut self, habits: &Habits) -> Result<Option<Chunk>, ReadError> {
        self.line += memchr::memchr_iter(b'\n', &self.bytes).count() as u64;
        self.bytes.clear();
        let mut some = self.reader.by_ref().take(JOB_WEIGHT as u64 / 2);
        if some.read_to_end(&mut self.bytes).map_err(ReadError::io(self.name))? == 0 {
            return Ok(None);
        }
        self.finish_line()?;
        let is_raw = match self.is_raw {
            Some(is_raw) => is_raw,
            None => raw::looks_raw(self.text()?, habits),
        };
        self.is_raw = Some(is_raw);
        if is_raw {
            self.finish_paragraph()?;
            if raw::lacks_spaces(self.text()?) {
                let help = "cut it into tokens as the treebank was, one sentence a line, and give --input words";
                return Err(self.fault(0, "this text has no spaces between its words", help));
            }
        }
        Ok(Some(Chunk { file: self.name.to_owned(), first_line: self.line, text: self.text()?.to_owned(), is_raw }))
    }
}
