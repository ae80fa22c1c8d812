//! Matches a pattern against a whole tree at once.
//!
//! Each part of a pattern becomes the set of nodes that pass it, and each relation turns one set into another in a
//! single sweep. The time is the size of the tree times the size of the pattern, however they nest.

use super::pattern::{Name, Pattern, Test};
use super::relation::{Child, Relation};
use crate::tree::{NodeId, Tree};

/// A node that a pattern matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// The phrase or leaf.
    pub node: NodeId,
    /// Whether it is the leaf's word that matched, and not its tag.
    pub is_word: bool,
}

/// A node as patterns see it, where a word is a node under its tag. Links are places in [`Matcher::spots`], whose
/// extra last place stands for none.
#[derive(Clone, Copy, Debug)]
struct Spot {
    found: Match,
    parent: u32,
    left_sister: u32,
    /// Its place among its parent's children, from 1, and their number. Both are 0 for the root.
    place: i32,
    sisters: i32,
}

impl Spot {
    fn is(self, child: Child) -> bool {
        match child {
            Child::Any => true,
            Child::Only => self.sisters == 1,
            Child::Nth(place) => self.place == if place > 0 { place } else { self.sisters + 1 + place },
        }
    }
}

type Set = Vec<bool>;

/// Room for matching. Reuse it from tree to tree.
#[derive(Debug, Default)]
pub struct Matcher {
    spots: Vec<Spot>,
    /// For each phrase of the tree: its spot, and that of its latest child.
    phrases: Vec<(u32, u32)>,
    spare: Vec<Set>,
    found: Set,
}

