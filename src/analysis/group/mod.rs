//! Grouping by a key of the documents, for every command that has `--by`.

mod pass;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use pass::{fold, for_each};

use crate::read::document::{DOCUMENT, FILE, as_number};
use crate::read::{Document, Origin, ReadError, Scheme};
use crate::stats::{Place, Unit};

/// The edges of bins are rounded to this many parts of 1, which hides the noise of floats.
const EDGE_PRECISION: f64 = 1e9;

/// What `--by` was given is not a key.
#[derive(Debug, thiserror::Error)]
#[error("--by takes a key, such as genre, or a key and a width above 0, such as year:100, and not `{0}`")]
pub struct BadGrouping(String);

/// What the groups are: the values of a key, or bins of a number.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupBy {
    /// The key.
    pub key: String,
    width: Option<f64>,
    /// No group reaches beyond one such run of the source.
    within: Option<Run>,
    /// More groups than this are an error.
    most: usize,
    /// Documents that share an id get names of their own, for which all names are kept in memory.
    has_unique_names: bool,
}

/// Some consecutive entries of a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Run {
    /// A file.
    File,
    /// A document.
    Document,
    /// A document, or a part of it if its keys change on the way.
    SameKeys,
}

impl FromStr for GroupBy {
    type Err = BadGrouping;

    fn from_str(text: &str) -> Result<Self, BadGrouping> {
        let binned = text.rsplit_once(':').and_then(|(key, width)| Some((key, as_number(width)?)));
        let (key, width) = binned.map_or((text, None), |(key, width)| (key, Some(width)));
        if key.trim().is_empty() || width.is_some_and(|width| width <= 0.0) {
            return Err(BadGrouping(text.to_owned()));
        }
        let key = key.trim().to_owned();
        let within = match key.to_ascii_lowercase().as_str() {
            FILE if width.is_none() => Some(Run::File),
            DOCUMENT if width.is_none() => Some(Run::Document),
            _ => None,
        };
        Ok(Self { key, width, within, most: usize::MAX, has_unique_names: within == Some(Run::Document) })
    }
}

impl fmt::Display for GroupBy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            Some(width) => write!(out, "{}:{width}", self.key),
            None => out.write_str(&self.key),
        }
    }
}

impl GroupBy {
    /// Each document is a group.
    pub fn document() -> Self {
        Self { key: DOCUMENT.to_owned(), ..Self::file() }.within(Run::Document)
    }

    /// Each file is a group.
    pub fn file() -> Self {
        Self { key: FILE.to_owned(), width: None, within: Some(Run::File), most: usize::MAX, has_unique_names: false }
    }

    /// The same groups, cut apart wherever such a run ends.
    #[must_use]
    pub(crate) fn within(self, run: Run) -> Self {
        Self { within: Some(run), has_unique_names: false, ..self }
    }

    /// The same groups, of which there may be no more than this.
    #[must_use]
    pub(crate) fn at_most(self, most: usize) -> Self {
        Self { most, ..self }
    }

    /// Whether each group is one run of the source, so that there may be very many.
    pub(crate) fn follows_the_source(&self) -> bool {
        self.within.is_some()
    }

    /// The group of an entry. It is an error if its document lacks the key.
    pub(crate) fn group_of(&self, origin: Origin) -> Result<Group, ReadError> {
        let document = origin.document;
        let name = match self.width {
            Some(width) => {
                let bin = (document.number_key(&self.key)? / width + 1.0 / EDGE_PRECISION).floor();
                ((bin * width * EDGE_PRECISION).round() / EDGE_PRECISION + 0.0).to_string()
            }
            None => document.required_key(&self.key)?.to_owned(),
        };
        let start = match self.within {
            Some(Run::File) => origin.number - origin.number_in_file,
            Some(Run::Document) => document.first_entry,
            Some(Run::SameKeys) => document.first_entry_with_keys,
            None => 0,
        };
        Ok(Group {
            name,
            document: document.clone(),
            place: Some(Place::of(Origin { number: document.first_entry, ..origin }, Unit::Document)),
            scheme: Some(Scheme::of_dialect(origin.file.dialect.name())),
            start,
        })
    }
}

/// One group. Files and documents are in the order of the source; other groups are numbers first, then names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// The key's value, or the lower edge of its bin.
    pub name: String,
    /// One of its documents: the first, if it is a run that [`for_each`] hands on.
    pub document: Arc<Document>,
    /// Where that document starts, unless the source is not grouped.
    pub place: Option<Place>,
    /// That of its files, unless the source is not grouped.
    pub scheme: Option<Scheme>,
    /// The first entry of a file or document, which also tells two of one name apart.
    start: u64,
}

/// What tells a group from the others of its source: where it starts, or else its name.
pub(crate) type Label = (u64, String);

impl Group {
    /// Its label, which is the default one for a source that is not grouped.
    pub fn label(&self) -> Label {
        (self.start, if self.start == 0 { self.name.clone() } else { String::new() })
    }

    /// Adds its file to a document's name that an earlier one has, and a number if that is not enough.
    fn tell_apart(&mut self, uses: &mut HashMap<String, u32>) {
        let mut use_name = |name: &str| *uses.entry(name.to_owned()).and_modify(|count| *count += 1).or_insert(1);
        if use_name(&self.name) > 1 {
            self.name = format!("{} ({})", self.name, self.document.key(FILE).unwrap_or_default());
            if let repeat @ 2.. = use_name(&self.name) {
                self.name = format!("{} {repeat}", self.name);
            }
        }
    }

    /// The order of the names of groups: numbers by their value, and then text.
    pub fn order_of_names(one: &str, other: &str) -> Ordering {
        let number = |name: &str| as_number(name).unwrap_or(f64::INFINITY);
        number(one).total_cmp(&number(other)).then_with(|| one.cmp(other))
    }
}

impl Ord for Group {
    fn cmp(&self, other: &Self) -> Ordering {
        self.start.cmp(&other.start).then_with(|| Self::order_of_names(&self.name, &other.name))
    }
}

impl PartialOrd for Group {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Group {}
