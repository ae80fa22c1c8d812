//! Turns the items of one chunk of text into trees.

use std::sync::OnceLock;

use super::chunk::Chunk;
use super::parse::{self, Found, Rules};
use super::split::Item;
use super::{Style, sequence, square};
use crate::located::count_characters;
use crate::read::document::DocumentStart;
use crate::read::error::{FaultKind, Flaw};
use crate::read::format::{Context, Parsed, Records, Room};
use crate::read::input::validate;
use crate::read::{Fault, Notation, Tally};
use crate::tree::Span;

/// How much text around a fault is enough to show it.
const EXCERPT: usize = 256;

/// Childless nodes are slips while they are at most one in this many. More are words in a notation that we misread.
const NODES_FOR_A_SLIP: u64 = 25;

/// How many nodes a chunk is taken to have at least, if it is only the end of a longer file.
const NODES_IN_A_CHUNK: u64 = 2000;

pub struct BracketRecords {
    chunk: Chunk,
    style: Style,
    transcoded: bool,
    /// Whether too many of the chunk's nodes are childless. It is worked out only once some are.
    is_misread: OnceLock<bool>,
    pub(super) document_starts: Vec<DocumentStart>,
}

impl BracketRecords {
    pub(super) fn new(chunk: Chunk, style: Style, transcoded: bool) -> Self {
        Self { chunk, style, transcoded, is_misread: OnceLock::new(), document_starts: Vec::new() }
    }

    fn text(&self, span: Span) -> Result<&str, Flaw> {
        validate(&self.chunk.text[span.range()], self.transcoded)
            .map_err(|at| FaultKind::Encoding.at(span.start as usize + at))
    }

    /// Parses an item into the room's builder.
    fn build(&self, item: &Item, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Found, Flaw> {
        let (tree, dialect) = (self.text(item.text)?, &*context.file.dialect);
        if tree.is_empty() {
            return Ok(Found { is_failed: true, ..Found::default() });
        }
        if !tree.contains('(') {
            room.builder.clear();
            room.builder.leaf("", tree);
            return Ok(Found::default());
        }
        let found = if dialect.notation == Notation::Sequence && !tree.starts_with('(') {
            sequence::parse(tree, dialect, &context.options.symbols, &mut room.builder, tally)
                .map(|()| Found::default())
        } else {
            let mut rules = Rules::new(dialect, self.style, context.options);
            rules.closes_at_end = item.is_repaired;
            parse::parse(tree, rules, room, tally)
        };
        if !item.id.range().is_empty() {
            room.builder.set_id(self.text(item.id)?);
        }
        found.map_err(|flaw| flaw.kind.at(item.text.start as usize + flaw.at))
    }

    /// Whether cleaning would drop more than a few percent of the chunk's nodes as childless.
    fn has_many_childless(&self, context: Context) -> bool {
        let (mut room, mut tally) = (Room::default(), Tally::default());
        let (mut nodes, mut leaves, mut loses_words) = (0, 0, false);
        for item in self.chunk.items.iter().filter(|item| item.flaw.is_none()) {
            let Ok(Found { is_failed: false, first_childless }) = self.build(item, context, &mut room, &mut tally)
            else {
                continue;
            };
            let text = &self.chunk.text[item.text.range()];
            loses_words |= first_childless.is_some_and(|at| text[at].is_ascii_lowercase() || !text[at].is_ascii());
            if let Some(tree) = room.builder.finish() {
                nodes += tree.node_bound() as u64;
                leaves += tree.leaf_count() as u64;
            }
        }
        let childless = tally.childless_nodes;
        nodes += childless + tally.nulls + tally.emptied_phrases;
        if self.chunk.is_continuation {
            nodes = nodes.max(NODES_IN_A_CHUNK);
        }
        // In a short text a tag or two without a word are slips still, and `(c) 2020` is better called stray text.
        let tolerated = if loses_words && leaves > 0 { 0 } else { leaves.clamp(1, 2) };
        childless * NODES_FOR_A_SLIP > nodes && childless > tolerated
    }

    /// The words that a language model's answer loses in childless nodes are counted against it instead.
    fn is_misread(&self, context: Context) -> bool {
        !context.options.answers && *self.is_misread.get_or_init(|| self.has_many_childless(context))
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
        let mut excerpt = text[from..text.len().min(flaw.at + EXCERPT)].to_vec();
        if self.style.is_square {
            square::exchange(&mut excerpt);
        }
        let mut fault = Fault::new(&context.file.name, &excerpt, flaw.kind.at(flaw.at - from));
        if self.style.is_square {
            for words in [&mut fault.place.message, &mut fault.place.help] {
                *words = words.replace("`(`", "`[`").replace("`)`", "`]`");
            }
        }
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

    fn document_starts(&self) -> &[DocumentStart] {
        &self.document_starts
    }

    fn weight(&self) -> usize {
        self.chunk.text.len() + self.chunk.items.len() * size_of::<Item>()
    }

    fn line(&self, index: usize) -> u64 {
        self.chunk.items[index].line
    }

    fn parse<'a>(&'a self, index: usize, context: Context, room: &'a mut Room, tally: &mut Tally) -> Parsed<'a> {
        let item = &self.chunk.items[index];
        tally.repaired += u64::from(item.is_repaired);
        tally.commented_trees += u64::from(item.passed.commented_trees);
        tally.prose_lines += u64::from(item.passed.prose_lines);
        let flaw = match item.flaw {
            Some(flaw) => self.likeliest(item, flaw, context, room),
            None => match self.build(item, context, room, tally) {
                Err(flaw) => flaw,
                Ok(Found { is_failed: true, .. }) => return Parsed::Failed,
                Ok(Found { first_childless: Some(at), .. }) if self.is_misread(context) => {
                    FaultKind::ManyChildless.at(item.text.start as usize + at - 1)
                }
                Ok(_) => return room.finish(),
            },
        };
        Parsed::Malformed(Box::new(self.locate(item, flaw, context)))
    }
}
