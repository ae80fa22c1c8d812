//! Finds which token of a parse is which of gold, where the two are tokenised alike.
//!
//! A parser's output may lack gold's nulls, punctuation or other symbols, and may spell words differently. It may
//! not lack a word, or have one that gold does not.

use super::spelling::{is_symbol, is_symbol_word, is_unknown, outline, same_word};
use crate::tree::{NodeId, Tree};

/// The most pairs of tokens that the full search tries; it is needed only where the quick way fails.
const MOST_CELLS: usize = 1 << 24;

/// The costs of the full search. Tools drop nulls most readily, then punctuation, then other symbols.
const DROP_NULL: u32 = 1;
const DROP_PUNCTUATION: u32 = 2;
const DROP_SYMBOL: u32 = 3;
const PAIR_UNKNOWN: u32 = 4;
const PAIR_SYMBOLS: u32 = 6;
const NEVER: u32 = u32::MAX;

/// Aligns sentence after sentence, reusing its memory.
#[derive(Debug, Default)]
pub struct Aligner {
    /// The leaves of gold and of the parse that are one token, in order.
    pairs: Vec<[NodeId; 2]>,
    golds: Vec<NodeId>,
    tests: Vec<NodeId>,
}

/// Replaces `leaves` with a tree's, in the order of the sentence.
fn list_in_order(tree: &Tree, leaves: &mut Vec<NodeId>) {
    if tree.has_gaps() {
        leaves.clear();
        leaves.extend(tree.leaves_in_order());
    } else {
        tree.list_leaves(leaves);
    }
}

impl Aligner {
    /// The pairs of leaves, or `None` if the tokens differ. Every leaf of the parse is in one, unless it is a null.
    pub fn align(
        &mut self,
        gold: &Tree,
        test: &Tree,
        is_punctuation: impl Fn(NodeId) -> bool,
    ) -> Option<&[[NodeId; 2]]> {
        list_in_order(gold, &mut self.golds);
        list_in_order(test, &mut self.tests);
        let found = self.in_step(gold, test, &is_punctuation) || self.search(gold, test, &is_punctuation);
        found.then_some(&self.pairs)
    }

    /// The quick way: without nulls, each word of the parse is the next one of gold that it can be.
    fn in_step(&mut self, gold: &Tree, test: &Tree, is_punctuation: &impl Fn(NodeId) -> bool) -> bool {
        self.pairs.clear();
        let mut tests = self.tests.iter().copied().filter(|&leaf| !test.is_silent(leaf)).peekable();
        for &leaf in self.golds.iter().filter(|&&leaf| !gold.is_silent(leaf)) {
            if let Some(same) = tests.next_if(|&next| same_word(gold.word(leaf), test.word(next))) {
                self.pairs.push([leaf, same]);
                continue;
            }
            let may_go = is_punctuation(leaf) || is_symbol(gold, leaf);
            match tests.next_if(|&next| is_unknown(test.word(next))) {
                Some(unknown) if !may_go => self.pairs.push([leaf, unknown]),
                None if may_go => {}
                // A word is lacking, or only the search can tell whether `<unk>` stands for this symbol.
                _ => return false,
            }
        }
        tests.next().is_none()
    }

    /// The cheapest alignment by dynamic programming; says whether there is any.
    fn search(&mut self, gold: &Tree, test: &Tree, is_punctuation: &impl Fn(NodeId) -> bool) -> bool {
        if (self.golds.len() + 1) * (self.tests.len() + 1) > MOST_CELLS {
            return false;
        }
        let gold_word = |&leaf: &NodeId| {
            let word = Word::new(gold, leaf);
            match leaf {
                _ if word.is_null => word,
                _ if is_punctuation(leaf) => Word { cost_of_dropping: DROP_PUNCTUATION, ..word },
                _ if is_symbol(gold, leaf) => Word { cost_of_dropping: DROP_SYMBOL, ..word },
                _ => word,
            }
        };
        let table = CostTable::new(
            self.golds.iter().map(gold_word).collect(),
            self.tests.iter().map(|&leaf| Word::new(test, leaf)).collect(),
        );
        if table.rest(0, 0) == NEVER {
            return false;
        }
        self.pairs.clear();
        let (mut g, mut t) = (0, 0);
        while g < self.golds.len() && t < self.tests.len() {
            if table.by_pairing(g, t) == table.rest(g, t) {
                self.pairs.push([self.golds[g], self.tests[t]]);
                g += 1;
                t += 1;
            } else if table.by_dropping_gold(g, t) == table.rest(g, t) {
                g += 1;
            } else {
                t += 1;
            }
        }
        true
    }
}

/// What the search knows of a token.
struct Word {
    outline: String,
    is_null: bool,
    is_symbol: bool,
    is_unknown: bool,
    cost_of_dropping: u32,
}

impl Word {
    fn new(tree: &Tree, leaf: NodeId) -> Self {
        let (text, is_null) = (tree.word(leaf), tree.is_silent(leaf));
        Self {
            outline: outline(text),
            is_null,
            is_symbol: is_symbol_word(text),
            is_unknown: is_unknown(text),
            cost_of_dropping: if is_null { DROP_NULL } else { NEVER },
        }
    }
}

/// For gold's token `g` and the parse's token `t`, the cost of aligning all from those two on.
struct CostTable {
    golds: Vec<Word>,
    tests: Vec<Word>,
    costs: Vec<u32>,
}

impl CostTable {
    fn new(golds: Vec<Word>, tests: Vec<Word>) -> Self {
        let width = tests.len() + 1;
        let mut table = Self { costs: vec![0; (golds.len() + 1) * width], golds, tests };
        // The last cell, with nothing left to align, costs nothing.
        for cell in (0..table.costs.len() - 1).rev() {
            let (g, t) = (cell / width, cell % width);
            table.costs[cell] =
                table.by_pairing(g, t).min(table.by_dropping_gold(g, t)).min(table.by_dropping_test(g, t));
        }
        table
    }

    fn rest(&self, g: usize, t: usize) -> u32 {
        self.costs[g * (self.tests.len() + 1) + t]
    }

    fn by_pairing(&self, g: usize, t: usize) -> u32 {
        let (Some(gold), Some(test)) = (self.golds.get(g), self.tests.get(t)) else { return NEVER };
        let rest = self.rest(g + 1, t + 1);
        if rest == NEVER {
            NEVER
        } else if gold.outline == test.outline {
            rest + u32::from(gold.is_null != test.is_null)
        } else if gold.is_symbol && test.is_symbol {
            rest + PAIR_SYMBOLS
        } else if test.is_unknown {
            rest + PAIR_UNKNOWN
        } else {
            NEVER
        }
    }

    fn by_dropping_gold(&self, g: usize, t: usize) -> u32 {
        self.golds.get(g).map_or(NEVER, |word| word.cost_of_dropping.saturating_add(self.rest(g + 1, t)))
    }

    fn by_dropping_test(&self, g: usize, t: usize) -> u32 {
        self.tests.get(t).map_or(NEVER, |word| word.cost_of_dropping.saturating_add(self.rest(g, t + 1)))
    }
}
