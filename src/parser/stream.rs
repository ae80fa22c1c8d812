//! Parses whole files on all threads, and writes one tree for each sentence, in order.

use std::io;

use unicode_normalization::is_nfc;

use super::raw::{self, Habits};
use super::srn::Failure;
use super::text::{self, Chunk};
use super::trace::respelt;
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
    /// Those that got a tree over their own words.
    pub parsed: u64,
    /// Those that were cut from raw text.
    pub raw: u64,
    /// Those whose line started with an id and a tab.
    pub with_ids: u64,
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
        self.parsed += other.parsed;
        self.raw += other.raw;
        self.with_ids += other.with_ids;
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

/// Sentences of one file.
#[derive(Default)]
struct Job<'a> {
    file: &'a str,
    /// The line of each.
    lines: Vec<u64>,
    /// The words that the model is given.
    sentences: Vec<Vec<&'a str>>,
    /// The words for the trees, if they differ from those.
    written: Option<Vec<Vec<&'a str>>>,
}

fn borrowed(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

impl Job<'_> {
    fn parse(&self, model: &Model, style: Style) -> (Vec<u8>, Summary) {
        let mut text = Vec::new();
        let mut summary = Summary { sentences: self.sentences.len() as u64, ..Summary::default() };
        for (number, outcome) in model.parse(&self.sentences).into_iter().enumerate() {
            let words = &self.sentences[number];
            if let Some(&word) = words.iter().find(|word| model.is_unknown(word)) {
                summary.with_unknown_words += 1;
                summary.meet(UnknownWord {
                    word: word.to_owned(),
                    file: self.file.to_owned(),
                    line: self.lines[number],
                });
            }
            match outcome {
                Err(_) if words.is_empty() => summary.wordless += 1,
                Err(Failure::Undecodable) => summary.undecodable += 1,
                Err(Failure::OtherWords(_)) => summary.other_words += 1,
                Err(Failure::UnknownWord(_)) => {}
                Ok(_) => summary.parsed += 1,
            }
            let written = self.written.as_ref().map_or(words, |written| &written[number]);
            match outcome {
                Ok(tree) if written == words => push_tree(&mut text, &tree, style.layout),
                Ok(tree) => {
                    let tree = respelt(&tree, tree.root(), |leaf| written[tree.place(leaf)]);
                    push_tree(&mut text, &tree, style.layout);
                }
                Err(Failure::OtherWords(tree)) if style.keep_wrong_words => push_tree(&mut text, &tree, style.layout),
                Err(_) => text.extend_from_slice(FAILED_PARSE),
            }
        }
        (text, summary)
    }
}

/// A line without its id: a word with a digit, and then a tab, as it may stand before a tree too.
fn without_id(line: &str) -> Option<&str> {
    let (id, rest) = line.split_once('\t')?;
    (id.contains(|c: char| c.is_ascii_digit()) && !id.contains(' ')).then_some(rest)
}

/// A text without the ids of its lines, if every line with words has one, and their number.
fn without_ids(text: &str) -> Option<(String, u64)> {
    let (mut bare, mut count) = (String::new(), 0);
    for line in text.lines() {
        if !line.trim().is_empty() {
            bare += without_id(line)?;
            count += 1;
        }
        bare.push('\n');
    }
    Some((bare, count))
}

fn parse_text(model: &Model, style: Style, habits: &Habits, chunk: Chunk) -> (Vec<u8>, Summary) {
    let (text, with_ids) = without_ids(&chunk.text).unwrap_or((chunk.text, 0));
    let mut job = Job { file: &chunk.file, ..Job::default() };
    if chunk.is_raw {
        // A line with an id is a sentence or paragraph of its own, however full it is.
        let found = if with_ids > 0 { raw::cut_lines(&text, habits) } else { raw::cut(&text, habits) };
        job.lines = found.iter().map(|sentence| chunk.first_line + sentence.line).collect();
        job.sentences = found.iter().map(|sentence| borrowed(&sentence.known)).collect();
        job.written = Some(found.iter().map(|sentence| borrowed(&sentence.written)).collect());
        let (trees, summary) = job.parse(model, style);
        return (trees, Summary { raw: summary.sentences, with_ids, ..summary });
    }
    let text = with_escaped_brackets(&text);
    for (number, line) in (chunk.first_line..).zip(text.lines()) {
        for words in line.split('\r').map(words_of).filter(|words| !words.is_empty()) {
            job.lines.push(number);
            job.sentences.push(words);
        }
    }
    // Some systems save accents apart from their letters, where treebanks have them composed.
    let known: Vec<Vec<String>>;
    if !is_nfc(&text) {
        known = job.sentences.iter().map(|words| words.iter().map(|word| habits.best_known(word)).collect()).collect();
        job.written = Some(job.sentences);
        job.sentences = known.iter().map(|words| borrowed(words)).collect();
    }
    let (trees, summary) = job.parse(model, style);
    (trees, Summary { with_ids, ..summary })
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
    let sentences = texts.iter().map(|words: &Vec<String>| borrowed(words)).collect();
    Ok(Job { file: &batch.file().name, lines, sentences, written: None }.parse(model, style))
}

impl Model {
    /// Writes a tree, or `(())`, for every sentence of a text or every entry of a treebank.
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
        if input.content == Some(Content::Trees) {
            let batches = input.treebank.batches().map(|batch| Ok(batch?));
            let work = |scratch: &mut Scratch, batch: Box<dyn Batch>| parse_trees(self, style, &*batch, scratch);
            parallel::in_order(batches, |batch| batch.weight(), Scratch::default, work, sink)?;
        } else {
            let habits = Habits::of(self.vocabulary());
            let chunks = text::chunks(input, &habits).map(|chunk| Ok(chunk?));
            let weight = |chunk: &Chunk| chunk.text.len() * WEIGHT_PER_BYTE;
            parallel::in_order(chunks, weight, || (), |(), chunk| Ok(parse_text(self, style, &habits, chunk)), sink)?;
        }
        out.flush()?;
        Ok(summary)
    }
}
