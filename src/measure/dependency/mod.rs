//! The measures of dependency trees. An *arc* joins a word to its head, and words are named by their places.

mod flux;
mod minimum;
mod projectivity;

use super::LONGEST_FOR_QUADRATIC;
use crate::tree::{NodeId, Tree};

/// Omega takes more than quadratic time, so longer sentences have none.
const LONGEST_FOR_OMEGA: usize = 500;

#[derive(Clone, Copy, Debug)]
struct Arc {
    dependent: usize,
    head: usize,
}

impl Arc {
    fn left(self) -> usize {
        self.dependent.min(self.head)
    }

    fn right(self) -> usize {
        self.dependent.max(self.head)
    }
}

/// The arcs of one tree.
#[derive(Clone, Debug, Default)]
pub struct Arcs {
    words: usize,
    /// Without gaps, no arc crosses another or passes over a stranger.
    has_gaps: bool,
    heads: Vec<Option<usize>>,
    /// A word's arc comes after those of its dependents.
    arcs: Vec<Arc>,
    /// Sums over the arcs.
    distances: u64,
    head_initial: u64,
    /// A number for each word, which each measure uses in its own way.
    room: Vec<u64>,
}

impl Arcs {
    pub fn read(&mut self, tree: &Tree) {
        self.words = tree.leaf_count();
        self.has_gaps = tree.has_gaps();
        self.heads.clear();
        self.heads.extend(tree.head_places());
        self.arcs.clear();
        self.room.clear();
        self.room.resize(self.words, 0);
        let waiting_dependents = &mut self.room;
        for &head in self.heads.iter().flatten() {
            waiting_dependents[head] += 1;
        }
        // From each word that has no dependents, climb as long as all those of the head are listed.
        const LISTED: u64 = u64::MAX;
        for first in 0..self.words {
            let mut dependent = first;
            while waiting_dependents[dependent] == 0 {
                waiting_dependents[dependent] = LISTED;
                let Some(head) = self.heads[dependent] else { break };
                self.arcs.push(Arc { dependent, head });
                waiting_dependents[head] -= 1;
                dependent = head;
            }
        }
        self.distances = self.arcs.iter().map(|arc| (arc.right() - arc.left()) as u64).sum();
        self.head_initial = self.arcs.iter().filter(|arc| arc.head < arc.dependent).count() as u64;
    }

    fn per_arc(&self, sum: u64) -> Option<f64> {
        (!self.arcs.is_empty()).then(|| sum as f64 / self.arcs.len() as f64)
    }

    pub fn mean_distance(&self) -> Option<f64> {
        self.per_arc(self.distances)
    }

    pub fn head_initial_share(&self) -> Option<f64> {
        self.per_arc(self.head_initial)
    }

    pub fn mean_depth(&mut self) -> Option<f64> {
        let depths = &mut self.room;
        depths.fill(0);
        for arc in self.arcs.iter().rev() {
            depths[arc.dependent] = depths[arc.head] + 1;
        }
        self.per_arc(self.room.iter().sum())
    }

    pub fn crossings(&self) -> Option<f64> {
        self.count_if_gapped(|| projectivity::crossings(&self.arcs) as f64)
    }

    pub fn non_projective(&self) -> Option<f64> {
        self.count_if_gapped(|| projectivity::non_projective(&self.arcs, self.words) as f64)
    }

    fn count_if_gapped(&self, count: impl Fn() -> f64) -> Option<f64> {
        if !self.has_gaps {
            return Some(0.0);
        }
        (self.words <= LONGEST_FOR_QUADRATIC).then(count)
    }

    pub fn max_flux_weight(&mut self) -> Option<f64> {
        (self.words <= LONGEST_FOR_QUADRATIC).then(|| f64::from(flux::max_weight(&self.arcs, &mut self.room)))
    }

    /// Ferrer-i-Cancho, Gómez-Rodríguez, Esteban and Alemany-Puig (2022), "Optimality of syntactic dependency
    /// distances".
    pub fn omega(&self) -> Option<f64> {
        let has_one_root = self.arcs.len() + 1 == self.words;
        if !has_one_root || !(3..=LONGEST_FOR_OMEGA).contains(&self.words) {
            return None;
        }
        // All three are tripled, so that they are whole numbers.
        let random = (self.words * self.words - 1) as f64;
        let actual = 3.0 * self.distances as f64;
        let least = 3.0 * minimum::least_distances(&self.arcs) as f64;
        Some((random - actual) / (random - least))
    }
}

/// How far a word is from its head.
#[inline]
pub fn distance(tree: &Tree, leaf: NodeId) -> Option<f64> {
    Some(f64::from(tree.place(tree.head(leaf)?).abs_diff(tree.place(leaf)) as u32))
}

/// 1 if a word's head comes before it, and 0 if after.
#[inline]
pub fn head_initial(tree: &Tree, leaf: NodeId) -> Option<f64> {
    Some(f64::from(tree.place(tree.head(leaf)?) < tree.place(leaf)))
}