impl Matcher {
    /// The nodes that match, each once, in preorder.
    pub fn find(&mut self, pattern: &Pattern, tree: &Tree) -> impl Iterator<Item = Match> + use<'_> {
        self.lay_out(tree);
        let found = self.passing(&pattern.test, tree);
        self.spare.push(std::mem::replace(&mut self.found, found));
        self.spots.iter().zip(&self.found).filter(|(_, passes)| **passes).map(|(spot, _)| spot.found)
    }

    /// The phrases that match.
    pub fn phrases(&mut self, pattern: &Pattern, tree: &Tree) -> impl Iterator<Item = NodeId> {
        self.find(pattern, tree).map(|found| found.node).filter(|&node| !tree.is_leaf(node))
    }

    fn lay_out(&mut self, tree: &Tree) {
        self.spots.clear();
        self.phrases.resize(tree.node_bound(), (0, 0));
        let none = (tree.nodes().count() + tree.leaves().filter(|&leaf| !tree.label(leaf).is_empty()).count()) as u32;
        for node in tree.nodes() {
            let at = self.spots.len() as u32;
            let is_word = tree.is_leaf(node) && tree.label(node).is_empty();
            let mut spot =
                Spot { found: Match { node, is_word }, parent: none, left_sister: none, place: 0, sisters: 0 };
            if let Some(parent) = tree.parent(node) {
                let (parent_spot, latest) = &mut self.phrases[parent.index()];
                (spot.parent, spot.left_sister) = (*parent_spot, std::mem::replace(latest, at));
                spot.place = self.spots.get(spot.left_sister as usize).map_or(1, |sister| sister.place + 1);
                spot.sisters = tree.arity(parent) as i32;
            }
            self.phrases[node.index()] = (at, none);
            self.spots.push(spot);
            if tree.is_leaf(node) && !is_word {
                self.spots.push(Spot {
                    found: Match { node, is_word: true },
                    parent: at,
                    left_sister: none,
                    place: 1,
                    sisters: 1,
                });
            }
        }
    }

    fn filled(&mut self, value: bool) -> Set {
        let mut set = self.spare.pop().unwrap_or_default();
        set.clear();
        set.resize(self.spots.len() + 1, value);
        set
    }

    fn passing(&mut self, test: &Test, tree: &Tree) -> Set {
        let mut set = self.filled(matches!(test, Test::All(_) | Test::Not(_)));
        let mut combine = |matcher: &mut Self, other: &Test, operation: fn(bool, bool) -> bool| {
            let other = matcher.passing(other, tree);
            set.iter_mut().zip(&other).for_each(|(own, &other)| *own = operation(*own, other));
            matcher.spare.push(other);
            set.contains(&true)
        };
        match test {
            Test::Named { names, by_base } => {
                names.iter().for_each(|name| self.mark_named(name, *by_base, tree, &mut set))
            }
            Test::Not(inner) => _ = combine(self, inner, |_, other| !other),
            Test::All(tests) => _ = tests.iter().all(|test| combine(self, test, |own, other| own & other)),
            Test::Any(tests) => tests.iter().for_each(|test| _ = combine(self, test, |own, other| own | other)),
            Test::Related(relation, other) => {
                let others = self.passing(other, tree);
                self.relate(*relation, &others, tree, &mut set);
                self.spare.push(others);
            }
        }
        set[self.spots.len()] = false;
        set
    }

    fn mark_named(&self, name: &Name, by_base: bool, tree: &Tree, set: &mut Set) {
        let full =
            |spot: &Spot| if spot.found.is_word { tree.word(spot.found.node) } else { tree.label(spot.found.node) };
        let seen = |text| if by_base { tree.separators().base(text) } else { text };
        let spots = self.spots.iter().zip(set);
        match name {
            Name::Any => spots.for_each(|(_, passes)| *passes = true),
            Name::Regex(regex) => {
                spots.for_each(|(spot, passes)| *passes = *passes || regex.is_match(seen(full(spot))))
            }
            Name::Exact(wanted) => spots.for_each(|(spot, passes)| {
                // The first byte rules out most nodes before their base label has to be found.
                let text = full(spot);
                *passes |= text.as_bytes().first() == wanted.as_bytes().first() && seen(text) == wanted;
            }),
        }
    }

    /// Marks the spots that have one of `others` where the relation says.
    fn relate(&self, relation: Relation, others: &Set, tree: &Tree, set: &mut Set) {
        let parent = |child| move |spot: Spot| if spot.is(child) { spot.parent } else { self.spots.len() as u32 };
        let span = |spot: &Spot| tree.span(spot.found.node);
        match relation {
            Relation::Below { child, far } => self.push_back(parent(child), far, others, set),
            Relation::Above { child, far } => self.pull(parent(child), far, others, set),
            Relation::RightSister { far } => self.push_back(|spot| spot.left_sister, far, others, set),
            Relation::LeftSister { far } => self.pull(|spot| spot.left_sister, far, others, set),
            Relation::Sister => {
                let mut to_the_left = set.clone();
                self.pull(|spot| spot.left_sister, true, others, &mut to_the_left);
                self.push_back(|spot| spot.left_sister, true, others, set);
                set.iter_mut().zip(to_the_left).for_each(|(own, more)| *own |= more);
            }
            Relation::After { far } => self.meet([&|spot| span(spot).end, &|spot| span(spot).start], far, others, set),
            Relation::Before { far } => {
                let last = tree.leaf_count();
                self.meet([&|spot| last - span(spot).start, &|spot| last - span(spot).end], far, others, set);
            }
            Relation::Same => set.copy_from_slice(others),
        }
    }

    /// Marks each spot that one of `others` links to. Links lead to earlier spots, so one backward sweep does it.
    fn push_back(&self, link: impl Fn(Spot) -> u32, far: bool, others: &Set, set: &mut Set) {
        for (at, &spot) in self.spots.iter().enumerate().rev() {
            set[link(spot) as usize] |= others[at] | (far & set[at]);
        }
    }

    /// Marks each spot that links to one of `others`.
    fn pull(&self, link: impl Fn(Spot) -> u32, far: bool, others: &Set, set: &mut Set) {
        for (at, &spot) in self.spots.iter().enumerate() {
            let to = link(spot) as usize;
            set[at] = others[to] | (far & set[to]);
        }
    }

    /// Marks each spot whose own edge is at, or if `far` before, the facing edge of one of `others`.
    fn meet(&self, [own_edge, facing_edge]: [&dyn Fn(&Spot) -> usize; 2], far: bool, others: &Set, set: &mut Set) {
        let mut reached = vec![false; self.spots.len() + 1];
        self.spots.iter().zip(others).for_each(|(spot, &passes)| reached[facing_edge(spot)] |= passes);
        if far && let Some(last) = reached.iter().rposition(|&reached| reached) {
            reached[..last].fill(true);
        }
        self.spots.iter().zip(set).for_each(|(spot, passes)| *passes = reached[own_edge(spot)]);
    }
}
