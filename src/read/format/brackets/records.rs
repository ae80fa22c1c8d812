//! Turns the items of one chunk of text into trees.

use super::chunk::Chunk;
use super::parse::{self, Rules};
use super::sequence;
use super::split::Item;
use crate::located::count_characters;
use crate::read::error::{FaultKind, Flaw};
use crate::read::format::{Context, Parsed, Records, Room};
use crate::read::input::validate;
use crate::read::{Fault, Notation, Tally};

/// How much text around a fault is enough to show it.
const EXCERPT: usize = 256;

pub struct BracketRecords {
    pub transcoded: bool,
    pub chunk: Chunk,
}

impl BracketRecords {
    /// Parses an item into the room's builder, and says whether it is a failed parse.
    fn build(&self, item: &Item, context: Context, room: &mut Room, tally: &mut Tally) -> Result<bool, Flaw> {
        let text = |span: crate::tree::Span| {
            validate(&self.chunk.text[span.range()], self.transcoded)
                .map_err(|at| FaultKind::Encoding.at(span.start as usize + at))
        };
        let (tree, dialect) = (text(item.text)?, &*context.file.dialect);
        if tree.is_empty() {
            return Ok(true);
        }
        if !tree.contains('(') {
            room.builder.clear();
            room.builder.leaf("", tree);
            return Ok(false);
        }
        let failed = if dialect.notation == Notation::Sequence && !tree.starts_with('(') {
            sequence::parse(tree, dialect, &context.options.symbols, &mut room.builder, tally).map(|()| false)
        } else {
            parse::parse(tree, Rules::new(dialect, context.options), &mut room.builder, &mut room.words, tally)
        };
        if !item.id.range().is_empty() {
            room.builder.set_id(text(item.id)?);
        }
        failed.map_err(|flaw| flaw.kind.at(item.text.start as usize + flaw.at))
    }

    /// A bracket in a word unbalances its tree, and is the more useful thing to point at.
    fn likeliest(&self, item: &Item, found: Flaw, context: Context, room: &mut Room) -> Flaw {
        if found.kind != FaultKind::Unclosed && found.kind != FaultKind::RunsOn {
            return found;
        }
        let cause = self.build(item, context, room, &mut Tally::default()).err();
        cause.filter(|cause| cause.kind == FaultKind::BracketInWord).unwrap_or(found)
    }

    fn locate(&self, item: &Item, flaw: Flaw, context: Context) -> Fault {
        let (text, start) = (&self.chunk.text, item.text.start as usize);
        let from = flaw.at.saturating_sub(EXCERPT);
        let mut fault = Fault::new(&context.file.name, &text[from..], flaw.kind.at(flaw.at - from));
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

impl Records for BracketRecords {
    fn count(&self) -> usize {
        self.chunk.items.len()
    }

    fn weight(&self) -> usize {
        self.chunk.text.len() + self.chunk.items.len() * size_of::<Item>()
    }

    fn line(&self, index: usize) -> u64 {
        self.chunk.items[index].line
    }

    fn parse<'a>(&'a self, index: usize, context: Context, room: &'a mut Room, tally: &mut Tally) -> Parsed<'a> {
        let item = &self.chunk.items[index];
        let failed = match item.flaw {
            None => self.build(item, context, room, tally),
            Some(found) => Err(self.likeliest(item, found, context, room)),
        };
        match failed {
            Ok(true) => Parsed::Failed,
            Ok(false) => room.finish(),
            Err(flaw) => Parsed::Malformed(Box::new(self.locate(item, flaw, context))),
        }
    }
}
