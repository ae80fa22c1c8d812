//! A tree as patterns see it: under a wrapper, and with each word as a node below its tag.

use super::Match;
use super::edges::EdgeLabels;
use super::relation::Child;
use super::test::WRAPPER_LABEL;
use crate::read::heads::{HeadLabel, HeadRules};
use crate::tree::{LabelCache, NodeId, Tree};

/// Spot 0 is always the wrapper. It is nobody's sister, so among sisters 0 stands for none.
pub(super) const WRAPPER: usize = 0;

/// One node. Spots are numbered in preorder, and refer to each other by number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub node: NodeId,
    pub is_word: bool,
    is_head: bool,
    parent: u32,
    left_sister: u32,
    right_sister: u32,
    /// Its place among its parent's children, from 1, and their number. Both are 0 for the wrapper.
    place: i32,
    sisters: i32,
    /// The place in the sentence of its first word, and the place after its last.
    pub start: u32,
    pub end: u32,
}

impl Spot {
    /// Its parent, if it is that kind of child.
    #[inline]
    pub fn parent_as(&self, child: Child) -> Option<usize> {
        let fits = match child {
            Child::Any => self.place > 0,
            Child::Only => self.sisters == 1,
            Child::Head => self.is_head,
            Child::Nth(place) if place > 0 => self.place == place,
            Child::Nth(from_end) => self.place > 0 && self.place == self.sisters + 1 + from_end,
        };
        fits.then_some(self.parent as usize)
    }

    #[inline]
    pub fn left_sister(&self) -> Option<usize> {
        (self.left_sister > 0).then_some(self.left_sister as usize)
    }

    #[inline]
    pub fn right_sister(&self) -> Option<usize> {
        (self.right_sister > 0).then_some(self.right_sister as usize)
    }
}

/// The spots of one tree. Its memory is reused for the next.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub spots: Vec<Spot>,
    /// The spots of the words, in the order of the sentence.
    pub words: Vec<u32>,
    /// The tree has no wrapper of its own, so only patterns that name the wrapper see it.
    pub wrapper_is_added: bool,
    pub edge_labels: EdgeLabels,
    /// Whether any phrase of several children has been given a head, and whether any has not, in any tree so far.
    pub met_head: bool,
    pub missed_head: bool,
    has_gaps: bool,
    /// For each phrase of the tree: its spot, and that of its latest child.
    phrases: Vec<(u32, u32)>,
    child_labels: Vec<HeadLabel>,
}

impl Layout {
    pub fn lay_out(&mut self, tree: &Tree) {
        self.spots.clear();
        self.words.resize(tree.leaf_count(), 0);
        self.phrases.resize(tree.node_bound(), (0, 0));
        self.wrapper_is_added = !tree.root_is_wrapper();
        self.has_gaps = tree.has_gaps();
        let wrapper = Spot {
            node: tree.root(),
            is_word: false,
            is_head: false,
            parent: 0,
            left_sister: 0,
            right_sister: 0,
            place: 0,
            sisters: 0,
            start: 0,
            end: tree.leaf_count() as u32,
        };
        let only_child = Spot { is_head: true, place: 1, sisters: 1, ..wrapper };
        if self.wrapper_is_added {
            self.spots.push(wrapper);
        }
        for node in tree.nodes() {
            let number = self.spots.len() as u32;
            let mut spot = match tree.parent(node) {
                Some(parent) => self.next_child(tree, parent, node),
                None if self.wrapper_is_added => only_child,
                None => wrapper,
            };
            if !tree.is_leaf(node) {
                self.phrases[node.index()] = (number, 0);
                self.spots.push(spot);
                continue;
            }
            spot.start = tree.place(node) as u32;
            spot.end = spot.start + 1;
            if !tree.label(node).is_empty() {
                self.spots.push(spot);
                spot = Spot { node, parent: number, start: spot.start, end: spot.end, ..only_child };
            }
            self.words[spot.start as usize] = self.spots.len() as u32;
            self.spots.push(Spot { is_word: true, ..spot });
        }
        if self.has_gaps {
            self.stretch_phrases_over_their_words();
        }
        self.edge_labels.spell(tree, &self.spots, usize::from(self.wrapper_is_added));
    }

