//! Finds which token of a parse is which of gold.
//!
//! A parser's output may lack gold's nulls, punctuation or other symbols, and may spell words differently. It may
//! not lack a word, or have one that gold does not.

use crate::read::Dialect;
use crate::tree::{NodeId, Tree};

/// The most pairs of tokens that the full search tries; it is needed only where the quick way fails.
const MOST_CELLS: usize = 1 << 24;

/// Tags whose tokens some tools drop although they have letters, as in `US$`.
const SYMBOL_TAGS: [&str; 5] = ["$", "#", "SYM", "-LRB-", "-RRB-"];
const BRACKET_NAMES: [(&str, &str); 6] =
    [("-lrb-", "("), ("-rrb-", ")"), ("-lcb-", "{"), ("-rcb-", "}"), ("-lsb-", "["), ("-rsb-", "]")];

/// Two trees are not over the same sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The first leaf of gold, and of the parse, at which they part; `None` at a tree's end.
    pub at: [Option<NodeId>; 2],
}

/// What is left of a word after all that preprocessing may do to it: case, escapes, and `N` for numbers.
fn outline(word: &str) -> String {
    let mut lower = word.to_lowercase();
    if lower.contains("b-") {
        lower = BRACKET_NAMES.iter().fold(lower, |text, (name, bracket)| text.replace(name, bracket));
    }
    let mut outline = String::new();
    for character in lower.replace("<num>", "n").chars() {
        let after_number = outline.ends_with('n');
        match character {
            '\\' | ' ' | '_' if word.len() > 1 => {}
            ',' | '.' | 'n' if after_number => {}
            _ if character.is_numeric() => outline.extend((!after_number).then_some('n')),
            _ => outline.push(character),
        }
    }
    outline
}

#[inline]
fn same_word(gold: &str, test: &str) -> bool {
    gold == test || gold.eq_ignore_ascii_case(test) || (could_be_respelt(gold, test) && outline(gold) == outline(test))
}

/// A quick test that spares most pairs of different words their [`outline`].
fn could_be_respelt(gold: &str, test: &str) -> bool {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_mark = |word: &str| matches!(word.as_bytes(), [byte] if byte.is_ascii_punctuation());
    !(is_plain(test) && (is_plain(gold) || is_mark(gold)))
}

fn is_unknown(word: &str) -> bool {
    let bare = word.trim_start_matches(['<', '[', '_', '*', '-']);
    bare.starts_with("UNK") || (bare.len() < word.len() && bare.starts_with("unk"))
}

fn is_symbol_word(word: &str) -> bool {
    !word.chars().any(char::is_alphanumeric) || BRACKET_NAMES.iter().any(|(name, _)| name.eq_ignore_ascii_case(word))
}

fn is_symbol(tree: &Tree, leaf: NodeId) -> bool {
    is_symbol_word(tree.word(leaf)) || SYMBOL_TAGS.contains(&tree.label(leaf))
}

/// Whether a tree has more than nulls; more than those and punctuation; and more than those and other symbols.
pub fn has_words(tree: &Tree, dialect: &Dialect) -> [bool; 3] {
    let is_punctuation = dialect.punctuation_in(tree);
    let mut spoken = tree.leaves().filter(|&leaf| !tree.is_silent(leaf));
    let mut unpunctuated = spoken.clone().filter(|&leaf| !is_punctuation(leaf));
    [spoken.next().is_some(), unpunctuated.clone().next().is_some(), unpunctuated.any(|leaf| !is_symbol(tree, leaf))]
}

/// Aligns sentence after sentence, reusing its memory.
#[derive(Debug, Default)]
pub struct Aligner {
    /// The leaves of gold and of the parse that are one token, in order.
    pairs: Vec<[NodeId; 2]>,
    leaves: [Vec<NodeId>; 2],
}

impl Aligner {
    /// The pairs of leaves. Every leaf of the parse is in one, unless it is a null.
    pub fn align(
        &mut self,
        gold: &Tree,
        test: &Tree,
        is_punctuation: impl Fn(NodeId) -> bool,
    ) -> Result<&[[NodeId; 2]], Mismatch> {
        gold.list_leaves(&mut self.leaves[0]);
        test.list_leaves(&mut self.leaves[1]);
        let mut outcome = self.in_step(gold, test, &is_punctuation, false);
        if outcome.is_err() && self.search(gold, test, &is_punctuation) {
            outcome = Ok(());
        } else if outcome.is_err() {
            // Once more, to point at a real difference and not at the first `<unk>` beside a symbol.
            outcome = self.in_step(gold, test, &is_punctuation, true);
        }
        outcome.map(|()| &self.pairs[..])
    }

