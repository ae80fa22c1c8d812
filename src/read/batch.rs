//! Turns the items of one chunk of text into entries.

use std::sync::Arc;

use super::brackets::{self, Rules};
use super::chunk::Chunk;
use super::error::{FaultKind, Flaw};
use super::input::validate;
use super::split::Item;
use super::{
    Batch, Entry, Fault, Notation, OnFault, Origin, ReadError, ReadOptions, Scratch, SourceFile, Tally, sequence,
};
use crate::located::count_characters;

/// How much text around a fault is enough to show it.
const EXCERPT: usize = 256;

pub struct TextBatch<'a> {
    pub file: Arc<SourceFile>,
    pub options: &'a ReadOptions,
    pub transcoded: bool,
    pub chunk: Chunk,
    pub first_number: u64,
}

impl TextBatch<'_> {
    /// Parses an item into the scratch builder, and says whether it is a failed parse.
    fn parse(&self, item: &Item, scratch: &mut Scratch, tally: &mut Tally) -> Result<bool, Flaw> {
        let text = |span: crate::tree::Span| {
            validate(&self.chunk.text[span.range()], self.transcoded)
                .map_err(|at| FaultKind::Encoding.at(span.start as usize + at))
        };
        let (tree, dialect) = (text(item.text)?, &*self.file.dialect);
        if tree.is_empty() {
            return Ok(true);
        }
        if !tree.contains('(') {
            scratch.builder.clear();
            scratch.builder.leaf("", tree);
            return Ok(false);
        }
        let failed = if dialect.notation == Notation::Sequence && !tree.starts_with('(') {
            sequence::parse(tree, dialect, &self.options.symbols, &mut scratch.builder, tally).map(|()| false)
        } else {
            let (guessed, keep_silent) = (self.options.dialect.is_none(), self.options.cleaning.keep_silent);
            brackets::parse(
                tree,
                Rules { dialect, guessed, keep_silent },
                &mut scratch.builder,
                &mut scratch.words,
                tally,
            )
        };
        if !item.id.range().is_empty() {
            scratch.builder.set_id(text(item.id)?);
        }
        failed.map_err(|flaw| flaw.kind.at(item.text.start as usize + flaw.at))
    }

    /// A bracket in a word unbalances its tree, and is the more useful thing to point at.
    fn likeliest(&self, item: &Item, found: Flaw, scratch: &mut Scratch) -> Flaw {
        if found.kind != FaultKind::Unclosed && found.kind != FaultKind::RunsOn {
            return found;
        }
        let cause = self.parse(item, scratch, &mut Tally::default()).err();
        cause.filter(|cause| cause.kind == FaultKind::BracketInWord).unwrap_or(found)
    }

    fn locate(&self, item: &Item, flaw: Flaw) -> Fault {
        let (text, start) = (&self.chunk.text, item.text.start as usize);
        let from = flaw.at.saturating_sub(EXCERPT);
        let mut fault = Fault::new(&self.file.name, &text[from..], flaw.kind.at(flaw.at - from));
        // A fault in the id lies before the tree, on its line.
        let passed = &text[start.min(flaw.at)..flaw.at];
        fault.place.line = item.line + memchr::memchr_iter(b'\n', passed).count() as u64;
        let line_start =
            memchr::memrchr(b'\n', passed).map(|at| start + at + 1).or(start.checked_sub(item.line_offset));
        let earlier = line_start.map_or(self.chunk.first_column, |_| 0);
        fault.place.column = 1 + earlier + count_characters(&text[line_start.unwrap_or(0)..flaw.at]);
        fault
    }
}

impl Batch for TextBatch<'_> {
    fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    fn count(&self) -> usize {
        self.chunk.items.len()
    }

    fn weight(&self) -> usize {
        self.chunk.text.len() + self.chunk.items.len() * size_of::<Item>()
    }

    fn origin(&self, index: usize) -> Origin<'_> {
        Origin { file: &self.file, line: self.chunk.items[index].line, number: self.first_number + index as u64 }
    }

    fn entry<'a>(&self, index: usize, scratch: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError> {
        let (item, before) = (&self.chunk.items[index], *tally);
        let parsed = match item.flaw {
            None => self.parse(item, scratch, tally),
            Some(found) => Err(self.likeliest(item, found, scratch)),
        };
        match parsed {
            Ok(true) => Ok(tally.count(Entry::Failed)),
            Ok(false) => Ok(match scratch.builder.finish() {
                Some(tree) => self.options.cleaning.apply(tree, &self.file.dialect, &mut scratch.cleaners, tally),
                None => tally.count(Entry::Empty),
            }),
            Err(flaw) => {
                *tally = before;
                let fault = self.locate(item, flaw);
                match self.options.on_fault {
                    OnFault::Skip if flaw.kind.can_be_skipped() => {}
                    OnFault::Report => {}
                    OnFault::Stop | OnFault::Skip => return Err(ReadError::Malformed(Box::new(fault))),
                }
                Ok(tally.count(Entry::Malformed(scratch.fault.insert(fault))))
            }
        }
    }
}
