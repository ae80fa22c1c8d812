//! Which leaves are punctuation: those whose tag says so, and those whose word does.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::Dialect;
use crate::tree::{NodeId, Tree};

/// How treebanks spell the brackets among their words.
const BRACKET_WORDS: [&str; 6] = ["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"];

/// The tags of the possessive `'` and of symbols, which are words however they look.
const WORD_TAGS: [&str; 2] = ["POS", "SYM"];

/// What Unicode calls punctuation, but is read aloud as a word.
const SPOKEN_SIGNS: &str = "%‰&#@*/\\_§′";

/// A dialect's lists of tags.
#[derive(Clone, Debug, Default)]
pub(super) struct PunctuationTags {
    /// Tags of punctuation.
    pub always: TagList,
    /// Tags of punctuation, unless the word has a letter.
    pub without_letters: TagList,
    /// Tags whose leaves `eval` scores whatever their word is.
    pub scored: TagList,
}

/// Some tags, with the bytes that they start with, by which most other tags are told at once.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Vec<String>")]
pub(super) struct TagList {
    tags: Vec<String>,
    starts: [bool; 256],
}

static NO_TAGS: TagList = TagList { tags: Vec::new(), starts: [false; 256] };

impl Default for TagList {
    fn default() -> Self {
        NO_TAGS.clone()
    }
}

impl From<Vec<String>> for TagList {
    fn from(tags: Vec<String>) -> Self {
        Self { starts: std::array::from_fn(|byte| tags.iter().any(|tag| first_byte(tag) == byte)), tags }
    }
}

fn first_byte(tag: &str) -> usize {
    tag.bytes().next().unwrap_or_default().into()
}

impl Dialect {
    /// Whether a leaf with this tag and word is punctuation.
    pub fn is_punctuation(&self, tag: &str, word: &str) -> bool {
        self.is_tagged_as_punctuation(tag, word) || self.is_written_as_punctuation(tag, word)
    }

    /// A test for the punctuation among a tree's leaves.
    pub fn punctuation_in<'a>(&'a self, tree: &'a Tree) -> impl Fn(NodeId) -> bool + 'a {
        self.punctuation_but(&NO_TAGS, tree)
    }

    /// A test for the punctuation that scores leave out. To agree with published scores, it keeps what EVALB keeps
    /// among the leaves with Penn's tags, such as brackets and hyphens.
    pub(crate) fn unscored_punctuation_in<'a>(&'a self, tree: &'a Tree) -> impl Fn(NodeId) -> bool + 'a {
        self.punctuation_but(&self.punctuation.scored, tree)
    }

    /// Punctuation, but for the leaves with one of the `kept` tags that only their word would make so.
    fn punctuation_but<'a>(&'a self, kept: &'a TagList, tree: &'a Tree) -> impl Fn(NodeId) -> bool + 'a {
        let (has_tags, has_universal_tags) = (has_real_tags(tree), tree.has_universal_tags());
        move |leaf| {
            let (tag, word) = (if has_tags { tree.label(leaf) } else { "" }, tree.word(leaf));
            if has_universal_tags {
                return tag == "PUNCT";
            }
            self.is_tagged_as_punctuation(tag, word)
                || (self.is_written_as_punctuation(tag, word) && !self.lists(kept, tag))
        }
    }

    pub(super) fn is_tagged_as_punctuation(&self, tag: &str, word: &str) -> bool {
        let tags = &self.punctuation;
        if tag.is_empty() || self.morphemes {
            // In `./SF` the tag is inside the word.
            let is_mark_with_tag = |part: &str| match part.rsplit_once('/') {
                Some((form, tag)) => {
                    self.lists(&tags.always, tag) || (!tag.is_empty() && self.is_written_as_punctuation(tag, form))
                }
                None => false,
            };
            return word.split(" + ").all(is_mark_with_tag);
        }
        self.lists(&tags.always, tag) || (self.lists(&tags.without_letters, tag) && !word.contains(char::is_alphabetic))
    }

    fn is_written_as_punctuation(&self, tag: &str, word: &str) -> bool {
        if word.starts_with(char::is_alphanumeric) {
            return false;
        }
        is_bracket_word(word) || (has_only_marks(word) && !WORD_TAGS.contains(&self.separators.base(tag)))
    }

    /// Whether a list has this tag, with or without what follows its base label.
    #[inline]
    fn lists(&self, list: &TagList, tag: &str) -> bool {
        let is_listed_as = |listed: &String| match tag.strip_prefix(listed.as_str()) {
            // SPMRL's files put features after a tag, between two `##`.
            Some(rest) => rest.is_empty() || rest.starts_with("##") || self.separators.base(tag) == listed,
            None => false,
        };
        let start = first_byte(tag);
        list.starts[start] && list.tags.iter().filter(|listed| first_byte(listed) == start).any(is_listed_as)
    }
}

