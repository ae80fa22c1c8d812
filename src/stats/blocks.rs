//! Trees are dealt into a fixed number of blocks, so that they can be resampled in flat memory.
//!
//! Most trees go to the large blocks. Each further level has blocks an eighth the size, so that a sample as small
//! as any other treebank can be put together from even a huge one.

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
