//! The words of the training set, as numbers. Verbs, nouns and prepositions are kept apart.

use std::fmt;

use rust_stemmers::{Algorithm, Stemmer};
use serde::{Deserialize, Serialize};

use super::{Example, Quadruple};
use crate::net::Vocabulary;

/// The number of every word that was not in training.
pub(super) const UNKNOWN: usize = 0;

/// What stands for every number.
const NUMBER: &str = "<number>";

/// The stemmer's time grows faster than a word's length, and nothing longer than this is an inflected word.
const LONGEST_STEMMED: usize = 64;

/// A part of speech. One spelling is a different word in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The first word of a quadruple.
    Verb,
    /// The second and the fourth.
    Noun,
    /// The third.
    Preposition,
}

impl Part {
    pub(super) const ALL: [Self; 3] = [Self::Verb, Self::Noun, Self::Preposition];

    /// The part of each word of a quadruple.
    pub(super) const OF_SLOT: [Self; 4] = [Self::Verb, Self::Noun, Self::Preposition, Self::Noun];

    /// What the forms of a word share: lowercase, the stem of a verb or noun, one token for all numbers.
    fn key(self, word: &str) -> String {
        if is_number(word) {
            return NUMBER.to_owned();
        }
        let word = word.to_lowercase();
        if self == Self::Preposition || word.len() > LONGEST_STEMMED {
            return word;
        }
        Stemmer::create(Algorithm::English).stem(&word).into_owned()
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["verb", "noun", "preposition"][*self as usize])
    }
}

fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.chars().all(|c| c.is_ascii_digit() || ".,:/\\-+".contains(c))
}

/// The numbers of a quadruple's words.
pub(super) type Numbers = [usize; 4];

/// The known words of each part, numbered from 1.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Lexicon {
    keys: [Vocabulary; 3],
    /// The first form of each key, which people and WordNet can read where a stem would not do.
    spellings: [Vec<String>; 3],
}

impl Lexicon {
    pub fn of(examples: &[Example]) -> Self {
        let mut lexicon = Self::default();
        for (word, part) in examples.iter().flat_map(|example| example.words.0.iter().zip(Part::OF_SLOT)) {
            let (key, spellings) = (part.key(word), &mut lexicon.spellings[part as usize]);
            if lexicon.keys[part as usize].add(&key) == spellings.len() {
                spellings.push(if key == NUMBER { key } else { word.to_lowercase() });
            }
        }
        lexicon
    }

    pub fn number(&self, part: Part, word: &str) -> usize {
        self.keys[part as usize].number(&part.key(word)).map_or(UNKNOWN, |place| place + 1)
    }

    pub fn numbers(&self, words: &Quadruple) -> Numbers {
        std::array::from_fn(|slot| self.number(Part::OF_SLOT[slot], &words.0[slot]))
    }

    /// How many numbers a part has, that of the unknown word included.
    pub fn size(&self, part: Part) -> usize {
        self.keys[part as usize].len() + 1
    }

    /// The known words of a part, with their numbers.
    pub fn words(&self, part: Part) -> impl Iterator<Item = (usize, &str)> {
        (1..self.size(part)).zip(self.spellings[part as usize].iter().map(String::as_str))
    }
}
