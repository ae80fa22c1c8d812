//! Reads a dialect file. `treebanks/dialects/penn.toml` explains every key.

use serde::Deserialize;
use toml::Spanned;

use super::nulls::NullWord;
use super::punctuation::TagList;
use super::{Category, Dialect, Notation};
use crate::Located;
use crate::read::ReadError;
use crate::read::heads::HeadRules;
use crate::tree::LabelSeparators;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DialectFile {
    notation: Option<Notation>,
    escapes: Option<bool>,
    words_in_brackets: Option<bool>,
    morphemes: Option<bool>,
    word_ends_at: Option<Spanned<String>>,
    label_separators: Option<Spanned<String>>,
    ignored_nodes: Option<Vec<String>>,
    null_tags: Option<Vec<String>>,
    #[serde(default)]
    null_words: Vec<NullWordEntry>,
    punctuation_tags: Option<TagList>,
    punctuation_tags_without_letters: Option<TagList>,
    scored_tags: Option<TagList>,
    categories: Option<Spanned<toml::Table>>,
    heads: Option<Spanned<toml::Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NullWordEntry {
    pattern: Spanned<String>,
    #[serde(default)]
    only_under: Vec<String>,
    #[serde(default)]
    unless_under: Vec<String>,
    unless_tag_starts_with: Option<String>,
}

/// What is wrong with a dialect file, and at which byte.
struct Mistake {
    at: usize,
    message: String,
}

impl Mistake {
    fn in_value<T>(value: &Spanned<T>, message: impl ToString) -> Self {
        Self { at: value.span().start, message: message.to_string() }
    }
}

impl Dialect {
    /// This dialect under a new name, changed as a file says.
    pub(super) fn amended(mut self, name: &str, path: &str, text: &str) -> Result<Self, ReadError> {
        self.name = name.to_owned();
        match self.amend(text) {
            Ok(()) => Ok(self),
            Err(Mistake { at, message }) => Err(ReadError::Text(Box::new(Located::new(path, text, at, message)))),
        }
    }

    fn amend(&mut self, text: &str) -> Result<(), Mistake> {
        let file: DialectFile = toml::from_str(text).map_err(|error| Mistake {
            at: error.span().map_or(0, |span| span.start),
            message: error.message().to_owned(),
        })?;
        replace(&mut self.notation, file.notation);
        replace(&mut self.escapes, file.escapes);
        replace(&mut self.words_in_brackets, file.words_in_brackets);
        replace(&mut self.morphemes, file.morphemes);
        replace(&mut self.ignored_nodes, file.ignored_nodes);
        replace(&mut self.null_tags, file.null_tags);
        replace(&mut self.punctuation.always, file.punctuation_tags);
        replace(&mut self.punctuation.without_letters, file.punctuation_tags_without_letters);
        replace(&mut self.punctuation.scored, file.scored_tags);
        if let Some(mark) = file.word_ends_at {
            self.word_ends_at = match mark.get_ref().as_bytes() {
                [] => None,
                &[byte] => Some(byte),
                _ => return Err(Mistake::in_value(&mark, "word_ends_at takes one ASCII character")),
            };
        }
        if let Some(characters) = file.label_separators {
            self.separators = LabelSeparators::new(characters.get_ref())
                .ok_or_else(|| Mistake::in_value(&characters, "label separators must be ASCII"))?;
        }
        for entry in file.null_words {
            let mut null =
                NullWord::new(entry.pattern.get_ref()).map_err(|error| Mistake::in_value(&entry.pattern, error))?;
            null.only_under = entry.only_under;
            null.unless_under = entry.unless_under;
            null.unless_tag_starts_with = entry.unless_tag_starts_with;
            self.null_words.push(null);
        }
        self.index_nulls();
        if let Some(table) = file.heads {
            self.heads =
                HeadRules::from_table(table.get_ref().clone()).map_err(|why| Mistake::in_value(&table, why))?;
        }
        if let Some(table) = file.categories {
            self.categories = categories(&table, &self.separators)?;
        }
        self.separators = self.separators.knowing(self.categories.iter().flat_map(|category| &category.labels));
        Ok(())
    }
}

fn replace<T>(setting: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *setting = value;
    }
}

fn categories(table: &Spanned<toml::Table>, separators: &LabelSeparators) -> Result<Vec<Category>, Mistake> {
    let mistake = |message: &str| Mistake::in_value(table, message);
    let mut categories = Vec::new();
    for (name, labels) in table.get_ref().clone() {
        let labels: Vec<String> =
            labels.try_into().map_err(|_| mistake(&format!("category {name} must be a list of labels in quotes")))?;
        if name == "tree" {
            return Err(mistake("the name `tree` is taken by whole trees"));
        }
        if let Some(label) = labels.iter().find(|label| separators.base_of_word(label) != *label) {
            return Err(mistake(&format!("{label} is not a base label; shorten it or change label_separators")));
        }
        categories.push(Category { name, labels });
    }
    Ok(categories)
}
