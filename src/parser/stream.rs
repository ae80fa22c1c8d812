//! Parses whole files on all threads, and writes one tree for each sentence, in order.

use std::io;

use super::input::Chunk;
use super::srn::Failure;
use super::{Content, Model, Sentences};
use crate::parallel;
use crate::read::{Batch, Entry, ReadError, Scratch, Tally, TreeSource};
use crate::write::{FAILED_PARSE, Layout, StreamError, push_tree, with_escaped_brackets};

/// Parsing a byte takes far longer than reading it, so waves are made smaller, and trees come out sooner.
const WEIGHT_PER_BYTE: usize = 8;

/// How many unknown words are kept to be shown.
const UNKNOWN_SHOWN: usize = 5;

/// How to write the trees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// Their notation.
    pub layout: Layout,
    /// Writes an SRN's tree even if it has other words than the sentence. `eval` cannot pair such a tree.
    pub keep_wrong_words: bool,
}

/// A word that means nothing to the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord {
    /// The word.
    pub word: String,
    /// The file in which it was first met.
    pub file: String,
    /// The line.
    pub line: u64,
}

/// What became of the sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many there were, and so how many trees or `(())` were written.
    pub sentences: u64,
    /// Entries of a treebank that are empty, failed, malformed or left out on request.
    pub wordless: u64,
    /// Those whose output could not be decoded.
    pub undecodable: u64,
    /// Those whose tree has other words.
    pub other_words: u64,
    /// Those with an unknown word.
    pub with_unknown_words: u64,
    /// The first few unknown words.
    pub unknown_words: Vec<UnknownWord>,
}

impl Summary {
    fn meet(&mut self, unknown: UnknownWord) {
        if self.unknown_words.len() < UNKNOWN_SHOWN && self.unknown_words.iter().all(|seen| seen.word != unknown.word) {
            self.unknown_words.push(unknown);
        }
    }

    fn merge(&mut self, other: Self) {
        self.sentences += other.sentences;
        self.wordless += other.wordless;
        self.undecodable += other.undecodable;
        self.other_words += other.other_words;
        self.with_unknown_words += other.with_unknown_words;
        for unknown in other.unknown_words {
            self.meet(unknown);
        }
    }
}

/// The words of a line. As in trees, only ASCII's spaces part them.
pub fn words_of(line: &str) -> Vec<&str> {
    line.trim_start_matches('\u{FEFF}')
        .split([' ', '\t', '\r', '\n', '\x0B', '\x0C'])
        .filter(|word| !word.is_empty())
        .collect()
}

/// Parses sentences of one file, each after the number of its line.
fn parse(model: &Model, style: Style, file: &str, lines: &[u64], sentences: &[Vec<&str>]) -> (Vec<u8>, Summary) {
    let (mut text, mut summary) = (Vec::new(), Summary { sentences: sentences.len() as u64, ..Summary::default() });
    for ((words, &line), outcome) in sentences.iter().zip(lines).zip(model.parse(sentences)) {
        if let Some(&word) = words.iter().find(|word| model.is_unknown(word)) {
            summary.with_unknown_words += 1;
            summary.meet(UnknownWord { word: word.to_owned(), file: file.to_owned(), line });
        }
        match outcome {
            Err(_) if words.is_empty() => summary.wordless += 1,
            Err(Failure::Undecodable) => summary.undecodable += 1,
            Err(Failure::OtherWords(_)) => summary.other_words += 1,
            Ok(_) | Err(Failure::UnknownWord(_)) => {}
        }
        match outcome {
            Ok(tree) => push_tree(&mut text, &tree, style.layout),
            Err(Failure::OtherWords(tree)) if style.keep_wrong_words => push_tree(&mut text, &tree, style.layout),
            Err(_) => text.extend_from_slice(FAILED_PARSE),
        }
    }
    (text, summary)
}

fn parse_lines(model: &Model, style: Style, chunk: &Chunk) -> (Vec<u8>, Summary) {
    let text = with_escaped_brackets(&chunk.text);
    let numbered = (chunk.first_line..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |line| (number, words_of(line))));
    let (lines, sentences): (Vec<_>, Vec<_>) = numbered.filter(|(_, words)| !words.is_empty()).unzip();
    parse(model, style, &chunk.file, &lines, &sentences)
}

fn parse_trees(
    model: &Model,
    style: Style,
    batch: &dyn Batch,
    scratch: &mut Scratch,
) -> Result<(Vec<u8>, Summary), ReadError> {
    let (mut lines, mut texts) = (Vec::new(), Vec::new());
    for index in 0..batch.count() {
        lines.push(batch.origin(index).line);
        texts.push(match batch.entry(index, scratch, &mut Tally::default())? {
            Entry::Tree(tree) => tree.words().map(|word| with_escaped_brackets(word).into_owned()).collect(),
            _ => Vec::new(),
        });
    }
    let sentences: Vec<Vec<&str>> = texts.iter().map(|words| words.iter().map(String::as_str).collect()).collect();
    Ok(parse(model, style, &batch.file().name, &lines, &sentences))
}

impl Model {
    /// Writes a tree, or `(())`, for every line with words or every entry of a treebank.
    /// `progress` is told how many have been written.
    pub(crate) fn parse_all(
        &self,
        input: &Sentences,
        style: Style,
        out: &mut (dyn io::Write + Send),
        progress: impl Fn(u64) + Sync,
    ) -> Result<Summary, StreamError> {
        let mut summary = Summary::default();
        let sink = |outcome: Result<(Vec<u8>, Summary), ReadError>| {
            let (text, more) = outcome?;
            summary.merge(more);
            progress(summary.sentences);
            Ok::<(), StreamError>(out.write_all(&text)?)
        };
        match input.content {
            Content::Words => {
                let (chunks, weight) =
                    (input.chunks().map(|chunk| Ok(chunk?)), |chunk: &Chunk| chunk.text.len() * WEIGHT_PER_BYTE);
                parallel::in_order(chunks, weight, || (), |(), chunk| Ok(parse_lines(self, style, &chunk)), sink)?;
            }
            Content::Trees => {
                let batches = input.treebank.batches().map(|batch| Ok(batch?));
                let work = |scratch: &mut Scratch, batch: Box<dyn Batch>| parse_trees(self, style, &*batch, scratch);
                parallel::in_order(batches, |batch| batch.weight(), Scratch::default, work, sink)?;
            }
        }
        out.flush()?;
        Ok(summary)
    }
}