    /// The quick way: without nulls, each word of the parse is the next one of gold that it can be.
    fn in_step(
        &mut self,
        gold: &Tree,
        test: &Tree,
        is_punctuation: &impl Fn(NodeId) -> bool,
        guess: bool,
    ) -> Result<(), Mismatch> {
        self.pairs.clear();
        let mut tests = self.leaves[1].iter().copied().filter(|&leaf| !test.is_silent(leaf)).peekable();
        for &leaf in self.leaves[0].iter().filter(|&&leaf| !gold.is_silent(leaf)) {
            let next = tests.peek().copied();
            if !next.is_some_and(|next| same_word(gold.word(leaf), test.word(next))) {
                let (may_go, unknown) = (
                    is_punctuation(leaf) || is_symbol(gold, leaf),
                    next.is_some_and(|next| is_unknown(test.word(next))),
                );
                match (may_go, unknown) {
                    (false, true) => {}
                    (true, false) => continue,
                    (true, true) if guess => continue,
                    _ => return Err(Mismatch { at: [Some(leaf), next] }),
                }
            }
            self.pairs.extend(tests.next().map(|next| [leaf, next]));
        }
        tests.next().map_or(Ok(()), |extra| Err(Mismatch { at: [None, Some(extra)] }))
    }

    /// The cheapest alignment by dynamic programming; says whether there is any.
    fn search(&mut self, gold: &Tree, test: &Tree, is_punctuation: &impl Fn(NodeId) -> bool) -> bool {
        const NEVER: u32 = u32::MAX;
        let [golds, tests] = &self.leaves;
        let width = tests.len() + 1;
        if (golds.len() + 1) * width > MOST_CELLS {
            return false;
        }
        let describe = |tree: &Tree, leaf| {
            (outline(tree.word(leaf)), is_symbol_word(tree.word(leaf)), is_unknown(tree.word(leaf)))
        };
        let gold_words: Vec<_> = golds.iter().map(|&leaf| describe(gold, leaf)).collect();
        let test_words: Vec<_> = tests.iter().map(|&leaf| describe(test, leaf)).collect();
        // Tools drop nulls most readily, then punctuation, then other symbols.
        let cost_of_dropping = |&leaf: &NodeId| {
            let kinds = [gold.is_silent(leaf), is_punctuation(leaf), is_symbol(gold, leaf)];
            kinds.iter().position(|&is| is).map_or(NEVER, |kind| kind as u32 + 1)
        };
        let drop_gold: Vec<u32> = golds.iter().map(cost_of_dropping).collect();
        let drop_test = |t: usize| if test.is_silent(tests[t]) { 1 } else { NEVER };
        let pair = |g: usize, t: usize| match (&gold_words[g], &test_words[t]) {
            ((one, ..), (other, ..)) if one == other => u32::from(gold.is_silent(golds[g]) != test.is_silent(tests[t])),
            ((_, true, _), (_, true, _)) => 6,
            (_, (_, _, true)) => 4,
            _ => NEVER,
        };
        // `rest[g * width + t]` is the cost of aligning all from gold's leaf g and the parse's leaf t on.
        let mut rest = vec![0_u32; (golds.len() + 1) * width];
        let moves = |rest: &[u32], g: usize, t: usize| {
            let (more_gold, more_test) = (g < golds.len(), t < tests.len());
            [
                if more_gold && more_test && rest[(g + 1) * width + t + 1] != NEVER {
                    pair(g, t).saturating_add(rest[(g + 1) * width + t + 1])
                } else {
                    NEVER
                },
                if more_gold { drop_gold[g].saturating_add(rest[(g + 1) * width + t]) } else { NEVER },
                if more_test { drop_test(t).saturating_add(rest[g * width + t + 1]) } else { NEVER },
            ]
        };
        for (g, t) in (0..=golds.len()).rev().flat_map(|g| (0..width).rev().map(move |t| (g, t))).skip(1) {
            rest[g * width + t] = moves(&rest, g, t).into_iter().fold(NEVER, u32::min);
        }
        self.pairs.clear();
        let (mut g, mut t) = (0, 0);
        while rest[0] != NEVER && g < golds.len() && t < tests.len() {
            match moves(&rest, g, t).map(|cost| cost == rest[g * width + t]) {
                [true, ..] => {
                    self.pairs.push([golds[g], tests[t]]);
                    (g, t) = (g + 1, t + 1);
                }
                [_, true, _] => g += 1,
                _ => t += 1,
            }
        }
        rest[0] != NEVER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preprocessing_is_seen_through_but_other_words_are_not() {
        let same = [
            ("Þór", "þór"),
            ("1,200.5", "N"),
            ("p53", "pN"),
            ("10-year", "N-year"),
            ("-LRB-", "("),
            (r"1\/2", "N/N"),
            ("7", "<num>"),
        ];
        assert_eq!(same.map(|(gold, test)| same_word(gold, test)), [true; 7]);
        let different = [("owl", "owls"), ("an", "ann"), (",", "."), ("7", "seven")];
        assert_eq!(different.map(|(gold, test)| same_word(gold, test)), [false; 4]);
    }
}
