//! What the parser knows of words: their forms, and their pieces for those that it has seldom or never seen.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::Tree;
use crate::net::Vocabulary;

/// The number of every unknown form or piece.
pub const UNKNOWN: usize = 0;

/// How many pieces a word has.
pub const PIECES: usize = 7;

/// A word's endings of one to four characters, its beginnings of one and three, and its shape.
fn each_piece(word: &str, lower: &str, mut visit: impl FnMut(&str)) {
    let mut piece = String::new();
    let mut show = |mark: char, text: &str| {
        piece.clear();
        piece.push(mark);
        piece.push_str(text);
        visit(&piece);
    };
    for (back, mark) in ('1'..='4').enumerate() {
        show(mark, &lower[lower.char_indices().nth_back(back).map_or(0, |(at, _)| at)..]);
    }
    for (length, mark) in [(1, 'p'), (3, 'q')] {
        show(mark, &lower[..lower.char_indices().nth(length).map_or(lower.len(), |(at, _)| at)]);
    }
    show('s', &shape(word));
}

/// The kinds of a word's characters, without repeats: `Aa0-a` for `Sox2-null`.
fn shape(word: &str) -> String {
    let kind = |c: char| match c {
        'ぁ'..='ゟ' => 'ひ',
        '゠'..='ヿ' => 'カ',
        _ if c.is_numeric() => '0',
        _ if c.is_uppercase() => 'A',
        _ if c.is_lowercase() => 'a',
        _ if c.is_alphabetic() => '字',
        _ => c,
    };
    let mut kinds: Vec<char> = word.chars().map(kind).collect();
    kinds.dedup();
    kinds.into_iter().take(5).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lexicon {
    pub forms: Vocabulary,
    pub pieces: Vocabulary,
    /// How often training saw each form.
    #[serde(skip)]
    pub counts: Vec<usize>,
}

/// The names that were counted twice or more, in sorted order after that of the unknown one.
fn frequent(counts: &HashMap<String, usize>) -> Vocabulary {
    let mut names: Vec<&str> = counts.iter().filter(|(_, count)| **count > 1).map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    [""].into_iter().chain(names).collect()
}

impl Lexicon {
    /// Every word as it is written, with no pieces.
    pub fn of_symbols(trees: &[Tree]) -> Self {
        let forms = [""].into_iter().chain(trees.iter().flat_map(Tree::words)).collect();
        Self { forms, pieces: Vocabulary::default(), counts: Vec::new() }
    }

    /// The lowercase forms and the pieces that occur more than once, so that training meets unknown ones too.
    pub fn of_text(trees: &[Tree]) -> Self {
        let mut words = HashMap::<&str, usize>::default();
        trees.iter().flat_map(Tree::words).for_each(|word| *words.entry(word).or_default() += 1);
        let (mut forms, mut pieces) = (HashMap::<String, usize>::default(), HashMap::<String, usize>::default());
        for (word, count) in words {
            let lower = word.to_lowercase();
            each_piece(word, &lower, |piece| *pieces.entry(piece.to_owned()).or_default() += count);
            *forms.entry(lower).or_default() += count;
        }
        let known = frequent(&forms);
        let counts = known.names().iter().map(|form| forms.get(form).copied().unwrap_or(0)).collect();
        Self { forms: known, pieces: frequent(&pieces), counts }
    }

    pub fn form(&self, form: &str) -> usize {
        self.forms.number(form).unwrap_or(UNKNOWN)
    }

    /// The number of a word's lowercase form. Those of its pieces are added to `pieces`.
    pub fn analyse(&self, word: &str, pieces: &mut Vec<usize>) -> usize {
        let lower = word.to_lowercase();
        each_piece(word, &lower, |piece| pieces.push(self.pieces.number(piece).unwrap_or(UNKNOWN)));
        self.form(&lower)
    }
}
