//! Finds the trees that are to be drawn.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};

use crate::analysis::eval::{Pair, PairError, Pairing};
use crate::api::{Error, Notes, Result};
use crate::read::{self, Dialect, Entry, Origin, ReadError, Treebank};
use crate::tree::Tree;

/// How many trees are drawn when none is picked, and at most.
const UNPICKED: usize = 20;
const MOST_TREES: usize = 1000;

/// The number of a tree, such as `3`, or a range of them, such as `7-9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbers(RangeInclusive<u64>);

impl FromStr for Numbers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if 0 < first && first <= last => Ok(Self(first..=last)),
            _ => Err(Error::usage("expected a number from 1, or a range such as 7-9")),
        }
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a number from 1, or a range such as \"7-9\"")]
        enum Written {
            Number(i64),
            Text(String),
        }
        let text = match Written::deserialize(from)? {
            Written::Number(number) => number.to_string(),
            Written::Text(text) => text,
        };
        text.parse().map_err(de::Error::custom)
    }
}

/// A tree that was picked, with the parse to set against it.
pub struct Picked {
    pub number: u64,
    pub place: String,
    pub dialect: Arc<Dialect>,
    pub tree: Tree,
    pub parse: Parse,
}

/// What a parser made of a picked tree's sentence.
pub enum Parse {
    /// No parser was named.
    Unasked,
    Failed,
    SameTokens(Box<Tree>),
    /// The parses that start in the sentence, where the tokens or the sentence breaks differ. There may be none.
    OtherTokens(Vec<Tree>),
}

impl Parse {
    fn of(pair: &Pair) -> Self {
        match pair.test {
            None if pair.remarks.failure.is_some() => Self::Failed,
            Some(test) if pair.has_same_tokens() && pair.further.is_empty() => Self::SameTokens(Box::new(test.clone())),
            test => Self::OtherTokens(test.into_iter().chain(pair.further).cloned().collect()),
        }
    }

    pub fn trees(&self) -> &[Tree] {
        match self {
            Self::Unasked | Self::Failed => &[],
            Self::SameTokens(tree) => std::slice::from_ref(tree),
            Self::OtherTokens(trees) => trees,
        }
    }
}

/// What the user asked for.
pub struct Picker<'a> {
    pub numbers: &'a [Numbers],
    pub ids: &'a [String],
}

impl Picker<'_> {
    pub fn trees(&self, treebank: &Treebank, notes: &mut Notes) -> Result<Vec<Picked>> {
        let mut picked = Vec::new();
        let offer = |(): &mut (), batch: &mut _, entry: Entry, origin: Origin| {
            if let Entry::Tree(tree) = entry {
                self.offer(batch, tree, origin, || Parse::Unasked);
            }
        };
        let gather = |batch, _: &_| {
            self.gather(&mut picked, batch);
            Ok::<(), ReadError>(())
        };
        let (_, reading) = read::scan(treebank, || (), offer, gather)?;
        reading.require_trees()?;
        self.finish(picked, notes)
    }

    pub fn pairs(&self, pairing: &Pairing, notes: &mut Notes) -> Result<Vec<Picked>> {
        let mut picked = Vec::new();
        let offer =
            |(): &mut (), batch: &mut _, pair: Pair| self.offer(batch, pair.gold, pair.origin, || Parse::of(&pair));
        let gather = |batch| {
            self.gather(&mut picked, batch);
            Ok::<(), PairError>(())
        };
        pairing.scan(|| (), offer, gather)?;
        self.finish(picked, notes)
    }

    fn names_any(&self) -> bool {
        !self.numbers.is_empty() || !self.ids.is_empty()
    }

    /// The most trees that are drawn. One more is gathered, to learn whether there are more.
    fn limit(&self) -> usize {
        if self.names_any() { MOST_TREES } else { UNPICKED }
    }

    fn offer(&self, batch: &mut Vec<Picked>, tree: &Tree, origin: Origin, parse: impl FnOnce() -> Parse) {
        let number = origin.number + 1;
        let is_named =
            self.numbers.iter().any(|range| range.0.contains(&number)) || self.ids.iter().any(|id| id == tree.id());
        if (is_named || !self.names_any()) && batch.len() <= self.limit() {
            let (place, dialect) = (origin.to_string(), origin.file.dialect.clone());
            batch.push(Picked { number, place, dialect, tree: tree.clone(), parse: parse() });
        }
    }

    fn gather(&self, picked: &mut Vec<Picked>, batch: Vec<Picked>) {
        picked.extend(batch);
        picked.truncate(self.limit() + 1);
    }

    fn finish(&self, mut picked: Vec<Picked>, notes: &mut Notes) -> Result<Vec<Picked>> {
        if picked.len() > self.limit() {
            if self.names_any() {
                return Err(Error::usage(format!("at most {MOST_TREES} trees are drawn at once")));
            }
            picked.pop();
            notes.say(format!("these are the first {UNPICKED} trees; --number and --id pick others"));
        }
        for Numbers(range) in self.numbers {
            if !picked.iter().any(|found| range.contains(&found.number)) {
                return Err(Error::failed(format!(
                    "there is no tree number {}: the input is shorter, or that one is empty, left out or a failed parse",
                    range.start()
                )));
            }
        }
        for id in self.ids {
            if !picked.iter().any(|found| found.tree.id() == id) {
                return Err(Error::failed(format!("no tree has the id {id}")));
            }
        }
        Ok(picked)
    }
}
