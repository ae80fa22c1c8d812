//! Applies a relation to all nodes at once: from the set of possible other nodes to the set of nodes that have one.
//!
//! No sweep meets a node more than a few times, so the time is linear in the tree however relations nest.

use std::cmp::Reverse;

use super::layout::{Layout, Spot};
use super::relation::{Child, Relation};
use super::set::{NewSet, Set};

/// One relation, applied to one tree.
pub(super) struct Sweep<'a> {
    pub layout: &'a Layout,
    /// The nodes that may stand on the relation's right.
    pub others: Set<'a>,
    /// For a chain, the nodes that it may pass through.
    pub through: Option<Set<'a>>,
}

impl Sweep<'_> {
    /// Marks the spots that have one of the others where the relation says.
    pub fn mark(&self, relation: Relation, out: &mut NewSet) {
        if self.others.is_empty() {
            return;
        }
        let (spot_count, length) = (self.layout.spots.len(), self.layout.words.len() as u32);
        match relation {
            Relation::Below { child, far } => self.follow(|spot| spot.parent_as(child), far, out),
            Relation::Above { child, far } => self.descend(child, far, out),
            Relation::RightSister { far } => self.follow(Spot::left_sister, far, out),
            Relation::LeftSister { far } => self.follow(Spot::right_sister, far, out),
            Relation::Sister => self.mark_sisters(out),
            Relation::After { far } => self.meet(|spot| (spot.start, spot.end), far, out),
            Relation::Before { far } => self.meet(|spot| (length - spot.end, length - spot.start), far, out),
            Relation::ChainBefore => self.chain_before(out),
            Relation::NthWord(nth) => {
                for spot in 0..spot_count {
                    if self.layout.nth_word(spot, nth).is_some_and(|word| self.others.contains(word)) {
                        out.insert(spot);
                    }
                }
            }
            Relation::Same => out.combine(self.others, self.others, |same, _| same),
            Relation::SameOrChild => {
                self.follow(|spot| spot.parent_as(Child::Any), false, out);
                self.mark(Relation::Same, out);
            }
            Relation::Anywhere => out.fill(spot_count),
        }
    }

    #[inline]
    fn passes_through(&self, spot: usize) -> bool {
        self.through.is_none_or(|through| through.contains(spot))
    }

    /// Marks where a link leads from each of the others. A walk ends where an earlier one has been.
    #[inline]
    fn follow(&self, link: impl Fn(&Spot) -> Option<usize>, far: bool, out: &mut NewSet) {
        for mut spot in self.others.members() {
            while let Some(next) = link(&self.layout.spots[spot]) {
                let is_new = out.insert(next);
                if !(far && is_new && self.passes_through(next)) {
                    break;
                }
                spot = next;
            }
        }
    }

    fn descend(&self, child: Child, far: bool, out: &mut NewSet) {
        if !far {
            for spot in self.others.members().flat_map(|parent| self.layout.children(parent)) {
                if self.layout.spots[spot].parent_as(child).is_some() {
                    out.insert(spot);
                }
            }
            return;
        }
        // A parent comes before its children, and so is already decided.
        for (number, spot) in self.layout.spots.iter().enumerate() {
            if let Some(parent) = spot.parent_as(child)
                && (self.others.contains(parent) || (out.contains(parent) && self.passes_through(parent)))
            {
                out.insert(number);
            }
        }
    }

    fn mark_sisters(&self, out: &mut NewSet) {
        self.follow(Spot::right_sister, true, out);
        // A mark to the left need not come from a walk in that direction, so this one ends at the next of the others.
        for other in self.others.members() {
            let mut spot = other;
            while let Some(sister) = self.layout.spots[spot].left_sister() {
                out.insert(sister);
                if self.others.contains(sister) {
                    break;
                }
                spot = sister;
            }
        }
    }

    fn chain_before(&self, out: &mut NewSet) {
        let spots = &self.layout.spots;
        // Whether a spot's left edge has one of the others, and whether it has a link. A first child is the next spot.
        let mut edges = vec![(false, false); spots.len()];
        for (number, spot) in spots.iter().enumerate().rev() {
            let (other_below, link_below) = if spot.is_word { (false, false) } else { edges[number + 1] };
            edges[number] = (other_below || self.others.contains(number), link_below || self.passes_through(number));
        }
        for (number, spot) in spots.iter().enumerate() {
            let is_marked = match spot.left_sister() {
                Some(sister) => {
                    let (has_other, has_link) = edges[sister];
                    has_other || (has_link && out.contains(sister))
                }
                None => spot.parent_as(Child::Any).is_some_and(|parent| out.contains(parent)),
            };
            if is_marked {
                out.insert(number);
            }
        }
    }

    /// Marks each spot that ends where, or if `far` before, one of the others starts. `extent` gives a spot's start
    /// and end, in the direction of the relation.
    fn meet(&self, extent: impl Fn(&Spot) -> (u32, u32), far: bool, out: &mut NewSet) {
        let extent_of = |spot: usize| extent(&self.layout.spots[spot]);
        let mut is_good_end = vec![false; self.layout.words.len() + 1];
        for (start, _) in self.others.members().map(extent_of) {
            is_good_end[start as usize] = true;
        }
        if let Some(through) = self.through {
            let mut links: Vec<(u32, u32)> = through.members().map(extent_of).collect();
            links.sort_unstable_by_key(|&(start, _)| Reverse(start));
            for (start, end) in links {
                is_good_end[start as usize] |= is_good_end[end as usize];
            }
        } else if far && let Some(last) = is_good_end.iter().rposition(|&is_good| is_good) {
            is_good_end[..last].fill(true);
        }
        for (number, spot) in self.layout.spots.iter().enumerate() {
            let (_, end) = extent(spot);
            if is_good_end[end as usize] {
                out.insert(number);
            }
        }
    }
}
