//! Context-free grammars read off a treebank, over base labels. In rules, a tag is written in brackets: `NP (VB)`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use serde::{Deserialize, Serialize};

use super::choice::{Choice, Counter, Frequencies, conditional, count};
use super::{LABEL, MOST_LEAVES, Sampler, TAG, WORD, roomy};
use crate::seed::Random;
use crate::tree::{NodeId, Tree, TreeBuilder};

/// The nodes that may be drawn for one tree, rejected tries included. After that it is finished by the shortest rules
/// wherever the drawn ones would make it too long, so that sampling ends whatever the grammar.
const PATIENCE: usize = 2_000_000;

#[derive(Default)]
pub struct Evidence {
    roots: Counter<String>,
    /// A label and its children, with spaces between.
    rules: Counter<String>,
    text: String,
}

fn push_symbol(text: &mut String, tree: &Tree, node: NodeId) {
    match (tree.is_leaf(node), tree.base_label(node)) {
        (true, "") => text.extend(["(", TAG, ")"]),
        (true, tag) => text.extend(["(", tag, ")"]),
        (false, "") => text.push_str(if node == tree.root() { "ROOT" } else { LABEL }),
        (false, label) => text.push_str(label),
    }
}

impl Evidence {
    pub fn add(&mut self, tree: &Tree) {
        self.text.clear();
        push_symbol(&mut self.text, tree, tree.root());
        count(&mut self.roots, &self.text);
        for phrase in tree.phrases() {
            self.text.clear();
            push_symbol(&mut self.text, tree, phrase);
            for child in tree.children(phrase) {
                self.text.push(' ');
                push_symbol(&mut self.text, tree, child);
            }
            count(&mut self.rules, &self.text);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pcfg {
    /// The treebank's `--min-leaves`, so that both are compared on the same lengths. A saved model has only the rules,
    /// and whatever reads its trees can filter them.
    #[serde(skip)]
    least_leaves: u64,
    most_leaves: u32,
    roots: Frequencies<String>,
    rules: BTreeMap<String, Frequencies<String>>,
}

#[derive(Clone, Copy)]
enum Symbol {
    /// Places in the sampler's `tags` and `phrases`.
    Tag(usize),
    Phrase(usize),
    Close,
}

struct Phrase {
    label: String,
    rules: Choice<Vec<Symbol>>,
    /// The fewest leaves that it can have, and the rule that leads there.
    fewest: u64,
    shortest: usize,
}

pub struct PcfgSampler {
    least_leaves: u64,
    most_leaves: u64,
    roots: Choice<Symbol>,
    phrases: Vec<Phrase>,
    tags: Vec<String>,
}

impl Pcfg {
    pub fn new<'a>(
        parts: impl Iterator<Item = &'a Evidence> + Clone,
        lengths: &Frequencies<u32>,
        least_leaves: u64,
        uniform: bool,
    ) -> Self {
        let split = |(rule, &count): (&String, &u64)| {
            rule.split_once(' ').map(|(label, children)| (label.to_owned(), children.to_owned(), count))
        };
        let mut pcfg = Self {
            least_leaves,
            most_leaves: lengths.0.keys().last().copied().unwrap_or(1),
            roots: parts.clone().flat_map(|part| &part.roots).map(|(root, &count)| (root.clone(), count)).collect(),
            rules: conditional(parts.flat_map(|part| &part.rules).filter_map(split)),
        };
        if uniform {
            for Frequencies(counts) in pcfg.rules.values_mut().chain([&mut pcfg.roots]) {
                for count in counts.values_mut() {
                    *count = 1;
                }
            }
        }
        pcfg
    }

    pub fn sampler(&self) -> Option<PcfgSampler> {
        let (labels, mut tags) = (self.rules.keys().collect::<Vec<_>>(), BTreeMap::new());
        let mut symbol = |name: &str| match name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            Some(tag) => {
                let next = tags.len();
                Some(Symbol::Tag(*tags.entry(tag.to_owned()).or_insert(next)))
            }
            None => labels.binary_search_by(|label| label.as_str().cmp(name)).ok().map(Symbol::Phrase),
        };
        let roots = self.roots.choice(|root| symbol(root))?;
        let phrase = |(label, rules): (&String, &Frequencies<String>)| {
            let rules = rules.choice(|children| children.split(' ').map(&mut symbol).collect())?;
            Some(Phrase { label: label.clone(), rules, fewest: 0, shortest: 0 })
        };
        let phrases = self.rules.iter().map(phrase).collect::<Option<_>>()?;
        let mut tags: Vec<(String, usize)> = tags.into_iter().collect();
        tags.sort_by_key(|(_, place)| *place);
        let tags = tags.into_iter().map(|(tag, _)| tag).collect();
        let (least_leaves, most_leaves) = (self.least_leaves, self.most_leaves.min(MOST_LEAVES).into());
        let mut sampler = PcfgSampler { least_leaves, most_leaves, roots, phrases, tags };
        sampler.find_shortest();
        let can_end = sampler.phrases.iter().all(|phrase| (1..=sampler.most_leaves).contains(&phrase.fewest));
        can_end.then_some(sampler)
    }
}

impl PcfgSampler {
    fn fewest(&self, symbols: &[Symbol]) -> u64 {
        let of = |symbol: &Symbol| if let Symbol::Phrase(phrase) = *symbol { self.phrases[phrase].fewest } else { 1 };
        symbols.iter().map(of).fold(0, u64::saturating_add)
    }

