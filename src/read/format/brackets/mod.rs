//! Trees in brackets, in all their dialects.
//!
//! One quick pass finds where trees end (`chunk`, `split`), and any thread then parses one (`parse`, `sequence`).

mod between;
mod chunk;
mod extent;
mod parse;
mod recognise;
mod records;
mod sequence;
mod split;
pub(crate) mod token;

use std::io;

use chunk::Splitter;
use records::BracketRecords;
use split::Syntax;
pub use split::TREE_LIMIT;

use super::{Cutter, Format, Opened, Records, Text};
use crate::read::{Dialect, InputFile, Notation, OnFault, ReadError, ReadOptions};

/// The format of Penn's treebanks and their relatives.
pub struct Brackets;

impl Format for Brackets {
    /// Brackets come last among the formats, and say on opening what else a file seems to be.
    fn recognises(&self, _head: &[u8], _options: &ReadOptions) -> bool {
        true
    }

    fn open(&self, input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let transcoded = text.transcoded;
        let mut splitter = Splitter::new(text);
        let first_syntax = |head: &[u8]| match &options.dialect {
            Some(dialect) => Syntax { go_on: true, ..Syntax::of(dialect) },
            None => recognise::first_syntax(head),
        };
        let (head, items, is_whole) = splitter.head(first_syntax).map_err(ReadError::io(&input.name))?;
        if let Some(what) = recognise::other_content(head, &items) {
            return Ok(Opened::Other(what));
        }
        if items.is_empty() && is_whole {
            let why = if head.trim_ascii().is_empty() { "it is empty" } else { "it has only comments or markup" };
            return Ok(Opened::Blank(why));
        }
        if !input.must_be_trees() && !recognise::opens_with_tree(head, &items) {
            return Ok(Opened::Other("it does not open with a tree".to_owned()));
        }

        let dialect = match &options.dialect {
            Some(dialect) => dialect.clone(),
            None => recognise::dialect(head, &items, input.has_extension("psd"))
                .map(|name| Dialect::built_in(name).expect("only built-in dialects are recognised"))
                .map_err(|evidence| ReadError::AmbiguousDialect { file: input.name.clone(), evidence })?,
        };
        // Some parsers write a sentence of one word without brackets. Only beside gold can that be told from a slip.
        let lone_words = options.cleaning.keep_silent && dialect.notation == Notation::Unlabelled;
        let go_on = options.on_fault != OnFault::Stop;
        let syntax = Syntax { go_on, keep_blank_lines: options.blank_lines_fail, lone_words, ..Syntax::of(&dialect) };
        Ok(Opened::Trees { dialect, cutter: Box::new(BracketCutter { splitter, syntax, transcoded }) })
    }
}

struct BracketCutter {
    splitter: Splitter,
    syntax: Syntax,
    transcoded: bool,
}

impl Cutter for BracketCutter {
    fn next_records(&mut self) -> io::Result<Option<Box<dyn Records>>> {
        let Some(chunk) = self.splitter.next_chunk(self.syntax)? else { return Ok(None) };
        Ok(Some(Box::new(BracketRecords { chunk, transcoded: self.transcoded })))
    }
}