/// Some tools write `.` where they have no tag to give.
fn has_real_tags(tree: &Tree) -> bool {
    tree.leaves().any(|leaf| tree.label(leaf) != ".")
}

/// Whether a word is `-LRB-` or one of its kin.
pub fn is_bracket_word(word: &str) -> bool {
    BRACKET_WORDS.contains(&word)
}

fn has_only_marks(word: &str) -> bool {
    let mut characters = word.nfkc().filter(|character| !character.is_whitespace()).peekable();
    characters.peek().is_some() && characters.all(is_mark)
}

fn is_mark(character: char) -> bool {
    static UNICODE_PUNCTUATION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\p{P}").expect("a valid pattern"));
    if character.is_ascii() {
        // Unicode calls the backtick a symbol, but in treebanks it is an opening quote.
        return "!\"'(),-.:;?[]{}`".contains(character);
    }
    !SPOKEN_SIGNS.contains(character) && UNICODE_PUNCTUATION.is_match(character.encode_utf8(&mut [0; 4]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ascii_marks_are_those_of_unicode() {
        let unicode = Regex::new(r"[\p{P}`]").unwrap();
        for character in (0..128_u8).map(char::from) {
            let expected = unicode.is_match(&character.to_string()) && !SPOKEN_SIGNS.contains(character);
            assert_eq!(is_mark(character), expected, "{character}");
        }
    }

    #[test]
    fn a_leaf_is_punctuation_by_its_tag_or_its_word() {
        let penn = Dialect::penn();
        let marks =
            [("Z", "«"), ("Fp", "…"), ("$.", "！"), ("HYPH", "-"), ("SYM", "-LSB-"), ("X", ". . ."), (":", "x")];
        for (tag, word) in marks {
            assert!(penn.is_punctuation(tag, word), "{tag} {word}");
        }
        let words = [("POS", "'"), ("SYM", "-"), ("NN", "％"), ("CC", "&"), ("N", "″"), ("$", "$"), ("N", "\u{3000}")];
        for (tag, word) in words {
            assert!(!penn.is_punctuation(tag, word), "{tag} {word}");
        }
        let historical = Dialect::built_in("corpussearch").unwrap();
        assert!(historical.is_punctuation("LB", "|") && !historical.is_punctuation("LB", "lata"));
    }

    #[test]
    fn scores_keep_what_evalb_keeps_under_penns_tags() {
        let unscored = |text: &str| {
            let (tree, penn) = (text.parse::<Tree>().unwrap(), Dialect::penn());
            let is_unscored = penn.unscored_punctuation_in(&tree);
            tree.leaves().filter(|&leaf| is_unscored(leaf)).map(|leaf| tree.word(leaf)).collect::<String>()
        };
        assert_eq!(unscored("(S (-LRB- -LRB-) (HYPH -) (NFP ...) (PNT !) (, ,) (NN a))"), "!,");
        assert_eq!(unscored("(. (. (. the) (. cat)) (. ?))"), "?");
    }
}
