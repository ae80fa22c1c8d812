//! Cuts a file into chunks of whole trees, so that threads can parse them side by side.

use std::io::{self, Read};

use super::recognise::Head;
use super::split::{Cursor, Halt, Item, Scan, Syntax, TREE_LIMIT};
use crate::located::count_characters;
use crate::parallel::JOB_WEIGHT;
use crate::read::format::Text;

/// A part of a file.
#[derive(Debug, Default)]
pub struct Chunk {
    pub text: Vec<u8>,
    pub items: Vec<Item>,
    /// The characters of the first line that lie in earlier chunks.
    pub first_column: u64,
    /// Whether earlier chunks of the file had items.
    pub is_continuation: bool,
}

/// Reads a file chunk by chunk.
pub struct Splitter {
    /// `None` once it has run dry.
    reader: Option<Box<dyn Read + Send>>,
    buffer: Vec<u8>,
    cursor: Cursor,
    first_column: u64,
    /// How much the buffer should hold for the next scan.
    wanted: usize,
    has_yielded: bool,
}

impl Splitter {
    pub fn new(text: Text) -> Self {
        Self {
            reader: text.rest,
            buffer: text.head,
            cursor: Cursor::START,
            first_column: 0,
            wanted: JOB_WEIGHT,
            has_yielded: false,
        }
    }

    /// The start of the file, as far as it takes to hold a first item.
    pub fn head(&mut self, syntax_of: impl Fn(&[u8]) -> Syntax) -> io::Result<Head<'_>> {
        loop {
            self.fill()?;
            let (is_whole, syntax) = (self.reader.is_none(), syntax_of(&self.buffer));
            let mut scan = Scan::new(&self.buffer, is_whole, syntax, self.cursor.clone());
            let starved = matches!(scan.run(), Err(Halt::Starved));
            if !starved || !scan.items.is_empty() || self.buffer.len() > TREE_LIMIT {
                let items = scan.items;
                return Ok(Head { text: &self.buffer, items, syntax, is_whole });
            }
            self.grow();
        }
    }

    /// The next chunk that holds an item.
    pub fn next_chunk(&mut self, syntax: Syntax) -> io::Result<Option<Chunk>> {
        while !self.is_done() {
            self.fill()?;
            let mut scan = Scan::new(&self.buffer, self.reader.is_none(), syntax, self.cursor.clone());
            let outcome = scan.run();
            let (mut items, first_column) = (scan.items, self.first_column);
            let text = if matches!(outcome, Err(Halt::Starved)) {
                let (cursor, count) = scan.held;
                items.truncate(count);
                self.cut_at(cursor)
            } else {
                self.reader = None;
                std::mem::take(&mut self.buffer)
            };
            if !items.is_empty() {
                let is_continuation = std::mem::replace(&mut self.has_yielded, true);
                return Ok(Some(Chunk { text, items, first_column, is_continuation }));
            }
        }
        Ok(None)
    }

    pub fn is_done(&self) -> bool {
        self.reader.is_none() && self.buffer.is_empty()
    }

    /// Gives up the buffer, and keeps a copy of what lies after the cursor.
    fn cut_at(&mut self, cursor: Cursor) -> Vec<u8> {
        if cursor.at == 0 {
            self.grow();
            return Vec::new();
        }
        let (done, carried) = self.buffer.split_at(cursor.at);
        let line_start = usize::try_from(cursor.line_start).ok();
        self.first_column =
            line_start.map_or(self.first_column, |_| 0) + count_characters(&done[line_start.unwrap_or(0)..]);
        self.wanted = carried.len() + JOB_WEIGHT.max(carried.len());
        let mut next = Vec::with_capacity(self.wanted);
        next.extend_from_slice(carried);
        self.cursor = cursor.rebased(done);
        std::mem::replace(&mut self.buffer, next)
    }

    /// Doubling keeps the rescans of a long tree linear, and stops soon after the limit.
    fn grow(&mut self) {
        self.wanted = self.buffer.len() + self.buffer.len().min(TREE_LIMIT / 4);
    }

    fn fill(&mut self) -> io::Result<()> {
        let missing = self.wanted.saturating_sub(self.buffer.len());
        if let Some(reader) = &mut self.reader {
            self.buffer.reserve_exact(missing);
            if reader.take(missing as u64).read_to_end(&mut self.buffer)? < missing {
                self.reader = None;
                // A wave may hold hundreds of tiny files.
                self.buffer.shrink_to_fit();
            }
        }
        Ok(())
    }
}
