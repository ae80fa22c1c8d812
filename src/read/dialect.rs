//! Dialects are data: a TOML file says what a treebank's nulls, punctuation and categories are.

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use regex::Regex;
use regex_syntax::hir::literal::Extractor;
use serde::Deserialize;
use toml::Spanned;

use super::ReadError;
use crate::Located;
use crate::tree::{LabelSeparators, NodeId, Tree};

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../treebanks/dialects/", $name, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 9] =
    built_in!("penn", "corpussearch", "greynir", "untagged", "unlabelled", "sequence", "chinese", "korean", "french");

/// What tools write, beside numbers, where they have no tag to give.
const PLACEHOLDER_TAGS: [&str; 5] = ["X", "XX", "T", "UNK", "_"];

/// How a dialect writes labels and words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// `(NP (N owls))`
    Tagged,
    /// `(NP owls)`
    Untagged,
    /// `((a b) c)`
    Unlabelled,
    /// `NP(N who VP(Vi))`
    Sequence,
}

/// A named set of base labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Category {
    /// Its name in results.
    pub name: String,
    /// The base labels of its phrases.
    pub labels: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DialectFile {
    notation: Option<Notation>,
    escapes: Option<bool>,
    label_separators: Option<Spanned<String>>,
    ignored_nodes: Option<Vec<String>>,
    null_tags: Option<Vec<String>>,
    null_words: Option<Vec<NullWordEntry>>,
    punctuation_tags: Option<Vec<String>>,
    categories: Option<Spanned<toml::Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NullWordEntry {
    pattern: Spanned<String>,
    unless_tag_starts_with: Option<String>,
}

/// The conventions of one family of treebanks.
#[derive(Clone, Debug)]
pub struct Dialect {
    name: String,
    pub(super) notation: Notation,
    pub(super) escapes: bool,
    pub(super) separators: LabelSeparators,
    pub(super) ignored_nodes: Vec<String>,
    null_tags: Vec<String>,
    null_words: Vec<(Regex, Option<String>)>,
    /// The bytes with which a null word can begin, so that few words meet a pattern.
    null_starts: [bool; 256],
    punctuation_tags: Vec<String>,
    categories: Vec<Category>,
}

impl Dialect {
    /// The names of the built-in dialects.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The TOML text of a built-in dialect, as a model for one's own.
    pub fn built_in_text(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }

    /// A built-in dialect.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        static PARSED: [OnceLock<Arc<Dialect>>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let index = BUILT_IN.iter().position(|(known, _)| *known == name)?;
        let parse = || {
            let base = if index == 0 { Self::blank() } else { Self::clone(&Self::penn()) };
            Arc::new(base.amended(name, name, BUILT_IN[index].1).expect("the built-in dialects are valid"))
        };
        Some(PARSED[index].get_or_init(parse).clone())
    }

    /// The default dialect.
    pub fn penn() -> Arc<Self> {
        Self::built_in("penn").expect("penn is built in")
    }

    /// A built-in dialect by its name, or else a dialect file by its path.
    pub fn load(name_or_path: &str) -> Result<Arc<Self>, ReadError> {
        if let Some(dialect) = Self::built_in(name_or_path) {
            return Ok(dialect);
        }
        if !Path::new(name_or_path).exists() {
            return Err(ReadError::UnknownDialect(name_or_path.to_owned()));
        }
        Ok(Arc::new(Self::from_toml(name_or_path, &super::read_text(Path::new(name_or_path), None)?)?))
    }

    /// Parses a dialect file. Keys that it leaves out are as in `penn`.
    pub fn from_toml(path: &str, text: &str) -> Result<Self, ReadError> {
        if text.trim().is_empty() {
            return Err(ReadError::Text(Box::new(Located::new(path, text, 0, "this dialect file is empty"))));
        }
        // The checksum tells apart, in signatures and profiles, two files that have one name.
        let mut checksum = flate2::Crc::new();
        text.lines().for_each(|line| checksum.update(line.as_bytes()));
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        Self::clone(&Self::penn()).amended(&format!("{stem}.{:08x}", checksum.sum()), path, text)
    }

    fn blank() -> Self {
        Self {
            name: String::new(),
            notation: Notation::Tagged,
            escapes: false,
            separators: LabelSeparators::default(),
            ignored_nodes: Vec::new(),
            null_tags: Vec::new(),
            null_words: Vec::new(),
            null_starts: [false; 256],
            punctuation_tags: Vec::new(),
            categories: Vec::new(),
        }
    }

    fn amended(mut self, name: &str, path: &str, text: &str) -> Result<Self, ReadError> {
        let fault = |at: usize, message: &str| ReadError::Text(Box::new(Located::new(path, text, at, message)));
        let file: DialectFile =
            toml::from_str(text).map_err(|error| fault(error.span().map_or(0, |span| span.start), error.message()))?;
        self.name = name.to_owned();
        self.notation = file.notation.unwrap_or(self.notation);
        self.escapes = file.escapes.unwrap_or(self.escapes);
        self.ignored_nodes = file.ignored_nodes.unwrap_or(self.ignored_nodes);
        self.null_tags = file.null_tags.unwrap_or(self.null_tags);
        self.punctuation_tags = file.punctuation_tags.unwrap_or(self.punctuation_tags);
        if let Some(characters) = file.label_separators {
            self.separators = LabelSeparators::new(characters.get_ref())
                .ok_or_else(|| fault(characters.span().start, "label separators must be ASCII"))?;
        }
        for entry in file.null_words.unwrap_or_default() {
            self.add_null_word(entry.pattern.get_ref(), entry.unless_tag_starts_with)
                .map_err(|error| fault(entry.pattern.span().start, &error.to_string()))?;
        }
        if let Some(table) = file.categories {
            let at = table.span().start;
            self.categories.clear();
            for (name, labels) in table.into_inner() {
                let labels: Vec<String> = labels
                    .try_into()
                    .map_err(|_| fault(at, &format!("category {name} must be a list of labels in quotes")))?;
                if name == "tree" {
                    return Err(fault(at, "the name `tree` is taken by whole trees"));
                }
                if let Some(label) = labels.iter().find(|label| self.separators.base(label) != *label) {
                    let message = format!("{label} is not a base label; shorten it or change label_separators");
                    return Err(fault(at, &message));
                }
                self.categories.push(Category { name, labels });
            }
        }
        Ok(self)
    }

    fn add_null_word(&mut self, pattern: &str, unless: Option<String>) -> Result<(), Box<dyn std::error::Error>> {
        let prefixes = Extractor::new().extract(&regex_syntax::parse(pattern)?);
        let first_bytes: Option<Vec<u8>> =
            prefixes.literals().and_then(|all| all.iter().map(|prefix| prefix.as_bytes().first().copied()).collect());
        for byte in first_bytes.unwrap_or_else(|| (0..=255).collect()) {
            self.null_starts[usize::from(byte)] = true;
        }
        self.null_words.push((Regex::new(&format!("^(?:{pattern})$"))?, unless));
        Ok(())
    }

    /// The name that signatures give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it writes labels and words.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Its categories, in the order in which results list them.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// Whether a word needs the slower test of [`Dialect::is_null`].
    #[inline]
    pub(super) fn may_be_null(&self, first_byte: u8) -> bool {
        self.null_starts[usize::from(first_byte)] || !self.null_tags.is_empty()
    }

    /// Whether this dialect's own rules make a word a null element.
    pub(super) fn is_null(&self, tag: &str, word: &str) -> bool {
        let matches = |(pattern, unless): &(Regex, Option<String>)| {
            pattern.is_match(word) && !unless.as_ref().is_some_and(|prefix| tag.starts_with(prefix))
        };
        self.null_tags.iter().any(|null| null == tag)
            || (self.null_words.iter().any(matches) && !self.is_punctuation_tag(tag))
    }

    fn is_punctuation_tag(&self, tag: &str) -> bool {
        // SPMRL's files put features after a tag, between two `##`.
        self.punctuation_tags
            .iter()
            .any(|known| tag.strip_prefix(known.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with("##")))
    }

    /// A test for the punctuation among a tree's leaves: by tag or, where there are no real tags, by the word.
    pub fn punctuation_in<'a>(&'a self, tree: &'a Tree) -> impl Fn(NodeId) -> bool + 'a {
        let has_tags =
            self.notation == Notation::Tagged && tree.leaves().any(|leaf| !is_placeholder(tree.base_label(leaf)));
        move |leaf| {
            if has_tags {
                return self.is_punctuation_tag(tree.label(leaf));
            }
            let word = tree.word(leaf);
            is_punctuation_word(word) || word.rsplit_once('/').is_some_and(|(_, tag)| self.is_punctuation_tag(tag))
        }
    }
}

fn is_placeholder(tag: &str) -> bool {
    PLACEHOLDER_TAGS.contains(&tag) || tag.bytes().all(|byte| byte.is_ascii_digit())
}

/// Unicode calls the backtick a symbol, but in treebanks it is an opening quote.
fn is_punctuation_word(word: &str) -> bool {
    static MARKS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:[\p{P}`]|-[LR][RSC]B-)+$").expect("a valid pattern"));
    !word.starts_with(char::is_alphanumeric) && MARKS.is_match(word)
}
