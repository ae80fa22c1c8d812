//! When two spellings are one word, and which words are only symbols.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::tree::{NodeId, Tree};

/// Tags whose tokens some tools drop although they have letters, as in `US$`.
const SYMBOL_TAGS: [&str; 5] = ["$", "#", "SYM", "-LRB-", "-RRB-"];

/// What treebanks write for characters that their notation cannot hold.
const ESCAPES: [(&str, &str); 8] = [
    ("-lrb-", "("),
    ("-rrb-", ")"),
    ("-lcb-", "{"),
    ("-rcb-", "}"),
    ("-lsb-", "["),
    ("-rsb-", "]"),
    (r"\/", "/"),
    (r"\*", "*"),
];

/// Appends a word's characters without what tokenisers change: spaces, case, escapes and the kind of quotes.
pub fn push_characters(word: &str, text: &mut String) {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        let start = text.len();
        text.push_str(word);
        text[start..].make_ascii_lowercase();
        return;
    }
    let mut word = if is_nfc(word) { Cow::Borrowed(word) } else { Cow::Owned(word.nfc().collect()) };
    if word.contains(['-', '\\']) {
        let mut unescaped = word.to_ascii_lowercase();
        for (escape, character) in ESCAPES {
            if unescaped.contains(escape) {
                unescaped = unescaped.replace(escape, character);
            }
        }
        word = Cow::Owned(unescaped);
    }
    for character in word.chars() {
        match character {
            '`' | '‘' | '’' => text.push('\''),
            '"' | '“' | '”' => text.push_str("''"),
            // Lowercasing gives either sigma, by its place in the token.
            'ς' => text.push('σ'),
            _ if character.is_whitespace() => {}
            _ => text.extend(character.to_lowercase()),
        }
    }
}

/// What is left of a word after all that preprocessing may do to it, which includes `N` for numbers.
pub fn outline(word: &str) -> String {
    let mut characters = String::new();
    push_characters(word, &mut characters);
    let mut outline = String::new();
    for character in characters.replace("<num>", "n").chars() {
        let after_number = outline.ends_with('n');
        match character {
            '\\' | '_' if word.len() > 1 => {}
            ',' | '.' | 'n' if after_number => {}
            _ if character.is_numeric() && after_number => {}
            _ if character.is_numeric() => outline.push('n'),
            _ => outline.push(character),
        }
    }
    outline
}

#[inline]
pub fn same_word(gold: &str, test: &str) -> bool {
    gold == test || gold.eq_ignore_ascii_case(test) || (could_be_respelt(gold, test) && outline(gold) == outline(test))
}

/// A quick test that spares most pairs of different words their [`outline`].
fn could_be_respelt(gold: &str, test: &str) -> bool {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_mark = |word: &str| matches!(word.as_bytes(), [byte] if byte.is_ascii_punctuation());
    !(is_plain(test) && (is_plain(gold) || is_mark(gold)))
}

/// Whether a word is `<unk>` or the like, which stands for any other.
pub fn is_unknown(word: &str) -> bool {
    let bare = word.trim_start_matches(['<', '[', '_', '*', '-']);
    bare.starts_with("UNK") || (bare.len() < word.len() && bare.starts_with("unk"))
}

pub fn is_symbol_word(word: &str) -> bool {
    !word.chars().any(char::is_alphanumeric) || ESCAPES.iter().any(|(escape, _)| escape.eq_ignore_ascii_case(word))
}

/// Whether a leaf is of a kind that some tools drop.
pub fn is_symbol(tree: &Tree, leaf: NodeId) -> bool {
    is_symbol_word(tree.word(leaf)) || SYMBOL_TAGS.contains(&tree.label(leaf))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preprocessing_is_seen_through_but_other_words_are_not() {
        let same = [
            ("Þór", "þór"),
            ("caf\u{E9}", "cafe\u{301}"),
            ("1,200.5", "N"),
            ("p53", "pN"),
            ("10-year", "N-year"),
            ("-LRB-", "("),
            ("``", "\""),
            (r"1\/2", "N/N"),
            ("7", "<num>"),
        ];
        assert_eq!(same.map(|(gold, test)| same_word(gold, test)), [true; 9]);
        let different = [("owl", "owls"), ("an", "ann"), (",", "."), ("7", "seven")];
        assert_eq!(different.map(|(gold, test)| same_word(gold, test)), [false; 4]);
    }
}
