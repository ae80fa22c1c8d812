//! The conditions of `--only`.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use super::template::spellings;
use super::{Document, FILE, KeyError, as_number, composed, is_built_in};

/// How many of a key's values are listed when the one asked for is not among them.
const LISTED_VALUES: usize = 20;

/// A key must have one of some values.
#[derive(Clone, Debug)]
pub struct Condition {
    pub key: String,
    /// As they were typed. Each may list several, with commas between.
    lists: Vec<String>,
    /// Those that some document has had, whole lists included.
    found: BTreeSet<String>,
    /// The first few values that documents have had.
    seen: BTreeSet<String>,
}

impl Condition {
    /// One for each key that the flags name.
    pub fn all(flags: &[String]) -> Result<Vec<Self>, KeyError> {
        let mut conditions: Vec<Self> = Vec::new();
        for flag in flags {
            let (key, list) = flag.split_once('=').unwrap_or_default();
            let (key, list) = (key.trim().to_owned(), composed(list.trim()));
            if key.is_empty() || list.is_empty() {
                return Err(KeyError::BadCondition(flag.clone()));
            }
            match conditions.iter_mut().find(|known| known.key.eq_ignore_ascii_case(&key)) {
                Some(known) => known.lists.push(list),
                None => conditions.push(Self { key, lists: vec![list], found: BTreeSet::new(), seen: BTreeSet::new() }),
            }
        }
        Ok(conditions)
    }

    /// Whether a document meets it; `None` if it lacks the key, or has no number to set against a range.
    pub fn test(&mut self, document: &Document) -> Option<bool> {
        let value = document.key(&self.key)?;
        if self.seen.len() <= LISTED_VALUES {
            self.seen.insert(value.to_owned());
        }
        // A file or folder may be named by the end of its path.
        let paths = match document.key(FILE).filter(|_| is_built_in(&self.key)) {
            Some(file) if value == file => spellings(file),
            Some(file) => file.rsplit_once('/').map(|(folder, _)| composed(folder)).into_iter().collect(),
            None => Vec::new(),
        };
        let is_path = |wanted: &str| {
            let wanted = wanted.trim_start_matches("./").trim_end_matches('/');
            paths.iter().any(|path| path == wanted || path.ends_with(&format!("/{wanted}")))
        };
        let mut is_met = false;
        for wanted in self.lists.iter().flat_map(|list| parts(list).chain([list.as_str()])) {
            if fits(wanted, value) || is_path(wanted) {
                self.found.insert(wanted.to_owned());
                is_met = true;
            }
        }
        let has_range = self.lists.iter().flat_map(|list| parts(list)).any(|wanted| range(wanted).is_some());
        (is_met || !has_range || as_number(value).is_some()).then_some(is_met)
    }

    /// Fails if no document had one of the values, which is then most likely mistyped.
    pub fn require_all_found(&self) -> Result<(), KeyError> {
        let lists = self.lists.iter().filter(|list| !self.found.contains(*list));
        let Some(value) = lists.flat_map(|list| parts(list)).find(|part| !self.found.contains(*part)) else {
            return Ok(());
        };
        let mut seen: Vec<&str> = self.seen.iter().take(LISTED_VALUES).map(String::as_str).collect();
        if self.seen.len() > LISTED_VALUES {
            seen.push("and more");
        }
        Err(KeyError::NoSuchValue { key: self.key.clone(), value: value.to_owned(), seen: seen.join(", ") })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.key, self.lists.join(","))
    }
}

fn parts(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|part| !part.is_empty())
}

/// Whether a value is the wanted text or number, or lies in a range such as `1200..1400`, ends included.
fn fits(wanted: &str, value: &str) -> bool {
    if wanted == value {
        return true;
    }
    let Some(number) = as_number(value) else { return false };
    range(wanted).map_or(as_number(wanted) == Some(number), |range| range.contains(&number))
}

fn range(wanted: &str) -> Option<RangeInclusive<f64>> {
    let (low, high) = wanted.split_once("..")?;
    let end = |text: &str, open: f64| if text.is_empty() { Some(open) } else { as_number(text) };
    Some(end(low, f64::MIN)?..=end(high, f64::MAX)?)
}
