//! Dialects are data: a TOML file says what a treebank's nulls, punctuation and categories are.

mod file;
mod nulls;
mod punctuation;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::ReadError;
use super::heads::HeadRules;
use crate::Located;
use crate::tree::LabelSeparators;
use nulls::NullWord;
use punctuation::PunctuationTags;
pub(super) use punctuation::is_bracket_word;

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../treebanks/dialects/", $name, ".toml")))),*] };
}

/// Each built-in dialect's name and file. The others amend the first.
const BUILT_IN: &[(&str, &str)] = &built_in!(
    "penn",
    "corpussearch",
    "greynir",
    "sejong",
    "bracketed-words",
    "untagged",
    "unlabelled",
    "sequence",
    "chinese",
    "korean",
    "french",
    "conllu",
    "conllx",
    "negra"
);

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

/// The conventions of one family of treebanks. `treeshape dialect penn` explains each of them.
#[derive(Clone, Debug)]
pub struct Dialect {
    name: String,
    pub(super) notation: Notation,
    pub(super) escapes: bool,
    pub(super) words_in_brackets: bool,
    pub(super) morphemes: bool,
    pub(super) word_ends_at: Option<u8>,
    pub(super) separators: LabelSeparators,
    pub(super) ignored_nodes: Vec<String>,
    null_tags: Vec<String>,
    null_words: Vec<NullWord>,
    /// The bytes with which the tag and the word of a null element can begin.
    null_tag_starts: [bool; 256],
    null_word_starts: [bool; 256],
    punctuation: PunctuationTags,
    categories: Vec<Category>,
    heads: HeadRules,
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
        for line in text.lines() {
            checksum.update(line.as_bytes());
        }
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        Self::clone(&Self::penn()).amended(&format!("{stem}.{:08x}", checksum.sum()), path, text)
    }

    fn blank() -> Self {
        Self {
            name: String::new(),
            notation: Notation::Tagged,
            escapes: false,
            words_in_brackets: false,
            morphemes: false,
            word_ends_at: None,
            separators: LabelSeparators::default(),
            ignored_nodes: Vec::new(),
            null_tags: Vec::new(),
            null_words: Vec::new(),
            null_tag_starts: [false; 256],
            null_word_starts: [false; 256],
            punctuation: PunctuationTags::default(),
            categories: Vec::new(),
            heads: HeadRules::default(),
        }
    }

    /// The name that signatures give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How the heads of its phrases are found, if they can be.
    pub(crate) fn heads(&self) -> Option<&HeadRules> {
        (!self.heads.is_empty()).then_some(&self.heads)
    }

    /// Its categories, in the order in which results list them.
    pub(crate) fn categories(&self) -> &[Category] {
        &self.categories
    }
}
