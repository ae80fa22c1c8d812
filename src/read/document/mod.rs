//! Documents: the texts of which a treebank is made, and what is known about each.

mod filter;
mod follow;
mod table;
mod template;

use std::sync::Arc;

pub(crate) use follow::{DocumentRuns, Documents};

use self::filter::Condition;
use self::table::{KeyTable, Slip};
use self::template::Template;
use super::{Encoding, ReadError};

/// The keys that every document has.
pub(crate) const FILE: &str = "file";
pub(crate) const FOLDER: &str = "folder";
pub(crate) const DOCUMENT: &str = "document";

pub(crate) fn is_built_in(key: &str) -> bool {
    [FILE, FOLDER, DOCUMENT].iter().any(|own| own.eq_ignore_ascii_case(key))
}

/// What a file marks as one text, or else the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The name that the file gives it, or else the file's.
    pub name: String,
    /// What is known about it: its `file`, `folder` and `document`, and then such keys as its genre.
    pub keys: Vec<(String, String)>,
    /// How many documents of the source come before it. Fragments are numbered apart.
    pub(crate) number: u64,
    /// How many entries of the source come before it.
    pub(crate) first_entry: u64,
    /// How many come before the first that has these keys, which may change within a document.
    pub(crate) first_entry_with_keys: u64,
    /// It is a file of a sentence or two, and so no text of its own.
    pub(crate) is_fragment: bool,
    /// Its trees have nothing to do with each other, as random ones.
    pub(crate) independent: bool,
    /// Its entries are passed over, unread and uncounted.
    pub(crate) is_left_out: bool,
    /// Why it may lack a key.
    gaps: Vec<String>,
    /// Keys that are spelled unevenly in the table, and so must not be relied on.
    slips: Arc<[Slip]>,
}

impl Document {
    /// The one document of a source whose trees are made on demand.
    pub(crate) fn lone(name: &str) -> Arc<Self> {
        let keys = [FILE, FOLDER, DOCUMENT].map(|key| (key.to_owned(), name.to_owned())).into();
        Arc::new(Self { name: name.to_owned(), keys, independent: true, ..Self::default() })
    }

    /// The value of a key, whose name may be in either case.
    pub fn key(&self, name: &str) -> Option<&str> {
        self.keys().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Each key with its value.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of a key that it must have.
    pub(crate) fn required_key(&self, name: &str) -> Result<&str, KeyError> {
        if let Some(slip) = self.slips.iter().find(|slip| slip.key.eq_ignore_ascii_case(name)) {
            return Err(slip.clone().into());
        }
        self.key(name).ok_or_else(|| {
            let keys: Vec<&str> = self.keys().map(|(key, _)| key).collect();
            let why = match &self.gaps[..] {
                [] => "keys come from --names, --meta or CoNLL-U comments".to_owned(),
                gaps => gaps.join(", and "),
            };
            KeyError::Missing { document: self.describe(), key: name.to_owned(), keys: keys.join(", "), why }
        })
    }

    /// The value of a key that must be a number.
    pub(crate) fn number_key(&self, name: &str) -> Result<f64, KeyError> {
        let value = self.required_key(name)?;
        let not_a_number =
            || KeyError::NotANumber { document: self.describe(), key: name.to_owned(), value: value.to_owned() };
        as_number(value).ok_or_else(not_a_number)
    }

    /// Its name for messages.
    fn describe(&self) -> String {
        match self.key(FILE) {
            Some(file) if !self.name.starts_with(file) => format!("the document {} in {file}", self.name),
            _ => self.name.clone(),
        }
    }

    /// Gives it a key, in place of any earlier value. An empty value is none.
    fn set_key(&mut self, name: &str, value: &str) {
        if value.is_empty() || is_built_in(name) {
            return;
        }
        match self.keys.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
            Some((_, known)) => *known = composed(value),
            None => self.keys.push((name.to_owned(), composed(value))),
        }
    }
}

/// A key's value as a number, if it is one.
pub(crate) fn as_number(value: &str) -> Option<f64> {
    value.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Text with accents joined to their letters, as people type it. macOS keeps them apart in file names.
fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// What is wrong with the keys of documents.
#[derive(Debug, thiserror::Error)]
pub(crate) enum KeyError {
    #[error("{document} has no key `{key}`, only {keys}: {why}")]
    Missing { document: String, key: String, keys: String, why: String },
    #[error("the `{key}` of {document} is `{value}`, which is not a number")]
    NotANumber { document: String, key: String, value: String },
    #[error("cannot use --names `{template}`: {why}")]
    BadTemplate { template: String, why: String },
    #[error("the name of {file} does not fit --names `{template}`")]
    DoesNotFit { file: String, template: String },
    #[error("cannot use the table {table}: {why}")]
    BadTable { table: String, why: String },
    #[error("the table {table} names no document: its first column has `{example}`, but there is {document}")]
    NamesNoDocument { table: String, example: String, document: String },
    #[error(transparent)]
    Slip(#[from] Slip),
    #[error("--only takes KEY=VALUE, as in genre=news, genre=news,blog or year=1200..1400, and not `{0}`")]
    BadCondition(String),
    #[error("no document has {key}={value} (--only); the values are {seen}")]
    NoSuchValue { key: String, value: String, seen: String },
    #[error("no document meets all the conditions of --only")]
    NoneKept,
}

impl KeyError {
    /// Whether a flag is wrong, whatever the input.
    pub(crate) fn is_usage(&self) -> bool {
        matches!(self, Self::BadTemplate { .. } | Self::BadCondition(_))
    }
}

impl From<KeyError> for ReadError {
    fn from(error: KeyError) -> Self {
        Self::Keys(Box::new(error))
    }
}

/// A file's own mark that a document starts. One with the name of the current document continues that.
#[derive(Clone, Debug, Default)]
pub struct DocumentStart {
    /// The first of its records, among those at hand.
    pub index: usize,
    /// Its name, if the mark gives one.
    pub name: Option<String>,
    /// All the keys that the file gives it.
    pub keys: Vec<(String, String)>,
    /// Only the keys change here, and the document goes on.
    pub keys_only: bool,
}

/// How documents get their keys, and which are kept.
#[derive(Clone, Debug, Default)]
pub struct DocumentRules {
    names: Option<Template>,
    table: Option<Arc<KeyTable>>,
    only: Vec<Condition>,
}

impl DocumentRules {
    /// The rules that `--names`, `--meta` and `--only` give. The encoding is tried if the table is not UTF-8.
    pub(crate) fn new(
        names: Option<&str>,
        meta: Option<&std::path::Path>,
        only: &[String],
        encoding: Option<Encoding>,
    ) -> Result<Self, ReadError> {
        Ok(Self {
            names: names.map(Template::new).transpose()?,
            only: Condition::all(only)?,
            table: meta.map(|path| KeyTable::read(path, encoding).map(Arc::new)).transpose()?,
        })
    }

    /// Whether an error of [`DocumentRules::new`] is one of the flags, and not of a file.
    pub(crate) fn is_usage(error: &ReadError) -> bool {
        matches!(error, ReadError::Keys(cause) if cause.downcast_ref().is_some_and(KeyError::is_usage))
    }

    /// The conditions on documents, for a signature; `None` if all are kept.
    pub(crate) fn describe_filter(&self) -> Option<String> {
        let conditions: Vec<String> = self.only.iter().map(Condition::to_string).collect();
        (!conditions.is_empty()).then(|| conditions.join(";"))
    }
}
