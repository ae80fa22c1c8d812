//! The least sum of distances that any order of a tree's words has, crossings allowed.
//!
//! This is Shiloach's (1979) "A minimum linear arrangement algorithm for undirected trees", with Esteban and
//! Ferrer-i-Cancho's (2017) correction. Its time is O(n^2.2), and it recurses once for each word at most.
//!
//! The tree is taken as undirected, and is cut into parts. An *anchored* part hangs by one of its words from
//! something outside, so that arc costs 1 for each word of the part that it passes over. Some best order of a part
//! either has its largest branch wholly on one side, or keeps that branch in the middle and sets the next largest
//! around it in pairs. Both are tried.

use std::cmp::Reverse;

use super::Arc;

/// The arcs must make one tree.
pub fn least_distances(arcs: &[Arc]) -> usize {
    let words = arcs.len() + 1;
    let mut neighbours = vec![Vec::new(); words];
    for arc in arcs {
        neighbours[arc.head].push(arc.dependent);
        neighbours[arc.dependent].push(arc.head);
    }
    Forest { neighbours, sizes: vec![0; words], visited: Vec::new() }.free(0)
}

/// All that lies beyond one neighbour of a word.
#[derive(Clone, Copy)]
struct Branch {
    top: usize,
    size: usize,
}

struct Forest {
    neighbours: Vec<Vec<usize>>,
    /// After [`Forest::hang_from`], the number of words at and below each word of that part.
    sizes: Vec<usize>,
    /// After it too, each word of that part with the word above it, from the top down.
    visited: Vec<(usize, usize)>,
}

impl Forest {
    /// Sees a part as a tree with this word at the top, and gives its size.
    fn hang_from(&mut self, top: usize) -> usize {
        self.visited.clear();
        self.visited.push((top, top));
        let mut next = 0;
        while let Some(&(word, above)) = self.visited.get(next) {
            let below = self.neighbours[word].iter().filter(|&&other| other != above);
            self.visited.extend(below.map(|&other| (other, word)));
            self.sizes[word] = 1;
            next += 1;
        }
        for &(word, above) in self.visited[1..].iter().rev() {
            self.sizes[above] += self.sizes[word];
        }
        self.visited.len()
    }

    /// The branches of a word, the largest first, and the size of its part.
    fn branches(&mut self, word: usize) -> (Vec<Branch>, usize) {
        let size = self.hang_from(word);
        let mut branches: Vec<_> =
            self.neighbours[word].iter().map(|&top| Branch { top, size: self.sizes[top] }).collect();
        branches.sort_by_key(|branch| Reverse(branch.size));
        (branches, size)
    }

    /// The cost of some branches of a word, each anchored, and what `rest` gives for the part without them.
    fn cut(&mut self, word: usize, branches: &[Branch], rest: fn(&mut Self, usize) -> usize) -> usize {
        let mut cost = 0;
        for branch in branches {
            self.neighbours[word].retain(|&other| other != branch.top);
            self.neighbours[branch.top].retain(|&other| other != word);
            cost += self.anchored(branch.top);
        }
        cost += rest(self, word);
        for branch in branches {
            self.neighbours[word].push(branch.top);
            self.neighbours[branch.top].push(word);
        }
        cost
    }

    /// The least cost of the part that holds a word.
    fn free(&mut self, word: usize) -> usize {
        let size = self.hang_from(word);
        if size <= 3 {
            return size - 1;
        }
        // The lowest word that has more than half of the part at or below it has no branch of more than half.
        let mut upward = self.visited.iter().rev().map(|&(word, _)| word);
        let centre = upward.find(|&word| 2 * self.sizes[word] > size).unwrap_or(word);
        let (branches, _) = self.branches(centre);
        let one_side = self.cut(centre, &branches[..1], Self::anchored) + 1;
        let Some(outer) = outer_branches(&branches, size, Parity::Even) else { return one_side };
        one_side.min(self.cut(centre, outer, Self::free) + arcs_to_pairs(outer, size))
    }

