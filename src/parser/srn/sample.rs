//! Trees as the networks meet them: numbered symbols, shared subtrees, and a target for each word.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::Tree;
use crate::net::Vocabulary;
use crate::tree::{NodeId, Step};

/// A word class, or a phrase: by its number in a [`Sample`], or by its label in a [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Node {
    Word(usize),
    Phrase(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rule {
    pub label: usize,
    pub children: Vec<Node>,
}

/// The symbols of a model. As in the thesis, the networks see a word's class and not the word.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Alphabet {
    pub labels: Vocabulary,
    pub classes: Vocabulary,
    /// Each word's most frequent tag.
    pub lexicon: BTreeMap<String, usize>,
    pub rules: Vec<Rule>,
}

impl Alphabet {
    /// The words of these trees. [`Sample::new`] adds the labels and rules.
    pub fn new<'a>(trees: impl IntoIterator<Item = &'a Tree>) -> Self {
        let mut counts = BTreeMap::<&str, BTreeMap<&str, usize>>::new();
        for tree in trees {
            for leaf in tree.leaves() {
                let tag = Some(tree.label(leaf)).filter(|tag| !tag.is_empty()).unwrap_or(tree.word(leaf));
                *counts.entry(tree.word(leaf)).or_default().entry(tag).or_default() += 1;
            }
        }
        let mut alphabet = Self::default();
        for (word, tags) in counts {
            let commonest = tags.into_iter().min_by_key(|&(_, count)| Reverse(count)).map_or(word, |(tag, _)| tag);
            alphabet.lexicon.insert(word.to_owned(), alphabet.classes.add(commonest));
        }
        alphabet
    }

    /// The class of a known word. A class's name stands for itself.
    pub fn class_of(&self, word: &str) -> Option<usize> {
        self.lexicon.get(word).copied().or_else(|| self.classes.number(word))
    }

    pub fn most_children(&self) -> usize {
        self.rules.iter().map(|rule| rule.children.len()).max().unwrap_or(0)
    }

    /// Whether all numbers name something, as those from a file might not.
    pub fn is_consistent(&self) -> bool {
        let is_known = |node: Node| match node {
            Node::Word(class) => class < self.classes.len(),
            Node::Phrase(label) => label < self.labels.len(),
        };
        let is_sound = |rule: &Rule| is_known(Node::Phrase(rule.label)) && rule.children.iter().copied().all(is_known);
        self.rules.iter().all(is_sound) && self.lexicon.values().all(|&class| is_known(Node::Word(class)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub rule: usize,
    pub label: usize,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    pub words: Vec<usize>,
    /// Its phrases in the order in which they end.
    pub phrases: Vec<usize>,
    /// What the SRN is to give at each word: the largest subtree that ends there, or else the word.
    pub targets: Vec<Node>,
}

/// Sentences, and their distinct phrases with children before parents.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub phrases: Vec<Phrase>,
    pub sentences: Vec<Sentence>,
}

impl Sample {
    /// Numbers these trees, whose words the alphabet must have, and adds their labels and rules to it.
    pub fn new(trees: &[Tree], alphabet: &mut Alphabet) -> Self {
        let mut rules: HashMap<Rule, usize> = alphabet.rules.iter().cloned().zip(0..).collect();
        let (mut sample, mut numbers) = (Self::default(), HashMap::<Phrase, usize>::default());
        for tree in trees {
            let (mut sentence, mut nodes) = (Sentence::default(), vec![Node::Word(0); tree.node_bound()]);
            for step in tree.walk(tree.root()) {
                match step {
                    Step::Open(_) => {}
                    Step::Leaf(leaf) => {
                        let class = alphabet.lexicon[tree.word(leaf)];
                        nodes[leaf.index()] = Node::Word(class);
                        sentence.words.push(class);
                        sentence.targets.push(Node::Word(class));
                    }
                    Step::Close(node) => {
                        let label = alphabet.labels.add(tree.label(node));
                        let children: Vec<_> = tree.children(node).map(|child: NodeId| nodes[child.index()]).collect();
                        let rule =
                            Rule { label, children: children.iter().map(|&child| sample.symbol(child)).collect() };
                        let rule = intern(rule, &mut rules, &mut alphabet.rules);
                        let phrase = intern(Phrase { rule, label, children }, &mut numbers, &mut sample.phrases);
                        nodes[node.index()] = Node::Phrase(phrase);
                        sentence.phrases.push(phrase);
                        sentence.targets[sentence.words.len() - 1] = Node::Phrase(phrase);
                    }
                }
            }
            sample.sentences.push(sentence);
        }
        sample
    }

    /// A node as it stands in a rule.
    pub fn symbol(&self, node: Node) -> Node {
        if let Node::Phrase(phrase) = node { Node::Phrase(self.phrases[phrase].label) } else { node }
    }

    pub fn word_count(&self) -> usize {
        self.sentences.iter().map(|sentence| sentence.words.len()).sum()
    }
}

fn intern<T: Clone + Eq + std::hash::Hash>(thing: T, numbers: &mut HashMap<T, usize>, list: &mut Vec<T>) -> usize {
    *numbers.entry(thing).or_insert_with_key(|thing| {
        list.push(thing.clone());
        list.len() - 1
    })
}
