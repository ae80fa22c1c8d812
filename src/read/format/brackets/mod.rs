//! Trees in brackets, in all their dialects.
//!
//! A file's first trees show how it is written (`recognise`). One quick pass then finds where trees end (`chunk`,
//! `split`), and any thread parses one (`records`, `parse`, `sequence`).

mod between;
mod chunk;
mod documents;
mod extent;
mod parse;
mod recognise;
mod records;
mod sequence;
mod split;
mod square;
pub(crate) mod token;

pub(crate) use between::starts_like_a_comment;
pub(super) use parse::Bitmap;

use std::io;

use chunk::Splitter;
use recognise::Refusal;
use records::BracketRecords;
use split::Syntax;
pub use split::TREE_LIMIT;

use super::{Cutter, Format, Opened, Records, Text};
use crate::read::{InputFile, ReadError, ReadOptions};

/// The format of Penn's treebanks and their relatives.
pub struct Brackets;

/// What a file's first trees show beyond its dialect.
#[derive(Clone, Copy, Debug, Default)]
struct Style {
    /// Its brackets are square, and have been exchanged with round ones.
    is_square: bool,
    /// Its wrappers have `(ID ..)` nodes.
    has_ids: bool,
    /// What parts its words from their lemmas.
    word_ends_at: Option<u8>,
}

/// Even a treebank with lemmas gives none to foreign words, marks and the ends of lines.
fn can_have_lemma(tag: &[u8]) -> bool {
    !["FW", "PUNC", "LINEBREAK"].iter().any(|without| tag.starts_with(without.as_bytes()))
}

impl Format for Brackets {
    /// Brackets come last among the formats, and say on opening what else a file seems to be.
    fn recognises(&self, _head: &[u8], _options: &ReadOptions) -> bool {
        true
    }

    fn open(&self, input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let (transcoded, is_square) = (text.transcoded, square::opens_with_tree(&text.head));
        let mut splitter = Splitter::new(if is_square { square::rounded(text) } else { text });
        let head = splitter.head(|head| recognise::first_syntax(head, options)).map_err(ReadError::io(&input.name))?;
        if let Some(what) = head.other_content() {
            return Ok(Opened::Other(what));
        }
        if head.items.is_empty() && head.is_whole {
            return Ok(Opened::Blank(if head.text.trim_ascii().is_empty() {
                "it is empty"
            } else if options.answers {
                "it has only prose, comments or markup"
            } else {
                "it has only comments or markup"
            }));
        }
        if !input.must_be_trees() && !head.opens_with_tree() {
            return Ok(Opened::Other("it does not open with a tree".to_owned()));
        }
        let (dialect, style) = match head.recognise(options, input.has_extension("psd")) {
            Ok((dialect, style)) => (dialect, Style { is_square, ..style }),
            Err(Refusal::Other(what)) => return Ok(Opened::Other(what)),
            Err(Refusal::Unclear(evidence)) => {
                return Err(ReadError::AmbiguousDialect { file: input.name.clone(), evidence });
            }
        };
        let cutter = BracketCutter {
            splitter,
            syntax: Syntax::of(&dialect, options),
            style,
            transcoded,
            marks: Default::default(),
        };
        Ok(Opened::Trees { dialect, cutter: Box::new(cutter) })
    }
}

struct BracketCutter {
    splitter: Splitter,
    syntax: Syntax,
    style: Style,
    transcoded: bool,
    marks: documents::Marks,
}

impl Cutter for BracketCutter {
    fn next_records(&mut self) -> io::Result<Option<Box<dyn Records>>> {
        let Some(chunk) = self.splitter.next_chunk(self.syntax)? else { return Ok(None) };
        let document_starts = self.marks.starts_in(&chunk);
        let mut records = BracketRecords::new(chunk, self.style, self.transcoded);
        records.document_starts = document_starts;
        Ok(Some(Box::new(records)))
    }
}
