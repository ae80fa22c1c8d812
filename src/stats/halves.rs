//! Ratios, counted by halves of the grid's cells, so that a median can be given to three decimals.
//!
//! Each half also notes whether all its values are the same. Most ratios of small numbers have a half to themselves,
//! and then their median is exact.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Counts;

/// A *position* is the number of a half, followed by this many bits that say where in it a value lies.
pub(super) const OFFSET_BITS: u32 = 28;
const LAST_OFFSET: u32 = (1 << OFFSET_BITS) - 1;

/// Halves from here on are always kept in the map.
const MOST_DENSE: u64 = 1 << 16;

/// How many halves of the array each use of the map pays for.
const HALVES_PER_USE: u64 = 2;

/// The values in one half of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Half {
    pub count: u64,
    /// The offsets of the lowest and the highest.
    low: u32,
    high: u32,
}

impl Default for Half {
    fn default() -> Self {
        Self { count: 0, low: u32::MAX, high: 0 }
    }
}

impl Half {
    fn mixed(count: u64) -> Self {
        Self { count, low: 0, high: LAST_OFFSET }
    }

    /// The offset of its one value. Floats that stand for the same fraction may be one step apart.
    pub fn single(self) -> Option<u32> {
        (self.high.wrapping_sub(self.low) <= 1).then_some(self.low)
    }

    #[cold]
    fn widen(&mut self, offset: u32) {
        self.absorb(Self { count: 0, low: offset, high: offset });
    }

    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        // The ends soon stop moving, and writing them each time would make every value wait for the one before.
        if other.low < self.low || other.high > self.high {
            std::hint::cold_path();
            self.low = self.low.min(other.low);
            self.high = self.high.max(other.high);
        }
    }
}

/// As in [`Counts`], the low halves move into an array once they are used enough to be worth it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Packed", try_from = "Packed")]
pub(super) struct Halves {
    dense: Vec<Half>,
    /// May hold more of a half that the array has since grown to cover.
    sparse: HashMap<u64, Half>,
    sparse_uses: u64,
}

impl Halves {
    #[inline(always)]
    pub fn add(&mut self, position: u64, count: u64) {
        let (number, offset) = (position >> OFFSET_BITS, position as u32 & LAST_OFFSET);
        let Some(half) = self.dense.get_mut(number as usize) else { return self.add_beyond(number, offset, count) };
        half.count += count;
        // This is seldom so, and skipping the stores keeps a run of equal values from waiting on each other.
        if offset < half.low || offset > half.high {
            half.widen(offset);
        }
    }

    #[cold]
    fn add_beyond(&mut self, number: u64, offset: u32, count: u64) {
        self.sparse_uses += 1;
        self.sparse.entry(number).or_default().absorb(Half { count, low: offset, high: offset });
        if number < MOST_DENSE.min(self.sparse_uses * HALVES_PER_USE) {
            self.dense.resize(number as usize + 1, Half::default());
        }
    }

    fn unsorted(&self) -> impl Iterator<Item = (u64, Half)> {
        let sparse = self.sparse.iter().map(|(&number, &half)| (number, half));
        (0..).zip(self.dense.iter().copied()).chain(sparse).filter(|(_, half)| half.count > 0)
    }

    /// Adds another's values, mostly to the map: there may be hundreds of groups, each with a few halves in use.
    pub fn merge(&mut self, other: &Self) {
        for (number, half) in other.unsorted() {
            match self.dense.get_mut(number as usize) {
                Some(known) => known.absorb(half),
                None => self.sparse.entry(number).or_default().absorb(half),
            }
        }
    }

    pub fn total(&self) -> u64 {
        self.unsorted().map(|(_, half)| half.count).sum()
    }

    /// The halves in use, in rising order.
    pub fn sorted(&self) -> Vec<(u64, Half)> {
        let mut parts: Vec<(u64, Half)> = self.unsorted().collect();
        parts.sort_by_key(|&(number, _)| number);
        let mut halves: Vec<(u64, Half)> = Vec::with_capacity(parts.len());
        for (number, part) in parts {
            match halves.last_mut() {
                Some((last, half)) if *last == number => half.absorb(part),
                _ => halves.push((number, part)),
            }
        }
        halves
    }
}

impl PartialEq for Halves {
    fn eq(&self, other: &Self) -> bool {
        Packed::from(self.clone()) == Packed::from(other.clone())
    }
}

/// The saved form.
#[derive(PartialEq, Serialize, Deserialize)]
struct Packed {
    counts: Counts,
    /// For each half in use, the sum of its two offsets if it has a single value.
    singles: Vec<Option<u32>>,
}

impl From<Halves> for Packed {
    fn from(halves: Halves) -> Self {
        let halves = halves.sorted();
        Self {
            counts: halves.iter().map(|&(number, half)| (number, half.count)).collect(),
            singles: halves.iter().map(|(_, half)| half.single().map(|low| low + half.high)).collect(),
        }
    }
}

impl TryFrom<Packed> for Halves {
    type Error = &'static str;

    fn try_from(Packed { counts, singles }: Packed) -> Result<Self, Self::Error> {
        if counts.iter().count() != singles.len() || singles.iter().flatten().any(|&sum| sum > 2 * LAST_OFFSET) {
            return Err("a histogram is inconsistent");
        }
        let half = |((number, count), single): ((u64, u64), Option<u32>)| match single {
            Some(sum) => (number, Half { count, low: sum / 2, high: sum.div_ceil(2) }),
            None => (number, Half::mixed(count)),
        };
        Ok(Self { sparse: counts.iter().zip(singles).map(half).collect(), ..Self::default() })
    }
}