    /// The spot that is about to be added, linked with the sister before it.
    #[inline]
    fn next_child(&mut self, tree: &Tree, parent: NodeId, node: NodeId) -> Spot {
        let number = self.spots.len() as u32;
        let (parent_spot, latest_child) = &mut self.phrases[parent.index()];
        let left_sister = std::mem::replace(latest_child, number);
        let mut place = 1;
        if left_sister > 0 {
            let sister = &mut self.spots[left_sister as usize];
            sister.right_sister = number;
            place += sister.place;
        }
        let (span, sisters) = (tree.span(node), tree.arity(parent) as i32);
        Spot {
            node,
            is_word: false,
            is_head: sisters == 1,
            parent: *parent_spot,
            left_sister,
            right_sister: 0,
            place,
            sisters,
            start: span.start as u32,
            end: span.end as u32,
        }
    }

    fn stretch_phrases_over_their_words(&mut self) {
        for spot in self.spots.iter_mut().filter(|spot| !spot.is_word) {
            (spot.start, spot.end) = (u32::MAX, 0);
        }
        for number in (1..self.spots.len()).rev() {
            let child = self.spots[number];
            let parent = &mut self.spots[child.parent as usize];
            parent.start = parent.start.min(child.start);
            parent.end = parent.end.max(child.end);
        }
    }

    /// Marks the head of each phrase of several children: the one that the tree gives, or else the rules.
    pub fn mark_heads(&mut self, tree: &Tree, rules: Option<&HeadRules>, recent: &mut LabelCache<HeadLabel>) {
        let mut labels = std::mem::take(&mut self.child_labels);
        for phrase in tree.phrases().filter(|&phrase| tree.arity(phrase) > 1) {
            let (number, _) = self.phrases[phrase.index()];
            let children = || self.children(number as usize);
            let head = if let Some(head) = tree.head_child(phrase) {
                children().find(|&child| self.spots[child].node == head)
            } else if let Some(rules) = rules {
                let mut label = |node| recent.get(tree.label_code(node), || rules.label(tree.base_label(node)));
                labels.clear();
                labels.extend(children().map(|child| label(self.spots[child].node)));
                rules.head(label(phrase), &labels).and_then(|place| children().nth(place))
            } else {
                None
            };
            match head {
                Some(head) => (self.spots[head].is_head, self.met_head) = (true, true),
                None => self.missed_head = true,
            }
        }
        self.child_labels = labels;
    }

    pub fn children(&self, number: usize) -> impl Iterator<Item = usize> {
        let first = (!self.spots[number].is_word).then_some(number + 1);
        std::iter::successors(first, |&child| self.spots[child].right_sister())
    }

    /// A spot, its first child, that one's first child, and so on down to a word.
    pub fn left_edge(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(number), |&spot| self.children(spot).next())
    }

    /// The spots below one, which follow it in a row.
    fn descendants(&self, number: usize) -> impl Iterator<Item = usize> {
        (number + 1..self.spots.len()).take_while(move |&later| self.spots[later].parent as usize >= number)
    }

    /// The word of this number under a spot: from 1, or from -1 for the last.
    pub fn nth_word(&self, number: usize, nth: i32) -> Option<usize> {
        let spot = &self.spots[number];
        let mut words = &self.words[spot.start as usize..spot.end as usize];
        let own_words: Vec<u32>;
        if self.has_gaps && nth.unsigned_abs() > 1 {
            let last = self.descendants(number).last().unwrap_or(number);
            own_words = words.iter().copied().filter(|&word| (number..=last).contains(&(word as usize))).collect();
            words = &own_words;
        }
        let skipped = nth.unsigned_abs() as usize - 1;
        let word = if nth > 0 { words.get(skipped) } else { words.iter().nth_back(skipped) };
        word.map(|&word| word as usize)
    }

    pub fn found(&self, number: usize) -> Match {
        let Spot { node, is_word, .. } = self.spots[number];
        Match { node, is_word, is_wrapper: number == WRAPPER && self.wrapper_is_added }
    }
}

impl Match {
    /// The label, tag or word that matched.
    pub fn text(self, tree: &Tree) -> &str {
        if self.is_wrapper {
            WRAPPER_LABEL
        } else if self.is_word {
            tree.word(self.node)
        } else {
            tree.label(self.node)
        }
    }
}
