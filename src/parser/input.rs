//! What is to be parsed: raw text, lines of words, or a treebank of which only the words are used.

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::read::{self, InputFile, OnFault, ReadError, ReadOptions, Treebank};

/// How much of a file is looked at to tell what it holds, and how many files.
const HEAD: u64 = 32 << 10;
const FILES_LOOKED_AT: usize = 16;

/// What files hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Content {
    /// Text as a person wrote it, to be cut into sentences and tokens
    Raw,
    /// One sentence on each line, with spaces between its tokens
    Words,
    /// Trees, in any format
    Trees,
}

/// The sentences to parse.
pub struct Sentences {
    /// The files, which hold trees only if `content` says so.
    pub treebank: Treebank,
    /// What they hold; `None` for text of which each file may be raw or in tokens.
    pub content: Option<Content>,
    /// The files that were passed over, each with the reason.
    pub skipped: Vec<(String, &'static str)>,
}

impl Sentences {
    /// The sentences in a treebank's files. Unless `content` or a dialect is given, it is told from their start.
    pub fn of(treebank: &Treebank, content: Option<Content>) -> Result<Self, ReadError> {
        let options = treebank.options.clone();
        let (mut files, mut skipped) = (Vec::new(), Vec::new());
        for file in treebank.files() {
            match file.reason_to_skip() {
                Some(reason) => skipped.push((file.name.clone(), reason)),
                None => files.push(file.clone()),
            }
        }
        let is_said_to_be_trees = options.dialect.is_some() || options.field.is_some();
        let mut content = content.or(is_said_to_be_trees.then_some(Content::Trees));
        for file in files.iter_mut().take(FILES_LOOKED_AT) {
            if content.is_none() && holds_trees(file, &options)? {
                content = Some(Content::Trees);
            }
        }
        Ok(Self { treebank: Treebank::from_files(files, options), content, skipped })
    }
}

/// Whether a file is for the tree reader, to read or to refuse.
fn holds_trees(file: &mut InputFile, options: &ReadOptions) -> Result<bool, ReadError> {
    let head = file.peek_text(HEAD, options.encoding)?;
    let text = String::from_utf8_lossy(&head);
    let is_comment = |line: &&str| line.starts_with(['#', ';', '*', '/', '%']) && !line.contains("\t(");
    let lines = text.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let mut lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    if !lines.iter().all(is_comment) {
        lines.retain(|line| !is_comment(line));
    }
    let is_markup = lines.first().is_some_and(|line| line.starts_with("<?xml") || line.starts_with("{\""));
    Ok(is_markup || has_clinging_brackets(&lines) || has_columns(&lines) || reads_as_trees(&text, &lines, options))
}

/// In trees, brackets cling to labels and words all the time; in sentences they are rare, or stand alone.
fn has_clinging_brackets(lines: &[&str]) -> bool {
    let tokens = || lines.iter().filter(|line| !line.starts_with('<')).flat_map(|line| line.split_whitespace());
    let clinging = tokens().filter(|token| token.len() > 1 && token.contains(['(', ')'])).count();
    2 * clinging >= tokens().count() && tokens().any(|token| token.len() > 1 && token.contains('('))
}

/// Whether most lines are rows of a table, as in the CoNLL formats: with tabs, or with spaces and empty cells.
fn has_columns(lines: &[&str]) -> bool {
    let has_empty_cell =
        |line: &str| line.split_whitespace().skip(1).filter(|cell| ["_", "*", "--"].contains(cell)).count() > 1;
    let rows = lines.iter().filter(|line| line.matches('\t').count() > 1 || has_empty_cell(line));
    2 * rows.count() > lines.len()
}

/// Whether the reader finds most of a text's words in trees, as it does where ids or bare words thin out the brackets.
fn reads_as_trees(head: &str, lines: &[&str], options: &ReadOptions) -> bool {
    let options = ReadOptions { on_fault: OnFault::Skip, symbols: options.symbols.clone(), ..ReadOptions::default() };
    let Ok((trees, _)) = read::collect(&Treebank::from_text("head", head, options)) else { return false };
    let nodes: usize = trees.iter().filter(|tree| tree.phrase_count() > 1).map(|tree| tree.nodes().count()).sum();
    2 * nodes > lines.iter().flat_map(|line| line.split_whitespace()).count()
}
