//! Opening an input that may hold profiles, and the notes on it. `compare` shares these.

use crate::analysis::{Categories, Corpus, CorpusError, Profile, Selection};
use crate::api::{Error, Input, Notes, Result};
use crate::read::ReadOptions;

impl From<CorpusError> for Error {
    fn from(error: CorpusError) -> Self {
        match error {
            CorpusError::Read(error) => error.into(),
            other => Self::failed(other),
        }
    }
}

/// The trees and profiles of an input. No tree is read yet.
pub fn open(input: &Input, options: ReadOptions) -> Result<Corpus> {
    Ok(Corpus::open(&input.paths, &input.in_memory, options)?)
}

/// Says what was read, whom to credit, and why a category that users would expect is missing.
pub fn describe(notes: &mut Notes, name: &str, corpus: &Corpus, profile: &Profile, selection: &Selection) {
    notes.read(name, &profile.reading);
    for credit in &corpus.credits {
        notes.say(format!("{name}: from {credit}"));
    }
    if profile.cleaning.no_punct && profile.reading.tally.punctuation == 0 {
        notes.say(format!(
            "{name}: no leaf has one of its dialect's punctuation tags, so --no-punct removed nothing; see --dialect"
        ));
    }
    let mut asked_for: Vec<&String> = match &selection.categories {
        Categories::Named(named) => named.iter().map(|(name, _)| name).collect(),
        Categories::OfDialect | Categories::Labels => Vec::new(),
    };
    asked_for.extend(selection.patterns.iter().map(|(name, _)| name));
    let beyond = if corpus.has_profiles() { Corpus::beyond_profiles(selection) } else { Vec::new() };
    for missing in asked_for.into_iter().filter(|name| profile.category(name).is_none()) {
        let why = if beyond.contains(missing) {
            "it needs the trees, which a profile does not hold"
        } else {
            "no phrase falls in it"
        };
        notes.say(format!("{name}: the category {missing} is left out: {why}"));
    }
    if selection.categories == Categories::OfDialect && profile.has_only_whole_trees() {
        notes.say(format!(
            "{name}: no phrase label falls in any category, so there are only whole trees. `treeshape check` lists the labels; \
             use --categories labels, or --categories NAME=LABEL+LABEL, or a dialect file with a [categories] table"
        ));
    }
}
