//! The four words of a case, and its answer.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a prepositional phrase belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attachment {
    /// The verb's object, written N.
    #[serde(rename = "N")]
    Noun,
    /// The verb, written V.
    #[serde(rename = "V")]
    Verb,
}

impl fmt::Display for Attachment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Verb { "V" } else { "N" })
    }
}

/// A verb, the head of its object, a preposition and the head of that one's object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quadruple(pub [String; 4]);

impl Quadruple {
    /// The quadruple of these words.
    pub fn new(words: [&str; 4]) -> Self {
        Self(words.map(str::to_owned))
    }
}

impl AsRef<Self> for Quadruple {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// A quadruple with its right answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    /// The words.
    pub words: Quadruple,
    /// The answer.
    pub label: Attachment,
}

impl AsRef<Quadruple> for Example {
    fn as_ref(&self) -> &Quadruple {
        &self.words
    }
}

/// The words and the label, with spaces between.
impl fmt::Display for Example {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.words.0.join(" "), self.label)
    }
}
