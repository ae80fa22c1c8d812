//! A trained RAAM and SRN: parsing with it, and its file.

use std::sync::Arc;

use super::design::Design;
use super::reader::Reader;
use super::sample::Alphabet;
use super::teacher::{self, Part, Teacher, Token};
use super::variants;
use crate::net::{Weights, file};
use crate::parser::trace::Trace;
use crate::saved::{Kind, SavedError};
use crate::{Tree, TreeBuilder};

pub(crate) const KIND: Kind = Kind { name: "srn-parser", version: 1 };

/// Why a sentence has no tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A word was not among the training words.
    #[error("the model does not know the word `{0}`")]
    UnknownWord(String),
    /// The last output is no tree's code, or decodes without end.
    #[error("the output cannot be decoded")]
    Undecodable,
    /// The last output decodes to this tree, which is of another sentence. Its words are the word classes.
    #[error("the decoded tree has other words than the sentence")]
    OtherWords(Box<Tree>),
}

/// A trained RAAM and SRN.
#[derive(Clone)]
pub struct SrnParser {
    pub(super) alphabet: Alphabet,
    pub(super) design: Design,
    pub(super) teacher: Teacher,
    pub(super) reader: Arc<dyn Reader>,
    pub(super) weights: Weights,
}

impl SrnParser {
    /// Its networks, such as `SRN 46-24-24-11 with look-ahead, taught by RAAM 55-11-55`.
    pub fn name(&self) -> String {
        let look_ahead = if self.design.look_ahead { "with" } else { "without" };
        format!(
            "{} {look_ahead} look-ahead, taught by {}",
            self.design.srn_name(),
            self.design.raam_name(&self.alphabet)
        )
    }

    /// Its labels, word classes and words.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = &str> {
        let Alphabet { labels, classes, lexicon, .. } = &self.alphabet;
        labels.names().iter().chain(classes.names()).chain(lexicon.keys()).map(String::as_str)
    }

    /// Whether a word was not among the training words.
    pub(crate) fn is_unknown(&self, word: &str) -> bool {
        self.alphabet.class_of(word).is_none()
    }

    /// Whether it would give a word of this tree another tag, since it knows only each word's most frequent one.
    pub(crate) fn retags(&self, tree: &Tree) -> bool {
        let tag = |word| self.alphabet.class_of(word).map(|class| &self.alphabet.classes[class]);
        tree.leaves().any(|leaf| !tree.label(leaf).is_empty() && tag(tree.word(leaf)) != Some(tree.label(leaf)))
    }

    fn classes(&self, words: &[&str]) -> Result<Vec<usize>, Failure> {
        words
            .iter()
            .map(|&word| self.alphabet.class_of(word).ok_or_else(|| Failure::UnknownWord(word.to_owned())))
            .collect()
    }

    /// Decodes the output after `words`. If it has the classes of the last of them, it gets those words.
    fn decode(&self, part: Option<Part>, words: &[&str], classes: &[usize]) -> Option<(Tree, bool)> {
        let mut decoder = self.teacher.coder.decoder(&self.teacher.weights);
        // Room for a tree well beyond the sentence, since a wrong code can decode without end.
        let tokens = teacher::unfold(&mut decoder, part?, 400 + 20 * words.len())?;
        let class = |token: &Token| if let Token::Word(class) = *token { Some(class) } else { None };
        let found: Vec<usize> = tokens.iter().filter_map(class).collect();
        let mut words = classes.ends_with(&found).then(|| words[words.len() - found.len()..].iter());
        let mut builder = TreeBuilder::new();
        for token in tokens {
            match token {
                Token::Open(label) => builder.open(&self.alphabet.labels[label]),
                Token::Word(class) => {
                    let class = &self.alphabet.classes[class];
                    builder.leaf(class, words.as_mut().and_then(Iterator::next).unwrap_or(&class));
                }
                Token::Close => drop(builder.close()),
            }
        }
        Some((builder.finish()?.clone(), found == classes))
    }

    /// The tree that the output after the last word decodes to.
    pub fn parse(&self, words: &[&str]) -> Result<Tree, Failure> {
        let classes = self.classes(words)?;
        let last = self.reader.read(&self.weights, &classes).0.pop().flatten();
        match self.decode(last, words, &classes) {
            Some((tree, true)) => Ok(tree),
            Some((tree, false)) => Err(Failure::OtherWords(Box::new(tree))),
            None => Err(Failure::Undecodable),
        }
    }

    pub(crate) fn trace(&self, words: &[&str]) -> Result<Trace, Failure> {
        let classes = self.classes(words)?;
        let (parts, states) = self.reader.read(&self.weights, &classes);
        let tree = |(part, end)| self.decode(part, &words[..end], &classes[..end]).map(|(tree, _)| tree);
        Ok(Trace::new(words, parts.into_iter().zip(1..).map(tree).collect(), states))
    }

    /// The model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(KIND, &(&self.design, &self.alphabet), [&self.teacher.weights, &self.weights])
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SavedError> {
        let ((design, alphabet), mut builder): ((Design, Alphabet), _) = file::read(KIND, bytes)?;
        if !alphabet.is_consistent() || alphabet.rules.is_empty() {
            return Err(SavedError::damaged("its rules name symbols that it lacks"));
        }
        if let Some(fault) = design.fault(&alphabet) {
            return Err(SavedError::Damaged(fault));
        }
        let teacher = Teacher { coder: variants::coder(&mut builder, &alphabet, &design), weights: builder.part() };
        let reader = variants::reader(&mut builder, &alphabet, &design);
        Ok(Self { alphabet, design, teacher, reader, weights: builder.finish()? })
    }
}
