//! Numbers for words and labels.

use std::ops::Index;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// Distinct names, numbered from 0 in the order in which they were first added. It is saved as their list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Vocabulary {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Vocabulary {
    /// The number of a name, which is added if it is new.
    pub fn add(&mut self, name: &str) -> usize {
        self.number(name).unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    /// The number of a known name.
    #[inline]
    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The names, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl Index<usize> for Vocabulary {
    type Output = str;

    fn index(&self, number: usize) -> &str {
        &self.names[number]
    }
}

impl<Name: AsRef<str>> FromIterator<Name> for Vocabulary {
    fn from_iter<Names: IntoIterator<Item = Name>>(names: Names) -> Self {
        let mut vocabulary = Self::default();
        for name in names {
            vocabulary.add(name.as_ref());
        }
        vocabulary
    }
}

impl From<Vec<String>> for Vocabulary {
    fn from(names: Vec<String>) -> Self {
        names.iter().collect()
    }
}

impl From<Vocabulary> for Vec<String> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.names
    }
}
