//! What a model's vocabulary shows of how its treebank was tokenised.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::write::with_escaped_brackets;

/// The marks that some treebanks leave inside words, and others make tokens of.
const CONNECTORS: [char; 2] = ['-', '/'];

/// A treebank that parts words at a mark still leaves it after a few prefixes. One that does not has many different
/// beginnings before it: more than one for this many words.
const WORDS_PER_BEGINNING: usize = 100;

/// The endings that English treebanks cut off.
const ENGLISH_CLITICS: [&str; 7] = ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"];

/// What a model may know in place of a token that it has not met, best first.
const STAND_INS: [(&str, &[&str]); 22] = [
    ("“", &["``", "\""]),
    ("”", &["''", "\""]),
    ("„", &["``", "\""]),
    ("«", &["``", "\""]),
    ("»", &["''", "\""]),
    ("‘", &["`", "'"]),
    ("—", &["--", "–", "-"]),
    ("–", &["--", "—", "-"]),
    ("--", &["—", "–", "-"]),
    ("…", &["...", ":"]),
    ("...", &["…", ":"]),
    ("!", &["."]),
    ("[", &["-LSB-", "-LRB-"]),
    ("]", &["-RSB-", "-RRB-"]),
    ("{", &["-LCB-", "-LRB-"]),
    ("}", &["-RCB-", "-RRB-"]),
    ("n't", &["not"]),
    ("'re", &["are"]),
    ("'ve", &["have"]),
    ("'ll", &["will"]),
    ("'d", &["would"]),
    ("'m", &["am", "was"]),
];

/// A treebank's ways with tokens.
pub struct Habits {
    /// Its words, in lower case.
    words: HashSet<String>,
    /// The connectors that it leaves inside words.
    kept_connectors: Vec<char>,
    /// The beginnings, such as `anti-`, after which it leaves a hyphen although it parts words at others.
    prefixes: HashSet<String>,
    /// Whether it has numbers such as `3,5` more often than such as `3.5`.
    pub has_decimal_commas: bool,
    /// Whether it has times such as `3:30`.
    pub has_times: bool,
}

/// A word as vocabularies have it.
fn folded(word: &str) -> String {
    if word.is_ascii() { word.to_ascii_lowercase() } else { composed(word).to_lowercase() }
}

/// A word with its accents composed, and a plain apostrophe.
fn composed(word: &str) -> String {
    word.nfc().map(|c| if c == '’' { '\'' } else { c }).collect()
}

/// Whether a word has a capital and then only small letters.
pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
}

impl Habits {
    pub fn of<'a>(vocabulary: impl IntoIterator<Item = &'a str>) -> Self {
        let words: HashSet<String> = vocabulary.into_iter().map(str::to_lowercase).collect();
        let (mut kept_connectors, mut prefixes) = (Vec::new(), HashSet::default());
        for connector in CONNECTORS {
            let mut beginnings = HashMap::<&str, usize>::default();
            for (before, after) in words.iter().filter_map(|word| word.split_once(connector)) {
                if before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphanumeric) {
                    *beginnings.entry(before).or_default() += 1;
                }
            }
            if !words.contains(&connector.to_string()) || beginnings.len() * WORDS_PER_BEGINNING > words.len() {
                kept_connectors.push(connector);
            }
            let repeated = beginnings.into_iter().filter(|&(_, count)| count > 1);
            prefixes.extend(repeated.map(|(before, _)| format!("{before}{connector}")));
        }
        let decimals = |mark: char| {
            let is_number = |digits: &str| digits.parse::<u32>().is_ok();
            let parts = words.iter().filter_map(|word| word.split_once(mark));
            parts.filter(|(whole, part)| is_number(whole) && is_number(part) && part.len() < 3).count()
        };
        Self {
            has_decimal_commas: decimals(',') > decimals('.'),
            has_times: decimals(':') > 0,
            kept_connectors,
            prefixes,
            words,
        }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains(&folded(word))
    }

    /// Whether a word goes on after this beginning, which ends in a mark.
    pub fn joins_after(&self, beginning: &str) -> bool {
        beginning.ends_with(&self.kept_connectors[..]) || self.prefixes.contains(&folded(beginning))
    }

    /// Whether a full stop between these two words is the end of a sentence whose space was forgotten.
    pub fn lacks_space(&self, before: &str, after: &str) -> bool {
        let is_plain_word = before.len() > 2 && before.chars().all(char::is_lowercase);
        is_plain_word && after.len() > 1 && is_capitalised(after) && self.knows(after)
    }

    /// Where a word is cut in two, as in `do n't`, `l' eau` and `can not`.
    pub fn clitic_boundary(&self, word: &str) -> Option<usize> {
        if word.eq_ignore_ascii_case("cannot") && !self.knows(word) {
            return Some("can".len());
        }
        let (at, apostrophe) = word.rmatch_indices(['\'', '’']).next()?;
        if at == 0 || self.knows(word) {
            return None;
        }
        // A small treebank of English may lack all but the possessive.
        let is_clitic =
            |ending: &str| self.knows(ending) || (self.knows("'s") && ENGLISH_CLITICS.contains(&&*folded(ending)));
        let (before, after) = (word.floor_char_boundary(at - 1), at + apostrophe.len());
        let cut = [before, at].into_iter().find(|&cut| cut > 0 && is_clitic(&word[cut..]));
        cut.or_else(|| (after < word.len() && self.knows(&word[..after])).then_some(after))
    }

    /// A token of a text as it goes into a tree. Only brackets and straight double quotes change.
    pub fn written(&self, text: &str, token: Range<usize>) -> String {
        let word = &text[token.clone()];
        if word == "\"" && !self.knows(word) && self.knows("``") {
            let is_after_word = text[..token.start].ends_with(|c: char| !c.is_whitespace() && !"([{—–-/".contains(c));
            let is_before_word = text[token.end..].starts_with(|c: char| !c.is_whitespace() && !",;)".contains(c));
            return if is_before_word && !is_after_word { "``" } else { "''" }.to_owned();
        }
        with_escaped_brackets(word).into_owned()
    }

    /// The spelling of a token that means most to the model.
    pub fn best_known(&self, word: &str) -> String {
        if self.words.contains(&word.to_lowercase()) {
            return word.to_owned();
        }
        let word = composed(word);
        let stand_ins = STAND_INS.iter().find(|(token, _)| *token == word && !self.knows(&word));
        let known = stand_ins.and_then(|(_, stand_ins)| stand_ins.iter().find(|stand_in| self.knows(stand_in)));
        known.map_or(word, |&stand_in| stand_in.to_owned())
    }
}
