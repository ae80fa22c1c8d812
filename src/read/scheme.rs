//! The two ways to annotate a sentence, whose trees must not be pooled.

use super::{ReadError, Reading};

/// The dialects of files that hold dependencies.
const DEPENDENCY_DIALECTS: [&str; 2] = ["conllu", "conllx"];

/// How a file's sentences are annotated. Dependencies give much flatter trees than phrase structure does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Scheme {
    #[strum(to_string = "phrase-structure trees")]
    Phrases,
    #[strum(to_string = "dependency trees")]
    Dependencies,
}

impl Scheme {
    /// That of the files of a dialect.
    pub fn of_dialect(name: &str) -> Self {
        if DEPENDENCY_DIALECTS.contains(&name) { Self::Dependencies } else { Self::Phrases }
    }
}

impl Reading {
    /// The scheme of all its files; `None` if there are no files, or if they differ.
    pub(crate) fn scheme(&self) -> Option<Scheme> {
        let mut schemes = self.dialects.iter().map(|name| Scheme::of_dialect(name));
        let first = schemes.next()?;
        schemes.all(|scheme| scheme == first).then_some(first)
    }

    /// Fails if its files have both schemes, since no statistic of both together means anything.
    pub(crate) fn require_one_scheme(&self) -> Result<(), ReadError> {
        if self.scheme().is_some() || self.dialects.is_empty() {
            return Ok(());
        }
        Err(ReadError::MixedSchemes(format!("the treebank (dialects {})", self.dialects.join(", "))))
    }
}
