//! Trees are dealt into a fixed number of blocks, so that they can be resampled in flat memory.
//!
//! Most trees go to the large blocks. Each further level has blocks an eighth the size, so that a sample as small
//! as any other treebank can be put together from even a huge one.

use foldhash::HashMap;

use super::Counts;
use crate::seed;

const LARGE_BLOCKS: u64 = 96;
const BLOCKS_PER_LEVEL: u64 = 48;
const LEVELS: u64 = 7;
const SHRINK: u64 = 8;

/// The block of the tree with this number.
#[inline]
pub fn block_of(seed: u64, number: u64) -> u16 {
    // Each level sets aside as much room as the next one needs, and the rest of the hash chooses within that.
    const SET_ASIDE: u64 = BLOCKS_PER_LEVEL / (SHRINK - 1) + 1;
    let (mut hash, mut first, mut blocks) = (seed::hash(seed, number), 0, LARGE_BLOCKS);
    for _ in 1..LEVELS {
        let slot = hash % (blocks + SET_ASIDE);
        if slot < blocks {
            return (first + slot) as u16;
        }
        (hash, first, blocks) = (hash / (blocks + SET_ASIDE), first + blocks, BLOCKS_PER_LEVEL);
    }
    (first + hash % blocks) as u16
}

/// The blocks of the first two levels, which hold all but a hundredth of the trees.
const BUSY_BLOCKS: u64 = LARGE_BLOCKS + BLOCKS_PER_LEVEL;

/// Bins from here on are always kept in the map.
const MOST_DENSE_BINS: u64 = 400;

/// One histogram for each block.
///
/// The common bins of the busy blocks are in an array, bin by bin, so that the few that take most values stay in the
/// cache. As in [`Counts`], it grows only as far as it is used.
#[derive(Clone, Debug, Default)]
pub struct BlockCounts {
    dense: Vec<u64>,
    sparse: HashMap<(u64, u16), u64>,
    sparse_uses: u64,
}

impl BlockCounts {
    /// Adds to a bin of a block.
    #[inline(always)]
    pub fn add(&mut self, block: u16, bin: u64, count: u64) {
        let place = bin.min(MOST_DENSE_BINS) * BUSY_BLOCKS + u64::from(block);
        match self.dense.get_mut(place as usize).filter(|_| u64::from(block) < BUSY_BLOCKS) {
            Some(slot) => *slot += count,
            None => self.add_sparse(block, bin, count),
        }
    }

    #[cold]
    fn add_sparse(&mut self, block: u16, bin: u64, count: u64) {
        *self.sparse.entry((bin, block)).or_default() += count;
        self.sparse_uses += u64::from(u64::from(block) < BUSY_BLOCKS);
        if bin < MOST_DENSE_BINS.min(self.sparse_uses / 2) && u64::from(block) < BUSY_BLOCKS {
            self.dense.resize(((bin + 1) * BUSY_BLOCKS) as usize, 0);
            self.sparse_uses = 0;
        }
    }

    /// Adds another's counts.
    pub fn merge(&mut self, other: &Self) {
        self.dense.resize(self.dense.len().max(other.dense.len()), 0);
        other.unsorted().for_each(|(bin, block, count)| self.add(block, bin, count));
    }

    /// A bin of a block may come twice.
    fn unsorted(&self) -> impl Iterator<Item = (u64, u16, u64)> {
        let dense =
            (0..).zip(&self.dense).map(|(place, &count)| (place / BUSY_BLOCKS, (place % BUSY_BLOCKS) as u16, count));
        dense
            .chain(self.sparse.iter().map(|(&(bin, block), &count)| (bin, block, count)))
            .filter(|&(_, _, count)| count > 0)
    }

    /// The bin, block and count of each that is in use, in that order.
    pub fn cells(&self) -> Vec<(u64, u16, u64)> {
        let mut cells: Vec<_> = self.unsorted().collect();
        cells.sort();
        cells.dedup_by(|later, first| {
            let repeats = (later.0, later.1) == (first.0, first.1);
            first.2 += if repeats { later.2 } else { 0 };
            repeats
        });
        cells
    }

    /// The histogram of all blocks together.
    pub fn total(&self) -> Counts {
        self.unsorted().map(|(bin, _, count)| (bin, count)).collect()
    }

    /// Each block's total.
    pub fn sizes(&self) -> Counts {
        self.unsorted().map(|(_, block, count)| (block.into(), count)).collect()
    }
}