    /// Knuth's form of Dijkstra's algorithm. A label that can never end keeps 0 for its fewest leaves.
    fn find_shortest(&mut self) {
        struct Rule {
            phrase: usize,
            number: usize,
            /// Its children whose fewest leaves are not known yet.
            unknown: usize,
        }
        let mut all_rules = Vec::new();
        // For each phrase, the places in `all_rules` of the rules that have it as a child.
        let mut users = vec![Vec::new(); self.phrases.len()];
        let mut ready = BinaryHeap::new();
        for (phrase, Phrase { rules, .. }) in self.phrases.iter().enumerate() {
            for (number, children) in rules.values.iter().enumerate() {
                let mut unknown = 0;
                for &child in children {
                    if let Symbol::Phrase(child) = child {
                        users[child].push(all_rules.len());
                        unknown += 1;
                    }
                }
                all_rules.push(Rule { phrase, number, unknown });
                if unknown == 0 {
                    ready.push(Reverse((children.len() as u64, phrase, number)));
                }
            }
        }
        while let Some(Reverse((leaves, phrase, number))) = ready.pop() {
            if self.phrases[phrase].fewest > 0 {
                continue;
            }
            self.phrases[phrase].fewest = leaves;
            self.phrases[phrase].shortest = number;
            for &user in &users[phrase] {
                let rule = &mut all_rules[user];
                rule.unknown -= 1;
                if rule.unknown == 0 {
                    let leaves = self.fewest(&self.phrases[rule.phrase].rules.values[rule.number]);
                    ready.push(Reverse((leaves, rule.phrase, rule.number)));
                }
            }
        }
    }

    /// Draws a tree into `preorder`, and says whether its length will do. It gives up once it is bound to be too long.
    fn attempt(&self, random: &mut Random, work: &mut usize, preorder: &mut Vec<Symbol>) -> bool {
        let mut pending = roomy(&[*self.roots.draw(random)]);
        let mut at_least = self.fewest(&pending);
        preorder.clear();
        while let Some(symbol) = pending.pop() {
            preorder.push(symbol);
            let Symbol::Phrase(phrase) = symbol else { continue };
            let Phrase { rules, fewest, shortest, .. } = &self.phrases[phrase];
            let mut children = rules.draw(random);
            *work += children.len();
            if at_least - fewest + self.fewest(children) > self.most_leaves || *work > 2 * PATIENCE {
                if *work < PATIENCE {
                    return false;
                }
                children = &rules.values[*shortest];
            }
            at_least += self.fewest(children) - fewest;
            pending.push(Symbol::Close);
            pending.extend(children.iter().rev());
        }
        at_least >= self.least_leaves || *work >= PATIENCE
    }
}

impl Sampler for PcfgSampler {
    fn grow(&self, random: &mut Random, builder: &mut TreeBuilder) {
        // Short trees are given up sooner, or a hopeless grammar would spend all its patience on each.
        let mut work = PATIENCE.saturating_sub(1000 * self.most_leaves as usize);
        let mut preorder = roomy(&[]);
        while !self.attempt(random, &mut work, &mut preorder) {}
        for symbol in preorder {
            match symbol {
                Symbol::Tag(tag) => builder.leaf(&self.tags[tag], WORD),
                Symbol::Phrase(phrase) => builder.open(&self.phrases[phrase].label),
                Symbol::Close => _ = builder.close(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::random::{Kind, fit};
    use crate::read::{self, ReadOptions, Treebank};

    #[test]
    fn trees_are_as_long_as_the_treebanks_had_to_be() {
        let lengths = |min_leaves| {
            let mut options = ReadOptions::default();
            options.cleaning.min_leaves = min_leaves;
            let treebank = Treebank::from_text("t", "(S (N a) (S (N b) (S (N c) (S (N d)))))", options);
            let model = fit(&treebank, &[Kind::Pcfg], 1).unwrap().models.remove(0);
            let (trees, _) = read::collect(&model.sample(200, 1).unwrap()).unwrap();
            trees.iter().map(|tree| tree.leaf_count()).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(lengths(None), [1, 2, 3, 4].into());
        assert_eq!(lengths(Some(3)), [3, 4].into());
    }
}
