//! Applies a relation to one node, and lists the nodes that it reaches, nearest first.

use std::iter::successors;

use super::layout::{Layout, Spot};
use super::relation::{Child, Relation};
use super::set::Set;

/// One relation, applied to one node.
pub(super) struct Reach<'a> {
    pub layout: &'a Layout,
    pub from: usize,
    /// For a chain, the nodes that it may pass through.
    pub through: Option<Set<'a>>,
}

impl Reach<'_> {
    /// Fills the empty `out`, and returns about how many nodes it looked at.
    pub fn list(&self, relation: Relation, out: &mut Vec<usize>) -> usize {
        let (layout, from) = (self.layout, self.from);
        let length = layout.words.len() as u32;
        match relation {
            Relation::Below { child, far } => return self.descend(child, far, out),
            Relation::Above { child, far } => self.follow(|spot| spot.parent_as(child), far, out),
            Relation::RightSister { far } => self.follow(Spot::right_sister, far, out),
            Relation::LeftSister { far } => self.follow(Spot::left_sister, far, out),
            Relation::Sister => {
                self.follow(Spot::left_sister, true, out);
                out.reverse();
                self.follow(Spot::right_sister, true, out);
            }
            Relation::After { far } => return self.beyond(|spot| (spot.start, spot.end), far, out),
            Relation::Before { far } => return self.beyond(|spot| (length - spot.end, length - spot.start), far, out),
            Relation::ChainBefore => return self.chain_before(out),
            Relation::NthWord(nth) => out.extend(layout.nth_word(from, nth)),
            Relation::Same => out.push(from),
            Relation::SameOrChild => out.extend(std::iter::once(from).chain(layout.children(from))),
            Relation::Anywhere => out.extend(0..layout.spots.len()),
        }
        out.len()
    }

    fn passes_through(&self, spot: usize) -> bool {
        self.through.is_none_or(|through| through.contains(spot))
    }

    fn follow(&self, link: impl Fn(&Spot) -> Option<usize>, far: bool, out: &mut Vec<usize>) {
        let step = |spot: usize| link(&self.layout.spots[spot]);
        out.extend(successors(step(self.from), |&spot| step(spot).filter(|_| far && self.passes_through(spot))));
    }

    fn descend(&self, child: Child, far: bool, out: &mut Vec<usize>) -> usize {
        let (mut looked_at, mut expanded) = (0, 0);
        let mut parent = Some(self.from);
        while let Some(above) = parent {
            for spot in self.layout.children(above) {
                looked_at += 1;
                if self.layout.spots[spot].parent_as(child).is_some() {
                    out.push(spot);
                }
            }
            let next = (expanded..out.len()).find(|&at| far && self.passes_through(out[at]));
            parent = next.map(|at| out[at]);
            expanded = next.map_or(0, |at| at + 1);
        }
        // As a reader meets them, which is also Tregex's order.
        out.sort_unstable();
        looked_at
    }

    fn chain_before(&self, out: &mut Vec<usize>) -> usize {
        let layout = self.layout;
        let (mut next, mut climbed) = (Some(self.from), 0);
        while let Some(spot) = next {
            if let Some(sister) = layout.spots[spot].left_sister() {
                out.extend(layout.left_edge(sister));
                next = layout.left_edge(sister).any(|link| self.passes_through(link)).then_some(sister);
            } else {
                next = layout.spots[spot].parent_as(Child::Any);
                climbed += 1;
            }
        }
        out.len() + climbed
    }

    /// Lists the spots that start where, or if `far` after, this one ends. `extent` gives a spot's start and end, in
    /// the direction of the relation.
    fn beyond(&self, extent: impl Fn(&Spot) -> (u32, u32), far: bool, out: &mut Vec<usize>) -> usize {
        let spots = &self.layout.spots;
        let (_, own_end) = extent(&spots[self.from]);
        let start_of = |spot: usize| extent(&spots[spot]).0;
        out.extend((0..spots.len()).filter(|&spot| start_of(spot) == own_end || (far && start_of(spot) > own_end)));
        out.sort_by_key(|&spot| start_of(spot));
        if let Some(through) = self.through {
            let mut is_reached = vec![false; self.layout.words.len() + 1];
            is_reached[own_end as usize] = true;
            out.retain(|&spot| {
                let (start, end) = extent(&spots[spot]);
                is_reached[end as usize] |= is_reached[start as usize] && through.contains(spot);
                is_reached[start as usize]
            });
        }
        spots.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::Dialect;
    use crate::search::set::Sets;
    use crate::search::sweep::Sweep;
    use crate::tree::{LabelCache, Tree};

    /// Each relation, and whether it is a chain.
    fn relations() -> Vec<(Relation, bool)> {
        use Relation::*;
        let mut plain = vec![Sister, Same, SameOrChild, Anywhere, NthWord(1), NthWord(2), NthWord(-1), NthWord(-3)];
        for far in [false, true] {
            plain.extend([RightSister { far }, LeftSister { far }, After { far }, Before { far }]);
            for child in [Child::Any, Child::Only, Child::Head, Child::Nth(1), Child::Nth(2), Child::Nth(-1)] {
                plain.extend([Below { child, far }, Above { child, far }]);
            }
        }
        let chains = [Relation::DESCENDANT, Above { child: Child::Any, far: true }, After { far: true }, ChainBefore];
        plain.into_iter().map(|relation| (relation, false)).chain(chains.map(|relation| (relation, true))).collect()
    }

    #[test]
    fn a_sweep_marks_the_nodes_that_reach_one_of_the_others() {
        let clause = "(S (NP (DT a) (JJ b) (NN c)) (VP (VB d) (NP (NP (NN e))) (PP (IN f) (NP (NN g)))) (. h))";
        let tree: Tree = format!("(S {clause} (CC and) {clause} {clause})").parse().unwrap();
        let shuffled: Vec<usize> = (0..25).map(|place| place * 7 % 25).collect();
        for tree in [tree.with_places(&shuffled).unwrap(), tree] {
            let mut layout = Layout::default();
            layout.lay_out(&tree);
            layout.mark_heads(&tree, Dialect::penn().heads(), &mut LabelCache::default());
            let spots = 0..layout.spots.len();
            for ((relation, is_chain), every) in relations().into_iter().flat_map(|one| [2, 5, 17].map(|n| (one, n))) {
                let mut sets = Sets::default();
                sets.reset(3, spots.len());
                spots.clone().step_by(every).for_each(|spot| sets.insert(0, spot));
                spots.clone().filter(|spot| spot % 3 > 0).for_each(|spot| sets.insert(1, spot));
                let (done, mut marked) = sets.split(2);
                let (others, through) = (done.get(0), is_chain.then(|| done.get(1)));
                Sweep { layout: &layout, others, through }.mark(relation, &mut marked);
                for from in spots.clone() {
                    let mut reached = Vec::new();
                    Reach { layout: &layout, from, through }.list(relation, &mut reached);
                    let has_one = reached.iter().any(|&spot| others.contains(spot));
                    assert_eq!(marked.contains(from), has_one, "{relation:?} from {from}");
                }
            }
        }
    }
}