    /// The least cost of a part that is anchored at this word.
    fn anchored(&mut self, word: usize) -> usize {
        if self.neighbours[word].is_empty() {
            return 0;
        }
        let (branches, size) = self.branches(word);
        // The anchor and the arc to the branch opposite it together span all between them.
        let one_side = self.cut(word, &branches[..1], Self::free) + size - branches[0].size;
        let Some(outer) = outer_branches(&branches, size, Parity::Odd) else { return one_side };
        let between = size - outer[0].size;
        one_side.min(self.cut(word, outer, Self::free) + between + arcs_to_pairs(&outer[1..], between))
    }
}

enum Parity {
    Even,
    Odd,
}

/// The branches after the largest that may be worth setting around it, if there are any.
fn outer_branches(branches: &[Branch], size: usize, parity: Parity) -> Option<&[Branch]> {
    let (largest, others) = branches.split_first()?;
    let fewest = match parity {
        Parity::Odd => 1,
        Parity::Even => 2,
    };
    let mut best = None;
    let mut left_over = size - largest.size;
    for (count, branch) in (1..).zip(others) {
        left_over -= branch.size;
        if count % 2 == fewest % 2 && branch.size > (largest.size + 2) / 2 + (left_over + 2) / 2 {
            best = Some(&others[..count]);
        }
    }
    best
}

/// The length of the arcs from a word to pairs of its branches, outside those branches. The first pair stands at the
/// two ends of `size` words, and each other pair inside the one before.
fn arcs_to_pairs(branches: &[Branch], mut size: usize) -> usize {
    let mut length = 0;
    for pair in branches.chunks(2) {
        size -= pair[0].size + pair[1].size;
        length += size + 1;
    }
    length
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// The best of all orders. The sum of distances is that of the arcs across each space, and those depend only on
    /// the set of words before the space.
    fn by_brute_force(arcs: &[Arc]) -> usize {
        let words = arcs.len() + 1;
        let mut best = vec![0; 1 << words];
        for set in 1..best.len() {
            let has = |word: usize| set >> word & 1 == 1;
            let across = arcs.iter().filter(|arc| has(arc.head) != has(arc.dependent)).count();
            let before = (0..words).filter(|&last| has(last)).map(|last| best[set ^ 1 << last]).min();
            best[set] = across + before.unwrap();
        }
        best[best.len() - 1]
    }

    fn tree(heads: impl IntoIterator<Item = usize>) -> Vec<Arc> {
        (1..).zip(heads).map(|(dependent, head)| Arc { dependent, head }).collect()
    }

    #[test]
    fn random_trees_agree_with_brute_force() {
        let mut random = crate::seed::stream(1, 0);
        for words in (2..=11).cycle().take(400) {
            let reach = random.random_range(1..words);
            let arcs = tree((1..words).map(|word: usize| random.random_range(word.saturating_sub(reach)..word)));
            assert_eq!(least_distances(&arcs), by_brute_force(&arcs), "{arcs:?}");
        }
    }

    /// Only with several large branches at one word does the largest belong in the middle.
    #[test]
    fn trees_with_large_equal_branches_agree_with_brute_force() {
        let mut random = crate::seed::stream(2, 0);
        for round in 0..8 {
            let mut heads = Vec::new();
            for _ in 0..3 {
                let top = heads.len() + 1;
                heads.push(0);
                // A chain of five that hangs by its middle is the hardest to set on one side.
                let chain = [0, 1, 0, 3];
                heads.extend(
                    (0..4).map(|made| top + if round < 2 { chain[made] } else { random.random_range(0..=made) }),
                );
            }
            if round % 2 == 1 {
                heads.push(random.random_range(0..=heads.len()));
            }
            let arcs = tree(heads);
            assert_eq!(least_distances(&arcs), by_brute_force(&arcs), "{arcs:?}");
        }
    }
}
