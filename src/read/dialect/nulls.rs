//! Which leaves are null elements: traces, silent pronouns and other things that nobody said.

use regex::Regex;
use regex_syntax::hir::literal::Extractor;

use super::Dialect;

/// The tags of null elements in every dialect. The second is Switchboard's, for the marks around disfluencies.
const NULL_TAGS: [&str; 2] = ["-NONE-", "-DFL-"];

/// A pattern of null words, and the tags under which it holds.
#[derive(Clone, Debug)]
pub(super) struct NullWord {
    pattern: Regex,
    /// The bytes with which a match can begin, so that few words meet the pattern.
    pub starts: [bool; 256],
    /// Base labels; any, if there is none.
    pub only_under: Vec<String>,
    pub unless_under: Vec<String>,
    pub unless_tag_starts_with: Option<String>,
}

impl NullWord {
    pub fn new(pattern: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let prefixes = Extractor::new().extract(&regex_syntax::parse(pattern)?);
        let first_bytes: Option<Vec<u8>> =
            prefixes.literals().and_then(|all| all.iter().map(|prefix| prefix.as_bytes().first().copied()).collect());
        let starts = std::array::from_fn(|byte| first_bytes.as_ref().is_none_or(|bytes| bytes.contains(&(byte as u8))));
        let pattern = Regex::new(&format!("^(?:{pattern})$"))?;
        Ok(Self { pattern, starts, only_under: Vec::new(), unless_under: Vec::new(), unless_tag_starts_with: None })
    }

    fn matches(&self, word: &str) -> bool {
        word.bytes().next().is_some_and(|byte| self.starts[usize::from(byte)]) && self.pattern.is_match(word)
    }
}

impl Dialect {
    /// Whether a leaf that starts with these bytes needs the slower test of [`Dialect::is_null`].
    #[inline]
    pub(crate) fn may_be_null(&self, first_of_tag: u8, first_of_word: u8) -> bool {
        self.null_tag_starts[usize::from(first_of_tag)] | self.null_word_starts[usize::from(first_of_word)]
    }

    /// Whether a leaf is a null element. For a word without a tag, give the label of its phrase.
    pub(crate) fn is_null(&self, tag: &str, word: &str) -> bool {
        if self.null_tags().any(|null| null == tag) {
            return true;
        }
        let holds_here = |null: &NullWord| {
            let is_excepted = null.unless_tag_starts_with.as_ref().is_some_and(|prefix| tag.starts_with(prefix));
            let is_under = |label: &String| label == self.separators.base(tag);
            !is_excepted
                && !null.unless_under.iter().any(is_under)
                && (null.only_under.is_empty() || null.only_under.iter().any(is_under))
        };
        // A dialect's own patterns come last, and are the likeliest to match.
        let is_null_word = self.null_words.iter().rev().any(|null| null.matches(word) && holds_here(null));
        let is_named_trace = || word.starts_with('*') && word.contains(char::is_alphanumeric);
        is_null_word && (is_named_trace() || !self.is_tagged_as_punctuation(tag, word))
    }

    /// The tags whose leaves are all null elements.
    fn null_tags(&self) -> impl Iterator<Item = &str> {
        NULL_TAGS.into_iter().chain(self.null_tags.iter().map(String::as_str))
    }

    /// Fills the tables of [`Dialect::may_be_null`].
    pub(super) fn index_nulls(&mut self) {
        let starts_a_tag = |byte| self.null_tags().any(|tag| tag.bytes().next().map(usize::from) == Some(byte));
        self.null_tag_starts = std::array::from_fn(starts_a_tag);
        self.null_word_starts = std::array::from_fn(|byte| self.null_words.iter().any(|null| null.starts[byte]));
    }
}
