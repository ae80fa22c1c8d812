//! Opening an input that may hold profiles, and the notes on it. `compare` shares these.

use crate::analysis::{Categories, Corpus, CorpusError, Profile, Selection};
use crate::api::{Error, Input, Notes, ReadRequest, Result};
use crate::measure::{Measure, Unit};
use crate::read::tally::note_on_uncategorised;
use crate::stats;

impl From<CorpusError> for Error {
    fn from(error: CorpusError) -> Self {
        match error {
            CorpusError::Read(error) => error.into(),
            other => Self::failed(other),
        }
    }
}

/// The trees and profiles of an input. No tree is read yet.
pub fn open(input: &Input, read: &ReadRequest) -> Result<Corpus> {
    Ok(Corpus::open(&input.paths, &input.in_memory, read.options()?)?)
}

/// For a command that reads no trees: refuses the flags that ask for other numbers than a profile holds.
pub fn check_flags(name: &str, profile: &Profile, read: &ReadRequest, unit: stats::Unit) -> Result<()> {
    let has_other_dialect = read.options()?.dialect.is_some_and(|dialect| profile.reading.dialects != [dialect.name()]);
    let flag = match unit {
        _ if has_other_dialect => "this --dialect",
        stats::Unit::Tree if !profile.pieces().is_by_tree() => "--unit tree",
        _ => return Ok(()),
    };
    Err(Error::failed(format!("{name} is a profile that was not saved with {flag}, so that flag needs its trees")))
}

/// Says what was read, whom to credit, and why something that users would expect is missing.
///
/// The profiles are those of the corpus's groups, or its one own.
pub fn describe(notes: &mut Notes, name: &str, corpus: &Corpus, profiles: &[&Profile], selection: &Selection) {
    let Some(first) = profiles.first() else { return };
    let reading = &first.reading;
    notes.read(name, reading);
    let mut credits: Vec<&str> = corpus.built_in.iter().map(|found| found.credit).collect();
    credits.sort_unstable();
    credits.dedup();
    for credit in credits {
        notes.say(format!("{name}: from {credit}"));
    }
    if first.cleaning.no_punct && reading.tally.punctuation == 0 {
        notes.say(format!(
            "{name}: no leaf has one of its dialect's punctuation tags, so --no-punct removed nothing; see --dialect"
        ));
    }

    let needing_trees = if corpus.has_profiles() { Corpus::beyond_profiles(selection) } else { Vec::new() };
    note_what_is_missing(notes, name, profiles, selection, &needing_trees);
    let wants_phrases = !selection.measures_for(Unit::Phrase).is_empty();
    if selection.categories == Categories::OfDialect
        && wants_phrases
        && profiles.iter().all(|profile| profile.has_only_whole_trees())
    {
        notes.say(format!(
            "{name}: no phrase label falls in any category, so there are only whole trees. `treeshape check` lists the labels; \
             use --categories labels, or --categories NAME=LABEL+LABEL, or a dialect file with a [categories] table"
        ));
    } else if selection.categories == Categories::OfDialect
        && let Some(note) = note_on_uncategorised(&first.uncategorised, reading.tally.phrases)
    {
        notes.say(format!("{name}: {note}"));
    }
    if first.units().count() == 0 {
        notes.say(format!(
            "{name}: a profile of format 1 holds no units of resampling, so intervals are blank; save it again from its trees"
        ));
    }
}

/// Says which of the categories and measures that were asked for are in none of some profiles, and why.
pub fn note_what_is_missing(
    notes: &mut Notes,
    name: &str,
    profiles: &[&Profile],
    selection: &Selection,
    needing_trees: &[String],
) {
    let categories = || profiles.iter().flat_map(|profile| &profile.categories);
    let found: Vec<&str> = categories().map(|category| category.name.as_str()).collect();
    for (missing, mut why) in selection.absent_categories(&found) {
        if needing_trees.iter().any(|name| name == missing) {
            "it needs the trees, which a profile does not hold".clone_into(&mut why);
        }
        notes.say(format!("{name}: the category {missing} is left out: {why}"));
    }
    let has_values = |measure: &Measure| categories().any(|category| category.distribution(measure).is_some());
    if let Some(note) = selection.note_on_undefined(has_values) {
        notes.warn(format!("{name}: {note}"));
    }
}
