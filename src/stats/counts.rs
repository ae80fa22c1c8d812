//! Counts by cell number, in memory that follows the cells in use and not the largest of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Cells from here on are always kept in the map.
const MOST_DENSE: u64 = 1 << 16;

/// How many cells of the array each use of the map pays for.
const CELLS_PER_USE: u64 = 64;

/// A histogram on numbered cells. Low cells move into an array once they are used enough to be worth it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Packed", try_from = "Packed")]
pub struct Counts {
    dense: Vec<u64>,
    sparse: BTreeMap<u64, u64>,
    sparse_uses: u64,
}

impl Counts {
    /// Adds to a cell.
    #[inline(always)]
    pub fn add(&mut self, cell: u64, count: u64) {
        self.add_each(std::iter::once(cell), count);
    }

    /// Adds the same to each of many cells.
    #[inline(always)]
    pub(crate) fn add_each(&mut self, cells: impl Iterator<Item = u64>, count: u64) {
        let mut dense = &mut self.dense[..];
        for cell in cells {
            if let Some(slot) = dense.get_mut(cell as usize) {
                *slot += count;
            } else {
                self.add_beyond(cell, count);
                dense = &mut self.dense;
            }
        }
    }

    #[cold]
    fn add_beyond(&mut self, cell: u64, count: u64) {
        self.sparse_uses += 1;
        *self.sparse.entry(cell).or_default() += count;
        if cell < MOST_DENSE.min(self.sparse_uses * CELLS_PER_USE) {
            self.dense.resize(cell as usize + 1, 0);
            while let Some(entry) = self.sparse.first_entry().filter(|entry| *entry.key() <= cell) {
                let (cell, count) = entry.remove_entry();
                self.dense[cell as usize] += count;
            }
        }
    }

    /// The cells in use with their counts, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        let sparse = self.sparse.iter().map(|(&cell, &count)| (cell, count));
        (0..).zip(self.dense.iter().copied()).chain(sparse).filter(|&(_, count)| count > 0)
    }

    /// The sum of all counts.
    pub fn total(&self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    /// The cell of the value that has `rank` values before it.
    pub fn cell_at(&self, rank: u64) -> Option<u64> {
        let mut passed = 0;
        self.iter().find_map(|(cell, count)| {
            passed += count;
            (passed > rank).then_some(cell)
        })
    }

    /// Adds another histogram.
    pub fn merge(&mut self, other: &Self) {
        self.extend(other.iter());
    }
}

impl PartialEq for Counts {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Extend<(u64, u64)> for Counts {
    fn extend<Cells: IntoIterator<Item = (u64, u64)>>(&mut self, cells: Cells) {
        cells.into_iter().for_each(|(cell, count)| self.add(cell, count));
    }
}

impl FromIterator<(u64, u64)> for Counts {
    fn from_iter<Cells: IntoIterator<Item = (u64, u64)>>(cells: Cells) -> Self {
        let mut counts = Self::default();
        counts.extend(cells);
        counts
    }
}

/// The saved form: each cell as its distance from the last, which compresses well.
#[derive(Serialize, Deserialize)]
struct Packed {
    steps: Vec<u64>,
    counts: Vec<u64>,
}

impl From<Counts> for Packed {
    fn from(counts: Counts) -> Self {
        let mut last = 0;
        let (steps, counts) =
            counts.iter().map(|(cell, count)| (cell - std::mem::replace(&mut last, cell), count)).unzip();
        Self { steps, counts }
    }
}

impl TryFrom<Packed> for Counts {
    type Error = &'static str;

    fn try_from(Packed { steps, counts }: Packed) -> Result<Self, Self::Error> {
        // Far above any real corpus, and far enough below the largest integer for sums to be safe.
        let is_sane = |list: &[u64]| list.iter().map(|&number| u128::from(number)).sum::<u128>() < 1 << 44;
        if steps.len() != counts.len() || !is_sane(&steps) || !is_sane(&counts) {
            return Err("a histogram is inconsistent");
        }
        let cells = steps.into_iter().scan(0, |cell, step| {
            *cell += step;
            Some(*cell)
        });
        Ok(cells.zip(counts).collect())
    }
}
